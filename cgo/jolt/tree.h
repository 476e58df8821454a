// A four-way tree of boxes over a shape's parts, and a cache of those around one body.
#ifndef HOVERKIT_JOLT_TREE_H
#define HOVERKIT_JOLT_TREE_H

#include "algebra.h"
//
#include <Jolt/Geometry/AABox4.h>

#include <array>
#include <vector>

namespace hoverkit::jolt {

// Four boxes, side by side for the processor's vector unit.
class Quad {
 public:
  std::array<int32_t, 4> items{};

  Quad() {
    low_.fill(JPH::Vec4::sReplicate(FLT_MAX));
    high_.fill(JPH::Vec4::sReplicate(-FLT_MAX));
  }

  void set(int lane, const JPH::AABox& box, int32_t item) {
    for (int i = 0; i < 3; i++) {
      low_[i][lane] = box.mMin[i];
      high_[i][lane] = box.mMax[i];
    }
    items[lane] = item;
  }

  JPH::AABox box(int lane) const {
    return {JPH::Vec3(low_[0][lane], low_[1][lane], low_[2][lane]),
            JPH::Vec3(high_[0][lane], high_[1][lane], high_[2][lane])};
  }

  // A bit for each lane.
  uint32_t overlaps(const JPH::AABox& box) const {
    return JPH::AABox4VsBox(box, low_[0], low_[1], low_[2], high_[0], high_[1], high_[2]).GetTrues();
  }

  // How far along a moving box first meets each lane, or FLT_MAX.
  JPH::Vec4 entries(const JPH::AABox& start, JPH::Vec3Arg inverse_direction) const {
    JPH::Vec4 enter = JPH::Vec4::sZero();
    JPH::Vec4 leave = JPH::Vec4::sReplicate(FLT_MAX);
    for (int i = 0; i < 3; i++) {
      const JPH::Vec4 to_low = (low_[i] - JPH::Vec4::sReplicate(start.mMax[i])) * inverse_direction[i];
      const JPH::Vec4 to_high = (high_[i] - JPH::Vec4::sReplicate(start.mMin[i])) * inverse_direction[i];
      const bool rising = inverse_direction[i] > 0;
      enter = JPH::Vec4::sMax(enter, rising ? to_low : to_high);
      leave = JPH::Vec4::sMin(leave, rising ? to_high : to_low);
    }
    enter *= 1 - 2e-6F;  // covers the rounding
    return JPH::Vec4::sSelect(JPH::Vec4::sReplicate(FLT_MAX), enter, JPH::Vec4::sLessOrEqual(enter, leave));
  }

 private:
  std::array<JPH::Vec4, 3> low_, high_;
};

template <class Visit>
JPH_INLINE void each_lane(uint32_t lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(__builtin_ctz(lanes));
}

// Immutable, so threads share it. A negative item is the complement of a node's index.
class Tree {
 public:
  Tree() = default;

  template <class BoundsOf>
  Tree(int32_t count, BoundsOf bounds_of) {
    std::vector<Leaf> leaves(count);
    for (int32_t i = 0; i < count; i++) leaves[i] = {narrow(bounds_of(i)), i};
    build(leaves.data(), leaves.size());
    nodes_.shrink_to_fit();
  }

  bool empty() const { return nodes_.empty(); }

  // Visits the node and the lane of each leaf that overlaps a box, always in the same order.
  template <class Visit>
  [[gnu::noinline]] void each_leaf_in(const JPH::AABox& box, Visit visit, int32_t index = 0) const {
    const Quad& node = nodes_[index];
    each_lane(node.overlaps(box), [&](int lane) {
      if (node.items[lane] < 0) {
        each_leaf_in(box, visit, ~node.items[lane]);
      } else {
        visit(node, lane);
      }
    });
  }

  template <class Visit>
  void each_in(const JPH::AABox& box, Visit visit) const {
    each_leaf_in(box, [&](const Quad& node, int lane) { visit(node.items[lane]); });
  }

  // Visits the items that a box meets on its way, near ones first. The visitor may lower the limit.
  template <class Visit>
  void each_along(const Bounds& start, const Vec& direction, const double& limit, Visit visit) const {
    const auto invert = [](double value) { return std::abs(value) > 1e-20 ? 1 / value : 1e20; };
    const JPH::Vec3 inverse = narrow(Vec{invert(direction.x), invert(direction.y), invert(direction.z)});
    const JPH::AABox box = narrow(start);
    struct Pending {
      float entry;
      int32_t item;
    };
    std::array<Pending, kMaxPending> stack;
    size_t size = 0;
    for (stack[size++] = {0, ~0}; size > 0;) {
      const Pending next = stack[--size];
      if (next.entry > limit) continue;
      if (next.item >= 0) {
        visit(next.item);
        continue;
      }
      const Quad& node = nodes_[~next.item];
      const JPH::Vec4 entries = node.entries(box, inverse);
      const size_t first = size;
      each_lane(JPH::Vec4::sLess(entries, JPH::Vec4::sReplicate(FLT_MAX)).GetTrues(), [&](int lane) {
        size_t at = size++;
        for (; at > first && stack[at - 1].entry < entries[lane]; at--) stack[at] = stack[at - 1];
        stack[at] = {entries[lane], node.items[lane]};
      });
    }
  }

 private:
  static constexpr size_t kMaxPending = 64;  // three a level, and each level quarters its items

  struct Leaf {
    JPH::AABox box;
    int32_t item;
  };

  // Moves the first so many leaves to one side of the rest.
  static void split(Leaf* leaves, size_t front, size_t count) {
    if (front >= count) return;
    JPH::AABox middles;
    for (size_t i = 0; i < count; i++) middles.Encapsulate(leaves[i].box.GetCenter());
    const int along = middles.GetSize().GetHighestComponentIndex();
    std::nth_element(leaves, leaves + front, leaves + count, [along](const Leaf& a, const Leaf& b) {
      return a.box.mMin[along] + a.box.mMax[along] < b.box.mMin[along] + b.box.mMax[along];
    });
  }

  Leaf build(Leaf* leaves, size_t count) {
    const auto index = static_cast<int32_t>(nodes_.size());
    nodes_.emplace_back();
    // Shares in fours leave the lowest nodes full.
    const size_t share = count <= 4 ? 1 : (count + 15) / 16 * 4;
    split(leaves, 2 * share, count);
    JPH::AABox all;
    for (size_t lane = 0; lane * share < count; lane++) {
      Leaf* first = leaves + lane * share;
      const size_t left = count - lane * share;
      if (lane % 2 == 0) split(first, share, std::min(2 * share, left));
      const Leaf child = std::min(share, left) == 1 ? *first : build(first, std::min(share, left));
      nodes_[index].set(static_cast<int>(lane), child.box, child.item);
      all.Encapsulate(child.box);
    }
    return {all, ~index};
  }

  std::vector<Quad> nodes_;
};

// A tree's leaves within a region. It yields exactly what the tree would, in the same order.
class Excerpt {
 public:
  bool covers(const JPH::AABox& box) const { return region_.Contains(box); }

  [[gnu::noinline]] void fill(const Tree& tree, const JPH::AABox& region) {
    region_ = region;
    quads_.clear();
    count_ = 0;
    tree.each_leaf_in(region, [this](const Quad& node, int lane) {
      if (++count_ > kMaxLeaves) return;
      const int next = (count_ - 1) % 4;
      if (next == 0 && quads_.size() == quads_.capacity()) quads_.reserve(quads_.size() + 2);
      if (next == 0) quads_.emplace_back();
      quads_.back().set(next, node.box(lane), node.items[lane]);
    });
  }

  template <class Visit>
  void each_in(const Tree& tree, const JPH::AABox& box, Visit visit) const {
    if (count_ > kMaxLeaves || !covers(box)) {
      tree.each_in(box, visit);
      return;
    }
    for (size_t first = 0; first < quads_.size(); first += 8) {
      uint32_t lanes = 0;
      for (size_t i = first; i < std::min(first + 8, quads_.size()); i++) {
        lanes |= quads_[i].overlaps(box) << (4 * (i - first));
      }
      each_lane(lanes, [&](int lane) { visit(quads_[first + lane / 4].items[lane % 4]); });
    }
  }

 private:
  static constexpr int kMaxLeaves = 96;  // past this, the tree is as quick

  JPH::AABox region_;
  int count_ = 0;
  std::vector<Quad> quads_;
};

}  // namespace hoverkit::jolt

#endif
