// Solves one island: its bodies' new velocities, and their paths through the step.
#ifndef HOVERKIT_BULLET_SOLVER_H
#define HOVERKIT_BULLET_SOLVER_H

#include "footing.h"
#include "impulses.h"
#include "islands.h"

namespace hoverkit::bullet {

// The first pass finds the velocities with which the bodies just arrive at what they meet, and
// those make the paths. After an impact a second pass finds the velocities with which they leave.
class Solver {
 public:
  Solver(Bodies& bodies, const hk_world_def& def)
      : bodies_(&bodies),
        gravity_(vec(def.gravity).length()),
        impulses_(def.iterations > 0 ? def.iterations : kDefaultIterations) {}

  void solve(const Island& island, double dt) {
    dt_ = dt;
    const bool is_churning =
        island.bodies.size() > kLargeIsland &&
        std::any_of(island.patches.begin(), island.patches.end(), [](const Patch* patch) { return patch->time > 0; });
    if (!is_churning) footing_.improve(island, *bodies_, dt);
    impulses_.start();
    add_bodies(island);
    joint_impulses_.clear();
    for (Joint* joint : island.joints) add_joint(*joint);
    closing_.clear();
    overlapping_ = false;
    for (Patch* patch : island.patches) add_patch(*patch);
    impulses_.link();

    if (overlapping_ || !island.joints.empty()) impulses_.push();
    impulses_.iterate(INT32_MAX);
    for (Body* body : island.bodies) plan_path(*body);
    // In a large heap something always lands, and the next step can finish what a short pass leaves.
    if (aim_rebounds(island)) impulses_.iterate(is_churning && !bounced_ ? 2 : INT32_MAX);
    finish(island);
  }

 private:
  static constexpr int kDefaultIterations = 16;
  static constexpr double kImpactSpeed = 0.5;
  static constexpr size_t kLargeIsland = 32;

  const Body& body(int32_t slot) const { return slot == HK_NONE ? ground_ : (*bodies_)[slot]; }
  int index(const Body& body) const { return body.is_dynamic() ? index_[body.slot] : Impulses::kImmovable; }

  // Tension swings a link back into line, faster than the step can follow if the link is light. Such
  // a link gets just enough inertia to stay stable, at the same angular momentum.
  void add_bodies(const Island& island) {
    index_.resize(bodies_->size());
    least_inertia_.assign(island.bodies.size() + 1, 0);
    int next = Impulses::kImmovable;
    for (const Body* body : island.bodies) index_[body->slot] = ++next;
    for (const Joint* joint : island.joints) {
      const auto stiffen = [&](const Body& end, const hk_pose& frame) {
        least_inertia_[index(end)] += joint->tension() * dt_ * end.pivot.distance(vec(frame.position));
      };
      stiffen(body(joint->def().a), joint->def().frame_a);
      stiffen(body(joint->def().b), joint->def().frame_b);
    }
    for (Body* body : island.bodies) {
      const double least = least_inertia_[index(*body)];
      Vec scale = splat(1);
      if (least > 0) scale.setMin(splat(1 / least) / body->inverse_inertia);
      const Matrix axes = body->principal_axes();
      if (scale != splat(1)) body->spin = axes * (body->spin * axes * scale);
      impulses_.add_body(body->inverse_mass, axes.scaled(body->inverse_inertia * scale).timesTranspose(axes));
    }
  }

  // Each row is made independent of the joint's locked rows before it, so that one iteration solves
  // the whole joint however long its arms.
  void add_joint(Joint& joint) {
    const Body& a = body(joint.def().a);
    const Body& b = body(joint.def().b);
    JointRows set = joint.rows(a, b, dt_);
    for (size_t i = 0; i < set.count; i++) {
      JointRow& row = set.rows[i];
      row.target -= row.axis.rate(a.velocity - b.velocity, a.spin, b.spin);
      for (size_t k = 0; k < std::min(i, set.locked); k++) {
        const JointRow& before = set.rows[k];
        const double own = impulses_.response(index(a), index(b), before.axis, before.axis);
        const double share = own > 0 ? impulses_.response(index(a), index(b), row.axis, before.axis) / own : 0;
        row.axis.linear -= before.axis.linear * share;
        row.axis.angular_a -= before.axis.angular_a * share;
        row.axis.angular_b -= before.axis.angular_b * share;
        row.target -= before.target * share;
        if (row.push != 0 || i < set.locked) row.push -= before.push * share;
      }
      impulses_.add_joint_row(index(a), index(b), row, joint.impulses[i]);
      joint_impulses_.push_back(&joint.impulses[i]);
    }
  }

  static double slop(const Body& a, const Body& b) { return std::min(2e-4, 0.02 * std::min(a.thickness, b.thickness)); }

  // How much of an overlap one step removes. Lifting a body gives it energy, enough to keep a tower
  // rocking unless slight overlaps are eased out.
  static double push_out(double overlap) {
    return overlap > 0 ? 0.1 * overlap + 0.3 * std::max(0.0, overlap - 2 * kTouch) : overlap;
  }

  void add_patch(Patch& patch) {
    const Body& a = body(patch.a);
    const Body& b = body(patch.b);
    const double friction = std::sqrt(a.friction * b.friction);
    const Vec drift = a.velocity - b.velocity - (patch.time == 0 ? chord_correction(a, b, dt_) : zero());
    for (ContactPoint& point : patch) {
      const Vec velocity = drift + a.spin.cross(point.arm_a) - b.spin.cross(point.arm_b);
      closing_.push_back(-velocity.dot(patch.normal));
      // A gap fed back at full strength would rock a stack, so a loaded point ignores a hairline one.
      const double room = std::max(point.gap - (point.impulse > 0 ? kTouch / 4 : 0), 0.0);
      const double excess = -point.gap - slop(a, b);
      const double push = point.gap < kTouch ? push_out(excess) : 0;
      overlapping_ |= excess > slop(a, b);
      impulses_.add_contact(index(a), index(b), patch.normal, point, closing_.back() - room / dt_, push / dt_, velocity,
                            friction);
    }
  }

  // Until finish, spin_time holds the angle that the body turns, and velocities stay as they came in.
  void plan_path(Body& body) const {
    const btSolverBody& solved = impulses_.body(index(body));
    body.path.shift = (body.velocity + solved.m_deltaLinearVelocity + solved.m_pushVelocity) * dt_;
    body.path.twist = solved.m_turnVelocity * dt_;
    body.path.spin_time = (body.spin + solved.m_deltaAngularVelocity).length() * dt_;
  }

  // The speed at which a point should part. A stored velocity is that of half a step ago, so the
  // speed of impact and the answer both allow for gravity, wherever in the step the impact falls.
  double rebound(const Patch& patch, const ContactPoint& point, double closing) const {
    const Body& a = body(patch.a);
    const Body& b = body(patch.b);
    const double restitution = std::max(a.restitution, b.restitution);
    if (restitution == 0) return 0;
    const double gained = (b.gain - a.gain).dot(patch.normal);
    const double impact2 = square(closing - gained / 2) + 2 * gained * point.gap / dt_;
    const double slowest = 1e-3 + 2 * std::max(gravity_ * dt_, std::abs(gained));
    if (closing < slowest || impact2 < square(slowest)) return 0;
    return std::max(0.0, restitution * std::sqrt(impact2) + gained / 2);
  }

  // Writes the reports, and returns whether a second pass is needed.
  bool aim_rebounds(const Island& island) {
    bool needed = false;
    bounced_ = false;
    int next = 0;
    for (Patch* patch : island.patches) {
      report(*patch, next);
      for (const ContactPoint& point : *patch) {
        const double closing = closing_[next];
        btSolverConstraint& row = impulses_.normal_row(next++);
        // Were a parting point held back harder than its restitution says, it would add energy.
        const double restitution = std::max(body(patch->a).restitution, body(patch->b).restitution);
        if (closing < 0) row.m_rhs = std::min(row.m_rhs, closing * (1 + restitution) * row.m_jacDiagABInv);
        if (row.m_appliedImpulse <= 0) continue;
        const double parting = rebound(*patch, point, closing);
        if (parting == 0 && (closing < kImpactSpeed || point.gap < kTouch)) continue;
        row.m_rhs = (closing + parting) * row.m_jacDiagABInv;
        needed = true;
        bounced_ |= parting > 0;
      }
    }
    return needed;
  }

  // Describes the patch as it will be at the end of the step.
  void report(Patch& patch, int next) {
    const Body& a = body(patch.a);
    const btSolverBody& solved_a = impulses_.body(index(a));
    const btSolverBody& solved_b = impulses_.body(index(body(patch.b)));
    const Vec linear = solved_a.m_deltaLinearVelocity + solved_a.m_pushVelocity - solved_b.m_deltaLinearVelocity -
                       solved_b.m_pushVelocity;
    const Vec angular_a = solved_a.m_deltaAngularVelocity + solved_a.m_turnVelocity;
    const Vec angular_b = solved_b.m_deltaAngularVelocity + solved_b.m_turnVelocity;
    double lowest = kHuge;
    patch.report = {};
    for (const ContactPoint& point : patch) {
      const btSolverConstraint& row = impulses_.normal_row(next);
      const double closing = closing_[next++];
      const double change =
          linear.dot(patch.normal) + angular_a.dot(row.m_relpos1CrossNormal) + angular_b.dot(row.m_relpos2CrossNormal);
      const double gap = point.gap + (change - closing) * dt_;
      if (row.m_appliedImpulse > 0) patch.touching = 1;
      if (row.m_appliedImpulse > 0 || gap <= kTouch) {
        patch.report.closing_speed = std::max(patch.report.closing_speed, closing);
      }
      if (gap >= lowest) continue;
      lowest = gap;
      patch.report.point = record(a.center + a.path.shift + point.arm_a);
    }
    if (lowest <= kTouch && patch.time == 0) patch.touching = 1;
    const bool in_order = patch.a < patch.b;
    patch.report.depth = std::max(0.0, -lowest);
    patch.report.normal = record(in_order ? patch.normal : -patch.normal);
    patch.report.a = std::min(patch.a, patch.b);
    patch.report.b = std::max(patch.a, patch.b);
    patch.report.part_a = in_order ? patch.part_a : patch.part_b;
    patch.report.part_b = in_order ? patch.part_b : patch.part_a;
  }

  void finish(const Island& island) {
    int next = 0;
    for (double* impulse : joint_impulses_) *impulse = impulses_.joint_row(next++).m_appliedImpulse;
    next = 0;
    for (Patch* patch : island.patches) {
      for (ContactPoint& point : *patch) {
        point.impulse = impulses_.normal_row(next++).m_appliedImpulse;
        patch->report.impulse += point.impulse;
      }
      if (patch->report.impulse > 0) patch->touching = 1;
    }
    for (Body* body : island.bodies) {
      const btSolverBody& solved = impulses_.body(index(*body));
      body->velocity += solved.m_deltaLinearVelocity;
      body->spin += solved.m_deltaAngularVelocity;
      const double angle = body->path.spin_time;
      const double rate = body->spin.length();
      body->path.spin_time = rate * dt_ > angle ? angle / rate : dt_;
    }
  }

  Bodies* bodies_;
  Body ground_;
  double gravity_, dt_ = 0;
  Impulses impulses_;
  Footing footing_;
  bool overlapping_ = false, bounced_ = false;
  std::vector<int> index_;       // of each dynamic body in impulses_, by slot
  std::vector<double> closing_;  // the speed with which each point came in
  std::vector<double*> joint_impulses_;
  std::vector<double> least_inertia_;  // by index
};

}  // namespace hoverkit::bullet

#endif
