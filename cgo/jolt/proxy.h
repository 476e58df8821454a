// What Jolt sees of a body's shape.
#ifndef HOVERKIT_JOLT_PROXY_H
#define HOVERKIT_JOLT_PROXY_H

#include "algebra.h"
//
#include <Jolt/Physics/Collision/PhysicsMaterial.h>
#include <Jolt/Physics/Collision/Shape/Shape.h>

namespace hoverkit::jolt {

// Nothing but a box for the broadphase, wherever the body is. That frees a body's position in Jolt
// to be measured from an origin of its own. Its real pieces reach Jolt through Patches.
class Proxy final : public JPH::Shape {
 public:
  JPH::AABox box{JPH::Vec3::sZero(), JPH::Vec3::sZero()};

  Proxy() : Shape(JPH::EShapeType::User1, JPH::EShapeSubType::User1) {}

  using Shape::GetWorldSpaceBounds;
  JPH::AABox GetWorldSpaceBounds(JPH::Mat44Arg, JPH::Vec3Arg) const override { return box; }
  JPH::AABox GetLocalBounds() const override { return box; }

  // Jolt demands the rest, and has no cause to call it.
  JPH::uint GetSubShapeIDBitsRecursive() const override { return 0; }
  float GetInnerRadius() const override { return 0; }
  float GetVolume() const override { return 0; }
  JPH::MassProperties GetMassProperties() const override { return {}; }
  Stats GetStats() const override { return {sizeof(*this), 0}; }
  const JPH::PhysicsMaterial* GetMaterial(const JPH::SubShapeID&) const override {
    return JPH::PhysicsMaterial::sDefault;
  }
  JPH::Vec3 GetSurfaceNormal(const JPH::SubShapeID&, JPH::Vec3Arg) const override { return JPH::Vec3::sAxisY(); }
  bool CastRay(const JPH::RayCast&, const JPH::SubShapeIDCreator&, JPH::RayCastResult&) const override { return false; }
  void CastRay(const JPH::RayCast&, const JPH::RayCastSettings&, const JPH::SubShapeIDCreator&, JPH::CastRayCollector&,
               const JPH::ShapeFilter&) const override {}
  void CollidePoint(JPH::Vec3Arg, const JPH::SubShapeIDCreator&, JPH::CollidePointCollector&,
                    const JPH::ShapeFilter&) const override {}
  void CollideSoftBodyVertices(JPH::Mat44Arg, JPH::Vec3Arg, const JPH::CollideSoftBodyVertexIterator&, JPH::uint,
                               int) const override {}
  void GetSubmergedVolume(JPH::Mat44Arg, JPH::Vec3Arg, const JPH::Plane&, float&, float&,
                          JPH::Vec3& JPH_IF_DEBUG_RENDERER(, JPH::RVec3Arg)) const override {}
  void GetTrianglesStart(GetTrianglesContext&, const JPH::AABox&, JPH::Vec3Arg, JPH::QuatArg,
                         JPH::Vec3Arg) const override {}
  int GetTrianglesNext(GetTrianglesContext&, int, JPH::Float3*, const JPH::PhysicsMaterial**) const override {
    return 0;
  }
#ifdef JPH_DEBUG_RENDERER
  void Draw(JPH::DebugRenderer*, JPH::RMat44Arg, JPH::Vec3Arg, JPH::ColorArg, bool, bool) const override {}
#endif
};

}  // namespace hoverkit::jolt

#endif
