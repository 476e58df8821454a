/* The fleet through libhoverkit. It reads the workload from its input, and then for each number of frames that it is
 * sent, runs them and prints the CPU seconds that they took and the world's hash. bench/native drives it. */
#include <hoverkit.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void check(hoverkit_status status) {
  if (status == HOVERKIT_OK) return;
  fprintf(stderr, "%s\n", hoverkit_last_error());
  exit(1);
}

static void* allocate(size_t count, size_t size) {
  void* memory = calloc(count, size);
  if (memory == NULL) exit(1);
  return memory;
}

/* An array comes after its length. */
static void* receive(size_t size, size_t* count) {
  uint64_t length;
  if (fread(&length, sizeof length, 1, stdin) != 1) exit(1);
  void* items = allocate(length, size);
  if (fread(items, size, length, stdin) != length) exit(1);
  *count = length;
  return items;
}

static void add_terrain(hoverkit_world world) {
  hoverkit_mesh_def mesh = HOVERKIT_INIT(hoverkit_mesh_def);
  double* vertices = receive(3 * sizeof(double), &mesh.vertex_count);
  uint32_t* indexes = receive(3 * sizeof(uint32_t), &mesh.triangle_count);
  mesh.vertices = vertices;
  mesh.indexes = indexes;
  hoverkit_body_def def = HOVERKIT_INIT(hoverkit_body_def);
  check(hoverkit_body_def_default(&def));
  check(hoverkit_shape_create_mesh(&mesh, &def.shape));
  check(hoverkit_body_add(world, &def, NULL));
  free(vertices);
  free(indexes);
}

static hoverkit_body* add_crafts(hoverkit_world world, size_t* count) {
  hoverkit_state* states = receive(sizeof *states, count);
  hoverkit_body* crafts = allocate(*count, sizeof *crafts);
  hoverkit_body_def body = HOVERKIT_INIT(hoverkit_body_def);
  const hoverkit_craft_def def = {.size = sizeof def, .body = &body};
  check(hoverkit_body_def_default(&body));
  check(hoverkit_shape_create_box((hoverkit_vec3){2, 0.6, 4}, &body.shape));
  body.motion = HOVERKIT_MOTION_DYNAMIC;
  body.mass = 200;
  for (size_t i = 0; i < *count; i++) {
    body.state = states[i];
    check(hoverkit_craft_add(world, &def, &crafts[i]));
  }
  free(states);
  return crafts;
}

int main(void) {
  hoverkit_world world;
  size_t count;
  check(hoverkit_world_create(NULL, &world));
  add_terrain(world);
  hoverkit_body* crafts = add_crafts(world, &count);
  double(*sticks)[2] = receive(sizeof *sticks, &count);
  hoverkit_input* inputs = allocate(count, sizeof *inputs);
  hoverkit_pose* poses = allocate(count, sizeof *poses);
  for (size_t i = 0; i < count; i++) {
    inputs[i] = (hoverkit_input){.size = sizeof *inputs, .throttle = sticks[i][0], .turn = sticks[i][1]};
  }

  for (uint64_t frames, hash; fread(&frames, sizeof frames, 1, stdin) == 1;) {
    const clock_t start = clock();
    for (; frames > 0; frames--) {
      check(hoverkit_crafts_set_inputs(world, crafts, count, inputs));
      check(hoverkit_world_step(world));
      check(hoverkit_bodies_get_poses(world, crafts, count, poses));
    }
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    check(hoverkit_world_get_hash(world, &hash));
    printf("%.6f %" PRIu64 "\n", seconds, hash);
    fflush(stdout);
  }
  return 0;
}
