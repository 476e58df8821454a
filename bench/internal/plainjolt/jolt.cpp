// Stock Jolt, set up as its manual does: a CastRay a point, then Update. It takes
// no body locks, as one thread need not.
#include <Jolt/Jolt.h>
// Jolt.h must come first.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <optional>
#include <vector>

#include "../plain/handling.h"
#include "../plain/plain.h"

namespace {

struct JoltMath {
  using Vector = JPH::Vec3;
  using Real = float;
  static Real dot(Vector a, Vector b) { return a.Dot(b); }
  static Vector cross(Vector a, Vector b) { return a.Cross(b); }
};
using Craft = Handling<JoltMath>;

JPH::Vec3 vector(const double* v) { return {float(v[0]), float(v[1]), float(v[2])}; }

constexpr JPH::ObjectLayer kStill = 0;
constexpr JPH::ObjectLayer kMoving = 1;
constexpr float kFriction = 0.5F;

JPH::ShapeRefC terrain(const plain_scene& scene) {
  JPH::VertexList vertices;
  for (const double* v = scene.vertices; int(vertices.size()) < scene.vertex_count; v += 3) {
    vertices.emplace_back(float(v[0]), float(v[1]), float(v[2]));
  }
  JPH::IndexedTriangleList triangles;
  for (const uint32_t* i = scene.indices; int(triangles.size()) < scene.triangle_count; i += 3) {
    triangles.emplace_back(i[0], i[1], i[2], 0);
  }
  return JPH::MeshShapeSettings(vertices, triangles).Create().Get();
}

class JoltLoop final : public plain_loop {
 public:
  explicit JoltLoop(const plain_scene& scene) : step_(float(scene.step)) {
    layers_.MapObjectToBroadPhaseLayer(kStill, JPH::BroadPhaseLayer(kStill));
    layers_.MapObjectToBroadPhaseLayer(kMoving, JPH::BroadPhaseLayer(kMoving));
    pairs_.EnableCollision(kMoving, kStill);
    pairs_.EnableCollision(kMoving, kMoving);
    const JPH::uint room = 8 * scene.box_count + 64;
    system_.Init(scene.box_count + 1, 0, room, room, layers_, filter_.emplace(layers_, 2, pairs_, 2), pairs_);
    JPH::PhysicsSettings settings;
    settings.mNumVelocitySteps = scene.iterations;
    system_.SetPhysicsSettings(settings);
    addGround(scene);
    addBoxes(scene);
    system_.OptimizeBroadPhase();
    if (scene.hover) {
      crafts_.assign(boxes_.size(), Craft(scene));
    }
  }

  void step() override {
    for (size_t i = 0; i < crafts_.size(); ++i) {
      hover(crafts_[i], *boxes_[i]);
    }
    system_.Update(step_, 1, &scratch_, &jobs_);
  }

  [[nodiscard]] plain_box box(int index) const override {
    const JPH::Body& body = *boxes_[index];
    const JPH::Vec3 p = body.GetPosition();
    const JPH::Vec3 v = body.GetLinearVelocity();
    return {{p.GetX(), p.GetY(), p.GetZ()}, {v.GetX(), v.GetY(), v.GetZ()}, {}, !body.IsActive()};
  }

  [[nodiscard]] double cast(const plain_ray& ray) const override {
    Craft::Ground ground{JPH::Vec3::sZero(), 1};
    castPast(JPH::BodyID(), vector(ray.origin), vector(ray.direction) * float(ray.length), ground);
    return ground.fraction * ray.length;
  }

 private:
  void addGround(const plain_scene& scene) {
    const bool hilly = scene.triangle_count > 0;
    const JPH::ShapeRefC shape = hilly ? terrain(scene) : new JPH::BoxShape(vector(scene.floor_size) / 2);
    JPH::BodyCreationSettings ground(shape, JPH::Vec3(0, hilly ? 0 : float(-scene.floor_size[1] / 2), 0),
                                     JPH::Quat::sIdentity(), JPH::EMotionType::Static, kStill);
    ground.mFriction = kFriction;
    system_.GetBodyInterfaceNoLock().CreateAndAddBody(ground, JPH::EActivation::DontActivate);
  }

  void addBoxes(const plain_scene& scene) {
    JPH::BodyCreationSettings box(new JPH::BoxShape(vector(scene.size) / 2), JPH::Vec3::sZero(), JPH::Quat::sIdentity(),
                                  JPH::EMotionType::Dynamic, kMoving);
    box.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    box.mMassPropertiesOverride.mMass = float(scene.mass);
    box.mLinearDamping = box.mAngularDamping = 0;
    box.mFriction = kFriction;
    box.mAllowSleeping = scene.sleeps;
    JPH::BodyInterface& bodies = system_.GetBodyInterfaceNoLock();
    for (int i = 0; i < scene.box_count; ++i) {
      box.mPosition = vector(scene.boxes[i].position);
      const JPH::Vec3 tilt = vector(scene.boxes[i].tilt);
      box.mRotation = JPH::Quat(JPH::Vec4(tilt, std::sqrt(1 - tilt.LengthSq())));
      box.mLinearVelocity = vector(scene.boxes[i].velocity);
      bodies.AddBody(boxes_.emplace_back(bodies.CreateBody(box))->GetID(), JPH::EActivation::Activate);
    }
  }

  // It finds the normal too, as Bullet's and Hoverkit's rays do.
  bool castPast(JPH::BodyID self, JPH::Vec3 from, JPH::Vec3 along, Craft::Ground& ground) const {
    const JPH::RRayCast ray(from, along);
    JPH::RayCastResult hit;
    if (!system_.GetNarrowPhaseQueryNoLock().CastRay(ray, hit, {}, {}, JPH::IgnoreSingleBodyFilter(self))) {
      return false;
    }
    const JPH::Body* other = system_.GetBodyLockInterfaceNoLock().TryGetBody(hit.mBodyID);
    ground = {other->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction)), hit.mFraction};
    return true;
  }

  void hover(Craft& craft, JPH::Body& body) {
    const JPH::Mat44 pose = body.GetWorldTransform();
    const Craft::Load load = craft.update({pose.GetTranslation(), pose.GetAxisX(), pose.GetAxisY(), pose.GetAxisZ(),
                                           body.GetLinearVelocity(), body.GetAngularVelocity()},
                                          [&](JPH::Vec3 from, JPH::Vec3 along, Craft::Ground& ground) {
                                            return castPast(body.GetID(), from, along, ground);
                                          });
    body.AddForce(load.force);
    body.AddTorque(load.torque);
  }

  JPH::BroadPhaseLayerInterfaceTable layers_{2, 2};
  JPH::ObjectLayerPairFilterTable pairs_{2};
  std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> filter_;
  JPH::TempAllocatorImpl scratch_{128 << 20};
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
  JPH::PhysicsSystem system_;
  std::vector<JPH::Body*> boxes_;
  std::vector<Craft> crafts_;
  float step_;
};

}  // namespace

plain_loop* plain_open_jolt(const plain_scene* scene) {
  if (JPH::Factory::sInstance == nullptr) {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
  }
  return new JoltLoop(*scene);
}
