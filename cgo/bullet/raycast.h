// Rays against the world.
#ifndef HOVERKIT_BULLET_RAYCAST_H
#define HOVERKIT_BULLET_RAYCAST_H

#include <array>

#include "filter.h"
#include "nearest.h"
#include "ray.h"
#include "space.h"

namespace hoverkit::bullet {

// Covers the rounding in a body's bounds, up to 1e10 m from the origin.
constexpr double kBoundsPad = 1e-5;

// The nearest hit so far of one ray, with its normal still in the frame of the body hit.
struct RayResult : Nearest {
  RayResult() : Nearest(0) {}
  explicit RayResult(double length) : Nearest(length) {}

  void offer(const Body& body, const Filter& filter, const RayHit& found, int32_t part) {
    if (filter.sees(body, part) && accept(found.distance, body.slot, part)) hit.normal = record(found.normal);
  }
};

[[gnu::noinline]] inline RayHit cast_at_child(const Shape& compound, int32_t index, const ShearedRay& ray) {
  const Shape::Child& child = compound.children()[index];
  const Matrix& basis = child.pose.getBasis();
  const RayHit found = cast_at(child.shape->convex(), child.pose.invXform(ray.origin()), ray.direction() * basis);
  if (found.distance >= kHuge) return {};
  bool starts_inside = false;
  compound.each_piece_in(Bounds::at(ray.origin()), [&](const Piece& piece) {
    const Vec own = piece.pose->invXform(ray.origin());
    starts_inside = starts_inside || nearest_on(*piece.convex, own).distance2(own) == 0;
  });
  return starts_inside ? RayHit{} : RayHit{found.distance, basis * found.normal};
}

// Visits the hit, or miss, and the part of each piece of one item of a shape's tree.
template <class Visit>
void each_crossing(const Shape& shape, int32_t item, const ShearedRay& ray, Visit visit) {
  if (shape.is_sheet()) {
    shape.sheet().each_corners(item, [&](const hk_vec3& a, const hk_vec3& b, const hk_vec3& c, int32_t part) {
      if (ray.passes_through(a, b, c)) visit(ray.meet(vec(a), vec(b), vec(c)), part);
    });
  } else {
    visit(shape.has_tree() ? cast_at_child(shape, item, ray) : cast_at(shape.convex(), ray.origin(), ray.direction()),
          item);
  }
}

// Casts rays that are given in one frame. Every route takes a ray into a body's frame by the same
// arithmetic, so they all give the same bits.
class RayCaster {
 public:
  RayCaster(const Space& space, const Transform& frame, const Filter& filter)
      : space_(&space), frame_(&frame), filter_(&filter) {}

  [[gnu::noinline]] hk_hit cast_through_trees(const hk_ray& ray) const {
    RayResult result(ray.length);
    each_item(ray, result.hit.distance, [&](const Body& body, int32_t item, const ShearedRay& local) {
      each_crossing(*body.shape, item, local,
                    [&](const RayHit& found, int32_t part) { result.offer(body, *filter_, found, part); });
    });
    return finish(ray, result);
  }

  // Appends where a ray enters each solid piece and crosses each triangle.
  void cast_at_all(const hk_ray& ray, std::vector<hk_hit>& hits) const {
    each_item(ray, ray.length, [&](const Body& body, int32_t item, const ShearedRay& local) {
      each_crossing(*body.shape, item, local, [&](const RayHit& found, int32_t part) {
        RayResult result(ray.length);
        result.offer(body, *filter_, found, part);
        if (result.hit.body != HK_NONE) hits.push_back(finish(ray, result));
      });
    });
  }

  static constexpr int32_t kBundle = 4;

  // Casts up to kBundle rays, which lie within a box that lies within the carrier's padded bounds.
  [[gnu::flatten]] void cast_at_neighbors(Body& carrier, const Bounds& box, const hk_ray* rays, int32_t count,
                                          hk_hit* hits) const {
    std::array<RayResult, kBundle> results;
    for (int32_t i = 0; i < count; i++) results[i].hit.distance = rays[i].length;
    for (const int32_t neighbor : carrier.neighbors) {
      const Body& body = space_->bodies[neighbor];
      if (!body.bounds.overlaps(box) || !filter_->sees(body)) continue;
      const Transform relative = body.pose.inverseTimes(*frame_);
      const Shape& shape = *body.shape;
      ShearedRay local(zero(), relative.getBasis() * vec(rays[0].direction));
      for (int32_t i = 0; i < count; i++) {
        if (i > 0 && vec(rays[i].direction) != vec(rays[i - 1].direction)) {
          local = ShearedRay(zero(), relative.getBasis() * vec(rays[i].direction));
        }
        local.move_to(relative(vec(rays[i].origin)));
        const auto cast = [&](int32_t item) {
          each_crossing(shape, item, local,
                        [&](const RayHit& found, int32_t part) { results[i].offer(body, *filter_, found, part); });
        };
        if (!shape.has_tree()) {
          cast(0);
          continue;
        }
        const FloatBounds along =
            FloatBounds::between(local.origin(), local.origin() + local.direction() * rays[i].length);
        carrier.leaves_of(neighbor).each_in(
            shape.tree(), along, [&] { return carrier.padded.seen_from(body.pose); }, cast);
      }
    }
    for (int32_t i = 0; i < count; i++) hits[i] = finish(rays[i], results[i]);
  }

 private:
  hk_hit finish(const hk_ray& ray, const RayResult& result) const {
    hk_hit hit = result.hit;
    if (hit.body == HK_NONE) return hit;
    hit.point = record((*frame_)(vec(ray.origin) + vec(ray.direction) * hit.distance));
    hit.normal = record(space_->bodies[hit.body].pose.getBasis() * vec(hit.normal).normalized());
    return hit;
  }

  // Visits each item of each body that a ray may meet within a limit, which the visitor may lower.
  template <class Visit>
  void each_item(const hk_ray& ray, const double& limit, Visit visit) const {
    const Beam beam((*frame_)(vec(ray.origin)), frame_->getBasis() * vec(ray.direction), splat(kBoundsPad));
    const auto reaches = [&](const Bounds& box) { return beam.entry(box) <= limit; };
    space_->broadphase.each(reaches, [&](int32_t slot) {
      const Body& body = space_->bodies[slot];
      if (!filter_->sees(body) || !reaches(body.bounds)) return;
      const Transform relative = body.pose.inverseTimes(*frame_);
      const ShearedRay local(relative(vec(ray.origin)), relative.getBasis() * vec(ray.direction));
      if (!body.shape->has_tree()) {
        visit(body, 0, local);
        return;
      }
      body.shape->tree().each_nearest(QuadBeam(Bounds::at(local.origin()), local.direction()), limit,
                                      [&](int32_t item) { visit(body, item, local); });
    });
  }

  const Space* space_;
  const Transform* frame_;
  const Filter* filter_;
};

}  // namespace hoverkit::bullet

#endif
