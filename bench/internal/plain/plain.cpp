#include "plain.h"

void plain_step(plain_loop* loop, int count) {
  for (int i = 0; i < count; ++i) {
    loop->step();
  }
}

void plain_read(const plain_loop* loop, plain_box* boxes, int count) {
  for (int i = 0; i < count; ++i) {
    boxes[i] = loop->box(i);
  }
}

void plain_cast(const plain_loop* loop, const plain_ray* rays, double* distances, int count) {
  for (int i = 0; i < count; ++i) {
    distances[i] = loop->cast(rays[i]);
  }
}

void plain_close(plain_loop* loop) { delete loop; }
