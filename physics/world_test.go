//go:build cgo

package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/physics"
)

// These tests cover what this package does itself. What engines do is covered by
// internal/conformance.

const dt = 1.0 / 120

var (
	ball   = physics.Dynamic(physics.Sphere{Radius: 0.5}, 2)
	ground = physics.Static(physics.Plane{Normal: physics.Up})
	none   mgl64.Vec3
	nan    = mgl64.Vec3{math.NaN(), 0, 0}
)

func newWorld(t interface{ Cleanup(func()) }, gravity float64) *physics.World {
	world := must(bullet.NewWorld(physics.WorldDef{Gravity: physics.Up.Mul(-gravity), Threads: 1}))
	t.Cleanup(world.Close)
	return world
}

func run(t require.TestingT, world *physics.World, steps int) {
	for range steps {
		require.NoError(t, world.Step(dt))
	}
}

// usesOf calls every method that takes a body.
func usesOf(world *physics.World, id physics.BodyID) []error {
	var batch physics.RayBatch
	batch.Add(id, physics.Filter{}, physics.Ray{Direction: physics.Up, Length: 1})
	_, _, applied := world.AppliedForce(id)
	return []error{
		errorOf(world.State(id)), errorOf(world.BodyDef(id)), errorOf(world.Motion(id)), errorOf(world.Asleep(id)),
		errorOf(world.MassProperties(id)), errorOf(world.VelocityAt(id, none)), errorOf(world.CastRays(&batch)),
		errorOf(world.AddJoint(physics.JointDef{A: id})), applied,
		world.SetState(id, physics.State{}), world.Teleport(id, physics.Pose{}), world.SetVelocity(id, none, none),
		world.ApplyForce(id, none, none), world.ApplyForceAt(id, none, none),
		world.ApplyImpulse(id, none, none), world.ApplyImpulseAt(id, none, none), world.RemoveBody(id),
	}
}

func TestAHandleStaysStaleWhenItsSlotIsReused(t *testing.T) {
	world := newWorld(t, 0)
	old := must(world.AddBody(ball))
	joint := must(world.AddJoint(physics.JointDef{A: old}))
	require.NoError(t, world.RemoveBody(old))
	fresh := must(world.AddBody(ball))

	require.Equal(t, old.Index(), fresh.Index())
	for _, err := range append(usesOf(world, old), world.RemoveJoint(joint), world.SetMotor(joint, physics.Motor{})) {
		require.ErrorIs(t, err, physics.ErrStale)
	}
	require.Equal(t, []physics.BodyID{fresh}, slices.Collect(world.Bodies()))
	require.Empty(t, slices.Collect(world.Joints()))
}

func TestAClosedWorldSaysSo(t *testing.T) {
	world := newWorld(t, 0)
	id := must(world.AddBody(ball))
	world.Close()
	ray, filter := physics.Ray{Direction: physics.Up}, physics.Filter{}
	for _, err := range append(usesOf(world, id),
		world.Step(dt), errorOf(world.AddBody(ball)), world.Save(&physics.Snapshot{}), world.Restore(&physics.Snapshot{}),
		errorOf(world.CastRay(ray, filter)), errorOf(world.CastRayAll(ray, filter)), errorOf(world.ClosestPoint(none, 1, filter)),
		errorOf(world.Overlap(ball.Shape, physics.Pose{}, filter)), errorOf(world.CastShape(ball.Shape, physics.Pose{}, none, filter)),
	) {
		require.ErrorIs(t, err, physics.ErrClosed)
	}
}

func TestBadArgumentsAreRefusedByNameAndChangeNothing(t *testing.T) {
	world := newWorld(t, 9.81)
	floor, id := must(world.AddBody(ground)), must(world.AddBody(ball.At(physics.Up)))
	add := func(change func(*physics.BodyDef)) error {
		def := ball
		change(&def)
		return errorOf(world.AddBody(def))
	}
	join := func(def physics.JointDef) error { return errorOf(world.AddJoint(def)) }
	before := world.Hash()
	for want, err := range map[string]error{
		"no Engine":             errorOf(physics.NewWorld(physics.Engine{}, physics.DefaultWorldDef())),
		"Gravity is":            errorOf(bullet.NewWorld(physics.WorldDef{Gravity: nan})),
		"Mass is 0":             add(func(def *physics.BodyDef) { def.Mass = 0 }),
		"only a dynamic body":   add(func(def *physics.BodyDef) { def.Motion = physics.MotionKinematic }),
		"Position is":           add(func(def *physics.BodyDef) { def.Position = nan }),
		"Rotation is":           add(func(def *physics.BodyDef) { def.Rotation.V = nan }),
		"CenterOfMass is":       add(func(def *physics.BodyDef) { def.CenterOfMass = &nan }),
		"Restitution is 2":      add(func(def *physics.BodyDef) { def.Restitution = 2 }),
		"Attracts.Radius is 0":  add(func(def *physics.BodyDef) { def.Attracts.Gravity = 1 }),
		"cannot be dynamic":     add(func(def *physics.BodyDef) { def.Shape = ground.Shape }),
		"torque is":             world.ApplyForce(id, physics.Up, nan),
		"it is not dynamic":     world.ApplyImpulse(floor, physics.Up, none),
		"make it kinematic":     world.SetVelocity(floor, physics.Up, none),
		"dt is 0":               world.Step(0),
		"Direction is":          errorOf(world.CastRay(physics.Ray{Length: 1}, physics.Filter{})),
		"convex or a compound":  errorOf(world.Overlap(ground.Shape, physics.Pose{}, physics.Filter{})),
		"neither A nor B":       join(physics.JointDef{A: floor}),
		"the same body":         join(physics.JointDef{A: id, B: id}),
		"Axis is":               join(physics.JointDef{Kind: physics.JointHinge, A: id}),
		"Limits.Max is 4":       join(physics.JointDef{Kind: physics.JointHinge, A: id, Axis: physics.Up, Limits: &physics.Limits{Max: 4}}),
		"a slider has a Motor":  join(physics.JointDef{Kind: physics.JointBall, A: id, Motor: physics.Motor{MaxForce: 1}}),
		"the snapshot is empty": world.Restore(&physics.Snapshot{}),
	} {
		require.ErrorContains(t, err, want)
	}
	require.Equal(t, before, world.Hash())
	run(t, world, 1)
}

func TestARunawayIsNamedAndHoldsTheWorldUntilMended(t *testing.T) {
	world := newWorld(t, 0)
	id := must(world.AddBody(ball))
	require.NoError(t, world.ApplyForce(id, physics.Up.Mul(1e13), none))
	for range 2 {
		var runaway *physics.RunawayError
		require.ErrorAs(t, world.Step(dt), &runaway)
		require.Equal(t, id, runaway.Body)
	}
	require.NoError(t, world.SetState(id, physics.State{}))
	run(t, world, 1)
}

func TestAnImpulseGivesItsMomentOfMomentum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		world, pose := newWorld(t, 0), drawPose(t)
		def := physics.Dynamic(must(physics.NewHull(cornersOf(drawVector(t, 0.5, 3), drawPose(t)))), 7).At(pose.Position)
		def.Rotation = pose.Rotation
		id := must(world.AddBody(def))
		impulse, point := drawVector(t, -5, 5), drawVector(t, -10, 10)
		require.NoError(t, world.ApplyImpulseAt(id, impulse, point))

		state, mass := must(world.State(id)), must(world.MassProperties(id))
		momentum := pose.Rotation.Rotate(mass.Inertia.Mul3x1(pose.Rotation.Conjugate().Rotate(state.Spin)))
		near(t, impulse, state.Velocity.Mul(7), 1e-12)
		near(t, point.Sub(pose.Transform(mass.CenterOfMass)).Cross(impulse), momentum, 1e-9)
	})
}

func TestAMoonKeepsACircularOrbitOfKeplersPeriod(t *testing.T) {
	const gravity, radius, orbit = 9.0, 20.0, 60.0
	world := newWorld(t, 0)
	planet := physics.Static(physics.Sphere{Radius: radius})
	planet.Attracts = physics.Attraction{Gravity: gravity, Radius: radius}
	must(world.AddBody(planet))
	speed := math.Sqrt(gravity * radius * radius / orbit)
	def := ball.At(physics.Up.Mul(orbit))
	def.Velocity = physics.Right.Mul(speed)
	moon := must(world.AddBody(def))

	near(t, physics.Up.Mul(-1), world.GravityAt(def.Position), 1e-12)
	for range int(2 * math.Pi * orbit / speed / dt) {
		run(t, world, 1)
		require.InDelta(t, orbit, must(world.State(moon)).Position.Len(), 0.04)
	}
	near(t, def.Position, must(world.State(moon)).Position, 0.1)
}

func TestATouchEndsBeforeItsSlotsNextOwnerBegins(t *testing.T) {
	world := newWorld(t, 9.81)
	resting := ball.At(physics.Up.Mul(0.5))
	must(world.AddBody(ground))
	old := must(world.AddBody(resting))
	run(t, world, 5)
	require.Empty(t, world.ContactEvents())

	require.NoError(t, world.RemoveBody(old))
	fresh := must(world.AddBody(resting))
	run(t, world, 1)
	events := world.ContactEvents()
	require.Len(t, events, 2)
	require.Equal(t, []any{old, false, fresh, true}, []any{events[0].B, events[0].Began, events[1].B, events[1].Began})
}
