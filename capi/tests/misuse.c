/* Bad handles, pointers and sizes, and programs from older and newer headers. */
#include "check.h"

static void bad_handles_are_errors(void) {
  const hoverkit_world none = {0}, invented = {0x123456789abcdef0}, first = new_world(NULL);
  FAILS(hoverkit_world_step(none), HOVERKIT_ERROR_HANDLE, "world handle is null");
  FAILS(hoverkit_world_destroy(none), HOVERKIT_ERROR_HANDLE, "null");
  FAILS(hoverkit_world_step(invented), HOVERKIT_ERROR_HANDLE, "never made");
  OK(hoverkit_world_destroy(first));
  const hoverkit_world second = new_world(NULL); /* takes the same slot */
  FAILS(hoverkit_world_step(first), HOVERKIT_ERROR_HANDLE, "destroyed");
  FAILS(hoverkit_world_destroy(first), HOVERKIT_ERROR_HANDLE, "destroyed");
  const hoverkit_shape confused = {second.id};
  FAILS(hoverkit_shape_destroy(confused), HOVERKIT_ERROR_HANDLE, "is that of a world");
  const hoverkit_body_def def = body_def(confused, 1, vec(0, 0, 0));
  FAILS(hoverkit_body_add(second, &def, NULL), HOVERKIT_ERROR_HANDLE, "shape handle");
  FAILS(hoverkit_world_save(second, (hoverkit_snapshot){second.id}), HOVERKIT_ERROR_HANDLE, "is that of a world");

  const hoverkit_body gone = add_craft(second);
  hoverkit_state state;
  OK(hoverkit_body_remove(second, gone));
  add_craft(second);
  CHECK(hoverkit_body_remove(second, gone) == HOVERKIT_ERROR_HANDLE);
  CHECK(hoverkit_craft_toggle_mode(second, gone) == HOVERKIT_ERROR_HANDLE);
  FAILS(hoverkit_bodies_get_states(second, &gone, 1, &state), HOVERKIT_ERROR_HANDLE, "bodies[0]");
  OK(hoverkit_world_destroy(second));
}

static void bad_arguments_are_errors(hoverkit_world world) {
  hoverkit_world_def def = HOVERKIT_INIT(hoverkit_world_def);
  hoverkit_world other;
  hoverkit_shape shape;
  hoverkit_body bodies[2] = {{0}, {42}};
  size_t count;
  FAILS(hoverkit_world_create(NULL, NULL), HOVERKIT_ERROR_INVALID, "NULL");
  FAILS(hoverkit_world_create(&def, &other), HOVERKIT_ERROR_INVALID, "ate is 0");
  def.engine = "havok";
  FAILS(hoverkit_world_create(&def, &other), HOVERKIT_ERROR_INVALID, "havok");
  def.size = 0;
  FAILS(hoverkit_world_def_default(&def), HOVERKIT_ERROR_INVALID, "HOVERKIT_INIT");
  FAILS(hoverkit_body_add(world, NULL, NULL), HOVERKIT_ERROR_INVALID, "NULL");
  FAILS(hoverkit_shape_create_sphere(NAN, &shape), HOVERKIT_ERROR_INVALID, "NaN");
  FAILS(hoverkit_shape_create_hull(NULL, 8, &shape), HOVERKIT_ERROR_INVALID, "points is NULL");
  FAILS(hoverkit_bodies_get_poses(world, bodies, (size_t)-1, NULL), HOVERKIT_ERROR_INVALID, "too many");
  FAILS(hoverkit_world_advance(world, NAN), HOVERKIT_ERROR_INVALID, "frame time");
  FAILS(hoverkit_run_finish(world), HOVERKIT_ERROR_INVALID, "not started by a scene");

  const hoverkit_body first = add_ground(world), second = add(world, body_def(ball(1), 1e-6, vec(0, 5, 0)));
  OK(hoverkit_world_get_bodies(world, NULL, 0, &count));
  CHECK(count == 2);
  FAILS(hoverkit_world_get_bodies(world, bodies, 1, &count), HOVERKIT_ERROR_CAPACITY, "the list has 2");
  CHECK(bodies[0].id == first.id && bodies[1].id == 42);

  OK(hoverkit_body_apply_force(world, second, vec(1e30, 0, 0), vec(0, 0, 0)));
  FAILS(hoverkit_world_step(world), HOVERKIT_ERROR_STEP, "tick 0");
  OK(hoverkit_body_remove(world, second));
  step(world, 1);
}

static void structs_may_be_older_or_newer(hoverkit_world world) {
  const hoverkit_body crafts[2] = {add_craft(world), add_craft(world)};
  struct {
    size_t size;
    double throttle;
  } older[3] = {{sizeof older[0], 0.25}, {sizeof older[0], 0.5}, {99, 99}};
  struct {
    hoverkit_input known;
    double unknown;
  } newer[2] = {{{.size = sizeof newer[0]}, 1}, {{.turn = 1}, 1}};

  OK(hoverkit_crafts_set_inputs(world, crafts, 2, (hoverkit_input*)older));
  FAILS(hoverkit_crafts_set_inputs(world, crafts, 2, &newer[0].known), HOVERKIT_ERROR_INVALID, "does not have");
  newer[0].unknown = 0;
  FAILS(hoverkit_crafts_set_inputs(world, crafts, 2, &newer[0].known), HOVERKIT_ERROR_INVALID, "does not have");
  OK(hoverkit_crafts_get_inputs(world, crafts, 2, &newer[0].known));
  CHECK(newer[0].known.throttle == 0.25);
  CHECK(newer[1].known.throttle == 0.5 && newer[1].known.turn == 0 && newer[1].unknown == 0);
  newer[1].known.throttle = 1;
  OK(hoverkit_crafts_set_inputs(world, crafts, 2, &newer[0].known));
  OK(hoverkit_crafts_get_inputs(world, crafts, 2, (hoverkit_input*)older));
  CHECK(older[1].throttle == 1 && older[2].size == 99);

  const hoverkit_world_def before_rate = {.size = offsetof(hoverkit_world_def, rate)};
  hoverkit_clock clock = HOVERKIT_INIT(hoverkit_clock);
  OK(hoverkit_world_create(&before_rate, &world));
  OK(hoverkit_world_get_clock(world, &clock));
  CHECK(clock.dt == kDt);
  OK(hoverkit_world_destroy(world));
}

int main(void) {
  char version[32];
  snprintf(version, sizeof version, "%d.%d.%d", HOVERKIT_VERSION_MAJOR, HOVERKIT_VERSION_MINOR, HOVERKIT_VERSION_PATCH);
  CHECK(strcmp(hoverkit_version(), version) == 0 && strcmp(hoverkit_last_error(), "") == 0);
  bad_handles_are_errors();
  const hoverkit_world world = new_world(NULL);
  bad_arguments_are_errors(world);
  structs_may_be_older_or_newer(world);
  OK(hoverkit_world_destroy(world));
  return 0;
}
