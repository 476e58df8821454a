package engine

import "github.com/go-gl/mathgl/mgl64"

// Pose places a shape's origin.
type Pose struct {
	Position mgl64.Vec3
	Rotation mgl64.Quat // W first
}

// State is the pose of a body's origin and the velocity of its centre of mass,
// all in world axes.
type State struct {
	Position mgl64.Vec3
	Rotation mgl64.Quat
	Velocity mgl64.Vec3
	Spin     mgl64.Vec3
}

// Body is the record through which a step exchanges one slot with its caller.
type Body struct {
	State
	// Force acts at the centre of mass. Any force or torque wakes the body.
	Force, Torque mgl64.Vec3
	// VelocitySet is 1 when the caller changed Velocity or Spin: the step adopts
	// both and wakes the body.
	VelocitySet uint32
	// Asleep is written by the step.
	Asleep uint32
}

// Motion says what moves a body.
type Motion uint32

// The kinds of Motion.
const (
	Static Motion = iota
	Kinematic
	Dynamic
)

// BodyFlags are a body's yes-or-no properties.
type BodyFlags uint32

// The BodyFlags.
const (
	// Sensor bodies collide with nothing. They yield a Contact with each dynamic
	// or kinematic solid body that overlaps them at any time during the step.
	Sensor BodyFlags = 1 << iota
	// Liquid bodies collide with nothing and yield no Contact.
	Liquid
	// NeverSleeps keeps the body, and so its island, awake.
	NeverSleeps
)

// BodyDef holds what is fixed for a body's life. Friction combines as the
// geometric mean and restitution as the maximum.
type BodyDef struct {
	Mass        float64    // dynamic bodies only, as are Inertia and InertiaAxes
	Center      mgl64.Vec3 // of mass, in the shape's frame
	Inertia     mgl64.Vec3 // principal moments about Center
	InertiaAxes mgl64.Quat // from the principal axes to the shape's
	Friction    float64
	Restitution float64
	Surface     SurfaceID
	// Two bodies pass through each other if either's Ignores meets the other's Layers.
	Layers, Ignores uint32
	Motion          Motion
	Flags           BodyFlags
}

// Contact is one patch, with one normal, where two bodies touch: they overlap,
// lie within a millimetre or pushed each other during the step. At least one is
// dynamic, unless one is a sensor; then only A and B count.
type Contact struct {
	Point        mgl64.Vec3 // the deepest, in the world
	Normal       mgl64.Vec3 // as the solver used it, from B toward A
	Depth        float64    // of overlap, not negative
	Impulse      float64    // along Normal, in this step
	ClosingSpeed float64    // along Normal, before the solver acted
	A, B         int32      // slots, A < B
	PartA, PartB int32      // as in Hit
}
