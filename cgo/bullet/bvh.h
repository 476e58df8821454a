// An immutable bounding-volume tree over a shape's parts, safe to walk from many threads.
#ifndef HOVERKIT_BULLET_BVH_H
#define HOVERKIT_BULLET_BVH_H

#include <array>
#include <vector>

#include "quad.h"

namespace hoverkit::bullet {

// Each node is a Quad. An item below zero is the complement of another node's index.
class Bvh {
 public:
  Bvh() = default;

  // box_of gives the Bounds of each of count items.
  template <class BoxOf>
  Bvh(int32_t count, BoxOf box_of) {
    std::vector<Leaf> leaves(count);
    for (int32_t i = 0; i < count; i++) leaves[i] = {FloatBounds(box_of(i)), i};
    nodes_.reserve(leaves.size() / 3 + kMaxDepth);
    build(leaves.data(), leaves.data() + count);
  }

  // Gives each item the number that a function returns for it, asking for neighbours in turn.
  template <class Renumber>
  void renumber(Renumber number_of) {
    for (Quad& node : nodes_) {
      for (int lane = 0; lane < Quad::kLanes; lane++) {
        if (node.is_used(lane) && node.items[lane] >= 0) node.items[lane] = number_of(node.items[lane]);
      }
    }
  }

  // Visits the node and lane of each item that overlaps a box, in an order that is the same for any
  // box, until visit returns false.
  template <class Visit>
  bool each_in(const FloatBounds& box, Visit visit, int32_t index = 0) const {
    const Quad& node = nodes_[index];
    for (uint32_t mask = lane_mask(node.overlaps(box)); mask != 0; mask &= mask - 1) {
      const int lane = __builtin_ctz(mask);
      if (!(node.items[lane] < 0 ? each_in(box, visit, ~node.items[lane]) : visit(node, lane))) return false;
    }
    return true;
  }

  // Visits the items whose distances(Quad) are within limit, roughly nearest first. The visitor may
  // lower the limit.
  template <class Distances, class Visit>
  void each_nearest(const Distances& distances, const double& limit, Visit visit) const {
    struct Pending {
      int32_t item;
      float distance;
    };
    std::array<Pending, 3 * kMaxDepth + 1> stack;  // written before it is read
    size_t size = 0;
    stack[size++] = {~0, 0};
    while (size > 0) {
      const Pending next = stack[--size];
      if (next.distance > limit) continue;
      if (next.item >= 0) {
        visit(next.item);
        continue;
      }
      const Quad& node = nodes_[~next.item];
      const Floats found = distances(node);
      const size_t first = size;
      for (uint32_t mask = lane_mask(found < INFINITY); mask != 0; mask &= mask - 1) {
        const int lane = __builtin_ctz(mask);
        size_t at = size++;
        for (; at > first && stack[at - 1].distance < found[lane]; at--) stack[at] = stack[at - 1];
        stack[at] = {node.items[lane], found[lane]};
      }
    }
  }

 private:
  static constexpr size_t kMaxDepth = 16;  // every level quarters its items

  struct Leaf {
    FloatBounds box;
    int32_t item = 0;
  };

  FloatBounds build(Leaf* first, Leaf* last) {
    const size_t index = nodes_.size();
    nodes_.emplace_back();
    std::array<Leaf*, Quad::kLanes + 1> cuts = {first, first, first, first, last};
    if (last - first <= Quad::kLanes) {
      for (int lane = 1; lane < Quad::kLanes; lane++) cuts[lane] = std::min(first + lane, last);
    } else {
      cuts[2] = halve(first, last);
      cuts[1] = halve(first, cuts[2]);
      cuts[3] = halve(cuts[2], last);
    }
    FloatBounds whole;
    for (int lane = 0; lane < Quad::kLanes; lane++) {
      if (cuts[lane] == cuts[lane + 1]) continue;
      Leaf child = *cuts[lane];
      if (cuts[lane + 1] - cuts[lane] > 1) {
        child.item = ~static_cast<int32_t>(nodes_.size());
        child.box = build(cuts[lane], cuts[lane + 1]);
      }
      nodes_[index].set(lane, child.box, child.item);
      whole.add(child.box);
    }
    return whole;
  }

  // Cuts across the widest spread of centres, after a whole number of nodes' worth of items.
  static Leaf* halve(Leaf* first, Leaf* last) {
    if (last - first <= Quad::kLanes) return last;
    FloatBounds centers;
    for (const Leaf* leaf = first; leaf != last; leaf++) {
      const Floats center = leaf->box.low + leaf->box.high;
      centers.add({center, center});
    }
    const int axis = centers.widened().half().maxAxis();
    Leaf* middle = first + (last - first + Quad::kLanes) / (2 * Quad::kLanes) * Quad::kLanes;
    std::nth_element(first, middle, last, [axis](const Leaf& a, const Leaf& b) {
      return a.box.low[axis] + a.box.high[axis] < b.box.low[axis] + b.box.high[axis];
    });
    return middle;
  }

  std::vector<Quad> nodes_;
};

}  // namespace hoverkit::bullet

#endif
