/* Crafts, volumes, zones, events and debug shapes, on the engine that the argument names. */
#include "check.h"

static hoverkit_telemetry telemetry_of(hoverkit_world world, hoverkit_body craft) {
  hoverkit_telemetry telemetry = HOVERKIT_INIT(hoverkit_telemetry);
  OK(hoverkit_crafts_get_telemetry(world, &craft, 1, &telemetry));
  return telemetry;
}

static hoverkit_event find_event(hoverkit_world world, hoverkit_event_kind kind) {
  hoverkit_event events[64] = {HOVERKIT_INIT(hoverkit_event)};
  size_t count, i = 0;
  OK(hoverkit_world_get_events(world, events, 64, &count));
  while (i < count && events[i].kind != kind) i++;
  CHECK(i < count);
  return events[i];
}

static void points_carry_the_weight(hoverkit_world world, hoverkit_body craft) {
  hoverkit_settings settings;
  double height;
  OK(hoverkit_settings_create(NULL, &settings));
  OK(hoverkit_settings_set(settings, "hover_height", 2));
  OK(hoverkit_craft_set_settings(world, craft, settings));
  OK(hoverkit_settings_set(settings, "hover_height", 7));
  OK(hoverkit_craft_get_settings(world, craft, settings));
  OK(hoverkit_settings_get(settings, "hover_height", &height));
  CHECK(height == 2);
  OK(hoverkit_settings_destroy(settings));
  step(world, 600);
  NEAR(telemetry_of(world, craft).altitude, 2, 0.01);

  hoverkit_point_state points[4] = {HOVERKIT_INIT(hoverkit_point_state)};
  size_t count;
  OK(hoverkit_craft_get_points(world, craft, points, 4, &count));
  CHECK(count == 4 && points[3].hit && strcmp(points[3].surface, "tarmac") == 0);
  NEAR(points[3].force, 200 * kGravity / 4, 1);
  OK(hoverkit_craft_get_legs(world, craft, points, 4, &count));
  CHECK(count == 0);

  hoverkit_debug_shape shapes[64] = {HOVERKIT_INIT(hoverkit_debug_shape)};
  int rays = 0, labels = 0;
  OK(hoverkit_world_get_debug_shapes(world, HOVERKIT_DEBUG_FORCES, shapes, 64, &count));
  for (size_t i = 0; i < count; i++) {
    rays += shapes[i].kind == HOVERKIT_DEBUG_RAY_HIT;
    labels += shapes[i].kind == HOVERKIT_DEBUG_LABEL && strstr(shapes[i].text, "altitude 2.00") != NULL;
  }
  CHECK(rays == 4 && labels == 1);
}

static void a_batch_drives_each_its_own_way(hoverkit_world world, hoverkit_body craft) {
  const hoverkit_body_def def = body_def(box(2, 0.6, 4), 900, vec(20, 1.5, 0));
  hoverkit_body crafts[2];
  size_t count;
  OK(hoverkit_craft_attach(world, add(world, def), NULL));
  OK(hoverkit_world_get_crafts(world, crafts, 2, &count));
  CHECK(count == 2 && crafts[0].id == craft.id);
  hoverkit_input inputs[2] = {{.size = sizeof inputs[0], .throttle = 0.4}, {.throttle = -7, .buttons = 5}};
  OK(hoverkit_crafts_set_inputs(world, crafts, 2, inputs));
  step(world, 120);
  const double gain = (1 - exp(-0.4)) / 0.4; /* a second against the default drag */
  NEAR(telemetry_of(world, crafts[0]).forward_speed, 0.4 * 25 * gain, 0.1);
  NEAR(telemetry_of(world, crafts[1]).forward_speed, -0.5 * 25 * gain, 0.1);
  OK(hoverkit_crafts_get_inputs(world, crafts, 2, inputs));
  CHECK(inputs[1].throttle == -1 && inputs[1].buttons == 5);

  inputs[0].throttle = 0;
  OK(hoverkit_craft_detach(world, crafts[1]));
  FAILS(hoverkit_crafts_set_inputs(world, crafts, 2, inputs), HOVERKIT_ERROR_HANDLE, "crafts[1]");
  OK(hoverkit_crafts_get_inputs(world, crafts, 1, inputs));
  CHECK(inputs[0].throttle == 0.4);
}

static void only_the_picture_banks(hoverkit_world world, hoverkit_body craft) {
  hoverkit_pose level, banked;
  hoverkit_state state;
  steer(world, craft, 1, 1);
  step(world, 240);
  OK(hoverkit_bodies_get_states(world, &craft, 1, &state));
  OK(hoverkit_bodies_interpolate(world, &craft, 1, 1, false, &level));
  OK(hoverkit_bodies_interpolate(world, &craft, 1, 1, true, &banked));
  const hoverkit_quat a = level.rotation, b = banked.rotation, bank = telemetry_of(world, craft).bank;
  NEAR(a.y, state.rotation.y, 1e-9);
  CHECK(bank.w < 0.999);
  NEAR(fabs(a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z), bank.w, 1e-5);
}

static void commands_take_effect(hoverkit_world world, hoverkit_body craft) {
  OK(hoverkit_craft_set_height(world, craft, 2.5));
  OK(hoverkit_craft_add_energy(world, craft, -40));
  NEAR(telemetry_of(world, craft).target_height, 2.5, 0);
  NEAR(telemetry_of(world, craft).energy, 60, 0);
  OK(hoverkit_craft_toggle_mode(world, craft));
  step(world, 1);
  CHECK(find_event(world, HOVERKIT_EVENT_MODE_CHANGED).mode == HOVERKIT_MODE_FLIGHT);
  FAILS(hoverkit_craft_set_mode(world, craft, 256), HOVERKIT_ERROR_INVALID, "mode");
  OK(hoverkit_craft_set_mode(world, craft, HOVERKIT_MODE_OFF));
  const hoverkit_state start = {.position = {3, 50, 0}};
  OK(hoverkit_craft_reset(world, craft, &start));
  OK(hoverkit_body_apply_impulse_at(world, craft, vec(0, 0, -200), vec(4, 50, 0)));
  NEAR(state_of(world, craft).spin.y, 200 / (200 * (4.0 + 16) / 12), 1e-6);
  step(world, 1);
  NEAR(find_event(world, HOVERKIT_EVENT_RESET).position.y, 50, 0);
}

static void gear_carries_a_parked_craft(hoverkit_world world, hoverkit_body craft) {
  hoverkit_settings settings;
  OK(hoverkit_body_remove(world, craft));
  OK(hoverkit_settings_create(NULL, &settings));
  OK(hoverkit_settings_set_legs(settings, true, NULL, 0));
  const hoverkit_craft_def def = {.size = sizeof def, .settings = settings};
  OK(hoverkit_craft_add(world, &def, &craft));
  OK(hoverkit_settings_destroy(settings));
  OK(hoverkit_craft_set_gear(world, craft, true));
  step(world, 130);
  OK(hoverkit_craft_set_mode(world, craft, HOVERKIT_MODE_OFF));
  step(world, 600);
  hoverkit_point_state legs[4] = {HOVERKIT_INIT(hoverkit_point_state)};
  size_t count;
  OK(hoverkit_craft_get_legs(world, craft, legs, 4, &count));
  CHECK(count == 4 && telemetry_of(world, craft).gear_extension == 1);
  NEAR(legs[0].force, 200 * kGravity / 4, 5);
}

static void a_volume_kicks(hoverkit_world world, hoverkit_body craft) {
  hoverkit_volume_def def = HOVERKIT_INIT(hoverkit_volume_def);
  hoverkit_volume pad;
  OK(hoverkit_volume_def_default(&def));
  def.extent = vec(10, 10, 10);
  OK(hoverkit_volume_add(world, &def, &pad));
  def.kick = vec(0, 0, -30);
  OK(hoverkit_volume_set(world, pad, &def));
  step(world, 1);
  CHECK(find_event(world, HOVERKIT_EVENT_VOLUME_ENTERED).volume.id == pad.id);
  NEAR(state_of(world, craft).velocity.z, -30, 0.2);
  def = HOVERKIT_INIT(hoverkit_volume_def);
  OK(hoverkit_volume_get(world, pad, &def));
  CHECK(def.kick.z == -30 && def.gravity_scale == 1);
  OK(hoverkit_volume_remove(world, pad));
  CHECK(hoverkit_volume_get(world, pad, &def) == HOVERKIT_ERROR_HANDLE);
}

static void a_zone_carries(hoverkit_world world, hoverkit_body craft) {
  hoverkit_body_def deck = body_def(box(30, 1, 30), 0, vec(0, 99.5, 0));
  deck.motion = HOVERKIT_MOTION_KINEMATIC;
  deck.state.velocity = vec(200, 0, 0);
  hoverkit_zone_def def = HOVERKIT_INIT(hoverkit_zone_def);
  const double moon = 1.6;
  hoverkit_zone zone;
  OK(hoverkit_zone_def_default(&def));
  def.extent = vec(30, 20, 30);
  def.gravity = &moon;
  OK(hoverkit_zone_add(world, add(world, deck), &def, &zone));
  hoverkit_state state = {.position = {2, 101.5, 0}, .velocity = {200, 0, 0}};
  OK(hoverkit_craft_reset(world, craft, &state));
  step(world, 120);
  OK(hoverkit_body_get_local_state(world, craft, &state));
  NEAR(state.position.x, 2, 0.01);
  hoverkit_body_info info = HOVERKIT_INIT(hoverkit_body_info);
  OK(hoverkit_body_get_info(world, craft, &info));
  CHECK(info.is_craft && info.zone.id == zone.id);
  NEAR(info.gravity.y, -moon, 1e-9);
  OK(hoverkit_zone_remove(world, zone));
  CHECK(hoverkit_zone_remove(world, zone) == HOVERKIT_ERROR_HANDLE);
}

int main(int argc, char** argv) {
  void (*const tests[])(hoverkit_world, hoverkit_body) = {
      points_carry_the_weight, a_batch_drives_each_its_own_way, only_the_picture_banks,
      commands_take_effect,    gear_carries_a_parked_craft,     a_volume_kicks,
      a_zone_carries};
  CHECK(argc == 2);
  for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
    const hoverkit_world world = new_world(argv[1]);
    add_ground(world);
    tests[i](world, add_craft(world));
    OK(hoverkit_world_destroy(world));
  }
  return 0;
}
