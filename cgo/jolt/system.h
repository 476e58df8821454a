// A JPH::PhysicsSystem of a fixed size, with a twin for each body.
#ifndef HOVERKIT_JOLT_SYSTEM_H
#define HOVERKIT_JOLT_SYSTEM_H

#include "body.h"
#include "proxy.h"
//
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhase.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace hoverkit::jolt {

// Jolt corrects an overlap down to this depth.
constexpr double kSlop = 5e-4;

// Jolt cannot grow, and drops what does not fit. So needs are counted before each step, and a System
// that is too small is replaced.
struct Capacity {
  size_t bodies = 0, pairs = 0, patches = 0;

  bool holds(const Capacity& need) const {
    return bodies >= need.bodies && pairs >= need.pairs && patches >= need.patches;
  }

  Capacity grown_for(const Capacity& need) const {
    if (need.bodies > JPH::PhysicsSystem::cMaxBodiesLimit / 4 ||
        std::max(need.pairs, need.patches) > JPH::PhysicsSystem::cMaxContactConstraintsLimit / 4) {
      throw std::length_error("the world has more bodies or contacts than Jolt can hold");
    }
    const auto grow = [](size_t have, size_t want) { return want > have ? std::max<size_t>(2 * want, 64) : have; };
    return {grow(bodies, need.bodies), grow(pairs, need.pairs), grow(patches, need.patches)};
  }
};

// Static bodies have a tree of their own. Which pairs collide is left to a JPH::GroupFilter.
class Layers final : public JPH::BroadPhaseLayerInterface,
                     public JPH::ObjectVsBroadPhaseLayerFilter,
                     public JPH::ObjectLayerPairFilter {
 public:
  JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
  JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override { return JPH::BroadPhaseLayer(layer); }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
  const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer) const override { return "bodies"; }
#endif
};

class System {
 public:
  System(const Capacity& capacity, const JPH::PhysicsSettings& settings, const JPH::GroupFilter& filter)
      : capacity_(capacity), filter_(&filter), scratch_(scratch_size(capacity)), twins_(capacity.bodies) {
    // The broadphase needs spare nodes between tidyings, and each thread leaves gaps in the contact cache.
    constexpr size_t kSpare = 1024;
    physics_.Init(2 * capacity.bodies, 1, capacity.pairs + kSpare, capacity.patches * 3 / 2 + kSpare, layers_, layers_,
                  layers_);
    physics_.SetPhysicsSettings(settings);
    physics_.SetGravity(JPH::Vec3::sZero());
  }

  const Capacity& capacity() const { return capacity_; }
  JPH::PhysicsSystem& physics() { return physics_; }
  const JPH::PhysicsSystem& physics() const { return physics_; }
  JPH::BodyInterface& bodies() { return physics_.GetBodyInterfaceNoLock(); }
  JPH::Body& twin(int32_t slot) const { return *twins_[slot]; }

  // Jolt orders its work by identifier, so a twin's is its slot.
  void add(const Body& body, const JPH::AABox& box) {
    auto* proxy = new Proxy;
    proxy->box = box;
    constexpr JPH::EMotionType kMotions[] = {JPH::EMotionType::Static, JPH::EMotionType::Kinematic,
                                             JPH::EMotionType::Dynamic};
    JPH::BodyCreationSettings def(proxy, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), kMotions[body.motion],
                                  body.is_static() ? 0 : 1);
    def.mCollisionGroup = JPH::CollisionGroup(filter_, body.slot, 0);
    def.mFriction = float(body.friction);
    def.mLinearDamping = def.mAngularDamping = 0;
    def.mMaxLinearVelocity = def.mMaxAngularVelocity = float(kHuge);
    def.mAllowSleeping = false;
    def.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    def.mMassPropertiesOverride = {1, JPH::Mat44::sIdentity()};
    JPH::Body* twin = twins_[body.slot] = bodies().CreateBodyWithID(JPH::BodyID(body.slot), def);
    if (body.is_dynamic()) {
      twin->GetMotionProperties()->SetInverseMass(float(body.inverse_mass));
      twin->GetMotionProperties()->SetInverseInertia(narrow(body.inverse_inertia), narrow(body.inertia_axes));
    }
    bodies().AddBody(twin->GetID(), JPH::EActivation::DontActivate);
    count_edit();
  }

  void remove(int32_t slot) {
    bodies().RemoveBody(JPH::BodyID(slot));
    bodies().DestroyBody(JPH::BodyID(slot));
    count_edit();
  }

  void set_box(int32_t slot, const JPH::AABox& box) {
    const_cast<Proxy*>(static_cast<const Proxy*>(twin(slot).GetShape()))->box = box;
    twin(slot).CalculateWorldSpaceBoundsInternal();
    JPH::BodyID id(slot);
    const auto& broadphase = static_cast<const JPH::BroadPhase&>(physics_.GetBroadPhaseQuery());
    const_cast<JPH::BroadPhase&>(broadphase).NotifyBodiesAABBChanged(&id, 1, false);
  }

  // Makes the next step find a body's contacts afresh.
  void forget_points(int32_t slot) { bodies().InvalidateContactCache(JPH::BodyID(slot)); }

  void tidy() {
    physics_.OptimizeBroadPhase();
    edits_ = 0;
  }

  void update(double dt, JPH::JobSystem& jobs) {
    if (edits_ > 8) tidy();
    if (physics_.Update(float(dt), 1, &scratch_, &jobs) != JPH::EPhysicsUpdateError::None) {
      throw std::length_error("Jolt ran out of room for contacts");
    }
  }

 private:
  // Pages that a step never touches cost nothing.
  static JPH::uint scratch_size(const Capacity& capacity) {
    return std::min<size_t>((2 << 20) + capacity.patches * 1536 + capacity.bodies * 64, size_t{1} << 30U);
  }

  // Each edit wears Jolt's tree, and it aborts when it runs out of nodes.
  void count_edit() {
    if (++edits_ > 8 + capacity_.bodies / 16) tidy();
  }

  Capacity capacity_;
  const JPH::GroupFilter* filter_;
  Layers layers_;
  JPH::TempAllocatorImplWithMallocFallback scratch_;
  JPH::PhysicsSystem physics_;
  std::vector<JPH::Body*> twins_;
  size_t edits_ = 0;
};

}  // namespace hoverkit::jolt

#endif
