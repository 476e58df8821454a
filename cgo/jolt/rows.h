// Jolt's contact constraints, which it keeps private. The language lets an explicit instantiation
// name a private member, and this file is the only one that does.
#ifndef HOVERKIT_JOLT_ROWS_H
#define HOVERKIT_JOLT_ROWS_H

#include "algebra.h"
//
#include <Jolt/Physics/PhysicsSystem.h>

namespace hoverkit::jolt {

static_assert(JPH_VERSION_MAJOR == 5 && JPH_VERSION_MINOR == 5, "Hoverkit knows the insides of Jolt 5.5 only");

inline auto& last_contacts(const JPH::PhysicsSystem& physics);
inline auto current_contacts(const JPH::PhysicsSystem& physics);
inline float& effective_mass(JPH::AxisConstraintPart& row);

template <auto Manager, auto Caches, auto Writing, auto Constraints, auto Mass>
struct Opening {
  friend auto& last_contacts(const JPH::PhysicsSystem& physics) {
    return (physics.*Manager.*Caches)[physics.*Manager.*Writing ^ 1];
  }
  friend auto current_contacts(const JPH::PhysicsSystem& physics) {
    return std::pair(physics.*Manager.*Constraints, (physics.*Manager).GetNumConstraints());
  }
  friend float& effective_mass(JPH::AxisConstraintPart& row) { return row.*Mass; }
};
template struct Opening<&JPH::PhysicsSystem::mContactManager, &JPH::ContactConstraintManager::mCache,
                        &JPH::ContactConstraintManager::mCacheWriteIdx, &JPH::ContactConstraintManager::mConstraints,
                        &JPH::AxisConstraintPart::mEffectiveMass>;

// The impulse that a patch took along its normal, which Jolt tells only by saving its whole state.
// Unless it is kept, the next step does not start from it.
inline double take_impulse(const JPH::PhysicsSystem& physics, const JPH::SubShapeIDPair& key, bool keep) {
  const auto* entry = last_contacts(physics).Find(key, key.GetHash());
  if (entry == nullptr) return 0;
  const auto* points = entry->GetValue().mContactPoints;
  double total = 0;
  for (int i = 0; i < entry->GetValue().mNumContactPoints; i++) {
    auto& point = const_cast<std::decay_t<decltype(*points)>&>(points[i]);
    total += point.mNonPenetrationLambda;
    if (keep) continue;
    point.mNonPenetrationLambda = 0;
    point.mFrictionLambda = decltype(point.mFrictionLambda)::sZero();
  }
  return total;
}

// Mends the step's constraints between their making and their solving.
inline void mend_contacts(const JPH::PhysicsSystem& physics, bool backward) {
  const auto [first, count] = current_contacts(physics);
  for (auto* patch = first; patch != first + count; patch++) {
    // With a different mass along each tangent, sliding friction would not point against the slip.
    for (auto& point : patch->mContactPoints) {
      float& along = effective_mass(point.mFrictionConstraint1);
      float& across = effective_mass(point.mFrictionConstraint2);
      along = across = std::min(along, across);
    }
    // Always taking the points in one order would drive a tall stack round in growing circles.
    if (backward) std::reverse(patch->mContactPoints.begin(), patch->mContactPoints.end());
    // The order of slots is kinder to the processor's cache than Jolt's own, which is by hash.
    const uint64_t slots = uint64_t{patch->mBody1->GetID().GetIndex()} << 21U | patch->mBody2->GetID().GetIndex();
    patch->mSortKey = slots << 22U | patch->mSortKey >> 42U;
  }
}

}  // namespace hoverkit::jolt

#endif
