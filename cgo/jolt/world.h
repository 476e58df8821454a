// A world, as the C boundary calls it.
#ifndef HOVERKIT_JOLT_WORLD_H
#define HOVERKIT_JOLT_WORLD_H

#include "probe.h"
#include "raycast.h"
#include "snapshot.h"
#include "step.h"

namespace hoverkit::jolt {

class World : public Space {
 public:
  explicit World(const hk_world_def& def) : Space(def), stepper_(*this, def), snapshots_(*this) {}

  const std::vector<hk_contact>& step(double dt, hk_body* records, size_t count) {
    return stepper_.step(dt, records, count);
  }

  void cast_fans(const hk_fan* fans, size_t count, const hk_ray* rays, const uint64_t* surfaces, hk_hit* hits) {
    for (const hk_fan* fan = fans; fan != fans + count; fan++) cast_fan(*this, *fan, rays, surfaces, hits);
  }

  const std::vector<hk_hit>& cast_ray_all(const hk_ray& ray, const hk_filter& filter, const uint64_t* surfaces) {
    crossings_.clear();
    WorldRay(ray, Filter(filter, surfaces)).all(*this, crossings_);
    return crossings_;
  }

  hk_hit cast_shape(const Shape& shape, const hk_pose& from, const Vec& direction, double length,
                    const hk_filter& filter, const uint64_t* surfaces) const {
    return Probe(*this, shape, from, Filter(filter, surfaces)).cast(direction, length);
  }

  const std::vector<hk_hit>& overlap(const Shape& shape, const hk_pose& pose, const hk_filter& filter,
                                     const uint64_t* surfaces) {
    overlaps_.clear();
    Probe(*this, shape, pose, Filter(filter, surfaces)).overlap(overlaps_);
    return overlaps_;
  }

  hk_hit closest_point(const Vec& point, double reach, const hk_filter& filter, const uint64_t* surfaces) const {
    return jolt::closest_point(*this, point, reach, Filter(filter, surfaces));
  }

  size_t save(uint8_t* buffer, size_t capacity) { return snapshots_.save(buffer, capacity); }
  void load(const uint8_t* data, size_t size) { snapshots_.load(data, size); }

 private:
  Stepper stepper_;
  Snapshots snapshots_;
  std::vector<hk_hit> crossings_, overlaps_;
};

}  // namespace hoverkit::jolt

#endif
