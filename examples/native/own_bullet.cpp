// Runs the drive alone on the host's own Bullet world, which may be in either precision.
#include <btBulletDynamicsCommon.h>
#include <hoverkit.h>

#include <cmath>
#include <cstdio>
#include <stdexcept>

namespace {

constexpr int kRate = 120;
constexpr size_t kMaxRays = 32;

void check(hoverkit_status status) {
  if (status != HOVERKIT_OK) throw std::runtime_error(hoverkit_last_error());
}

hoverkit_vec3 toHoverkit(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
btVector3 toBullet(hoverkit_vec3 v) { return {btScalar(v.x), btScalar(v.y), btScalar(v.z)}; }

hoverkit_state stateOf(const btRigidBody& body) {
  const btQuaternion q = body.getOrientation();
  return {toHoverkit(body.getCenterOfMassPosition()),
          {q.w(), q.x(), q.y(), q.z()},
          toHoverkit(body.getLinearVelocity()),
          toHoverkit(body.getAngularVelocity())};
}

// A ray that looks through the craft itself.
struct RayFrom : btCollisionWorld::ClosestRayResultCallback {
  const btCollisionObject* craft;

  RayFrom(const btCollisionObject& craft, const btVector3& from, const btVector3& to)
      : ClosestRayResultCallback(from, to), craft(&craft) {}
  bool needsCollision(btBroadphaseProxy* proxy) const override { return proxy->m_clientObject != craft; }
};

hoverkit_hit cast(const btCollisionWorld& world, const btRigidBody& craft, const hoverkit_ray& ray) {
  const btVector3 from = toBullet(ray.origin), to = from + toBullet(ray.direction) * btScalar(ray.length);
  RayFrom result(craft, from, to);
  world.rayTest(from, to, result);
  auto hit = HOVERKIT_INIT(hoverkit_hit);
  if (result.hasHit()) {
    hit.body.id = result.m_collisionObject->getWorldArrayIndex() + 1;
    hit.distance = result.m_closestHitFraction * ray.length;
    hit.normal = toHoverkit(result.m_hitNormalWorld);
  }
  return hit;
}

// State in, rays out; hits in, force and torque out.
void applyDrive(hoverkit_drive drive, const btCollisionWorld& world, btRigidBody& craft) {
  const hoverkit_state state = stateOf(craft);
  hoverkit_drive_ray rays[kMaxRays] = {HOVERKIT_INIT(hoverkit_drive_ray)};
  size_t count;
  check(hoverkit_drive_get_rays(drive, &state, nullptr, rays, kMaxRays, &count));

  hoverkit_hit hits[kMaxRays];
  for (size_t i = 0; i < count; i++) hits[i] = cast(world, craft, rays[i].ray);

  hoverkit_vec3 force, torque;
  check(hoverkit_drive_step(drive, &state, nullptr, hits, nullptr, count, &force, &torque));
  craft.applyCentralForce(toBullet(force));
  craft.applyTorque(toBullet(torque));
}

hoverkit_drive driveFor(const btRigidBody& body, const btVector3& halfSize) {
  const btVector3 inertia = body.getLocalInertia();
  auto def = HOVERKIT_INIT(hoverkit_drive_def);
  def.rate = kRate;
  def.chassis.mass = body.getMass();
  def.chassis.inertia[0] = inertia.x();
  def.chassis.inertia[4] = inertia.y();
  def.chassis.inertia[8] = inertia.z();
  def.chassis.low = toHoverkit(-halfSize);
  def.chassis.high = toHoverkit(halfSize);
  hoverkit_drive drive;
  check(hoverkit_drive_create(&def, &drive));
  return drive;
}

}  // namespace

int main() try {
  const btScalar mass = 350;
  const btVector3 halfSize(1, 0.25, 2);
  btStaticPlaneShape plane({0, 1, 0}, 0);
  btBoxShape box(halfSize);
  btVector3 inertia;
  box.calculateLocalInertia(mass, inertia);
  btRigidBody ground(0, nullptr, &plane), craft(mass, nullptr, &box, inertia);
  craft.translate({0, 2, 0});
  craft.setActivationState(DISABLE_DEACTIVATION);

  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
  world.setGravity({0, -9.81, 0});  // as the default surroundings tell the drive
  world.addRigidBody(&ground);
  world.addRigidBody(&craft);

  const hoverkit_drive drive = driveFor(craft, halfSize);
  auto input = HOVERKIT_INIT(hoverkit_input);
  input.throttle = 0.5;
  input.turn = 0.2;
  check(hoverkit_drive_set_input(drive, &input));
  for (int i = 0; i < 6 * kRate; i++) {
    applyDrive(drive, world, craft);
    world.stepSimulation(btScalar(1) / kRate, 0);
  }

  const hoverkit_state state = stateOf(craft);
  auto telemetry = HOVERKIT_INIT(hoverkit_telemetry);
  check(hoverkit_drive_get_telemetry(drive, &state, &telemetry));
  check(hoverkit_drive_destroy(drive));
  std::printf("%.3f m up at %.1f m/s, on %zu-bit Bullet\n", telemetry.altitude, telemetry.speed, 8 * sizeof(btScalar));
  return std::abs(telemetry.altitude - 1.2) < 0.01 && telemetry.speed > 20 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
