// A Space's changing state as bytes: a header, then the bodies, the joints and the patches.
#ifndef HOVERKIT_BULLET_SNAPSHOT_H
#define HOVERKIT_BULLET_SNAPSHOT_H

#include <cstring>
#include <stdexcept>
#include <string>

#include "space.h"

namespace hoverkit::bullet {

class Snapshot {
 public:
  // Returns the size, and writes only if that fits.
  static size_t save(const Space& space, uint8_t* out, size_t capacity) {
    const Header header = header_of(space);
    if (header.size() > capacity) return header.size();
    write(out, header);
    for (const Body& body : space.bodies) {
      if (body.shape != nullptr) write<BodyState>(out, body);
    }
    for (const Joint& joint : space.joints) {
      if (joint.exists()) write<JointState>(out, joint);
    }
    for (const Patch& patch : space.patches) write(out, patch);
    return header.size();
  }

  // Changes nothing unless all of the data fits the space.
  static void load(Space& space, const uint8_t* data, size_t size) {
    require(size >= sizeof(Header), "it is cut short");
    const auto header = read<Header>(data);
    const Header own = header_of(space);
    require(header.format == own.format, "it is in another format");
    require(header.bodies == own.bodies && header.joints == own.joints, "it has other bodies or joints");
    require(header.size() == size, "it has the wrong length");
    check(space, header, data);

    for (Body& body : space.bodies) {
      if (body.shape == nullptr) continue;
      const auto state = read<BodyState>(data);
      const bool moved = state.center != body.center || state.rotation != body.rotation;
      static_cast<BodyState&>(body) = state;
      body.derive();
      body.stand_still();
      if (moved) space.refile(body);
    }
    for (Joint& joint : space.joints) {
      if (joint.exists()) static_cast<JointState&>(joint) = read<JointState>(data);
    }
    space.patches.clear();
    for (uint32_t i = 0; i < header.patches; i++) space.patches.push_back(read<Patch>(data));
  }

 private:
  struct Header {
    uint32_t format = 0x31424b48;  // "HKB1"
    uint32_t bodies = 0, joints = 0, patches = 0;

    size_t size() const {
      return sizeof(Header) + bodies * sizeof(BodyState) + joints * sizeof(JointState) + patches * sizeof(Patch);
    }
  };

  static Header header_of(const Space& space) {
    Header header;
    for (const Body& body : space.bodies) header.bodies += body.shape != nullptr ? 1 : 0;
    for (const Joint& joint : space.joints) header.joints += joint.exists() ? 1 : 0;
    header.patches = static_cast<uint32_t>(space.patches.size());
    return header;
  }

  template <class Record>
  static void write(uint8_t*& out, const Record& record) {
    std::memcpy(out, static_cast<const void*>(&record), sizeof record);
    out += sizeof record;
  }

  template <class Record>
  static Record read(const uint8_t*& data) {
    Record record;
    std::memcpy(static_cast<void*>(&record), data, sizeof record);
    data += sizeof record;
    return record;
  }

  static void require(bool condition, const char* cause) {
    if (!condition) throw std::invalid_argument(std::string("the saved state does not fit: ") + cause);
  }

  static bool holds_body(const Space& space, int32_t slot) {
    return slot >= 0 && static_cast<size_t>(slot) < space.bodies.size() && space.bodies[slot].shape != nullptr;
  }

  static bool is_sound(const Space& space, const Body& body, const BodyState& state) {
    const bool still = state.velocity.isZero() && state.spin.isZero();
    const bool sleeps_soundly = body.is_dynamic() && still && holds_body(space, state.next_sleeper);
    return state.slot == body.slot && in_range(state.center) && in_range(state.velocity) && in_range(state.spin) &&
           in_range(state.rest_time) && std::abs(state.rotation.length2() - 1) < 1e-3 &&
           (state.next_sleeper == HK_NONE || sleeps_soundly) && (still || body.motion != HK_STATIC);
  }

  static bool is_sound(const Joint& joint, const JointState& state) {
    return state.slot == joint.slot && in_range(state.angle) && in_range(state.motor.speed) &&
           state.motor.max_force >= 0 &&
           std::all_of(state.impulses.begin(), state.impulses.end(), [](double value) { return in_range(value); });
  }

  static bool is_sound(const Space& space, const Patch& patch) {
    if (!holds_body(space, patch.a) || !holds_body(space, patch.b) || patch.count < 1 ||
        patch.count > Patch::kMaxPoints || !space.bodies[patch.a].is_dynamic()) {
      return false;
    }
    const hk_contact& report = patch.report;
    const bool in_order = patch.a < patch.b;
    return patch.a != patch.b && in_range(patch.normal) && report.a == std::min(patch.a, patch.b) &&
           report.b == std::max(patch.a, patch.b) &&
           space.bodies[patch.a].shape->has_part(in_order ? report.part_a : report.part_b) &&
           space.bodies[patch.b].shape->has_part(in_order ? report.part_b : report.part_a) &&
           std::all_of(patch.begin(), patch.end(), [](const ContactPoint& point) {
             return in_range(point.arm_a) && in_range(point.friction) && in_range(point.impulse) && in_range(point.gap);
           });
  }

  static void check(const Space& space, const Header& header, const uint8_t* data) {
    for (const Body& body : space.bodies) {
      if (body.shape != nullptr)
        require(is_sound(space, body, read<BodyState>(data)), "a body is damaged or out of place");
    }
    for (const Joint& joint : space.joints) {
      if (joint.exists()) require(is_sound(joint, read<JointState>(data)), "a joint is damaged or out of place");
    }
    uint64_t last = 0;
    for (uint32_t i = 0; i < header.patches; i++) {
      const auto patch = read<Patch>(data);
      require(is_sound(space, patch) && patch.key() >= last, "a contact is damaged");
      last = patch.key();
    }
  }
};

}  // namespace hoverkit::bullet

#endif
