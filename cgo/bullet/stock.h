// A world that steps as Bullet does out of the box, to compare ours with.
#ifndef HOVERKIT_BULLET_STOCK_H
#define HOVERKIT_BULLET_STOCK_H

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include "stock_shape.h"
#include "world.h"

namespace hoverkit::bullet {

// A btDiscreteDynamicsWorld with every default. So that it simulates the same scene, it gets our
// mass properties, collision filters and rules for combining friction and restitution. The World
// that it extends only mirrors the bodies, so that queries measure both back ends alike.
class StockWorld : public World {
 public:
  explicit StockWorld(const hk_world_def& def) : World(def), dynamics_(*this) {
    dynamics_.setGravity(vec(def.gravity));
    dynamics_.getPairCache()->setOverlapFilterCallback(&dynamics_);
    if (def.iterations > 0) dynamics_.getSolverInfo().m_numIterations = def.iterations;
  }

  void add_body(int32_t slot, const Shape& shape, const hk_body_def& def, const hk_state& state) {
    const bool dynamic = def.motion == HK_DYNAMIC;
    const Transform frame = dynamic ? Transform(quat(def.inertia_axes), vec(def.center)) : identity();
    auto twin = std::make_unique<Twin>(shape, frame, dynamic ? def.mass : 0, dynamic ? vec(def.inertia) : zero());
    twins_.resize(std::max(twins_.size(), slot + size_t{1}));
    World::add_body(slot, shape, def, state);
    btRigidBody& rigid = twin->rigid;
    rigid.setUserIndex(slot);
    rigid.setFriction(std::sqrt(def.friction));
    if (def.motion == HK_KINEMATIC) rigid.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    if (!bodies[slot].is_tangible()) {
      rigid.setCollisionFlags(rigid.getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
    }
    if (def.motion == HK_KINEMATIC || (def.flags & HK_NEVER_SLEEPS) != 0)
      rigid.setActivationState(DISABLE_DEACTIVATION);
    twins_[slot] = std::move(twin);
    copy_in(bodies[slot]);
    dynamics_.addRigidBody(&rigid);
  }

  void remove_body(int32_t slot) {
    dynamics_.removeRigidBody(&twins_[slot]->rigid);
    twins_[slot].reset();
    World::remove_body(slot);
  }

  void teleport(int32_t slot, const hk_pose& pose) {
    World::teleport(slot, pose);
    copy_in(bodies[slot]);
  }

  void add_joint(int32_t slot, const hk_joint_def& def) {
    const bool grounded = def.b == HK_NONE;
    const Transform in_a = twins_[def.a]->frame.inverseTimes(transform(def.frame_a));
    const Transform in_b = (grounded ? identity() : twins_[def.b]->frame).inverseTimes(transform(def.frame_b));
    constraints_.resize(std::max(constraints_.size(), slot + size_t{1}));
    constraints_[slot] =
        make_stock_joint(def, twins_[def.a]->rigid, grounded ? ground_ : twins_[def.b]->rigid, in_a, in_b);
    dynamics_.addConstraint(constraints_[slot].get(), def.collide == 0);
    World::add_joint(slot, def);
  }

  void remove_joint(int32_t slot) {
    dynamics_.removeConstraint(constraints_[slot].get());
    constraints_[slot].reset();
    World::remove_joint(slot);
  }

  const std::vector<hk_contact>& step(double dt, hk_body* records, size_t /*count*/) {
    for (const Joint& joint : joints) {
      if (joint.exists()) drive_stock_joint(*constraints_[joint.slot], joint.motor, dt);
    }
    for (Body& body : bodies) {
      if (body.motion != HK_STATIC) take_loads(body, records[body.slot], dt);
    }
    dynamics_.stepSimulation(dt, 0);
    report_contacts();
    for (Body& body : bodies) {
      if (body.motion != HK_STATIC) copy_out(body, records[body.slot]);
    }
    return contacts_;
  }

  // Bullet offers no way to put back more than poses and velocities.
  void load(const uint8_t* data, size_t size) {
    World::load(data, size);
    for (const Body& body : bodies) {
      if (body.shape != nullptr) copy_in(body);
    }
  }

 private:
  struct Twin {
    Twin(const Shape& form, const Transform& principal, double mass, const Vec& inertia)
        : frame(principal), shape(form, principal), rigid(mass, nullptr, shape.get(), inertia) {}
    Transform frame;
    StockShape shape;
    btRigidBody rigid;
  };

  struct Dynamics : btDiscreteDynamicsWorld, btOverlapFilterCallback {
    explicit Dynamics(StockWorld& world)
        : btDiscreteDynamicsWorld(&world.dispatcher_, &world.pairs_, &world.solver_, &world.configuration_),
          owner(&world) {}

    bool needBroadphaseCollision(btBroadphaseProxy* one, btBroadphaseProxy* other) const override {
      const Body& a = owner->body_of(static_cast<btCollisionObject*>(one->m_clientObject));
      const Body& b = owner->body_of(static_cast<btCollisionObject*>(other->m_clientObject));
      return (a.is_dynamic() || b.is_dynamic()) && !a.ignores_layers_of(b) && ((a.flags | b.flags) & HK_LIQUID) == 0 &&
             (a.is_tangible() || b.is_tangible());
    }

    void solveConstraints(btContactSolverInfo& info) override {
      owner->each_point([](const Body& a, const Body& b, btManifoldPoint& point) {
        point.m_combinedRestitution = std::max(a.restitution, b.restitution);
      });
      btDiscreteDynamicsWorld::solveConstraints(info);
    }

    StockWorld* owner;
  };

  const Body& body_of(const btCollisionObject* object) const { return bodies[object->getUserIndex()]; }

  template <class Visit>
  void each_point(Visit visit) {
    for (int i = 0; i < dispatcher_.getNumManifolds(); i++) {
      btPersistentManifold& manifold = *dispatcher_.getManifoldByIndexInternal(i);
      for (int k = 0; k < manifold.getNumContacts(); k++) {
        visit(body_of(manifold.getBody0()), body_of(manifold.getBody1()), manifold.getContactPoint(k));
      }
    }
  }

  void copy_in(const Body& body) {
    btRigidBody& rigid = twins_[body.slot]->rigid;
    rigid.setLinearVelocity(body.velocity);
    rigid.setAngularVelocity(body.spin);
    rigid.setCenterOfMassTransform(body.pose * twins_[body.slot]->frame);
    rigid.setInterpolationWorldTransform(rigid.getWorldTransform());
    rigid.activate();
  }

  void take_loads(Body& body, hk_body& record, double dt) {
    btRigidBody& rigid = twins_[body.slot]->rigid;
    if (record.velocity_set != 0) {
      body.velocity = vec(record.state.velocity);
      body.spin = vec(record.state.spin);
      copy_in(body);
    }
    if (body.is_dynamic()) {
      rigid.applyCentralForce(vec(record.force));
      rigid.applyTorque(vec(record.torque));
    } else {
      // Bullet takes a kinematic body's next pose before the step, and works out its velocity.
      body.set_path({body.velocity * dt, zero(), dt});
      body.follow_path();
      rigid.setWorldTransform(body.pose);
    }
    record.force = record.torque = {};
    record.velocity_set = 0;
  }

  void copy_out(Body& body, hk_body& out) {
    const Twin& twin = *twins_[body.slot];
    if (body.is_dynamic()) {
      const Transform pose = twin.rigid.getWorldTransform() * twin.frame.inverse();
      body.place({record(pose.getOrigin()), record(pose.getRotation().normalized())});
      body.velocity = twin.rigid.getLinearVelocity();
      body.spin = twin.rigid.getAngularVelocity();
    }
    body.stand_still();
    refile(body);
    out.state = {record(body.pose.getOrigin()), record(body.rotation), record(body.velocity), record(body.spin)};
    out.asleep = twin.rigid.isActive() ? 0 : 1;
  }

  // Each of Bullet's points has a normal of its own, so each is a contact.
  void report_contacts() {
    contacts_.clear();
    each_point([&](const Body& a, const Body& b, const btManifoldPoint& point) {
      if (point.getDistance() > kTouch && point.getAppliedImpulse() <= 0) return;
      const Vec where = point.getPositionWorldOnB();
      const Vec approach = b.velocity + b.spin.cross(where - b.center) - a.velocity - a.spin.cross(where - a.center);
      const auto part = [](const Body& body, int index) { return body.shape->has_part(index) ? index : 0; };
      hk_contact contact{record(where),
                         record(point.m_normalWorldOnB),
                         std::max(0.0, -point.getDistance()),
                         point.getAppliedImpulse(),
                         approach.dot(point.m_normalWorldOnB),
                         a.slot,
                         b.slot,
                         part(a, point.m_index0),
                         part(b, point.m_index1)};
      if (a.slot > b.slot) {
        std::swap(contact.a, contact.b);
        std::swap(contact.part_a, contact.part_b);
        contact.normal = record(-point.m_normalWorldOnB);
      }
      contacts_.push_back(contact);
    });
    std::stable_sort(contacts_.begin(), contacts_.end(), precedes);
  }

  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase pairs_;
  btSequentialImpulseConstraintSolver solver_;
  btRigidBody ground_{0, nullptr, nullptr};
  std::vector<std::unique_ptr<Twin>> twins_;
  std::vector<std::unique_ptr<btTypedConstraint>> constraints_;
  Dynamics dynamics_;  // last, because its destructor visits the rest
  std::vector<hk_contact> contacts_;
};

}  // namespace hoverkit::bullet

#endif
