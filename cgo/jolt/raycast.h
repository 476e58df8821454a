// Rays against the world.
#ifndef HOVERKIT_JOLT_RAYCAST_H
#define HOVERKIT_JOLT_RAYCAST_H

#include "filter.h"
#include "ray.h"
#include "space.h"

namespace hoverkit::jolt {

class WorldRay {
 public:
  WorldRay(const hk_ray& ray, const Filter& filter) : ray_(ray), filter_(&filter), best_(miss(ray.length)) {}

  hk_hit nearest(const Space& space) {
    each_crossing(space, [this](const Body& body, int32_t part, const Crossing& found) { keep(body, part, found); });
    return best_;
  }

  // For a ray that lies in a box within its carrier's padded bounds, this gives the same hit.
  [[gnu::flatten]] hk_hit nearest_among_neighbors(const Space& space, Body& carrier, const Bounds& box) {
    const auto visit = [this](const Body& body, int32_t part, const Crossing& found) { keep(body, part, found); };
    for (Neighbor& neighbor : carrier.neighbors) {
      const Body& body = space.bodies[neighbor.slot];
      if (!body.swept.overlaps(box) || !filter_->sees(body)) continue;
      const hk_ray own = seen_by(body);
      if (body.shape->tree().empty()) {
        cross_item(body, own, 0, visit);
        continue;
      }
      const JPH::AABox reach = narrow(Bounds::at(own.origin).swept(own.direction * own.length));
      renew(neighbor, carrier, body, reach);
      neighbor.leaves.each_in(body.shape->tree(), reach, [&](int32_t item) { cross_item(body, own, item, visit); });
    }
    return best_;
  }

  void all(const Space& space, std::vector<hk_hit>& hits) {
    each_crossing(
        space, [&](const Body& body, int32_t part, const Crossing& found) { hits.push_back(hit(body, part, found)); });
  }

 private:
  hk_ray seen_by(const Body& body) const {
    return {body.pose.undo(ray_.origin), body.pose.basis.undo(ray_.direction), best_.distance};
  }

  hk_hit hit(const Body& body, int32_t part, const Crossing& found) const {
    return {ray_.origin + ray_.direction * found.distance, body.pose.basis * found.normal, found.distance, body.slot,
            part};
  }

  void keep(const Body& body, int32_t part, const Crossing& found) {
    if (beats(found.distance, body.slot, part, best_)) best_ = hit(body, part, found);
  }

  template <class Visit>
  void each_crossing(const Space& space, Visit visit) const {
    space.broadphase.each_along(Bounds::at(ray_.origin), ray_.direction, best_.distance, [&](const Body& body) {
      if (!filter_->sees(body)) return;
      const hk_ray own = seen_by(body);
      if (body.shape->tree().empty()) {
        cross_item(body, own, 0, visit);
        return;
      }
      body.shape->tree().each_along(Bounds::at(own.origin), own.direction, best_.distance,
                                    [&](int32_t item) { cross_item(body, own, item, visit); });
    });
  }

  template <class Visit>
  void cross_item(const Body& body, const hk_ray& own, int32_t item, Visit visit) const {
    body.shape->each_piece_of(item, [&](const Piece& piece) {
      const std::optional<Crossing> found =
          piece.convex == nullptr
              ? cast_at(*piece.triangle, own.origin, own.direction)
              : cast_at(*piece.convex, piece.localize(own.origin),
                        piece.pose != nullptr ? piece.pose->basis.undo(own.direction) : own.direction);
      if (!found || found->distance > best_.distance || !filter_->sees(body, piece.part)) return;
      if (body.shape->kind() == HK_COMPOUND && is_inside(*body.shape, own.origin)) return;
      visit(body, piece.part, Crossing{found->distance, piece.to_shape_axes(found->normal)});
    });
  }

  [[gnu::noinline]] static bool is_inside(const Shape& compound, const Vec& point) {
    bool inside = false;
    compound.each_piece_in(Bounds::at(point), [&](const Piece& piece) {
      inside = inside || (piece.convex != nullptr && holds(*piece.convex, piece.localize(point)));
    });
    return inside;
  }

  hk_ray ray_;
  const Filter* filter_;
  hk_hit best_;
};

// It writes to no body but the fan's carrier, so fans on different bodies can be cast at once.
inline void cast_fan(Space& space, const hk_fan& fan, const hk_ray* rays, const uint64_t* surfaces, hk_hit* hits) {
  constexpr double kShortRay = 8;
  const Filter filter(fan.filter, surfaces, fan.body);
  for (int32_t i = fan.first_ray; i < fan.first_ray + fan.ray_count; i++) {
    if (fan.body == HK_NONE) {
      hits[i] = WorldRay(rays[i], filter).nearest(space);
      continue;
    }
    Body& carrier = space.bodies[fan.body];
    const hk_ray placed = {carrier.pose * rays[i].origin, carrier.pose.basis * rays[i].direction, rays[i].length};
    const Bounds box = Bounds::at(placed.origin).swept(placed.direction * placed.length);
    WorldRay ray(placed, filter);
    if (!carrier.is_static() && carrier.padded.contains(box)) {
      hits[i] = ray.nearest_among_neighbors(space, carrier, box);
      continue;
    }
    hits[i] = ray.nearest(space);
    const Bounds own = Bounds::at(rays[i].origin).swept(rays[i].direction * rays[i].length);
    if (carrier.is_static() || !carrier.shape->bounds().padded(kShortRay + carrier.reach).contains(own)) continue;
    carrier.ray_room = carrier.ray_room.with(own);
    carrier.cramped = true;
  }
}

}  // namespace hoverkit::jolt

#endif
