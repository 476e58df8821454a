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
    body.caches.clear();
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

 private:
  static Bounds padding(const Body& body, Bounds box, const Vec& shift) {
    constexpr double kStepsAhead = 24;
    // A body in a crowd is unlikely to go straight on, and would list neighbours for nothing.
    const double steps = body.neighbors.size() > 12 ? kStepsAhead / 4 : kStepsAhead;
    const double size = std::min(box.half().length(), 4.0);
    box.add(body.ray_room.placed(body.pose));
    return box.swept(shift * steps).padded(0.15 * size);
  }

  template <class Visit>
  void each_mobile_in(const Bounds& box, Visit visit) const {
    auto passes = [&](const Bounds& node) { return node.overlaps(box); };
    for (const int32_t slot : planes_) visit(slot);
    mobile_.each(passes, visit);
  }

  static void link(Body& body, int32_t slot) {
    std::vector<int32_t>& list = body.neighbors;
    if (body.motion != HK_STATIC) list.insert(std::lower_bound(list.begin(), list.end(), slot), slot);
  }

  static void unlink(Body& body, int32_t slot) {
    const auto entry = std::lower_bound(body.neighbors.begin(), body.neighbors.end(), slot);
    if (entry == body.neighbors.end() || *entry != slot) return;
    body.neighbors.erase(entry);
    forget(body, slot);
  }

  static void forget(Body& body, int32_t slot) {
    const auto is_for_slot = [slot](const NearbyLeaves& cache) { return cache.slot == slot; };
    body.caches.erase(std::remove_if(body.caches.begin(), body.caches.end(), is_for_slot), body.caches.end());
  }

  void relink(Body& body) {
    found_.clear();
    each_in(body.padded, [&](int32_t slot) {
      if (slot != body.slot) found_.push_back(slot);
    });
    std::sort(found_.begin(), found_.end());
    auto old = body.neighbors.cbegin();
    const auto leave_before = [&](int32_t slot) {
      for (; old != body.neighbors.cend() && *old < slot; ++old) {
        unlink(at(*old), body.slot);
        forget(body, *old);
      }
    };
    for (const int32_t slot : found_) {
      leave_before(slot);
      if (old != body.neighbors.cend() && *old == slot) {
        ++old;
      } else {
        link(at(slot), body.slot);
      }
    }
    leave_before(INT32_MAX);
    body.neighbors = found_;
  }

  Body& at(int32_t slot) const { return (*bodies_)[slot]; }
  BodyTree& tree_of(const Body& body) { return body.motion == HK_STATIC ? fixed_ : mobile_; }

  Bodies* bodies_;
  BodyTree fixed_, mobile_;
  std::vector<int32_t> planes_, found_;
};

}  // namespace hoverkit::bullet

#endif
