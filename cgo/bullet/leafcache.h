// The leaves of a shape's tree that lie around one body, shared by its rays and its hull.
#ifndef HOVERKIT_BULLET_LEAFCACHE_H
#define HOVERKIT_BULLET_LEAFCACHE_H

#include <utility>

#include "bvh.h"

namespace hoverkit::bullet {

// It yields exactly what the Bvh would, in the same order.
class LeafCache {
 public:
  // When box has left the cached region, the cache refills from roomier(), which should hold it.
  template <class Roomier, class Visit>
  void each_in(const Bvh& tree, const FloatBounds& box, Roomier roomier, Visit visit) {
    if (!region_.contains(box)) refill(tree, FloatBounds(roomier()), box);
    if (crowded_) {
      each_in_tree(tree, box, visit);
      return;
    }
    const uint64_t mask = overlaps(box);
    recent_ |= mask;
    each_of(mask, visit);
  }

  // Visits the items that have been asked for since the last call, which will likely be again.
  template <class Visit>
  void each_recent(Visit visit) {
    each_of(std::exchange(recent_, 0), visit);
  }

  void prefetch() const { prefetch_range(quads_.data(), quads_.size() * sizeof(Quad)); }

 private:
  static constexpr size_t kMaxLeaves = 64;  // beyond this the tree is as quick as the list

  template <class Visit>
  void each_of(uint64_t mask, Visit& visit) const {
    for (; mask != 0; mask &= mask - 1) {
      const auto bit = static_cast<unsigned>(__builtin_ctzll(mask));
      visit(quads_[bit / Quad::kLanes].items[bit % Quad::kLanes]);
    }
  }

  uint64_t overlaps(const FloatBounds& box) const {
    uint64_t mask = 0;
    for (auto quad = quads_.rbegin(); quad != quads_.rend(); ++quad)
      mask = mask << Quad::kLanes | lane_mask(quad->overlaps(box));
    return mask;
  }

  template <class Visit>
  [[gnu::noinline]] static void each_in_tree(const Bvh& tree, const FloatBounds& box, Visit visit) {
    tree.each_in(box, [&](const Quad& node, int lane) {
      visit(node.items[lane]);
      return true;
    });
  }

  [[gnu::noinline]] void refill(const Bvh& tree, const FloatBounds& region, const FloatBounds& box) {
    region_ = region;
    region_.add(box);
    quads_.clear();
    recent_ = 0;
    size_t count = 0;
    crowded_ = !tree.each_in(region_, [&](const Quad& node, int lane) {
      if (count == kMaxLeaves) return false;
      if (count % Quad::kLanes == 0) {
        quads_.reserve(quads_.size() + 1);  // doubling would waste much of a fleet's memory
        quads_.emplace_back();
      }
      quads_.back().set(static_cast<int>(count++ % Quad::kLanes), node.box(lane), node.items[lane]);
      return true;
    });
    if (crowded_) quads_.clear();
  }

  FloatBounds region_;
  std::vector<Quad> quads_;
  uint64_t recent_ = 0;
  bool crowded_ = false;
};

}  // namespace hoverkit::bullet

#endif
