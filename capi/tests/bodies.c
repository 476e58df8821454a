/* Shapes, bodies, joints, queries, contacts and snapshots, on the engine that the argument names. */
#include "check.h"

static const hoverkit_vec3 kZero = {0, 0, 0};

static hoverkit_hit look_down(hoverkit_world world, double x, double z, const hoverkit_filter* filter) {
  const hoverkit_ray ray = {{x, 10, z}, {0, -1, 0}, 100};
  hoverkit_hit hit = HOVERKIT_INIT(hoverkit_hit);
  OK(hoverkit_world_cast_rays(world, &ray, 1, filter, &hit));
  return hit;
}

static void solids_have_their_sizes(hoverkit_world world) {
  hoverkit_shape shapes[6] = {box(1, 3, 1), ball(2)};
  const hoverkit_vec3 points[] = {{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {-1, 4, -1}, {1, 4, -1}, {0, 4, 1}};
  const hoverkit_pose places[] = {{.position = {0, 0, 0}}, {.position = {0, 3, 0}}};
  OK(hoverkit_shape_create_capsule(0.5, 5, &shapes[2]));
  OK(hoverkit_shape_create_cylinder(0.5, 6, &shapes[3]));
  OK(hoverkit_shape_create_hull(points, 6, &shapes[4]));
  OK(hoverkit_shape_create_compound(shapes, places, 2, &shapes[5]));

  hoverkit_chassis chassis;
  OK(hoverkit_shape_get_chassis(shapes[0], 12, &chassis));
  NEAR(chassis.inertia[0], 10, 1e-12); /* m (y² + z²) / 12 */
  NEAR(chassis.inertia[4], 2, 1e-12);
  NEAR(chassis.high.y, 1.5, 0);

  const double tops[] = {1.5, 2, 2.5, 3, 4, 5};
  for (int i = 0; i < 6; i++) {
    const hoverkit_body body = add(world, body_def(shapes[i], 0, vec(10 * i, 0, 0)));
    const hoverkit_hit hit = look_down(world, 10 * i, 0, NULL);
    CHECK(hit.body.id == body.id && hit.part == (i == 5));
    NEAR(hit.point.y, tops[i], 1e-4);
  }
}

static void sheets_come_from_arrays(hoverkit_world world) {
  const float vertices[] = {0, 1, 0, 4, 1, 0, 0, 1, 4, 4, 1, 4};
  const uint32_t indexes[] = {0, 1, 2, 1, 3, 2};
  const uint16_t surface_indexes[] = {0, 1};
  const char* surfaces[] = {"ice", "sand"};
  hoverkit_mesh_def mesh = {sizeof mesh, NULL, vertices, 4, indexes, 2, surface_indexes, surfaces, 2};
  hoverkit_shape shape;
  OK(hoverkit_shape_create_mesh(&mesh, &shape));
  add(world, body_def(shape, 0, kZero));
  CHECK(strcmp(look_down(world, 1, 1, NULL).surface, "ice") == 0);
  CHECK(strcmp(look_down(world, 3, 3, NULL).surface, "sand") == 0);
  hoverkit_filter filter = {.size = sizeof filter, .surfaces = surfaces, .surface_count = 1};
  CHECK(look_down(world, 1, 1, &filter).body.id == 0);
  mesh.vertex_count = 3;
  CHECK(hoverkit_shape_create_mesh(&mesh, &shape) == HOVERKIT_ERROR_INVALID && shape.id == 0);

  const double heights[] = {0, 2, 4, 0, 2, 4};
  const hoverkit_heightfield_def slope = {sizeof slope, heights, 3, 2, 8, 2};
  OK(hoverkit_shape_create_heightfield(&slope, &shape));
  add(world, body_def(shape, 0, vec(100, 0, 0)));
  NEAR(look_down(world, 102, 0.5, NULL).point.y, 3, 1e-4);
}

static void queries_find_a_wall(hoverkit_world world) {
  const hoverkit_body near = add(world, body_def(box(2, 9, 9), 0, vec(5, 0, 0)));
  add(world, body_def(box(2, 9, 9), 0, vec(15, 0, 0)));
  const hoverkit_shape probe = ball(1);
  hoverkit_pose pose = {.position = {0, 0, 0}};
  hoverkit_hit hits[2] = {HOVERKIT_INIT(hoverkit_hit)};
  size_t count;
  OK(hoverkit_world_cast_shape(world, probe, &pose, vec(50, 0, 0), NULL, hits));
  NEAR(hits[0].distance, 3, 1e-3);
  NEAR(hits[0].normal.x, -1, 1e-3);
  OK(hoverkit_world_closest_point(world, kZero, 20, NULL, hits));
  NEAR(hits[0].distance, 4, 1e-3);
  pose.position.x = 3.25;
  OK(hoverkit_world_overlap(world, probe, &pose, NULL, hits, 2, &count));
  CHECK(count == 1 && hits[0].body.id == near.id);
  NEAR(hits[0].distance, -0.25, 1e-3);
  const hoverkit_ray ray = {{0, 0, 0}, {1, 0, 0}, 50};
  OK(hoverkit_world_cast_ray_all(world, &ray, NULL, hits, 2, &count));
  CHECK(count == 2 && hits[1].size == sizeof hits[1]);
  NEAR(hits[1].distance, 14, 1e-3);
  OK(hoverkit_shape_destroy(probe));
}

static void forces_obey_newton(hoverkit_world world) {
  hoverkit_body_def def = body_def(ball(1), 5, kZero); /* inertia 2 */
  def.user_data = 77;
  const hoverkit_body body = add(world, def);
  OK(hoverkit_body_apply_impulse(world, body, vec(10, 0, 0), vec(4, 0, 0)));
  OK(hoverkit_body_apply_impulse_at(world, body, vec(5, 0, 0), vec(0, 0, 1)));
  OK(hoverkit_body_apply_force(world, body, vec(0, 0, 600), kZero));
  OK(hoverkit_body_apply_force_at(world, body, vec(0, 0, 600), kZero));
  step(world, 120);
  const hoverkit_state state = state_of(world, body);
  NEAR(state.velocity.x, 3, 1e-3);
  NEAR(state.velocity.y, -kGravity, 1e-3);
  NEAR(state.velocity.z, 2, 1e-3);
  NEAR(state.spin.x, 2, 1e-3);
  NEAR(state.spin.y, 2.5, 1e-3);
  hoverkit_body_info info = HOVERKIT_INIT(hoverkit_body_info);
  OK(hoverkit_body_get_info(world, body, &info));
  CHECK(info.user_data == 77 && info.chassis.mass == 5 && info.motion == HOVERKIT_MOTION_DYNAMIC && !info.is_craft);
}

static void a_motor_turns_a_hinge(hoverkit_world world) {
  const hoverkit_body wheel = add(world, body_def(ball(1), 1, kZero));
  hoverkit_joint_def def = {.size = sizeof def, .kind = HOVERKIT_JOINT_HINGE, .a = wheel, .axis = {0, 0, 1}};
  hoverkit_joint hinge;
  OK(hoverkit_joint_add(world, &def, &hinge));
  OK(hoverkit_joint_set_motor(world, hinge, 3, 100));
  step(world, 60);
  NEAR(state_of(world, wheel).spin.z, 3, 1e-2);
  NEAR(state_of(world, wheel).position.y, 0, 1e-2);
  OK(hoverkit_joint_remove(world, hinge));
  CHECK(hoverkit_joint_remove(world, hinge) == HOVERKIT_ERROR_HANDLE);
  step(world, 120);
  NEAR(state_of(world, wheel).velocity.y, -kGravity, 1e-2);
}

static void a_landing_is_reported(hoverkit_world world) {
  add_ground(world);
  add(world, body_def(ball(0.5), 3, vec(0, 0.6, 0)));
  hoverkit_contact contact = HOVERKIT_INIT(hoverkit_contact);
  size_t count;
  OK(hoverkit_world_advance(world, 0.25));
  OK(hoverkit_world_get_contact_events(world, &contact, 1, &count));
  CHECK(count == 1 && contact.began && strcmp(contact.surface_a, "tarmac") == 0);
  NEAR(contact.closing_speed, sqrt(2 * kGravity * 0.1), 0.1);
  OK(hoverkit_world_get_contacts(world, &contact, 1, &count));
  NEAR(contact.impulse, 3 * kGravity * kDt, 1e-2);
}

static void poses_are_interpolated(hoverkit_world world) {
  const hoverkit_body body = add(world, body_def(ball(1), 1, kZero));
  hoverkit_pose pose;
  hoverkit_clock clock = HOVERKIT_INIT(hoverkit_clock);
  OK(hoverkit_body_set_velocity(world, body, vec(120, 0, 0), kZero)); /* a metre a substep */
  OK(hoverkit_bodies_interpolate(world, &body, 1, 0, false, &pose));
  OK(hoverkit_world_advance(world, 3.25 * kDt));
  OK(hoverkit_world_get_clock(world, &clock));
  CHECK(clock.tick == 3);
  NEAR(clock.fraction, 0.25, 1e-6);
  OK(hoverkit_bodies_interpolate(world, &body, 1, clock.fraction, false, &pose));
  NEAR(pose.position.x, 2.25, 1e-4);
  OK(hoverkit_bodies_get_poses(world, &body, 1, &pose));
  NEAR(pose.position.x, 3, 1e-4);
  const hoverkit_state far = {.position = {500, 0, 0}};
  OK(hoverkit_body_set_state(world, body, &far));
  OK(hoverkit_bodies_interpolate(world, &body, 1, 0.5, false, &pose));
  NEAR(pose.position.x, 500, 1e-4);
  for (int frame = 0; frame < 30; frame++) OK(hoverkit_world_advance(world, 1.0 / 30));
  OK(hoverkit_world_get_clock(world, &clock));
  CHECK(clock.tick == 123);
}

static void a_snapshot_crosses_worlds(const char* engine) {
  const hoverkit_world world = new_world(engine), twin = new_world(engine);
  add_ground(world);
  const hoverkit_body craft = add_craft(world);
  steer(world, craft, 1, 0.5);
  step(world, 30);
  hoverkit_snapshot saved, copy;
  OK(hoverkit_snapshot_create(&saved));
  OK(hoverkit_snapshot_create(&copy));
  FAILS(hoverkit_world_restore(world, saved), HOVERKIT_ERROR_INVALID, "empty");
  OK(hoverkit_world_save(world, saved));
  step(world, 60);
  const uint64_t want = hash_of(world);

  size_t count;
  OK(hoverkit_snapshot_encode(saved, NULL, 0, &count));
  uint8_t* bytes = malloc(count);
  OK(hoverkit_snapshot_encode(saved, bytes, count, &count));
  CHECK(hoverkit_snapshot_decode(copy, bytes, count - 1) == HOVERKIT_ERROR_INVALID);
  OK(hoverkit_snapshot_decode(copy, bytes, count));
  free(bytes);
  OK(hoverkit_body_remove(world, craft));
  OK(hoverkit_world_restore(world, saved));
  OK(hoverkit_world_restore(twin, copy));
  CHECK(hash_of(world) != want);
  step(world, 60);
  step(twin, 60);
  CHECK(hash_of(world) == want && hash_of(twin) == want);
  steer(world, craft, 0, 0);
}

int main(int argc, char** argv) {
  void (*const tests[])(hoverkit_world) = {solids_have_their_sizes, sheets_come_from_arrays, queries_find_a_wall,
                                           forces_obey_newton,      a_motor_turns_a_hinge,   a_landing_is_reported,
                                           poses_are_interpolated};
  CHECK(argc == 2);
  for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
    const hoverkit_world world = new_world(argv[1]);
    tests[i](world);
    OK(hoverkit_world_destroy(world));
  }
  a_snapshot_crosses_worlds(argv[1]);
  return 0;
}
