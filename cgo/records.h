// The flat records of internal/engine, which documents every field. A test
// holds the two layouts against each other.
#ifndef HOVERKIT_CGO_RECORDS_H
#define HOVERKIT_CGO_RECORDS_H

#include <stddef.h>
#include <stdint.h>

enum { HK_NONE = -1 };
enum { HK_STATIC, HK_KINEMATIC, HK_DYNAMIC };
enum { HK_SENSOR = 1, HK_LIQUID = 2, HK_NEVER_SLEEPS = 4 };
enum { HK_SEE_SENSORS = 1, HK_SEE_LIQUIDS = 2, HK_ONLY_SURFACES = 4 };
enum { HK_FIXED, HK_BALL, HK_HINGE, HK_SLIDER, HK_DISTANCE };
enum { HK_BOX, HK_SPHERE, HK_CAPSULE, HK_CYLINDER, HK_PLANE, HK_HULL, HK_MESH, HK_HEIGHTFIELD, HK_COMPOUND };

typedef struct hk_vec3 {
  double x, y, z;
} hk_vec3;

typedef struct hk_quat {
  double w, x, y, z;
} hk_quat;

typedef struct hk_pose {
  hk_vec3 position;
  hk_quat rotation;
} hk_pose;

typedef struct hk_state {
  hk_vec3 position;
  hk_quat rotation;
  hk_vec3 velocity, spin;
} hk_state;

typedef struct hk_world_def {
  hk_vec3 gravity;
  int32_t iterations, threads;
} hk_world_def;

typedef struct hk_body {
  hk_state state;
  hk_vec3 force, torque;
  uint32_t velocity_set, asleep;
} hk_body;

typedef struct hk_body_def {
  double mass;
  hk_vec3 center, inertia;
  hk_quat inertia_axes;
  double friction, restitution;
  uint64_t surface;
  uint32_t layers, ignores, motion, flags;
} hk_body_def;

typedef struct hk_contact {
  hk_vec3 point, normal;
  double depth, impulse, closing_speed;
  int32_t a, b, part_a, part_b;
} hk_contact;

typedef struct hk_motor {
  double speed, max_force;
} hk_motor;

typedef struct hk_joint_def {
  hk_pose frame_a, frame_b;
  double min, max;
  hk_motor motor;
  int32_t a, b;
  uint32_t kind;
  uint16_t limited, collide;
} hk_joint_def;

typedef struct hk_ray {
  hk_vec3 origin, direction;
  double length;
} hk_ray;

typedef struct hk_filter {
  int32_t exclude;
  uint32_t ignores;
  int32_t first_surface, surface_count;
  uint32_t flags;
} hk_filter;

typedef struct hk_fan {
  int32_t body, first_ray, ray_count;
  hk_filter filter;
} hk_fan;

typedef struct hk_hit {
  hk_vec3 point, normal;
  double distance;
  int32_t body, part;
} hk_hit;

#endif
