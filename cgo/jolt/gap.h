// How far apart two convex pieces are. Everything is in the frame of piece b.
#ifndef HOVERKIT_JOLT_GAP_H
#define HOVERKIT_JOLT_GAP_H

#include "boxes.h"
#include "convex.h"
//
#include <Jolt/Physics/Collision/CollideConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>

#include <optional>

namespace hoverkit::jolt {

// Surfaces this close are in contact.
constexpr double kTouch = 1e-3;
// Surfaces this close are given to Jolt's solver, in case they meet within the step.
constexpr double kMargin = 0.02;

struct Gap {
  double distance = kHuge;  // negative in overlap
  Vec normal = axis(1);     // from b toward a
  Vec on_a{};

  Vec on_b() const { return on_a - normal * distance; }
};

// Piece a, placed near piece b.
struct Couple {
  const Convex* a;
  Pose pose;
  const Piece* b;

  Vec middle() const { return pose * a->box.middle(); }

  // The gap along one direction, which the true gap is never less than.
  Gap along(const Vec& normal) const {
    const Vec lowest = pose * a->support(pose.basis.undo(-normal));
    return {dot(lowest, normal) - b->extent(normal), normal, lowest};
  }

  // The face of a flat-sided b that looks most squarely at a. A triangle has one on each side.
  Vec facing() const {
    if (b->convex == nullptr) {
      const Vec normal = unit_or(area_normal(*b->triangle), axis(1));
      return dot(normal, middle() - (*b->triangle)[0]) < 0 ? -normal : normal;
    }
    const Bounds own = a->box.placed(pose);
    const Vec above = own.low - b->convex->box.high;
    const Vec below = b->convex->box.low - own.high;
    const Vec best = most(above, below);
    const Vec face = axis(best.y == largest(best) ? 1 : best.x == largest(best) ? 0 : 2);
    return dot(above, face) >= dot(below, face) ? face : -face;
  }

  // Whether a point lies straight over or under a face of a flat-sided b.
  bool is_over(const Vec& face, const Vec& point) const {
    if (b->convex == nullptr) return smallest(weights(*b->triangle, point)) >= 0;
    return is_zero(cross(nearest_on(*b, point) - point, face));
  }
};

// A Couple as Jolt takes it: measured from the middle of a, and with a large b cut down to the part
// around a, so that single precision is enough however large the ground is.
class Closeup {
 public:
  explicit Closeup(const Couple& couple)
      : couple_(&couple),
        origin_(couple.middle()),
        pose_a_(narrow(couple.pose.basis, couple.pose * couple.a->form_origin - origin_)) {
    const Piece& b = *couple.b;
    const double radius =
        b.is_flat_sided() ? length(nearest_on(b, origin_) - origin_) + 2.5 * length(couple.a->box.half()) : 0;
    if (b.convex == nullptr) {
      crop(*b.triangle, radius);
    } else if (b.is_box()) {
      const Bounds kept = {most(b.convex->box.low, origin_ - splat(radius)),
                           least(b.convex->box.high, origin_ + splat(radius))};
      form_b_ = &box_.emplace(narrow(kept.half()), rounding(kept.half()));
      pose_b_ = JPH::Mat44::sTranslation(narrow(kept.middle() - origin_));
    } else {
      form_b_ = b.convex->form;
      pose_b_ = JPH::Mat44::sTranslation(narrow(b.convex->form_origin - origin_));
    }
  }

  const Vec& origin() const { return origin_; }

  // The gap, if it is within a limit.
  std::optional<Gap> measure(double limit) const {
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = float(limit);
    settings.mCollisionTolerance = 1e-5F;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> found;
    const JPH::Vec3 scale = JPH::Vec3::sOne();
    if (form_b_ != nullptr) {
      JPH::CollisionDispatch::sCollideShapeVsShape(&form_a(), form_b_, scale, scale, pose_a_, pose_b_, {}, {}, settings,
                                                   found);
    } else {
      JPH::CollideConvexVsTriangles(&form_a(), scale, scale, pose_a_, JPH::Mat44::sIdentity(), {}, settings, found)
          .Collide(corners_[0], corners_[1], corners_[2], 0b111, {});
    }
    if (!found.HadHit()) return std::nullopt;
    return Gap{-found.mHit.mPenetrationDepth, unit_or(-widen(found.mHit.mPenetrationAxis), axis(1)),
               origin_ + widen(found.mHit.mContactPointOn1)};
  }

  // The faces that meet across a normal.
  void faces(const Vec& normal, JPH::Shape::SupportingFace& of_a, JPH::Shape::SupportingFace& of_b) const {
    form_a().GetSupportingFace({}, narrow(couple_->pose.basis.undo(normal)), JPH::Vec3::sOne(), pose_a_, of_a);
    if (form_b_ != nullptr) {
      form_b_->GetSupportingFace({}, narrow(-normal), JPH::Vec3::sOne(), pose_b_, of_b);
    } else {
      for (const JPH::Vec3 corner : corners_) of_b.push_back(corner);
    }
  }

 private:
  const JPH::ConvexShape& form_a() const { return static_cast<const JPH::ConvexShape&>(*couple_->a->form); }

  // Moving each edge inward until it is a radius from the origin leaves a similar triangle.
  void crop(const Triangle& t, double radius) {
    const Vec edges = {length(t[2] - t[1]), length(t[0] - t[2]), length(t[1] - t[0])};
    const Vec floor = most({}, weights(t, origin_) - edges * (radius / length(area_normal(t))));
    const double spare = 1 - floor.x - floor.y - floor.z;
    for (int i = 0; i < 3; i++) corners_[i] = narrow(blend(t, floor + axis(i) * spare) - origin_);
  }

  const Couple* couple_;
  Vec origin_;
  JPH::Mat44 pose_a_, pose_b_;
  const JPH::Shape* form_b_ = nullptr;
  std::optional<JPH::BoxShape> box_;
  std::array<JPH::Vec3, 3> corners_;
};

// Past the limit or the margin, the distance may be only a lower bound.
inline Gap measure(const Couple& couple, double limit) {
  constexpr double kFlush = 1 - 2e-6;  // a normal this near to a face's is that, but for rounding
  const bool flat = couple.b->is_flat_sided();
  Gap face;
  if (flat) {
    face = couple.along(couple.facing());
    if (face.distance > limit || (face.distance > -kMargin && couple.is_over(face.normal, face.on_a))) return face;
  }
  if (couple.a->kind == HK_BOX && couple.b->is_box() && couple.b->convex->form != nullptr) {
    const Overlap overlap = overlap_of_boxes(couple.a->box.high, couple.pose, couple.b->convex->box.high);
    if (overlap.depth >= 0 || -overlap.depth > std::min(limit, kMargin))
      return {-overlap.depth, overlap.normal, overlap.on_a};
  }
  // Jolt measures an overlap on shapes swollen by the limit, so a small one is tried first.
  const Closeup closeup(couple);
  std::optional<Gap> gap = closeup.measure(std::min(limit, kMargin));
  if (!gap && limit > kMargin) gap = closeup.measure(limit);
  if (!gap) return {};
  if (flat && dot(gap->normal, face.normal) > kFlush) gap->normal = face.normal;
  return *gap;
}

}  // namespace hoverkit::jolt

#endif
