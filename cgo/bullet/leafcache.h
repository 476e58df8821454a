// The leaves of a shape's tree that lie around one body, shared by its rays and its hull.
#ifndef HOVERKIT_BULLET_LEAFCACHE_H
#define HOVERKIT_BULLET_LEAFCACHE_H

#include "bvh.h"

namespace hoverkit::bullet {

// It yields exactly what the Bvh would, in the same order.
class LeafCache {
 public:
  // When box has left the cached region, the cache refills from roomier(), which should hold it.
  template <class Roomier, class Visit>
  void each_in(const Bvh& tree, const FloatBounds& box, Roomier roomier, Visit visit) {
    if (!region_.contains(box)) refill(tree, roomier(), box);
    if (count_ > kMaxLeaves) {
      tree.each_in(box, [&](const Bvh::Node& leaf) {
        visit(leaf.item);
        return true;
      });
      return;
    }
    for (size_t first = 0; first < blocks_.size(); first += kBlocksPerMask) {
      for (uint32_t mask = overlaps(first, box); mask != 0; mask &= mask - 1) {
        const auto bit = static_cast<size_t>(__builtin_ctz(mask));
        visit(blocks_[first + bit / kLanes].items[bit % kLanes]);
      }
    }
  }

 private:
  static constexpr size_t kLanes = 4;
  static constexpr size_t kBlocksPerMask = 8;
  static constexpr size_t kMaxLeaves = 96;  // beyond this the tree is as quick as the list

  using Floats = float __attribute__((vector_size(16)));
  using Bits = uint32_t __attribute__((vector_size(16)));

  // Four leaves, side by side for the processor's vector unit.
  struct Block {
    Floats low[3], high[3];
    int32_t items[kLanes];
  };

  uint32_t overlaps(size_t first, const FloatBounds& box) const {
    Bits found = {0, 0, 0, 0};
    Bits bits = {1, 2, 4, 8};
    for (size_t i = first; i < std::min(first + kBlocksPerMask, blocks_.size()); i++, bits <<= kLanes) {
      const Block& block = blocks_[i];
      const auto on = [&](int axis) {
        return (block.low[axis] <= box.high[axis]) & (block.high[axis] >= box.low[axis]);
      };
      found |= bits & reinterpret_cast<Bits>(on(0) & on(1) & on(2));
    }
    return found[0] | found[1] | found[2] | found[3];
  }

  void refill(const Bvh& tree, Bounds region, const FloatBounds& box) {
    region.add(box.widened());
    region_ = FloatBounds(region);
    blocks_.clear();
    count_ = 0;
    tree.each_in(region_, [this](const Bvh::Node& leaf) {
      const size_t lane = count_ % kLanes;
      if (lane == 0) {
        // Spare lanes compare false with everything.
        const Floats none = {NAN, NAN, NAN, NAN};
        blocks_.push_back({{none, none, none}, {none, none, none}, {}});
      }
      for (int axis = 0; axis < 3; axis++) {
        blocks_.back().low[axis][lane] = leaf.box.low[axis];
        blocks_.back().high[axis][lane] = leaf.box.high[axis];
      }
      blocks_.back().items[lane] = leaf.item;
      return ++count_ <= kMaxLeaves;
    });
  }

  FloatBounds region_;
  uint32_t count_ = 0;
  std::vector<Block> blocks_;
};

}  // namespace hoverkit::bullet

#endif
