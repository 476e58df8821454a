package goengine

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/internal/linear"
)

// motion is the part of a body that a snapshot holds.
type motion struct {
	origin, center vec
	rotation       quaternion
	velocity, spin vec
	stillFor       float64 // s
	sleepsWith     int64   // 0 while awake; otherwise shared by its island
}

type body struct {
	shape  *engine.Shape // nil in an empty slot
	kind   engine.ShapeKind
	moves  bool // in this step
	frame  frame
	bounds bounds // of the shape, and during a step of its path too
	def    engine.BodyDef
	motion

	middle, half     vec // of the shape's bounds; a sphere's radius is half.X
	radius           float64
	inertia, inverse matrix // in the shape's axes
	mesh             *mesh
	nearby           []nearby
}

func newBody(shape *engine.Shape, def *engine.BodyDef, state *engine.State) body {
	low, high := linear.VecOf(&shape.Min), linear.VecOf(&shape.Max)
	b := body{shape: shape, kind: shape.Kind, def: *def, middle: low.Add(high).Times(0.5), half: high.Sub(low).Times(0.5)}
	b.radius = b.half.Length() + b.middle.Sub(linear.VecOf(&def.Center)).Length()
	b.velocity, b.spin = linear.VecOf(&state.Velocity), linear.VecOf(&state.Spin)
	if b.dynamic() {
		axes := def.InertiaAxes.Mat4().Mat3()
		inShapeAxes := func(x, y, z float64) matrix {
			return linear.MatrixOf(axes.Mul3(mgl64.Diag3(mgl64.Vec3{x, y, z})).Mul3(axes.Transpose()))
		}
		x, y, z := def.Inertia.Elem()
		b.inertia, b.inverse = inShapeAxes(x, y, z), inShapeAxes(1/x, 1/y, 1/z)
	}
	if shape.Kind == engine.Mesh {
		b.mesh = acquireMesh(shape)
	}
	b.place(&state.Position, &state.Rotation)
	return b
}

func (b *body) release() {
	if b.mesh != nil {
		releaseMesh(b.shape)
	}
	*b = body{}
}

func (b *body) dynamic() bool { return b.def.Motion == engine.Dynamic }
func (b *body) asleep() bool  { return b.sleepsWith != 0 }

func (b *body) collidesWith(other *body) bool {
	return (b.dynamic() || other.dynamic()) && (b.def.Flags|other.def.Flags)&engine.Liquid == 0 &&
		b.def.Layers&other.def.Ignores == 0 && other.def.Layers&b.def.Ignores == 0
}

func (b *body) place(position *mgl64.Vec3, rotation *mgl64.Quat) {
	b.origin, b.rotation = linear.VecOf(position), quaternion{rotation.W, linear.VecOf(&rotation.V)}
	b.derive()
	b.center = b.frame.out(linear.VecOf(&b.def.Center))
}

// derive works out the frame and bounds from the motion.
func (b *body) derive() {
	b.orient()
	b.frame.origin = b.origin
	b.measure()
}

func (b *body) orient() {
	var rotation mgl64.Quat
	b.storeRotation(&rotation)
	b.frame.axes.SetRotation(&rotation)
}

func (b *body) storeRotation(into *mgl64.Quat) {
	into.W = b.rotation.w
	b.rotation.v.Store(&into.V)
}

func (b *body) measure() {
	switch b.kind {
	case engine.Plane:
		b.bounds = bounds{nowhere.high, nowhere.low}
	case engine.Sphere:
		b.bounds = bounds{b.origin.Sub(b.half), b.origin.Add(b.half)}
	case engine.Box:
		b.bounds = b.frame.around(b.half)
	default:
		b.bounds = (&frame{b.frame.out(b.middle), b.frame.axes}).around(b.half)
	}
}

// turnedBy is the spin that an angular impulse gives, both in world axes.
func (b *body) turnedBy(impulse vec) vec {
	return b.frame.axes.Apply(b.inverse.Apply(b.frame.axes.Local(impulse)))
}

// advance moves at the body's velocity, plus a shift and twist that add no energy.
// A dynamic body turns at the spin that it has halfway, which keeps its angular
// momentum exactly and its energy to second order.
func (b *body) advance(dt float64, shift, twist vec) {
	b.center = b.center.Plus(dt, b.velocity).Add(shift)
	if b.spin != (vec{}) || twist != (vec{}) {
		spin := b.frame.axes.Local(b.spin)
		momentum := b.inertia.Apply(spin)
		if b.dynamic() {
			spin = b.inverse.Apply(turnBy(spin.Times(dt / 2)).undo(momentum))
		}
		turn := turnBy(b.frame.axes.Local(twist).Plus(dt, spin))
		b.rotation = b.rotation.then(turn)
		b.orient()
		if b.dynamic() {
			b.spin = b.frame.axes.Apply(b.inverse.Apply(turn.undo(momentum)))
		}
	}
	b.origin = b.center.Sub(b.frame.axes.Apply(linear.VecOf(&b.def.Center)))
	b.frame.origin = b.origin
	b.measure()
}
