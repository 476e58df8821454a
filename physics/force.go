package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
)

var errNotDynamic = errors.New("it is not dynamic")

// ApplyForce adds a force at the centre of mass, in newtons, and a torque, in
// newton metres, for the next step alone. The body must be dynamic. It does not
// call the engine, and goroutines may apply forces to different bodies at once,
// beside read-only calls.
func (w *World) ApplyForce(id BodyID, force, torque mgl64.Vec3) error {
	b := w.body(id)
	if b == nil {
		return w.stale(id)
	}
	if b.native.Mass == 0 || !within(&force, maxLoad) || !within(&torque, maxLoad) {
		return fmt.Errorf("push %v: %w", id,
			cmp.Or(checkVector("force", force, maxLoad), checkVector("torque", torque, maxLoad), errNotDynamic))
	}
	motion := &w.motion[id.slot()]
	for axis := range 3 {
		motion.Force[axis] += force[axis]
		motion.Torque[axis] += torque[axis]
	}
	return nil
}

// ApplyForceAt is ApplyForce for a force that acts at a point of the world.
func (w *World) ApplyForceAt(id BodyID, force, point mgl64.Vec3) error {
	arm, err := w.armTo(id, point)
	if err != nil {
		return err
	}
	return w.ApplyForce(id, force, arm.Cross(force))
}

// AppliedForce gives the sums of what has been applied to a body for the next
// step. Gravity is not among them. Read-only.
func (w *World) AppliedForce(id BodyID) (force, torque mgl64.Vec3, err error) {
	if w.body(id) == nil {
		return force, torque, w.stale(id)
	}
	return w.motion[id.slot()].Force, w.motion[id.slot()].Torque, nil
}

// ApplyImpulse changes a dynamic body's momentum by impulse, in N s, and its
// angular momentum by angular, in N m s, at once.
func (w *World) ApplyImpulse(id BodyID, impulse, angular mgl64.Vec3) error {
	b := w.body(id)
	if b == nil {
		return w.stale(id)
	}
	if b.native.Mass == 0 || !within(&impulse, maxLoad) || !within(&angular, maxLoad) {
		return fmt.Errorf("push %v: %w", id,
			cmp.Or(checkVector("impulse", impulse, maxLoad), checkVector("angular impulse", angular, maxLoad), errNotDynamic))
	}
	state := &w.motion[id.slot()].State
	turn := state.Rotation.Rotate(b.inverse.Mul3x1(state.Rotation.Conjugate().Rotate(angular)))
	return w.SetVelocity(id, state.Velocity.Add(impulse.Mul(1/b.native.Mass)), state.Spin.Add(turn))
}

// ApplyImpulseAt is ApplyImpulse for an impulse that acts at a point of the world.
func (w *World) ApplyImpulseAt(id BodyID, impulse, point mgl64.Vec3) error {
	arm, err := w.armTo(id, point)
	if err != nil {
		return err
	}
	return w.ApplyImpulse(id, impulse, arm.Cross(impulse))
}

// SetVelocity sets the velocity, in m/s, and spin, in rad/s, of a dynamic or
// kinematic body. A kinematic body keeps them until told otherwise. It does not
// call the engine.
func (w *World) SetVelocity(id BodyID, velocity, spin mgl64.Vec3) error {
	b := w.body(id)
	if b == nil {
		return w.stale(id)
	}
	if err := cmp.Or(checkVector("velocity", velocity, maxSpeed), checkVector("spin", spin, maxSpeed),
		b.def.Motion.allows(State{Velocity: velocity, Spin: spin})); err != nil {
		return fmt.Errorf("set the velocity of %v: %w", id, err)
	}
	motion := &w.motion[id.slot()]
	motion.Velocity, motion.Spin = velocity, spin
	motion.VelocitySet, motion.Asleep = flag(b.def.Motion != MotionStatic, uint32(1)), 0
	return nil
}

func (w *World) armTo(id BodyID, point mgl64.Vec3) (mgl64.Vec3, error) {
	if w.body(id) == nil {
		return point, w.stale(id)
	}
	if err := checkVector("point", point, maxDistance); err != nil {
		return point, fmt.Errorf("push %v: %w", id, err)
	}
	return point.Sub(w.centerOf(id.slot())), nil
}
