package hoverdrive

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// Frame is a body's moving frame at one instant. The zero Frame is the world's.
type Frame struct {
	physics.State
	CenterOfMass mgl64.Vec3 // in its own frame: the point whose velocity State gives
}

// FrameOf is any body's frame as it is now.
func (s *Sim) FrameOf(body physics.BodyID) (Frame, error) {
	state, err := s.world.State(body)
	mass, _ := s.world.MassProperties(body) // fails with State
	return Frame{state, mass.CenterOfMass}, err
}

// VelocityAt is the velocity of the frame at a point of the world, spin included.
func (f Frame) VelocityAt(point mgl64.Vec3) mgl64.Vec3 {
	return f.Velocity.Add(f.Spin.Cross(point.Sub(centerOf(&f.State, f.CenterOfMass))))
}

// ToLocal measures a state of the world from the frame's origin, in its axes and against
// its motion. Center is the moving body's centre of mass in its own shape's frame.
func (f Frame) ToLocal(state physics.State, center mgl64.Vec3) physics.State {
	velocity := state.Velocity.Sub(f.VelocityAt(centerOf(&state, center)))
	return f.into(&state, velocity, state.Spin.Sub(f.Spin))
}

// into takes a pose, and a velocity and spin that are already relative, into the frame.
func (f *Frame) into(state *physics.State, velocity, spin mgl64.Vec3) physics.State {
	pose, back := f.Pose().Local(state.Pose()), f.rotation().Conjugate()
	return physics.State{Position: pose.Position, Rotation: pose.Rotation, Velocity: back.Rotate(velocity), Spin: back.Rotate(spin)}
}

// ToWorld is the inverse of ToLocal.
func (f Frame) ToWorld(local physics.State, center mgl64.Vec3) physics.State {
	pose := f.Pose().Mul(local.Pose())
	return physics.State{
		Position: pose.Position, Rotation: pose.Rotation,
		Velocity: f.rotation().Rotate(local.Velocity).Add(f.VelocityAt(pose.Transform(center))),
		Spin:     f.rotation().Rotate(local.Spin).Add(f.Spin),
	}
}

func (f *Frame) rotation() mgl64.Quat { return cmp.Or(f.Rotation, mgl64.QuatIdent()) }

// centerOf places a body's centre of mass in the world.
func centerOf(state *physics.State, center mgl64.Vec3) mgl64.Vec3 {
	if center == (mgl64.Vec3{}) {
		return state.Position
	}
	return state.Position.Add(state.Rotation.Rotate(center))
}

// twist is a carrier's motion over one substep.
type twist struct{ Velocity, Spin mgl64.Vec3 }

func twistOf(state *physics.State) twist { return twist{state.Velocity, state.Spin} }

func (t twist) add(other twist) twist {
	return twist{t.Velocity.Add(other.Velocity), t.Spin.Add(other.Spin)}
}

func (t twist) sub(other twist) twist {
	return twist{t.Velocity.Sub(other.Velocity), t.Spin.Sub(other.Spin)}
}

// at is the velocity at an arm from the centre of mass.
func (t twist) at(arm mgl64.Vec3) mgl64.Vec3 { return t.Velocity.Add(t.Spin.Cross(arm)) }
