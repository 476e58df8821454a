// A joint, as one of Jolt's constraints.
#ifndef HOVERKIT_JOLT_JOINT_H
#define HOVERKIT_JOLT_JOINT_H

#include "system.h"
//
#include <Jolt/Physics/Constraints/ConeConstraint.h>
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

namespace hoverkit::jolt {

class Joint {
 public:
  hk_joint_def def{};

  bool exists() const { return constraint_ != nullptr; }
  JPH::TwoBodyConstraint& constraint() const { return *constraint_; }
  bool is_driven() const { return def.motor.max_force > 0 && def.motor.speed != 0; }

  // An end on the world or on a static body gets an anchor, which can follow the other end's origin.
  void attach(System& system, const Bodies& bodies, int32_t slot) {
    std::array<Pose, 2> frames = {Pose::of(def.frame_b), Pose::of(def.frame_a)};
    std::array<JPH::Body*, 2> ends{};
    for (int i = 0; i < 2; i++) {
      const int32_t end = i == 0 ? def.b : def.a;
      if (end != HK_NONE && !bodies[end].is_static()) {
        ends[i] = &system.twin(end);
        frames[i].origin = frames[i].origin - bodies[end].pivot;
        continue;
      }
      ends[i] = anchor_ = system.bodies().CreateBodyWithoutID(
          {new Proxy, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0});
      anchored_slot_ = end;
      anchor_point_ = std::exchange(frames[i].origin, {});
    }
    constraint_ = make(*ends[0], *ends[1], frames[0], frames[1]);
    constraint_->SetConstraintPriority(slot);  // or Jolt would solve them in the order of their making
    constraint_->SetNumPositionStepsOverride(2);
    constraint_->SetEnabled(false);
    system.physics().AddConstraint(constraint_);
  }

  void detach(System& system) {
    system.physics().RemoveConstraint(constraint_);
    constraint_ = nullptr;
    if (anchor_ != nullptr) system.bodies().DestroyBodyWithoutID(std::exchange(anchor_, nullptr));
  }

  void place_anchor(const Bodies& bodies, const Vec& origin) const {
    if (anchor_ == nullptr) return;
    const bool on_world = anchored_slot_ == HK_NONE;
    const Vec point = on_world ? anchor_point_ : bodies[anchored_slot_].pose * anchor_point_;
    anchor_->SetPositionAndRotationInternal(JPH::RVec3(narrow(point - origin)),
                                            narrow(on_world ? kNoTurn : bodies[anchored_slot_].rotation), false);
  }

  // Sets the motor for one step, once the twins are in place.
  void drive(double dt) const {
    const JPH::Body& b = *constraint_->GetBody1();
    const JPH::Body& a = *constraint_->GetBody2();
    const JPH::Vec3 along = b.GetRotation() * narrow(Basis::of(def.frame_b.rotation).x);
    if (def.kind == HK_HINGE) {
      auto& hinge = static_cast<JPH::HingeConstraint&>(*constraint_);
      const Drive drive = plan(hinge.GetCurrentAngle(), along.Dot(a.GetAngularVelocity() - b.GetAngularVelocity()), dt);
      hinge.GetMotorSettings().SetTorqueLimits(drive.least, drive.most);
      hinge.SetTargetAngularVelocity(drive.speed);
      hinge.SetMotorState(drive.state());
      // Jolt's motor pushes as if the load had no lever, so it needs many more rounds.
      hinge.SetNumVelocityStepsOverride(drive.least < drive.most ? kMotorRounds : 0);
    } else if (def.kind == HK_SLIDER) {
      auto& slider = static_cast<JPH::SliderConstraint&>(*constraint_);
      const JPH::RVec3 point = a.GetCenterOfMassTransform() * slider.GetConstraintToBody2Matrix().GetTranslation();
      const Drive drive =
          plan(slider.GetCurrentPosition(), along.Dot(a.GetPointVelocity(point) - b.GetPointVelocity(point)), dt);
      slider.GetMotorSettings().SetForceLimits(drive.least, drive.most);
      slider.SetTargetVelocity(drive.speed);
      slider.SetMotorState(drive.state());
    }
  }

 private:
  static constexpr unsigned kMotorRounds = 128;

  struct Drive {
    float speed, least, most;

    JPH::EMotorState state() const { return least < most ? JPH::EMotorState::Velocity : JPH::EMotorState::Off; }
  };

  // Jolt's limits act only once they are passed. In a step that would pass one, the motor brakes the
  // joint to arrive just there.
  Drive plan(double position, double rate, double dt) const {
    constexpr float kIrresistible = 1e30F;
    constexpr double kHair = 1e-4;
    const float force = float(std::min<double>(def.motor.max_force, kIrresistible));
    const double side = rate < 0 ? -1 : 1;
    const double room = (def.max - def.min) / 2 - side * position;
    const double fastest = (room + kHair) / dt;
    if (def.limited == 0 || room < kHair || std::abs(rate) <= fastest) return {float(def.motor.speed), -force, force};
    const auto speed = float(side * fastest);
    return rate < 0 ? Drive{speed, 0, kIrresistible} : Drive{speed, -kIrresistible, 0};
  }

  template <class Settings>
  static Settings between(const Pose& b, const Pose& a) {
    Settings settings;
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = JPH::RVec3(narrow(b.origin));
    settings.mPoint2 = JPH::RVec3(narrow(a.origin));
    return settings;
  }

  // Jolt's limits must lie either side of zero, so frame b moves to the middle of the range.
  template <class Settings>
  Settings ranged(const Pose& b, const Pose& a) const {
    auto settings = between<Settings>(b, a);
    settings.mNormalAxis1 = narrow(b.basis.y);
    settings.mNormalAxis2 = narrow(a.basis.y);
    if (def.limited != 0) {
      settings.mLimitsMax = float((def.max - def.min) / 2);
      settings.mLimitsMin = -settings.mLimitsMax;
    }
    return settings;
  }

  JPH::TwoBodyConstraint* make(JPH::Body& end_b, JPH::Body& end_a, Pose b, const Pose& a) const {
    const double middle = def.limited != 0 ? (def.min + def.max) / 2 : 0;
    const JPH::Vec3 axis_b = narrow(b.basis.x);
    const JPH::Vec3 axis_a = narrow(a.basis.x);
    if (def.kind == HK_HINGE) {
      b.basis = b.basis * Basis::of(turn_by({middle, 0, 0}));
      auto hinge = ranged<JPH::HingeConstraintSettings>(b, a);
      hinge.mHingeAxis1 = axis_b;
      hinge.mHingeAxis2 = axis_a;
      return hinge.Create(end_b, end_a);
    }
    if (def.kind == HK_SLIDER) {
      b.origin += b.basis.x * middle;
      auto slider = ranged<JPH::SliderConstraintSettings>(b, a);
      slider.mSliderAxis1 = axis_b;
      slider.mSliderAxis2 = axis_a;
      return slider.Create(end_b, end_a);
    }
    if (def.kind == HK_FIXED) {
      auto fixed = between<JPH::FixedConstraintSettings>(b, a);
      fixed.mAxisX1 = axis_b;
      fixed.mAxisX2 = axis_a;
      fixed.mAxisY1 = narrow(b.basis.y);
      fixed.mAxisY2 = narrow(a.basis.y);
      return fixed.Create(end_b, end_a);
    }
    if (def.kind == HK_DISTANCE) {
      auto rope = between<JPH::DistanceConstraintSettings>(b, a);
      rope.mMinDistance = float(def.min);
      rope.mMaxDistance = float(def.max);
      return rope.Create(end_b, end_a);
    }
    if (def.limited == 0) return between<JPH::PointConstraintSettings>(b, a).Create(end_b, end_a);
    auto cone = between<JPH::ConeConstraintSettings>(b, a);
    cone.mTwistAxis1 = axis_b;
    cone.mTwistAxis2 = axis_a;
    cone.mHalfConeAngle = float(def.max);
    return cone.Create(end_b, end_a);
  }

  JPH::Ref<JPH::TwoBodyConstraint> constraint_;
  JPH::Body* anchor_ = nullptr;
  int32_t anchored_slot_ = HK_NONE;
  Vec anchor_point_{};
};

}  // namespace hoverkit::jolt

#endif
