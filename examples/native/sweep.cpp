// A collision test: does a ship's hull fit along each route through a level?
#include <hoverkit.h>

#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

void check(hoverkit_status status) {
  if (status != HOVERKIT_OK) throw std::runtime_error(hoverkit_last_error());
}

// An editor's triangles, in its own arrays.
struct Level {
  std::vector<float> vertices;
  std::vector<uint32_t> indexes;
  std::vector<uint16_t> surfaceIndexes;
  std::vector<const char*> surfaces;

  void addQuad(const char* surface, std::initializer_list<float> corners) {
    const uint32_t first = vertices.size() / 3;
    vertices.insert(vertices.end(), corners);
    indexes.insert(indexes.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    surfaceIndexes.insert(surfaceIndexes.end(), 2, surfaces.size());
    surfaces.push_back(surface);
  }
};

// A corridor 10 m wide, with a beam that hangs down to 3 m, 40 m along.
Level corridor() {
  Level level;
  level.addQuad("floor", {-5, 0, 10, 5, 0, 10, 5, 0, -90, -5, 0, -90});
  level.addQuad("left wall", {-5, 0, 10, -5, 8, 10, -5, 8, -90, -5, 0, -90});
  level.addQuad("right wall", {5, 0, 10, 5, 8, 10, 5, 8, -90, 5, 0, -90});
  level.addQuad("beam", {-5, 3, -40, 5, 3, -40, 5, 8, -40, -5, 8, -40});
  return level;
}

void addLevel(hoverkit_world world, const Level& level) {
  auto mesh = HOVERKIT_INIT(hoverkit_mesh_def);
  mesh.float_vertices = level.vertices.data();
  mesh.vertex_count = level.vertices.size() / 3;
  mesh.indexes = level.indexes.data();
  mesh.triangle_count = level.indexes.size() / 3;
  mesh.surface_indexes = level.surfaceIndexes.data();
  mesh.surfaces = level.surfaces.data();
  mesh.surface_count = level.surfaces.size();

  auto body = HOVERKIT_INIT(hoverkit_body_def);
  check(hoverkit_body_def_default(&body));
  check(hoverkit_shape_create_mesh(&mesh, &body.shape));
  check(hoverkit_body_add(world, &body, nullptr));
  check(hoverkit_shape_destroy(body.shape));
}

struct Route {
  const char* name;
  hoverkit_vec3 from, displacement;
  std::string obstacle;  // empty if it should be clear
  double distance;
};

bool passes(hoverkit_world world, hoverkit_shape ship, const Route& route) {
  const hoverkit_pose from = {route.from, {}};
  auto hit = HOVERKIT_INIT(hoverkit_hit);
  check(hoverkit_world_cast_shape(world, ship, &from, route.displacement, nullptr, &hit));
  if (hit.body.id == 0) {
    std::printf("%s: clear\n", route.name);
    return route.obstacle.empty();
  }
  std::printf("%s: meets the %s after %.3f m\n", route.name, hit.surface, hit.distance);
  return route.obstacle == hit.surface && std::abs(hit.distance - route.distance) < 0.001;
}

}  // namespace

int main() try {
  hoverkit_world world;
  check(hoverkit_world_create(nullptr, &world));
  addLevel(world, corridor());

  // A dart: its nose is 3 m ahead of its origin, and its wings reach 2 m to each side.
  const hoverkit_vec3 corners[] = {{0, 0, -3}, {-2, 0, 2}, {2, 0, 2}, {0, 1, 2}};
  hoverkit_shape ship;
  check(hoverkit_shape_create_hull(corners, 4, &ship));

  const Route routes[] = {
      {"low", {0, 1.5, 0}, {0, 0, -80}, "", 0},
      {"high", {0, 4, 0}, {0, 0, -80}, "beam", 37},
      {"sideways", {0, 1.5, 0}, {20, 0, 0}, "right wall", 3},
  };
  int failures = 0;
  for (const Route& route : routes) failures += !passes(world, ship, route);

  check(hoverkit_shape_destroy(ship));
  check(hoverkit_world_destroy(world));
  return failures;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
