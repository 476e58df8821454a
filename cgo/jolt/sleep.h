// When bodies may fall asleep. Jolt's own rule would stop whatever moves at under 3 cm/s.
#ifndef HOVERKIT_JOLT_SLEEP_H
#define HOVERKIT_JOLT_SLEEP_H

#include "groups.h"
#include "narrowphase.h"
#include "space.h"

namespace hoverkit::jolt {

// Friction may hold a body in place and still let it tremble, so one that is gripped at three points
// gets some latitude. One that could roll, swing or glide gets next to none.
class Sleep {
 public:
  explicit Sleep(Space& space) : space_(&space) {}

  void begin() {
    islands_.reset(space_->bodies.size());
    marks_.assign(space_->bodies.size(), {});
  }

  void link(int32_t slot_a, int32_t slot_b, int grips) {
    Bodies& bodies = space_->bodies;
    for (const auto& [own, other] : {std::pair(slot_a, slot_b), std::pair(slot_b, slot_a)}) {
      if (own == HK_NONE || !bodies[own].is_dynamic()) continue;
      bodies[own].held = true;
      marks_[own].grips += grips;
      if (other == HK_NONE) continue;
      if (bodies[other].is_dynamic()) {
        islands_.merge(own, other);
      } else {
        marks_[own].restless |= bodies[other].moving;
        marks_[own].grounded |= grips > 0;
      }
    }
  }

  void link(const Joint& joint) {
    link(joint.def.a, joint.def.b, 0);
    for (const int32_t end : {joint.def.a, joint.def.b}) {
      if (end != HK_NONE) marks_[end].restless |= joint.is_driven();
    }
  }

  void settle(const std::vector<Body*>& moving, double dt) {
    for (const Body* body : moving) island(*body).grounded |= marks_[body->slot].grounded;
    for (Body* body : moving) {
      body->rest_time = body->is_dynamic() && is_still(*body) ? body->rest_time + dt : 0;
      island(*body).wakeful |= body->rest_time < kRestTime + dt;
    }
    for (Body* body : moving) {
      if (island(*body).wakeful) continue;
      Body& leader = space_->bodies[islands_.leader(body->slot)];
      if (!leader.is_asleep()) leader.next_sleeper = leader.slot;
      if (body != &leader) body->next_sleeper = std::exchange(leader.next_sleeper, body->slot);
      body->velocity = body->spin = body->travel = {};
    }
  }

 private:
  static constexpr double kRestTime = 0.5;
  static constexpr double kTrembling = 0.05;  // m/s
  static constexpr double kStill = 3e-4;

  struct Mark {
    int grips = 0;
    bool restless = false;                   // carried or driven
    bool grounded = false, wakeful = false;  // for a leader, these speak of its island
  };

  Mark& island(const Body& body) { return marks_[islands_.leader(body.slot)]; }

  bool is_still(const Body& body) {
    const Mark& mark = marks_[body.slot];
    if ((body.flags & HK_NEVER_SLEEPS) != 0 || mark.restless) return false;
    if (!body.held) return is_zero(body.velocity) && is_zero(body.spin) && is_zero(body.gain);
    const double size = length(body.shape->bounds().half());
    const bool gripped = mark.grips >= 3 && island(body).grounded && body.shape->kind() != HK_SPHERE;
    return length(body.travel) + length(body.spin) * size < (gripped ? std::min(kTrembling, 0.1 * size) : kStill);
  }

  Space* space_;
  Groups islands_;
  std::vector<Mark> marks_;  // by slot
};

}  // namespace hoverkit::jolt

#endif
