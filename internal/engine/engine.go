// Package engine is the contract between package physics and its back ends.
//
// Package physics validates every argument, owns the handles and chooses the
// slots, so a back end trusts what it is given. The records are flat and hold
// no pointers, apart from Shape, and cross into C as they are.
//
// A back end's results depend only on the definitions in its slots, on the
// state that Save writes and on the arguments of the call: never on the order
// in which slots were filled, on a cache, on an address or on the thread count.
package engine

import "github.com/go-gl/mathgl/mgl64"

// None stands in a slot field for no body: a miss, or the fixed world.
const None int32 = -1

// Driver opens worlds on one back end. It converts to and from physics.Engine.
type Driver struct {
	name    string
	library func() string
	open    func(WorldDef) (World, error)
}

// NewDriver describes a back end. The library function identifies the code
// behind it closely enough that equal answers promise equal bits.
func NewDriver(name string, library func() string, open func(WorldDef) (World, error)) Driver {
	return Driver{name: name, library: library, open: open}
}

// Name is what users call the back end. It is empty for the zero Driver.
func (d Driver) Name() string { return d.name }

// Library identifies the back end's library and its version.
func (d Driver) Library() string { return d.library() }

// Open makes an empty world.
func (d Driver) Open(def WorldDef) (World, error) { return d.open(def) }

// WorldDef holds what is fixed for a world's life.
type WorldDef struct {
	Gravity    mgl64.Vec3
	Iterations int32 // the solver's; 0 for the back end's own default
	Threads    int32 // at least 1
}

// World is one simulation. Calls come from one goroutine at a time, except as
// CastFans says. A returned slice is the back end's, valid until the next call
// of the same method. A back end refuses what it lacks with an error that names
// the feature and wraps errors.ErrUnsupported.
type World interface {
	// AddBody fills an empty slot. The back end builds its form of a Shape once
	// for all its worlds, keyed by the pointer, and frees it with its last body.
	AddBody(slot int32, shape *Shape, def *BodyDef, state *State) error
	// RemoveBody empties a slot that no joint uses, and wakes what touched it.
	RemoveBody(slot int32)
	// Teleport moves a body of any kind. Queries see the move at once. It wakes
	// the body, what touched it and what it now touches.
	Teleport(slot int32, pose *Pose) error

	// AddJoint, RemoveJoint and SetMotor each wake the joint's bodies.
	AddJoint(slot int32, def *JointDef) error
	RemoveJoint(slot int32)
	SetMotor(slot int32, motor Motor)

	// Step advances by dt seconds, once. It takes the loads and edits in bodies,
	// which has an entry for every slot, clears them, and writes back the state
	// of each body that moved. A free body gains (gravity + force/mass) dt and
	// then moves at its new velocity; it gains torque dt of angular momentum and
	// turns with that conserved. A kinematic body moves and turns about its
	// centre of mass at exactly its velocity and spin. A body too fast to compute
	// with is left where it is, and reported with an infinite velocity.
	//
	// The result lists every contact, sleeping ones too, ordered by A, then B.
	Step(dt float64, bodies []Body) ([]Contact, error)

	// CastFans writes the nearest hit of rays[i] to hits[i] for each fan's rays.
	// Several goroutines may call it at once, between other calls, so long as no
	// body carries fans in two of the calls.
	CastFans(fans []Fan, rays []Ray, surfaces []SurfaceID, hits []Hit) error
	// CastRayAll finds where a world-space ray enters each solid and each piece of
	// a compound, and crosses each mesh, in any order. A crossing on an edge may
	// come once for each triangle.
	CastRayAll(ray *Ray, filter *Filter, surfaces []SurfaceID) ([]Hit, error)
	// CastShape slides a convex or compound shape, without turning it, to its
	// first touch. Overlap at the start is a hit at distance 0.
	CastShape(shape *Shape, from *Pose, direction mgl64.Vec3, length float64,
		filter *Filter, surfaces []SurfaceID) (Hit, error)
	// Overlap finds the bodies that a convex or compound shape intersects: one Hit
	// each, in any order, at the deepest point, with minus the depth as Distance.
	Overlap(shape *Shape, pose *Pose, filter *Filter, surfaces []SurfaceID) ([]Hit, error)
	// ClosestPoint finds the nearest point of any body within reach. From inside
	// a solid that is the point itself, at distance 0.
	ClosestPoint(point mgl64.Vec3, reach float64, filter *Filter, surfaces []SurfaceID) (Hit, error)

	// Save appends all that changes by stepping or teleporting: poses, velocities,
	// sleep, and the solver's memory of contacts and joints. It holds no
	// addresses, and allocates nothing when buffer has room.
	Save(buffer []byte) ([]byte, error)
	// Load takes back what Save wrote, in this world or another whose slots hold
	// the same definitions. Data that does not fit is an error, never a crash.
	Load(data []byte) error

	// Close frees everything. No call follows it.
	Close()
}
