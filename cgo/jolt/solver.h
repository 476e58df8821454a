// Jolt's step, for the bodies that touch something or have joints.
#ifndef HOVERKIT_JOLT_SOLVER_H
#define HOVERKIT_JOLT_SOLVER_H

#include "groups.h"
#include "jobs.h"
#include "narrowphase.h"
#include "rows.h"
#include "space.h"

namespace hoverkit::jolt {

// Bodies that may touch form a group, and Jolt measures each group from an origin that follows it.
// It gets their state in single precision, and only the changes that it makes come back.
class Solver {
 public:
  Solver(Space& space, int threads)
      : space_(&space), jobs_(threads, [this] { prepare_contacts(); }), narrowphase_(space.bodies) {}

  void begin() {
    staged_.clear();
    pairs_.clear();
    groups_.reset(space_->bodies.size());
  }

  // Notes a pair that Jolt will look at if body a is staged.
  void count_pair(Body& a, Body& b) {
    const bool is_simple = a.shape->tree().empty() && b.shape->tree().empty();
    pairs_.push_back({&a, b.trust != Trust::kAll && b.is_static() ? &b : nullptr, is_simple ? 1 : Patches::kMax});
  }

  void stage(Body& body) {
    if (!body.is_static() && !std::exchange(body.staged, true)) staged_.push_back(&body);
  }

  void stage_together(Body& a, Body& b) {
    stage(a);
    stage(b);
    if (a.staged && b.staged) groups_.merge(a.slot, b.slot);
  }

  Narrowphase& touches() { return narrowphase_; }
  const std::vector<Body*>& staged() const { return staged_; }

  // Jolt rebuilds its broadphase as it steps, so it steps now and then even with nothing to solve.
  void solve(double dt) {
    constexpr unsigned kTidyEvery = 8;
    Capacity need;
    for (const Pair& pair : pairs_) {
      need.pairs += pair.a->staged ? 1 : 0;
      need.patches += pair.a->staged ? pair.patches : 0;
    }
    space_->reserve(need);
    System& system = *space_->system;
    narrowphase_.begin(system, need.patches, dt);
    if (staged_.empty() && !space_->remembers && ++idle_steps_ % kTidyEvery != 0) return;
    choose_origins();
    activate(system);
    for (Body* body : staged_) hand_over(*body, system);
    for (const Pair& pair : pairs_) {
      if (pair.stale_ground != nullptr && pair.a->staged) system.forget_points(pair.stale_ground->slot);
    }
    for (const Joint& joint : space_->joints) {
      if (joint.exists() && joint.constraint().GetEnabled()) joint.drive(dt);
    }
    system.update(dt, jobs_);
    each_body(staged_, [&](Body& body) { take_back(body, system.twin(body.slot), dt); });
    space_->remembers = !staged_.empty();
    for (Body* body : staged_) body->trust = Trust::kAll;
    for (const Pair& pair : pairs_) {
      if (pair.stale_ground != nullptr && pair.a->staged) pair.stale_ground->trust = Trust::kAll;
    }
  }

 private:
  static constexpr double kLeash = 64;      // how far a group's lead may stray from its origin
  static constexpr double kMaxSpan = 8192;  // within which single precision resolves half a millimetre

  struct Pair {
    const Body* a;
    Body* stale_ground;
    unsigned patches;  // at most
  };

  // Each move of an origin costs a step's warm start on static ground, so moves are rare.
  void choose_origins() {
    Bodies& bodies = space_->bodies;
    leads_.assign(bodies.size(), nullptr);
    for (const Body* body : staged_) {
      const Body*& lead = leads_[groups_.leader(body->slot)];
      if (body->is_dynamic() && (lead == nullptr || body->slot < lead->slot)) lead = body;
    }
    for (Body* body : staged_) {
      if (leads_[groups_.leader(body->slot)] != body || length2(body->center - body->origin) < square(kLeash)) continue;
      move_origin(*body, body->center);
    }
    for (Body* body : staged_) {
      const Body& lead = *leads_[groups_.leader(body->slot)];
      if (!is_zero(body->origin - lead.origin)) move_origin(*body, lead.origin);
      if (!body->is_dynamic() || largest(absolute(body->center - body->origin)) < kMaxSpan) continue;
      throw std::range_error("the bodies in slots " + std::to_string(lead.slot) + " and " + std::to_string(body->slot) +
                             " are linked by contacts or joints but over 8 km apart, which is more than Jolt's single "
                             "precision holds: use Bullet");
    }
  }

  static void move_origin(Body& body, const Vec& origin) {
    body.origin = origin;
    body.trust = std::min(body.trust, Trust::kLoads);
  }

  void activate(System& system) {
    const JPH::BodyID* active = system.physics().GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody);
    ids_.clear();
    std::copy_if(active, active + system.physics().GetNumActiveBodies(JPH::EBodyType::RigidBody),
                 std::back_inserter(ids_), [&](JPH::BodyID id) { return !space_->bodies[id.GetIndex()].staged; });
    system.bodies().DeactivateBodies(ids_.data(), int(ids_.size()));
    ids_.clear();
    for (const Body* body : staged_) {
      if (!system.twin(body->slot).IsActive()) ids_.emplace_back(body->slot);
    }
    system.bodies().ActivateBodies(ids_.data(), int(ids_.size()));
    for (const Joint& joint : space_->joints) {
      if (!joint.exists()) continue;
      const bool a_leads = space_->bodies[joint.def.a].is_dynamic();
      const Body& end = space_->bodies[a_leads ? joint.def.a : joint.def.b];
      joint.constraint().SetEnabled(end.staged);
      if (end.staged) joint.place_anchor(space_->bodies, end.origin);
    }
  }

  // A round of correcting overlap costs as much as two of the solve, so an island takes as many as its
  // deepest overlap calls for, and at rest none.
  void prepare_contacts() {
    constexpr double kMaxRounds = 8;
    constexpr double kDepthPerRound = 4e-3;
    System& system = *space_->system;
    system.physics().SetContactListener(nullptr);  // which spares Jolt a search for contacts that ended
    mend_contacts(system.physics(), space_->bodies);
    for (const Touch& touch : narrowphase_) {
      if (touch.gap > -3 * kSlop) continue;
      const auto rounds = unsigned(std::min(1 - touch.gap / kDepthPerRound, kMaxRounds));
      const JPH::Body& a = system.twin(touch.report.a);
      JPH::MotionProperties& motion =
          *system.twin(a.IsDynamic() ? touch.report.a : touch.report.b).GetMotionProperties();
      motion.SetNumPositionStepsOverride(std::max(rounds, motion.GetNumPositionStepsOverride()));
    }
  }

  // A static twin stays at zero, which is every group's origin. Jolt's cache of contacts would take
  // the point on which a ball rolls for a corner.
  static void hand_over(Body& body, System& system) {
    JPH::Body& twin = system.twin(body.slot);
    twin.SetPositionAndRotationInternal(JPH::RVec3(narrow(body.center - body.origin)), narrow(body.rotation), false);
    twin.GetMotionProperties()->SetLinearVelocity(narrow(body.velocity));
    twin.GetMotionProperties()->SetAngularVelocity(narrow(body.spin));
    twin.GetMotionProperties()->SetNumPositionStepsOverride(0);
    if (body.trust != Trust::kAll || body.shape->rolls()) system.forget_points(body.slot);
    body.backward ^= 1U;
  }

  // What Jolt moved a body by, beyond its velocity, is a correction of overlap or of a joint.
  static void take_back(Body& body, const JPH::Body& twin, double dt) {
    if (!body.is_dynamic()) return;
    const JPH::Vec3 velocity = twin.GetLinearVelocity();
    const JPH::Vec3 spin = twin.GetAngularVelocity();
    const JPH::Vec3 coasted = narrow(body.center - body.origin) + velocity * float(dt);
    body.velocity += widen(velocity) - widen(narrow(body.velocity));
    body.spin += widen(spin) - widen(narrow(body.spin));
    body.travel = body.velocity + widen(JPH::Vec3(twin.GetCenterOfMassPosition()) - coasted) * (1 / dt);
    const Quat twist = widen(twin.GetRotation()) * inverse(turn_by(widen(spin) * dt) * body.rotation);
    const double rounding = 3e-7 * (1 + length(body.spin) * dt) + (length(body.spin) * dt < 2e-6 ? 1e-6 : 0);
    if (length2(Vec{twist.x, twist.y, twist.z}) < square(rounding)) return;
    body.rotation = normalized(twist * body.rotation);
    body.derive();
  }

  Space* space_;
  Jobs jobs_;
  Narrowphase narrowphase_;
  Groups groups_;
  std::vector<Pair> pairs_;
  std::vector<Body*> staged_;
  std::vector<const Body*> leads_;  // each group's first dynamic body, by its leader
  std::vector<JPH::BodyID> ids_;
  unsigned idle_steps_ = 0;
};

}  // namespace hoverkit::jolt

#endif
