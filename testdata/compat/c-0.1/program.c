/* A program of release 0.1, with that release's declarations beside it. Every later library of the same major version
 * must run it. Edit neither file. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hoverkit.h"

#define CHECK(condition) check(condition, __LINE__)
#define OK(call) CHECK((call) == HOVERKIT_OK)

static void check(bool passed, int line) {
  if (passed) return;
  fprintf(stderr, "line %d failed; last error: %s\n", line, hoverkit_last_error());
  exit(1);
}

static hoverkit_world make_world(void) {
  hoverkit_world_def def = HOVERKIT_INIT(hoverkit_world_def);
  hoverkit_body_def ground = HOVERKIT_INIT(hoverkit_body_def);
  hoverkit_world world;
  OK(hoverkit_world_def_default(&def));
  def.rate = 60;
  OK(hoverkit_world_create(&def, &world));
  OK(hoverkit_body_def_default(&ground));
  OK(hoverkit_shape_create_plane((hoverkit_vec3){0, 1, 0}, &ground.shape));
  ground.surface = "sand";
  OK(hoverkit_body_add(world, &ground, NULL));
  OK(hoverkit_shape_destroy(ground.shape));
  return world;
}

static hoverkit_body add_craft(hoverkit_world world, double x, double height) {
  hoverkit_body_def body = HOVERKIT_INIT(hoverkit_body_def);
  hoverkit_craft_def def = {.size = sizeof def, .body = &body};
  hoverkit_body craft;
  OK(hoverkit_body_def_default(&body));
  OK(hoverkit_shape_create_box((hoverkit_vec3){2, 1, 4}, &body.shape));
  body.motion = HOVERKIT_MOTION_DYNAMIC;
  body.mass = 400;
  body.state.position = (hoverkit_vec3){x, height + 0.5, 0};
  OK(hoverkit_settings_create(NULL, &def.settings));
  OK(hoverkit_settings_set(def.settings, "hover_height", height));
  OK(hoverkit_craft_add(world, &def, &craft));
  OK(hoverkit_settings_destroy(def.settings));
  OK(hoverkit_shape_destroy(body.shape));
  return craft;
}

/* Arrays have a spare element, which the library must leave alone. */
int main(void) {
  const hoverkit_world world = make_world();
  const hoverkit_body crafts[2] = {add_craft(world, 0, 1), add_craft(world, 10, 2)};
  const hoverkit_input inputs[2] = {{.size = sizeof inputs[0], .throttle = 0.2},
                                    {.size = sizeof inputs[0], .throttle = 0.4}};
  OK(hoverkit_crafts_set_inputs(world, crafts, 2, inputs));
  for (int i = 0; i < 20 * 60; i++) OK(hoverkit_world_step(world));

  hoverkit_telemetry telemetry[3] = {HOVERKIT_INIT(hoverkit_telemetry)};
  OK(hoverkit_crafts_get_telemetry(world, crafts, 2, telemetry));
  CHECK(fabs(telemetry[1].altitude - 2) < 0.01 && telemetry[1].grounded && telemetry[2].size == 0);
  CHECK(fabs(telemetry[0].speed - 12.5) < 0.1 && fabs(telemetry[1].speed - 25) < 0.2); /* thrust over drag */

  hoverkit_point_state points[5] = {HOVERKIT_INIT(hoverkit_point_state)};
  size_t count;
  OK(hoverkit_craft_get_points(world, crafts[1], points, 5, &count));
  CHECK(count == 4 && fabs(points[3].force - 981) < 5 && points[4].size == 0);

  const hoverkit_ray rays[2] = {{{50, 3, 0}, {0, -1, 0}, 9}, {{50, 7, 0}, {0, -1, 0}, 9}};
  hoverkit_hit hits[3] = {HOVERKIT_INIT(hoverkit_hit)};
  OK(hoverkit_world_cast_rays(world, rays, 2, NULL, hits));
  CHECK(fabs(hits[1].distance - 7) < 1e-6 && strcmp(hits[1].surface, "sand") == 0 && hits[2].size == 0);

  hoverkit_event events[16] = {HOVERKIT_INIT(hoverkit_event)};
  size_t changes = 0;
  OK(hoverkit_craft_set_mode(world, crafts[0], HOVERKIT_MODE_FLIGHT));
  OK(hoverkit_craft_set_mode(world, crafts[1], HOVERKIT_MODE_FLIGHT));
  OK(hoverkit_world_step(world));
  OK(hoverkit_world_get_events(world, events, 16, &count));
  for (size_t i = 0; i < count; i++) changes += events[i].kind == HOVERKIT_EVENT_MODE_CHANGED && events[i].tick == 1200;
  CHECK(changes == 2);

  OK(hoverkit_world_destroy(world));
  CHECK(hoverkit_world_destroy(world) == HOVERKIT_ERROR_HANDLE);
  return 0;
}
