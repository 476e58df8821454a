// The default craft's hover mode as a user would write it: explicit springs, and
// none of the modes, events or telemetry that Hoverkit's drive also keeps up.
#ifndef HOVERKIT_PLAIN_HANDLING_H
#define HOVERKIT_PLAIN_HANDLING_H

#include <algorithm>
#include <cmath>

#include "plain.h"

// Math names an engine's Vector and Real, and supplies dot and cross.
template <class Math>
class Handling {
  using Vector = typename Math::Vector;
  using Real = typename Math::Real;

 public:
  struct Body {
    Vector position, right, up, back, velocity, spin;
  };
  struct Ground {
    Vector normal;
    Real fraction;
  };
  struct Load {
    Vector force, torque;
  };

  explicit Handling(const plain_scene& scene)
      : halfWidth_(scene.size[0] / 2),
        halfHeight_(scene.size[1] / 2),
        halfLength_(scene.size[2] / 2),
        mass_(scene.mass),
        step_(scene.step),
        throttle_(scene.throttle),
        turn_(scene.turn) {}

  // cast(origin, displacement, ground) reports whether the ray hit.
  template <class Cast>
  Load update(const Body& body, const Cast& cast) {
    Vector lift(0, 0, 0);
    Vector moment(0, 0, 0);
    Vector normals(0, 0, 0);
    bool grounded = false;
    for (int corner = 0; corner < 4; ++corner) {
      const Vector arm = body.right * ((corner & 1) != 0 ? halfWidth_ : -halfWidth_) +
                         body.back * ((corner & 2) != 0 ? halfLength_ : -halfLength_) - body.up * halfHeight_;
      Ground ground{};
      if (!cast(body.position + arm + body.up * kSetBack, body.up * -kRayLength, ground) ||
          Math::dot(ground.normal, Vector(0, 1, 0)) < kCosMaxSlope) {
        continue;
      }
      const Vector push = body.up * spring(body, arm, ground);
      lift += push;
      moment += Math::cross(arm, push);
      normals += ground.normal;
      grounded = true;
    }
    const Vector wantedUp = grounded ? unit(normals) : Vector(0, 1, 0);
    const Real control = grounded ? Real(1) : kAirControl;
    return {(lift + drive(body, wantedUp, control)) * mass_,
            (moment + timesInertia(body, steer(body, control) + level(body, wantedUp))) * mass_};
  }

 private:
  static constexpr Real kGravity = 9.81, kHeight = 1.2, kStiffness = 4, kDamping = 8, kMaxLift = 20 * kGravity;
  static constexpr Real kSetBack = 0.1, kRayLength = kSetBack + 2 * kHeight, kCosMaxSlope = 0.5;
  static constexpr Real kAcceleration = 25, kMaxSpeed = 50, kDrag = 0.4, kGrip = 4, kAirControl = 0.3;
  static constexpr Real kTurnRate = 1.745329252, kTurnResponse = 8;
  static constexpr Real kLevelP = 60, kLevelI = 20, kLevelD = 14, kGatherBelow = 0.0349;

  static Vector unit(const Vector& v) { return v * (1 / std::sqrt(Math::dot(v, v))); }
  static Vector flatten(const Vector& v, const Vector& normal) { return v - normal * Math::dot(v, normal); }

  static Real spring(const Body& body, const Vector& arm, const Ground& ground) {
    const Real compression = (kHeight - (ground.fraction * kRayLength - kSetBack)) / kHeight;
    const Real rising = Math::dot(body.velocity + Math::cross(body.spin, arm), ground.normal);
    return std::clamp(kGravity * (1 + kStiffness * compression) - kDamping * rising, Real(0), kMaxLift) / 4;
  }

  [[nodiscard]] Vector drive(const Body& body, const Vector& normal, Real control) const {
    const Vector forward = unit(flatten(-body.back, normal));
    const Vector side = Math::cross(forward, normal);
    const Vector planar = flatten(body.velocity, normal);
    const Real thrust = Math::dot(planar, planar) < kMaxSpeed * kMaxSpeed ? throttle_ * kAcceleration : 0;
    return (forward * thrust - side * (kGrip * Math::dot(planar, side))) * control - planar * kDrag;
  }

  [[nodiscard]] Vector steer(const Body& body, Real control) const {
    return body.up * (kTurnResponse * (-turn_ * kTurnRate * control - Math::dot(body.spin, body.up)));
  }

  Vector level(const Body& body, const Vector& wantedUp) {
    const Vector error = Math::cross(body.up, wantedUp);
    if (Math::dot(error, error) < kGatherBelow * kGatherBelow) {
      integral_ += error * step_;
    }
    return flatten(error * kLevelP + integral_ * kLevelI - body.spin * kLevelD, body.up);
  }

  // Per kilogram.
  [[nodiscard]] Vector timesInertia(const Body& body, const Vector& v) const {
    const Real x = halfWidth_ * halfWidth_ / 3;
    const Real y = halfHeight_ * halfHeight_ / 3;
    const Real z = halfLength_ * halfLength_ / 3;
    return body.right * (Math::dot(v, body.right) * (y + z)) + body.up * (Math::dot(v, body.up) * (x + z)) +
           body.back * (Math::dot(v, body.back) * (x + y));
  }

  Vector integral_{0, 0, 0};
  Real halfWidth_, halfHeight_, halfLength_, mass_, step_, throttle_, turn_;
};

#endif
