// The whole area in which two convex pieces meet. Bullet finds one point a step.
#ifndef HOVERKIT_BULLET_CLIP_H
#define HOVERKIT_BULLET_CLIP_H

#include <BulletCollision/NarrowPhaseCollision/btPolyhedralContactClipping.h>

#include <vector>

#include "separation.h"

namespace hoverkit::bullet {

// A point on the surface of piece a, and its height along the normal above piece b.
struct Spot {
  Vec point;
  double gap;
};

// The mean of the spots that are within a tolerance of the lowest.
inline Spot middle_of_lowest(const std::vector<Spot>& spots, double tolerance) {
  double lowest = kHuge;
  for (const Spot& spot : spots) lowest = std::min(lowest, spot.gap);
  Spot sum{zero(), 0};
  double count = 0;
  for (const Spot& spot : spots) {
    if (spot.gap > lowest + tolerance) continue;
    sum = {sum.point + spot.point, sum.gap + spot.gap};
    count++;
  }
  return {sum.point / count, sum.gap / count};
}

// Holds the buffers, so that clipping allocates nothing.
class Clipper {
 public:
  // The corners of the area that the pieces' leading features share, seen along a normal.
  std::vector<Spot>& clip(const Convex& a, const Transform& pose, const Convex& b, const Vec& normal) {
    spots_.clear();
    if (b.kind == Convex::Kind::kSphere) return spots_;
    const Vec face_a = pose.getBasis() * a.feature(-normal * pose.getBasis(), of_a_);
    for (int i = 0; i < of_a_.size(); i++) of_a_[i] = pose(of_a_[i]);
    const double radii = a.radius + b.radius;
    const auto add_over = [&](const Polygon& corners, const Vec& face, const Vec& on_face) {
      for (int i = 0; i < corners.size(); i++) {
        const double height = face.dot(corners[i] - on_face) / face.dot(normal);
        spots_.push_back({corners[i] - normal * a.radius, height - radii});
      }
    };
    if (b.kind == Convex::Kind::kPlane) {
      add_over(of_a_, normal, zero());
      return spots_;
    }

    const Vec face_b = b.feature(normal, of_b_);
    const double facing_a = -face_a.dot(normal);
    const double facing_b = face_b.dot(normal);
    if (facing_b > kMinFacing && facing_b > facing_a - 1e-3) {
      add_over(within(of_a_, of_b_, normal), face_b, of_b_[0]);
    } else if (facing_a > kMinFacing) {
      const Polygon& corners = within(of_b_, of_a_, normal);
      for (int i = 0; i < corners.size(); i++) {
        const double height = face_a.dot(corners[i] - of_a_[0]) / facing_a;
        spots_.push_back({corners[i] + normal * (height - a.radius), height - radii});
      }
    } else if (of_a_.size() == 2 && of_b_.size() == 2) {
      add_over(alongside(normal), normal, of_b_[0]);
    }
    return spots_;
  }

  // As clip, but sure to hold the point at which the gap is measured.
  std::vector<Spot>& touch(const Convex& a, const Transform& pose, const Convex& b, const Gap& gap) {
    spots_.clear();
    if (a.kind != Convex::Kind::kSphere) clip(a, pose, b, gap.normal);
    const auto is_deepest = [&](const Spot& spot) { return spot.gap < gap.distance + 2e-4; };
    if (std::none_of(spots_.begin(), spots_.end(), is_deepest)) {
      spots_.push_back({witness(a, pose, b, gap), gap.distance});
    }
    return spots_;
  }

 private:
  static constexpr double kMinFacing = 0.3;
  static constexpr double kSlack = 1e-7;

  void cut(Polygon*& corners, const Vec& outward, const Vec& through) {
    const double offset = -outward.dot(through) - kSlack * outward.length();
    Polygon* kept = corners == &front_ ? &back_ : &front_;
    kept->resizeNoInitialize(0);
    if (corners->size() > 1) {
      btPolyhedralContactClipping::clipFace(*corners, *kept, outward, offset);
    } else if (corners->size() == 1 && outward.dot((*corners)[0]) + offset < 0) {
      kept->push_back((*corners)[0]);
    }
    corners = kept;
  }

  // The part of a feature that lies over a face.
  const Polygon& within(Polygon& feature, const Polygon& face, const Vec& normal) {
    Vec area = zero();
    for (int i = 2; i < face.size(); i++) area += (face[i - 1] - face[0]).cross(face[i] - face[0]);
    const Vec up = normal * sign(area.dot(normal));
    Polygon* corners = &feature;
    for (int i = 0, before = face.size() - 1; i < face.size(); before = i++) {
      cut(corners, (face[i] - face[before]).cross(up), face[i]);
    }
    return *corners;
  }

  // The part of a's segment that lies along b's, if the two are parallel and level.
  const Polygon& alongside(const Vec& normal) {
    constexpr double kParallel = 0.02;
    const Vec axis = (of_b_[1] - of_b_[0]).normalized();
    Polygon* corners = &of_a_;
    if (axis.cross((of_a_[1] - of_a_[0]).normalized()).length() > kParallel || std::abs(axis.dot(normal)) > kParallel) {
      of_a_.resizeNoInitialize(0);
    }
    cut(corners, axis, of_b_[1]);
    cut(corners, -axis, of_b_[0]);
    return *corners;
  }

  Polygon of_a_, of_b_, front_, back_;
  std::vector<Spot> spots_;
};

}  // namespace hoverkit::bullet

#endif
