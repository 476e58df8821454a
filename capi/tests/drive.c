/* Settings and the drive alone, which need no engine. */
#include "check.h"

static void every_setting_can_be_set(void) {
  hoverkit_declaration all[256] = {HOVERKIT_INIT(hoverkit_declaration)};
  hoverkit_settings settings;
  size_t count, seen = 0;
  double value;
  OK(hoverkit_get_declarations(all, 256, &count));
  OK(hoverkit_settings_create(NULL, &settings));
  for (const hoverkit_declaration* d = all; d < all + count; d++) {
    CHECK(d->kind <= HOVERKIT_SETTING_LEGS && strlen(d->doc) > 0);
    if (d->kind > HOVERKIT_SETTING_CHOICE) continue;
    OK(hoverkit_settings_get(settings, d->key, &value));
    CHECK(value == d->default_value);
    OK(hoverkit_settings_set(settings, d->key, d->max));
    FAILS(hoverkit_settings_set(settings, d->key, d->max + 1), HOVERKIT_ERROR_INVALID, d->key);
    OK(hoverkit_settings_get(settings, d->key, &value));
    CHECK(value == d->max);
    seen += strcmp(d->key, "max_slope") == 0 && fabs(d->max * d->unit_scale - 180) < 1e-9;
    seen += strcmp(d->key, "flight.altitude_hold") == 0 && strcmp(d->choices[d->choice_count - 1], "off") == 0;
  }
  CHECK(seen == 2);
  FAILS(hoverkit_settings_set(settings, "warp", 9), HOVERKIT_ERROR_INVALID, "warp");
  OK(hoverkit_settings_destroy(settings));

  const char* presets[32];
  OK(hoverkit_get_presets(presets, 32, &count));
  CHECK(count > 0);
  OK(hoverkit_settings_create(presets[count - 1], &settings));
  OK(hoverkit_settings_validate(settings));
  OK(hoverkit_settings_destroy(settings));
  FAILS(hoverkit_settings_create("teapot", &settings), HOVERKIT_ERROR_INVALID, "teapot");
}

static void lists_reach_the_drive(void) {
  hoverkit_settings settings;
  hoverkit_point point = {sizeof point, {0, -1, 0}, "nose", 0};
  hoverkit_surface_rule rule = {sizeof rule, "grate", false, 1, 1};
  hoverkit_vec3 leg = {1, 0, 0};
  const hoverkit_socket nose = {"nose", {0, 0, -2}};
  OK(hoverkit_settings_create(NULL, &settings));
  OK(hoverkit_settings_set_points(settings, &point, 1));
  OK(hoverkit_settings_set_surfaces(settings, &rule, 1));
  OK(hoverkit_settings_set_legs(settings, false, &leg, 1));

  hoverkit_drive_def def = HOVERKIT_INIT(hoverkit_drive_def);
  hoverkit_drive drive;
  OK(hoverkit_drive_def_default(&def));
  def.settings = settings;
  FAILS(hoverkit_drive_create(&def, &drive), HOVERKIT_ERROR_INVALID, "nose");
  def.sockets = &nose;
  def.socket_count = 1;
  OK(hoverkit_drive_create(&def, &drive));
  OK(hoverkit_settings_destroy(settings));

  const hoverkit_state turned_left = {.position = {10, 5, 0}, .rotation = {1, 0, 1, 0}};
  hoverkit_drive_ray rays[2] = {HOVERKIT_INIT(hoverkit_drive_ray)};
  hoverkit_filter filter = HOVERKIT_INIT(hoverkit_filter);
  size_t count;
  OK(hoverkit_drive_get_rays(drive, &turned_left, NULL, rays, 2, &count));
  CHECK(count == 2 && !rays[0].leg && rays[1].leg);
  NEAR(rays[0].ray.origin.x, 8, 1e-9);
  NEAR(rays[0].ray.direction.y, -1, 1e-9);
  OK(hoverkit_drive_get_filter(drive, &filter));
  CHECK(filter.surface_count == 1 && strcmp(filter.surfaces[0], "grate") == 0 && filter.liquids);

  bool automatic;
  point = HOVERKIT_INIT(hoverkit_point);
  rule = HOVERKIT_INIT(hoverkit_surface_rule);
  leg.x = 0;
  OK(hoverkit_settings_create(NULL, &settings));
  OK(hoverkit_drive_get_settings(drive, settings));
  OK(hoverkit_settings_get_points(settings, &point, 1, &count));
  OK(hoverkit_settings_get_surfaces(settings, &rule, 1, &count));
  OK(hoverkit_settings_get_legs(settings, &automatic, &leg, 1, &count));
  CHECK(strcmp(point.socket, "nose") == 0 && strcmp(rule.surface, "grate") == 0 && leg.x == 1 && !automatic);
  OK(hoverkit_settings_destroy(settings));
  OK(hoverkit_drive_destroy(drive));
}

/* One substep of the default craft, held level over the plane y = 0. */
static void substep(hoverkit_drive drive, hoverkit_state* body) {
  hoverkit_drive_ray rays[4] = {HOVERKIT_INIT(hoverkit_drive_ray)};
  hoverkit_hit hits[4];
  hoverkit_vec3 force, torque;
  size_t count;
  OK(hoverkit_drive_get_rays(drive, body, NULL, rays, 4, &count));
  for (size_t i = 0; i < count; i++) {
    const double height = rays[i].ray.origin.y;
    hits[i] = (hoverkit_hit){sizeof hits[i], {height <= rays[i].ray.length}, height, .normal = {0, 1, 0}};
  }
  CHECK(hoverkit_drive_step(drive, body, NULL, hits, NULL, count - 1, &force, &torque) == HOVERKIT_ERROR_INVALID);
  OK(hoverkit_drive_step(drive, body, NULL, hits, NULL, count, &force, &torque));
  body->velocity.y += (force.y / 200 - kGravity) * kDt;
  body->velocity.z += force.z / 200 * kDt;
  body->position.y += body->velocity.y * kDt;
}

static void it_hovers_on_the_hosts_physics(void) {
  hoverkit_drive drive;
  hoverkit_state body = {.position = {0, 2, 0}};
  OK(hoverkit_drive_create(NULL, &drive));
  OK(hoverkit_drive_set_height(drive, 1.7));
  for (int i = 0; i < 600; i++) substep(drive, &body);
  NEAR(body.position.y, 1.7 + 0.3, 1e-3);

  hoverkit_vec3 reactions[4];
  hoverkit_point_state points[4] = {HOVERKIT_INIT(hoverkit_point_state)};
  size_t count, length;
  OK(hoverkit_drive_get_reactions(drive, reactions, 4, &count));
  NEAR(reactions[3].y, -200 * kGravity / 4, 0.5);
  OK(hoverkit_drive_get_points(drive, &body, points, 4, &count));
  NEAR(points[0].distance, 1.7, 1e-3);

  uint8_t saved[1024];
  const hoverkit_input boost = {.size = sizeof boost, .throttle = 1, .boost = true};
  hoverkit_event events[8] = {HOVERKIT_INIT(hoverkit_event)};
  hoverkit_telemetry telemetry = HOVERKIT_INIT(hoverkit_telemetry);
  OK(hoverkit_drive_save(drive, saved, sizeof saved, &length));
  OK(hoverkit_drive_set_input(drive, &boost));
  substep(drive, &body);
  NEAR(body.velocity.z, -25 * 1.8 * kDt, 0.01);
  OK(hoverkit_drive_get_events(drive, events, 8, &count));
  CHECK(count == 1 && events[0].kind == HOVERKIT_EVENT_BOOST_CHANGED && events[0].on);
  OK(hoverkit_drive_add_energy(drive, -50));
  OK(hoverkit_drive_set_mode(drive, HOVERKIT_MODE_FLIGHT));
  OK(hoverkit_drive_get_telemetry(drive, &body, &telemetry));
  CHECK(telemetry.energy < 50 && telemetry.mode == HOVERKIT_MODE_FLIGHT);
  OK(hoverkit_drive_restore(drive, saved, length));
  OK(hoverkit_drive_get_telemetry(drive, &body, &telemetry));
  CHECK(telemetry.energy == 100 && telemetry.mode == HOVERKIT_MODE_HOVER);
  OK(hoverkit_drive_destroy(drive));
}

/* The force on a craft that rides at its height and keeps pace with a belt that runs at 20 m/s. */
static hoverkit_vec3 force_over_a_belt(bool in_zone) {
  hoverkit_surroundings moon = HOVERKIT_INIT(hoverkit_surroundings);
  OK(hoverkit_surroundings_default(&moon));
  moon.gravity.y = -1.6;
  moon.in_zone = in_zone;
  const hoverkit_state body = {.position = {0, 1.5, 0}, .velocity = {0, 0, -20}};
  hoverkit_hit hits[4];
  hoverkit_ground grounds[4];
  hoverkit_drive drive;
  hoverkit_drive_ray rays[4] = {HOVERKIT_INIT(hoverkit_drive_ray)};
  size_t count;
  OK(hoverkit_drive_create(NULL, &drive));
  OK(hoverkit_drive_get_rays(drive, &body, &moon, rays, 4, &count));
  for (int i = 0; i < 4; i++) {
    hits[i] = (hoverkit_hit){sizeof hits[i], {1}, rays[i].ray.origin.y, .normal = {0, 1, 0}, .velocity = body.velocity};
    grounds[i] = (hoverkit_ground){.size = sizeof grounds[i], .kinematic = true};
  }
  hoverkit_vec3 force, torque;
  OK(hoverkit_drive_change_frame(drive));
  OK(hoverkit_drive_reset(drive));
  OK(hoverkit_drive_step(drive, &body, &moon, hits, grounds, 4, &force, &torque));
  OK(hoverkit_drive_destroy(drive));
  return force;
}

static void surroundings_reach_the_drive(void) {
  NEAR(force_over_a_belt(false).y, 200 * 1.6, 1);
  NEAR(force_over_a_belt(false).z, 0, 1);
  NEAR(force_over_a_belt(true).z, 200 * 0.4 * 20, 10); /* drag against the frame */
}

static void its_gear_comes_down(void) {
  hoverkit_settings settings;
  hoverkit_drive drive;
  OK(hoverkit_settings_create(NULL, &settings));
  OK(hoverkit_settings_set_legs(settings, true, NULL, 0));
  OK(hoverkit_drive_create(NULL, &drive));
  OK(hoverkit_drive_set_settings(drive, settings));
  OK(hoverkit_settings_destroy(settings));

  const hoverkit_state body = {.position = {0, 50, 0}};
  const hoverkit_hit misses[8] = {HOVERKIT_INIT(hoverkit_hit)};
  hoverkit_telemetry telemetry = HOVERKIT_INIT(hoverkit_telemetry);
  hoverkit_vec3 force, torque;
  size_t count;
  for (int down = 0; down <= 1; down++) {
    OK(hoverkit_drive_set_gear(drive, down));
    for (int i = 0; i < 130; i++) OK(hoverkit_drive_step(drive, &body, NULL, misses, NULL, 8, &force, &torque));
    OK(hoverkit_drive_get_telemetry(drive, &body, &telemetry));
    CHECK(telemetry.gear_extension == down);
  }
  OK(hoverkit_drive_get_legs(drive, &body, NULL, 0, &count));
  CHECK(count == 4);
  OK(hoverkit_drive_destroy(drive));
}

int main(void) {
  every_setting_can_be_set();
  lists_reach_the_drive();
  it_hovers_on_the_hosts_physics();
  surroundings_reach_the_drive();
  its_gear_comes_down();
#ifdef HOVERKIT_NO_ENGINE
  hoverkit_world world;
  FAILS(hoverkit_world_create(NULL, &world), HOVERKIT_ERROR_UNSUPPORTED, "HOVERKIT_NO_ENGINE");
#endif
  return 0;
}
