// The C face of the plain C++ loops. A whole run of steps is one call.
#ifndef HOVERKIT_PLAIN_H
#define HOVERKIT_PLAIN_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// As workload.Box.
typedef struct plain_box {
  double position[3], velocity[3], tilt[3];
  bool asleep;
} plain_box;

// As physics.Ray.
typedef struct plain_ray {
  double origin[3], direction[3], length;
} plain_ray;

// As workload.Scene. The loop copies what it keeps.
typedef struct plain_scene {
  const double* vertices;
  const uint32_t* indices;
  const plain_box* boxes;
  int vertex_count, triangle_count, box_count, iterations;
  double size[3], floor_size[3];
  double mass, step, throttle, turn;
  bool hover, sleeps;
} plain_scene;

typedef struct plain_loop plain_loop;

plain_loop* plain_open_bullet(const plain_scene* scene);
plain_loop* plain_open_jolt(const plain_scene* scene);

void plain_step(plain_loop* loop, int count);
void plain_read(const plain_loop* loop, plain_box* boxes, int count);
void plain_cast(const plain_loop* loop, const plain_ray* rays, double* distances, int count);
void plain_close(plain_loop* loop);

#ifdef __cplusplus
}

struct plain_loop {
  virtual ~plain_loop() = default;
  virtual void step() = 0;
  [[nodiscard]] virtual plain_box box(int index) const = 0;
  [[nodiscard]] virtual double cast(const plain_ray& ray) const = 0;
};
#endif

#endif
