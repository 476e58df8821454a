// Where two bodies touch.
#ifndef HOVERKIT_JOLT_PATCH_H
#define HOVERKIT_JOLT_PATCH_H

#include "seam.h"
//
#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>

namespace hoverkit::jolt {

struct ContactPoint {
  Vec on_a;
  double gap;
};

// Points that share a normal.
struct Patch {
  Vec normal;  // from the base toward the mover
  int32_t part_a, part_b;
  JPH::StaticArray<ContactPoint, 16> points;

  void add(const ContactPoint& point) {
    if (points.size() == points.capacity()) reduce();
    points.push_back(point);
  }

  const ContactPoint& deepest() const {
    return *std::min_element(points.begin(), points.end(), [](auto& p, auto& q) { return p.gap < q.gap; });
  }

  // Keeps four points: one of the deepest, and those that span most area with it. Jolt's own choice
  // favours a wide gap as much as a deep overlap.
  void reduce() {
    if (points.size() <= 4) return;
    const double lowest = deepest().gap;
    const auto best = [&](auto score) {
      const auto weigh = [&](const ContactPoint& p) { return score(p.on_a) / (1 + square((p.gap - lowest) / kTouch)); };
      return *std::max_element(points.begin(), points.end(), [&](auto& p, auto& q) { return weigh(p) < weigh(q); });
    };
    const Vec start = points[0].on_a;
    ContactPoint first = best([&](const Vec& p) { return 1e-9 + length(p - start); });
    if (first.gap > lowest + kTouch / 4) first = deepest();
    const ContactPoint second = best([&](const Vec& p) { return length(p - first.on_a); });
    const Vec side = cross(second.on_a - first.on_a, normal);
    const ContactPoint third = best([&](const Vec& p) { return std::abs(dot(p - first.on_a, side)); });
    // The fourth adds the most outside the triangle of the others.
    const Triangle kept = {first.on_a, second.on_a, third.on_a};
    const bool has_area = length2(area_normal(kept)) > 1e-20;
    const ContactPoint fourth = has_area ? best([&](const Vec& p) { return -smallest(weights(kept, p)); }) : third;
    points.clear();
    for (const ContactPoint& point : {first, second, third, fourth}) {
      const auto same = [&](const ContactPoint& p) { return length2(p.on_a - point.on_a) < 1e-10; };
      if (std::none_of(points.begin(), points.end(), same)) points.push_back(point);
    }
  }
};

// The patches of an Encounter at its start, in world axes, measured from the mover's centre.
class Patches {
 public:
  static constexpr unsigned kMax = 16;

  Patches(const Bodies& bodies, const Encounter& encounter, double margin) : margin_(margin) {
    const Body& mover = encounter.mover();
    const Pose frame = encounter.base().pose_at(encounter.start(), mover.center);
    encounter.each_couple(margin, [&](const Couple& couple, const Piece& a) {
      Gap gap = measure(couple, margin);
      if (gap.distance > margin) return;
      const std::optional<Vec> face = Seam(bodies, encounter, couple).mend(gap);
      if (face) gap = couple.along(*face);
      Patch patch{gap.normal, a.part, couple.b->part, {}};
      clip(couple, gap, !face || couple.is_over(*face, gap.on_a), patch);
      if (!patch.points.empty()) merge(patch, couple.b->placed(frame));
    });
    for (Patch& patch : list_) patch.reduce();
  }

  const Patch* begin() const { return list_.begin(); }
  const Patch* end() const { return list_.end(); }

 private:
  // Faces give all their shared points at once. Where they miss the gap's own, a true one is added.
  void clip(const Couple& couple, const Gap& gap, bool gap_is_true, Patch& patch) const {
    double lowest = kHuge;
    if (couple.a->kind != HK_SPHERE) {
      const Closeup closeup(couple);
      JPH::Shape::SupportingFace face_a;
      JPH::Shape::SupportingFace face_b;
      closeup.faces(gap.normal, face_a, face_b);
      JPH::ContactPoints on_a;
      JPH::ContactPoints on_b;
      const JPH::Vec3 normal = narrow(gap.normal);
      // With no shared point, Jolt hands back the two given, which are too far apart to be kept.
      JPH::ManifoldBetweenTwoFaces(normal, -normal, -normal, float(margin_), face_a, face_b, on_a,
                                   on_b JPH_IF_DEBUG_RENDERER(, JPH::RVec3::sZero()));
      for (unsigned i = 0; i < on_a.size(); i++) {
        const double distance = (on_a[i] - on_b[i]).Dot(normal);
        if (distance > margin_ || distance < gap.distance - 5 * kTouch) continue;
        patch.add({closeup.origin() + widen(on_a[i]), distance});
        lowest = std::min(lowest, distance);
      }
    }
    if (gap_is_true && gap.distance <= margin_ && gap.distance < lowest - kTouch / 4)
      patch.add({gap.on_a, gap.distance});
  }

  void merge(Patch& patch, const Pose& frame) {
    constexpr double kSameNormal = 0.9999;
    patch.normal = frame.basis * patch.normal;
    for (ContactPoint& point : patch.points) point.on_a = frame * point.on_a;
    Patch* into = std::find_if(list_.begin(), list_.end(),
                               [&](const Patch& other) { return dot(other.normal, patch.normal) > kSameNormal; });
    if (into != list_.end()) {
      if (patch.deepest().gap < into->deepest().gap - kTouch / 4) {
        into->normal = patch.normal;
        into->part_a = patch.part_a;
        into->part_b = patch.part_b;
      }
      for (const ContactPoint& point : patch.points) into->add(point);
    } else if (list_.size() < kMax) {
      list_.push_back(patch);
    } else {
      into = std::max_element(list_.begin(), list_.end(),
                              [](auto& p, auto& q) { return p.deepest().gap < q.deepest().gap; });
      if (patch.deepest().gap < into->deepest().gap) *into = patch;
    }
  }

  double margin_;
  JPH::StaticArray<Patch, kMax> list_;
};

// Puts the lower slot first.
inline hk_contact in_order(const hk_contact& c) {
  if (c.a < c.b) return c;
  return {c.point, -c.normal, c.depth, c.impulse, c.closing_speed, c.b, c.a, c.part_b, c.part_a};
}

inline bool precedes(const hk_contact& p, const hk_contact& q) { return pair_key(p.a, p.b) < pair_key(q.a, q.b); }

// Slower than this, a pair does not bounce: gravity would bring it back within a step or two.
inline double slowest_bounce(const Body& a, const Body& b) {
  return 2e-3 + 2 * std::sqrt(std::max(length2(a.gain), length2(b.gain)));
}

}  // namespace hoverkit::jolt

#endif
