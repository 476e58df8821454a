// What Jolt calls back during its step, from any of its threads.
#ifndef HOVERKIT_JOLT_NARROWPHASE_H
#define HOVERKIT_JOLT_NARROWPHASE_H

#include <atomic>

#include "patch.h"
#include "system.h"

namespace hoverkit::jolt {

// A patch that Jolt has taken.
struct Touch {
  hk_contact report;  // its point measured from the centre of body a
  double gap;
  int points;  // within kTouch
  bool solved;

  JPH::SubShapeIDPair key() const {
    JPH::SubShapeID part_a;
    JPH::SubShapeID part_b;
    part_a.SetValue(report.part_a);
    part_b.SetValue(report.part_b);
    return {JPH::BodyID(report.a), part_a, JPH::BodyID(report.b), part_b};
  }
};

class Narrowphase final : public JPH::ContactListener {
 public:
  explicit Narrowphase(const Bodies& bodies) : bodies_(&bodies) {}

  void begin(System& system, size_t most_patches, double dt) {
    dt_ = dt;
    count_ = 0;
    if (touches_.size() < most_patches) touches_.resize(most_patches);
    system.physics().SetContactListener(this);
    system.physics().SetSimCollideBodyVsBody([this](const JPH::Body& one, const JPH::Body& other, auto, auto, auto&,
                                                    JPH::CollideShapeCollector& collector,
                                                    auto&) { collide(body(one), body(other), collector); });
  }

  // The step's touches, in no fixed order.
  Touch* begin() { return touches_.data(); }
  Touch* end() { return touches_.data() + std::min<size_t>(count_, touches_.size()); }

  void OnContactAdded(const JPH::Body& one, const JPH::Body& other, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& settings) override {
    const Touch touch = judge(body(one), body(other), manifold);
    settings.mIsSensor = !touch.solved;
    const size_t index = count_.fetch_add(1, std::memory_order_relaxed);
    if (index < touches_.size()) touches_[index] = touch;
  }

  void OnContactPersisted(const JPH::Body& one, const JPH::Body& other, const JPH::ContactManifold& manifold,
                          JPH::ContactSettings& settings) override {
    OnContactAdded(one, other, manifold, settings);
  }

 private:
  const Body& body(const JPH::Body& twin) const { return (*bodies_)[twin.GetID().GetIndex()]; }

  // Hands Jolt each point, measured from the centre of the first body.
  void collide(const Body& first, const Body& second, JPH::CollideShapeCollector& collector) const {
    const Encounter encounter(first, second, 0, 0);
    const bool in_order = &encounter.mover() == &first;
    const Vec offset = encounter.mover().center - first.center;
    JPH::CollideShapeResult hit;
    for (const Patch& patch : Patches(*bodies_, encounter, kMargin)) {
      hit.mPenetrationAxis = narrow(in_order ? -patch.normal : patch.normal);
      hit.mSubShapeID1.SetValue(in_order ? patch.part_a : patch.part_b);
      hit.mSubShapeID2.SetValue(in_order ? patch.part_b : patch.part_a);
      for (const ContactPoint& point : patch.points) {
        hit.mContactPointOn1 = narrow(offset + point.on_a);
        hit.mContactPointOn2 = narrow(offset + point.on_a - patch.normal * point.gap);
        if (!in_order) std::swap(hit.mContactPointOn1, hit.mContactPointOn2);
        hit.mPenetrationDepth = float(-point.gap);
        collector.AddHit(hit);
      }
    }
  }

  // Two kinds of patch are left to Impacts: one that bounces, which Jolt would turn back before it
  // arrived, and one that is only passing by, which Jolt would brake.
  Touch judge(const Body& a, const Body& b, const JPH::ContactManifold& manifold) const {
    Touch touch{};
    hk_contact& report = touch.report;
    report.a = a.slot;
    report.b = b.slot;
    report.part_a = int32_t(manifold.mSubShapeID1.GetValue());
    report.part_b = int32_t(manifold.mSubShapeID2.GetValue());
    report.normal = -widen(manifold.mWorldSpaceNormal);
    touch.gap = kHuge;
    const Vec base = widen(JPH::Vec3(manifold.mBaseOffset));
    const Vec from_a = base - (a.center - (a.is_static() ? b : a).origin);
    const Vec from_b = from_a + (a.center - b.center);
    bool arrives = false;
    for (unsigned i = 0; i < manifold.mRelativeContactPointsOn1.size(); i++) {
      const Vec point = widen(manifold.mRelativeContactPointsOn1[i]);
      const double gap = dot(point - widen(manifold.mRelativeContactPointsOn2[i]), report.normal);
      const Vec velocity = a.velocity + cross(a.spin, from_a + point) - b.velocity - cross(b.spin, from_b + point);
      const double closing = -dot(velocity, report.normal);
      if (gap <= kTouch) touch.points++;
      if (gap <= kTouch || gap < closing * dt_) report.closing_speed = std::max(report.closing_speed, closing);
      arrives |= (length2(velocity) - square(closing)) * square(dt_) < square(kMargin / 4);
      if (gap >= touch.gap) continue;
      touch.gap = gap;
      report.point = from_a + point;
    }
    report.depth = std::max(0.0, -touch.gap);
    const bool bounces = a.restitution + b.restitution > 0 && report.closing_speed > slowest_bounce(a, b);
    touch.solved = !bounces && (touch.points > 0 || arrives);
    return touch;
  }

  const Bodies* bodies_;
  double dt_ = 0;
  std::vector<Touch> touches_;
  std::atomic<size_t> count_{0};
};

}  // namespace hoverkit::jolt

#endif
