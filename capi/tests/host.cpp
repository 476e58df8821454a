// A host with a Bullet world of its own. In double precision both it and Hoverkit must be right. In single precision
// Hoverkit must refuse Bullet and name the library, and all else must work.
#include <btBulletDynamicsCommon.h>

#include "check.h"

namespace {

double heightAfterHoverkitsDrop(const char* engine) {
  const hoverkit_world world = new_world(engine);
  add_ground(world);
  const hoverkit_body body = add(world, body_def(ball(0.5), 1, vec(0, 3, 0)));
  step(world, 240);
  const double height = state_of(world, body).position.y;
  OK(hoverkit_world_destroy(world));
  return height;
}

}  // namespace

int main() {
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btStaticPlaneShape plane({0, 1, 0}, -3);
  btSphereShape sphere(1);
  btRigidBody ground(0, nullptr, &plane), body(1, nullptr, &sphere, {1, 1, 1});
  btDiscreteDynamicsWorld ours(&dispatcher, &broadphase, &solver, &configuration);
  ours.addRigidBody(&ground);
  ours.addRigidBody(&body);

#ifdef BT_USE_DOUBLE_PRECISION
  NEAR(heightAfterHoverkitsDrop("bullet"), 0.5, 0.01);
#else
  hoverkit_world world;
  FAILS(hoverkit_world_create(nullptr, &world), HOVERKIT_ERROR_UNSUPPORTED, "/libBulletDynamics.so");
  NEAR(heightAfterHoverkitsDrop("go"), 0.5, 0.01);
#endif

  for (int i = 0; i < 240; i++) ours.stepSimulation(btScalar(kDt), 0);
  NEAR(body.getCenterOfMassPosition().y(), -2, 0.01);
}
