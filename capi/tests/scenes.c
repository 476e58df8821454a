/* Scenes, on the engine that the first argument names. With a scene as the second, it prints that one's final hash. */
#include <inttypes.h>

#include "check.h"

static hoverkit_world start(hoverkit_scene scene, const char* engine) {
  const hoverkit_world_def def = {.size = sizeof def, .engine = engine, .threads = 1};
  hoverkit_world world;
  OK(hoverkit_scene_start(scene, &def, &world));
  OK(hoverkit_scene_destroy(scene));
  return world;
}

static hoverkit_result result_of(hoverkit_world world) {
  hoverkit_result result = HOVERKIT_INIT(hoverkit_result);
  OK(hoverkit_run_get_result(world, &result));
  return result;
}

static void expectations_are_judged(const char* engine) {
  const char* text =
      "duration: 1\n"
      "bodies: [{name: ball, shape: {sphere: 1}, mass: 1}]\n"
      "expect:\n"
      "  - {value: ball.speed, at: 1, near: 9.81, within: 0.01}\n"
      "  - {value: ball.y, at: 1, near: 0, within: 0.01}\n";
  const char* override = "bodies.ball.position=[0, 100, 0]";
  hoverkit_scene scene;
  FAILS(hoverkit_scene_parse("bad.yaml", "duratoin: 1", NULL, 0, &scene), HOVERKIT_ERROR_INVALID, "bad.yaml:1:");
  OK(hoverkit_scene_parse("drop.yaml", text, &override, 1, &scene));
  const hoverkit_world world = start(scene, engine);

  hoverkit_snapshot beginning;
  OK(hoverkit_snapshot_create(&beginning));
  OK(hoverkit_world_save(world, beginning));
  for (int frame = 0; frame < 60; frame++) OK(hoverkit_world_advance(world, 1.0 / 60));
  const hoverkit_result result = result_of(world);
  CHECK(result.done && !result.passed && result.expectations == 2 && result.failures == 1);
  hoverkit_outcome outcomes[2] = {HOVERKIT_INIT(hoverkit_outcome)};
  size_t count;
  OK(hoverkit_run_get_outcomes(world, outcomes, 2, &count));
  CHECK(outcomes[0].passed && !outcomes[1].passed && outcomes[1].line == 5);
  CHECK(strcmp(outcomes[1].file, "drop.yaml") == 0 && strstr(outcomes[1].message, "ball.y") != NULL);
  NEAR(outcomes[1].measured, 100 - kGravity / 2, 0.05);

  double height;
  OK(hoverkit_world_restore(world, beginning));
  OK(hoverkit_run_get_channel(world, "ball.y", &height));
  CHECK(height == 100 && !result_of(world).done);
  OK(hoverkit_snapshot_destroy(beginning));
  OK(hoverkit_world_destroy(world));
}

static void an_input_takes_over_from_the_script(const char* engine) {
  hoverkit_scene scene;
  hoverkit_body craft;
  const char* name;
  double altitude;
  OK(hoverkit_scene_load("hover", NULL, 0, &scene));
  const hoverkit_world world = start(scene, engine);
  FAILS(hoverkit_run_find_body(world, "nobody", &craft), HOVERKIT_ERROR_INVALID, "nobody");
  OK(hoverkit_run_find_body(world, "middle", &craft));
  OK(hoverkit_run_get_name(world, craft, &name));
  CHECK(strcmp(name, "middle") == 0);
  steer(world, craft, 0, 0);
  step(world, 7 * 120);
  OK(hoverkit_run_get_channel(world, "middle.altitude", &altitude));
  NEAR(altitude, 1.2, 0.01);
  OK(hoverkit_body_remove(world, craft));
  OK(hoverkit_run_finish(world));
  CHECK(!result_of(world).passed);
  OK(hoverkit_world_destroy(world));
}

int main(int argc, char** argv) {
  CHECK(argc >= 2);
  if (argc == 2) {
    expectations_are_judged(argv[1]);
    an_input_takes_over_from_the_script(argv[1]);
    return 0;
  }
  hoverkit_scene scene;
  OK(hoverkit_scene_load(argv[2], NULL, 0, &scene));
  const hoverkit_world world = start(scene, argv[1]);
  OK(hoverkit_run_finish(world));
  printf("%016" PRIx64, hash_of(world));
  return 0;
}
