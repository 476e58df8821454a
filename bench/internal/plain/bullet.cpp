// Stock Bullet, set up as its manual does: a rayTest a point, then stepSimulation.
#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

#include "handling.h"
#include "plain.h"

namespace {

struct BulletMath {
  using Vector = btVector3;
  using Real = btScalar;
  static Real dot(const Vector& a, const Vector& b) { return a.dot(b); }
  static Vector cross(const Vector& a, const Vector& b) { return a.cross(b); }
};
using Craft = Handling<BulletMath>;

btVector3 vector(const double* v) { return {v[0], v[1], v[2]}; }

struct ClosestOther : btCollisionWorld::ClosestRayResultCallback {
  ClosestOther(const btVector3& from, const btVector3& to, const btCollisionObject* self)
      : ClosestRayResultCallback(from, to), self(self) {}
  bool needsCollision(btBroadphaseProxy* proxy) const override { return proxy->m_clientObject != self; }
  const btCollisionObject* self;
};

class BulletLoop final : public plain_loop {
 public:
  explicit BulletLoop(const plain_scene& scene) : hull_(vector(scene.size) / 2), step_(scene.step) {
    world_.setGravity({0, -9.81, 0});
    world_.getSolverInfo().m_numIterations = scene.iterations;
    addGround(scene);
    for (int i = 0; i < scene.box_count; ++i) {
      addBox(scene, scene.boxes[i]);
    }
    if (scene.hover) {
      crafts_.assign(boxes_.size(), Craft(scene));
    }
  }

  void step() override {
    for (size_t i = 0; i < crafts_.size(); ++i) {
      hover(crafts_[i], *boxes_[i]);
    }
    world_.stepSimulation(step_, 0);
  }

  [[nodiscard]] plain_box box(int index) const override {
    const btRigidBody& body = *boxes_[index];
    const btVector3& p = body.getCenterOfMassPosition();
    const btVector3& v = body.getLinearVelocity();
    return {{p.x(), p.y(), p.z()}, {v.x(), v.y(), v.z()}, {}, !body.isActive()};
  }

  [[nodiscard]] double cast(const plain_ray& ray) const override {
    const btVector3 from = vector(ray.origin);
    const btVector3 to = from + vector(ray.direction) * ray.length;
    btCollisionWorld::ClosestRayResultCallback hit(from, to);
    world_.rayTest(from, to, hit);
    return hit.m_closestHitFraction * ray.length;
  }

 private:
  void addGround(const plain_scene& scene) {
    btVector3 position(0, 0, 0);
    if (scene.triangle_count > 0) {
      vertices_.assign(scene.vertices, scene.vertices + ptrdiff_t{3} * scene.vertex_count);
      indices_.assign(scene.indices, scene.indices + ptrdiff_t{3} * scene.triangle_count);
      mesh_ = std::make_unique<btTriangleIndexVertexArray>(scene.triangle_count, indices_.data(), 3 * sizeof(int),
                                                           scene.vertex_count, vertices_.data(), 3 * sizeof(btScalar));
      groundShape_ = std::make_unique<btBvhTriangleMeshShape>(mesh_.get(), true);
    } else {
      groundShape_ = std::make_unique<btBoxShape>(vector(scene.floor_size) / 2);
      position.setY(-scene.floor_size[1] / 2);
    }
    ground_ = std::make_unique<btRigidBody>(0, nullptr, groundShape_.get());
    ground_->setWorldTransform(btTransform(btQuaternion::getIdentity(), position));
    ground_->setFriction(kFriction);
    world_.addRigidBody(ground_.get());
  }

  void addBox(const plain_scene& scene, const plain_box& box) {
    btVector3 inertia;
    hull_.calculateLocalInertia(scene.mass, inertia);
    btRigidBody& body = *boxes_.emplace_back(std::make_unique<btRigidBody>(scene.mass, nullptr, &hull_, inertia));
    const btVector3 tilt = vector(box.tilt);
    const btQuaternion rotation(tilt.x(), tilt.y(), tilt.z(), btSqrt(1 - tilt.length2()));
    body.setCenterOfMassTransform(btTransform(rotation, vector(box.position)));
    body.setLinearVelocity(vector(box.velocity));
    body.setFriction(kFriction);
    if (!scene.sleeps) {
      body.setActivationState(DISABLE_DEACTIVATION);
    }
    world_.addRigidBody(&body);
  }

  void hover(Craft& craft, btRigidBody& body) {
    const btMatrix3x3& axes = body.getWorldTransform().getBasis();
    const Craft::Load load = craft.update({body.getCenterOfMassPosition(), axes.getColumn(0), axes.getColumn(1),
                                           axes.getColumn(2), body.getLinearVelocity(), body.getAngularVelocity()},
                                          [&](const btVector3& from, const btVector3& along, Craft::Ground& ground) {
                                            ClosestOther hit(from, from + along, &body);
                                            world_.rayTest(from, from + along, hit);
                                            ground = {hit.m_hitNormalWorld, hit.m_closestHitFraction};
                                            return hit.hasHit();
                                          });
    body.applyCentralForce(load.force);
    body.applyTorque(load.torque);
  }

  // Bullet multiplies the two bodies' values, which gives Hoverkit's 0.5.
  static constexpr btScalar kFriction = 0.70710678;

  // The world comes last, since its destructor visits the bodies.
  std::vector<btScalar> vertices_;
  std::vector<int> indices_;
  std::unique_ptr<btTriangleIndexVertexArray> mesh_;
  std::unique_ptr<btCollisionShape> groundShape_;
  btBoxShape hull_;
  std::unique_ptr<btRigidBody> ground_;
  std::vector<std::unique_ptr<btRigidBody>> boxes_;
  std::vector<Craft> crafts_;
  btScalar step_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

}  // namespace

plain_loop* plain_open_bullet(const plain_scene* scene) { return new BulletLoop(*scene); }
