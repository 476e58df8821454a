// Shapes and joints as a plain user of Bullet would make them, default margins and all.
#ifndef HOVERKIT_BULLET_STOCK_SHAPE_H
#define HOVERKIT_BULLET_STOCK_SHAPE_H

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>
#include <BulletDynamics/ConstraintSolver/btConeTwistConstraint.h>
#include <BulletDynamics/ConstraintSolver/btFixedConstraint.h>
#include <BulletDynamics/ConstraintSolver/btHingeConstraint.h>
#include <BulletDynamics/ConstraintSolver/btPoint2PointConstraint.h>
#include <BulletDynamics/ConstraintSolver/btSliderConstraint.h>

#include "../boundary.h"
#include "shape.h"

namespace hoverkit::bullet {

class StockShape {
 public:
  // The frame is that of the body's principal axes, in which Bullet wants the shape.
  StockShape(const Shape& shape, const Transform& frame) {
    if (shape.kind() != HK_COMPOUND && frame == identity()) {
      build(shape);
      return;
    }
    auto compound = std::make_unique<btCompoundShape>();
    for (const Shape::Child& child : shape.children()) {
      compound->addChildShape(frame.inverseTimes(child.pose), build(*child.shape));
    }
    if (shape.children().empty()) compound->addChildShape(frame.inverse(), build(shape));
    parts_.push_back(std::move(compound));
  }

  btCollisionShape* get() const { return parts_.back().get(); }

 private:
  btCollisionShape* build(const Shape& shape) { return parts_.emplace_back(make(shape)).get(); }

  std::unique_ptr<btCollisionShape> make(const Shape& shape) {
    const Vec half = shape.bounds().half();
    const Convex& convex = shape.convex();
    switch (shape.kind()) {
      case HK_BOX:
        return std::make_unique<btBoxShape>(half);
      case HK_SPHERE:
        return std::make_unique<btSphereShape>(half.x());
      case HK_CAPSULE:
        return std::make_unique<btCapsuleShape>(half.x(), 2 * convex.half.y());
      case HK_CYLINDER:
        return std::make_unique<btCylinderShape>(half);
      case HK_PLANE:
        return std::make_unique<btStaticPlaneShape>(convex.normal, 0);
      case HK_HULL:
        return std::make_unique<btConvexHullShape>(convex.hull->vertices[0],
                                                   static_cast<int>(convex.hull->vertices.size()));
      default:
        triangles_ = std::make_unique<btTriangleMesh>();
        for (int32_t item = 0; item < shape.sheet().item_count(); item++) {
          shape.sheet().each_triangle(item, [&](const Triangle& corners, int32_t) {
            triangles_->addTriangle(corners[0], corners[1], corners[2]);
          });
        }
        return std::make_unique<btBvhTriangleMeshShape>(triangles_.get(), shape.sheet().triangle_count() < (1U << 21U));
    }
  }

  std::unique_ptr<btTriangleMesh> triangles_;
  std::vector<std::unique_ptr<btCollisionShape>> parts_;  // the whole comes last
};

// Bullet measures b from a, so the two change places. The frames are in each body's principal axes.
inline std::unique_ptr<btTypedConstraint> make_stock_joint(const hk_joint_def& def, btRigidBody& a, btRigidBody& b,
                                                           const Transform& in_a, const Transform& in_b) {
  if (def.kind == HK_FIXED) return std::make_unique<btFixedConstraint>(b, a, in_b, in_a);
  if (def.kind == HK_DISTANCE) throw Unsupported("stock Bullet has no distance joint");
  if (def.kind == HK_BALL && def.limited == 0) {
    return std::make_unique<btPoint2PointConstraint>(b, a, in_b.getOrigin(), in_a.getOrigin());
  }
  if (def.kind == HK_BALL) {
    auto cone = std::make_unique<btConeTwistConstraint>(b, a, in_b, in_a);
    cone->setLimit(def.max, def.max, BT_LARGE_FLOAT);
    return cone;
  }
  if (def.kind == HK_HINGE) {
    const Transform z_to_x(rotation_by({0, SIMD_HALF_PI, 0}));
    auto hinge = std::make_unique<btHingeConstraint>(a, b, in_a * z_to_x, in_b * z_to_x);
    if (def.limited != 0) hinge->setLimit(def.min, def.max);
    return hinge;
  }
  auto slider = std::make_unique<btSliderConstraint>(b, a, in_b, in_a, true);
  if (def.limited != 0) {
    slider->setLowerLinLimit(def.min);
    slider->setUpperLinLimit(def.max);
  }
  return slider;
}

inline void drive_stock_joint(btTypedConstraint& joint, const hk_motor& motor, double dt) {
  if (joint.getConstraintType() == HINGE_CONSTRAINT_TYPE) {
    static_cast<btHingeConstraint&>(joint).enableAngularMotor(motor.max_force > 0, motor.speed, motor.max_force * dt);
  } else if (joint.getConstraintType() == SLIDER_CONSTRAINT_TYPE) {
    auto& slider = static_cast<btSliderConstraint&>(joint);
    slider.setPoweredLinMotor(motor.max_force > 0);
    slider.setTargetLinMotorVelocity(motor.speed);
    slider.setMaxLinMotorForce(motor.max_force);
  }
}

}  // namespace hoverkit::bullet

#endif
