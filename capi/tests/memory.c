/* 10,000 cycles that create and destroy every kind of object must leave memory flat. */
#include <malloc.h>
#include <unistd.h>

#include "check.h"

enum { kWarmUp = 2000, kCycles = 10000, kWindow = 1000 };

static void cycle(const char* engine, int number) {
  char surface[32];
  snprintf(surface, sizeof surface, "surface %d", number);
  const hoverkit_world world = new_world(engine);
  hoverkit_body_def floor = body_def(box(50, 1, 50), 0, vec(0, -0.5, 0));
  floor.surface = surface;
  add(world, floor);
  add(world, body_def(ball(0.5), 1, vec(5, 0.5, 0)));
  const hoverkit_body craft = add_craft(world);
  step(world, 2);

  hoverkit_point_state points[4] = {HOVERKIT_INIT(hoverkit_point_state)};
  hoverkit_debug_shape shapes[64] = {HOVERKIT_INIT(hoverkit_debug_shape)};
  hoverkit_pose pose;
  hoverkit_snapshot snapshot;
  hoverkit_settings settings;
  hoverkit_drive drive;
  size_t count;
  OK(hoverkit_craft_get_points(world, craft, points, 4, &count));
  OK(hoverkit_world_get_debug_shapes(world, HOVERKIT_DEBUG_FORCES, shapes, 64, &count));
  OK(hoverkit_bodies_interpolate(world, &craft, 1, 0.5, true, &pose));
  OK(hoverkit_snapshot_create(&snapshot));
  OK(hoverkit_world_save(world, snapshot));
  OK(hoverkit_settings_create(NULL, &settings));
  OK(hoverkit_drive_create(NULL, &drive));
  OK(hoverkit_drive_destroy(drive));
  OK(hoverkit_settings_destroy(settings));
  OK(hoverkit_snapshot_destroy(snapshot));
  OK(hoverkit_world_destroy(world));
  CHECK(hoverkit_world_destroy(world) == HOVERKIT_ERROR_HANDLE);

  if (number % 10 != 0) return; /* a scene costs more than all the rest */
  hoverkit_scene scene;
  hoverkit_world run;
  const hoverkit_world_def def = {.size = sizeof def, .engine = engine};
  OK(hoverkit_scene_parse("a.yaml", "{duration: 1, crafts: [{name: bike}]}", NULL, 0, &scene));
  OK(hoverkit_scene_start(scene, &def, &run));
  step(run, 1);
  OK(hoverkit_world_destroy(run));
  OK(hoverkit_scene_destroy(scene));
}

static double resident_kib(void) {
  long total = 0, resident = 0;
  FILE* file = fopen("/proc/self/statm", "r");
  CHECK(file != NULL && fscanf(file, "%ld %ld", &total, &resident) == 2);
  fclose(file);
  return (double)resident * (double)sysconf(_SC_PAGESIZE) / 1024;
}

typedef struct {
  double resident, heap; /* KiB */
} usage;

/* The collector makes the resident size a sawtooth, so it is a mean over the last cycles. */
static usage run_cycles(const char* engine, int from, int to) {
  usage used = {0, 0};
  for (int i = from; i < to; i++) {
    cycle(engine, i);
    if (i >= to - kWindow) used.resident += resident_kib() / kWindow;
  }
  const struct mallinfo2 heap = mallinfo2();
  used.heap = (double)(heap.uordblks + heap.hblkhd) / 1024;
  return used;
}

int main(int argc, char** argv) {
  CHECK(argc == 2);
  const usage before = run_cycles(argv[1], 0, kWarmUp), after = run_cycles(argv[1], kWarmUp, kWarmUp + kCycles);
  printf("over %d cycles: resident %.0f to %.0f KiB, malloc %.0f to %.0f KiB\n", kCycles, before.resident,
         after.resident, before.heap, after.heap);
  CHECK(after.heap - before.heap < 100); /* one lost block a cycle would be 312 */
  CHECK(after.resident - before.resident < 4096);
  return 0;
}
