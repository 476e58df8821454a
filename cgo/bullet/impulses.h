// Bullet's sequential-impulse solver, fed with rows directly.
#ifndef HOVERKIT_BULLET_IMPULSES_H
#define HOVERKIT_BULLET_IMPULSES_H

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "conjugate.h"
#include "joint.h"
#include "linkage.h"
#include "patch.h"

namespace hoverkit::bullet {

// Bullet iterates the rows of joints and normals and splits off the push out of overlap. Friction
// is done here, because Bullet's is a pyramid and starts from nothing at every step. All speeds
// are changes from the velocities with which the bodies came in.
class Impulses : private btSequentialImpulseConstraintSolver {
 public:
  static constexpr int kImmovable = 0;  // the index of every body that is not dynamic

  explicit Impulses(int iterations) : stand_in_(0, nullptr, nullptr) {
    info_.m_numIterations = iterations;
    info_.m_solverMode = 0;
  }

  void start() {
    m_tmpSolverBodyPool.resizeNoInitialize(0);
    m_tmpSolverContactConstraintPool.resizeNoInitialize(0);
    m_tmpSolverNonContactConstraintPool.resizeNoInitialize(0);
    m_orderTmpConstraintPool.resizeNoInitialize(0);
    m_orderNonContactConstraintPool.resizeNoInitialize(0);
    inertias_.clear();
    frictions_.clear();
    add_body(0, Matrix(0, 0, 0, 0, 0, 0, 0, 0, 0));
  }

  void add_body(double inverse_mass, const Matrix& inverse_inertia) {
    btSolverBody& body = m_tmpSolverBodyPool.expandNonInitializing();
    initSolverBody(&body, nullptr, 0);
    body.m_invMass = splat(inverse_mass);
    // Bullet moves only those solver bodies that point to a rigid body, but never follows it.
    body.m_originalBody = inertias_.empty() ? nullptr : &stand_in_;
    inertias_.push_back(inverse_inertia);
  }

  const btSolverBody& body(int index) const { return m_tmpSolverBodyPool[index]; }
  btSolverConstraint& normal_row(int index) { return m_tmpSolverContactConstraintPool[index]; }
  const btSolverConstraint& joint_row(int index) const { return m_tmpSolverNonContactConstraintPool[index]; }

  // The rate of one axis after a unit impulse along another.
  double response(int a, int b, const JointAxis& one, const JointAxis& other) const {
    return (body(a).m_invMass.x() + body(b).m_invMass.x()) * one.linear.dot(other.linear) +
           one.angular_a.dot(inertias_[a] * other.angular_a) + one.angular_b.dot(inertias_[b] * other.angular_b);
  }

  void add_joint_row(int a, int b, const JointRow& row, double impulse) {
    m_orderNonContactConstraintPool.push_back(m_tmpSolverNonContactConstraintPool.size());
    fill(m_tmpSolverNonContactConstraintPool.expandNonInitializing(), a, b, row, impulse);
  }

  // The point must stay where it is until the last iteration: its friction is solved in place.
  void add_contact(int a, int b, const Vec& normal, ContactPoint& point, double speed, double push, const Vec& slip,
                   double friction) {
    const int index = m_tmpSolverContactConstraintPool.size();
    m_orderTmpConstraintPool.push_back(index);
    btSolverConstraint& row = m_tmpSolverContactConstraintPool.expandNonInitializing();
    const JointAxis axis{normal, point.arm_a.cross(normal), normal.cross(point.arm_b), 0};
    fill(row, a, b, {axis, speed, push, 0, kHuge}, point.impulse);
    if (friction > 0) {
      const double mass = sliding_mass(a, b, normal, point);
      frictions_.push_back({slip, &point, friction, mass, 1 / square(mass), index});
      apply(a, b, point, point.friction);
    }
  }

  // Call it after the last row.
  void link() { linkage_.factor(m_tmpSolverNonContactConstraintPool, m_tmpSolverBodyPool); }

  // Finds the push and turn velocities, which mend positions and are then forgotten.
  void push() {
    for (int i = 0; i < info_.m_numIterations; i++) {
      double change = 0;
      solve_linkage(&btSolverBody::m_pushVelocity, &btSolverBody::m_turnVelocity, &btSolverConstraint::m_rhsPenetration,
                    &btSolverConstraint::m_appliedPushImpulse);
      each_row([&](btSolverConstraint& row) {
        if (row.m_rhsPenetration == 0) return;
        change =
            std::max(change, std::abs(resolveSplitPenetrationImpulse(m_tmpSolverBodyPool[row.m_solverBodyIdA],
                                                                     m_tmpSolverBodyPool[row.m_solverBodyIdB], row)));
      });
      if (change < kPushed) return;
    }
  }

  // A sweep comes last, so that every impulse ends within its bounds.
  void iterate(int at_most) {
    conjugate_.clear();
    for (int i = 0; i < std::min(at_most, info_.m_numIterations); i++) {
      if (i == 1) track_unknowns();
      if (i > 1) conjugate_.advance();
      solve_linkage(&btSolverBody::m_deltaLinearVelocity, &btSolverBody::m_deltaAngularVelocity,
                    &btSolverConstraint::m_rhs, &btSolverConstraint::m_appliedImpulse);
      double change2 = solveSingleIteration(i, nullptr, 0, nullptr, 0, nullptr, 0, info_, nullptr);
      for (const Friction& friction : frictions_) change2 = std::max(change2, rub(friction));
      if (change2 < square(kSettled)) return;
    }
  }

 private:
  static constexpr double kPushed = 1e-4;   // m/s
  static constexpr double kSettled = 1e-7;  // m/s

  struct Friction {
    Vec slip;  // with which the bodies came in
    ContactPoint* point;
    double coefficient, mass, give2;
    int row;
  };

  template <class Visit>
  void each_row(Visit visit) {
    for (btConstraintArray* rows : {&m_tmpSolverNonContactConstraintPool, &m_tmpSolverContactConstraintPool}) {
      for (int i = 0; i < rows->size(); i++) visit((*rows)[i]);
    }
  }

  void track_unknowns() {
    each_row([&](btSolverConstraint& row) { conjugate_.track(row.m_appliedImpulse, 1 / row.m_jacDiagABInv); });
    for (const Friction& friction : frictions_) conjugate_.track(friction.point->friction, 1 / friction.mass);
    for (int i = 1; i < m_tmpSolverBodyPool.size(); i++) {
      conjugate_.track(m_tmpSolverBodyPool[i].m_deltaLinearVelocity, 0);
      conjugate_.track(m_tmpSolverBodyPool[i].m_deltaAngularVelocity, 0);
    }
  }

  void solve_linkage(Vec btSolverBody::*linear, Vec btSolverBody::*angular, double btSolverConstraint::*target,
                     double btSolverConstraint::*total) {
    const auto shortfall = [&](int index) {
      const btSolverConstraint& row = joint_row(index);
      const btSolverBody& a = body(row.m_solverBodyIdA);
      const btSolverBody& b = body(row.m_solverBodyIdB);
      return row.*target / row.m_jacDiagABInv - row.m_contactNormal1.dot(a.*linear - b.*linear) -
             row.m_relpos1CrossNormal.dot(a.*angular) - row.m_relpos2CrossNormal.dot(b.*angular);
    };
    linkage_.solve(shortfall, [&](int index, double impulse) {
      btSolverConstraint& row = m_tmpSolverNonContactConstraintPool[index];
      btSolverBody& a = m_tmpSolverBodyPool[row.m_solverBodyIdA];
      btSolverBody& b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
      row.*total += impulse;
      a.*linear += row.m_contactNormal1 * a.m_invMass * impulse;
      a.*angular += row.m_angularComponentA * impulse;
      b.*linear += row.m_contactNormal2 * b.m_invMass * impulse;
      b.*angular += row.m_angularComponentB * impulse;
    });
  }

  void fill(btSolverConstraint& out, int a, int b, const JointRow& row, double impulse) {
    const JointAxis& axis = row.axis;
    btSolverBody& body_a = m_tmpSolverBodyPool[a];
    btSolverBody& body_b = m_tmpSolverBodyPool[b];
    out.m_solverBodyIdA = a;
    out.m_solverBodyIdB = b;
    out.m_contactNormal1 = axis.linear;
    out.m_contactNormal2 = -axis.linear;
    out.m_relpos1CrossNormal = axis.angular_a;
    out.m_relpos2CrossNormal = axis.angular_b;
    out.m_angularComponentA = inertias_[a] * axis.angular_a;
    out.m_angularComponentB = inertias_[b] * axis.angular_b;
    const double give = (body_a.m_invMass.x() + body_b.m_invMass.x()) * axis.linear.length2() +
                        axis.angular_a.dot(out.m_angularComponentA) + axis.angular_b.dot(out.m_angularComponentB);
    out.m_jacDiagABInv = give > 0 ? 1 / give : 1 / kHuge;
    out.m_rhs = row.target * out.m_jacDiagABInv;
    out.m_rhsPenetration = row.push * out.m_jacDiagABInv;
    out.m_cfm = out.m_appliedPushImpulse = 0;
    out.m_lowerLimit = row.low;
    out.m_upperLimit = row.high;
    out.m_overrideNumSolverIterations = info_.m_numIterations;
    out.m_appliedImpulse = impulse = std::clamp(impulse, row.low, row.high);
    body_a.internalApplyImpulse(axis.linear * body_a.m_invMass, out.m_angularComponentA, impulse);
    body_b.internalApplyImpulse(-axis.linear * body_b.m_invMass, out.m_angularComponentB, impulse);
  }

  // The least mass that the point shows in any direction along the surface. One mass for all
  // directions is what makes sliding friction oppose the slip exactly.
  double sliding_mass(int a, int b, const Vec& normal, const ContactPoint& point) const {
    Vec u = zero();
    Vec v = zero();
    btPlaneSpace1(normal, u, v);
    const JointAxis along_u{u, point.arm_a.cross(u), u.cross(point.arm_b), 0};
    const JointAxis along_v{v, point.arm_a.cross(v), v.cross(point.arm_b), 0};
    const double uu = response(a, b, along_u, along_u);
    const double vv = response(a, b, along_v, along_v);
    const double uv = response(a, b, along_u, along_v);
    return 2 / (uu + vv + std::sqrt(square(uu - vv) + 4 * square(uv)));
  }

  void apply(int a, int b, const ContactPoint& point, const Vec& impulse) {
    btSolverBody& body_a = m_tmpSolverBodyPool[a];
    btSolverBody& body_b = m_tmpSolverBodyPool[b];
    body_a.m_deltaLinearVelocity += impulse * body_a.m_invMass.x();
    body_a.m_deltaAngularVelocity += inertias_[a] * point.arm_a.cross(impulse);
    if (b == kImmovable) return;
    body_b.m_deltaLinearVelocity -= impulse * body_b.m_invMass.x();
    body_b.m_deltaAngularVelocity -= inertias_[b] * point.arm_b.cross(impulse);
  }

  // Solves one point's friction within its cone, and returns the square of the change in speed.
  [[gnu::flatten]] double rub(const Friction& friction) {
    const btSolverConstraint& row = m_tmpSolverContactConstraintPool[friction.row];
    ContactPoint& point = *friction.point;
    const double limit = friction.coefficient * row.m_appliedImpulse;
    if (limit == 0 && point.friction.isZero()) return 0;
    const btSolverBody& a = body(row.m_solverBodyIdA);
    const btSolverBody& b = body(row.m_solverBodyIdB);
    Vec slip = friction.slip + a.m_deltaLinearVelocity + a.m_deltaAngularVelocity.cross(point.arm_a) -
               b.m_deltaLinearVelocity - b.m_deltaAngularVelocity.cross(point.arm_b);
    slip -= row.m_contactNormal1 * row.m_contactNormal1.dot(slip);
    Vec total = point.friction - slip * friction.mass;
    if (total.length2() > square(limit)) total *= limit / total.length();
    const Vec change = total - point.friction;
    point.friction = total;
    apply(row.m_solverBodyIdA, row.m_solverBodyIdB, point, change);
    return change.length2() * friction.give2;
  }

  btContactSolverInfo info_;
  btRigidBody stand_in_;
  std::vector<Matrix> inertias_;  // inverse, in world axes, by solver body
  std::vector<Friction> frictions_;
  Linkage linkage_;
  Conjugate conjugate_;
};

}  // namespace hoverkit::bullet

#endif
