// Rays against convex pieces, in closed form: Bullet's own march stops short of the surface.
#ifndef HOVERKIT_BULLET_RAY_H
#define HOVERKIT_BULLET_RAY_H

#include "convex.h"

namespace hoverkit::bullet {

struct RayHit {
  double distance = kHuge;  // kHuge for a miss
  Vec normal = zero();
};

// The stretch of a line that lies inside every region met so far.
class Chord {
 public:
  Chord(const Vec& origin, const Vec& direction) : origin_(origin), direction_(direction) {}

  void keep_behind(const Vec& normal, double offset) {
    const double height = normal.dot(origin_) - offset;
    const double climb = normal.dot(direction_);
    if (climb < 0) {
      enter(-height / climb, normal);
    } else if (climb > 0) {
      leave_ = std::min(leave_, -height / climb);
    } else if (height > 0) {
      leave_ = -kHuge;
    }
  }

  // Keeps what is within a radius of a point, measuring only along the axes where mask is 1.
  void keep_within(const Vec& center, double radius, const Vec& mask) {
    const Vec start = (origin_ - center) * mask;
    const Vec heading = direction_ * mask;
    const double speed2 = heading.length2();
    const double nearest = speed2 > 1e-30 ? -start.dot(heading) / speed2 : 0;
    const double room = square(radius) - (start + heading * nearest).length2();
    if (room < 0) {
      leave_ = -kHuge;
    } else if (speed2 > 1e-30) {
      const double half = std::sqrt(room / speed2);
      enter(nearest - half, (start + heading * (nearest - half)).normalized());
      leave_ = std::min(leave_, nearest + half);
    }
  }

  // Where the line comes in, which may be behind its origin.
  RayHit entry() const { return entry_.distance <= leave_ && leave_ > -kHuge ? entry_ : RayHit{}; }

 private:
  void enter(double distance, const Vec& normal) {
    if (distance > entry_.distance) entry_ = {distance, normal};
  }

  Vec origin_, direction_;
  RayHit entry_{-kHuge, zero()};
  double leave_ = kHuge;
};

// A ray hits a triangle from either side. Two triangles get the same volume, negated, for an edge
// that they share, so no ray slips between them; the slack does as much for separate meshes.
inline RayHit cast_at_triangle(const Triangle& corners, const Vec& origin, const Vec& direction) {
  constexpr double kSlack = 1e-9;
  const Vec a = corners[0] - origin;
  const Vec b = corners[1] - origin;
  const Vec c = corners[2] - origin;
  const double u = direction.dot((b + c).cross(c - b));
  const double v = direction.dot((c + a).cross(a - c));
  const double w = direction.dot((a + b).cross(b - a));
  const double slack = kSlack * std::abs(u + v + w);
  if (std::min({u, v, w}) < -slack && std::max({u, v, w}) > slack) return {};

  const Vec normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
  const double climb = normal.dot(direction);
  const double area = normal.length();
  if (std::abs(climb) <= 1e-12 * area) return {};
  const double distance = normal.dot(a) / climb;
  return distance >= 0 ? RayHit{distance, normal * (-sign(climb) / area)} : RayHit{};
}

// A ray misses a solid that it starts inside.
inline RayHit cast_at(const Convex& convex, const Vec& origin, const Vec& direction) {
  using Kind = Convex::Kind;
  if (convex.kind == Kind::kTriangle) return cast_at_triangle(*convex.triangle, origin, direction);

  Chord chord(origin, direction);
  convex.each_face([&](const Vec& normal, double offset) { chord.keep_behind(normal, offset); });
  if (convex.kind == Kind::kSphere) chord.keep_within(zero(), convex.radius, splat(1));
  if (convex.kind == Kind::kCylinder) chord.keep_within(zero(), convex.half.x(), {1, 0, 1});
  if (convex.kind == Kind::kCapsule) {
    chord.keep_within(zero(), convex.radius, {1, 0, 1});
    chord.keep_behind({0, 1, 0}, convex.half.y());
    chord.keep_behind({0, -1, 0}, convex.half.y());
  }
  RayHit hit = chord.entry();
  if (convex.kind == Kind::kCapsule) {
    for (const Vec& end : {convex.half, -convex.half}) {
      Chord cap(origin, direction);
      cap.keep_within(end, convex.radius, splat(1));
      if (cap.entry().distance < hit.distance) hit = cap.entry();
    }
  }
  return hit.distance >= 0 ? hit : RayHit{};
}

}  // namespace hoverkit::bullet

#endif
