// One step, stage by stage.
#ifndef HOVERKIT_JOLT_STEP_H
#define HOVERKIT_JOLT_STEP_H

#include "impacts.h"
#include "sleep.h"
#include "solver.h"

namespace hoverkit::jolt {

// It keeps only buffers between steps: a result depends on the Space and the arguments alone.
class Stepper {
 public:
  Stepper(Space& space, const hk_world_def& def)
      : space_(&space),
        gravity_(def.gravity),
        solver_(space, def.threads),
        sensors_(space.bodies),
        impacts_(space, sensors_, moving_),
        sleep_(space) {}

  const std::vector<hk_contact>& step(double dt, hk_body* records, size_t count) {
    dt_ = dt;
    runaway_ = HK_NONE;
    take_loads(records, count);
    if (!moving_.empty() || space_->remembers) {
      wake_neighbors();
      stage();
      solve();
      for (Body* body : solver_.staged()) plan(*body);
      impacts_.run(dt, calm_);
      sleep_.begin();
      report();
    }
    if (sensors_.any()) {
      for (const Body& body : space_->bodies) sensors_.follow(body, dt);
    }
    move(records);
    if (runaway_ != HK_NONE) records[runaway_].state.velocity = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
    return sensors_.among(space_->contacts);
  }

 private:
  void take_loads(hk_body* records, size_t count) {
    bool any_sensor = false;
    calm_ = kMargin;
    mobile_.clear();
    for (Body& body : space_->bodies) {
      any_sensor |= (body.flags & HK_SENSOR) != 0;
      calm_ = std::min(calm_, body.restitution > 0 ? 0 : body.stride / 2);
      if (body.is_static()) continue;
      if (size_t(body.slot) >= count) throw std::invalid_argument("a body has no record");

      mobile_.push_back(&body);
      hk_body& record = records[body.slot];
      if (record.velocity_set == 0 && is_zero(record.force) && is_zero(record.torque)) continue;
      space_->wake(body.slot);
      if (std::exchange(record.velocity_set, 0) != 0) {
        body.velocity = record.state.velocity;
        body.spin = record.state.spin;
      }
      body.gain = std::exchange(record.force, {}) * (body.inverse_mass * dt_);
      body.spin += body.spin_from(std::exchange(record.torque, {}) * dt_);
    }
    sensors_.begin(any_sensor);
    moving_.clear();
    for (Body* body : mobile_) {
      if (body->is_dynamic() ? !body->is_asleep() : !is_zero(body->velocity) || !is_zero(body->spin))
        moving_.push_back(body);
    }
    each_body(moving_, [this](Body& body) { launch(body); });
    if (!moving_.empty()) space_->broadphase.focus_on(moving_[0]->center);
  }

  void launch(Body& body) {
    if (body.is_dynamic()) {
      body.gain += gravity_ * dt_;
      body.velocity += body.gain;
    }
    body.travel = body.velocity;
    body.moving = body.launched = true;
    plan(body);
  }

  // If Jolt cannot take the step, no body moves and none keeps what gravity and force gave it.
  void solve() {
    try {
      solver_.solve(dt_);
    } catch (...) {
      for (Body* body : mobile_) {
        body->velocity += -body->gain;
        body->stand_still();
      }
      throw;
    }
  }

  void plan(Body& body) {
    if (!(length2(body.velocity) + length2(body.travel) + length2(body.spin) < square(1e12))) {
      runaway_ = body.slot;
      body.velocity = body.travel = body.spin = body.gain = {};
    }
    body.sweep_until(dt_);
    space_->broadphase.cover(body);
  }

  // A sleeper must not act as a wall, so whatever a moving body is near or joined to wakes first.
  void wake_neighbors() {
    Bodies& bodies = space_->bodies;
    const auto wake = [this](int32_t slot) {
      space_->wake(slot, [this](Body& body) {
        moving_.push_back(&body);
        launch(body);
      });
    };
    if (moving_.size() == mobile_.size()) return;
    for (size_t next = 0; next < moving_.size();) {
      for (; next < moving_.size(); next++) {
        const Body& body = *moving_[next];
        sleepers_.clear();
        for (const Neighbor& neighbor : body.neighbors) {
          const Body& other = bodies[neighbor.slot];
          if (other.is_asleep() && body.is_near(other) && space_->can_collide(body, other) &&
              Encounter(body, other, 0, dt_).comes_within(kTouch)) {
            sleepers_.push_back(other.slot);
          }
        }
        for (const int32_t slot : sleepers_) wake(slot);
      }
      for (const Joint& joint : space_->joints) {
        if (!joint.exists() || joint.def.b == HK_NONE) continue;
        if (bodies[joint.def.a].moving && bodies[joint.def.b].is_asleep()) wake(joint.def.b);
        if (bodies[joint.def.b].moving && bodies[joint.def.a].is_asleep()) wake(joint.def.a);
      }
    }
  }

  // A body with a clear path, such as a hovering craft, costs Jolt nothing.
  void stage() {
    Bodies& bodies = space_->bodies;
    solver_.begin();
    each_body(moving_, [this](Body& body) { stage(body); });
    for (const Joint& joint : space_->joints) {
      if (!joint.exists()) continue;
      Body& a = bodies[joint.def.a];
      Body& b = joint.def.b == HK_NONE ? a : bodies[joint.def.b];
      if ((a.is_dynamic() && a.moving) || (b.is_dynamic() && b.moving)) solver_.stage_together(a, b);
    }
    for (Body* body : solver_.staged()) body->crowded = body->moving;
  }

  void stage(Body& body) {
    for (Neighbor& neighbor : body.neighbors) {
      Body& other = space_->bodies[neighbor.slot];
      if (!body.swept.overlaps(other.swept) || !space_->can_collide(body, other)) continue;
      const bool is_near = body.slot < other.slot ? body.is_near(other) : other.is_near(body);
      const bool is_ours = body.is_dynamic() && !other.is_asleep() && (!other.is_dynamic() || other.slot > body.slot);
      if (is_near && is_ours) solver_.count_pair(body, other);
      if (other.is_static() && !body.staged && is_clear(body, neighbor)) continue;
      body.crowded = true;
      if (is_near && is_ours) solver_.stage_together(body, other);
    }
  }

  [[gnu::flatten]] bool is_clear(const Body& body, Neighbor& neighbor) const {
    const Body& other = space_->bodies[neighbor.slot];
    const Encounter encounter(body, other, 0, dt_);
    if (!other.shape->tree().empty()) renew(neighbor, body, other, narrow(encounter.region()));
    bool clear = true;
    encounter.each_couple(kMargin, [&](const Couple&, const Piece&) { clear = false; });
    return clear;
  }

  void report() {
    Bodies& bodies = space_->bodies;
    fresh_.clear();
    for (const hk_contact& old : space_->contacts) {
      if (bodies[old.a].launched || bodies[old.b].launched) continue;
      fresh_.push_back(old);
      fresh_.back().closing_speed = 0;
    }
    for (Touch& touch : solver_.touches()) report(touch);
    for (const Joint& joint : space_->joints) {
      if (joint.exists()) sleep_.link(joint);
    }
    sort_contacts();
    for (const hk_contact& blow : impacts_.reports()) report(blow);
  }

  void report(Touch& touch) {
    hk_contact& contact = touch.report;
    const Body& a = space_->bodies[contact.a];
    const Body& b = space_->bodies[contact.b];
    constexpr double kHardLanding = 3;  // m/s; its impulse is no guide to the next step's
    const bool is_resting = contact.closing_speed < kHardLanding;
    if (touch.solved) contact.impulse = take_impulse(space_->system->physics(), touch.key(), is_resting);
    if (touch.gap < 4 * kTouch || contact.impulse > 0)
      sleep_.link(contact.a, contact.b, a.friction * b.friction > square(0.02) ? touch.points : 0);
    if (touch.points == 0 && contact.impulse <= 0) return;
    contact.point += a.center + (a.is_dynamic() ? a : b).travel * dt_ - a.travel * a.time;
    fresh_.push_back(contact);
  }

  // Sorts small keys, not the records.
  void sort_contacts() {
    order_.clear();
    for (const hk_contact& c : fresh_) order_.emplace_back(pair_key(c.a, c.b), &c);
    std::sort(order_.begin(), order_.end(), [](const auto& p, const auto& q) {
      if (p.first != q.first) return p.first < q.first;
      return std::tie(p.second->part_a, p.second->part_b) < std::tie(q.second->part_a, q.second->part_b);
    });
    space_->contacts.clear();
    for (const auto& entry : order_) space_->contacts.push_back(*entry.second);
  }

  // A blow joins the patch that has its normal, if there is one.
  void report(const hk_contact& blow) {
    std::vector<hk_contact>& contacts = space_->contacts;
    sleep_.link(blow.a, blow.b, 0);
    auto [patch, last] = std::equal_range(contacts.begin(), contacts.end(), blow, precedes);
    patch = std::find_if(patch, last, [&](const hk_contact& c) { return dot(c.normal, blow.normal) > 0.999; });
    if (patch == last) {
      contacts.insert(last, blow);
      return;
    }
    patch->impulse += blow.impulse;
    patch->closing_speed = std::max(patch->closing_speed, blow.closing_speed);
  }

  void move(hk_body* records) {
    if (moving_.empty()) return;
    sleep_.settle(moving_, dt_);
    for (Body* body : solver_.staged()) {
      if (!body->moving) body->stand_still();
    }
    each_body(moving_, [&](Body& body) {
      body.advance(dt_);
      body.stand_still();
      space_->broadphase.trim(body);
      records[body.slot].state = {body.pose.origin, body.rotation, body.velocity, body.spin};
      records[body.slot].asleep = body.is_asleep() ? 1 : 0;
    });
  }

  Space* space_;
  Vec gravity_;
  double dt_ = 0, calm_ = 0;
  int32_t runaway_ = HK_NONE;
  std::vector<Body*> mobile_, moving_;
  Solver solver_;
  Sensors sensors_;
  Impacts impacts_;
  Sleep sleep_;
  std::vector<int32_t> sleepers_;
  std::vector<hk_contact> fresh_;
  std::vector<std::pair<uint64_t, const hk_contact*>> order_;
};

}  // namespace hoverkit::jolt

#endif
