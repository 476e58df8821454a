// Queries with a shape or a point.
#ifndef HOVERKIT_JOLT_PROBE_H
#define HOVERKIT_JOLT_PROBE_H

#include "filter.h"
#include "patch.h"
#include "ray.h"
#include "space.h"

namespace hoverkit::jolt {

// A query's shape, as a body that the world does not hold.
class Probe {
 public:
  Probe(const Space& space, const Shape& shape, const hk_pose& pose, const Filter& filter)
      : space_(&space), filter_(&filter), body_(HK_NONE, shape, {}, {pose.position, pose.rotation, {}, {}}) {}

  // Moves at unit speed, so that a time is a distance.
  hk_hit cast(const Vec& direction, double length) {
    hk_hit best = miss(length);
    body_.travel = direction;
    space_->broadphase.each_along(body_.swept, direction, best.distance, [&](const Body& body) {
      if (!filter_->sees(body)) return;
      const Encounter encounter(body_, body, 0, std::min(length, passed(body)));
      encounter.each_couple(0, [&](const Couple& couple, const Piece& piece) {
        const int32_t part = part_of(body, encounter, couple, piece);
        if (!filter_->sees(body, part)) return;
        const auto met = encounter.first_within(couple, piece, measure(couple, encounter.motion()), 0, 2e-5);
        if (met && beats(met->time, body.slot, part, best)) best = hit(encounter, couple, met->gap, part, met->time);
      });
    });
    return best;
  }

  void overlap(std::vector<hk_hit>& hits) const {
    space_->broadphase.each_in(body_.swept, [&](const Body& body) {
      if (!filter_->sees(body)) return;
      hk_hit best = miss(0);
      const Encounter encounter(body_, body, 0, 0);
      encounter.each_couple(0, [&](const Couple& couple, const Piece& piece) {
        const int32_t part = part_of(body, encounter, couple, piece);
        const Gap gap = measure(couple, 0);
        if (!filter_->sees(body, part) || !beats(gap.distance, body.slot, part, best)) return;
        best = hit(encounter, couple, gap, part, 0);
        best.distance = gap.distance;
      });
      if (best.body != HK_NONE) hits.push_back(best);
    });
  }

 private:
  // A distance by which the probe has left a body behind.
  double passed(const Body& body) const {
    return length(body.bounds.middle() - body_.bounds.middle()) + length(body.bounds.half() + body_.bounds.half());
  }

  static int32_t part_of(const Body& body, const Encounter& encounter, const Couple& couple, const Piece& piece) {
    return &encounter.base() == &body ? couple.b->part : piece.part;
  }

  hk_hit hit(const Encounter& encounter, const Couple& couple, const Gap& gap, int32_t part, double time) const {
    const Pose frame = couple.b->placed(encounter.base().pose_at(time, {}));
    if (&encounter.mover() == &body_) {
      return {frame * gap.on_b(), frame.basis * gap.normal, time, encounter.base().slot, part};
    }
    return {frame * gap.on_a, frame.basis * -gap.normal, time, encounter.mover().slot, part};
  }

  const Space* space_;
  const Filter* filter_;
  Body body_;
};

// The nearest point of a piece, in its frame.
inline Vec closest_on(const Piece& piece, const Vec& point) {
  if (piece.is_flat_sided()) return nearest_on(piece, point);
  if (holds(*piece.convex, point)) return point;
  constexpr double kSpeck = 1e-4;
  hk_shape_def def{};
  def.kind = HK_SPHERE;
  def.max = splat(kSpeck);
  def.min = -def.max;
  static const Convex& speck = *new Convex(def);  // never freed: a query may still run at exit
  const double farthest = length(point - piece.convex->box.middle()) + length(piece.convex->box.half());
  return measure({&speck, {{}, point}, &piece}, farthest).on_b();
}

inline hk_hit closest_point(const Space& space, const Vec& point, double reach, const Filter& filter) {
  hk_hit best = miss(reach);
  // The search widens, so that a long reach costs little when something is near.
  for (double radius = 1; best.body == HK_NONE; radius *= 4) {
    best = miss(std::min(radius, reach));
    space.broadphase.each_in(Bounds::at(point).padded(best.distance), [&](const Body& body) {
      if (!filter.sees(body)) return;
      const Vec in_body = body.pose.undo(point);
      body.shape->each_piece_in(Bounds::at(in_body).padded(best.distance), [&](const Piece& piece) {
        if (!filter.sees(body, piece.part)) return;
        const Vec own = piece.localize(in_body);
        const Vec away = body.pose.basis * piece.to_shape_axes(own - closest_on(piece, own));
        if (!beats(length(away), body.slot, piece.part, best)) return;
        best = {point - away, unit_or(away, axis(1)), length(away), body.slot, piece.part};
      });
    });
    if (radius >= std::min(reach, kHuge)) break;
  }
  return best;
}

}  // namespace hoverkit::jolt

#endif
