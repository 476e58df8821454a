// Rays against the world.
#ifndef HOVERKIT_BULLET_RAYCAST_H
#define HOVERKIT_BULLET_RAYCAST_H

#include "filter.h"
#include "ray.h"
#include "space.h"

namespace hoverkit::bullet {

// Covers the rounding in a body's bounds, up to 1e10 m from the origin.
constexpr double kBoundsPad = 1e-5;

class WorldRay {
 public:
  WorldRay(const Vec& origin, const Vec& direction, double length, const Filter& filter)
      : origin_(origin), direction_(direction), filter_(&filter), nearest_(length) {}

  const hk_hit& hit() const { return nearest_.hit; }

  void cast_through_trees(const Space& space) {
    each_body(space, [&](const Body& body) {
      const Local ray = localize(body);
      each_item(body, ray, [&](int32_t item) { offer(body, ray, item); });
    });
  }

  // For a ray within the carrier's padded bounds, it gives the same hit as the trees.
  void cast_at_neighbors(const Space& space, Body& carrier, const Bounds& box) {
    for (Neighbor& neighbor : carrier.neighbors) {
      const Body& body = space.bodies[neighbor.slot];
      if (!body.bounds.overlaps(box) || !filter_->sees(body)) continue;
      const Local ray = localize(body);
      if (!body.shape->has_tree()) {
        offer(body, ray, 0);
        continue;
      }
      neighbor.leaves.each_in(
          body.shape->tree(), FloatBounds(Bounds::at(ray.origin).swept(ray.direction * hit().distance)),
          [&] { return carrier.padded.seen_from(body.pose); }, [&](int32_t item) { offer(body, ray, item); });
    }
  }

  // Appends where the ray enters each solid and crosses each triangle.
  void cast_at_all(const Space& space, std::vector<hk_hit>& hits) {
    const Nearest none = nearest_;
    const auto flush = [&] {
      if (hit().body != HK_NONE) hits.push_back(hit());
      nearest_ = none;
    };
    each_body(space, [&](const Body& body) {
      const Local ray = localize(body);
      each_item(body, ray, [&](int32_t item) {
        each_crossing(body, ray, item, [&](const RayHit& found, int32_t part) {
          offer(body, found, part);
          flush();
        });
      });
    });
  }

 private:
  struct Local {
    Vec origin, direction;
  };

  Local localize(const Body& body) const { return {body.pose.invXform(origin_), direction_ * body.pose.getBasis()}; }

  template <class Visit>
  void each_body(const Space& space, Visit visit) const {
    const Beam beam(origin_, direction_, splat(kBoundsPad));
    const auto reaches = [&](const Bounds& box) {
      const double entry = beam.entry(box);
      return entry <= hit().distance && entry < kHuge;
    };
    space.broadphase.each(reaches, [&](int32_t slot) {
      const Body& body = space.bodies[slot];
      if (filter_->sees(body) && reaches(body.bounds)) visit(body);
    });
  }

  template <class Visit>
  void each_item(const Body& body, const Local& ray, Visit visit) const {
    if (!body.shape->has_tree()) {
      visit(0);
      return;
    }
    const Beam beam(ray.origin, ray.direction, zero());
    body.shape->tree().each_nearest([&](const Bounds& box) { return beam.entry(box); }, hit().distance, visit);
  }

  template <class Visit>
  static void each_crossing(const Body& body, const Local& ray, int32_t item, Visit visit) {
    const Shape& shape = *body.shape;
    if (shape.is_sheet()) {
      shape.sheet().each_triangle(item, [&](const Triangle& corners, int32_t part) {
        visit(cast_at_triangle(corners, ray.origin, ray.direction), part);
      });
    } else if (!shape.has_tree()) {
      visit(cast_at(shape.convex(), ray.origin, ray.direction), 0);
    } else {
      const Shape::Child& child = shape.children()[item];
      const Matrix& basis = child.pose.getBasis();
      const RayHit found = cast_at(child.shape->convex(), child.pose.invXform(ray.origin), ray.direction * basis);
      if (found.distance < kHuge && !is_inside(shape, ray.origin)) visit({found.distance, basis * found.normal}, item);
    }
  }

  static bool is_inside(const Shape& compound, const Vec& point) {
    bool inside = false;
    compound.each_piece_in(Bounds::at(point), [&](const Piece& piece) {
      const Vec own = piece.pose->invXform(point);
      inside = inside || nearest_on(*piece.convex, own).distance2(own) == 0;
    });
    return inside;
  }

  void offer(const Body& body, const Local& ray, int32_t item) {
    each_crossing(body, ray, item, [&](const RayHit& found, int32_t part) { offer(body, found, part); });
  }

  void offer(const Body& body, const RayHit& found, int32_t part) {
    if (found.distance > hit().distance || !filter_->sees(body, part) ||
        !nearest_.accept(found.distance, body.slot, part)) {
      return;
    }
    nearest_.hit.point = record(origin_ + direction_ * found.distance);
    nearest_.hit.normal = record(body.pose.getBasis() * found.normal);
  }

  Vec origin_, direction_;
  const Filter* filter_;
  Nearest nearest_;
};

// Asks the broadphase to leave room around a body for a ray of its own, if the ray is short.
inline void make_room(Body& carrier, const hk_ray& ray) {
  const Bounds box = Bounds::at(vec(ray.origin)).swept(vec(ray.direction) * ray.length);
  if (!carrier.shape->bounds().padded(8 + carrier.reach).contains(box)) return;
  carrier.ray_room.add(box);
  carrier.cramped = true;
}

// It writes to no body but the fan's carrier, so fans on different bodies can be cast at once.
inline void cast_fan(Space& space, const hk_fan& fan, const hk_ray* rays, const uint64_t* surfaces, hk_hit* hits) {
  const Filter filter(fan.filter, surfaces, fan.body);
  Body* carrier = fan.body == HK_NONE ? nullptr : &space.bodies[fan.body];
  for (int32_t i = fan.first_ray; i < fan.first_ray + fan.ray_count; i++) {
    Vec origin = vec(rays[i].origin);
    Vec direction = vec(rays[i].direction);
    if (carrier != nullptr) {
      origin = carrier->pose(origin);
      direction = carrier->pose.getBasis() * direction;
    }
    WorldRay ray(origin, direction, rays[i].length, filter);
    const Bounds box = Bounds::at(origin).swept(direction * rays[i].length).padded(kBoundsPad);
    const bool has_neighbors = carrier != nullptr && carrier->motion != HK_STATIC;
    if (has_neighbors && carrier->padded.contains(box)) {
      ray.cast_at_neighbors(space, *carrier, box);
    } else {
      ray.cast_through_trees(space);
      if (has_neighbors) make_room(*carrier, rays[i]);
    }
    hits[i] = ray.hit();
  }
}

}  // namespace hoverkit::bullet

#endif
