// Sets of slots that grow by merging.
#ifndef HOVERKIT_JOLT_GROUPS_H
#define HOVERKIT_JOLT_GROUPS_H

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace hoverkit::jolt {

// A group's leader is its lowest slot, whatever the order of merging.
class Groups {
 public:
  void reset(size_t slots) {
    parents_.resize(slots);
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  int32_t leader(int32_t slot) {
    while (parents_[slot] != slot) slot = parents_[slot] = parents_[parents_[slot]];
    return slot;
  }

  void merge(int32_t a, int32_t b) {
    a = leader(a);
    b = leader(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<int32_t> parents_;
};

}  // namespace hoverkit::jolt

#endif
