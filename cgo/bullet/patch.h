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

// How far a's point moves against b's over their paths, to first order.
inline Vec relative_shift(const Body& a, const Body& b, const ContactPoint& point) {
  return a.path.shift + a.turn().cross(point.arm_a) - b.path.shift - b.turn().cross(point.arm_b);
}

inline uint64_t pair_key(int32_t one, int32_t other) {
  return static_cast<uint64_t>(std::min(one, other)) << 32U | static_cast<uint64_t>(std::max(one, other));
}

inline bool precedes(const hk_contact& p, const hk_contact& q) { return pair_key(p.a, p.b) < pair_key(q.a, q.b); }

// It has no padding, because snapshots copy it as it is.
struct Patch {
  static constexpr int32_t kMaxPoints = 6;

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

  // Keeps the candidates that span the area in touch, and enough of the rest to stop a body that
  // tips onto them. Depth plays little part, so that the choice does not flicker.
  void choose(const std::vector<ContactPoint>& candidates) {
    double lowest = kHuge;
    for (const ContactPoint& point : candidates) lowest = std::min(lowest, point.gap);
    const double level = std::max(lowest, 0.0) + 2 * kTouch;
    const auto take = [&](double below, double at_least, auto score) {
      const ContactPoint* best = nullptr;
      for (const ContactPoint& point : candidates) {
        const double value = point.gap <= below ? score(point.arm_a) : -kHuge;
        if (value > at_least) {
          at_least = value;
          best = &point;
        }
      }
      if (best == nullptr || count == kMaxPoints) return false;
      points[count++] = *best;
      return true;
    };
    const auto left_of = [&](int from, int to, const Vec& arm) {
      return (points[to].arm_a - points[from].arm_a).cross(arm - points[from].arm_a).dot(normal);
    };
    const auto apart = [&](const Vec& arm) { return distance2_to(arm); };

    take(level, -kHuge, [](const Vec& arm) { return arm.dot({0.56, 0.31, 0.77}); });
    if (take(level, kSame2, apart)) {
      const double span2 = points[0].arm_a.distance2(points[1].arm_a);
      take(level, 1e-3 * span2, [&](const Vec& arm) { return left_of(0, 1, arm); });
      take(level, 1e-3 * span2, [&](const Vec& arm) { return left_of(1, 0, arm); });
      const auto outside = [&](const Vec& arm) {
        const double area = std::max({left_of(0, 2, arm), left_of(2, 1, arm), left_of(1, 3, arm), left_of(3, 0, arm)});
        return distance2_to(arm) > 0.02 * span2 ? area : 0;
      };
      while (count >= 4 && count < static_cast<int32_t>(candidates.size()) && take(level, 0.02 * span2, outside)) {
      }
    }
    const auto is_lowest = [&](const ContactPoint& point) { return point.gap < lowest + kTouch / 4; };
    if (std::none_of(begin(), end(), is_lowest)) {
      count = std::min(count, kMaxPoints - 1);
      take(lowest, -1, apart);
    }
    while (count < 4 && take(kHuge, kSame2, apart)) {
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

  double distance2_to(const Vec& arm) const {
    double nearest = kHuge;
    for (const ContactPoint& point : *this) nearest = std::min(nearest, point.arm_a.distance2(arm));
    return nearest;
  }
};

using Patches = std::vector<Patch>;  // in order of key

}  // namespace hoverkit::bullet

#endif
