// Edges that are not really there: between triangles, between meshes and between tiles.
#ifndef HOVERKIT_BULLET_SEAMS_H
#define HOVERKIT_BULLET_SEAMS_H

#include "clip.h"
#include "encounter.h"

namespace hoverkit::bullet {

// Seen alone, a piece has edges on which a sliding body catches. Seams looks at the pieces around
// the point of contact, so it needs no adjacency and works across bodies. All vectors are in the
// frame of the pair's piece b.
class Seams {
 public:
  Seams(const Bodies& bodies, const Encounter& encounter, const PiecePair& pair, const Approach& at)
      : bodies_(&bodies), encounter_(&encounter), pair_(&pair), at_(&at) {}

  struct Mended {
    Vec normal;
    bool rises;  // whether piece b climbs from the seam, as a ramp does
  };

  // Whether the base has, or lies beside, any other piece.
  bool possible() const {
    if (encounter_->base().shape->is_plane()) return false;
    bool found = encounter_->base().shape->has_tree();
    if (!found) each_other_body([&](const Body&) { found = true; });
    return found;
  }

  // The normal that the whole surface has where piece b alone has the given one.
  Mended mend(const Vec& point, const Vec& normal) const {
    constexpr double kProbe = 1e-3;
    bool is_face = false;
    pair_->b.convex->each_face([&](const Vec& face, double) { is_face |= face.dot(normal) > kParallel; });
    if (is_face) return {normal, false};

    // A step along a true normal leaves every piece at least that far behind.
    Vec away = normal;
    each_piece_at(point, [&](const Convex& convex, const Transform& pose, const Vec& nearest) {
      const Vec direction = normal * pose.getBasis();
      const Vec probe = nearest + direction * kProbe;
      const Vec clearance = (probe - nearest_on(convex, probe)) / kProbe;
      // A piece that is merely close, and stays behind the point, has no say.
      const double rise = convex.extent(direction) - direction.dot(pose.invXform(point));
      if (rise < kProbe / 2 * std::sqrt(std::max(0.0, 1 - clearance.length2()))) return;
      if (clearance.length2() < away.length2()) away = pose.getBasis() * clearance;
    });
    const double cosine = away.length();
    if (cosine > kParallel) return {normal, false};

    // Nearer to a neighbour's face than to any of its own, the normal is on a real ridge.
    const Vec face = own_face(point, normal);
    const double face_cosine = face.dot(normal);
    const bool on_ridge = cosine > 0.7 && 2 * square(cosine) - 1 > face_cosine;
    const bool rises = cosine > 0.01 ? pair_->b.convex->extent(away / cosine) > point.dot(away / cosine) + kSeam
                                     : !hidden(point, normal);
    return {on_ridge ? away / cosine : face, rises};
  }

  // Whether piece b lies wholly under a surface that runs on from the point along the normal, as
  // the side of a tile lies under the next tile.
  bool hidden(const Vec& point, const Vec& normal) const {
    bool found = false;
    each_piece_at(point, [&](const Convex& convex, const Transform& pose, const Vec& nearest) {
      const Vec direction = normal * pose.getBasis();
      if (found || convex.extent(direction) < nearest.dot(direction) + kSeam) return;
      convex.each_face([&](const Vec& own_face, double offset) {
        const Vec face = pose.getBasis() * own_face;
        const double level = offset + face.dot(pose.getOrigin());
        found |= face.dot(normal) < 0.9 && face.dot(point) > level - kSeam && is_above(face, level) &&
                 pair_->b.convex->extent(face) < level + kSeam;
      });
    });
    return found;
  }

  // Whether a point is near enough to the rim of piece b for another piece to hide it.
  bool on_rim(const Vec& point) const {
    const Convex& convex = *pair_->b.convex;
    int near = 0;
    convex.each_face([&](const Vec& face, double offset) { near += face.dot(point) > offset - kSeam ? 1 : 0; });
    return near > 1;
  }

 private:
  static constexpr double kSeam = 2e-3;  // surfaces that meet this closely are one
  static constexpr double kParallel = 1 - 1e-10;

  // Whether most of piece a is in front of a plane.
  bool is_above(const Vec& face, double level) const {
    const Vec direction = face * at_->pose.getBasis();
    const Convex& a = *pair_->a.convex;
    return face.dot(at_->pose.getOrigin()) + (a.extent(direction) - a.extent(-direction)) / 2 > level;
  }

  // The exposed face of piece b through a point that is nearest to the normal.
  Vec own_face(const Vec& point, const Vec& normal) const {
    Vec best = normal;
    double best_score = -kHuge;
    pair_->b.convex->each_face([&](const Vec& face, double offset) {
      if (face.dot(point) < offset - kSeam || !is_above(face, offset)) return;
      const bool only = pair_->b.convex->kind == Convex::Kind::kTriangle;
      const double score = face.dot(normal) - (!only && hidden(point, face) ? 2 : 0);
      if (score > best_score) {
        best = face;
        best_score = score;
      }
    });
    return best;
  }

  template <class Visit>
  void each_other_body(Visit visit) const {
    const Body& mover = encounter_->mover();
    if (encounter_->base().is_dynamic()) return;
    for (const Neighbor& neighbor : mover.neighbors) {
      const Body& other = (*bodies_)[neighbor.slot];
      if (!other.is_dynamic() && &other != &encounter_->base() && other.is_tangible() &&
          !other.ignores_layers_of(mover) && other.swept.overlaps(mover.swept)) {
        visit(other);
      }
    }
  }

  // Visits every other piece at a point, with its pose and, in its own frame, its nearest point.
  template <class Visit>
  void each_piece_at(const Vec& point, Visit visit) const {
    const Body& base = encounter_->base();
    const auto search = [&](const Body& body, const Transform& shape_pose) {
      const Bounds box = Bounds::around(shape_pose.invXform(point), splat(kSeam));
      body.shape->each_piece_in(box, [&](const Piece& piece) {
        if (&body == &base && piece.part == pair_->b.part) return;
        const Transform pose = piece.placed(shape_pose);
        const Vec own_point = pose.invXform(point);
        const Vec nearest = nearest_on(*piece.convex, own_point);
        if (nearest.distance2(own_point) < square(kSeam)) visit(*piece.convex, pose, nearest);
      });
    };
    if (base.shape->has_tree()) search(base, pair_->b.localize(identity()));
    each_other_body([&](const Body& other) {
      const Transform frame = pair_->b.placed(base.pose_at(at_->time, base.center));
      search(other, frame.inverseTimes(other.pose_at(at_->time, base.center)));
    });
  }

  const Bodies* bodies_;
  const Encounter* encounter_;
  const PiecePair* pair_;
  const Approach* at_;
};

}  // namespace hoverkit::bullet

#endif
