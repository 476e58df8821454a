// The point of a convex piece that is nearest to another point.
#ifndef HOVERKIT_BULLET_NEAREST_H
#define HOVERKIT_BULLET_NEAREST_H

#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

#include "convex.h"

namespace hoverkit::bullet {

inline Vec nearest_on_triangle(const Triangle& corners, const Vec& normal, const Vec& point) {
  Vec best = point - normal * normal.dot(point - corners[0]);
  double best_distance2 = kHuge;
  for (size_t i = 0; i < 3; i++) {
    const Vec edge = corners[(i + 1) % 3] - corners[i];
    const Vec offset = point - corners[i];
    if (edge.cross(offset).dot(normal) >= 0) continue;
    const Vec on_edge = corners[i] + edge * std::clamp(offset.dot(edge) / edge.length2(), 0.0, 1.0);
    if (on_edge.distance2(point) < best_distance2) {
      best_distance2 = on_edge.distance2(point);
      best = on_edge;
    }
  }
  return best;
}

inline Vec nearest_on_hull(const Convex& convex, const Vec& point) {
  const btSphereShape dot(0);
  Transform at = identity();
  at.setOrigin(point);
  btGjkEpaSolver2::sResults found{};
  const bool outside = btGjkEpaSolver2::Distance(convex.bullet, identity(), &dot, at, -point, found);
  return outside ? found.witnesses[0] : point;
}

// From inside the core, the point itself.
inline Vec nearest_on_core(const Convex& convex, const Vec& point) {
  const Vec& half = convex.half;
  switch (convex.kind) {
    case Convex::Kind::kTriangle:
      return nearest_on_triangle(*convex.triangle, convex.normal, point);
    case Convex::Kind::kHull:
      return nearest_on_hull(convex, point);
    case Convex::Kind::kPlane:
      return point - convex.normal * std::max(0.0, convex.normal.dot(point));
    case Convex::Kind::kCylinder: {
      const double scale = half.x() / std::max(half.x(), std::hypot(point.x(), point.z()));
      return {point.x() * scale, std::clamp(point.y(), -half.y(), half.y()), point.z() * scale};
    }
    default:
      return {std::clamp(point.x(), -half.x(), half.x()), std::clamp(point.y(), -half.y(), half.y()),
              std::clamp(point.z(), -half.z(), half.z())};
  }
}

// From inside the piece, the point itself.
inline Vec nearest_on(const Convex& convex, const Vec& point) {
  const Vec core = nearest_on_core(convex, point);
  const double distance = core.distance(point);
  return distance <= convex.radius ? point : core.lerp(point, convex.radius / distance);
}

}  // namespace hoverkit::bullet

#endif
