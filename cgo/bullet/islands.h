// Groups the awake bodies that contacts and joints tie together.
#ifndef HOVERKIT_BULLET_ISLANDS_H
#define HOVERKIT_BULLET_ISLANDS_H

#include <vector>

#include "joint.h"
#include "patch.h"

namespace hoverkit::bullet {

// Each list keeps the order of its slots or keys.
struct Island {
  std::vector<Body*> bodies;  // the dynamic ones
  std::vector<Patch*> patches;
  std::vector<Joint*> joints;
};

class Islands {
 public:
  // Marks the bodies that it groups as held.
  void build(Bodies& bodies, Patches& patches, std::vector<Joint>& joints) {
    used_ = 0;
    members_.clear();
    links_.resize(bodies.size());
    for (const Patch& patch : patches) unite(bodies, patch.a, patch.b);
    for (const Joint& joint : joints) {
      if (joint.exists()) unite(bodies, joint.def().a, joint.def().b);
    }

    std::sort(members_.begin(), members_.end());
    for (const int32_t slot : members_) {
      links_[slot].island = root(slot) == slot ? open_island() : links_[root(slot)].island;
      islands_[links_[slot].island].bodies.push_back(&bodies[slot]);
    }
    for (Patch& patch : patches) {
      if (Island* island = island_of(bodies, patch.a, patch.b)) island->patches.push_back(&patch);
    }
    for (Joint& joint : joints) {
      Island* island = joint.exists() ? island_of(bodies, joint.def().a, joint.def().b) : nullptr;
      if (island != nullptr) island->joints.push_back(&joint);
    }
  }

  Island* begin() { return islands_.data(); }
  Island* end() { return islands_.data() + used_; }

 private:
  struct Link {
    int32_t parent = 0;  // the root is an island's lowest slot
    size_t island = 0;
  };

  static bool is_awake(const Bodies& bodies, int32_t slot) { return slot != HK_NONE && bodies[slot].is_awake(); }

  void unite(Bodies& bodies, int32_t a, int32_t b) {
    for (const int32_t slot : {a, b}) {
      if (!is_awake(bodies, slot) || bodies[slot].held) continue;
      bodies[slot].held = true;
      links_[slot].parent = slot;
      members_.push_back(slot);
    }
    if (!is_awake(bodies, a) || !is_awake(bodies, b)) return;
    const int32_t root_a = root(a);
    const int32_t root_b = root(b);
    links_[std::max(root_a, root_b)].parent = std::min(root_a, root_b);
  }

  int32_t root(int32_t slot) {
    while (links_[slot].parent != slot) {
      links_[slot].parent = links_[links_[slot].parent].parent;
      slot = links_[slot].parent;
    }
    return slot;
  }

  size_t open_island() {
    if (used_ == islands_.size()) islands_.emplace_back();
    islands_[used_].bodies.clear();
    islands_[used_].patches.clear();
    islands_[used_].joints.clear();
    return used_++;
  }

  Island* island_of(const Bodies& bodies, int32_t a, int32_t b) {
    const int32_t slot = is_awake(bodies, a) ? a : b;
    return is_awake(bodies, slot) ? &islands_[links_[slot].island] : nullptr;
  }

  std::vector<Link> links_;  // by slot
  std::vector<int32_t> members_;
  std::vector<Island> islands_;  // kept beyond used_ for their buffers
  size_t used_ = 0;
};

}  // namespace hoverkit::bullet

#endif
