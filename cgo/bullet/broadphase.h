// Which bodies are near which.
#ifndef HOVERKIT_BULLET_BROADPHASE_H
#define HOVERKIT_BULLET_BROADPHASE_H

#include "body.h"
#include "bodytree.h"

namespace hoverkit::bullet {

// Every body lies within padded bounds in one of Bullet's trees, and a body that can move lists
// those whose padded bounds overlap its own. The padding depends on history, so callers must
// narrow what they find here with a test of their own.
class Broadphase {
 public:
  explicit Broadphase(Bodies& bodies) : bodies_(&bodies) {}

  void add(Body& body) {
    body.padded = body.motion == HK_STATIC ? body.swept : padding(body, body.swept, zero());
    if (body.shape->is_plane()) {
      body.padded = body.bounds.padded(kHuge);
      planes_.push_back(body.slot);
    } else {
      body.leaf = tree_of(body).insert(body.padded, body.slot);
    }
    if (body.motion != HK_STATIC) {
      relink(body);
      return;
    }
    each_mobile_in(body.padded, [&](int32_t slot) { link(at(slot), body.slot); });
  }

  void remove(Body& body) {
    if (body.leaf != nullptr) tree_of(body).remove(body.leaf);
    planes_.erase(std::remove(planes_.begin(), planes_.end(), body.slot), planes_.end());
    body.leaf = nullptr;
    body.neighbors.clear();
    each_mobile_in(body.padded, [&](int32_t slot) { unlink(at(slot), body.slot); });
  }

  // Makes a mobile body's padded bounds hold a box.
  void cover(Body& body, const Bounds& box) {
    if (body.cramped || !body.padded.contains(box)) repad(body, box);
  }

  // Leaves room for the body's rays, and for more steps like the current one.
  void repad(Body& body, const Bounds& box) {
    body.cramped = false;
    body.padded = padding(body, box, body.path.shift);
    mobile_.move(body.leaf, body.padded);
    relink(body);
  }

  // Visits the slot of every body whose padded bounds pass a test, in no fixed order. It changes
  // nothing, so threads may share it, as they cannot share Bullet's own ray test.
  template <class Test, class Visit>
  void each(Test passes, Visit visit) const {
    for (const int32_t slot : planes_) visit(slot);
    fixed_.each(passes, visit);
    mobile_.each(passes, visit);
  }

  template <class Visit>
  void each_in(const Bounds& box, Visit visit) const {
    each([&](const Bounds& node) { return node.overlaps(box); }, visit);
  }

  static std::vector<Neighbor>::iterator find(Body& body, int32_t slot) {
    return std::lower_bound(body.neighbors.begin(), body.neighbors.end(), slot,
                            [](const Neighbor& entry, int32_t key) { return entry.slot < key; });
  }

 private:
  static Bounds padding(const Body& body, Bounds box, const Vec& shift) {
    constexpr double kStepsAhead = 24;
    const double size = std::min(box.half().length(), 4.0);
    box.add(body.ray_room.placed(body.pose));
    return box.swept(shift * kStepsAhead).padded(0.15 * size);
  }

  template <class Visit>
  void each_mobile_in(const Bounds& box, Visit visit) const {
    auto passes = [&](const Bounds& node) { return node.overlaps(box); };
    for (const int32_t slot : planes_) visit(slot);
    mobile_.each(passes, visit);
  }

  static void link(Body& body, int32_t slot) {
    if (body.motion != HK_STATIC) body.neighbors.insert(find(body, slot), Neighbor{slot, {}});
  }

  static void unlink(Body& body, int32_t slot) {
    const auto entry = find(body, slot);
    if (entry != body.neighbors.end() && entry->slot == slot) body.neighbors.erase(entry);
  }

  void relink(Body& body) {
    found_.clear();
    each_in(body.padded, [&](int32_t slot) {
      if (slot != body.slot) found_.push_back(slot);
    });
    std::sort(found_.begin(), found_.end());
    std::vector<Neighbor>& list = body.neighbors;
    for (size_t i = 0; i < found_.size() || i < list.size();) {
      const auto position = list.begin() + static_cast<std::ptrdiff_t>(i);
      if (i == found_.size() || (i < list.size() && list[i].slot < found_[i])) {
        unlink(at(list[i].slot), body.slot);
        list.erase(position);
        continue;
      }
      if (i == list.size() || found_[i] < list[i].slot) {
        link(at(found_[i]), body.slot);
        list.insert(position, Neighbor{found_[i], {}});
      }
      i++;
    }
  }

  Body& at(int32_t slot) const { return (*bodies_)[slot]; }
  BodyTree& tree_of(const Body& body) { return body.motion == HK_STATIC ? fixed_ : mobile_; }

  Bodies* bodies_;
  BodyTree fixed_, mobile_;
  std::vector<int32_t> planes_, found_;
};

}  // namespace hoverkit::bullet

#endif
