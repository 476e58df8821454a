// Joints, as rows for the solver.
#ifndef HOVERKIT_BULLET_JOINT_H
#define HOVERKIT_BULLET_JOINT_H

#include <array>

#include "body.h"

namespace hoverkit::bullet {

// All of a joint that a snapshot holds.
struct JointState {
  static constexpr size_t kMaxRows = 8;

  std::array<double, kMaxRows> impulses{};
  hk_motor motor{};
  double angle = 0;  // a hinge's, carried on past half a turn
  int64_t slot = HK_NONE;
};

// One coordinate of a joint, and how the bodies' velocities change it.
struct JointAxis {
  Vec linear = zero();  // for a; b has the opposite
  Vec angular_a = zero(), angular_b = zero();
  double value = 0;

  double rate(const Vec& relative_velocity, const Vec& spin_a, const Vec& spin_b) const {
    return linear.dot(relative_velocity) + angular_a.dot(spin_a) + angular_b.dot(spin_b);
  }
};

// The solver drives the axis's rate toward the target, with an impulse from low to high.
struct JointRow {
  JointAxis axis;
  double target = 0;
  double push = 0;  // the rate that mends its position; 0 to leave that alone
  double low = -kHuge, high = kHuge;
};

struct JointRows {
  std::array<JointRow, JointState::kMaxRows> rows;
  size_t locked = 0;  // the first rows, which have no bounds
  size_t count = 0;
};

class Joint : public JointState {
 public:
  Joint() = default;
  Joint(int32_t at, const hk_joint_def& def) : def_(def) {
    slot = at;
    motor = def.motor;
  }

  bool exists() const { return slot != HK_NONE; }
  const hk_joint_def& def() const { return def_; }

  // The linear impulse that it bore in the last step, at most.
  double tension() const {
    if (def_.kind == HK_DISTANCE) return std::abs(impulses[0]) + std::abs(impulses[1]);
    return Vec(impulses[0], impulses[1], def_.kind == HK_SLIDER ? 0 : impulses[2]).length();
  }

  JointRows rows(const Body& a, const Body& b, double dt) {
    constexpr double kMend = 0.5;  // the share of an error that one step removes
    const Axes now = measure(a, b, 0);
    const Axes ahead = measure(a, b, dt);
    const Vec drift = (a.velocity - a.gain) - (b.velocity - b.gain);
    // A row only sees straight motion. Left alone, what curves away would drain a swing's energy.
    const auto curve = [&](const JointAxis& from, const JointAxis& to) {
      return to.value - from.value - from.rate(drift, a.spin, b.spin) * dt;
    };

    JointRows result;
    for (size_t i = 0; i < now.count; i++) {
      const JointAxis& axis = now.locked[i];
      result.rows[result.count++] = {axis, -curve(axis, ahead.locked[i]) / dt, -kMend * axis.value / dt};
    }
    result.locked = result.count;
    JointAxis free = now.free;
    if (def_.kind == HK_HINGE) free.value = angle = unwrap(free.value);
    if (def_.kind == HK_HINGE || def_.kind == HK_SLIDER) {
      result.rows[result.count++] = {free, motor.speed, 0, -motor.max_force * dt, motor.max_force * dt};
    }
    if (def_.kind == HK_FIXED || is_rod() || (def_.limited == 0 && def_.kind != HK_DISTANCE)) return result;

    const double bend = def_.kind == HK_DISTANCE ? curve(now.free, ahead.free) : 0;
    const auto limit = [&](double side, double room) {
      const JointAxis axis{free.linear * side, free.angular_a * side, free.angular_b * side, room};
      result.rows[result.count++] = {axis, -(std::max(room, 0.0) + side * bend) / dt,
                                     -(room < 0 ? kMend : 1) * room / dt, 0, kHuge};
    };
    limit(-1, def_.max - free.value);
    if (def_.kind != HK_BALL) limit(1, free.value - def_.min);
    return result;
  }

 private:
  struct Axes {
    std::array<JointAxis, 6> locked;
    size_t count = 0;
    JointAxis free;  // the one that limits and motors act on
  };

  bool is_rod() const { return def_.kind == HK_DISTANCE && def_.min == def_.max; }

  double unwrap(double measured) const {
    const double onward = angle + std::remainder(measured - angle, SIMD_2_PI);
    const double middle = (def_.min + def_.max) / 2;
    const bool near_limits = onward > def_.min - 0.5 && onward < def_.max + 0.5;
    return near_limits ? onward : middle + std::remainder(measured - middle, SIMD_2_PI);
  }

  // The joint's coordinates after the bodies have coasted for a time.
  Axes measure(const Body& a, const Body& b, double time) const {
    const Quat body_a = rotation_by(a.spin * time) * a.rotation;
    const Quat body_b = rotation_by(b.spin * time) * b.rotation;
    const Quat frame_b = body_b * quat(def_.frame_b.rotation);
    const Quat relative = frame_b.inverse() * body_a * quat(def_.frame_a.rotation);
    const Matrix axes = Matrix(frame_b).transpose();
    const Vec own_axis = Matrix(relative).getColumn(0) * axes;

    const Vec centers = a.center - b.center + (a.velocity - a.gain - b.velocity + b.gain) * time;
    const Vec arm_a = quatRotate(body_a, vec(def_.frame_a.position) - a.pivot);
    const Vec offset = centers - quatRotate(body_b, vec(def_.frame_b.position) - b.pivot) + arm_a;
    const auto along = [&](const Vec& axis) {
      return JointAxis{axis, arm_a.cross(axis), axis.cross(centers + arm_a), offset.dot(axis)};
    };
    const auto about = [](const Vec& axis, double value) { return JointAxis{zero(), axis, -axis, value}; };

    Axes result;
    const auto lock = [&](const JointAxis& axis) { result.locked[result.count++] = axis; };
    if (def_.kind == HK_DISTANCE) {
      result.free = along(unit_or(offset, axes[0]));
      if (is_rod()) lock(result.free);
      result.locked[0].value -= def_.min;
      return result;
    }
    for (int i = def_.kind == HK_SLIDER ? 1 : 0; i < 3; i++) lock(along(axes[i]));
    if (def_.kind == HK_BALL) {
      const Vec bend = axes[0].cross(own_axis);
      result.free = about(unit_or(bend, axes[1]), std::atan2(bend.length(), axes[0].dot(own_axis)));
    } else if (def_.kind == HK_HINGE) {
      for (int i = 1; i < 3; i++) lock(about(own_axis.cross(axes[i]), own_axis.dot(axes[i])));
      result.free = about(axes[0], 2 * std::atan2(relative.x(), relative.w()));
    } else {
      const Vec error = Vec(relative.x(), relative.y(), relative.z()) * (2 * sign(relative.w()));
      for (int i = 0; i < 3; i++) lock(about(axes[i], error[i]));
      result.free = along(axes[0]);
    }
    return result;
  }

  hk_joint_def def_{};
};

}  // namespace hoverkit::bullet

#endif
