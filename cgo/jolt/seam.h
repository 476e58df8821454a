// Edges that are not really there: between triangles, between meshes and between tiles. Jolt's
// own cure sees only the edges within one body.
#ifndef HOVERKIT_JOLT_SEAM_H
#define HOVERKIT_JOLT_SEAM_H

#include "encounter.h"

namespace hoverkit::jolt {

// A normal is a true one if a step along it from the point of contact leaves every piece of the
// ground behind as fast as it leaves piece b. Vectors are in b's frame.
class Seam {
 public:
  Seam(const Bodies& bodies, const Encounter& encounter, const Couple& couple)
      : bodies_(&bodies), encounter_(&encounter), couple_(&couple) {}

  // The face of b to use in place of a false normal.
  std::optional<Vec> mend(const Gap& gap) const {
    const Piece& b = *couple_->b;
    if (encounter_->base().is_dynamic() || !b.is_flat_sided()) return std::nullopt;
    const std::optional<Vec> face = b.is_box() ? other_face(gap) : couple_->facing();
    if (!face || dot(*face, gap.normal) > 1 - 1e-12 || !is_covered(gap)) return std::nullopt;
    return face;
  }

 private:
  static constexpr double kStep = 0.02;
  static constexpr double kSunk = 0.012;  // a body this deep in a tile still slides onto the next

  // Of the box's faces that a has barely sunk into, and that no other piece hides, the clearest.
  std::optional<Vec> other_face(const Gap& gap) const {
    std::optional<Vec> best;
    double clearest = std::min(gap.distance, 0.0) - kSunk;
    const Bounds own = couple_->a->box.placed(couple_->pose);
    const Bounds& box = couple_->b->convex->box;
    for (int i = 0; i < 6; i++) {
      const Vec face = i < 3 ? axis(i) : -axis(i - 3);
      const Vec beyond = i < 3 ? own.high - box.high : own.low - box.low;
      if (dot(beyond, face) <= 0 || dot(face, gap.normal) > 1 - 1e-12) continue;
      const double distance = couple_->along(face).distance;
      if (distance <= clearest) continue;
      const Vec point = gap.on_b() + face * (couple_->b->extent(face) - dot(gap.on_b(), face));
      if (is_covered({0, face, point}, kStep / 2)) continue;
      best = face;
      clearest = distance;
    }
    return best;
  }

  // The point of contact on b itself. Jolt finds it on a box whose edges are rounded.
  Vec foot(const Gap& gap) const {
    const Piece& b = *couple_->b;
    const auto outward = [](double part) { return std::abs(part) > 1e-3 ? std::copysign(2 * kTouch, part) : 0; };
    const Vec nudge = {outward(gap.normal.x), outward(gap.normal.y), outward(gap.normal.z)};
    return nearest_on(b, b.is_box() ? gap.on_b() + nudge : gap.on_b());
  }

  bool is_covered(const Gap& gap, double slack = 1e-6 * kStep) const {
    const Piece& b = *couple_->b;
    const Body& base = encounter_->base();
    const Body& mover = encounter_->mover();
    const Vec probe = foot(gap) + gap.normal * kStep;
    const double clearance = length(probe - nearest_on(b, probe)) - slack;
    const Vec in_base = b.pose != nullptr ? *b.pose * probe : probe;
    bool covered = false;
    const auto search = [&](const Body& body, const Vec& point) {
      body.shape->each_piece_in(Bounds::at(point).padded(kStep), [&](const Piece& piece) {
        const Vec own = piece.localize(point);
        covered = covered || (piece.is_flat_sided() && length(own - nearest_on(piece, own)) < clearance);
      });
    };
    search(base, in_base);
    const double time = encounter_->start();
    for (const Neighbor& neighbor : mover.neighbors) {
      const Body& other = (*bodies_)[neighbor.slot];
      if (covered || other.is_dynamic() || &other == &base || !other.is_tangible() || other.ignores_layers_of(mover) ||
          !other.swept.overlaps(mover.swept)) {
        continue;
      }
      search(other, other.pose_at(time, base.center).undo(base.pose_at(time, base.center) * in_base));
    }
    return covered;
  }

  const Bodies* bodies_;
  const Encounter* encounter_;
  const Couple* couple_;
};

}  // namespace hoverkit::jolt

#endif
