// Edges that are not really there: between triangles, between meshes and between tiles.
#ifndef HOVERKIT_BULLET_SEAMS_H
#define HOVERKIT_BULLET_SEAMS_H

#include <vector>

#include "encounter.h"

namespace hoverkit::bullet {

// Seen alone, a piece has edges on which a sliding body catches. A normal is false if another piece
// climbs along it from the point of contact. Seams finds those pieces by their place, so it needs no
// adjacency and works across bodies. All vectors are in the frame of the pair's piece b.
class Seams {
 public:
  explicit Seams(const Bodies& bodies) : bodies_(&bodies) {}

  // The normal that the whole surface has at a point where piece b alone has at.gap's. Only an axis that all but
  // separates the pair can stand in. Failing that, a false contact is dropped if a neighbour's comes sooner or is
  // deeper, so the first and deepest contact is never lost.
  std::optional<Vec> true_normal(const Encounter& encounter, const PiecePair& pair, const Approach& at,
                                 const Vec& point) {
    a_ = pair.a.convex;
    b_ = pair.b.convex;
    pose_ = &at.pose;
    point_ = point;
    gather(encounter, pair, at.time);
    double best_climb = climb(at.gap.normal);
    if (best_climb < kLevel) return at.gap.normal;

    // Tilting a normal gains at most the body's width times the angle, so level normals win.
    const double weight = 4 * encounter.mover().shape->bounds().half().length();
    const double least = std::min(at.gap.distance, 0.0) - std::min(0.05, 0.5 * encounter.thickness());
    Gap best{at.gap.normal, at.gap.distance - weight * best_climb};
    const auto consider = [&](const Vec& normal) {
      const double distance = gap_along(*a_, *pose_, *b_, normal).distance;
      if (distance <= std::max(least, best.distance)) return;
      const double its_climb = climb(normal);
      if (improve(best, {normal, distance - weight * its_climb})) best_climb = its_climb;
    };
    each_face_at_point(*b_, identity(), consider);
    for (const Other& other : others_) each_face_at_point(other.convex(), other.pose, consider);
    if (best_climb < kNearlyLevel) return best.normal;
    if (at.time > 0) return std::nullopt;
    const Gap neighbor = deepest_neighbor();
    if (neighbor.distance < at.gap.distance - kLevel && best_climb > kSteep) return std::nullopt;
    consider(neighbor.normal);
    return best.normal;
  }

  // Whether a contact of a piece could be on a seam at all. Most are on a face, in the open.
  static bool is_suspect(const Convex& convex, const Vec& normal, const Vec& point) {
    if (convex.kind == Convex::Kind::kPlane) return false;
    if (!is_face(convex, normal)) return true;
    if (convex.kind != Convex::Kind::kTriangle) return depth_inside_rim(convex, normal, point) < kBuried;
    const Triangle& corners = *convex.triangle;
    for (size_t i = 0; i < 3; i++) {
      const Vec edge = corners[(i + 1) % 3] - corners[i];
      if (edge.cross(point - corners[i]).length2() < square(kBuried) * edge.length2()) return true;
    }
    return false;
  }

 private:
  static constexpr double kSeam = 2e-3;    // surfaces that meet this closely are one
  static constexpr double kBuried = 0.02;  // how far under a surface a body may touch a hidden face
  static constexpr double kLevel = 1e-6;
  static constexpr double kNearlyLevel = 2e-3;
  static constexpr double kSteep = 0.015;

  // Another piece at the point.
  struct Other {
    Convex form;
    Triangle corners;
    Transform pose;
    Vec nearest;  // to the point, in its own frame

    Convex convex() const {
      Convex result = form;
      if (form.triangle != nullptr) result.triangle = &corners;
      return result;
    }
  };

  static bool is_face(const Convex& convex, const Vec& normal) {
    bool found = false;
    convex.each_face([&](const Vec& face, double) { found |= face.dot(normal) > 1 - 1e-12; });
    return found;
  }

  static double depth_inside_rim(const Convex& convex, const Vec& normal, const Vec& point) {
    double depth = kHuge;
    convex.each_face([&](const Vec& face, double offset) {
      if (std::abs(face.dot(normal)) < 1 - 1e-9) depth = std::min(depth, offset - face.dot(point));
    });
    return depth;
  }

  template <class Visit>
  void each_face_at_point(const Convex& convex, const Transform& pose, Visit visit) const {
    const Vec own_point = pose.invXform(point_);
    convex.each_face([&](const Vec& face, double offset) {
      if (face.dot(own_point) > offset - kBuried) visit(pose.getBasis() * face);
    });
  }

  Gap deepest_neighbor() const {
    Gap deepest{zero(), kHuge};
    for (const Other& other : others_) {
      const Gap gap = separation(*a_, other.pose.inverseTimes(*pose_), other.convex());
      if (gap.distance < deepest.distance) deepest = {other.pose.getBasis() * gap.normal, gap.distance};
    }
    return deepest;
  }

  // The sine of the steepest climb of another piece along a normal. A face of piece b is true even
  // where a neighbour climbs from it, as a floor does from a wall, unless that neighbour covers it.
  double climb(const Vec& normal) const {
    if (others_.empty()) return 0;
    const bool own_face = is_face(*b_, normal);
    double steepest = 0;
    for (const Other& other : others_) {
      const Convex convex = other.convex();
      const Vec direction = normal * other.pose.getBasis();
      const Vec own_point = other.pose.invXform(point_);
      const double own_top = b_->extent(normal) - normal.dot(other.pose.getOrigin());
      const double rise = convex.extent(direction) - std::max(own_top, direction.dot(other.nearest));
      if (rise < 1e-9 || (own_face ? !covers(other, normal) : own_point.distance2(other.nearest) > square(kSeam)))
        continue;
      const double run = convex.kind == Convex::Kind::kPlane
                             ? rise
                             : convex.support(direction).distance(other.nearest) + convex.radius;
      steepest = std::max(steepest, rise / run);
    }
    return steepest;
  }

  // Whether piece b lies wholly under a face of another, on which piece a is, as the side of a tile
  // lies under the next tile.
  bool covers(const Other& other, const Vec& normal) const {
    bool found = false;
    other.convex().each_face([&](const Vec& own_face, double offset) {
      const Vec face = other.pose.getBasis() * own_face;
      const double level = offset + face.dot(other.pose.getOrigin());
      found |= face.dot(normal) < 0.9 && b_->extent(face) < level + kSeam &&
               face.dot(pose_->getOrigin()) - a_->extent(-face * pose_->getBasis()) > level - 2.5 * kBuried;
    });
    return found;
  }

  void gather(const Encounter& encounter, const PiecePair& pair, double time) {
    const Body& mover = encounter.mover();
    const Body& base = encounter.base();
    others_.clear();
    if (base.shape->has_tree()) gather_from(*base.shape, pair.b.localize(identity()), pair.b.part);
    if (base.is_dynamic()) return;
    for (const int32_t neighbor : mover.neighbors) {
      const Body& body = (*bodies_)[neighbor];
      if (body.is_dynamic() || &body == &base || !body.is_tangible() || body.ignores_layers_of(mover) ||
          !body.swept.overlaps(mover.swept)) {
        continue;
      }
      const Transform frame = pair.b.placed(base.pose_at(time, base.center));
      gather_from(*body.shape, frame.inverseTimes(body.pose_at(time, base.center)), HK_NONE);
    }
  }

  void gather_from(const Shape& shape, const Transform& shape_pose, int32_t except) {
    shape.each_piece_in(Bounds::around(shape_pose.invXform(point_), splat(kBuried)), [&](const Piece& piece) {
      if (piece.part == except) return;
      const Transform pose = piece.placed(shape_pose);
      const Vec own_point = pose.invXform(point_);
      const Vec nearest = nearest_on(*piece.convex, own_point);
      if (nearest.distance2(own_point) > square(kBuried)) return;
      const Triangle* corners = piece.convex->triangle;
      others_.push_back(
          {*piece.convex, corners != nullptr ? *corners : Triangle{zero(), zero(), zero()}, pose, nearest});
    });
  }

  const Bodies* bodies_;
  std::vector<Other> others_;
  const Convex* a_ = nullptr;
  const Convex* b_ = nullptr;
  const Transform* pose_ = nullptr;
  Vec point_ = zero();
};

}  // namespace hoverkit::bullet

#endif
