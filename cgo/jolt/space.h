// Everything in a world, and the edits to it between steps.
#ifndef HOVERKIT_JOLT_SPACE_H
#define HOVERKIT_JOLT_SPACE_H

#include <set>

#include "broadphase.h"
#include "cache.h"
#include "encounter.h"
#include "joint.h"

namespace hoverkit::jolt {

class Space {
 public:
  Bodies bodies;
  std::vector<Joint> joints;
  std::vector<hk_contact> contacts;  // between solids, in order, those of sleepers included
  std::unique_ptr<System> system;
  Broadphase broadphase{bodies, system};
  bool remembers = false;  // whether Jolt may hold contacts from the last step

  explicit Space(const hk_world_def& def) : filter_(*this) {
    settings_.mNumVelocitySteps = def.iterations > 0 ? std::max(def.iterations, 2) : 10;
    settings_.mNumPositionSteps = 0;                // each island asks for its own
    settings_.mSpeculativeContactDistance = 1e-6F;  // bounds and patches come with their margin
    settings_.mPenetrationSlop = float(kSlop);
    settings_.mBaumgarte = 0.3F;
    settings_.mAllowSleeping = false;
    settings_.mContactNormalCosMaxDeltaRotation = 0.99999F;      // patches come merged
    settings_.mBodyPairCacheCosMaxDeltaRotationDiv2 = 0.99999F;  // half a degree
    reserve({1, 1, 1});
  }
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;

  ~Space() {
    for (Joint& joint : joints) {
      if (joint.exists()) joint.detach(*system);
    }
    system.reset();
  }

  bool can_collide(const Body& a, const Body& b) const {
    return (a.is_dynamic() || b.is_dynamic()) && a.is_tangible() && b.is_tangible() && !a.ignores_layers_of(b) &&
           (a.joint_count == 0 || b.joint_count == 0 || joined_.count(pair_key(a.slot, b.slot)) == 0);
  }

  // Wakes a body with all that fell asleep with it, and visits each.
  template <class Visit>
  void wake(int32_t slot, Visit visit) {
    if (slot != HK_NONE) bodies[slot].rest_time = 0;
    while (slot != HK_NONE && bodies[slot].is_asleep()) {
      Body& body = bodies[slot];
      slot = std::exchange(body.next_sleeper, HK_NONE);
      body.rest_time = 0;
      visit(body);
    }
  }
  void wake(int32_t slot) {
    wake(slot, [](Body&) {});
  }

  // Moves into a larger System if need be, with all that Jolt remembers.
  void reserve(const Capacity& need) {
    const Capacity have = system ? system->capacity() : Capacity{};
    if (have.holds(need)) return;
    auto larger = std::make_unique<System>(have.grown_for(need), settings_, filter_);
    for (const Body& body : bodies) {
      if (body.shape != nullptr) larger->add(body, broadphase.box_of(body.padded));
    }
    larger->tidy();
    Tape tape;
    for (size_t slot = 0; slot < joints.size(); slot++) {
      if (!joints[slot].exists()) continue;
      joints[slot].constraint().SaveState(tape);
      joints[slot].detach(*system);
      joints[slot].attach(*larger, bodies, int32_t(slot));
      joints[slot].constraint().RestoreState(tape);
    }
    if (system) {
      system->physics().SaveState(tape, kMemory);
      larger->physics().RestoreState(tape);
    }
    system = std::move(larger);
  }

  void add_body(int32_t slot, const Shape& shape, const hk_body_def& def, const hk_state& state) {
    reserve({slot + size_t{1}, 0, 0});
    if (bodies.empty()) broadphase.focus_on(state.position);
    if (bodies.size() <= size_t(slot)) bodies.resize(slot + size_t{1});
    bodies[slot] = Body(slot, shape, def, state);
    broadphase.add(bodies[slot]);
    wake_around(bodies[slot]);
  }

  void remove_body(int32_t slot) {
    part(slot);
    broadphase.remove(bodies[slot]);
    bodies[slot] = Body();
  }

  void teleport(int32_t slot, const hk_pose& pose) {
    Body& body = bodies[slot];
    part(slot);
    body.place(pose);
    body.trust = Trust::kNone;
    broadphase.cover(body);
    wake_around(body);
    if (body.joint_count == 0) return;
    for (const Joint& joint : joints) {
      if (joint.exists() && (joint.def.a == slot || joint.def.b == slot)) disturb(joint, 0);
    }
  }

  void add_joint(int32_t slot, const hk_joint_def& def) {
    if (joints.size() <= size_t(slot)) joints.resize(slot + size_t{1});
    joints[slot].def = def;
    joints[slot].attach(*system, bodies, slot);
    if (def.b != HK_NONE && def.collide == 0) joined_.insert(pair_key(def.a, def.b));
    disturb(joints[slot], 1);
  }

  void remove_joint(int32_t slot) {
    const hk_joint_def& def = joints[slot].def;
    if (def.b != HK_NONE && def.collide == 0) joined_.erase(joined_.find(pair_key(def.a, def.b)));
    joints[slot].detach(*system);
    disturb(joints[slot], -1);
  }

  void set_motor(int32_t slot, const hk_motor& motor) {
    joints[slot].def.motor = motor;

    disturb(joints[slot], 0);
  }

 private:
  // Lets through to Jolt's narrowphase only the pairs that were counted for it.
  class PairFilter final : public JPH::GroupFilter {
   public:
    explicit PairFilter(const Space& space) : space_(&space) { SetEmbedded(); }

    bool CanCollide(const JPH::CollisionGroup& one, const JPH::CollisionGroup& other) const override {
      const Body& a = space_->bodies[std::min(one.GetGroupID(), other.GetGroupID())];
      const Body& b = space_->bodies[std::max(one.GetGroupID(), other.GetGroupID())];
      return (a.staged || a.is_static()) && (b.staged || b.is_static()) && a.swept.overlaps(b.swept) && a.is_near(b) &&
             space_->can_collide(a, b);
    }

   private:
    const Space* space_;
  };

  void disturb(const Joint& joint, int32_t added) {
    for (const int32_t end : {joint.def.a, joint.def.b}) {
      if (end != HK_NONE) bodies[end].joint_count += added;
      wake(end);
    }
  }

  // Ends a body's contacts, and wakes both sides.
  void part(int32_t slot) {
    wake(slot);
    const auto ends = [&](const hk_contact& contact) {
      const bool involved = contact.a == slot || contact.b == slot;
      if (involved) wake(contact.a == slot ? contact.b : contact.a);
      return involved;
    };
    contacts.erase(std::remove_if(contacts.begin(), contacts.end(), ends), contacts.end());
  }

  // A dynamic body wakes what it meets when it steps. The others must do so on arrival.
  void wake_around(const Body& body) {
    if (body.is_dynamic()) return;
    broadphase.each_in(body.swept, [&](const Body& other) {
      if (other.is_asleep() && can_collide(body, other) && body.is_near(other) &&
          Encounter(body, other, 0, 0).comes_within(kTouch)) {
        wake(other.slot);
      }
    });
  }

  JPH::PhysicsSettings settings_;
  PairFilter filter_;
  std::multiset<uint64_t> joined_;  // the pairs that a joint keeps from colliding
};

}  // namespace hoverkit::jolt

#endif
