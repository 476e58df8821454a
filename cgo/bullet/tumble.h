// Free rotation that keeps angular momentum and energy. Bullet's loses both, and caps the turn.
#ifndef HOVERKIT_BULLET_TUMBLE_H
#define HOVERKIT_BULLET_TUMBLE_H

#include "algebra.h"

namespace hoverkit::bullet {

struct Tumble {
  Quat turn;  // from the body's axes at the end to those at the start
  Vec spin;   // in the body's axes at the end
};

// Euler's equations, in principal axes, read d(spin)/dt = coupling * (yz, zx, xy).
inline Vec euler_coupling(const Vec& inertia) {
  return Vec(inertia.y() - inertia.z(), inertia.z() - inertia.x(), inertia.x() - inertia.y()) / inertia;
}

// One step of the implicit midpoint rule, with the Cayley rotation that matches it exactly.
inline Tumble midpoint_tumble(const Vec& coupling, const Vec& spin, double time) {
  constexpr int kMaxIterations = 16;
  // The Cayley rotation turns by 2 atan(angle / 2); this series for tan(x) / x makes that up.
  const double x2 = spin.length2() * square(time / 2);
  const double half = time / 2 * (1 + x2 * (1.0 / 3 + x2 * (2.0 / 15 + x2 * (17.0 / 315))));
  const Vec rate = coupling * half;
  const double settled = 1e-22 * spin.length2();
  Vec middle = spin;
  for (int i = 0; i < kMaxIterations; i++) {
    const Vec last = middle;
    middle = spin + rate * Vec(last.y() * last.z(), last.z() * last.x(), last.x() * last.y());
    if (middle.distance2(last) <= settled) break;
  }
  const Vec axis = middle * half;
  return {Quat(axis.x(), axis.y(), axis.z(), 1), middle * 2 - spin};
}

// The turn is not of unit length.
inline Tumble tumble(const Vec& coupling, const Vec& spin, double time) {
  constexpr double kMaxAngle = 0.25;
  constexpr int kMaxSteps = 256;
  const double steps2 = spin.length2() * square(time / kMaxAngle);
  if (steps2 <= 1) return midpoint_tumble(coupling, spin, time);
  if (!(steps2 < square(kMaxSteps))) return {rotation_by(spin * time), spin};

  const int steps = static_cast<int>(std::sqrt(steps2)) + 1;
  Tumble total{Quat(0, 0, 0, 1), spin};
  for (int i = 0; i < steps; i++) {
    const Tumble step = midpoint_tumble(coupling, total.spin, time / steps);
    total = {total.turn * step.turn, step.spin};
  }
  return total;
}

}  // namespace hoverkit::bullet

#endif
