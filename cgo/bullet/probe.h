// Queries with a shape or a point.
#ifndef HOVERKIT_BULLET_PROBE_H
#define HOVERKIT_BULLET_PROBE_H

#include "clip.h"
#include "raycast.h"

namespace hoverkit::bullet {

// A solid shape at a pose, in no world.
class Probe {
 public:
  Probe(const Space& space, const Shape& shape, const hk_pose& pose, const Filter& filter)
      : space_(&space), shape_(&shape), pose_(transform(pose)), filter_(&filter) {}

  hk_hit cast(const Vec& direction, double length) {
    Nearest nearest(length);
    const Bounds box = shape_->bounds().placed(pose_).padded(kBoundsPad);
    const Beam beam(box.center(), direction, box.half());
    const auto reaches = [&](const Bounds& node) { return beam.entry(node) <= nearest.hit.distance; };
    space_->broadphase.each(reaches, [&](int32_t slot) {
      const Body& body = space_->bodies[slot];
      if (filter_->sees(body) && reaches(body.bounds)) cast_at(body, direction, length, nearest);
    });
    return nearest.hit;
  }

  void overlap(std::vector<hk_hit>& hits) {
    space_->broadphase.each_in(shape_->bounds().placed(pose_), [&](int32_t slot) {
      const Body& body = space_->bodies[slot];
      if (!filter_->sees(body)) return;
      Nearest deepest(0);
      shape_->each_solid_piece([&](const Piece& a, const Bounds& bounds) {
        const Transform placed = a.placed(body.pose.inverseTimes(pose_));
        body.shape->each_piece_in(bounds.placed(placed), [&](const Piece& b) {
          if (!filter_->sees(body, b.part)) return;
          const Transform pose = b.localize(placed);
          const Gap gap = separation(*a.convex, pose, *b.convex, 0);
          if (deepest.accept(gap.distance, slot, b.part)) describe(body, a, b, {0, pose, gap}, deepest.hit);
        });
      });
      if (deepest.hit.body != HK_NONE) hits.push_back(deepest.hit);
    });
  }

 private:
  void cast_at(const Body& body, const Vec& direction, double length, Nearest& nearest) {
    constexpr double kTolerance = 1e-7;
    const Vec heading = direction * body.pose.getBasis();
    shape_->each_solid_piece([&](const Piece& a, const Bounds& bounds) {
      const Transform placed = a.placed(body.pose.inverseTimes(pose_));
      const QuadBeam beam(bounds.placed(placed).padded(kBoundsPad), heading);
      body.shape->each_piece_nearest(beam, nearest.hit.distance, [&](const Piece& b) {
        if (!filter_->sees(body, b.part)) return;
        const auto pose_at = [&](double time) {
          return b.localize(Transform(placed.getBasis(), placed.getOrigin() + heading * (length * time)));
        };
        const Approach start{0, pose_at(0), separation(*a.convex, pose_at(0), *b.convex)};
        const auto hit = sweep(*a.convex, *b.convex, start, {0, kTolerance, 1}, pose_at);
        if (hit && nearest.accept(hit->time * length, body.slot, b.part)) describe(body, a, b, *hit, nearest.hit);
      });
    });
  }

  // The point is the middle of the deepest part of the area in touch.
  void describe(const Body& body, const Piece& a, const Piece& b, const Approach& at, hk_hit& hit) {
    const Spot middle = middle_of_lowest(clipper_.touch(*a.convex, at.pose, *b.convex, at.gap), 1e-6);
    const Transform frame = b.placed(body.pose);
    hit.point = record(frame(middle.point - at.gap.normal * middle.gap));
    hit.normal = record(frame.getBasis() * at.gap.normal);
  }

  const Space* space_;
  const Shape* shape_;
  Transform pose_;
  const Filter* filter_;
  Clipper clipper_;
};

inline double distance_to(const Bounds& box, const Vec& point) {
  Vec outside = zero();
  outside.setMax(box.low - point);
  outside.setMax(point - box.high);
  return outside.length();
}

inline hk_hit closest_point(const Space& space, const Vec& point, double reach, const Filter& filter) {
  Nearest nearest(reach);
  const auto reaches = [&](const Bounds& box) { return distance_to(box, point) <= nearest.hit.distance; };
  space.broadphase.each(reaches, [&](int32_t slot) {
    const Body& body = space.bodies[slot];
    if (!filter.sees(body)) return;
    const Vec local = body.pose.invXform(point);
    const FloatBounds around(Bounds::at(local));
    const auto distance = [&](const Quad& node) { return distances(node, around); };
    body.shape->each_piece_nearest(distance, nearest.hit.distance, [&](const Piece& piece) {
      const Vec own = piece.pose != nullptr ? piece.pose->invXform(local) : local;
      const Vec away = own - nearest_on(*piece.convex, own);
      if (!filter.sees(body, piece.part) || !nearest.accept(away.length(), slot, piece.part)) return;
      // From inside, the normal is the shortest way out.
      Convex dot;
      const btSphereShape core(0);
      dot.kind = Convex::Kind::kSphere;
      dot.bullet = &core;
      const Vec normal = away.length2() > 1e-24
                             ? away.normalized()
                             : separation(dot, Transform(identity().getBasis(), own), *piece.convex).normal;
      const Matrix basis = piece.placed(body.pose).getBasis();
      nearest.hit.point = record(point - basis * away);
      nearest.hit.normal = record(basis * normal);
    });
  });
  return nearest.hit;
}

}  // namespace hoverkit::bullet

#endif
