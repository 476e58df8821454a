// A rigid body, and its path through the current step.
#ifndef HOVERKIT_BULLET_BODY_H
#define HOVERKIT_BULLET_BODY_H

#include <memory>
#include <vector>

#include "bodytree.h"
#include "leafcache.h"
#include "shape.h"
#include "tumble.h"

namespace hoverkit::bullet {

// Surfaces this close are in contact.
constexpr double kTouch = 1e-3;
// Surfaces this close get a contact in case the solver drives them together.
constexpr double kMargin = 4e-3;

// All of a body that a snapshot holds.
struct BodyState {
  Vec center = zero();  // of mass, in the world
  Quat rotation{0, 0, 0, 1};
  Vec velocity = zero();
  Vec spin = zero();
  double rest_time = 0;
  int32_t next_sleeper = HK_NONE;  // a sleeping island is a ring; HK_NONE when awake
  int32_t slot = HK_NONE;
};

struct Path {
  Vec shift = zero();    // of the centre of mass
  Vec twist = zero();    // a small turn out of overlap, which is not motion
  double spin_time = 0;  // how long the body turns freely
};

struct NearbyLeaves : LeafCache {
  int32_t slot = HK_NONE;  // of the neighbour whose leaves they are
};

struct Body : BodyState {
  const Shape* shape = nullptr;  // null in an empty slot
  uint32_t motion = HK_STATIC, flags = 0, layers = 0, ignores = 0;

  // The current step.
  bool moving = false;  // awake and dynamic, or kinematic and not still
  bool held = false;    // by a contact or a joint
  Path path;
  Vec gain = zero();  // the velocity that gravity and force gave it
  Bounds swept;

  // Derived from the state.
  Transform pose = identity();  // of the shape
  Bounds bounds;

  // The broadphase's. None of it affects a result.
  Bounds padded;
  std::vector<NearbyLeaves> caches;
  std::vector<int32_t> neighbors;        // by slot; a static body keeps none
  Bounds ray_room = Bounds::at(zero());  // around its short rays, in the shape's frame
  bool cramped = false;                  // whether one of those has left the padded bounds
  btDbvtNode* leaf = nullptr;

  double inverse_mass = 0, reach = 0, thickness = kHuge;
  Vec pivot = zero();  // the centre of mass, in the shape's frame
  Vec inverse_inertia = zero(), coupling = zero();
  bool skewed = false;  // whether inertia_axes turns
  int32_t joint_count = 0;
  double friction = 0, restitution = 0;
  uint64_t surface = 0;
  Quat inertia_axes{0, 0, 0, 1};

  Body() = default;
  Body(int32_t at, const Shape& form, const hk_body_def& def, const hk_state& state)
      : shape(&form),
        motion(def.motion),
        flags(def.flags),
        layers(def.layers),
        ignores(def.ignores),
        friction(def.friction),
        restitution(def.restitution),
        surface(def.surface) {
    slot = at;
    if (motion != HK_STATIC) {
      pivot = vec(def.center);
      velocity = vec(state.velocity);
      spin = vec(state.spin);
    }
    if (is_dynamic()) {
      inverse_mass = 1 / def.mass;
      inverse_inertia = splat(1) / vec(def.inertia);
      coupling = euler_coupling(vec(def.inertia));
      inertia_axes = quat(def.inertia_axes);
      skewed = std::abs(inertia_axes.w()) != 1;
      thickness = form.thickness();
    }
    reach = form.reach(pivot);
    place({state.position, state.rotation});
  }

  bool is_dynamic() const { return motion == HK_DYNAMIC; }
  bool is_asleep() const { return next_sleeper != HK_NONE; }
  bool is_awake() const { return is_dynamic() && !is_asleep(); }
  bool is_tangible() const { return (flags & (HK_SENSOR | HK_LIQUID)) == 0; }
  bool ignores_layers_of(const Body& other) const { return ((ignores & other.layers) | (other.ignores & layers)) != 0; }

  // The cache for a neighbour's tree.
  LeafCache& leaves_of(int32_t neighbor) {
    for (NearbyLeaves& cache : caches) {
      if (cache.slot == neighbor) return cache;
    }
    caches.emplace_back().slot = neighbor;
    return caches.back();
  }

  void place(const hk_pose& where) {
    rotation = quat(where.rotation);
    center = vec(where.position) + Matrix(rotation) * pivot;
    derive();
    stand_still();
  }

  void derive() {
    pose.setRotation(rotation);
    pose.setOrigin(center - pose.getBasis() * pivot);
    bounds = shape->is_plane() ? Bounds::around(zero(), splat(kHuge)) : shape->bounds().placed(pose);
  }

  void stand_still() {
    moving = false;
    path = {};
    gain = zero();
    swept = bounds.padded(kMargin);
  }

  // From the principal axes to the world's.
  [[gnu::always_inline]] Matrix principal_axes() const {
    return skewed ? pose.getBasis() * Matrix(inertia_axes) : pose.getBasis();
  }
  Matrix world_inverse_inertia() const {
    const Matrix axes = principal_axes();
    return axes.scaled(inverse_inertia).timesTranspose(axes);
  }

  // The path's rotation vector, to first order.
  Vec turn() const { return spin * path.spin_time + path.twist; }

  [[gnu::flatten]] void set_path(const Path& next) {
    path = next;
    // The spin of a tumbling body wanders, so allow for more than it has now.
    const double swing = (shape->kind() == HK_SPHERE ? 1 : 1.5) * turn().length();
    swept = bounds.swept(path.shift).padded(std::min(swing, 2.0) * reach + kMargin);
  }

  // Its rotation after a share of its path; own_spin becomes its spin then, in principal axes.
  Quat rotation_at(double share, Vec& own_spin) const {
    Quat result = rotation;
    if (is_dynamic()) {
      const Tumble free = tumble(coupling, spin * principal_axes(), path.spin_time * share);
      own_spin = free.spin;
      result *= skewed ? inertia_axes * free.turn * inertia_axes.inverse() : free.turn;
    } else {
      result = rotation_by(spin * (path.spin_time * share)) * result;
    }
    if (!path.twist.isZero()) result = rotation_by(path.twist * share) * result;
    return result.normalized();
  }

  // Its shape's pose after a share of its path, measured from an origin near it, for precision.
  Transform pose_at(double share, const Vec& origin) const {
    Vec unused = zero();
    const bool turns = share != 0 && !visible_turn().isZero();
    const Matrix basis = turns ? Matrix(rotation_at(share, unused)) : pose.getBasis();
    return Transform(basis, (center - origin) + path.shift * share - basis * pivot);
  }

  [[gnu::flatten]] void follow_path() {
    center += path.shift;
    if (turn().isZero()) {
      derive();
      return;
    }
    Vec own_spin = zero();
    rotation = rotation_at(1, own_spin);
    derive();
    if (is_dynamic()) spin = principal_axes() * own_spin;
  }

  // The share of its rotation that moves its surface: none, for a sphere about its centre.
  Vec visible_turn() const { return reach != 0 || shape->is_plane() ? turn() : zero(); }
};

// A body moves straight within a step, while the deck under it moves in an arc. To stay in place
// it must follow the chord, in as far as it shares the deck's spin.
inline Vec chord_correction(const Body& a, const Body& b, double dt) {
  if (b.spin.isZero()) return zero();
  const double shared = std::clamp(a.spin.dot(b.spin) / b.spin.length2(), 0.0, 1.0);
  const Vec turn = b.spin * (shared * dt);
  if (!(turn.length2() < 0.25)) return zero();
  const Vec inward = turn.cross(turn.cross(a.center - b.center));
  return (inward / 2 + turn.cross(inward) / 6) / dt;
}

// The overlap beyond which a path is cut short.
inline double deepest_allowed(const Body& a, const Body& b) {
  return std::min(0.2 * std::min(a.thickness, b.thickness), 0.02);
}

using Bodies = std::vector<Body>;

}  // namespace hoverkit::bullet

#endif
