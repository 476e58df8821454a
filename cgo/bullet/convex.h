// The convex pieces into which every shape breaks.
#ifndef HOVERKIT_BULLET_CONVEX_H
#define HOVERKIT_BULLET_CONVEX_H

#include <BulletCollision/CollisionShapes/btConvexShape.h>
#include <LinearMath/btAlignedObjectArray.h>

#include <array>
#include <vector>

#include "algebra.h"

namespace hoverkit::bullet {

using Triangle = std::array<Vec, 3>;
using Polygon = btAlignedObjectArray<Vec>;

struct Hull {
  struct Face {
    Vec normal = zero();
    double offset = 0;  // of its plane, along the normal
    size_t first = 0, count = 0;
  };
  std::vector<Vec> vertices;
  std::vector<Face> faces;
  std::vector<uint32_t> corners;
};

// A core, grown by a radius, at its true size. A sphere's core is a point and a capsule's a
// segment; the rest have no radius. It does not own what it points to.
struct Convex {
  enum class Kind : uint8_t { kBox, kSphere, kCapsule, kCylinder, kPlane, kHull, kTriangle };

  Kind kind = Kind::kBox;
  double radius = 0;
  Vec half = zero();    // of a box's, capsule's or cylinder's core
  Vec normal = zero();  // a plane's or triangle's
  const Triangle* triangle = nullptr;
  const Hull* hull = nullptr;
  const btConvexShape* bullet = nullptr;  // the core, for GJK; null for planes and triangles

  static Convex of(const Triangle& corners) {
    Convex result;
    result.kind = Kind::kTriangle;
    result.triangle = &corners;
    result.normal = unit_or((corners[1] - corners[0]).cross(corners[2] - corners[0]), {0, 1, 0});
    return result;
  }

  // The core's farthest point along a direction. A plane has none.
  Vec support(const Vec& direction) const {
    switch (kind) {
      case Kind::kHull:
        return farthest(hull->vertices, direction);
      case Kind::kTriangle:
        return farthest(*triangle, direction);
      case Kind::kCylinder:
        return across(direction) * half.x() + Vec(0, std::copysign(half.y(), direction.y()), 0);
      default:
        return {std::copysign(half.x(), direction.x()), std::copysign(half.y(), direction.y()),
                std::copysign(half.z(), direction.z())};
    }
  }

  // How far the surface reaches along a unit direction.
  double extent(const Vec& direction) const {
    if (kind == Kind::kPlane) return direction.dot(normal) > 1 - 1e-12 ? 0 : kHuge;
    return support(direction).dot(direction) + radius;
  }

  // Visits the outward normal and the offset of each flat face.
  template <class Visit>
  void each_face(Visit visit) const {
    const auto both_ways = [&](const Vec& axis, double middle, double half_width) {
      visit(axis, half_width + middle);
      visit(-axis, half_width - middle);
    };
    if (kind == Kind::kBox || kind == Kind::kCylinder) both_ways({0, 1, 0}, 0, half.y());
    if (kind == Kind::kBox) {
      both_ways({1, 0, 0}, 0, half.x());
      both_ways({0, 0, 1}, 0, half.z());
    } else if (kind == Kind::kTriangle) {
      both_ways(normal, normal.dot((*triangle)[0]), 0);
    } else if (kind == Kind::kPlane) {
      visit(normal, 0.0);
    } else if (kind == Kind::kHull) {
      for (const Hull::Face& face : hull->faces) visit(face.normal, face.offset);
    }
  }

  // Writes the face, segment or point of the core that leads along a direction. It returns a
  // face's normal, and otherwise zero.
  Vec feature(const Vec& direction, Polygon& corners) const {
    corners.resizeNoInitialize(0);
    switch (kind) {
      case Kind::kBox:
        return box_face(direction, corners);
      case Kind::kHull:
        return hull_face(direction, corners);
      case Kind::kTriangle:
        for (const Vec& corner : *triangle) corners.push_back(corner);
        return normal * sign(normal.dot(direction));
      case Kind::kSphere:
        corners.push_back(zero());
        return zero();
      default:
        if (kind == Kind::kCylinder && square(direction.y()) > 0.5) return cap(direction, corners);
        corners.push_back(across(direction) * half.x() + Vec(0, half.y(), 0));
        corners.push_back(across(direction) * half.x() - Vec(0, half.y(), 0));
        return zero();
    }
  }

  // The unit direction away from the Y axis.
  static Vec across(const Vec& direction) { return unit_or({direction.x(), 0, direction.z()}, {1, 0, 0}); }

 private:
  template <class Points>
  static Vec farthest(const Points& points, const Vec& direction) {
    const Vec* best = points.data();
    double reach = -kHuge;
    for (const Vec& point : points) {
      const double along = point.dot(direction);
      best = along > reach ? &point : best;
      reach = std::max(reach, along);
    }
    return *best;
  }

  Vec box_face(const Vec& direction, Polygon& corners) const {
    const int axis = direction.closestAxis();
    Vec outward = zero();
    Vec u = zero();
    Vec v = zero();
    outward[axis] = sign(direction[axis]);
    u[(axis + 1) % 3] = half[(axis + 1) % 3];
    v[(axis + 2) % 3] = half[(axis + 2) % 3];
    const Vec middle = outward * half;
    for (const Vec& corner : {u + v, v - u, -u - v, u - v}) corners.push_back(middle + corner);
    return outward;
  }

  // Of the faces at the leading corner, the one that faces the direction best.
  Vec hull_face(const Vec& direction, Polygon& corners) const {
    const Vec lead = support(direction);
    const double tolerance = 1e-6 * half.length();
    const Hull::Face* best = hull->faces.data();
    double best_score = -kHuge;
    for (const Hull::Face& face : hull->faces) {
      const bool at_lead = face.offset - face.normal.dot(lead) < tolerance;
      const double score = face.normal.dot(direction) + (at_lead ? 2 : 0);
      best = score > best_score ? &face : best;
      best_score = std::max(best_score, score);
    }
    for (size_t i = 0; i < best->count; i++) {
      corners.push_back(hull->vertices[hull->corners[best->first + i]]);
    }
    return best->normal;
  }

  // A polygon with a corner at the rim's leading point. While the cap lies flat that point is
  // noise, so the corners keep still instead.
  Vec cap(const Vec& direction, Polygon& corners) const {
    constexpr int kSides = 12;
    constexpr double kCos = 0.8660254037844387;
    constexpr double kSin = 0.5;
    const bool flat = square(direction.x()) + square(direction.z()) < 1e-6;
    const Vec outward(0, sign(direction.y()), 0);
    Vec spoke = (flat ? Vec(1, 0, 0) : across(direction)) * half.x();
    for (int i = 0; i < kSides; i++) {
      corners.push_back(outward * half.y() + spoke);
      spoke = spoke * kCos + outward.cross(spoke) * kSin;
    }
    return outward;
  }
};

}  // namespace hoverkit::bullet

#endif
