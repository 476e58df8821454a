// Builds the patches of two bodies afresh, from their poses and paths alone.
#ifndef HOVERKIT_BULLET_NARROWPHASE_H
#define HOVERKIT_BULLET_NARROWPHASE_H

#include "clip.h"
#include "patch.h"
#include "seams.h"

namespace hoverkit::bullet {

class Narrowphase {
 public:
  explicit Narrowphase(const Bodies& bodies) : seams_(bodies) {}

  // Appends a patch for each normal along which the bodies touch, or will on their paths.
  void collide(const Encounter& encounter, Patches& patches) {
    used_ = 0;
    encounter.each_pair(kMargin, [&](const PiecePair& pair) { collide_pieces(encounter, pair); });
    for (size_t i = 0; i < used_; i++) {
      Group& group = groups_[i];
      Patch& patch = patches.emplace_back();
      patch.a = encounter.mover().slot;
      patch.b = encounter.base().slot;
      patch.part_a = group.part_a;
      patch.part_b = group.part_b;
      patch.time = group.time;
      patch.normal = group.normal;
      patch.choose(group.points);
      if (patch.count == 0) patches.pop_back();
    }
  }

 private:
  // The points that share a normal, from any number of pieces.
  struct Group {
    Vec normal = zero();
    double time = 0, lowest = 0;
    int32_t part_a = 0, part_b = 0;
    std::vector<ContactPoint> points;
  };

  // Nearest points alone would brake a near miss, so pieces that are apart get a contact only if
  // the sweep hits, or if the contact cannot act on the paths as they stand.
  void collide_pieces(const Encounter& encounter, const PiecePair& pair) {
    constexpr double kSweepTolerance = 1e-5;
    const double distance = pair.start.gap.distance;
    const auto hit = distance > kTouch ? encounter.first_within(pair, 0, kSweepTolerance) : std::nullopt;
    if (hit) {
      add(encounter, pair, *hit);
    } else if (distance <= kTouch || (distance <= kMargin && encounter.motion() < distance)) {
      add(encounter, pair, pair.start);
    }
  }

  void add(const Encounter& encounter, const PiecePair& pair, const Approach& at) {
    std::vector<Spot>& spots = clipper_.touch(*pair.a.convex, at.pose, *pair.b.convex, at.gap);
    const std::optional<Vec> own_normal = mend(encounter, pair, at, spots);
    if (!own_normal) return;

    const Body& mover = encounter.mover();
    const Body& base = encounter.base();
    const Transform frame = pair.b.placed(base.pose_at(at.time, base.center));
    const Vec normal = frame.getBasis() * *own_normal;
    const Vec base_center = base.path.shift * at.time;
    const Vec mover_center = mover.center - base.center + mover.path.shift * at.time;
    const double limit = std::max(at.gap.distance, 0.0) + encounter.motion() + 5 * kMargin;
    Group* group = nullptr;
    for (const Spot& spot : spots) {
      if (spot.gap > limit) continue;
      const Vec point = frame(spot.point);
      ContactPoint contact{point - mover_center, point - normal * spot.gap - base_center, zero(), 0, spot.gap};
      if (at.time > 0) {
        // The solver sees straight motion from the start of the step, so add what closes by then.
        contact.gap = std::max(0.0, spot.gap - relative_shift(mover, base, contact).dot(normal) * at.time);
      }
      if (group == nullptr) group = &group_for(normal, at.time);
      if (contact.gap < group->lowest) {
        group->lowest = contact.gap;
        group->part_a = pair.a.part;
        group->part_b = pair.b.part;
      }
      group->points.push_back(contact);
    }
  }

  // Returns the surface's normal, and redoes the spots, which are the clipper's own, if that is not
  // the pair's.
  std::optional<Vec> mend(const Encounter& encounter, const PiecePair& pair, const Approach& at,
                          std::vector<Spot>& spots) {
    const Vec& normal = at.gap.normal;
    if (encounter.base().is_dynamic() && !encounter.base().shape->has_tree()) return normal;
    const Spot middle = middle_of_lowest(spots, kTouch);
    const Vec on_b = middle.point - normal * middle.gap;
    if (!Seams::is_suspect(*pair.b.convex, normal, on_b)) return normal;
    const std::optional<Vec> mended = seams_.true_normal(encounter, pair, at, on_b);
    if (mended && *mended != normal && clipper_.clip(*pair.a.convex, at.pose, *pair.b.convex, *mended).empty()) {
      // The body is not over this piece yet: it keeps its point, on the new normal.
      const Vec point = middle.point + (normal - *mended) * pair.a.convex->radius;
      spots.push_back({point, std::max(mended->dot(point - on_b), 0.0)});
    }
    return mended;
  }

  Group& group_for(const Vec& normal, double time) {
    constexpr double kSameNormal = 1 - 1e-8;
    for (size_t i = 0; i < used_; i++) {
      Group& group = groups_[i];
      if ((group.time > 0) == (time > 0) && group.normal.dot(normal) > kSameNormal) {
        group.time = std::min(group.time, time);
        return group;
      }
    }
    if (used_ == groups_.size()) groups_.emplace_back();
    Group& group = groups_[used_++];
    group.normal = normal;
    group.time = time;
    group.lowest = kHuge;
    group.points.clear();
    return group;
  }

  Seams seams_;
  Clipper clipper_;
  std::vector<Group> groups_;  // kept beyond used_ for their buffers
  size_t used_ = 0;
};

}  // namespace hoverkit::bullet

#endif
