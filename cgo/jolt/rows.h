// Jolt's contact constraints, which it keeps private. The language lets an explicit instantiation
// name a private member, and this file is the only one that does.
#ifndef HOVERKIT_JOLT_ROWS_H
#define HOVERKIT_JOLT_ROWS_H

#include "body.h"
//
#include <Jolt/Physics/PhysicsSystem.h>

#include <array>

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

// The last step's patch that a new one continues: its namesake, or else an orphan with its normal.
template <class Constraint>
auto* forebear(const JPH::PhysicsSystem& physics, const Constraint& patch) {
  const auto& cache = last_contacts(physics);
  const JPH::BodyPair bodies(patch.mBody1->GetID(), patch.mBody2->GetID());
  const auto* pair = cache.Find(bodies, bodies.GetHash());
  decltype(&cache.FromHandle(0)->GetValue()) best = nullptr;
  const JPH::Vec3 normal = patch.mBody2->GetRotation().InverseRotate(patch.GetWorldSpaceNormal());
  float best_match = 0.99F;
  for (uint32_t handle = pair != nullptr ? pair->GetValue().mFirstCachedManifold : UINT32_MAX; handle != UINT32_MAX;) {
    const auto* entry = cache.FromHandle(handle);
    const auto& old = entry->GetValue();
    handle = old.mNextWithSameBodyPair;
    const float match = normal.Dot(JPH::Vec3(old.mContactNormal));
    if (match > 0.9F && entry->GetKey().GetHash() == patch.mSortKey) return &old;
    const bool is_orphan = old.mFlags == 0;
    // A restored list runs the other way, so a tie must not go by order.
    if (is_orphan && match >= best_match) best = match > best_match ? &old : nullptr;
    if (is_orphan) best_match = std::max(best_match, match);
  }
  return best;
}

// The impulses that a point starts from: along the normal, and along each tangent.
template <class Point>
void set_load(Point& point, JPH::Vec3Arg load) {
  point.mNonPenetrationConstraint.SetTotalLambda(load[0]);
  if (point.mFrictionConstraint1.IsActive()) point.mFrictionConstraint1.SetTotalLambda(load[1]);
  if (point.mFrictionConstraint2.IsActive()) point.mFrictionConstraint2.SetTotalLambda(load[2]);
}

// Jolt forgets the load on a point that has moved a centimetre, or onto another triangle, and a heap
// then sinks into the ground. Here each load passes to the nearest new point.
template <class Constraint>
void inherit_loads(const JPH::PhysicsSystem& physics, Constraint& patch) {
  const auto is_loaded = [](const auto& point) { return point.mNonPenetrationConstraint.GetTotalLambda() > 0; };
  auto& points = patch.mContactPoints;
  const auto* old = std::all_of(points.begin(), points.end(), is_loaded) ? nullptr : forebear(physics, patch);
  if (old == nullptr) return;
  const auto place = [&](const auto& at) {
    return JPH::Vec3(patch.mBody1->IsDynamic() ? at.mPosition1 : at.mPosition2);
  };
  std::array<JPH::Vec3, 4> loads;
  loads.fill(JPH::Vec3::sZero());
  const auto* first = old->mContactPoints;
  for (const auto* from = first; from != first + old->mNumContactPoints; from++) {
    const auto distance = [&](const auto& point) { return (place(*point.mContactPoint) - place(*from)).LengthSq(); };
    const auto heir =
        std::min_element(points.begin(), points.end(), [&](auto& p, auto& q) { return distance(p) < distance(q); });
    loads[heir - points.begin()] +=
        JPH::Vec3(from->mNonPenetrationLambda, from->mFrictionLambda[0], from->mFrictionLambda[1]);
  }
  for (unsigned i = 0; i < points.size(); i++) set_load(points[i], loads[i]);
}

// Where a kinematic body crushes another, the load would grow with each step and at last shoot it out.
template <class Constraint>
void limit_loads(Constraint& patch) {
  constexpr float kMaxKick = 5;  // m/s
  for (auto& point : patch.mContactPoints) {
    const JPH::Vec3 load(point.mNonPenetrationConstraint.GetTotalLambda(), point.mFrictionConstraint1.GetTotalLambda(),
                         point.mFrictionConstraint2.GetTotalLambda());
    const float kick = load[0] * (patch.mBody1->IsDynamic() ? patch.mInvMass1 : patch.mInvMass2);
    if (kick > kMaxKick) set_load(point, load * (kMaxKick / kick));
  }
}

// Mends the step's constraints between their making and their solving.
inline void mend_contacts(const JPH::PhysicsSystem& physics, const Bodies& bodies) {
  const auto [first, count] = current_contacts(physics);
  for (auto* patch = first; patch != first + count; patch++) {
    const Body& a = bodies[patch->mBody1->GetID().GetIndex()];
    const Body& b = bodies[patch->mBody2->GetID().GetIndex()];
    if (std::min(a.trust, b.trust) == Trust::kNone) {
      for (auto& point : patch->mContactPoints) set_load(point, JPH::Vec3::sZero());
    } else {
      inherit_loads(physics, *patch);
    }
    if (a.is_dynamic() != b.is_dynamic() && a.moving && b.moving) limit_loads(*patch);
    // With a different mass along each tangent, sliding friction would not point against the slip.
    for (auto& point : patch->mContactPoints) {
      float& along = effective_mass(point.mFrictionConstraint1);
      float& across = effective_mass(point.mFrictionConstraint2);
      along = across = std::min(along, across);
    }
    // Always taking the points in one order would drive a tall stack round in growing circles.
    if ((a.is_dynamic() ? a : b).backward != 0)
      std::reverse(patch->mContactPoints.begin(), patch->mContactPoints.end());
    // The order of slots is kinder to the processor's cache than Jolt's own, which is by hash.
    patch->mSortKey = uint64_t(a.slot) << 43U | uint64_t(b.slot) << 22U | patch->mSortKey >> 42U;
  }
}

}  // namespace hoverkit::jolt

#endif
