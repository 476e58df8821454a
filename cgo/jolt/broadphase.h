// Which bodies are near which.
#ifndef HOVERKIT_JOLT_BROADPHASE_H
#define HOVERKIT_JOLT_BROADPHASE_H

#include "system.h"
//
#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/CastResult.h>

#include <memory>

namespace hoverkit::jolt {

// Jolt's tree holds padded bounds, and each body that can move lists those whose padded bounds
// overlap its own. The padding depends on history, so callers narrow what they find by a test of
// their own.
class Broadphase {
 public:
  Broadphase(Bodies& bodies, const std::unique_ptr<System>& system) : bodies_(&bodies), system_(&system) {}

  JPH::AABox box_of(const Bounds& box) const { return narrow(Bounds{box.low - focus_, box.high - focus_}); }

  void add(Body& body) {
    body.padded = padding(body);
    system().add(body, box_of(body.padded));
    link(body);
  }

  void remove(Body& body) {
    unlink(body);
    system().remove(body.slot);
  }

  // Makes a body's padded bounds hold its swept ones.
  void cover(Body& body) {
    if (!body.cramped && body.padded.contains(body.swept)) return;
    if (body.is_static()) unlink(body);
    body.cramped = false;
    body.padded_speed = length(body.velocity);
    body.padded = padding(body);
    system().set_box(body.slot, box_of(body.padded));
    link(body);
  }

  // A body that has slowed gives back the room that it took, and so sheds neighbours.
  void trim(Body& body) {
    body.cramped |= length2(body.velocity) * 16 < square(body.padded_speed) && body.padded_speed > kBrisk;
    cover(body);
  }

  // Far from its focus the tree is still right, but coarse, and so slow.
  void focus_on(const Vec& point) {
    constexpr double kSharp = 2e5;
    if (length2(point - focus_) < square(kSharp)) return;
    focus_ = point;
    for (const Body& body : *bodies_) {
      if (body.shape != nullptr) system().set_box(body.slot, box_of(body.padded));
    }
    system().tidy();
  }

  // Visits, in no fixed order, at least the bodies whose padded bounds overlap a box.
  template <class Visit>
  void each_in(const Bounds& box, Visit visit) const {
    auto hear = [&](const JPH::BodyID& id) {
      visit((*bodies_)[id.GetIndex()]);
      return FLT_MAX;
    };
    Listener<JPH::CollideShapeBodyCollector, decltype(hear)> listener(hear);
    system().physics().GetBroadPhaseQuery().CollideAABox(box_of(box), listener, {}, {});
  }

  // The same for a box on its way, as far as a limit that the visitor may lower.
  template <class Visit>
  void each_along(const Bounds& box, const Vec& direction, const double& limit, Visit visit) const {
    const double reach = std::clamp(limit, 1e-6, kHuge);
    auto hear = [&](const JPH::BroadPhaseCastResult& found) {
      visit((*bodies_)[found.mBodyID.GetIndex()]);
      return float(limit / reach * (1 + 1e-5)) + 1e-6F;
    };
    Listener<JPH::CastShapeBodyCollector, decltype(hear)> listener(hear);
    const double rounding = 1e-4 + 1e-6 * (reach + length(box.low - focus_));
    system().physics().GetBroadPhaseQuery().CastAABox({box_of(box.padded(rounding)), narrow(direction * reach)},
                                                      listener, {}, {});
  }

 private:
  static constexpr double kBrisk = 0.05;  // m/s

  template <class Collector, class Hear>
  class Listener final : public Collector {
   public:
    explicit Listener(Hear& hear) : hear_(&hear) {}
    void AddHit(const typename Collector::ResultType& found) override {
      this->UpdateEarlyOutFraction(std::min((*hear_)(found), this->GetEarlyOutFraction()));
    }

   private:
    Hear* hear_;
  };

  System& system() const { return **system_; }

  // Leaves room for the body's rays, and for more steps like the current one.
  static Bounds padding(const Body& body) {
    constexpr double kSecondsAhead = 0.15;
    if (body.is_static()) return body.swept;
    const double size = std::min(smallest(body.bounds.half()), 4.0);
    const Bounds box = body.swept.with(body.ray_room.placed(body.pose));
    const double speed = length(body.velocity);
    return box.swept(body.velocity * kSecondsAhead).padded(size * std::min(0.02 + 0.2 * speed, 0.6));
  }

  static std::vector<Neighbor>::iterator place_of(int32_t slot, Body& among) {
    return std::partition_point(among.neighbors.begin(), among.neighbors.end(),
                                [slot](const Neighbor& entry) { return entry.slot < slot; });
  }

  static void meet(Body& body, int32_t slot) {
    const auto entry = place_of(slot, body);
    if (body.is_static() || (entry != body.neighbors.end() && entry->slot == slot)) return;
    body.neighbors.insert(entry, {slot, {}});
  }

  static void forget(Body& body, int32_t slot) {
    const auto entry = place_of(slot, body);
    if (entry != body.neighbors.end() && entry->slot == slot) body.neighbors.erase(entry);
  }

  void link(Body& body) {
    for (size_t i = body.neighbors.size(); i-- > 0;) {
      Body& other = (*bodies_)[body.neighbors[i].slot];
      if (other.padded.overlaps(body.padded)) continue;
      forget(other, body.slot);
      forget(body, other.slot);
    }
    each_in(body.padded, [&](Body& other) {
      if (&other == &body || !other.padded.overlaps(body.padded)) return;
      meet(body, other.slot);
      meet(other, body.slot);
    });
  }

  void unlink(Body& body) {
    each_in(body.padded, [&](Body& other) { forget(other, body.slot); });
    body.neighbors.clear();
  }

  Bodies* bodies_;
  const std::unique_ptr<System>* system_;
  Vec focus_{};
};

// Refills a body's excerpt of a neighbour's tree, if it does not cover a box in the neighbour's frame.
inline void renew(Neighbor& entry, const Body& body, const Body& other, const JPH::AABox& box) {
  if (entry.leaves.covers(box)) return;
  JPH::AABox region = narrow(body.padded.seen_from(other.pose));
  region.Encapsulate(box);
  entry.leaves.fill(other.shape->tree(), region);
}

}  // namespace hoverkit::jolt

#endif
