// Two bodies over a stretch of time.
#ifndef HOVERKIT_JOLT_ENCOUNTER_H
#define HOVERKIT_JOLT_ENCOUNTER_H

#include "body.h"

namespace hoverkit::jolt {

// The mover, which is solid, as the base sees it. Working in the base's frame judges everything on
// relative motion and keeps numbers small, however far from the origin the bodies are.
class Encounter {
 public:
  Encounter(const Body& one, const Body& other, double start, double end)
      : mover_(is_base(one, other) ? &other : &one), base_(mover_ == &one ? &other : &one), start_(start), end_(end) {
    const Pose frame = base_->pose_at(start, base_->center);
    first_ = frame.undo(mover_->pose_at(start, base_->center));
    if (end == start) return;
    const Vec offset = frame.basis * (first_ * mover_->pivot - base_->pivot);
    const Vec shift = (mover_->travel - base_->travel) * (end - start);
    const Vec base_turn = base_->path_spin() * (end - start);
    const double base_angle = length(base_turn);
    const double angle = length(mover_->path_spin() * (end - start) - base_turn);
    const double curve = base_angle == 0 ? 0 : base_angle * (base_angle * length(offset) + 2 * length(shift));
    shift_ = frame.basis.undo(shift - cross(base_turn, offset));
    swing_ = std::min(1.5 * angle + square(base_angle), 2.0) * mover_->reach + curve;
    bow_ = (square(angle + base_angle) * mover_->reach + curve) / 8;
  }

  const Body& mover() const { return *mover_; }
  const Body& base() const { return *base_; }
  double start() const { return start_; }
  double thickness() const {
    return std::min(mover_->shape->thickness(), base_->is_dynamic() ? base_->shape->thickness() : kHuge);
  }
  // No point of the mover goes farther than this.
  double motion() const { return length(shift_) + swing_; }

  // Visits the pairs of pieces that may come within a distance, as a Couple and a's Piece.
  template <class Visit>
  void each_couple(double distance, Visit visit) const {
    mover_->shape->each_solid_piece([&](const Piece& a) {
      const Pose placed = a.placed(first_);
      each_base_piece(a.convex->box.placed(placed), swing_ + distance, [&](const Piece& b) {
        const Couple couple{a.convex, b.localize(placed), &b};
        if (!b.is_flat_sided() || !stays_beyond(couple.along(couple.facing()), b, distance)) visit(couple, a);
      });
    });
  }

  struct Meeting {
    double time;
    Gap gap;
  };

  // When a couple that starts with a given gap first comes within a distance, which is negative to
  // allow overlap. Over a stretch that is nearly straight, the gap along a fixed normal is concave
  // in time, so advancing to where its chord meets the goal never skips a touch.
  std::optional<Meeting> first_within(Couple couple, const Piece& a, Gap gap, double goal, double tolerance) const {
    constexpr int kMaxAdvances = 40;
    if (gap.distance > goal + tolerance && stays_beyond(gap, *couple.b, goal)) return std::nullopt;
    const int stretches = 1 + int(std::min(63.0, std::sqrt(bow_ / std::min(0.05 * thickness(), 0.005))));
    double now = start_;
    for (int stretch = 1; stretch <= stretches; stretch++) {
      const double until = stretch == stretches ? end_ : start_ + (end_ - start_) * stretch / stretches;
      const Couple last = at(until, a, *couple.b);
      for (int advances = 0;; advances++) {
        if (gap.distance <= goal + tolerance || advances == kMaxAdvances) return Meeting{now, gap};
        if (gap.distance >= kHuge) return std::nullopt;
        const Gap end_gap = last.along(gap.normal);
        if (end_gap.distance > goal) {
          if (stretch == stretches) return std::nullopt;
          gap = end_gap.distance > goal + tolerance ? end_gap : measure(last, kMargin + motion());
          now = until;
          break;
        }
        now += (until - now) * (gap.distance - goal - tolerance / 2) / (gap.distance - end_gap.distance);
        couple = at(now, a, *couple.b);
        gap = measure(couple, kMargin + motion());
      }
    }
    return std::nullopt;
  }

  // Whether the bodies come within a distance at all.
  bool comes_within(double distance) const {
    bool met = false;
    each_couple(distance, [&](const Couple& couple, const Piece& a) {
      met = met || first_within(couple, a, measure(couple, distance + motion()), distance, 1e-5);
    });
    return met;
  }

  // The box, in the base's frame, that holds the mover's whole path.
  Bounds region() const { return mover_->shape->bounds().placed(first_).swept(shift_).padded(swing_ + kMargin); }

 private:
  static bool is_base(const Body& one, const Body& other) {
    if (one.shape->is_solid() != other.shape->is_solid()) return other.shape->is_solid();
    if (one.is_dynamic() != other.is_dynamic()) return other.is_dynamic();
    const double size = length2(one.shape->bounds().half()) - length2(other.shape->bounds().half());
    return size != 0 ? size > 0 : one.slot < other.slot;
  }

  bool stays_beyond(const Gap& gap, const Piece& b, double distance) const {
    return gap.distance + std::min(0.0, dot(shift_, b.to_shape_axes(gap.normal))) - swing_ > distance;
  }

  Couple at(double time, const Piece& a, const Piece& b) const {
    const Pose pose = base_->pose_at(time, base_->center).undo(mover_->pose_at(time, base_->center));
    return {a.convex, b.localize(a.placed(pose)), &b};
  }

  template <class Visit>
  void each_base_piece(const Bounds& box, double pad, Visit visit) const {
    constexpr double kLongShift = 16;
    const Shape& shape = *base_->shape;
    const auto visit_item = [&](int32_t item) { shape.each_piece_of(item, visit); };
    if (shape.tree().empty()) {
      visit_item(0);
    } else if (length2(shift_) > square(kLongShift)) {
      shape.tree().each_along(box.padded(pad), shift_, 1, visit_item);
    } else {
      static const Excerpt none;
      const std::vector<Neighbor>& list = mover_->neighbors;
      const auto entry = std::find_if(list.begin(), list.end(), [&](auto& n) { return n.slot == base_->slot; });
      (entry != list.end() ? entry->leaves : none)
          .each_in(shape.tree(), narrow(box.swept(shift_).padded(pad)), visit_item);
    }
  }

  const Body* mover_;
  const Body* base_;
  double start_, end_;
  Pose first_;        // the mover's, at the start
  Vec shift_{};       // of the mover's centre, to first order
  double swing_ = 0;  // bounds all the rest of any point's motion
  double bow_ = 0;    // bounds how far any point strays from a straight line
};

}  // namespace hoverkit::jolt

#endif
