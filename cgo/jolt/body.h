// A rigid body in double precision, and its path through the current step.
#ifndef HOVERKIT_JOLT_BODY_H
#define HOVERKIT_JOLT_BODY_H

#include <utility>

#include "gap.h"
#include "shape.h"

namespace hoverkit::jolt {

// How far Jolt may trust what it remembers of a body's contacts.
enum class Trust : uint16_t {
  kNone,   // the body is new to its slot or its place
  kLoads,  // its origin has moved
  kAll,
};

// All of a body that a snapshot holds.
struct BodyState {
  Vec center{};  // of mass, in the world
  Quat rotation = kNoTurn;
  Vec velocity{}, spin{};
  Vec origin{};  // from which Jolt last measured its position
  double rest_time = 0;
  int32_t next_sleeper = HK_NONE;  // a sleeping island is a ring
  Trust trust = Trust::kNone;
  uint16_t backward = 0;  // whether its points were last solved in reverse
};

// A body whose padded bounds overlap another's.
struct Neighbor {
  int32_t slot;
  Excerpt leaves;  // of its tree
};

// Turns a free body with its angular momentum conserved, which Jolt's integrator does not. The
// momentum is in principal axes, before and after. The turn is not of unit length.
inline Quat tumble(const Vec& inverse_inertia, Vec& momentum, double time) {
  constexpr double kMaxAngle = 0.25;
  const Vec spin = momentum * inverse_inertia;
  const double steps2 = length2(spin) * square(time / kMaxAngle);
  if (!(steps2 < square(256))) return turn_by(spin * time);
  const int steps = steps2 < 1 ? 1 : 1 + int(std::sqrt(steps2));
  Quat turn = kNoTurn;
  for (int i = 0; i < steps; i++) {
    // The implicit midpoint rule turns by 2 atan(x), so each half step is stretched by tan(x) / x.
    const double x2 = length2(momentum * inverse_inertia) * square(time / (2 * steps));
    const Vec rate = inverse_inertia * (time / (2 * steps) * (1 + x2 * (1.0 / 3 + x2 * (2.0 / 15 + x2 * 17 / 315))));
    Vec middle = momentum;
    for (int round = 0; round < 16; round++) {
      const Vec last = std::exchange(middle, momentum + cross(middle, middle * rate));
      if (length2(middle - last) <= 1e-18 * length2(middle)) break;
    }
    const Vec half_turn = middle * rate;
    turn = turn * Quat{1, half_turn.x, half_turn.y, half_turn.z};
    momentum = middle * 2 - momentum;
  }
  return turn;
}

struct Body : BodyState {
  const Shape* shape = nullptr;  // null in an empty slot
  int32_t slot = HK_NONE;
  uint32_t motion = HK_STATIC, flags = 0, layers = 0, ignores = 0;

  // The current step. Times count seconds from its start.
  bool moving = false;    // awake and dynamic, or kinematic and not still
  bool launched = false;  // moving when Jolt's solver ran
  bool staged = false;    // in that solver
  bool crowded = false;   // something lies near its path
  bool held = false;      // by a contact or a joint
  bool turning = true;
  double time = 0;  // to which its state has come
  Vec travel{};     // the velocity of its path, which may also correct an overlap
  Vec gain{};       // the velocity that gravity and force gave it
  Bounds swept;     // over the rest of the step, with half the margin

  // Derived from the state.
  Pose pose;
  Bounds bounds;

  // The broadphase's. None of it affects a result.
  Bounds padded;
  double padded_speed = 0;           // for which they were made
  std::vector<Neighbor> neighbors;   // by slot; a static body keeps none
  Bounds ray_room = Bounds::at({});  // around its short rays, in the shape's frame
  bool cramped = false;              // whether one of those has left the padded bounds

  double inverse_mass = 0, reach = 0;
  double stride = kMargin;  // a pair that moves less than this in a step needs no sweep, unless it bounces
  Vec pivot{};              // the centre of mass, in the shape's frame
  Vec inertia{}, inverse_inertia{};
  Quat inertia_axes = kNoTurn;
  double friction = 0, restitution = 0;
  uint64_t surface = 0;
  int32_t joint_count = 0;

  Body() = default;
  Body(int32_t at, const Shape& form, const hk_body_def& def, const hk_state& state)
      : shape(&form),
        slot(at),
        motion(def.motion),
        flags(def.flags),
        layers(def.layers),
        ignores(def.ignores),
        friction(def.friction),
        restitution(def.restitution),
        surface(def.surface) {
    if (!is_static()) {
      pivot = def.center;
      velocity = state.velocity;
      spin = state.spin;
    }
    if (is_dynamic()) {
      inverse_mass = 1 / def.mass;
      inertia = def.inertia;
      inverse_inertia = {1 / inertia.x, 1 / inertia.y, 1 / inertia.z};
      inertia_axes = def.inertia_axes;
      stride = std::min(kMargin, form.thickness() / 2);
    }
    reach = form.reach(pivot);
    place({state.position, state.rotation});
  }

  bool is_static() const { return motion == HK_STATIC; }
  bool is_dynamic() const { return motion == HK_DYNAMIC; }
  bool is_asleep() const { return next_sleeper != HK_NONE; }
  bool is_tangible() const { return (flags & (HK_SENSOR | HK_LIQUID)) == 0; }
  bool ignores_layers_of(const Body& other) const { return ((ignores & other.layers) | (other.ignores & layers)) != 0; }
  bool is_near(const Body& other) const { return bounds.padded(kMargin).overlaps(other.bounds); }

  void place(const hk_pose& where) {
    rotation = where.rotation;
    center = where.position + Basis::of(rotation) * pivot;
    derive();
    stand_still();
  }

  void derive() {
    pose.basis = Basis::of(rotation);
    pose.origin = center - pose.basis * pivot;
    bounds = shape->kind() == HK_PLANE ? Bounds::around({}, splat(kHuge)) : shape->bounds().placed(pose);
  }

  void stand_still() {
    moving = launched = staged = crowded = held = false;
    turning = true;
    time = 0;
    travel = gain = {};
    swept = bounds.padded(kMargin / 2);
  }

  Basis principal_axes() const { return inertia_axes.w == 1 ? pose.basis : pose.basis * Basis::of(inertia_axes); }
  Vec spin_from(const Vec& angular_impulse) const {
    const Basis axes = principal_axes();
    return axes * (axes.undo(angular_impulse) * inverse_inertia);
  }

  // The spin of its path, in as far as that moves its surface.
  Vec path_spin() const { return moving && turning && reach != 0 ? spin : Vec{}; }

  void sweep_until(double end) {
    // The spin of a tumbling body wanders, so allow for more than it has now.
    const double swing = std::min(1.5 * length(path_spin()) * (end - time), 2.0) * reach;
    swept = bounds.swept(travel * (end - time)).padded(swing + kMargin / 2);
  }

  // Its shape's pose at a time, measured from a point near it.
  Pose pose_at(double when, const Vec& from) const {
    Vec momentum{};
    const Basis basis = when == time || is_zero(path_spin()) ? pose.basis : Basis::of(rotation_at(when, momentum));
    return {basis, (center - from) + travel * (when - time) - basis * pivot};
  }

  void advance(double when) {
    if (!moving || when == time) return;
    center += travel * (when - time);
    Vec momentum{};
    const bool turns = turning && !is_zero(spin);
    if (turns) rotation = rotation_at(when, momentum);
    derive();
    if (turns && is_dynamic()) spin = principal_axes() * (momentum * inverse_inertia);
    time = when;
  }

 private:
  Quat rotation_at(double when, Vec& momentum) const {
    if (!is_dynamic()) return normalized(turn_by(spin * (when - time)) * rotation);
    momentum = principal_axes().undo(spin) * inertia;
    const Quat turn = tumble(inverse_inertia, momentum, when - time);
    return normalized(rotation * (inertia_axes.w == 1 ? turn : inertia_axes * turn * inverse(inertia_axes)));
  }
};

using Bodies = std::vector<Body>;

// Visits a list that does not change meanwhile. A thousand bodies outgrow the processor's cache, so
// each is fetched ahead of its turn.
template <class Visit>
void each_body(const std::vector<Body*>& list, Visit visit) {
  constexpr size_t kAhead = 3;
  constexpr size_t kLine = 64;
  for (size_t i = 0; i < list.size(); i++) {
    const auto* next = reinterpret_cast<const char*>(list[std::min(i + kAhead, list.size() - 1)]);
#pragma GCC unroll 16
    for (size_t offset = 0; offset < sizeof(Body); offset += kLine) __builtin_prefetch(next + offset);
    visit(*list[i]);
  }
}

inline uint64_t pair_key(int32_t a, int32_t b) { return uint64_t(std::min(a, b)) << 32U | uint32_t(std::max(a, b)); }

}  // namespace hoverkit::jolt

#endif
