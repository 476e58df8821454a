// The impulses between two bodies at the moment that they meet.
#ifndef HOVERKIT_JOLT_BLOW_H
#define HOVERKIT_JOLT_BLOW_H

#include "patch.h"

namespace hoverkit::jolt {

class Blow {
 public:
  // The patches are measured from a's centre as it stands.
  void prepare(Body& a, Body& b, const Patches& patches, double time, double dt) {
    a_ = &a;
    b_ = &b;
    rows_.clear();
    for (const Patch& patch : patches) {
      const double depth = -patch.deepest().gap;
      for (const ContactPoint& point : patch.points) {
        if (point.gap > std::max(-depth, 0.0) + kTouch) continue;
        Row row{&patch, point.on_a - a.travel * (time - a.time),
                point.on_a + (a.center - b.center) - b.travel * (time - b.time)};
        row.closing = -dot(velocity(row), patch.normal);
        row.parting = rebound(row.closing, dot(b.gain - a.gain, patch.normal), time / dt);
        row.mass = 1 / give(row, patch.normal);
        const Vec across = perpendicular(patch.normal);
        row.sliding_mass = 1 / std::max(give(row, across), give(row, cross(across, patch.normal)));
        rows_.push_back(row);
      }
    }
  }

  // The speed at which the bodies close.
  double closing() const {
    double fastest = 0;
    for (const Row& row : rows_) fastest = std::max(fastest, row.closing);
    return fastest;
  }

  // A rebound with friction can gain energy, so the answer falls back toward the dead one until it does not.
  void strike() {
    const Motion before = motion();
    solve(0);
    if (std::none_of(rows_.begin(), rows_.end(), [](const Row& row) { return row.parting > 0; })) return;
    const Motion dead = motion();
    solve(1);
    const Motion lively = motion();
    const double allowed = energy(before, before) * (1 + 1e-9) + lift();
    const double excess = energy(lively, before) - allowed;
    const double spare = allowed - energy(dead, before);
    if (excess <= 0 || spare <= 0) return;
    const double kept = std::sqrt(spare / (spare + excess));
    for (int i = 0; i < 4; i++) *parts()[i] = dead[i] + (lively[i] - dead[i]) * kept;
  }

  void report(std::vector<hk_contact>& contacts) const {
    const Patch* last = nullptr;
    for (const Row& row : rows_) {
      const Patch& patch = *row.patch;
      if (std::exchange(last, &patch) != &patch) {
        const ContactPoint& point = patch.deepest();
        contacts.push_back(in_order({a_->center + point.on_a, patch.normal, std::max(0.0, -point.gap), 0, 0, a_->slot,
                                     b_->slot, patch.part_a, patch.part_b}));
      }
      contacts.back().impulse += row.impulse;
      contacts.back().closing_speed = std::max(contacts.back().closing_speed, row.closing);
    }
  }

 private:
  struct Row {
    const Patch* patch;
    Vec arm_a, arm_b;
    double closing = 0, parting = 0, mass = 0, sliding_mass = 0, impulse = 0;
    Vec friction{};
  };
  using Motion = std::array<Vec, 4>;

  std::array<Vec*, 4> parts() const { return {&a_->velocity, &a_->spin, &b_->velocity, &b_->spin}; }
  Motion motion() const { return {a_->velocity, a_->spin, b_->velocity, b_->spin}; }

  Vec velocity(const Row& row) const {
    return a_->velocity + cross(a_->spin, row.arm_a) - b_->velocity - cross(b_->spin, row.arm_b);
  }

  double give(const Row& row, const Vec& direction) const {
    const Vec turn_a = cross(row.arm_a, direction);
    const Vec turn_b = cross(row.arm_b, direction);
    return a_->inverse_mass + b_->inverse_mass + dot(turn_a, a_->spin_from(turn_a)) +
           dot(turn_b, b_->spin_from(turn_b));
  }

  // Kinetic energy, as seen from whichever body cannot yield, at the first point.
  double energy(const Motion& now, const Motion& before) const {
    const bool a_yields = a_->is_dynamic();
    const Vec frame =
        a_yields ? before[2] + cross(before[3], rows_[0].arm_b) : before[0] + cross(before[1], rows_[0].arm_a);
    const auto of = [&](const Body& body, const Vec& velocity, const Vec& spin) {
      if (!body.is_dynamic()) return 0.0;
      const Vec own = body.principal_axes().undo(spin);
      return (length2(velocity - frame) / body.inverse_mass + dot(own, own * body.inertia)) / 2;
    };
    return of(*a_, now[0], now[1]) + of(*b_, now[2], now[3]);
  }

  // The energy that rebound rightly adds for gravity's sake.
  double lift() const {
    double most = 0;
    for (const Row& row : rows_) {
      if (row.parting == 0) continue;
      most = std::max(most, (square(row.parting) - square(row.closing)) / (2 * (a_->inverse_mass + b_->inverse_mass)));
    }
    return most;
  }

  // A path is straight, at the velocity of the step's middle, where the real one is a parabola. The
  // parting speed is the one that leaves the step with the right energy, wherever the blow falls.
  double rebound(double closing, double gained, double share) const {
    const double restitution = std::max(a_->restitution, b_->restitution);
    if (restitution == 0 || closing <= slowest_bounce(*a_, *b_)) return 0;
    const double arrival2 = square(closing - gained / 2) + 2 * gained * closing * share;
    const double lag = gained * (1 - 2 * share) / 2;
    return std::max(0.0,
                    std::sqrt(std::max(0.0, square(lag) - square(gained / 2) + square(restitution) * arrival2)) - lag);
  }

  void push(const Row& row, const Vec& impulse) const {
    if (a_->is_dynamic()) {
      a_->velocity += impulse * a_->inverse_mass;
      a_->spin += a_->spin_from(cross(row.arm_a, impulse));
    }
    if (b_->is_dynamic()) {
      b_->velocity += impulse * -b_->inverse_mass;
      b_->spin += b_->spin_from(cross(impulse, row.arm_b));
    }
  }

  void solve(double liveliness) {
    constexpr int kMaxIterations = 40;
    const double grip = std::sqrt(a_->friction * b_->friction);
    for (int i = 0; i < kMaxIterations; i++) {
      double changed = 0;
      double total = 0;
      for (Row& row : rows_) {
        const Vec& normal = row.patch->normal;
        const double shortfall = row.parting * liveliness - dot(velocity(row), normal);
        const double added = std::max(-row.impulse, shortfall * row.mass);
        push(row, normal * added);
        row.impulse += added;
        changed += std::abs(added);
        total += row.impulse;
      }
      for (Row& row : rows_) changed += grip > 0 ? rub(row, grip * row.impulse) : 0;
      if (changed <= 1e-4 * total) return;
    }
  }

  double rub(Row& row, double limit) const {
    const Vec moving = velocity(row);
    Vec friction = row.friction - (moving - row.patch->normal * dot(moving, row.patch->normal)) * row.sliding_mass;
    if (length2(friction) > square(limit)) friction = friction * (limit / length(friction));
    const Vec added = friction - row.friction;
    row.friction = friction;
    push(row, added);
    return length(added);
  }

  Body* a_ = nullptr;
  Body* b_ = nullptr;
  std::vector<Row> rows_;
};

}  // namespace hoverkit::jolt

#endif
