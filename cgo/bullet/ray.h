// Rays against convex pieces, in closed form: Bullet's own march stops short of the surface.
#ifndef HOVERKIT_BULLET_RAY_H
#define HOVERKIT_BULLET_RAY_H

#include <utility>

#include "convex.h"

namespace hoverkit::bullet {

struct RayHit {
  double distance = kHuge;  // kHuge for a miss
  Vec normal = zero();      // of any length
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

// A ray, sheared so that it runs along one axis: that makes the test of a triangle two-dimensional.
class ShearedRay {
 public:
  ShearedRay(const Vec& origin, const Vec& direction)
      : origin_(origin),
        direction_(direction),
        z_(direction.closestAxis()),
        x_(z_ == 2 ? 0 : z_ + 1),
        y_(3 - z_ - x_),
        slope_x_(direction[x_] / direction[z_]),
        slope_y_(direction[y_] / direction[z_]) {}

  const Vec& origin() const { return origin_; }
  const Vec& direction() const { return direction_; }

  void move_to(const Vec& origin) { origin_ = origin; }

  // Two triangles get the same area, negated, for an edge that they share, so no ray slips between
  // them; the slack does as much for separate meshes.
  bool passes_through(const hk_vec3& a, const hk_vec3& b, const hk_vec3& c) const {
    constexpr double kSlack = 1e-9;
    const auto [ax, ay] = project(a);
    const auto [bx, by] = project(b);
    const auto [cx, cy] = project(c);
    const double u = bx * cy - by * cx;
    const double v = cx * ay - cy * ax;
    const double w = ax * by - ay * bx;
    const double sum = u + v + w;
    const double side = std::copysign(1.0, sum);
    return lesser(u * side, lesser(v * side, w * side)) >= -kSlack * std::abs(sum);
  }

  // Where it meets a triangle's plane, from either side.
  RayHit meet(const Vec& a, const Vec& b, const Vec& c) const {
    const Vec normal = (b - a).cross(c - a);
    const double climb = normal.dot(direction_);
    if (square(climb) <= 1e-24 * normal.length2()) return {};
    const double distance = normal.dot(a - origin_) / climb;
    return distance >= 0 ? RayHit{distance, normal * std::copysign(1.0, -climb)} : RayHit{};
  }

 private:
  std::pair<double, double> project(const hk_vec3& corner) const {
    static constexpr double hk_vec3::*kAxes[] = {&hk_vec3::x, &hk_vec3::y, &hk_vec3::z};
    const double along = corner.*kAxes[z_] - origin_[z_];
    return {corner.*kAxes[x_] - origin_[x_] - slope_x_ * along, corner.*kAxes[y_] - origin_[y_] - slope_y_ * along};
  }

  Vec origin_, direction_;
  int z_, x_, y_;
  double slope_x_, slope_y_;
};

// A ray misses a solid that it starts inside.
[[gnu::noinline]] inline RayHit cast_at(const Convex& convex, const Vec& origin, const Vec& direction) {
  using Kind = Convex::Kind;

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
