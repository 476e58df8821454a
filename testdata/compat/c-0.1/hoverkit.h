/* The declarations of release 0.1, frozen. capi/hoverkit.h has their documentation. */
#ifndef HOVERKIT_H
#define HOVERKIT_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#define HOVERKIT_VERSION_MAJOR 0
#define HOVERKIT_VERSION_MINOR 1
#define HOVERKIT_VERSION_PATCH 0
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
typedef int32_t hoverkit_status;
enum {
  HOVERKIT_OK = 0,
  HOVERKIT_ERROR_INVALID = 1,
  HOVERKIT_ERROR_HANDLE = 2,
  HOVERKIT_ERROR_CAPACITY = 3,
  HOVERKIT_ERROR_UNSUPPORTED = 4,
  HOVERKIT_ERROR_STEP = 5,
  HOVERKIT_ERROR_INTERNAL = 6
};
const char* hoverkit_version(void);
const char* hoverkit_last_error(void);
typedef struct hoverkit_vec3 {
  double x, y, z;
} hoverkit_vec3;
typedef struct hoverkit_quat {
  double w, x, y, z;
} hoverkit_quat;
typedef struct hoverkit_pose {
  hoverkit_vec3 position;
  hoverkit_quat rotation;
} hoverkit_pose;
typedef struct hoverkit_state {
  hoverkit_vec3 position;
  hoverkit_quat rotation;
  hoverkit_vec3 velocity;
  hoverkit_vec3 spin;
} hoverkit_state;
typedef struct hoverkit_ray {
  hoverkit_vec3 origin;
  hoverkit_vec3 direction;
  double length;
} hoverkit_ray;
typedef struct hoverkit_chassis {
  double mass;
  hoverkit_vec3 center_of_mass;
  double inertia[9];
  hoverkit_vec3 low, high;
} hoverkit_chassis;
typedef struct hoverkit_socket {
  const char* name;
  hoverkit_vec3 offset;
} hoverkit_socket;
typedef struct hoverkit_world {
  uint64_t id;
} hoverkit_world;
typedef struct hoverkit_shape {
  uint64_t id;
} hoverkit_shape;
typedef struct hoverkit_settings {
  uint64_t id;
} hoverkit_settings;
typedef struct hoverkit_snapshot {
  uint64_t id;
} hoverkit_snapshot;
typedef struct hoverkit_scene {
  uint64_t id;
} hoverkit_scene;
typedef struct hoverkit_drive {
  uint64_t id;
} hoverkit_drive;
typedef struct hoverkit_body {
  uint64_t id;
} hoverkit_body;
typedef struct hoverkit_joint {
  uint64_t id;
} hoverkit_joint;
typedef struct hoverkit_volume {
  uint64_t id;
} hoverkit_volume;
typedef struct hoverkit_zone {
  uint64_t id;
} hoverkit_zone;
typedef struct hoverkit_world_def {
  size_t size;
  const char* engine;
  hoverkit_vec3 gravity;
  int32_t iterations;
  int32_t threads;
  double rate;
  double air_density;
  uint64_t seed;
} hoverkit_world_def;
typedef struct hoverkit_clock {
  size_t size;
  int64_t tick;
  double time;
  double dt;
  double fraction;
} hoverkit_clock;
hoverkit_status hoverkit_world_def_default(hoverkit_world_def* def);
hoverkit_status hoverkit_world_create(const hoverkit_world_def* def, hoverkit_world* world);
hoverkit_status hoverkit_world_destroy(hoverkit_world world);
hoverkit_status hoverkit_world_step(hoverkit_world world);
hoverkit_status hoverkit_world_advance(hoverkit_world world, double seconds);
hoverkit_status hoverkit_world_get_clock(hoverkit_world world, hoverkit_clock* clock);
hoverkit_status hoverkit_world_get_hash(hoverkit_world world, uint64_t* hash);
hoverkit_status hoverkit_world_get_bodies(hoverkit_world world, hoverkit_body* bodies, size_t capacity, size_t* count);
hoverkit_status hoverkit_world_get_crafts(hoverkit_world world, hoverkit_body* crafts, size_t capacity, size_t* count);
typedef struct hoverkit_mesh_def {
  size_t size;
  const double* vertices;
  const float* float_vertices;
  size_t vertex_count;
  const uint32_t* indexes;
  size_t triangle_count;
  const uint16_t* surface_indexes;
  const char* const* surfaces;
  size_t surface_count;
} hoverkit_mesh_def;
typedef struct hoverkit_heightfield_def {
  size_t size;
  const double* heights;
  int32_t columns, rows;
  double width, depth;
} hoverkit_heightfield_def;
hoverkit_status hoverkit_shape_create_box(hoverkit_vec3 extent, hoverkit_shape* shape);
hoverkit_status hoverkit_shape_create_sphere(double radius, hoverkit_shape* shape);
hoverkit_status hoverkit_shape_create_capsule(double radius, double height, hoverkit_shape* shape);
hoverkit_status hoverkit_shape_create_cylinder(double radius, double height, hoverkit_shape* shape);
hoverkit_status hoverkit_shape_create_hull(const hoverkit_vec3* points, size_t count, hoverkit_shape* shape);
hoverkit_status hoverkit_shape_create_compound(const hoverkit_shape* children, const hoverkit_pose* poses, size_t count,
                                               hoverkit_shape* shape);
hoverkit_status hoverkit_shape_create_plane(hoverkit_vec3 normal, hoverkit_shape* shape);
hoverkit_status hoverkit_shape_create_mesh(const hoverkit_mesh_def* def, hoverkit_shape* shape);
hoverkit_status hoverkit_shape_create_heightfield(const hoverkit_heightfield_def* def, hoverkit_shape* shape);
hoverkit_status hoverkit_shape_destroy(hoverkit_shape shape);
hoverkit_status hoverkit_shape_get_chassis(hoverkit_shape shape, double mass, hoverkit_chassis* chassis);
typedef int32_t hoverkit_motion;
enum { HOVERKIT_MOTION_STATIC = 0, HOVERKIT_MOTION_KINEMATIC = 1, HOVERKIT_MOTION_DYNAMIC = 2 };
typedef struct hoverkit_body_def {
  size_t size;
  hoverkit_shape shape;
  hoverkit_motion motion;
  bool sensor;
  bool liquid;
  bool never_sleeps;
  hoverkit_state state;
  double mass;
  const hoverkit_vec3* center_of_mass;
  double friction;
  double restitution;
  const char* surface;
  uint32_t layers, ignores;
  double attraction_gravity, attraction_radius;
  uint64_t user_data;
} hoverkit_body_def;
typedef struct hoverkit_body_info {
  size_t size;
  hoverkit_motion motion;
  bool asleep, is_craft;
  hoverkit_chassis chassis;
  hoverkit_zone zone;
  hoverkit_vec3 gravity;
  uint64_t user_data;
} hoverkit_body_info;
hoverkit_status hoverkit_body_def_default(hoverkit_body_def* def);
hoverkit_status hoverkit_body_add(hoverkit_world world, const hoverkit_body_def* def, hoverkit_body* body);
hoverkit_status hoverkit_body_remove(hoverkit_world world, hoverkit_body body);
hoverkit_status hoverkit_body_get_info(hoverkit_world world, hoverkit_body body, hoverkit_body_info* info);
hoverkit_status hoverkit_body_get_state(hoverkit_world world, hoverkit_body body, hoverkit_state* state);
hoverkit_status hoverkit_body_set_state(hoverkit_world world, hoverkit_body body, const hoverkit_state* state);
hoverkit_status hoverkit_body_set_velocity(hoverkit_world world, hoverkit_body body, hoverkit_vec3 velocity,
                                           hoverkit_vec3 spin);
hoverkit_status hoverkit_body_apply_force(hoverkit_world world, hoverkit_body body, hoverkit_vec3 force,
                                          hoverkit_vec3 torque);
hoverkit_status hoverkit_body_apply_force_at(hoverkit_world world, hoverkit_body body, hoverkit_vec3 force,
                                             hoverkit_vec3 point);
hoverkit_status hoverkit_body_apply_impulse(hoverkit_world world, hoverkit_body body, hoverkit_vec3 impulse,
                                            hoverkit_vec3 angular);
hoverkit_status hoverkit_body_apply_impulse_at(hoverkit_world world, hoverkit_body body, hoverkit_vec3 impulse,
                                               hoverkit_vec3 point);
hoverkit_status hoverkit_bodies_get_states(hoverkit_world world, const hoverkit_body* bodies, size_t count,
                                           hoverkit_state* states);
hoverkit_status hoverkit_bodies_get_poses(hoverkit_world world, const hoverkit_body* bodies, size_t count,
                                          hoverkit_pose* poses);
hoverkit_status hoverkit_bodies_interpolate(hoverkit_world world, const hoverkit_body* bodies, size_t count,
                                            double fraction, bool banked, hoverkit_pose* poses);
typedef int32_t hoverkit_joint_kind;
enum {
  HOVERKIT_JOINT_FIXED = 0,
  HOVERKIT_JOINT_BALL = 1,
  HOVERKIT_JOINT_HINGE = 2,
  HOVERKIT_JOINT_SLIDER = 3,
  HOVERKIT_JOINT_DISTANCE = 4
};
typedef struct hoverkit_joint_def {
  size_t size;
  hoverkit_joint_kind kind;
  bool limited;
  bool collide;
  hoverkit_body a, b;
  hoverkit_vec3 anchor;
  hoverkit_vec3 far_anchor;
  hoverkit_vec3 axis;
  double limit_min, limit_max;
  double motor_speed, motor_max_force;
} hoverkit_joint_def;
hoverkit_status hoverkit_joint_add(hoverkit_world world, const hoverkit_joint_def* def, hoverkit_joint* joint);
hoverkit_status hoverkit_joint_remove(hoverkit_world world, hoverkit_joint joint);
hoverkit_status hoverkit_joint_set_motor(hoverkit_world world, hoverkit_joint joint, double speed, double max_force);
typedef struct hoverkit_filter {
  size_t size;
  hoverkit_body exclude;
  uint32_t ignores;
  bool liquids, sensors;
  bool only_surfaces;
  const char* const* surfaces;
  size_t surface_count;
} hoverkit_filter;
typedef struct hoverkit_hit {
  size_t size;
  hoverkit_body body;
  double distance;
  hoverkit_vec3 point;
  hoverkit_vec3 normal;
  hoverkit_vec3 velocity;
  const char* surface;
  int64_t part;
} hoverkit_hit;
hoverkit_status hoverkit_world_cast_rays(hoverkit_world world, const hoverkit_ray* rays, size_t count,
                                         const hoverkit_filter* filter, hoverkit_hit* hits);
hoverkit_status hoverkit_world_cast_ray_all(hoverkit_world world, const hoverkit_ray* ray,
                                            const hoverkit_filter* filter, hoverkit_hit* hits, size_t capacity,
                                            size_t* count);
hoverkit_status hoverkit_world_cast_shape(hoverkit_world world, hoverkit_shape shape, const hoverkit_pose* from,
                                          hoverkit_vec3 displacement, const hoverkit_filter* filter, hoverkit_hit* hit);
hoverkit_status hoverkit_world_overlap(hoverkit_world world, hoverkit_shape shape, const hoverkit_pose* at,
                                       const hoverkit_filter* filter, hoverkit_hit* hits, size_t capacity,
                                       size_t* count);
hoverkit_status hoverkit_world_closest_point(hoverkit_world world, hoverkit_vec3 point, double reach,
                                             const hoverkit_filter* filter, hoverkit_hit* hit);
typedef int32_t hoverkit_setting_kind;
enum {
  HOVERKIT_SETTING_NUMBER = 0,
  HOVERKIT_SETTING_COUNT = 1,
  HOVERKIT_SETTING_FLAG = 2,
  HOVERKIT_SETTING_CHOICE = 3,
  HOVERKIT_SETTING_POINTS = 4,
  HOVERKIT_SETTING_SURFACES = 5,
  HOVERKIT_SETTING_LEGS = 6
};
typedef struct hoverkit_declaration {
  size_t size;
  const char* key;
  hoverkit_setting_kind kind;
  double default_value, min, max;
  const char* unit;
  double unit_scale;
  const char* doc;
  const char* const* choices;
  size_t choice_count;
} hoverkit_declaration;
typedef struct hoverkit_point {
  size_t size;
  hoverkit_vec3 position;
  const char* socket;
  double share;
} hoverkit_point;
typedef struct hoverkit_surface_rule {
  size_t size;
  const char* surface;
  bool can_hover;
  double force, drag;
} hoverkit_surface_rule;
hoverkit_status hoverkit_get_declarations(hoverkit_declaration* declarations, size_t capacity, size_t* count);
hoverkit_status hoverkit_get_presets(const char** names, size_t capacity, size_t* count);
hoverkit_status hoverkit_settings_create(const char* preset, hoverkit_settings* settings);
hoverkit_status hoverkit_settings_destroy(hoverkit_settings settings);
hoverkit_status hoverkit_settings_get(hoverkit_settings settings, const char* key, double* value);
hoverkit_status hoverkit_settings_set(hoverkit_settings settings, const char* key, double value);
hoverkit_status hoverkit_settings_set_points(hoverkit_settings settings, const hoverkit_point* points, size_t count);
hoverkit_status hoverkit_settings_get_points(hoverkit_settings settings, hoverkit_point* points, size_t capacity,
                                             size_t* count);
hoverkit_status hoverkit_settings_set_surfaces(hoverkit_settings settings, const hoverkit_surface_rule* rules,
                                               size_t count);
hoverkit_status hoverkit_settings_get_surfaces(hoverkit_settings settings, hoverkit_surface_rule* rules,
                                               size_t capacity, size_t* count);
hoverkit_status hoverkit_settings_set_legs(hoverkit_settings settings, bool automatic, const hoverkit_vec3* legs,
                                           size_t count);
hoverkit_status hoverkit_settings_get_legs(hoverkit_settings settings, bool* automatic, hoverkit_vec3* legs,
                                           size_t capacity, size_t* count);
hoverkit_status hoverkit_settings_validate(hoverkit_settings settings);
typedef int32_t hoverkit_mode;
enum { HOVERKIT_MODE_HOVER = 0, HOVERKIT_MODE_FLIGHT = 1, HOVERKIT_MODE_OFF = 2 };
typedef struct hoverkit_craft_def {
  size_t size;
  const hoverkit_body_def* body;
  hoverkit_settings settings;
  hoverkit_mode mode;
  const hoverkit_socket* sockets;
  size_t socket_count;
} hoverkit_craft_def;
typedef struct hoverkit_input {
  size_t size;
  double throttle;
  double strafe;
  double turn;
  double lift;
  double pitch;
  double roll;
  bool boost, drift, brake;
  uint32_t buttons;
} hoverkit_input;
typedef struct hoverkit_telemetry {
  size_t size;
  double altitude;
  double target_height;
  double speed, forward_speed, lateral_speed, vertical_speed;
  double g_load;
  hoverkit_mode mode;
  int32_t grounded_points, landings;
  int32_t volumes;
  bool grounded, docked, flying, boosting, drifting, braking;
  double landing_speed;
  double energy, energy_ratio;
  double thrust, drive_thrust;
  double bank_roll, bank_pitch;
  hoverkit_quat bank;
  double gear_extension;
} hoverkit_telemetry;
typedef struct hoverkit_point_state {
  size_t size;
  hoverkit_vec3 position;
  double thrust;
  bool hit;
  hoverkit_body body;
  const char* surface;
  hoverkit_vec3 point, normal;
  double distance;
  double compression;
  double force;
} hoverkit_point_state;
hoverkit_status hoverkit_craft_add(hoverkit_world world, const hoverkit_craft_def* def, hoverkit_body* craft);
hoverkit_status hoverkit_craft_attach(hoverkit_world world, hoverkit_body body, const hoverkit_craft_def* def);
hoverkit_status hoverkit_craft_detach(hoverkit_world world, hoverkit_body craft);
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
hoverkit_status hoverkit_craft_set_mode(hoverkit_world world, hoverkit_body craft, hoverkit_mode mode);
hoverkit_status hoverkit_craft_toggle_mode(hoverkit_world world, hoverkit_body craft);
hoverkit_status hoverkit_craft_set_height(hoverkit_world world, hoverkit_body craft, double height);
hoverkit_status hoverkit_craft_set_gear(hoverkit_world world, hoverkit_body craft, bool down);
hoverkit_status hoverkit_craft_add_energy(hoverkit_world world, hoverkit_body craft, double energy);
hoverkit_status hoverkit_craft_reset(hoverkit_world world, hoverkit_body craft, const hoverkit_state* state);
hoverkit_status hoverkit_craft_set_settings(hoverkit_world world, hoverkit_body craft, hoverkit_settings settings);
hoverkit_status hoverkit_craft_get_settings(hoverkit_world world, hoverkit_body craft, hoverkit_settings settings);
typedef struct hoverkit_volume_def {
  size_t size;
  hoverkit_pose pose;
  hoverkit_vec3 extent;
  double falloff;
  hoverkit_vec3 wind;
  double gust, gust_rate;
  double lift;
  double gravity_scale;
  bool all_bodies;
  hoverkit_vec3 kick;
} hoverkit_volume_def;
typedef struct hoverkit_zone_def {
  size_t size;
  hoverkit_vec3 extent;
  hoverkit_vec3 offset;
  double margin;
  const double* gravity;
  const double* air_density;
} hoverkit_zone_def;
hoverkit_status hoverkit_volume_def_default(hoverkit_volume_def* def);
hoverkit_status hoverkit_volume_add(hoverkit_world world, const hoverkit_volume_def* def, hoverkit_volume* volume);
hoverkit_status hoverkit_volume_get(hoverkit_world world, hoverkit_volume volume, hoverkit_volume_def* def);
hoverkit_status hoverkit_volume_set(hoverkit_world world, hoverkit_volume volume, const hoverkit_volume_def* def);
hoverkit_status hoverkit_volume_remove(hoverkit_world world, hoverkit_volume volume);
hoverkit_status hoverkit_zone_def_default(hoverkit_zone_def* def);
hoverkit_status hoverkit_zone_add(hoverkit_world world, hoverkit_body carrier, const hoverkit_zone_def* def,
                                  hoverkit_zone* zone);
hoverkit_status hoverkit_zone_remove(hoverkit_world world, hoverkit_zone zone);
hoverkit_status hoverkit_body_get_local_state(hoverkit_world world, hoverkit_body body, hoverkit_state* state);
typedef int32_t hoverkit_event_kind;
enum {
  HOVERKIT_EVENT_GROUNDED_CHANGED = 0,
  HOVERKIT_EVENT_LANDING_IMPACT = 1,
  HOVERKIT_EVENT_THRUST_CHANGED = 2,
  HOVERKIT_EVENT_MODE_CHANGED = 3,
  HOVERKIT_EVENT_BOOST_CHANGED = 4,
  HOVERKIT_EVENT_ENERGY_DEPLETED = 5,
  HOVERKIT_EVENT_VOLUME_ENTERED = 6,
  HOVERKIT_EVENT_VOLUME_LEFT = 7,
  HOVERKIT_EVENT_ZONE_ENTERED = 8,
  HOVERKIT_EVENT_ZONE_LEFT = 9,
  HOVERKIT_EVENT_DOCKED = 10,
  HOVERKIT_EVENT_UNDOCKED = 11,
  HOVERKIT_EVENT_SENSOR_ENTERED = 12,
  HOVERKIT_EVENT_SENSOR_LEFT = 13,
  HOVERKIT_EVENT_RESET = 14,
  HOVERKIT_EVENT_HULL_IMPACT = 15
};
typedef struct hoverkit_event {
  size_t size;
  hoverkit_event_kind kind;
  hoverkit_mode mode;
  bool on;
  int64_t tick;
  hoverkit_body body, other;
  hoverkit_volume volume;
  hoverkit_zone zone;
  double value;
  hoverkit_vec3 position;
} hoverkit_event;
typedef struct hoverkit_contact {
  size_t size;
  hoverkit_body a, b;
  bool began;
  hoverkit_vec3 point;
  hoverkit_vec3 normal;
  double depth, impulse, closing_speed;
  const char *surface_a, *surface_b;
  int64_t part_a, part_b;
} hoverkit_contact;
typedef int32_t hoverkit_debug_level;
enum { HOVERKIT_DEBUG_OFF = 0, HOVERKIT_DEBUG_RAYS = 1, HOVERKIT_DEBUG_FORCES = 2 };
typedef int32_t hoverkit_debug_kind;
enum {
  HOVERKIT_DEBUG_RAY_HIT = 0,
  HOVERKIT_DEBUG_RAY_MISS = 1,
  HOVERKIT_DEBUG_NORMAL = 2,
  HOVERKIT_DEBUG_FORCE = 3,
  HOVERKIT_DEBUG_CONTACT = 4,
  HOVERKIT_DEBUG_LABEL = 5
};
typedef struct hoverkit_debug_shape {
  size_t size;
  hoverkit_debug_kind kind;
  hoverkit_body body;
  hoverkit_vec3 from, to;
  const char* text;
} hoverkit_debug_shape;
hoverkit_status hoverkit_world_get_events(hoverkit_world world, hoverkit_event* events, size_t capacity, size_t* count);
hoverkit_status hoverkit_world_get_contact_events(hoverkit_world world, hoverkit_contact* contacts, size_t capacity,
                                                  size_t* count);
hoverkit_status hoverkit_world_get_contacts(hoverkit_world world, hoverkit_contact* contacts, size_t capacity,
                                            size_t* count);
hoverkit_status hoverkit_world_get_debug_shapes(hoverkit_world world, hoverkit_debug_level level,
                                                hoverkit_debug_shape* shapes, size_t capacity, size_t* count);
hoverkit_status hoverkit_snapshot_create(hoverkit_snapshot* snapshot);
hoverkit_status hoverkit_snapshot_destroy(hoverkit_snapshot snapshot);
hoverkit_status hoverkit_world_save(hoverkit_world world, hoverkit_snapshot snapshot);
hoverkit_status hoverkit_world_restore(hoverkit_world world, hoverkit_snapshot snapshot);
hoverkit_status hoverkit_snapshot_encode(hoverkit_snapshot snapshot, uint8_t* bytes, size_t capacity, size_t* count);
hoverkit_status hoverkit_snapshot_decode(hoverkit_snapshot snapshot, const uint8_t* bytes, size_t count);
typedef struct hoverkit_result {
  size_t size;
  bool done;
  bool passed;
  size_t expectations, failures;
} hoverkit_result;
typedef struct hoverkit_outcome {
  size_t size;
  bool passed;
  bool unfinished;
  int32_t line;
  const char *file, *label;
  const char* message;
  double measured, time;
  double min, max;
  double margin;
} hoverkit_outcome;
hoverkit_status hoverkit_scene_load(const char* path, const char* const* overrides, size_t override_count,
                                    hoverkit_scene* scene);
hoverkit_status hoverkit_scene_parse(const char* path, const char* text, const char* const* overrides,
                                     size_t override_count, hoverkit_scene* scene);
hoverkit_status hoverkit_scene_destroy(hoverkit_scene scene);
hoverkit_status hoverkit_scene_start(hoverkit_scene scene, const hoverkit_world_def* def, hoverkit_world* world);
hoverkit_status hoverkit_run_finish(hoverkit_world world);
hoverkit_status hoverkit_run_get_result(hoverkit_world world, hoverkit_result* result);
hoverkit_status hoverkit_run_get_outcomes(hoverkit_world world, hoverkit_outcome* outcomes, size_t capacity,
                                          size_t* count);
hoverkit_status hoverkit_run_find_body(hoverkit_world world, const char* name, hoverkit_body* body);
hoverkit_status hoverkit_run_get_name(hoverkit_world world, hoverkit_body body, const char** name);
hoverkit_status hoverkit_run_get_channel(hoverkit_world world, const char* channel, double* value);
typedef struct hoverkit_drive_def {
  size_t size;
  hoverkit_chassis chassis;
  double rate;
  hoverkit_settings settings;
  const hoverkit_socket* sockets;
  size_t socket_count;
} hoverkit_drive_def;
typedef struct hoverkit_ground {
  size_t size;
  hoverkit_pose pose;
  bool kinematic;
  double mobility;
} hoverkit_ground;
typedef struct hoverkit_surroundings {
  size_t size;
  hoverkit_vec3 gravity;
  hoverkit_vec3 push;
  bool in_zone;
  double air_density;
} hoverkit_surroundings;
typedef struct hoverkit_drive_ray {
  size_t size;
  bool leg;
  hoverkit_ray ray;
} hoverkit_drive_ray;
hoverkit_status hoverkit_drive_def_default(hoverkit_drive_def* def);
hoverkit_status hoverkit_surroundings_default(hoverkit_surroundings* around);
hoverkit_status hoverkit_drive_create(const hoverkit_drive_def* def, hoverkit_drive* drive);
hoverkit_status hoverkit_drive_destroy(hoverkit_drive drive);
hoverkit_status hoverkit_drive_get_rays(hoverkit_drive drive, const hoverkit_state* body,
                                        const hoverkit_surroundings* around, hoverkit_drive_ray* rays, size_t capacity,
                                        size_t* count);
hoverkit_status hoverkit_drive_get_filter(hoverkit_drive drive, hoverkit_filter* filter);
hoverkit_status hoverkit_drive_step(hoverkit_drive drive, const hoverkit_state* body,
                                    const hoverkit_surroundings* around, const hoverkit_hit* hits,
                                    const hoverkit_ground* grounds, size_t count, hoverkit_vec3* force,
                                    hoverkit_vec3* torque);
hoverkit_status hoverkit_drive_get_reactions(hoverkit_drive drive, hoverkit_vec3* forces, size_t capacity,
                                             size_t* count);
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
hoverkit_status hoverkit_drive_reset(hoverkit_drive drive);
hoverkit_status hoverkit_drive_change_frame(hoverkit_drive drive);
hoverkit_status hoverkit_drive_save(hoverkit_drive drive, uint8_t* bytes, size_t capacity, size_t* count);
hoverkit_status hoverkit_drive_restore(hoverkit_drive drive, const uint8_t* bytes, size_t count);
#ifdef __cplusplus
}
#endif
#endif
