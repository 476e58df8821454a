// Package goengine is a physics back end in pure Go: our own, written as the
// baseline that the C++ engines are measured against. It has spheres, boxes,
// planes and meshes, nearest-hit rays, sleep and snapshots, on one thread. It
// sweeps nothing, so fast bodies can be deflected by what they only pass near.
package goengine

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/internal/linear"
)

// Driver converts to a physics.Engine.
func Driver() engine.Driver {
	return engine.NewDriver("go", runtime.Version, func(def engine.WorldDef) (engine.World, error) {
		return &world{gravity: linear.VecOf(&def.Gravity), iterations: cmp.Or(int(def.Iterations), defaultIterations)}, nil
	})
}

// defaultIterations is what a stack of ten boxes needs to stand still. The solver
// stops sooner once it has converged.
const defaultIterations = 10

type world struct {
	gravity    vec
	iterations int
	bodies     []body
	manifolds  []manifold // ordered by pair
	broadphase broadphase

	// The rest is memory that steps reuse.
	pairs    []pair
	fresh    []manifold
	collider collider
	solver   solver
	islands  []island
	contacts []engine.Contact
}

func lacks(feature string) error {
	return fmt.Errorf("the go engine has no %s; use bullet or jolt: %w", feature, errors.ErrUnsupported)
}

var lackedShapes = map[engine.ShapeKind]string{
	engine.Capsule: "capsules", engine.Cylinder: "cylinders", engine.Hull: "convex hulls",
	engine.Heightfield: "heightfields", engine.Compound: "compounds",
}

func (w *world) AddBody(slot int32, shape *engine.Shape, def *engine.BodyDef, state *engine.State) error {
	if name, lacked := lackedShapes[shape.Kind]; lacked {
		return lacks(name)
	}
	if def.Flags&engine.Sensor != 0 {
		return lacks("sensors")
	}
	for len(w.bodies) <= int(slot) {
		w.bodies = append(w.bodies, body{})
	}
	w.bodies[slot] = newBody(shape, def, state)
	w.broadphase.invalidate()
	w.wakeAround(slot)
	return nil
}

func (w *world) RemoveBody(slot int32) {
	w.dropContacts(slot)
	w.bodies[slot].release()
	w.broadphase.invalidate()
}

func (w *world) Teleport(slot int32, pose *engine.Pose) error {
	w.dropContacts(slot)
	w.bodies[slot].place(&pose.Position, &pose.Rotation)
	w.broadphase.cover(slot, w.bodies[slot].bounds)
	w.wakeAround(slot)
	return nil
}

// dropContacts wakes whatever relied on a body.
func (w *world) dropContacts(slot int32) {
	w.wake(slot)
	w.manifolds = slices.DeleteFunc(w.manifolds, func(m manifold) bool {
		if m.a != slot && m.b != slot {
			return false
		}
		w.wake(m.a)
		w.wake(m.b)
		return true
	})
}

func (w *world) Close() {
	for i := range w.bodies {
		w.bodies[i].release()
	}
}

func (*world) AddJoint(int32, *engine.JointDef) error { return lacks("joints") }

// RemoveJoint and SetMotor have no joint to act on.
func (*world) RemoveJoint(int32)            {}
func (*world) SetMotor(int32, engine.Motor) {}

func (*world) CastRayAll(*engine.Ray, *engine.Filter, []engine.SurfaceID) ([]engine.Hit, error) {
	return nil, lacks("all-hits raycasts")
}

func (*world) CastShape(*engine.Shape, *engine.Pose, mgl64.Vec3, float64, *engine.Filter, []engine.SurfaceID) (engine.Hit, error) {
	return engine.Hit{}, lacks("shape casts")
}

func (*world) Overlap(*engine.Shape, *engine.Pose, *engine.Filter, []engine.SurfaceID) ([]engine.Hit, error) {
	return nil, lacks("overlap queries")
}

func (*world) ClosestPoint(mgl64.Vec3, float64, *engine.Filter, []engine.SurfaceID) (engine.Hit, error) {
	return engine.Hit{}, lacks("closest-point queries")
}
