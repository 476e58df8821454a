// Everything in a world, and the edits to it between steps.
#ifndef HOVERKIT_BULLET_SPACE_H
#define HOVERKIT_BULLET_SPACE_H

#include <set>
#include <utility>

#include "encounter.h"
#include "joint.h"
#include "patch.h"

namespace hoverkit::bullet {

struct Space {
  Bodies bodies;
  std::vector<Joint> joints;
  Patches patches;
  Broadphase broadphase{bodies};
  std::multiset<uint64_t> joined;  // the keys of pairs that a joint keeps from colliding

  bool can_collide(const Body& a, const Body& b) const {
    return (a.is_dynamic() || b.is_dynamic()) && a.is_tangible() && b.is_tangible() && !a.ignores_layers_of(b) &&
           (a.joint_count == 0 || b.joint_count == 0 || joined.count(pair_key(a.slot, b.slot)) == 0);
  }

  // Wakes a body with all that fell asleep with it.
  void wake(int32_t slot) {
    while (slot != HK_NONE) {
      Body& body = bodies[slot];
      body.rest_time = 0;
      slot = std::exchange(body.next_sleeper, HK_NONE);
    }
  }

  void add_body(int32_t slot, const Shape& shape, const hk_body_def& def, const hk_state& state) {
    if (bodies.size() <= static_cast<size_t>(slot)) bodies.resize(slot + size_t{1});
    bodies[slot] = Body(slot, shape, def, state);
    broadphase.add(bodies[slot]);
    wake_around(bodies[slot]);
  }

  void remove_body(int32_t slot) {
    part(slot);
    broadphase.remove(bodies[slot]);
    bodies[slot] = Body();
  }

  void teleport(int32_t slot, const hk_pose& pose) {
    Body& body = bodies[slot];
    part(slot);
    body.place(pose);
    refile(body);
    wake_around(body);
    if (body.joint_count == 0) return;
    for (const Joint& joint : joints) {
      if (joint.exists() && (joint.def().a == slot || joint.def().b == slot)) wake_ends(joint);
    }
  }

  // Tells the broadphase that a body has been put somewhere else.
  void refile(Body& body) {
    if (body.motion != HK_STATIC) {
      broadphase.cover(body, body.swept);
      return;
    }
    broadphase.remove(body);
    broadphase.add(body);
  }

  void add_joint(int32_t slot, const hk_joint_def& def) {
    if (joints.size() <= static_cast<size_t>(slot)) joints.resize(slot + size_t{1});
    if (def.b != HK_NONE && def.collide == 0) joined.insert(pair_key(def.a, def.b));
    joints[slot] = Joint(slot, def);
    count_ends(joints[slot], 1);
  }

  void remove_joint(int32_t slot) {
    const hk_joint_def& def = joints[slot].def();
    if (def.b != HK_NONE && def.collide == 0) joined.erase(joined.find(pair_key(def.a, def.b)));
    count_ends(joints[slot], -1);
    joints[slot] = Joint();
  }

  void set_motor(int32_t slot, const hk_motor& motor) {
    joints[slot].motor = motor;
    wake_ends(joints[slot]);
  }

  void wake_ends(const Joint& joint) {
    wake(joint.def().a);
    wake(joint.def().b);
  }

 private:
  void count_ends(const Joint& joint, int32_t change) {
    for (const int32_t end : {joint.def().a, joint.def().b}) {
      if (end != HK_NONE) bodies[end].joint_count += change;
    }
    wake_ends(joint);
  }

  // Ends a body's contacts, and wakes both sides.
  void part(int32_t slot) {
    wake(slot);
    const auto involves = [slot](const Patch& patch) { return patch.a == slot || patch.b == slot; };
    for (const Patch& patch : patches) {
      if (involves(patch)) wake(patch.a == slot ? patch.b : patch.a);
    }
    patches.erase(std::remove_if(patches.begin(), patches.end(), involves), patches.end());
  }

  // A dynamic body wakes what it meets when it steps. The others must do so on arrival.
  void wake_around(Body& body) {
    if (body.is_dynamic()) return;
    broadphase.each_in(body.swept, [&](int32_t slot) {
      Body& other = bodies[slot];
      if (!other.is_asleep() || !can_collide(body, other) || !other.swept.overlaps(body.swept)) return;
      Encounter(body, other).each_pair(kMargin, [&](const PiecePair&) { wake(slot); });
    });
  }
};

}  // namespace hoverkit::bullet

#endif
