package physics

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"
)

// The unit directions, of the world or of a body. Do not assign to them.
var (
	Right   = mgl64.Vec3{1, 0, 0}
	Up      = mgl64.Vec3{0, 1, 0}
	Forward = mgl64.Vec3{0, 0, -1}
)

// Pose places a frame in its parent, usually the world. The zero Pose is the
// parent itself.
type Pose struct {
	Position mgl64.Vec3 // m
	Rotation mgl64.Quat
}

// Transform takes a point from the pose's frame to its parent's.
func (p Pose) Transform(point mgl64.Vec3) mgl64.Vec3 {
	return p.Position.Add(p.Rotation.Rotate(point))
}

// Mul takes a pose from p's frame to its parent's.
func (p Pose) Mul(local Pose) Pose {
	return Pose{Position: p.Transform(local.Position), Rotation: p.rotation().Mul(local.rotation())}
}

// Inverse places the parent in the pose's frame.
func (p Pose) Inverse() Pose {
	back := p.rotation().Conjugate()
	return Pose{Position: back.Rotate(p.Position.Mul(-1)), Rotation: back}
}

// Local takes a pose from the parent's frame to p's. It equals
// p.Inverse().Mul(pose), but keeps its precision far from the origin.
func (p Pose) Local(pose Pose) Pose {
	back := p.rotation().Conjugate()
	return Pose{Position: back.Rotate(pose.Position.Sub(p.Position)), Rotation: back.Mul(pose.rotation())}
}

// AtRest is the state of a body that stands still in the pose, such as a spawn point.
func (p Pose) AtRest() State { return State{Position: p.Position, Rotation: p.Rotation} }

func (p Pose) rotation() mgl64.Quat { return cmp.Or(p.Rotation, mgl64.QuatIdent()) }

func (p Pose) checked() (Pose, error) {
	rotation, err := unitRotation("Rotation", p.Rotation)
	return Pose{p.Position, rotation}, cmp.Or(checkVector("Position", p.Position, maxDistance), err)
}

// State is where a body is and how it moves, in world axes.
type State struct {
	Position mgl64.Vec3 // of the shape's origin, m
	Rotation mgl64.Quat
	Velocity mgl64.Vec3 // of the centre of mass, m/s
	Spin     mgl64.Vec3 // rad/s
}

// Pose is the position and rotation alone.
func (s State) Pose() Pose { return Pose{s.Position, s.Rotation} }

func (s State) checked() (State, error) {
	pose, err := s.Pose().checked()
	s.Rotation = pose.Rotation
	return s, cmp.Or(err, checkVector("Velocity", s.Velocity, maxSpeed), checkVector("Spin", s.Spin, maxSpeed))
}
