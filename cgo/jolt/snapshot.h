// A world's state as bytes. Jolt's twins are set afresh in each step, so of Jolt's own state only
// its memory of contacts and joints is needed.
#ifndef HOVERKIT_JOLT_SNAPSHOT_H
#define HOVERKIT_JOLT_SNAPSHOT_H

#include "patch.h"
#include "space.h"

namespace hoverkit::jolt {

class Snapshots {
 public:
  explicit Snapshots(Space& space) : space_(&space) {}

  size_t save(uint8_t* buffer, size_t capacity) {
    tape_.clear();
    for (const Body& body : space_->bodies) {
      if (body.shape == nullptr) continue;
      tape_.put(body.slot);
      tape_.put<BodyState>(body);
    }
    tape_.put<int32_t>(HK_NONE);
    for (size_t slot = 0; slot < space_->joints.size(); slot++) {
      const Joint& joint = space_->joints[slot];
      if (!joint.exists()) continue;
      tape_.put(int32_t(slot));
      tape_.put(joint.def.motor);
      joint.constraint().SetEnabled(false);
      joint.constraint().SaveState(tape_);
    }

    tape_.put(uint32_t(space_->contacts.size()));
    tape_.WriteBytes(space_->contacts.data(), space_->contacts.size() * sizeof(hk_contact));
    space_->system->physics().SaveState(tape_, kMemory);
    if (tape_.size() <= capacity) std::memcpy(buffer, tape_.data(), tape_.size());
    return tape_.size();
  }

  // Nothing changes unless all of it fits.
  void load(const uint8_t* data, size_t size) {
    tape_.clear();
    tape_.WriteBytes(data, size);
    check_bodies();
    check_joints();
    check_contacts();
    const Capacity need = check_memory(tape_);
    if (tape_.left() != 0) refuse_snapshot();
    space_->reserve(need);
    tape_.seek(0);
    restore();
  }

 private:
  bool is_body(int32_t slot) const {
    return slot >= 0 && size_t(slot) < space_->bodies.size() && space_->bodies[slot].shape != nullptr;
  }

  void check_bodies() {
    for (const Body& body : space_->bodies) {
      if (body.shape == nullptr) continue;
      if (tape_.take<int32_t>() != body.slot) refuse_snapshot();
      const auto state = tape_.take<BodyState>();
      const Quat unit = state.rotation * inverse(state.rotation);
      const double sizes =
          length2(state.center) + length2(state.velocity) + length2(state.spin) + length2(state.origin);
      const int32_t next = state.next_sleeper;
      const bool ring_fits =
          next == HK_NONE || (body.is_dynamic() && is_body(next) && space_->bodies[next].is_dynamic());
      if (!(sizes < square(kHuge)) || !(std::abs(unit.w - 1) < 1e-3) || !ring_fits) refuse_snapshot();
    }
    if (tape_.take<int32_t>() != HK_NONE) refuse_snapshot();
  }

  void check_joints() {
    for (size_t slot = 0; slot < space_->joints.size(); slot++) {
      if (!space_->joints[slot].exists()) continue;
      if (tape_.take<int32_t>() != int32_t(slot)) refuse_snapshot();
      const auto motor = tape_.take<hk_motor>();
      if (std::isnan(motor.speed) || !(motor.max_force >= 0)) refuse_snapshot();
      measure_.clear();
      space_->joints[slot].constraint().SaveState(measure_);
      const size_t start = tape_.position();
      if (tape_.take<uint8_t>() != 0) refuse_snapshot();  // Jolt reads it as a bool
      tape_.seek(start);
      tape_.skip(measure_.size());
    }
  }

  void check_contacts() {
    for (auto count = tape_.take<uint32_t>(); count > 0; count--) {
      const auto contact = tape_.take<hk_contact>();
      if (!is_body(contact.a) || !is_body(contact.b) || contact.a >= contact.b) refuse_snapshot();
    }
  }

  void restore() {
    for (Body& body : space_->bodies) {
      if (body.shape == nullptr) continue;
      tape_.skip(sizeof body.slot);
      static_cast<BodyState&>(body) = tape_.take<BodyState>();
      body.derive();
      body.stand_still();
      space_->broadphase.cover(body);
    }
    tape_.skip(sizeof(int32_t));
    for (Joint& joint : space_->joints) {
      if (!joint.exists()) continue;
      tape_.skip(sizeof(int32_t));
      joint.def.motor = tape_.take<hk_motor>();
      joint.constraint().RestoreState(tape_);
    }

    space_->contacts.resize(tape_.take<uint32_t>());
    tape_.ReadBytes(space_->contacts.data(), space_->contacts.size() * sizeof(hk_contact));
    space_->system->physics().RestoreState(tape_);
    space_->system->physics().SetGravity(JPH::Vec3::sZero());
    space_->remembers = true;
  }

  Space* space_;
  Tape tape_, measure_;
};

}  // namespace hoverkit::jolt

#endif
