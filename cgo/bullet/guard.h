// The last defence against tunnelling.
#ifndef HOVERKIT_BULLET_GUARD_H
#define HOVERKIT_BULLET_GUARD_H

#include "space.h"

namespace hoverkit::bullet {

// Contacts were found for the paths as they stood before the solver, which may since have spun a
// body or driven it into another. Guard sweeps the new paths and cuts short any that would sink
// in deep. Velocities are untouched, so the next step's contact takes the blow.
class Guard {
 public:
  explicit Guard(Space& space) : space_(&space) {}

  // Notes a body whose path the solver has changed.
  void watch(const Body& body) { pending_.push_back(body.slot); }

  void run() {
    if (pending_.empty()) return;
    marks_.assign(space_->bodies.size(), {});
    for (const Patch& patch : space_->patches) {
      for (const int32_t slot : {patch.a, patch.b}) {
        for (const ContactPoint& point : patch) marks_[slot].sunk = std::max(marks_[slot].sunk, -point.gap);
      }
    }
    for (int round = 0; round < kMaxRounds && !pending_.empty(); round++) {
      std::sort(pending_.begin(), pending_.end());
      pending_.erase(std::unique(pending_.begin(), pending_.end()), pending_.end());
      current_.swap(pending_);
      pending_.clear();
      for (const int32_t slot : current_) check(space_->bodies[slot], round);
    }
    pending_.clear();
  }

 private:
  static constexpr int kMaxRounds = 14;
  static constexpr int kSlidingRounds = 3;

  struct Sinking {
    double time = 1;  // the share of the step
    Vec normal = zero();
  };

  struct Mark {
    double sunk = 0;      // its deepest overlap
    double firmness = 0;  // the greatest of what has stopped it
  };

  // Of two bodies, the less firm one yields. A body that has been stopped by another is nearly as
  // firm as that one, so a stop passes back along a row.
  double firmness(const Body& body) const {
    if (!body.is_awake()) return kHuge;
    return std::max(1 / body.inverse_mass, marks_[body.slot].firmness);
  }

  void check(Body& body, int round) {
    Sinking first;
    Body* obstacle = nullptr;
    for (const int32_t neighbor : body.neighbors) {
      Body& other = space_->bodies[neighbor];
      // The last rounds heed only what cannot yield, so that a jam never ends inside a wall.
      if (!body.swept.overlaps(other.swept) || (round >= kMaxRounds - 3 && other.is_awake())) continue;
      const Sinking sinking = space_->can_collide(body, other) ? find_sinking(body, other) : Sinking{};
      if (sinking.time < first.time) {
        first = sinking;
        obstacle = &other;
      }
    }
    if (obstacle == nullptr) return;
    const bool slides = round < kSlidingRounds;
    if (firmness(body) <= firmness(*obstacle)) {
      stop(body, *obstacle, first, slides);
    } else {
      stop(*obstacle, body, first, slides);
      watch(body);
    }
  }

  Sinking find_sinking(Body& body, Body& other) const {
    const double thickness = std::min(body.thickness, other.thickness);
    const double allowed = deepest_allowed(body, other);
    const bool sunk = std::min(marks_[body.slot].sunk, marks_[other.slot].sunk) > 0.2 * thickness;
    const double safe = sunk ? 0 : thickness / 2;
    const double rough2 = body.path.shift.distance2(other.path.shift) + body.turn().length2() * square(body.reach) +
                          other.turn().length2() * 2 * (square(other.reach) + body.center.distance2(other.center));
    if (3 * rough2 <= square(safe)) return {};
    const Encounter encounter(body, other);
    if (encounter.motion() <= safe) return {};

    Sinking first;
    encounter.each_pair(0, [&](const PiecePair& pair) {
      // Pieces already in overlap need room to slide, but less of it the deeper they are.
      const double start = pair.start.gap.distance;
      const double room = start > -2 * allowed ? allowed / 2 : allowed / 50;
      const auto hit = encounter.first_within(pair, std::min(-allowed, start - room), room / 4);
      if (!hit || hit->time >= first.time) return;
      const Body& base = encounter.base();
      first = {hit->time, pair.b.placed(base.pose_at(hit->time, base.center)).getBasis() * hit->gap.normal};
    });
    return first;
  }

  // From the time of sinking on, the body stops turning, and rides with the obstacle or slides on it.
  void stop(Body& body, const Body& obstacle, const Sinking& sinking, bool slides) {
    const double time = sinking.time;
    const Vec where = body.center - obstacle.center + (body.path.shift - obstacle.path.shift) * time;
    Vec rest = obstacle.path.shift * (1 - time);
    if (!obstacle.is_dynamic()) rest += quatRotate(rotation_by(obstacle.visible_turn() * (1 - time)), where) - where;
    if (slides) {
      const Vec lost = body.path.shift * (1 - time) - rest;
      rest += lost - sinking.normal * sinking.normal.dot(lost);
    }
    body.set_path({body.path.shift * time + rest, body.path.twist * time, body.path.spin_time * time});
    space_->broadphase.cover(body, body.swept);
    marks_[body.slot].firmness = std::max(marks_[body.slot].firmness, 0.99 * firmness(obstacle));
    watch(body);
  }

  Space* space_;
  std::vector<Mark> marks_;  // by slot
  std::vector<int32_t> pending_, current_;
};

}  // namespace hoverkit::bullet

#endif
