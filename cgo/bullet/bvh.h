// An immutable bounding-volume tree over a shape's parts, safe to walk from many threads.
#ifndef HOVERKIT_BULLET_BVH_H
#define HOVERKIT_BULLET_BVH_H

#include <array>
#include <vector>

#include "algebra.h"

namespace hoverkit::bullet {

// Bounds in single precision, never smaller than those they were made from.
struct FloatBounds {
  std::array<float, 3> low{}, high{};

  FloatBounds() = default;
  explicit FloatBounds(const Bounds& box) {
    constexpr double kRounding = 2e-7;
    constexpr double kPad = 1e-6;
    for (int i = 0; i < 3; i++) {
      low[i] = static_cast<float>(box.low[i] - std::abs(box.low[i]) * kRounding - kPad);
      high[i] = static_cast<float>(box.high[i] + std::abs(box.high[i]) * kRounding + kPad);
    }
  }

  Bounds widened() const { return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}}; }

  // One branch, not six that the processor cannot predict.
  bool overlaps(const FloatBounds& other) const {
    return std::max({other.low[0] - high[0], low[0] - other.high[0], other.low[1] - high[1], low[1] - other.high[1],
                     other.low[2] - high[2], low[2] - other.high[2]}) <= 0;
  }
  bool contains(const FloatBounds& other) const {
    return low[0] <= other.low[0] && low[1] <= other.low[1] && low[2] <= other.low[2] && high[0] >= other.high[0] &&
           high[1] >= other.high[1] && high[2] >= other.high[2];
  }
};

class Bvh {
 public:
  struct Node {
    FloatBounds box;
    int32_t item = HK_NONE;  // HK_NONE for a branch, whose first child is the next node
    int32_t after = 0;       // the first node that is not below this one
  };

  Bvh() = default;

  // box_of gives the Bounds of each of count items.
  template <class BoxOf>
  Bvh(int32_t count, BoxOf box_of) {
    std::vector<Node> leaves(count);
    for (int32_t i = 0; i < count; i++) leaves[i] = {FloatBounds(box_of(i)), i, 0};
    nodes_.reserve(2 * leaves.size());
    if (count > 0) build(leaves.data(), leaves.data() + count);
  }

  // Visits the leaves that overlap a box, always in the same order, until visit returns false.
  template <class Visit>
  void each_in(const FloatBounds& box, Visit visit) const {
    for (size_t i = 0; i < nodes_.size();) {
      const Node& node = nodes_[i];
      if (!node.box.overlaps(box)) {
        i = node.after;
        continue;
      }
      if (node.item != HK_NONE && !visit(node)) return;
      i++;
    }
  }

  // Visits the items whose distance_to(Bounds) is within limit, roughly nearest first. The
  // visitor may lower the limit.
  template <class Distance, class Visit>
  void each_nearest(Distance distance_to, const double& limit, Visit visit) const {
    struct Pending {
      int32_t index;
      double distance;
    };
    const auto pending = [&](int32_t index) { return Pending{index, distance_to(nodes_[index].box.widened())}; };
    if (nodes_.empty()) return;
    std::array<Pending, kMaxDepth> stack;  // NOLINT(*-member-init): written before it is read
    size_t size = 0;
    stack[size++] = pending(0);
    while (size > 0) {
      const Pending next = stack[--size];
      if (next.distance > limit || next.distance >= kHuge) continue;
      if (nodes_[next.index].item != HK_NONE) {
        visit(nodes_[next.index].item);
        continue;
      }
      const Pending left = pending(next.index + 1);
      const Pending right = pending(nodes_[next.index + 1].after);
      const bool left_first = left.distance < right.distance;
      stack[size++] = left_first ? right : left;
      stack[size++] = left_first ? left : right;
    }
  }

 private:
  static constexpr size_t kMaxDepth = 40;  // every branch halves its items

  void build(Node* first, Node* last) {
    const size_t index = nodes_.size();
    if (last - first == 1) {
      nodes_.push_back(*first);
    } else {
      nodes_.emplace_back();
      Node* middle = first + (last - first) / 2;
      const int axis = widest_axis(first, last);
      std::nth_element(first, middle, last, [axis](const Node& a, const Node& b) {
        return a.box.low[axis] + a.box.high[axis] < b.box.low[axis] + b.box.high[axis];
      });
      build(first, middle);
      build(middle, last);
      const FloatBounds& left = nodes_[index + 1].box;
      const FloatBounds& right = nodes_[nodes_[index + 1].after].box;
      for (int i = 0; i < 3; i++) {
        nodes_[index].box.low[i] = std::min(left.low[i], right.low[i]);
        nodes_[index].box.high[i] = std::max(left.high[i], right.high[i]);
      }
    }
    nodes_[index].after = static_cast<int32_t>(nodes_.size());
  }

  static int widest_axis(const Node* first, const Node* last) {
    Bounds centers;
    for (; first != last; first++) centers.add(Bounds::at(first->box.widened().center()));
    return centers.half().maxAxis();
  }

  std::vector<Node> nodes_;
};

}  // namespace hoverkit::bullet

#endif
