// The overlap of two boxes in closed form. Jolt's general method takes ten times as long.
#ifndef HOVERKIT_JOLT_BOXES_H
#define HOVERKIT_JOLT_BOXES_H

#include "algebra.h"

namespace hoverkit::jolt {

struct Overlap {
  double depth;  // negative if they are apart, by at least so much
  Vec normal;    // from b toward a
  Vec on_a;
};

// Box b lies along the axes, and the pose places the middle of box a from the middle of b. The least
// overlap is across a face of either, or across an edge of each.
[[gnu::flatten]] inline Overlap overlap_of_boxes(const Vec& half_a, const Pose& a, const Vec& half_b) {
  constexpr double kBias = 1e-5;  // of equal axes, the first is kept
  const Vec axes_a[] = {a.basis.x, a.basis.y, a.basis.z};
  Overlap best{kHuge, {}, {}};
  int best_a = HK_NONE;
  int best_b = HK_NONE;
  const auto offer = [&](const Vec& line, int of_a, int of_b) {
    const double size2 = length2(line);
    if (size2 < 1e-8) return;
    const double apart = dot(a.origin, line);
    const double depth =
        (dot(half_a, absolute(a.basis.undo(line))) + dot(half_b, absolute(line)) - std::abs(apart)) / std::sqrt(size2);
    if (depth >= best.depth - kBias) return;
    best = {depth, line * std::copysign(1 / std::sqrt(size2), apart), {}};
    best_a = of_a;
    best_b = of_b;
  };
  for (int i = 0; i < 3; i++) offer(axis(i), HK_NONE, i);
  for (int i = 0; i < 3; i++) offer(axes_a[i], i, HK_NONE);
  for (int i = 0; i < 9 && best.depth > -0.1; i++) offer(cross(axes_a[i / 3], axis(i % 3)), i / 3, i % 3);

  const auto corner = [](const Vec& half, const Vec& toward) {
    return Vec{std::copysign(half.x, toward.x), std::copysign(half.y, toward.y), std::copysign(half.z, toward.z)};
  };
  Vec point = a * corner(half_a, a.basis.undo(-best.normal));
  const Vec corner_b = corner(half_b, best.normal);
  if (best_b == HK_NONE) {
    point = corner_b;
  } else if (best_a != HK_NONE) {
    const Vec across = cross(axis(best_b), best.normal);
    point += axes_a[best_a] * (dot(corner_b - point, across) / dot(axes_a[best_a], across));
  }
  // Where faces lie flush, the corner chosen can be beside the other box.
  const auto clamp = [](const Vec& p, const Vec& half) { return most(-half, least(half, p)); };
  const Vec on_b = clamp(best_b == HK_NONE ? point : point + best.normal * best.depth, half_b);
  best.on_a = a * clamp(a.undo(on_b - best.normal * best.depth), half_a);
  return best;
}

}  // namespace hoverkit::jolt

#endif
