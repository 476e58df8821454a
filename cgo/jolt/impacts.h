// Collisions that are too fast or too bouncy for one solve a step. Jolt's own linear cast ignores
// spin and a moving obstacle, and loses the rest of the step.
#ifndef HOVERKIT_JOLT_IMPACTS_H
#define HOVERKIT_JOLT_IMPACTS_H

#include <tuple>

#include "blow.h"
#include "sensors.h"
#include "space.h"

namespace hoverkit::jolt {

// Sweeps the paths that the solver left, and plays the blows on them in order of time.
class Impacts {
 public:
  Impacts(Space& space, Sensors& sensors, std::vector<Body*>& moving)
      : space_(&space), sensors_(&sensors), moving_(&moving) {}

  const std::vector<hk_contact>& reports() const { return reports_; }

  // No pair needs a sweep if each of its bodies moves less than the calm distance in the step.
  void run(double dt, double calm) {
    dt_ = dt;
    reports_.clear();
    marks_.assign(space_->bodies.size(), {});
    for (Body* body : *moving_) {
      body->crowded = body->crowded && (length(body->travel) + length(body->path_spin()) * body->reach) * dt >= calm;
    }
    for (const Body* body : *moving_) {
      if (body->crowded)
        foresee(*body, 0, [&](const Body& other) { return !other.crowded || other.slot > body->slot; });
    }
    while (!events_.empty()) {
      std::pop_heap(events_.begin(), events_.end(), is_later);
      const Event event = events_.back();
      events_.pop_back();
      if (event.turns == marks_[event.a].turns + marks_[event.b].turns) play(event);
    }
  }

 private:
  static constexpr int kMaxBlows = 64;  // to one body in a step, after which it is pinned
  static constexpr int kMaxTurns = 80;

  struct Event {
    double time;
    int32_t a, b;
    int turns;  // of both bodies, when it was foreseen
  };

  struct Mark {
    int turns = 0;        // how often its path has changed
    double firmness = 0;  // of what has pinned it
  };

  static bool is_later(const Event& p, const Event& q) {
    return std::tie(p.time, p.a, p.b, p.turns) > std::tie(q.time, q.a, q.b, q.turns);
  }

  template <class Wanted>
  void foresee(const Body& body, double now, Wanted wanted) {
    for (const Neighbor& neighbor : body.neighbors) {
      const Body& other = space_->bodies[neighbor.slot];
      if (!wanted(other) || !body.swept.overlaps(other.swept) || !space_->can_collide(body, other)) continue;
      const double time = time_of_blow(body, other, now);
      if (time > dt_) continue;
      events_.push_back({time, std::min(body.slot, other.slot), std::max(body.slot, other.slot),
                         marks_[body.slot].turns + marks_[other.slot].turns});
      std::push_heap(events_.begin(), events_.end(), is_later);
    }
  }

  // Between two dynamic bodies, a correction of overlap is the solver's business and no cause for a sweep.
  static double relative_speed(const Body& a, const Body& b) {
    const Vec relative = a.is_dynamic() && b.is_dynamic() ? a.velocity - b.velocity : a.travel - b.travel;
    return length(relative) + length(a.path_spin()) * a.reach + length(b.path_spin()) * b.reach;
  }

  // A pair must sink in a little to count, so that sliding over an edge is no blow.
  double time_of_blow(const Body& a, const Body& b, double now) const {
    const double speed = relative_speed(a, b);
    const bool bouncy = a.restitution + b.restitution > 0 && speed > slowest_bounce(a, b);
    const double slow = std::min(a.stride, b.stride);
    if (!bouncy && speed * (dt_ - now) < slow) return kHuge;

    const Encounter encounter(a, b, now, dt_);
    const double allowed = std::min(bouncy ? 1e-3 : 4e-3, 0.2 * encounter.thickness());
    double earliest = kHuge;
    encounter.each_couple(0, [&](const Couple& couple, const Piece& piece) {
      const Gap gap = measure(couple, encounter.motion());
      if (bouncy && gap.distance < kTouch / 2 && marks_[a.slot].turns + marks_[b.slot].turns == 0) earliest = now;
      const double goal = std::min(-allowed, gap.distance - allowed / (gap.distance > -2 * allowed ? 2 : 8));
      const auto meeting = encounter.first_within(couple, piece, gap, goal, allowed / 16);
      if (meeting) earliest = std::min(earliest, meeting->time);
    });
    return earliest;
  }

  void play(const Event& event) {
    const Encounter encounter(space_->bodies[event.a], space_->bodies[event.b], event.time, event.time);
    Body& a = space_->bodies[encounter.mover().slot];
    Body& b = space_->bodies[encounter.base().slot];
    const bool spent = std::max(marks_[a.slot].turns, marks_[b.slot].turns) >= kMaxBlows;
    for (Body* body : {&a, &b}) bring(*body, event.time);
    if (spent) {
      pin(a, b, event.time);
      return;
    }
    const Patches patches(space_->bodies, Encounter(a, b, event.time, event.time), 2 * kTouch);
    blow_.prepare(a, b, patches, event.time, dt_);
    const bool is_gentle =
        b.is_dynamic() && a.restitution + b.restitution == 0 && relative_speed(a, b) * dt_ < encounter.thickness() / 2;
    if (is_gentle && blow_.closing() * (dt_ - event.time) < std::min(a.stride, b.stride) / 2) return;
    const Vec correction_a = b.is_dynamic() ? a.travel - a.velocity : Vec{};
    const Vec correction_b = b.travel - b.velocity;
    if (blow_.closing() > 0) {
      for (const Body* body : {&a, &b}) space_->wake(body->slot, [&](Body& woken) { rouse(woken, event.time); });
      blow_.strike();
      blow_.report(reports_);
    }
    a.travel = a.velocity + correction_a;
    b.travel = b.velocity + correction_b;
    for (Body* body : {&a, &b}) turn(*body);
    if (a.is_dynamic()) foresee(a, event.time, [](const Body&) { return true; });
    if (b.is_dynamic()) foresee(b, event.time, [&](const Body& other) { return &other != &a || !a.is_dynamic(); });
  }

  // A kinematic body keeps to one path, so it stays at the start of it.
  void bring(Body& body, double time) {
    if (!body.is_dynamic()) return;
    sensors_->follow(body, time);
    body.advance(time);
  }

  void rouse(Body& body, double time) {
    body.moving = true;
    body.time = time;
    moving_->push_back(&body);
  }

  void turn(Body& body) {
    if (!body.is_dynamic()) return;
    marks_[body.slot].turns++;
    body.held = true;
    body.sweep_until(dt_);
    space_->broadphase.cover(body);
  }

  double firmness(const Body& body) const {
    if (!body.is_dynamic() || !body.moving) return kHuge;
    return std::max(1 / body.inverse_mass, marks_[body.slot].firmness);
  }

  // In a jam the blows would never end. The less firm body rides along with the other for the rest
  // of the step, and keeps its velocity for Jolt's solver to deal with in the next.
  void pin(Body& a, Body& b, double time) {
    Body& body = firmness(a) <= firmness(b) ? a : b;
    Body& obstacle = &body == &a ? b : a;
    if (marks_[body.slot].turns >= kMaxTurns + (obstacle.is_dynamic() ? 0 : 4)) return;
    marks_[body.slot].firmness = 0.99 * firmness(obstacle);
    marks_[body.slot].turns = std::max(marks_[body.slot].turns, kMaxBlows);
    body.turning = false;
    body.travel = obstacle.travel;
    if (!obstacle.is_dynamic()) {
      const Vec arm = body.center - obstacle.center - obstacle.travel * time;
      const Vec swing = Basis::of(turn_by(obstacle.path_spin() * (dt_ - time))) * arm - arm;
      if (time < dt_) body.travel += swing * (1 / (dt_ - time));
    }
    turn(body);
    foresee(body, time, [](const Body&) { return true; });
  }

  Space* space_;
  Sensors* sensors_;
  std::vector<Body*>* moving_;
  double dt_ = 0;
  Blow blow_;
  std::vector<Event> events_;  // a heap
  std::vector<Mark> marks_;    // by slot
  std::vector<hk_contact> reports_;
};

}  // namespace hoverkit::jolt

#endif
