// Fills an hk_engine from a world class and a shape class, and lets no
// exception through.
#ifndef HOVERKIT_CGO_BOUNDARY_H
#define HOVERKIT_CGO_BOUNDARY_H

#include <cstdio>
#include <new>
#include <stdexcept>
#include <vector>

#include "engine.h"

namespace hoverkit {

// Thrown with the name of a feature that the engine lacks.
struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class Call>
hk_status guarded(hk_error* error, Call call) noexcept {
  const auto fail = [error](hk_status status, const char* message) {
    (void)std::snprintf(error->message, sizeof error->message, "%s", message);
    return status;
  };
  try {
    call();
    return HK_OK;
  } catch (const Unsupported& failure) {
    return fail(HK_UNSUPPORTED, failure.what());
  } catch (const std::bad_alloc&) {
    return fail(HK_FAILED, "out of memory");
  } catch (const std::exception& failure) {
    return fail(HK_FAILED, failure.what());
  } catch (...) {
    return fail(HK_FAILED, "unknown C++ exception");
  }
}

// World is made from an hk_world_def and Shape from an hk_shape_def. World's
// methods are named as in the table; they take references, return their result,
// and throw to fail.
template <class World, class Shape>
class Boundary {
 public:
  static const hk_engine* table() {
    static const hk_engine functions = {create_shape, destroy_shape, create_world, destroy_world, add_body, remove_body,
                                        teleport,     add_joint,     remove_joint, set_motor,     step,     cast_fans,
                                        cast_ray_all, cast_shape,    overlap,      closest_point, save,     load};
    return &functions;
  }

 private:
  static World& of(hk_world* world) { return *reinterpret_cast<World*>(world); }
  static const Shape& of(const hk_shape* shape) { return *reinterpret_cast<const Shape*>(shape); }

  template <class Item>
  static hk_list list(const std::vector<Item>& items) {
    return {items.data(), items.size()};
  }

  static hk_status create_shape(const hk_shape_def* def, hk_shape** shape, hk_error* error) {
    return guarded(error, [&] { *shape = reinterpret_cast<hk_shape*>(new Shape(*def)); });
  }
  static void destroy_shape(hk_shape* shape) { delete &of(shape); }

  static hk_status create_world(const hk_world_def* def, hk_world** world, hk_error* error) {
    return guarded(error, [&] { *world = reinterpret_cast<hk_world*>(new World(*def)); });
  }
  static void destroy_world(hk_world* world) { delete &of(world); }

  static hk_status add_body(hk_world* world, int32_t slot, const hk_shape* shape, const hk_body_def* def,
                            const hk_state* state, hk_error* error) {
    return guarded(error, [&] { of(world).add_body(slot, of(shape), *def, *state); });
  }
  static hk_status remove_body(hk_world* world, int32_t slot, hk_error* error) {
    return guarded(error, [&] { of(world).remove_body(slot); });
  }
  static hk_status teleport(hk_world* world, int32_t slot, const hk_pose* pose, hk_error* error) {
    return guarded(error, [&] { of(world).teleport(slot, *pose); });
  }
  static hk_status add_joint(hk_world* world, int32_t slot, const hk_joint_def* def, hk_error* error) {
    return guarded(error, [&] { of(world).add_joint(slot, *def); });
  }
  static hk_status remove_joint(hk_world* world, int32_t slot, hk_error* error) {
    return guarded(error, [&] { of(world).remove_joint(slot); });
  }
  static hk_status set_motor(hk_world* world, int32_t slot, const hk_motor* motor, hk_error* error) {
    return guarded(error, [&] { of(world).set_motor(slot, *motor); });
  }
  static hk_status step(hk_world* world, double dt, hk_body* bodies, size_t count, hk_list* contacts, hk_error* error) {
    return guarded(error, [&] { *contacts = list(of(world).step(dt, bodies, count)); });
  }
  static hk_status cast_fans(hk_world* world, const hk_fan* fans, size_t count, const hk_ray* rays,
                             const uint64_t* surfaces, hk_hit* hits, hk_error* error) {
    return guarded(error, [&] { of(world).cast_fans(fans, count, rays, surfaces, hits); });
  }
  static hk_status cast_ray_all(hk_world* world, const hk_ray* ray, const hk_filter* filter, const uint64_t* surfaces,
                                hk_list* hits, hk_error* error) {
    return guarded(error, [&] { *hits = list(of(world).cast_ray_all(*ray, *filter, surfaces)); });
  }
  static hk_status cast_shape(hk_world* world, const hk_shape* shape, const hk_pose* from, const hk_vec3* direction,
                              double length, const hk_filter* filter, const uint64_t* surfaces, hk_hit* hit,
                              hk_error* error) {
    return guarded(error,
                   [&] { *hit = of(world).cast_shape(of(shape), *from, *direction, length, *filter, surfaces); });
  }
  static hk_status overlap(hk_world* world, const hk_shape* shape, const hk_pose* pose, const hk_filter* filter,
                           const uint64_t* surfaces, hk_list* hits, hk_error* error) {
    return guarded(error, [&] { *hits = list(of(world).overlap(of(shape), *pose, *filter, surfaces)); });
  }
  static hk_status closest_point(hk_world* world, const hk_vec3* point, double reach, const hk_filter* filter,
                                 const uint64_t* surfaces, hk_hit* hit, hk_error* error) {
    return guarded(error, [&] { *hit = of(world).closest_point(*point, reach, *filter, surfaces); });
  }
  static hk_status save(hk_world* world, uint8_t* buffer, size_t capacity, size_t* size, hk_error* error) {
    return guarded(error, [&] { *size = of(world).save(buffer, capacity); });
  }
  static hk_status load(hk_world* world, const uint8_t* data, size_t size, hk_error* error) {
    return guarded(error, [&] { of(world).load(data, size); });
  }
};

}  // namespace hoverkit

#endif
