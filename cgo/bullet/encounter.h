// Two bodies over one step.
#ifndef HOVERKIT_BULLET_ENCOUNTER_H
#define HOVERKIT_BULLET_ENCOUNTER_H

#include "broadphase.h"
#include "sweep.h"

namespace hoverkit::bullet {

// A piece of each body, which may meet.
struct PiecePair {
  Piece a, b;
  Approach start;
};

// The mover, which is solid, as the base sees it. Working in the base's frame judges everything
// on relative motion, keeps numbers small far from the origin, and leaves triangles as they are.
class Encounter {
 public:
  [[gnu::flatten]] Encounter(Body& one, Body& other)
      : mover_(is_base(one, other) ? &other : &one), base_(mover_ == &one ? &other : &one) {
    const Matrix& basis = base_->pose.getBasis();
    const Vec offset = mover_->center - base_->center;
    const Vec shift = mover_->path.shift - base_->path.shift;
    start_.setBasis(basis.transposeTimes(mover_->pose.getBasis()));
    start_.setOrigin(offset * basis + base_->pivot - start_.getBasis() * mover_->pivot);

    const Vec base_turn = base_->visible_turn();
    const double base_angle = base_turn.isZero() ? 0 : base_turn.length();
    const double angle = (mover_->turn() - base_turn).length();
    double curve = 0;
    if (base_angle != 0) curve = base_angle * (base_angle * offset.length() + 2 * shift.length());
    travel_ = (shift - base_turn.cross(offset)) * basis;
    swing_ = std::min(1.5 * angle + square(base_angle), 2.0) * mover_->reach + curve;
    sag_ = (square(angle + base_angle) * mover_->reach + curve) / 8;
  }

  Body& mover() const { return *mover_; }
  Body& base() const { return *base_; }
  double thickness() const { return std::min(mover_->shape->thickness(), base_->thickness); }
  // No point of the mover goes farther than this.
  double motion() const { return travel_.length() + swing_; }
  // No point of the mover advances farther than this against a normal in the base's frame.
  double closing(const Vec& normal) const { return std::max(0.0, -travel_.dot(normal)) + swing_; }

  // Visits the pairs of pieces that may come within a distance, in a fixed order.
  template <class Visit>
  void each_pair(double distance, Visit visit) const {
    mover_->shape->each_solid_piece([&](const Piece& a, const Bounds& own_bounds) {
      const Transform placed = a.placed(start_);
      each_base_piece(own_bounds, placed, distance, [&](const Piece& b) {
        const Transform pose = b.localize(placed);
        const Gap gap = separation(*a.convex, pose, *b.convex, distance + motion());
        const Vec normal = b.pose != nullptr ? b.pose->getBasis() * gap.normal : gap.normal;
        if (gap.distance - closing(normal) <= distance) visit(PiecePair{a, b, {0, pose, gap}});
      });
    });
  }

  // When a pair first comes within a distance, which is negative to allow overlap.
  std::optional<Approach> first_within(const PiecePair& pair, double distance, double tolerance) const {
    constexpr double kMaxSegments = 64;
    const double sag_allowed = std::min(0.05 * thickness(), 0.01);
    const double segments = std::min(kMaxSegments, std::sqrt(sag_ / sag_allowed) + 1);
    return sweep(*pair.a.convex, *pair.b.convex, pair.start, {distance, tolerance, static_cast<int>(segments)},
                 [&](double time) {
                   const Transform base = base_->pose_at(time, base_->center);
                   const Transform mover = mover_->pose_at(time, base_->center);
                   return pair.b.localize(pair.a.placed(base.inverseTimes(mover)));
                 });
  }

 private:
  static bool is_base(const Body& one, const Body& other) {
    if (one.shape->is_solid() != other.shape->is_solid()) return other.shape->is_solid();
    if (one.is_dynamic() != other.is_dynamic()) return other.is_dynamic();
    return one.reach != other.reach ? one.reach > other.reach : one.slot < other.slot;
  }

  template <class Visit>
  void each_base_piece(const Bounds& own_bounds, const Transform& placed, double distance, Visit visit) const {
    const Shape& shape = *base_->shape;
    if (!shape.has_tree()) {
      visit(Piece{&shape.convex(), nullptr, 0});
      return;
    }
    const Bounds box = own_bounds.placed(placed).swept(travel_).padded(swing_ + distance);

    LeafCache uncached;
    const bool listed = std::binary_search(mover_->neighbors.begin(), mover_->neighbors.end(), base_->slot);
    (listed ? mover_->leaves_of(base_->slot) : uncached)
        .each_in(
            shape.tree(), FloatBounds(box), [&] { return mover_->padded.seen_from(base_->pose); },
            [&](int32_t item) { shape.each_piece_of(item, visit); });
  }

  Body* mover_;
  Body* base_;
  Transform start_;
  Vec travel_;        // of the mover's centre, to first order
  double swing_ = 0;  // bounds all the rest of any point's motion
  double sag_ = 0;    // bounds how far any point strays from a straight line
};

}  // namespace hoverkit::bullet

#endif
