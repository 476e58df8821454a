// One step, stage by stage.
#ifndef HOVERKIT_BULLET_STEP_H
#define HOVERKIT_BULLET_STEP_H

#include <cmath>
#include <stdexcept>

#include "foresight.h"
#include "guard.h"
#include "narrowphase.h"
#include "sleep.h"
#include "solver.h"

namespace hoverkit::bullet {

// It keeps only buffers between steps: a result depends on the Space and the arguments alone.
class Stepper {
 public:
  Stepper(Space& space, const hk_world_def& def)
      : space_(&space),
        gravity_(vec(def.gravity)),
        narrowphase_(space.bodies),
        solver_(space.bodies, def),
        guard_(space) {}

  const std::vector<hk_contact>& step(double dt, hk_body* records, size_t count) {
    for (size_t i = count; i < space_->bodies.size(); i++) {
      if (space_->bodies[i].shape != nullptr) throw std::invalid_argument("a body has no record");
    }
    dt_ = dt;
    runaway_ = HK_NONE;
    take_loads(records);
    do {
      launch();
    } while (find_contacts());
    solve();
    guard_.run();
    report_contacts();
    move(records);
    if (runaway_ != HK_NONE) records[runaway_].state.velocity = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
    return contacts_;
  }

 private:
  void take_loads(hk_body* records) {
    moving_.clear();
    idle_.clear();
    sensors_.clear();
    for (Body& body : space_->bodies) {
      if ((body.flags & HK_SENSOR) != 0) sensors_.push_back(&body);
      if (body.motion == HK_STATIC) continue;
      hk_body& record = records[body.slot];
      const Vec force = vec(record.force);
      const Vec torque = vec(record.torque);
      if (record.velocity_set != 0) {
        body.velocity = vec(record.state.velocity);
        body.spin = vec(record.state.spin);
      }
      if (record.velocity_set != 0 || !force.isZero() || !torque.isZero()) space_->wake(body.slot);
      record.force = record.torque = {};
      record.velocity_set = 0;
      body.gain = force * (body.inverse_mass * dt_);
      if (!torque.isZero()) {
        const Matrix axes = body.principal_axes();
        body.spin += axes * (torque * axes * body.inverse_inertia) * dt_;
      }
      body.moving = body.held = false;
      idle_.push_back(&body);
    }
  }

  // Gives a path to each body that moves and has none yet.
  void launch() {
    size_t still_idle = 0;
    for (Body* body : idle_) {
      if (body->is_dynamic() ? body->is_asleep() : body->velocity.isZero() && body->spin.isZero()) {
        idle_[still_idle++] = body;
        continue;
      }
      if (body->is_dynamic()) {
        body->gain += gravity_ * dt_;
        body->velocity += body->gain;
      }
      body->moving = true;
      set_path(*body, {body->velocity * dt_, zero(), dt_});
      moving_.push_back(body);
    }
    idle_.resize(still_idle);
  }

  void set_path(Body& body, Path path) {
    constexpr double kMaxSquare = 1e40;
    if (!(body.velocity.length2() + body.spin.length2() + path.shift.length2() + path.twist.length2() < kMaxSquare)) {
      runaway_ = body.slot;
      body.velocity = body.spin = body.gain = zero();
      path = {};
    }
    body.set_path(path);
    space_->broadphase.cover(body, body.swept);
  }

  void find_pairs() {
    pairs_.clear();
    for (const Body* body : moving_) {
      for (const int32_t neighbor : body->neighbors) {
        const Body& other = space_->bodies[neighbor];
        if ((!other.moving || other.slot > body->slot) && body->swept.overlaps(other.swept) &&
            space_->can_collide(*body, other)) {
          pairs_.push_back(pair_key(body->slot, other.slot));
        }
      }
    }
    if (!std::is_sorted(pairs_.begin(), pairs_.end())) std::sort(pairs_.begin(), pairs_.end());
  }

  // Returns true if it woke a body, and so must be run again.
  bool find_contacts() {
    if (moving_.empty()) return false;
    if (wake_through_joints()) return true;
    find_pairs();
    Bodies& bodies = space_->bodies;
    bool woke = false;
    fresh_.clear();
    auto old = space_->patches.cbegin();
    const auto keep_sleepers_before = [&](uint64_t key) {
      for (; old != space_->patches.cend() && old->key() < key; ++old) {
        if (!bodies[old->a].moving && !bodies[old->b].moving) fresh_.push_back(*old);
      }
    };
    for (size_t i = 0; i < pairs_.size(); i++) {
      const uint64_t key = pairs_[i];
      prefetch_pairs(i);
      Body& one = bodies[key >> 32U];
      Body& other = bodies[key & 0xffffffffU];
      keep_sleepers_before(key);
      const size_t first = fresh_.size();
      narrowphase_.collide(Encounter(one, other), fresh_);
      if (fresh_.size() == first) continue;
      for (; old != space_->patches.cend() && old->key() == key; ++old) bequeath(*old, first);
      for (const Body* body : {&one, &other}) {
        if (!body->is_asleep()) continue;
        space_->wake(body->slot);
        woke = true;
      }
    }
    if (woke) return true;
    keep_sleepers_before(UINT64_MAX);
    foresight_.prune(bodies, fresh_);
    space_->patches.swap(fresh_);
    return false;
  }

  void prefetch_pairs(size_t now) const {
    if (now + 4 >= pairs_.size()) return;
    const auto later_body = [&](size_t ahead) -> const Body& {
      return space_->bodies[pairs_[now + ahead] & 0xffffffffU];
    };
    prefetch_range(&later_body(4), sizeof(Body));
    prefetch_range(later_body(3).caches.data(), later_body(3).caches.empty() ? 0 : sizeof(NearbyLeaves));
    if (!later_body(2).caches.empty()) later_body(2).caches.front().prefetch();
  }

  bool wake_through_joints() {
    bool woke = false;
    for (const Joint& joint : space_->joints) {
      if (!joint.exists() || joint.def().b == HK_NONE) continue;
      const Body& a = space_->bodies[joint.def().a];
      const Body& b = space_->bodies[joint.def().b];
      if ((a.moving && b.is_asleep()) || (b.moving && a.is_asleep())) {
        space_->wake_ends(joint);
        woke = true;
      }
    }
    return woke;
  }

  // Starts the solver from last step's impulses. Those of an impact will not be needed again.
  void bequeath(const Patch& old, size_t first) {
    const double resting = 0.25 + 2 * (space_->bodies[old.a].gain.length() + space_->bodies[old.b].gain.length());
    if (old.report.closing_speed > resting) return;
    Patch* heir = nullptr;
    double best = 0.9;
    for (size_t i = first; i < fresh_.size(); i++) {
      const double match = fresh_[i].normal.dot(old.normal);
      if (match > best && fresh_[i].time == 0 && fresh_[i].a == old.a) {
        best = match;
        heir = &fresh_[i];
      }
    }
    if (heir != nullptr) heir->inherit(old);
  }

  void solve() {
    if (moving_.empty()) return;
    islands_.build(space_->bodies, space_->patches, space_->joints);
    for (const Island& island : islands_) {
      solver_.solve(island, dt_);
      sleep_.consider(island, space_->bodies, dt_);
      for (Body* body : island.bodies) {
        set_path(*body, body->path);
        if (!body->is_asleep()) guard_.watch(*body);
      }
    }
  }

  void report_contacts() {
    contacts_.clear();
    for (const Patch& patch : space_->patches) {
      if (patch.touching != 0) contacts_.push_back(patch.report);
    }
    const auto solid = static_cast<std::ptrdiff_t>(contacts_.size());
    for (Body* sensor : sensors_) sense(*sensor);
    std::sort(contacts_.begin() + solid, contacts_.end(), precedes);
    std::inplace_merge(contacts_.begin(), contacts_.begin() + solid, contacts_.end(), precedes);
  }

  void sense(Body& sensor) {
    space_->broadphase.each_in(sensor.swept, [&](int32_t slot) {
      Body& body = space_->bodies[slot];
      if (body.motion == HK_STATIC || !body.is_tangible() || body.ignores_layers_of(sensor) ||
          !body.swept.overlaps(sensor.swept) || !(body.shape->is_solid() || sensor.shape->is_solid())) {
        return;
      }
      const Encounter encounter(sensor, body);
      bool met = false;
      encounter.each_pair(0, [&](const PiecePair& pair) { met = met || encounter.first_within(pair, 0, 1e-6); });
      if (!met) return;
      hk_contact& contact = contacts_.emplace_back();
      contact.a = std::min(sensor.slot, slot);
      contact.b = std::max(sensor.slot, slot);
    });
  }

  void move(hk_body* records) {
    for (Body* body : moving_) {
      if (body->is_awake() && !body->held) Sleep::consider(*body, dt_);
      body->follow_path();
      space_->broadphase.cover(*body, body->bounds.padded(kMargin));
      body->stand_still();
      records[body->slot].state = {record(body->pose.getOrigin()), record(body->rotation), record(body->velocity),
                                   record(body->spin)};
      records[body->slot].asleep = body->is_asleep() ? 1 : 0;
    }
  }

  Space* space_;
  Vec gravity_;
  double dt_ = 0;
  int32_t runaway_ = HK_NONE;
  Narrowphase narrowphase_;
  Foresight foresight_;
  Islands islands_;
  Solver solver_;
  Sleep sleep_;
  Guard guard_;
  std::vector<Body*> moving_, idle_, sensors_;
  std::vector<uint64_t> pairs_;
  Patches fresh_;
  std::vector<hk_contact> contacts_;
};

}  // namespace hoverkit::bullet

#endif
