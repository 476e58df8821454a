// When two moving convex pieces first come within a distance of each other.
#ifndef HOVERKIT_BULLET_SWEEP_H
#define HOVERKIT_BULLET_SWEEP_H

#include <optional>

#include "separation.h"

namespace hoverkit::bullet {

struct Approach {
  double time;     // from 0 to 1
  Transform pose;  // of piece a, in the frame of piece b
  Gap gap;
};

struct SweepGoal {
  double distance;   // negative to allow that much overlap
  double tolerance;  // stop this far short at most
  int segments;      // within each of which every point moves almost straight
};

// Along a fixed axis the gap is the least of many straight motions, so it stays above its chord:
// advancing to where the chord meets the goal never skips a touch.
template <class PoseAt>
std::optional<Approach> sweep(const Convex& a, const Convex& b, Approach now, const SweepGoal& goal, PoseAt pose_at) {
  constexpr int kMaxAdvances = 64;
  const double arrived = goal.distance + goal.tolerance;
  for (int segment = 1; segment <= goal.segments; segment++) {
    const double end_time = static_cast<double>(segment) / goal.segments;
    const Transform end = pose_at(end_time);
    for (int advances = 0;; advances++) {
      if (now.gap.distance <= arrived || advances == kMaxAdvances) return now;
      const Gap last = gap_along(a, end, b, now.gap.normal);
      if (last.distance > goal.distance) {
        if (segment == goal.segments) return std::nullopt;
        now = {end_time, end, last.distance > arrived ? last : separation(a, end, b)};
        break;
      }
      const double share = (now.gap.distance - goal.distance - goal.tolerance / 2) / (now.gap.distance - last.distance);
      now.time += (end_time - now.time) * share;
      now.pose = pose_at(now.time);
      const Gap kept = gap_along(a, now.pose, b, now.gap.normal);
      now.gap = separation(a, now.pose, b);
      if (kept.distance > std::max(now.gap.distance, arrived)) now.gap = kept;
    }
  }
  return std::nullopt;
}

}  // namespace hoverkit::bullet

#endif
