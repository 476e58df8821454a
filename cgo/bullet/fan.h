// Rays that are fixed to a body.
#ifndef HOVERKIT_BULLET_FAN_H
#define HOVERKIT_BULLET_FAN_H

#include "raycast.h"

namespace hoverkit::bullet {

inline Bounds bounds_of(const hk_ray& ray) {
  return Bounds::at(vec(ray.origin)).swept(vec(ray.direction) * ray.length);
}

// Asks the broadphase to leave room around a body for a ray of its own, if the ray is short.
inline void make_room(Body& carrier, const hk_ray& ray) {
  constexpr double kShort = 8;
  if (!carrier.shape->bounds().padded(kShort + carrier.reach).contains(bounds_of(ray))) return;
  carrier.ray_room.add(bounds_of(ray));
  carrier.cramped = true;
}

// Casts the rays at the carrier's neighbours alone, if they can reach no others.
inline bool cast_nearby(const RayCaster& caster, Body& carrier, const hk_ray* rays, int32_t count, hk_hit* hits) {
  Bounds own;
  for (int32_t i = 0; i < count; i++) own.add(bounds_of(rays[i]));
  const Bounds box = own.placed(carrier.pose).padded(kBoundsPad);
  if (!carrier.padded.contains(box)) return false;
  caster.cast_at_neighbors(carrier, box, rays, count, hits);
  return true;
}

// It writes to no body but the fan's carrier, so fans on different bodies can be cast at once.
inline void cast_fan(Space& space, const hk_fan& fan, const hk_ray* rays, const uint64_t* surfaces, hk_hit* hits) {
  static const Transform world = identity();
  const Filter filter(fan.filter, surfaces, fan.body);
  Body* carrier = fan.body == HK_NONE ? nullptr : &space.bodies[fan.body];
  const RayCaster caster(space, carrier != nullptr ? carrier->pose : world, filter);
  const bool has_neighbors = carrier != nullptr && carrier->motion != HK_STATIC;
  const int32_t end = fan.first_ray + fan.ray_count;
  for (int32_t first = fan.first_ray; first < end; first += RayCaster::kBundle) {
    const int32_t count = std::min(RayCaster::kBundle, end - first);
    if (has_neighbors && cast_nearby(caster, *carrier, rays + first, count, hits + first)) continue;
    for (int32_t i = first; i < first + count; i++) {
      if (has_neighbors && cast_nearby(caster, *carrier, rays + i, 1, hits + i)) continue;
      hits[i] = caster.cast_through_trees(rays[i]);
      if (has_neighbors) make_room(*carrier, rays[i]);
    }
  }
}

// A large fleet outgrows the processor's cache, and each fan follows a chain of four pointers. This
// starts on one link for each of the next four fans.
constexpr size_t kFansAhead = 4;

inline void prefetch_fans(Space& space, const hk_fan* fan) {
  if (std::any_of(fan + 1, fan + 1 + kFansAhead, [](const hk_fan& next) { return next.body == HK_NONE; })) return;
  const auto carrier = [&](size_t ahead) -> Body& { return space.bodies[fan[ahead].body]; };
  prefetch_range(&carrier(4).pose, sizeof(Transform) + 3 * sizeof(Bounds));
  __builtin_prefetch(carrier(3).neighbors.data());
  if (!carrier(3).caches.empty()) prefetch_range(carrier(3).caches.data(), sizeof(NearbyLeaves));
  if (!carrier(2).caches.empty()) carrier(2).caches.front().prefetch();
  for (NearbyLeaves& cache : carrier(1).caches) {
    cache.each_recent([&](int32_t item) { space.bodies[cache.slot].shape->sheet().prefetch(item); });
  }
}

}  // namespace hoverkit::bullet

#endif
