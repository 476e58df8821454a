// A first guess for the solver that carries the weight of a stack straight down to the ground.
#ifndef HOVERKIT_BULLET_FOOTING_H
#define HOVERKIT_BULLET_FOOTING_H

#include <tuple>

#include "islands.h"

namespace hoverkit::bullet {

// The solver passes load on by one body an iteration, so a tall stack sways and a heavy body
// crushes a light one. Footing goes from the top down, bringing each body to rest on those below
// and handing them the load. It keeps the result only if the island really does come to rest.
class Footing {
 public:
  void improve(const Island& island, const Bodies& bodies, double dt) {
    if (island.bodies.size() < 2 || !island.joints.empty() || !measure(island, bodies, dt)) return;
    double before = 0;
    for (const Load& load : loads_) before += load.energy();
    if (before < square(kSettled) / loads_[0].inverse_mass) return;

    std::sort(props_.begin(), props_.end(), [](const Prop& p, const Prop& q) {
      return std::tie(q.height, p.upper, p.order) < std::tie(p.height, q.upper, q.order);
    });
    double after = 0;
    for (const Load& load : loads_) after += load.propped ? 0 : load.energy();
    for (Prop* first = props_.data(); first != props_.data() + props_.size();) {
      Prop* last = std::find_if(first, props_.data() + props_.size(), [&](auto& p) { return p.upper != first->upper; });
      after += hold(loads_[first->upper], first, last);
      if (after > before / 2) return;
      first = last;
    }
    for (const Prop& prop : props_) {
      prop.point->impulse = prop.impulse;
      prop.point->friction = prop.friction * prop.side;
    }
  }

 private:
  static constexpr double kSettled = 1e-7;  // m/s

  // A body, with its velocity over the ground.
  struct Load {
    Vec velocity, spin;
    Matrix inverse_inertia;
    double inverse_mass;
    bool propped;

    void push(const Vec& arm, const Vec& impulse) {
      velocity += impulse * inverse_mass;
      spin += inverse_inertia * arm.cross(impulse);
    }
    double give(const Vec& arm, const Vec& direction) const {
      return inverse_mass + arm.cross(direction).dot(inverse_inertia * arm.cross(direction));
    }
    double energy() const { return velocity.length2() / inverse_mass + spin.dot(inverse_inertia.inverse() * spin); }
  };

  // A point of contact, as the upper of its bodies sees it.
  struct Prop {
    Vec arm, lower_arm, normal, friction;
    double impulse, coefficient, height, side;
    ContactPoint* point;
    int upper, lower, order;
    double mass = 0, sliding_mass = 0;
  };

  // Returns false unless the island stands on ground that moves as one.
  bool measure(const Island& island, const Bodies& bodies, double dt) {
    const Body* ground = nullptr;
    for (const Patch* patch : island.patches) {
      const Body& base = bodies[patch->b];
      if (base.is_dynamic()) continue;
      if (ground != nullptr && ground != &base && (ground->moving || base.moving)) return false;
      ground = &base;
    }
    if (ground == nullptr) return false;

    loads_.clear();
    index_.resize(bodies.size());
    for (const Body* body : island.bodies) {
      index_[body->slot] = static_cast<int>(loads_.size());
      const Vec carried =
          ground->velocity + ground->spin.cross(body->center - ground->center) + chord_correction(*body, *ground, dt);
      loads_.push_back({body->velocity - carried, body->spin - ground->spin, body->world_inverse_inertia(),
                        body->inverse_mass, false});
    }
    props_.clear();
    for (Patch* patch : island.patches) add_props(*patch, bodies, *island.bodies[0]);
    return true;
  }

  void add_props(Patch& patch, const Bodies& bodies, const Body& datum) {
    const Body& a = bodies[patch.a];
    const Body& b = bodies[patch.b];
    const int index_a = index_[a.slot];
    const int index_b = b.is_dynamic() ? index_[b.slot] : HK_NONE;
    const double height_a = datum.gain.dot(datum.center - a.center);
    const double height_b = datum.gain.dot(datum.center - b.center);
    const double coefficient = std::sqrt(a.friction * b.friction);
    for (ContactPoint& point : patch) {
      const Vec impulse = patch.normal * point.impulse + point.friction;
      loads_[index_a].push(point.arm_a, impulse);
      if (index_b != HK_NONE) loads_[index_b].push(point.arm_b, -impulse);
      if (point.gap > kTouch / 2) continue;
      const int order = static_cast<int>(props_.size());
      if (index_b == HK_NONE || height_a > height_b) {
        props_.push_back({point.arm_a, point.arm_b, patch.normal, point.friction, point.impulse, coefficient, height_a,
                          1, &point, index_a, index_b, order});
      } else {
        props_.push_back({point.arm_b, point.arm_a, -patch.normal, -point.friction, point.impulse, coefficient,
                          height_b, -1, &point, index_b, index_a, order});
      }
      loads_[props_.back().upper].propped = true;
    }
  }

  // Stops a body on its props as if they stood still, and returns the energy that it keeps.
  double hold(Load& load, Prop* first, Prop* last) {
    const bool on_one = std::all_of(first, last, [&](const Prop& prop) { return prop.lower == first->lower; });
    const int sweeps = on_one && last - first >= 3 ? 40 : 4;
    for (Prop* prop = first; prop != last; prop++) {
      Vec u = zero();
      Vec v = zero();
      btPlaneSpace1(prop->normal, u, v);
      prop->mass = 1 / load.give(prop->arm, prop->normal);
      prop->sliding_mass = 1 / std::max(load.give(prop->arm, u), load.give(prop->arm, v));
    }
    for (int i = 0; i < sweeps; i++) {
      double change2 = 0;
      for (Prop* prop = first; prop != last; prop++) change2 += bear(load, *prop);
      if (change2 * square(load.inverse_mass) < square(kSettled / 10)) break;
    }
    for (const Prop* prop = first; prop != last; prop++) {
      if (prop->lower == HK_NONE) continue;
      const Vec added =
          prop->normal * (prop->impulse - prop->point->impulse) + prop->friction - prop->point->friction * prop->side;
      loads_[prop->lower].push(prop->lower_arm, -added);
    }
    return load.energy();
  }

  static double bear(Load& load, Prop& prop) {
    const Vec velocity = load.velocity + load.spin.cross(prop.arm);
    const double rising = velocity.dot(prop.normal);
    const double impulse = std::max(0.0, prop.impulse - rising * prop.mass);
    Vec friction = prop.friction - (velocity - prop.normal * rising) * prop.sliding_mass;
    const double limit = prop.coefficient * impulse;
    if (friction.length2() > square(limit)) friction *= limit / friction.length();
    const Vec change = prop.normal * (impulse - prop.impulse) + friction - prop.friction;
    load.push(prop.arm, change);
    prop.impulse = impulse;
    prop.friction = friction;
    return change.length2();
  }

  std::vector<Load> loads_;
  std::vector<Prop> props_;
  std::vector<int> index_;  // into loads_, by slot
};

}  // namespace hoverkit::bullet

#endif
