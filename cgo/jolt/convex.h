// The convex pieces of which every shape is made.
#ifndef HOVERKIT_JOLT_CONVEX_H
#define HOVERKIT_JOLT_CONVEX_H

#include "algebra.h"
//
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

#include "../engine.h"

namespace hoverkit::jolt {

// Jolt rounds corners by this much, so that resting bodies need only its quick test. Its default
// of 5 cm would show.
inline float rounding(const Vec& half, double most = 1e-3) { return float(std::min(most, 0.2 * smallest(half))); }

// One of Jolt's convex shapes, with its measures in double precision.
struct Convex {
  uint32_t kind = HK_BOX;
  Bounds box;
  double thickness = 0;      // half its least width
  std::vector<Vec> corners;  // a hull's
  JPH::RefConst<JPH::Shape> form;
  Vec form_origin{};  // Jolt centres a hull on its volume

  Convex() = default;

  // A plane is a box that reaches out of sight below y = 0.
  explicit Convex(const hk_shape_def& def) : kind(def.kind), box{def.min, def.max}, thickness(smallest(box.half())) {
    const Vec half = box.half();
    if (kind == HK_PLANE) {
      kind = HK_BOX;
      box = {splat(-kHuge), {kHuge, 0, kHuge}};
      thickness = kHuge;
    } else if (kind == HK_BOX) {
      form = new JPH::BoxShape(narrow(half), rounding(half));
    } else if (kind == HK_SPHERE || (kind == HK_CAPSULE && half.y <= half.x)) {
      kind = HK_SPHERE;
      form = new JPH::SphereShape(float(half.x));
    } else if (kind == HK_CAPSULE) {
      form = new JPH::CapsuleShape(float(half.y - half.x), float(half.x));
    } else if (kind == HK_CYLINDER) {
      form = new JPH::CylinderShape(float(half.y), float(half.x), rounding(half, 1.5e-3));
    } else {
      build_hull(def);
    }
  }

  // The point that lies farthest in a direction of unit length.
  Vec support(const Vec& direction) const {
    const Vec& half = box.high;
    const Vec corner = {direction.x > 0 ? half.x : box.low.x, direction.y > 0 ? half.y : box.low.y,
                        direction.z > 0 ? half.z : box.low.z};
    switch (kind) {
      case HK_BOX:
        return corner;
      case HK_SPHERE:
        return direction * half.x;
      case HK_CAPSULE:
        return direction * half.x + Vec{0, std::copysign(half.y - half.x, corner.y), 0};
      case HK_CYLINDER:
        return unit_or({direction.x, 0, direction.z}, {}) * half.x + Vec{0, corner.y, 0};
      default:
        return *std::max_element(corners.begin(), corners.end(),
                                 [&](const Vec& p, const Vec& q) { return dot(p, direction) < dot(q, direction); });
    }
  }

 private:
  void build_hull(const hk_shape_def& def) {
    corners.assign(def.vertices, def.vertices + def.vertex_count);
    JPH::ConvexHullShapeSettings settings;
    for (const Vec& corner : corners) settings.mPoints.push_back(narrow(corner - box.middle()));
    settings.mMaxConvexRadius = rounding(box.half(), 3e-3);
    settings.mMaxErrorConvexRadius = 1e-3F;
    JPH::Shape::ShapeResult made;
    // Jolt's builder can fail on faces that are all but flush, unless it may merge them.
    for (const double tolerance : {1e-5, 1e-4, 1e-3, 1e-2}) {
      settings.mHullTolerance = float(tolerance * largest(box.half()));
      settings.ClearCachedResult();
      made = settings.Create();
      if (made.IsValid()) break;
    }
    if (!made.IsValid()) throw std::invalid_argument(std::string("Jolt refused the hull: ") + made.GetError().c_str());
    form = made.Get();
    form_origin = widen(form->GetCenterOfMass()) + box.middle();
    thickness = std::max<double>(form->GetInnerRadius(), 1e-4);
  }
};

using Triangle = std::array<Vec, 3>;

// A Convex or a triangle, within a shape.
struct Piece {
  const Convex* convex;      // null for a triangle
  const Triangle* triangle;  // in the shape's frame
  const Pose* pose;          // null if the piece's frame is the shape's
  int32_t part;

  bool is_box() const { return convex != nullptr && convex->kind == HK_BOX; }
  // Whether double precision has closed forms for it.
  bool is_flat_sided() const { return convex == nullptr || convex->kind == HK_BOX; }
  Pose placed(const Pose& shape) const { return pose != nullptr ? shape * *pose : shape; }
  template <class Thing>
  Thing localize(const Thing& in_shape) const {
    return pose != nullptr ? pose->undo(in_shape) : in_shape;
  }
  Vec to_shape_axes(const Vec& direction) const { return pose != nullptr ? pose->basis * direction : direction; }

  // How far it reaches in a direction of unit length.
  double extent(const Vec& direction) const {
    if (convex != nullptr) return dot(convex->support(direction), direction);
    const Triangle& t = *triangle;
    return std::max({dot(t[0], direction), dot(t[1], direction), dot(t[2], direction)});
  }
};

// Not of unit length.
inline Vec area_normal(const Triangle& t) { return cross(t[1] - t[0], t[2] - t[0]); }

// The weights of a triangle's corners at the foot of a point.
inline Vec weights(const Triangle& t, const Vec& point) {
  const Vec normal = area_normal(t);
  const Vec a = t[0] - point;
  const Vec b = t[1] - point;
  const Vec c = t[2] - point;
  return Vec{dot(normal, cross(b, c)), dot(normal, cross(c, a)), dot(normal, cross(a, b))} * (1 / length2(normal));
}

inline Vec blend(const Triangle& t, const Vec& weight) { return t[0] * weight.x + t[1] * weight.y + t[2] * weight.z; }

// The nearest point of a flat-sided piece.
inline Vec nearest_on(const Piece& piece, const Vec& point) {
  if (piece.convex != nullptr) return most(piece.convex->box.low, least(piece.convex->box.high, point));
  const Triangle& t = *piece.triangle;
  if (smallest(weights(t, point)) >= 0) {
    const Vec normal = area_normal(t);
    return point - normal * (dot(normal, point - t[0]) / length2(normal));
  }
  Vec best = t[0];
  for (int i = 0; i < 3; i++) {
    const Vec edge = t[(i + 1) % 3] - t[i];
    const Vec foot = t[i] + edge * std::clamp(dot(point - t[i], edge) / length2(edge), 0.0, 1.0);
    if (length2(foot - point) < length2(best - point)) best = foot;
  }
  return best;
}

}  // namespace hoverkit::jolt

#endif
