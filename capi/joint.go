package main

// #include "binding.h"
import "C"

import "github.com/hoverkit/hoverkit/physics"

func goJointDef(def C.hoverkit_joint_def) physics.JointDef {
	joint := physics.JointDef{
		Kind: goEnum[physics.JointKind](def.kind, "kind"), A: goBody(def.a), B: goBody(def.b),
		Anchor: goVec(def.anchor), FarAnchor: goVec(def.far_anchor), Axis: goVec(def.axis),
		Motor:   physics.Motor{Speed: float64(def.motor_speed), MaxForce: float64(def.motor_max_force)},
		Collide: bool(def.collide),
	}
	if def.limited {
		joint.Limits = &physics.Limits{Min: float64(def.limit_min), Max: float64(def.limit_max)}
	}
	return joint
}

//export hoverkit_joint_add
func hoverkit_joint_add(h C.hoverkit_world, def *C.hoverkit_joint_def, out *C.hoverkit_joint) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		id, err := w.AddJoint(goJointDef(read(def, "def", C.hoverkit_joint_def{})))
		return added(out, id, err)
	})
}

//export hoverkit_joint_remove
func hoverkit_joint_remove(h C.hoverkit_world, joint C.hoverkit_joint) C.hoverkit_status {
	return on(h.id, func(w *world) error { return w.RemoveJoint(physics.JointID(joint.id)) })
}

//export hoverkit_joint_set_motor
func hoverkit_joint_set_motor(h C.hoverkit_world, joint C.hoverkit_joint, speed, maxForce float64) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		return w.SetMotor(physics.JointID(joint.id), physics.Motor{Speed: speed, MaxForce: maxForce})
	})
}
