// The C interface to a physics engine: engine.World as a table of function
// pointers, so that several engines link into one binary. boundary.h fills the
// table from C++ classes.
//
// An engine copies what it keeps: no pointer that it is given outlives the
// call, apart from an hk_shape, which lives until no body and no compound uses
// it.
#ifndef HOVERKIT_CGO_ENGINE_H
#define HOVERKIT_CGO_ENGINE_H

#include "records.h"

typedef struct hk_world hk_world;
typedef struct hk_shape hk_shape;  // immutable, and shared between worlds and threads

typedef struct hk_child {
  const hk_shape* shape;
  hk_pose pose;
} hk_child;

// engine.Shape, with each slice as a pointer and a count.
typedef struct hk_shape_def {
  hk_vec3 min, max, normal;
  const hk_vec3* vertices;
  const uint32_t* face_sizes;
  const uint32_t* face_corners;
  const uint32_t* triangles;          // three corners each
  const uint16_t* triangle_surfaces;  // null, or one for each triangle
  const uint64_t* surfaces;
  const double* heights;
  const hk_child* children;
  size_t vertex_count, face_count, triangle_count, surface_count, child_count;
  int32_t columns, rows;
  uint32_t kind;
} hk_shape_def;

typedef int32_t hk_status;
enum { HK_OK, HK_FAILED, HK_UNSUPPORTED };

// Written, with a terminating zero, when a call returns anything but HK_OK.
typedef struct hk_error {
  char message[512];
} hk_error;

// An array that the world owns, valid until the next call of the same function.
typedef struct hk_list {
  const void* items;
  size_t count;
} hk_list;

typedef struct hk_engine {
  hk_status (*create_shape)(const hk_shape_def*, hk_shape**, hk_error*);
  void (*destroy_shape)(hk_shape*);
  hk_status (*create_world)(const hk_world_def*, hk_world**, hk_error*);
  void (*destroy_world)(hk_world*);

  hk_status (*add_body)(hk_world*, int32_t slot, const hk_shape*, const hk_body_def*, const hk_state*, hk_error*);
  hk_status (*remove_body)(hk_world*, int32_t slot, hk_error*);
  hk_status (*teleport)(hk_world*, int32_t slot, const hk_pose*, hk_error*);
  hk_status (*add_joint)(hk_world*, int32_t slot, const hk_joint_def*, hk_error*);
  hk_status (*remove_joint)(hk_world*, int32_t slot, hk_error*);
  hk_status (*set_motor)(hk_world*, int32_t slot, const hk_motor*, hk_error*);

  hk_status (*step)(hk_world*, double dt, hk_body*, size_t body_count, hk_list* contacts, hk_error*);

  hk_status (*cast_fans)(hk_world*, const hk_fan*, size_t fan_count, const hk_ray*, const uint64_t* surfaces, hk_hit*,
                         hk_error*);
  hk_status (*cast_ray_all)(hk_world*, const hk_ray*, const hk_filter*, const uint64_t* surfaces, hk_list* hits,
                            hk_error*);
  hk_status (*cast_shape)(hk_world*, const hk_shape*, const hk_pose* from, const hk_vec3* direction, double length,
                          const hk_filter*, const uint64_t* surfaces, hk_hit*, hk_error*);
  hk_status (*overlap)(hk_world*, const hk_shape*, const hk_pose*, const hk_filter*, const uint64_t* surfaces,
                       hk_list* hits, hk_error*);
  hk_status (*closest_point)(hk_world*, const hk_vec3* point, double reach, const hk_filter*, const uint64_t* surfaces,
                             hk_hit*, hk_error*);

  // Sets size to the bytes that the state takes. The buffer holds them only if
  // they fit.
  hk_status (*save)(hk_world*, uint8_t* buffer, size_t capacity, size_t* size, hk_error*);
  hk_status (*load)(hk_world*, const uint8_t* data, size_t size, hk_error*);
} hk_engine;

#endif
