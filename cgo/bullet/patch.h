// The contact of two bodies along one normal, which is also the solver's memory of it.
#ifndef HOVERKIT_BULLET_PATCH_H
#define HOVERKIT_BULLET_PATCH_H

#include <array>
#include <vector>

#include "body.h"

namespace hoverkit::bullet {

struct ContactPoint {
  Vec arm_a = zero(), arm_b = zero();  // from each centre of mass, in world axes
  Vec friction = zero();               // the impulse on a
  double impulse = 0;
  double gap = 0;  // how far the point may close in this step; negative in overlap
};

inline uint64_t pair_key(int32_t one, int32_t other) {
  return static_cast<uint64_t>(std::min(one, other)) << 32U | static_cast<uint64_t>(std::max(one, other));
}

inline bool precedes(const hk_contact& p, const hk_contact& q) { return pair_key(p.a, p.b) < pair_key(q.a, q.b); }

// It has no padding, because snapshots copy it as it is.
struct Patch {
  static constexpr int32_t kMaxPoints = 4;

  int32_t a = HK_NONE, b = HK_NONE;  // the mover and the base
  int32_t part_a = 0, part_b = 0;
  int32_t count = 0;
  int32_t touching = 0;  // 1 if report is to be given
  double time = 0;       // the share of the step after which the bodies meet
  Vec normal = zero();   // from b toward a
  hk_contact report{};
  std::array<ContactPoint, kMaxPoints> points;

  uint64_t key() const { return pair_key(a, b); }
  ContactPoint* begin() { return points.data(); }
  ContactPoint* end() { return points.data() + count; }
  const ContactPoint* begin() const { return points.data(); }
  const ContactPoint* end() const { return points.data() + count; }

  // Keeps up to four candidates: those that span the area in touch, then the lowest of the rest.
  void choose(std::vector<ContactPoint>& candidates) {
    double lowest = kHuge;
    for (const ContactPoint& point : candidates) lowest = std::min(lowest, point.gap);
    const double level = std::max(lowest, 0.0) + 2 * kTouch;
    const auto take = [&](double at_least, auto score) {
      const ContactPoint* best = nullptr;
      for (const ContactPoint& point : candidates) {
        const double value = score(point);
        if (value > at_least) {
          at_least = value;
          best = &point;
        }
      }
      if (best != nullptr) points[count++] = *best;
    };
    const auto area = [&](const ContactPoint& point) {
      return (points[1].arm_a - points[0].arm_a).cross(point.arm_a - points[0].arm_a).dot(normal);
    };

    // Among near ties a fixed direction decides, so that the choice does not flicker.
    const Vec corner(0.56, 0.31, 0.77);
    take(-kHuge, [&](auto& p) { return p.gap <= lowest + kTouch / 2 ? p.arm_a.dot(corner) : -kHuge; });
    take(kSame2, [&](auto& p) { return p.gap <= level ? p.arm_a.distance2(points[0].arm_a) : 0; });
    if (count == 2) {
      const double thin = 1e-3 * points[0].arm_a.distance2(points[1].arm_a);
      take(thin, [&](auto& p) { return p.gap <= level ? area(p) : 0; });
      take(thin, [&](auto& p) { return p.gap <= level ? -area(p) : 0; });
    }
    for (int32_t tried = count; tried < kMaxPoints; tried++) {
      take(kSame2, [&](auto& p) { return distance2_to(p); });
    }
  }

  // Hands each impulse of last step's patch to the nearest point, so that none of the load is lost
  // when the points change.
  void inherit(const Patch& old) {
    for (const ContactPoint& from : old) {
      ContactPoint& to = *std::min_element(begin(), end(), [&](auto& p, auto& q) {
        return p.arm_a.distance2(from.arm_a) < q.arm_a.distance2(from.arm_a);
      });
      if (to.gap > kMargin) continue;
      to.impulse += from.impulse;
      to.friction += from.friction - normal * normal.dot(from.friction);
    }
  }

 private:
  static constexpr double kSame2 = 1e-8;  // points nearer than its root are one

  double distance2_to(const ContactPoint& other) const {
    double nearest = kHuge;
    for (const ContactPoint& point : *this) nearest = std::min(nearest, point.arm_a.distance2(other.arm_a));
    return nearest;
  }
};

using Patches = std::vector<Patch>;  // in order of key

}  // namespace hoverkit::bullet

#endif
