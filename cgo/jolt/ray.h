// A ray against one piece, in the piece's frame.
#ifndef HOVERKIT_JOLT_RAY_H
#define HOVERKIT_JOLT_RAY_H

#include "convex.h"
//
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include <optional>

namespace hoverkit::jolt {

struct Crossing {
  double distance;
  Vec normal;
};

// From either side. The triangle is taken a hair larger than it is, so that no ray slips past an edge.
inline std::optional<Crossing> cast_at(const Triangle& t, const Vec& origin, const Vec& direction) {
  constexpr double kHair = 1e-9;
  const Vec normal = area_normal(t);
  const double climb = dot(normal, direction);
  const Vec offset = t[0] - origin;
  const Vec twist = cross(offset, direction) * std::copysign(1.0, climb);
  const double u = dot(twist, t[2] - t[0]);
  const double v = -dot(twist, t[1] - t[0]);
  if (std::min({u, v, std::abs(climb) - u - v}) < -kHair * std::abs(climb)) return std::nullopt;
  const double area = length(normal);
  const double distance = dot(normal, offset) / climb;
  if (!(distance >= 0) || std::abs(climb) <= 1e-12 * area) return std::nullopt;
  return Crossing{distance, normal * std::copysign(1 / area, -climb)};
}

// A box may be the ground, kilometres wide, so it too is met in double precision.
inline std::optional<Crossing> cast_at(const Bounds& box, const Vec& origin, const Vec& direction) {
  Crossing entry{-kHuge, {}};
  double leave = kHuge;
  for (int i = 0; i < 3; i++) {
    const double climb = dot(direction, axis(i));
    const double to_low = dot(box.low - origin, axis(i));
    const double to_high = dot(box.high - origin, axis(i));
    if (climb == 0) {
      if (to_low > 0 || to_high < 0) return std::nullopt;
      continue;
    }
    const double enter = (climb > 0 ? to_low : to_high) / climb;
    if (enter > entry.distance) entry = {enter, climb > 0 ? -axis(i) : axis(i)};
    leave = std::min(leave, (climb > 0 ? to_high : to_low) / climb);
  }
  if (entry.distance < 0 || entry.distance > leave) return std::nullopt;
  return entry;
}

// Jolt gets only the stretch of the ray that passes the shape, so a long ray is as exact as a short one.
[[gnu::noinline]] inline std::optional<Crossing> cast_at(const Convex& convex, const Vec& origin,
                                                         const Vec& direction) {
  if (convex.kind == HK_BOX) return cast_at(convex.box, origin, direction);
  const double radius = 1.1 * length(convex.box.half());
  const double nearest = dot(convex.box.middle() - origin, direction);
  if (nearest < -radius || length2(origin + direction * nearest - convex.box.middle()) > square(radius)) {
    return std::nullopt;
  }
  const double skipped = std::max(0.0, nearest - radius);
  const JPH::RayCast ray(narrow(origin + direction * skipped - convex.form_origin), narrow(direction * (2 * radius)));
  JPH::RayCastResult hit;
  if (!convex.form->CastRay(ray, {}, hit) || hit.mFraction <= 0) return std::nullopt;
  return Crossing{skipped + 2 * radius * hit.mFraction,
                  unit_or(widen(convex.form->GetSurfaceNormal({}, ray.GetPointOnRay(hit.mFraction))), -direction)};
}

inline bool holds(const Convex& convex, const Vec& point) {
  if (!convex.box.contains(Bounds::at(point))) return false;
  if (convex.kind == HK_BOX) return true;
  JPH::RayCastResult hit;
  return convex.form->CastRay({narrow(point - convex.form_origin), JPH::Vec3::sAxisY()}, {}, hit) && hit.mFraction <= 0;
}

}  // namespace hoverkit::jolt

#endif
