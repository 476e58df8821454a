// A world, as the C boundary calls it.
#ifndef HOVERKIT_BULLET_WORLD_H
#define HOVERKIT_BULLET_WORLD_H

#include "fan.h"
#include "probe.h"
#include "snapshot.h"
#include "step.h"

namespace hoverkit::bullet {

class World : public Space {
 public:
  explicit World(const hk_world_def& def) : stepper_(*this, def) {}

  const std::vector<hk_contact>& step(double dt, hk_body* records, size_t count) {
    return stepper_.step(dt, records, count);
  }

  void cast_fans(const hk_fan* fans, size_t count, const hk_ray* rays, const uint64_t* surfaces, hk_hit* hits) {
    for (size_t i = 0; i < count; i++) {
      if (i + kFansAhead < count) prefetch_fans(*this, fans + i);
      cast_fan(*this, fans[i], rays, surfaces, hits);
    }
  }

  const std::vector<hk_hit>& cast_ray_all(const hk_ray& ray, const hk_filter& filter, const uint64_t* surfaces) {
    const Filter seen(filter, surfaces);
    crossings_.clear();
    const Transform world = identity();
    RayCaster(*this, world, seen).cast_at_all(ray, crossings_);
    return crossings_;
  }

  hk_hit cast_shape(const Shape& shape, const hk_pose& from, const hk_vec3& direction, double length,
                    const hk_filter& filter, const uint64_t* surfaces) const {
    const Filter seen(filter, surfaces);
    return Probe(*this, shape, from, seen).cast(vec(direction), length);
  }

  const std::vector<hk_hit>& overlap(const Shape& shape, const hk_pose& pose, const hk_filter& filter,
                                     const uint64_t* surfaces) {
    const Filter seen(filter, surfaces);
    overlaps_.clear();
    Probe(*this, shape, pose, seen).overlap(overlaps_);
    return overlaps_;
  }

  hk_hit closest_point(const hk_vec3& point, double reach, const hk_filter& filter, const uint64_t* surfaces) const {
    return bullet::closest_point(*this, vec(point), reach, Filter(filter, surfaces));
  }

  size_t save(uint8_t* buffer, size_t capacity) const { return Snapshot::save(*this, buffer, capacity); }
  void load(const uint8_t* data, size_t size) { Snapshot::load(*this, data, size); }

 private:
  Stepper stepper_;
  std::vector<hk_hit> crossings_, overlaps_;
};

}  // namespace hoverkit::bullet

#endif
