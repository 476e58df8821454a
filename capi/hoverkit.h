/* Hoverkit: 3D rigid-body physics with a hover and flight drive. C99, and usable from C++. MIT licence.
 *
 * Units     SI and radians. Axes are right-handed: +X right, +Y up, -Z forward. Vectors are in world axes unless
 *           their comment says otherwise.
 * Status    A call that can fail returns HOVERKIT_OK or an error, and hoverkit_last_error() then names the cause.
 * Handles   A handle carries a generation. One that is zero, destroyed or of another kind gives
 *           HOVERKIT_ERROR_HANDLE. What a *_create call makes, its *_destroy call frees.
 * Structs   One that starts with `size` may grow in a later release. Set `size` before any call that reads or fills
 *           it, as HOVERKIT_INIT does. In an array, the first element's `size` is that of them all.
 * Lists     A call that ends in (items, capacity, count) sets *count to the length of the whole list. Pass NULL and
 *           0 to learn that alone. An array that is too short gets what fits, and HOVERKIT_ERROR_CAPACITY.
 * Pointers  None may be NULL unless its comment says so, or it is an array of no elements. Whatever you pass is
 *           copied before the call returns. Strings are UTF-8; those that you get are the library's.
 * Threads   Any thread may make any call. Calls on one object take turns; different objects work at once.
 *
 * The library holds a Go runtime: do not use it in the child of a fork, and install signal handlers with SA_ONSTACK.
 * See docs/native.md.
 */
#ifndef HOVERKIT_H
#define HOVERKIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HOVERKIT_VERSION_MAJOR 0
#define HOVERKIT_VERSION_MINOR 1
#define HOVERKIT_VERSION_PATCH 0

/* HOVERKIT_INIT(type) is a struct of zeros with its `size` set. */
#ifdef __cplusplus
template <class T>
inline T hoverkit_sized() {
  T value = T();
  value.size = sizeof value;
  return value;
}
#define HOVERKIT_INIT(type) hoverkit_sized<type>()
extern "C" {
#else
#define HOVERKIT_INIT(type) ((type){.size = sizeof(type)})
#endif

/* ---- Status ---- */

typedef int32_t hoverkit_status;
enum {
  HOVERKIT_OK = 0,
  HOVERKIT_ERROR_INVALID = 1,     /* a bad argument, definition, setting or file */
  HOVERKIT_ERROR_HANDLE = 2,      /* a null, stale or doubly freed handle */
  HOVERKIT_ERROR_CAPACITY = 3,    /* an array was too short for the whole list */
  HOVERKIT_ERROR_UNSUPPORTED = 4, /* this build or this process cannot run that engine */
  HOVERKIT_ERROR_STEP = 5,        /* a substep failed, as when a body runs away: remove or reset it, or restore */
  HOVERKIT_ERROR_INTERNAL = 6     /* a fault in Hoverkit: destroy the object, and report the message */
};

/* The library's release, such as "0.1.0". */
const char* hoverkit_version(void);
/* Why this thread's last failed call failed, or "". It lasts until another call fails on this thread. */
const char* hoverkit_last_error(void);

/* ---- Values. These never grow. ---- */

typedef struct hoverkit_vec3 {
  double x, y, z;
} hoverkit_vec3;

/* All zeros means no rotation. Others are normalised. */
typedef struct hoverkit_quat {
  double w, x, y, z;
} hoverkit_quat;

typedef struct hoverkit_pose {
  hoverkit_vec3 position;
  hoverkit_quat rotation;
} hoverkit_pose;

typedef struct hoverkit_state {
  hoverkit_vec3 position; /* of the shape's origin */
  hoverkit_quat rotation;
  hoverkit_vec3 velocity; /* of the centre of mass */
  hoverkit_vec3 spin;     /* rad/s */
} hoverkit_state;

/* A ray misses a solid that it starts inside, and hits triangles from either side. */
typedef struct hoverkit_ray {
  hoverkit_vec3 origin;
  hoverkit_vec3 direction; /* of any length but zero */
  double length;
} hoverkit_ray;

/* What a drive knows of its body, in the shape's frame. */
typedef struct hoverkit_chassis {
  double mass; /* 0 unless the body is dynamic, as is the inertia */
  hoverkit_vec3 center_of_mass;
  double inertia[9];       /* about the centre of mass; symmetric */
  hoverkit_vec3 low, high; /* the corners of its bounds */
} hoverkit_chassis;

/* A named place on a craft, in the shape's frame. */
typedef struct hoverkit_socket {
  const char* name;
  hoverkit_vec3 offset;
} hoverkit_socket;

/* ---- Handles. An id of 0 is none. ---- */

/* clang-format off */
typedef struct hoverkit_world { uint64_t id; } hoverkit_world;
typedef struct hoverkit_shape { uint64_t id; } hoverkit_shape;
typedef struct hoverkit_settings { uint64_t id; } hoverkit_settings;
typedef struct hoverkit_snapshot { uint64_t id; } hoverkit_snapshot;
typedef struct hoverkit_scene { uint64_t id; } hoverkit_scene;
typedef struct hoverkit_drive { uint64_t id; } hoverkit_drive;

/* These mean something only in their own world, or in one that was restored from its snapshot. */
typedef struct hoverkit_body { uint64_t id; } hoverkit_body;
typedef struct hoverkit_joint { uint64_t id; } hoverkit_joint;
typedef struct hoverkit_volume { uint64_t id; } hoverkit_volume;
typedef struct hoverkit_zone { uint64_t id; } hoverkit_zone;
/* clang-format on */

/* ---- Worlds ---- */

typedef struct hoverkit_world_def {
  size_t size;
  const char* engine; /* "bullet", "jolt" or "go"; NULL is Bullet */
  hoverkit_vec3 gravity;
  int32_t iterations; /* the solver's effort; 0 leaves it to the engine */
  int32_t threads;    /* cores that it may use; 0 is all. It never changes a result */
  double rate;        /* substeps a second; crafts handle alike from 30 to 480 */
  double air_density; /* scales aerodynamic lift; 1 at sea level */
  uint64_t seed;      /* of the gusts */
} hoverkit_world_def;

typedef struct hoverkit_clock {
  size_t size;
  int64_t tick;    /* substeps taken */
  double time;     /* simulated */
  double dt;       /* the length of a substep */
  double fraction; /* of a substep, from 0 to 1, that hoverkit_world_advance has left over */
} hoverkit_clock;

/* Bullet, Earth's gravity and air, one thread and 120 substeps a second. */
hoverkit_status hoverkit_world_def_default(hoverkit_world_def* def);
/* A NULL def is the default. */
hoverkit_status hoverkit_world_create(const hoverkit_world_def* def, hoverkit_world* world);
/* Frees a world and all that is in it. */
hoverkit_status hoverkit_world_destroy(hoverkit_world world);
/* Runs one substep, and clears the applied forces. */
hoverkit_status hoverkit_world_step(hoverkit_world world);
/* Runs the whole substeps that a frame makes due, up to a quarter of a second's worth, and keeps the rest for the next
 * frame. The frame rate never changes a result. */
hoverkit_status hoverkit_world_advance(hoverkit_world world, double seconds);
hoverkit_status hoverkit_world_get_clock(hoverkit_world world, hoverkit_clock* clock);
/* Sums up the bits of the whole state. `hoverkit run` prints the same number, in hexadecimal. */
hoverkit_status hoverkit_world_get_hash(hoverkit_world world, uint64_t* hash);
hoverkit_status hoverkit_world_get_bodies(hoverkit_world world, hoverkit_body* bodies, size_t capacity, size_t* count);
hoverkit_status hoverkit_world_get_crafts(hoverkit_world world, hoverkit_body* crafts, size_t capacity, size_t* count);

/* ---- Shapes. They are immutable, belong to no world, and may be destroyed while bodies use them. ---- */

/* A sheet of triangles, solid from both sides. */
typedef struct hoverkit_mesh_def {
  size_t size;
  const double* vertices;      /* x, y and z for each; or NULL, with float_vertices */
  const float* float_vertices; /* the same in single precision */
  size_t vertex_count;
  const uint32_t* indexes; /* three for each triangle, wound either way */
  size_t triangle_count;
  const uint16_t* surface_indexes; /* NULL, or an index into surfaces for each triangle */
  const char* const* surfaces;     /* "" is the body's */
  size_t surface_count;
} hoverkit_mesh_def;

/* A grid of heights, centred on its origin in X and Z. */
typedef struct hoverkit_heightfield_def {
  size_t size;
  const double* heights; /* row after row; the first row is at -Z and the first column at -X */
  int32_t columns, rows; /* at least 2 each */
  double width, depth;   /* along X and Z */
} hoverkit_heightfield_def;

/* These are centred on their origin. A box's extent is its full edge lengths. Capsules and cylinders lie along Y, and
 * their height is the whole length. */
hoverkit_status hoverkit_shape_create_box(hoverkit_vec3 extent, hoverkit_shape* shape);
hoverkit_status hoverkit_shape_create_sphere(double radius, hoverkit_shape* shape);
hoverkit_status hoverkit_shape_create_capsule(double radius, double height, hoverkit_shape* shape);
hoverkit_status hoverkit_shape_create_cylinder(double radius, double height, hoverkit_shape* shape);
/* The smallest convex solid around some points. */
hoverkit_status hoverkit_shape_create_hull(const hoverkit_vec3* points, size_t count, hoverkit_shape* shape);
/* A rigid group of the shapes above, or of compounds, each at its pose. */
hoverkit_status hoverkit_shape_create_compound(const hoverkit_shape* children, const hoverkit_pose* poses, size_t count,
                                               hoverkit_shape* shape);
/* These three cannot be dynamic. A plane is the endless solid behind its origin. */
hoverkit_status hoverkit_shape_create_plane(hoverkit_vec3 normal, hoverkit_shape* shape);
hoverkit_status hoverkit_shape_create_mesh(const hoverkit_mesh_def* def, hoverkit_shape* shape);
hoverkit_status hoverkit_shape_create_heightfield(const hoverkit_heightfield_def* def, hoverkit_shape* shape);
hoverkit_status hoverkit_shape_destroy(hoverkit_shape shape);
/* Spreads a mass evenly through a shape. */
hoverkit_status hoverkit_shape_get_chassis(hoverkit_shape shape, double mass, hoverkit_chassis* chassis);

/* ---- Bodies ---- */

typedef int32_t hoverkit_motion;
enum {
  HOVERKIT_MOTION_STATIC = 0,    /* moved only by hoverkit_body_set_state */
  HOVERKIT_MOTION_KINEMATIC = 1, /* keeps the velocity that it is given, whatever is in the way */
  HOVERKIT_MOTION_DYNAMIC = 2    /* moved by gravity, forces, contacts and joints */
};

typedef struct hoverkit_body_def {
  size_t size;
  hoverkit_shape shape;
  hoverkit_motion motion;
  bool sensor; /* collides with nothing, and reports what enters and leaves it */
  bool liquid; /* collides with nothing; crafts hover on it */
  bool never_sleeps;
  hoverkit_state state;
  double mass;                         /* dynamic bodies only */
  const hoverkit_vec3* center_of_mass; /* in the shape's frame; NULL is the shape's own */
  double friction;                     /* a contact uses the geometric mean of its two */
  double restitution;                  /* 0 to 1; a contact uses the greater of its two */
  const char* surface;                 /* a name for hits, contacts and filters, or NULL */
  uint32_t layers, ignores; /* bit sets: two bodies pass through each other if either ignores a layer of the other */
  /* A planet pulls with this gravity within this radius, and by the inverse square beyond. */
  double attraction_gravity, attraction_radius;
  uint64_t user_data;
} hoverkit_body_def;

typedef struct hoverkit_body_info {
  size_t size;
  hoverkit_motion motion;
  bool asleep, is_craft;
  hoverkit_chassis chassis;
  hoverkit_zone zone;    /* that it is in, or none */
  hoverkit_vec3 gravity; /* that it feels, after zones and volumes */
  uint64_t user_data;
} hoverkit_body_info;

/* A static body at the origin, with friction 0.5 and no shape yet. */
hoverkit_status hoverkit_body_def_default(hoverkit_body_def* def);
/* `body` may be NULL. */
hoverkit_status hoverkit_body_add(hoverkit_world world, const hoverkit_body_def* def, hoverkit_body* body);
/* Removes a body with its joints, its zones and its drive. */
hoverkit_status hoverkit_body_remove(hoverkit_world world, hoverkit_body body);
hoverkit_status hoverkit_body_get_info(hoverkit_world world, hoverkit_body body, hoverkit_body_info* info);
hoverkit_status hoverkit_body_get_state(hoverkit_world world, hoverkit_body body, hoverkit_state* state);
/* Teleports a body, through whatever lies between. */
hoverkit_status hoverkit_body_set_state(hoverkit_world world, hoverkit_body body, const hoverkit_state* state);
hoverkit_status hoverkit_body_set_velocity(hoverkit_world world, hoverkit_body body, hoverkit_vec3 velocity,
                                           hoverkit_vec3 spin);
/* Forces act for the next substep alone, and impulses at once: at the centre of mass, or at a point of the world. */
hoverkit_status hoverkit_body_apply_force(hoverkit_world world, hoverkit_body body, hoverkit_vec3 force,
                                          hoverkit_vec3 torque);
hoverkit_status hoverkit_body_apply_force_at(hoverkit_world world, hoverkit_body body, hoverkit_vec3 force,
                                             hoverkit_vec3 point);
hoverkit_status hoverkit_body_apply_impulse(hoverkit_world world, hoverkit_body body, hoverkit_vec3 impulse,
                                            hoverkit_vec3 angular);
hoverkit_status hoverkit_body_apply_impulse_at(hoverkit_world world, hoverkit_body body, hoverkit_vec3 impulse,
                                               hoverkit_vec3 point);

/* One call for any number of bodies: where the last substep left them. */
hoverkit_status hoverkit_bodies_get_states(hoverkit_world world, const hoverkit_body* bodies, size_t count,
                                           hoverkit_state* states);
hoverkit_status hoverkit_bodies_get_poses(hoverkit_world world, const hoverkit_body* bodies, size_t count,
                                          hoverkit_pose* poses);
/* Where to draw them, a fraction of the way through the last substep: pass the clock's. `banked` adds each craft's
 * lean. A world records what this needs from the first such call on, so that call gives the present poses. */
hoverkit_status hoverkit_bodies_interpolate(hoverkit_world world, const hoverkit_body* bodies, size_t count,
                                            double fraction, bool banked, hoverkit_pose* poses);

/* ---- Joints ---- */

typedef int32_t hoverkit_joint_kind;
enum {
  HOVERKIT_JOINT_FIXED = 0,
  HOVERKIT_JOINT_BALL = 1,    /* limit_max is how far the axis may swing */
  HOVERKIT_JOINT_HINGE = 2,   /* limits are right-handed about the axis, within half a turn */
  HOVERKIT_JOINT_SLIDER = 3,  /* limits are along the axis */
  HOVERKIT_JOINT_DISTANCE = 4 /* limits are on the length itself: from 0 to its length is a rope */
};

/* In world coordinates, as the bodies now stand. Start from HOVERKIT_INIT. */
typedef struct hoverkit_joint_def {
  size_t size;
  hoverkit_joint_kind kind;
  bool limited;             /* whether the limits count */
  bool collide;             /* whether a and b still collide */
  hoverkit_body a, b;       /* with no b, a is joined to the world */
  hoverkit_vec3 anchor;     /* where they are joined; for a distance joint, the end on a */
  hoverkit_vec3 far_anchor; /* a distance joint's other end */
  hoverkit_vec3 axis;       /* for hinges, sliders and limited ball joints */
  double limit_min, limit_max;
  double motor_speed, motor_max_force; /* of a against b, for hinges and sliders; no force is no motor */
} hoverkit_joint_def;

/* `joint` may be NULL. */
hoverkit_status hoverkit_joint_add(hoverkit_world world, const hoverkit_joint_def* def, hoverkit_joint* joint);
hoverkit_status hoverkit_joint_remove(hoverkit_world world, hoverkit_joint joint);
hoverkit_status hoverkit_joint_set_motor(hoverkit_world world, hoverkit_joint joint, double speed, double max_force);

/* ---- Queries ---- */

/* What a query looks through. NULL, or HOVERKIT_INIT, sees every solid body. */
typedef struct hoverkit_filter {
  size_t size;
  hoverkit_body exclude;
  uint32_t ignores;      /* layers */
  bool liquids, sensors; /* see these too */
  bool only_surfaces;    /* the surfaces are all that is seen, instead of being looked through */
  const char* const* surfaces;
  size_t surface_count;
} hoverkit_filter;

typedef struct hoverkit_hit {
  size_t size;
  hoverkit_body body; /* none for a miss */
  double distance;
  hoverkit_vec3 point;    /* on the body */
  hoverkit_vec3 normal;   /* of unit length, out of the body */
  hoverkit_vec3 velocity; /* of the body at that point */
  const char* surface;    /* it lasts as long as the world */
  int64_t part;           /* the triangle, or the compound's child */
} hoverkit_hit;

/* The nearest hit of each ray. */
hoverkit_status hoverkit_world_cast_rays(hoverkit_world world, const hoverkit_ray* rays, size_t count,
                                         const hoverkit_filter* filter, hoverkit_hit* hits);
/* Where a ray enters each solid and crosses each sheet, nearest first. */
hoverkit_status hoverkit_world_cast_ray_all(hoverkit_world world, const hoverkit_ray* ray,
                                            const hoverkit_filter* filter, hoverkit_hit* hits, size_t capacity,
                                            size_t* count);
/* Slides a convex or compound shape without turning it. The distance is how far it got: 0 if it began in overlap. */
hoverkit_status hoverkit_world_cast_shape(hoverkit_world world, hoverkit_shape shape, const hoverkit_pose* from,
                                          hoverkit_vec3 displacement, const hoverkit_filter* filter, hoverkit_hit* hit);
/* The bodies that a convex or compound shape intersects, deepest first. The distance is minus the depth. */
hoverkit_status hoverkit_world_overlap(hoverkit_world world, hoverkit_shape shape, const hoverkit_pose* at,
                                       const hoverkit_filter* filter, hoverkit_hit* hits, size_t capacity,
                                       size_t* count);
/* The nearest point of any body within reach. */
hoverkit_status hoverkit_world_closest_point(hoverkit_world world, hoverkit_vec3 point, double reach,
                                             const hoverkit_filter* filter, hoverkit_hit* hit);

/* ---- Settings: how a craft handles. Keys are those of a scene's drive block, and angles are radians. ---- */

typedef int32_t hoverkit_setting_kind;
enum {
  HOVERKIT_SETTING_NUMBER = 0,
  HOVERKIT_SETTING_COUNT = 1,  /* a whole number */
  HOVERKIT_SETTING_FLAG = 2,   /* 0 or 1 */
  HOVERKIT_SETTING_CHOICE = 3, /* an index into its choices */
  HOVERKIT_SETTING_POINTS = 4, /* this and the rest are lists, with calls of their own */
  HOVERKIT_SETTING_SURFACES = 5,
  HOVERKIT_SETTING_LEGS = 6
};

/* One setting, as a tuning panel needs it. Its strings last for ever. */
typedef struct hoverkit_declaration {
  size_t size;
  const char* key; /* such as "flight.brake" */
  hoverkit_setting_kind kind;
  double default_value, min, max;
  const char* unit;  /* for display; "" for a ratio */
  double unit_scale; /* a value times this is in that unit: not 1 for angles, which are shown in degrees */
  const char* doc;
  const char* const* choices;
  size_t choice_count;
} hoverkit_declaration;

/* A place where a craft pushes against the ground. */
typedef struct hoverkit_point {
  size_t size;
  hoverkit_vec3 position; /* in the shape's frame, or from the socket */
  const char* socket;     /* may be NULL; from a getter, it lasts as long as the settings */
  double share;           /* of the weight; 0 is solved so that the craft sits level */
} hoverkit_point;

/* How hover points treat a named surface. */
typedef struct hoverkit_surface_rule {
  size_t size;
  const char* surface; /* from a getter, it lasts as long as the settings */
  bool can_hover;      /* otherwise rays look through it */
  double force, drag;  /* factors; 1 changes nothing */
} hoverkit_surface_rule;

hoverkit_status hoverkit_get_declarations(hoverkit_declaration* declarations, size_t capacity, size_t* count);
hoverkit_status hoverkit_get_presets(const char** names, size_t capacity, size_t* count);
/* A NULL preset gives the defaults, which suit a light hover bike. */
hoverkit_status hoverkit_settings_create(const char* preset, hoverkit_settings* settings);
hoverkit_status hoverkit_settings_destroy(hoverkit_settings settings);
hoverkit_status hoverkit_settings_get(hoverkit_settings settings, const char* key, double* value);
hoverkit_status hoverkit_settings_set(hoverkit_settings settings, const char* key, double value);
/* No points means the four bottom corners of the hull's bounds. */
hoverkit_status hoverkit_settings_set_points(hoverkit_settings settings, const hoverkit_point* points, size_t count);
hoverkit_status hoverkit_settings_get_points(hoverkit_settings settings, hoverkit_point* points, size_t capacity,
                                             size_t* count);
hoverkit_status hoverkit_settings_set_surfaces(hoverkit_settings settings, const hoverkit_surface_rule* rules,
                                               size_t count);
hoverkit_status hoverkit_settings_get_surfaces(hoverkit_settings settings, hoverkit_surface_rule* rules,
                                               size_t capacity, size_t* count);
/* The landing gear's legs, in the shape's frame. `automatic` puts them at the four bottom corners instead. */
hoverkit_status hoverkit_settings_set_legs(hoverkit_settings settings, bool automatic, const hoverkit_vec3* legs,
                                           size_t count);
hoverkit_status hoverkit_settings_get_legs(hoverkit_settings settings, bool* automatic, hoverkit_vec3* legs,
                                           size_t capacity, size_t* count);
/* Checks the lists, and the rules that span several settings, as a craft or a drive will on taking them. */
hoverkit_status hoverkit_settings_validate(hoverkit_settings settings);

/* ---- Crafts. A craft is a dynamic body with a drive, and goes by that body's handle. ---- */

typedef int32_t hoverkit_mode;
enum {
  HOVERKIT_MODE_HOVER = 0,  /* ride on the hover points and drive along the ground */
  HOVERKIT_MODE_FLIGHT = 1, /* cancel gravity and move on six axes */
  HOVERKIT_MODE_OFF = 2     /* only landing gear and aerodynamic lift */
};

/* HOVERKIT_INIT describes a 2 x 0.6 x 4 m box of 200 kg with the default settings, hovering over the origin. */
typedef struct hoverkit_craft_def {
  size_t size;
  const hoverkit_body_def* body; /* NULL is that box */
  hoverkit_settings settings;    /* copied; none is the defaults */
  hoverkit_mode mode;
  const hoverkit_socket* sockets;
  size_t socket_count;
} hoverkit_craft_def;

/* It holds until it is replaced. Axes are clamped to the range from -1 to 1, and NaN is 0. */
typedef struct hoverkit_input {
  size_t size;
  double throttle; /* forward */
  double strafe;   /* right */
  double turn;     /* right */
  double lift;     /* up; in hover mode it moves the target height */
  double pitch;    /* nose up; in flight only */
  double roll;     /* right side down; in flight only */
  bool boost, drift, brake;
  uint32_t buttons; /* yours: the drive carries them and ignores them */
} hoverkit_input;

typedef struct hoverkit_telemetry {
  size_t size;
  double altitude; /* the mean distance of the points that hit, or else straight down; NaN over nothing */
  double target_height;
  /* Against the craft's zone, the surface under it or the world. The last three are along its axes. */
  double speed, forward_speed, lateral_speed, vertical_speed;
  double g_load;
  hoverkit_mode mode;
  int32_t grounded_points, landings;
  int32_t volumes; /* that it is in */
  bool grounded, docked, flying, boosting, drifting, braking;
  double landing_speed; /* of the last */
  double energy, energy_ratio;
  double thrust, drive_thrust; /* of the hover points, and forward: 0 to 1 */
  double bank_roll, bank_pitch;
  hoverkit_quat bank;    /* draw the model at the body's rotation times this */
  double gear_extension; /* from 0, raised, to 1 */
} hoverkit_telemetry;

/* What a hover point or a leg did in the last substep. */
typedef struct hoverkit_point_state {
  size_t size;
  hoverkit_vec3 position;
  double thrust; /* 0 to 1, and 0.5 at rest; 0 for a leg */
  bool hit;      /* the rest is zero without one */
  hoverkit_body body;
  const char* surface; /* it lasts as long as the world or the drive */
  hoverkit_vec3 point, normal;
  double distance;
  double compression; /* of the target height or of the travel; negative above it */
  double force;
} hoverkit_point_state;

/* Adds a body and gives it a drive. A NULL def is the default. */
hoverkit_status hoverkit_craft_add(hoverkit_world world, const hoverkit_craft_def* def, hoverkit_body* craft);
/* Gives a drive to a dynamic body that is already there, ignoring the def's; or takes it away and leaves the body. */
hoverkit_status hoverkit_craft_attach(hoverkit_world world, hoverkit_body body, const hoverkit_craft_def* def);
hoverkit_status hoverkit_craft_detach(hoverkit_world world, hoverkit_body craft);

/* One call for any number of crafts. If a handle is stale, no input changes. In a scene's world, an input takes the
 * craft from its script and autopilot. */
hoverkit_status hoverkit_crafts_set_inputs(hoverkit_world world, const hoverkit_body* crafts, size_t count,
                                           const hoverkit_input* inputs);
hoverkit_status hoverkit_crafts_get_inputs(hoverkit_world world, const hoverkit_body* crafts, size_t count,
                                           hoverkit_input* inputs);
hoverkit_status hoverkit_crafts_get_telemetry(hoverkit_world world, const hoverkit_body* crafts, size_t count,
                                              hoverkit_telemetry* telemetry);
hoverkit_status hoverkit_craft_get_points(hoverkit_world world, hoverkit_body craft, hoverkit_point_state* points,
                                          size_t capacity, size_t* count);
hoverkit_status hoverkit_craft_get_legs(hoverkit_world world, hoverkit_body craft, hoverkit_point_state* legs,
                                        size_t capacity, size_t* count);

/* Commands take effect from the next substep. Toggling goes from hover to flight, and from the others to hover. */
hoverkit_status hoverkit_craft_set_mode(hoverkit_world world, hoverkit_body craft, hoverkit_mode mode);
hoverkit_status hoverkit_craft_toggle_mode(hoverkit_world world, hoverkit_body craft);
hoverkit_status hoverkit_craft_set_height(hoverkit_world world, hoverkit_body craft, double height);
hoverkit_status hoverkit_craft_set_gear(hoverkit_world world, hoverkit_body craft, bool down);
hoverkit_status hoverkit_craft_add_energy(hoverkit_world world, hoverkit_body craft, double energy);
/* Respawns a craft: its drive forgets what it has learnt, and no pose is interpolated across the move. */
hoverkit_status hoverkit_craft_reset(hoverkit_world world, hoverkit_body craft, const hoverkit_state* state);
/* Copies settings to a craft, or from it into settings that you have created. */
hoverkit_status hoverkit_craft_set_settings(hoverkit_world world, hoverkit_body craft, hoverkit_settings settings);
hoverkit_status hoverkit_craft_get_settings(hoverkit_world world, hoverkit_body craft, hoverkit_settings settings);

/* ---- Volumes and zones ---- */

/* An intangible box that acts on the crafts whose centre of mass is in it: a wind, an updraught, a boost pad. */
typedef struct hoverkit_volume_def {
  size_t size;
  hoverkit_pose pose;     /* of its middle */
  hoverkit_vec3 extent;   /* full edge lengths */
  double falloff;         /* the depth over which its weight rises from 0 at a face to 1 */
  hoverkit_vec3 wind;     /* an acceleration, in its own axes */
  double gust, gust_rate; /* the wind varies between 1-gust and 1+gust times, about this often a second */
  double lift;            /* an acceleration against gravity */
  double gravity_scale;
  bool all_bodies;    /* it acts on every dynamic body */
  hoverkit_vec3 kick; /* a velocity added once on entering, in its own axes */
} hoverkit_volume_def;

/* A box fixed to a carrier, inside which every dynamic body behaves as if the carrier stood still. */
typedef struct hoverkit_zone_def {
  size_t size;
  hoverkit_vec3 extent;      /* full edge lengths */
  hoverkit_vec3 offset;      /* of its middle, in the carrier's frame */
  double margin;             /* how far outside a body must be to leave */
  const double* gravity;     /* along the carrier's down axis; NULL is the world's */
  const double* air_density; /* NULL is the world's */
} hoverkit_zone_def;

/* The defaults have no extent yet. `volume` and `zone` may be NULL when adding. */
hoverkit_status hoverkit_volume_def_default(hoverkit_volume_def* def);
hoverkit_status hoverkit_volume_add(hoverkit_world world, const hoverkit_volume_def* def, hoverkit_volume* volume);
hoverkit_status hoverkit_volume_get(hoverkit_world world, hoverkit_volume volume, hoverkit_volume_def* def);
hoverkit_status hoverkit_volume_set(hoverkit_world world, hoverkit_volume volume, const hoverkit_volume_def* def);
hoverkit_status hoverkit_volume_remove(hoverkit_world world, hoverkit_volume volume);
hoverkit_status hoverkit_zone_def_default(hoverkit_zone_def* def);
hoverkit_status hoverkit_zone_add(hoverkit_world world, hoverkit_body carrier, const hoverkit_zone_def* def,
                                  hoverkit_zone* zone);
hoverkit_status hoverkit_zone_remove(hoverkit_world world, hoverkit_zone zone);
/* A body's state from its carrier's origin, in its axes and against its motion. Outside any zone, in the world. */
hoverkit_status hoverkit_body_get_local_state(hoverkit_world world, hoverkit_body body, hoverkit_state* state);

/* ---- What happened: events, contacts and debug shapes. Later releases may add kinds. ---- */

/* Each comment names the fields that count. Volumes, zones and sensors report any body, and the rest crafts. */
typedef int32_t hoverkit_event_kind;
enum {
  HOVERKIT_EVENT_GROUNDED_CHANGED = 0, /* on */
  HOVERKIT_EVENT_LANDING_IMPACT = 1,   /* value is the closing speed; position; other is the ground */
  HOVERKIT_EVENT_THRUST_CHANGED = 2,   /* value is the mean thrust */
  HOVERKIT_EVENT_MODE_CHANGED = 3,     /* mode */
  HOVERKIT_EVENT_BOOST_CHANGED = 4,    /* on */
  HOVERKIT_EVENT_ENERGY_DEPLETED = 5,
  HOVERKIT_EVENT_VOLUME_ENTERED = 6,  /* volume */
  HOVERKIT_EVENT_VOLUME_LEFT = 7,     /* volume */
  HOVERKIT_EVENT_ZONE_ENTERED = 8,    /* zone; other is the carrier */
  HOVERKIT_EVENT_ZONE_LEFT = 9,       /* zone; other is the carrier */
  HOVERKIT_EVENT_DOCKED = 10,         /* other is under the first leg */
  HOVERKIT_EVENT_UNDOCKED = 11,       /* other was under the first leg */
  HOVERKIT_EVENT_SENSOR_ENTERED = 12, /* other is the sensor */
  HOVERKIT_EVENT_SENSOR_LEFT = 13,    /* other is the sensor */
  HOVERKIT_EVENT_RESET = 14,          /* position */
  HOVERKIT_EVENT_HULL_IMPACT = 15     /* value is the closing speed; position; other */
};

typedef struct hoverkit_event {
  size_t size;
  hoverkit_event_kind kind;
  hoverkit_mode mode;
  bool on;
  int64_t tick; /* of its substep */
  hoverkit_body body, other;
  hoverkit_volume volume;
  hoverkit_zone zone;
  double value;
  hoverkit_vec3 position;
} hoverkit_event;

/* A patch, with one normal, where two bodies touch. */
typedef struct hoverkit_contact {
  size_t size;
  hoverkit_body a, b;
  bool began;           /* in a contact event: otherwise the touch ended, and its bodies may be gone */
  hoverkit_vec3 point;  /* the deepest */
  hoverkit_vec3 normal; /* from b toward a */
  double depth, impulse, closing_speed;
  const char *surface_a, *surface_b; /* they last as long as the world */
  int64_t part_a, part_b;            /* the triangle, or the compound's child */
} hoverkit_contact;

typedef int32_t hoverkit_debug_level;
enum {
  HOVERKIT_DEBUG_OFF = 0,
  HOVERKIT_DEBUG_RAYS = 1,  /* rays and hits */
  HOVERKIT_DEBUG_FORCES = 2 /* and forces, contacts and telemetry */
};

typedef int32_t hoverkit_debug_kind;
enum {
  HOVERKIT_DEBUG_RAY_HIT = 0,
  HOVERKIT_DEBUG_RAY_MISS = 1,
  HOVERKIT_DEBUG_NORMAL = 2,
  HOVERKIT_DEBUG_FORCE = 3, /* an arrow, a metre long for each g that it gives */
  HOVERKIT_DEBUG_CONTACT = 4,
  HOVERKIT_DEBUG_LABEL = 5 /* text at `from` */
};

/* A line or a label, for any renderer to draw. */
typedef struct hoverkit_debug_shape {
  size_t size;
  hoverkit_debug_kind kind;
  hoverkit_body body; /* that it moves with */
  hoverkit_vec3 from, to;
  const char* text; /* it lasts until this world's shapes are asked for again */
} hoverkit_debug_shape;

/* Those of the last step, or of all the substeps of the last advance, in a fixed order. */
hoverkit_status hoverkit_world_get_events(hoverkit_world world, hoverkit_event* events, size_t capacity, size_t* count);
/* Likewise, the pairs that began or ceased to touch. */
hoverkit_status hoverkit_world_get_contact_events(hoverkit_world world, hoverkit_contact* contacts, size_t capacity,
                                                  size_t* count);
/* Every patch of the last substep, sleeping ones too. */
hoverkit_status hoverkit_world_get_contacts(hoverkit_world world, hoverkit_contact* contacts, size_t capacity,
                                            size_t* count);
hoverkit_status hoverkit_world_get_debug_shapes(hoverkit_world world, hoverkit_debug_level level,
                                                hoverkit_debug_shape* shapes, size_t capacity, size_t* count);

/* ---- Snapshots: all of a world that changes ---- */

/* It starts empty, and may be saved into again and again. */
hoverkit_status hoverkit_snapshot_create(hoverkit_snapshot* snapshot);
hoverkit_status hoverkit_snapshot_destroy(hoverkit_snapshot snapshot);
hoverkit_status hoverkit_world_save(hoverkit_world world, hoverkit_snapshot snapshot);
/* The same calls then give the same bits. Handles that were live in the snapshot are live again, and later ones are
 * stale. It may come from any world of the same definition; a scene's world takes only those that it saved itself. */
hoverkit_status hoverkit_world_restore(hoverkit_world world, hoverkit_snapshot snapshot);
/* Bytes are for the same program, libraries and kind of processor. Decoding finds damage, but not forgery. */
hoverkit_status hoverkit_snapshot_encode(hoverkit_snapshot snapshot, uint8_t* bytes, size_t capacity, size_t* count);
hoverkit_status hoverkit_snapshot_decode(hoverkit_snapshot snapshot, const uint8_t* bytes, size_t count);

/* ---- Scenes. Their channels, expectations and overrides are in a scene file's units, so angles are degrees. ---- */

typedef struct hoverkit_result {
  size_t size;
  bool done;   /* the scene's duration has run out */
  bool passed; /* every expectation has */
  size_t expectations, failures;
} hoverkit_result;

/* How one expectation has fared. Its strings last until this world's outcomes are asked for again. */
typedef struct hoverkit_outcome {
  size_t size;
  bool passed;
  bool unfinished; /* it has not passed because the run has not got that far */
  int32_t line;
  const char *file, *label;
  const char* message;   /* the value, the time and the bound, in words */
  double measured, time; /* NaN if there was nothing to measure */
  double min, max;       /* an open side is infinite */
  double margin;         /* how far inside the bound; negative outside it */
} hoverkit_outcome;

/* Loads a scene file or, if there is none at that path, the built-in scene of that name. An override is PATH=VALUE,
 * such as "crafts.bike.drive.damping=6". A scene is immutable, and starts any number of worlds. */
hoverkit_status hoverkit_scene_load(const char* path, const char* const* overrides, size_t override_count,
                                    hoverkit_scene* scene);
/* The same for text, which is treated as the file at that path. */
hoverkit_status hoverkit_scene_parse(const char* path, const char* text, const char* const* overrides,
                                     size_t override_count, hoverkit_scene* scene);
hoverkit_status hoverkit_scene_destroy(hoverkit_scene scene);
/* Builds the scene in a new world, whose steps also run its scripts and check its expectations. Of the def, which may
 * be NULL, it takes only the engine and the threads. */
hoverkit_status hoverkit_scene_start(hoverkit_scene scene, const hoverkit_world_def* def, hoverkit_world* world);

/* These are for a world that a scene started. Finishing steps it to the scene's end; a failed expectation is in the
 * result, and is no error. */
hoverkit_status hoverkit_run_finish(hoverkit_world world);
hoverkit_status hoverkit_run_get_result(hoverkit_world world, hoverkit_result* result);
hoverkit_status hoverkit_run_get_outcomes(hoverkit_world world, hoverkit_outcome* outcomes, size_t capacity,
                                          size_t* count);
hoverkit_status hoverkit_run_find_body(hoverkit_world world, const char* name, hoverkit_body* body);
/* The name lasts as long as the world, and is "" for a body that the scene did not make. */
hoverkit_status hoverkit_run_get_name(hoverkit_world world, hoverkit_body body, const char** name);
/* The present value of NAME.FIELD, such as "bike.speed"; NaN if it is empty. */
hoverkit_status hoverkit_run_get_channel(hoverkit_world world, const char* channel, double* value);

/* ---- The drive alone, for a host that has its own physics. It needs no engine. ----
 *
 * Each substep: get the rays, cast them, step the drive with their hits, apply the force and the torque beside your
 * own gravity, and integrate, velocity first. To ride a carrier, give it everything in the carrier's frame.
 */

typedef struct hoverkit_drive_def {
  size_t size;
  hoverkit_chassis chassis;
  double rate;                /* substeps a second */
  hoverkit_settings settings; /* copied; none is the defaults */
  const hoverkit_socket* sockets;
  size_t socket_count;
} hoverkit_drive_def;

/* What a drive needs to know of a moving body that a ray hit. */
typedef struct hoverkit_ground {
  size_t size;
  hoverkit_pose pose; /* feet hold to places in this frame */
  bool kinematic;     /* the hit's velocity is that of this substep, and not of the last */
  double mobility;    /* how much the point accelerates for each newton; 0 unless it is free to give way */
} hoverkit_ground;

/* What acts on a craft besides its drive. The host applies it. */
typedef struct hoverkit_surroundings {
  size_t size;
  hoverkit_vec3 gravity;
  hoverkit_vec3 push; /* any other known acceleration, such as wind */
  bool in_zone;       /* measure velocity against the frame that is given, never against the surface */
  double air_density; /* 1 at sea level */
} hoverkit_surroundings;

/* It must hit neither the craft itself nor a sensor. It starts a little behind its point or leg: measure the hit's
 * distance from its origin. */
typedef struct hoverkit_drive_ray {
  size_t size;
  bool leg;         /* a leg's sees every solid body; the others see what the drive's filter says */
  hoverkit_ray ray; /* in the same frame as the body's state, ready to cast */
} hoverkit_drive_ray;

/* The default craft's drive, at 120 substeps a second. */
hoverkit_status hoverkit_drive_def_default(hoverkit_drive_def* def);
/* Earth's gravity and air. */
hoverkit_status hoverkit_surroundings_default(hoverkit_surroundings* around);
/* It starts in hover mode with a full pool. A NULL def, and NULL surroundings below, are the defaults. */
hoverkit_status hoverkit_drive_create(const hoverkit_drive_def* def, hoverkit_drive* drive);
hoverkit_status hoverkit_drive_destroy(hoverkit_drive drive);
/* One for each hover point, then for each leg, then one toward the ground if it holds its height above that. */
hoverkit_status hoverkit_drive_get_rays(hoverkit_drive drive, const hoverkit_state* body,
                                        const hoverkit_surroundings* around, hoverkit_drive_ray* rays, size_t capacity,
                                        size_t* count);
/* Which surfaces and liquids its hover rays see. The list lasts until this drive's filter is asked for again. */
hoverkit_status hoverkit_drive_get_filter(hoverkit_drive drive, hoverkit_filter* filter);
/* Takes a hit for each ray, of which it reads the distance, normal, velocity, surface (or NULL) and body: any id of
 * yours, or 0 for a miss. `grounds` is one for each hit, or NULL if none can move. The force acts at the centre of
 * mass. After an error the drive is unchanged. */
hoverkit_status hoverkit_drive_step(hoverkit_drive drive, const hoverkit_state* body,
                                    const hoverkit_surroundings* around, const hoverkit_hit* hits,
                                    const hoverkit_ground* grounds, size_t count, hoverkit_vec3* force,
                                    hoverkit_vec3* torque);
/* The force that the surface under each ray felt at its hit in the last step. Apply it if that body is dynamic. */
hoverkit_status hoverkit_drive_get_reactions(hoverkit_drive drive, hoverkit_vec3* forces, size_t capacity,
                                             size_t* count);

/* These are as for a craft. Telemetry has no g_load or volumes, and events have no tick or body. */
hoverkit_status hoverkit_drive_set_input(hoverkit_drive drive, const hoverkit_input* input);
hoverkit_status hoverkit_drive_set_mode(hoverkit_drive drive, hoverkit_mode mode);
hoverkit_status hoverkit_drive_set_height(hoverkit_drive drive, double height);
hoverkit_status hoverkit_drive_set_gear(hoverkit_drive drive, bool down);
hoverkit_status hoverkit_drive_add_energy(hoverkit_drive drive, double energy);
hoverkit_status hoverkit_drive_set_settings(hoverkit_drive drive, hoverkit_settings settings);
hoverkit_status hoverkit_drive_get_settings(hoverkit_drive drive, hoverkit_settings settings);
hoverkit_status hoverkit_drive_get_telemetry(hoverkit_drive drive, const hoverkit_state* body,
                                             hoverkit_telemetry* telemetry);
hoverkit_status hoverkit_drive_get_points(hoverkit_drive drive, const hoverkit_state* body,
                                          hoverkit_point_state* points, size_t capacity, size_t* count);
hoverkit_status hoverkit_drive_get_legs(hoverkit_drive drive, const hoverkit_state* body, hoverkit_point_state* legs,
                                        size_t capacity, size_t* count);
hoverkit_status hoverkit_drive_get_events(hoverkit_drive drive, hoverkit_event* events, size_t capacity, size_t* count);
/* Call the first when you teleport the body, and the second on entering or leaving a carrier's frame. */
hoverkit_status hoverkit_drive_reset(hoverkit_drive drive);
hoverkit_status hoverkit_drive_change_frame(hoverkit_drive drive);
/* All that the drive remembers, for rollback or a network, in a versioned form that any build can read. */
hoverkit_status hoverkit_drive_save(hoverkit_drive drive, uint8_t* bytes, size_t capacity, size_t* count);
hoverkit_status hoverkit_drive_restore(hoverkit_drive drive, const uint8_t* bytes, size_t count);

#ifdef __cplusplus
}
#endif

#endif
