/* Drives a craft through a boosted turn, as a game's frame loop would.
 *
 *   cc craft.c $(pkg-config --cflags --libs hoverkit)
 */
#include <hoverkit.h>
#include <stdio.h>
#include <stdlib.h>

static void check(hoverkit_status status) {
  if (status == HOVERKIT_OK) return;
  fprintf(stderr, "%s\n", hoverkit_last_error());
  exit(1);
}

static void add_ground(hoverkit_world world) {
  hoverkit_body_def ground = HOVERKIT_INIT(hoverkit_body_def);
  check(hoverkit_body_def_default(&ground));
  check(hoverkit_shape_create_plane((hoverkit_vec3){0, 1, 0}, &ground.shape));
  check(hoverkit_body_add(world, &ground, NULL));
  check(hoverkit_shape_destroy(ground.shape));
}

static hoverkit_body add_craft(hoverkit_world world) {
  hoverkit_craft_def def = HOVERKIT_INIT(hoverkit_craft_def);
  hoverkit_body craft;
  check(hoverkit_settings_create(NULL, &def.settings));
  check(hoverkit_settings_set(def.settings, "max_speed", 40));
  check(hoverkit_craft_add(world, &def, &craft));
  check(hoverkit_settings_destroy(def.settings));
  return craft;
}

static void print_events(hoverkit_world world) {
  hoverkit_event events[64] = {HOVERKIT_INIT(hoverkit_event)};
  size_t count;
  check(hoverkit_world_get_events(world, events, 64, &count));
  for (size_t i = 0; i < count; i++) {
    if (events[i].kind == HOVERKIT_EVENT_BOOST_CHANGED) puts(events[i].on ? "boost on" : "boost off");
  }
}

int main(void) {
  hoverkit_world world;
  check(hoverkit_world_create(NULL, &world));
  add_ground(world);
  const hoverkit_body craft = add_craft(world);

  hoverkit_input input = HOVERKIT_INIT(hoverkit_input);
  hoverkit_clock clock = HOVERKIT_INIT(hoverkit_clock);
  hoverkit_telemetry telemetry = HOVERKIT_INIT(hoverkit_telemetry);
  for (int frame = 1; frame <= 8 * 50; frame++) {
    input.throttle = 1;
    input.turn = clock.time > 3 ? 0.3 : 0;
    input.boost = clock.time > 4 && clock.time < 6;
    check(hoverkit_crafts_set_inputs(world, &craft, 1, &input));
    check(hoverkit_world_advance(world, 1.0 / 50));
    print_events(world);

    hoverkit_pose pose; /* where a renderer would draw it */
    check(hoverkit_world_get_clock(world, &clock));
    check(hoverkit_bodies_interpolate(world, &craft, 1, clock.fraction, true, &pose));
    check(hoverkit_crafts_get_telemetry(world, &craft, 1, &telemetry));
    if (frame % 50 == 0) {
      printf("%.0f s: at (%.1f, %.1f), %.1f m/s\n", clock.time, pose.position.x, pose.position.z, telemetry.speed);
    }
  }
  check(hoverkit_world_destroy(world));
  return telemetry.grounded && telemetry.speed > 30 ? 0 : 1;
}
