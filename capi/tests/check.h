/* What the tests share. A failed check prints its place and ends the test. */
#ifndef HOVERKIT_TESTS_CHECK_H
#define HOVERKIT_TESTS_CHECK_H

#include <hoverkit.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == HOVERKIT_OK)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(hoverkit_last_error(), words) != NULL)
#define NEAR(got, want, within) check_near(got, want, within, #got, __FILE__, __LINE__)

static const double kGravity = 9.81;
static const double kDt = 1.0 / 120;

static inline void check(bool passed, const char* what, const char* file, int line) {
  if (passed) return;
  fprintf(stderr, "%s:%d: failed: %s\nlast error: %s\n", file, line, what, hoverkit_last_error());
  exit(1);
}

static inline void check_near(double got, double want, double within, const char* what, const char* file, int line) {
  if (fabs(got - want) <= within) return;
  fprintf(stderr, "%s:%d: %s is %.9g, not %.9g within %g\n", file, line, what, got, want, within);
  exit(1);
}

static inline hoverkit_vec3 vec(double x, double y, double z) {
  const hoverkit_vec3 v = {x, y, z};
  return v;
}

static inline hoverkit_world new_world(const char* engine) {
  hoverkit_world_def def = HOVERKIT_INIT(hoverkit_world_def);
  hoverkit_world world;
  OK(hoverkit_world_def_default(&def));
  def.engine = engine;
  OK(hoverkit_world_create(&def, &world));
  return world;
}

/* A body of no mass is static. */
static inline hoverkit_body_def body_def(hoverkit_shape shape, double mass, hoverkit_vec3 position) {
  hoverkit_body_def def = HOVERKIT_INIT(hoverkit_body_def);
  OK(hoverkit_body_def_default(&def));
  def.shape = shape;
  def.mass = mass;
  def.motion = mass > 0 ? HOVERKIT_MOTION_DYNAMIC : HOVERKIT_MOTION_STATIC;
  def.state.position = position;
  return def;
}

/* Adds a body and destroys its shape's handle. */
static inline hoverkit_body add(hoverkit_world world, hoverkit_body_def def) {
  hoverkit_body body;
  OK(hoverkit_body_add(world, &def, &body));
  OK(hoverkit_shape_destroy(def.shape));
  return body;
}

static inline hoverkit_shape ball(double radius) {
  hoverkit_shape shape;
  OK(hoverkit_shape_create_sphere(radius, &shape));
  return shape;
}

static inline hoverkit_shape box(double x, double y, double z) {
  hoverkit_shape shape;
  OK(hoverkit_shape_create_box(vec(x, y, z), &shape));
  return shape;
}

static inline hoverkit_body add_ground(hoverkit_world world) {
  hoverkit_shape plane;
  OK(hoverkit_shape_create_plane(vec(0, 1, 0), &plane));
  hoverkit_body_def def = body_def(plane, 0, vec(0, 0, 0));
  def.surface = "tarmac";
  return add(world, def);
}

static inline hoverkit_body add_craft(hoverkit_world world) {
  const hoverkit_craft_def def = HOVERKIT_INIT(hoverkit_craft_def);
  hoverkit_body craft;
  OK(hoverkit_craft_add(world, &def, &craft));
  return craft;
}

static inline void steer(hoverkit_world world, hoverkit_body craft, double throttle, double turn) {
  hoverkit_input input = HOVERKIT_INIT(hoverkit_input);
  input.throttle = throttle;
  input.turn = turn;
  OK(hoverkit_crafts_set_inputs(world, &craft, 1, &input));
}

static inline void step(hoverkit_world world, int substeps) {
  for (int i = 0; i < substeps; i++) OK(hoverkit_world_step(world));
}

static inline hoverkit_state state_of(hoverkit_world world, hoverkit_body body) {
  hoverkit_state state;
  OK(hoverkit_body_get_state(world, body, &state));
  return state;
}

static inline uint64_t hash_of(hoverkit_world world) {
  uint64_t hash;
  OK(hoverkit_world_get_hash(world, &hash));
  return hash;
}

#endif
