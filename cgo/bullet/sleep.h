// When an island may fall asleep.
#ifndef HOVERKIT_BULLET_SLEEP_H
#define HOVERKIT_BULLET_SLEEP_H

#include <utility>

#include "islands.h"

namespace hoverkit::bullet {

// Sleep must never swallow real motion. A body that friction has wedged in place may still jitter,
// so it gets some latitude; one that could roll, swing or glide gets next to none.
class Sleep {
 public:
  // A body that touches nothing sleeps only if it is perfectly still.
  static void consider(Body& body, double dt) {
    const bool still = body.velocity.isZero() && body.spin.isZero() && body.gain.isZero();
    if (rest(body, still, dt)) fall_asleep(body, body.slot);
  }

  void consider(const Island& island, const Bodies& bodies, double dt) {
    grips_.resize(bodies.size());
    for (const Body* body : island.bodies) grips_[body->slot] = 0;
    bool anchored = false;
    bool carried = false;
    for (const Patch* patch : island.patches) {
      const Body& base = bodies[patch->b];
      const double friction = std::sqrt(bodies[patch->a].friction * base.friction);
      carried |= !base.is_dynamic() && base.moving;
      for (const ContactPoint& point : *patch) {
        if (friction == 0 || point.gap > kTouch) continue;
        grips_[patch->a]++;
        if (base.is_dynamic()) grips_[patch->b]++;
        anchored |= !base.is_dynamic() && point.friction.length2() < 0.99 * square(friction * point.impulse);
      }
    }
    for (const Joint* joint : island.joints) {
      for (const int32_t end : {joint->def().a, joint->def().b}) {
        carried |= end != HK_NONE && !bodies[end].is_dynamic() && bodies[end].moving;
      }
      carried |= joint->motor.max_force > 0 && joint->motor.speed != 0;
    }

    bool ready = true;
    for (Body* body : island.bodies) {
      const bool wedged = anchored && grips_[body->slot] >= 3 && body->shape->kind() != HK_SPHERE;
      const double size = body->shape->bounds().half().length();
      const double speed = body->path.shift.length() / dt + body->spin.length() * size;
      const double jitter = std::min(kJitterSpeed, 0.1 * size);
      ready &= rest(*body, !carried && speed < (wedged ? jitter : kStillSpeed), dt);
    }
    if (!ready) return;
    int32_t next = island.bodies.back()->slot;
    for (Body* body : island.bodies) fall_asleep(*body, std::exchange(next, body->slot));
    for (Patch* patch : island.patches) patch->report.closing_speed = 0;
  }

 private:
  static constexpr double kRestTime = 0.5;
  static constexpr double kJitterSpeed = 0.02;
  static constexpr double kStillSpeed = 1e-4;

  static bool rest(Body& body, bool still, double dt) {
    body.rest_time = still && (body.flags & HK_NEVER_SLEEPS) == 0 ? body.rest_time + dt : 0;
    return body.rest_time >= kRestTime + dt;
  }

  static void fall_asleep(Body& body, int32_t next) {
    body.next_sleeper = next;
    body.velocity = body.spin = zero();
    body.path = {};
  }

  std::vector<int> grips_;  // points of contact with friction, by slot
};

}  // namespace hoverkit::bullet

#endif
