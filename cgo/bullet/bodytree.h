// Bullet's dynamic tree of boxes, kept in balance.
#ifndef HOVERKIT_BULLET_BODYTREE_H
#define HOVERKIT_BULLET_BODYTREE_H

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <utility>

#include "algebra.h"

namespace hoverkit::bullet {

class BodyTree {
 public:
  btDbvtNode* insert(const Bounds& box, int32_t slot) {
    btDbvtNode* leaf = nodes_.insert(btDbvtVolume::FromMM(box.low, box.high), nullptr);
    leaf->dataAsInt = slot;
    balance(leaf);
    return leaf;
  }

  void remove(btDbvtNode* leaf) { nodes_.remove(leaf); }

  void move(btDbvtNode* leaf, const Bounds& box) {
    btDbvtVolume volume = btDbvtVolume::FromMM(box.low, box.high);
    nodes_.update(leaf, volume);
    balance(leaf);
  }

  // Visits the slot of every leaf whose box passes a test, in no fixed order. It changes nothing, so
  // threads may share it, as they cannot share Bullet's own ray test.
  template <class Test, class Visit>
  void each(Test& passes, Visit& visit) const {
    descend(nodes_.m_root, passes, visit);
  }

 private:
  template <class Test, class Visit>
  static void descend(const btDbvtNode* node, Test& passes, Visit& visit) {
    for (; node != nullptr && passes(Bounds{node->volume.Mins(), node->volume.Maxs()}); node = node->childs[1]) {
      if (node->isleaf()) {
        visit(node->dataAsInt);
      } else {
        descend(node->childs[0], passes, visit);
      }
    }
  }

  static bool is_too_deep(int depth, int leaves) { return depth > 4 + 3 * std::ilogb(leaves) / 2; }

  // Bodies added in a row would make Bullet's tree a list. When a leaf ends up too deep, this
  // rebuilds the smallest branch that is too deep for its size, which costs little on average.
  void balance(btDbvtNode* leaf) {
    int depth = 0;
    for (const btDbvtNode* node = leaf; node->parent != nullptr; node = node->parent) depth++;
    if (!is_too_deep(depth, nodes_.m_leaves)) return;
    btDbvtNode* branch = leaf;
    for (int height = 0, leaves = 1; !is_too_deep(height, leaves); height++, branch = branch->parent) {
      leaves += btDbvt::countLeaves(branch->parent->childs[branch->parent->childs[0] == branch ? 1 : 0]);
    }
    btDbvtNode* parent = std::exchange(branch->parent, nullptr);
    const int side = parent != nullptr && parent->childs[1] == branch ? 1 : 0;
    btDbvtNode* root = std::exchange(nodes_.m_root, branch);
    // Bullet reserves room for the leaves that it thinks it has.
    const int leaves = std::exchange(nodes_.m_leaves, 0);
    nodes_.optimizeTopDown(4);
    nodes_.m_leaves = leaves;
    nodes_.m_root->parent = parent;
    if (parent != nullptr) parent->childs[side] = std::exchange(nodes_.m_root, root);
  }

  btDbvt nodes_;
};

}  // namespace hoverkit::bullet

#endif
