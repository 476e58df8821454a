// Go cannot call through a C function pointer, so each entry of the table has a
// plain function.
#ifndef HOVERKIT_CGO_CALLS_H
#define HOVERKIT_CGO_CALLS_H

#include "engine.h"

static inline hk_status hk_create_shape(const hk_engine* engine, const hk_shape_def* def, hk_shape** shape,
                                        hk_error* error) {
  return engine->create_shape(def, shape, error);
}

static inline void hk_destroy_shape(const hk_engine* engine, hk_shape* shape) { engine->destroy_shape(shape); }

static inline hk_status hk_create_world(const hk_engine* engine, const hk_world_def* def, hk_world** world,
                                        hk_error* error) {
  return engine->create_world(def, world, error);
}

static inline void hk_destroy_world(const hk_engine* engine, hk_world* world) { engine->destroy_world(world); }

static inline hk_status hk_add_body(const hk_engine* engine, hk_world* world, int32_t slot, const hk_shape* shape,
                                    const hk_body_def* def, const hk_state* state, hk_error* error) {
  return engine->add_body(world, slot, shape, def, state, error);
}

static inline hk_status hk_remove_body(const hk_engine* engine, hk_world* world, int32_t slot, hk_error* error) {
  return engine->remove_body(world, slot, error);
}

static inline hk_status hk_teleport(const hk_engine* engine, hk_world* world, int32_t slot, const hk_pose* pose,
                                    hk_error* error) {
  return engine->teleport(world, slot, pose, error);
}

static inline hk_status hk_add_joint(const hk_engine* engine, hk_world* world, int32_t slot, const hk_joint_def* def,
                                     hk_error* error) {
  return engine->add_joint(world, slot, def, error);
}

static inline hk_status hk_remove_joint(const hk_engine* engine, hk_world* world, int32_t slot, hk_error* error) {
  return engine->remove_joint(world, slot, error);
}

static inline hk_status hk_set_motor(const hk_engine* engine, hk_world* world, int32_t slot, const hk_motor* motor,
                                     hk_error* error) {
  return engine->set_motor(world, slot, motor, error);
}

static inline hk_status hk_step(const hk_engine* engine, hk_world* world, double dt, hk_body* bodies, size_t count,
                                hk_list* contacts, hk_error* error) {
  return engine->step(world, dt, bodies, count, contacts, error);
}

static inline hk_status hk_cast_fans(const hk_engine* engine, hk_world* world, const hk_fan* fans, size_t count,
                                     const hk_ray* rays, const uint64_t* surfaces, hk_hit* hits, hk_error* error) {
  return engine->cast_fans(world, fans, count, rays, surfaces, hits, error);
}

static inline hk_status hk_cast_ray_all(const hk_engine* engine, hk_world* world, const hk_ray* ray,
                                        const hk_filter* filter, const uint64_t* surfaces, hk_list* hits,
                                        hk_error* error) {
  return engine->cast_ray_all(world, ray, filter, surfaces, hits, error);
}

static inline hk_status hk_cast_shape(const hk_engine* engine, hk_world* world, const hk_shape* shape,
                                      const hk_pose* from, const hk_vec3* direction, double length,
                                      const hk_filter* filter, const uint64_t* surfaces, hk_hit* hit, hk_error* error) {
  return engine->cast_shape(world, shape, from, direction, length, filter, surfaces, hit, error);
}

static inline hk_status hk_overlap(const hk_engine* engine, hk_world* world, const hk_shape* shape, const hk_pose* pose,
                                   const hk_filter* filter, const uint64_t* surfaces, hk_list* hits, hk_error* error) {
  return engine->overlap(world, shape, pose, filter, surfaces, hits, error);
}

static inline hk_status hk_closest_point(const hk_engine* engine, hk_world* world, const hk_vec3* point, double reach,
                                         const hk_filter* filter, const uint64_t* surfaces, hk_hit* hit,
                                         hk_error* error) {
  return engine->closest_point(world, point, reach, filter, surfaces, hit, error);
}

static inline hk_status hk_save(const hk_engine* engine, hk_world* world, uint8_t* buffer, size_t capacity,
                                size_t* size, hk_error* error) {
  return engine->save(world, buffer, capacity, size, error);
}

static inline hk_status hk_load(const hk_engine* engine, hk_world* world, const uint8_t* data, size_t size,
                                hk_error* error) {
  return engine->load(world, data, size, error);
}

#endif
