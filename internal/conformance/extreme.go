package conformance

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// These cases go to the ends of what package physics accepts.
var extremeCases = []testCase{
	{"extreme/masses", 12, weightChangesNothing},
	{"extreme/pebble-and-ship", 24, pebbleBouncesOffAShip},
	{"extreme/detailed-hull", 6, func(t *trial) { t.need(Hulls); settles(t, t.boulder()) }},
	{"extreme/many-pieces", 4, func(t *trial) { t.need(Compounds); settles(t, t.cluster()) }},
	{"extreme/huge-triangles", 16, restsOnHugeTriangles},
	{"extreme/rattle", 16, rattlesBetweenWalls},
	{"extreme/turning-drum", 6, staysInATurningDrum},
	{"extreme/crossed-bars", 16, restsAcrossTwoBars},
	{"extreme/sunk-in-a-sheet", 24, leavesASheetByTheNearSide},
	{"extreme/hills-add-no-energy", 12, hillsAddNoEnergy},
	{"extreme/odd-rays", 12, answersOddRays},
}

func weightChangesNothing(t *trial) {
	w := t.earth()
	w.add(t.anyGround(30))
	def := moving(t.slab(0.5), vec{4, 0, 0})
	def.Mass = t.scale("kg instead", 1e-3, 1e8)
	slab := w.add(def)
	w.run(1.5)
	nearVec("the slide", w.state(slab).Position.Sub(def.Position), vec{16/gravity - 2*w.dt, 0, 0}, 0.04)
}

func pebbleBouncesOffAShip(t *trial) {
	w := t.space()
	speed := t.scale("speed", 5, 1000)
	ship := w.add(made(moving(physics.Dynamic(physics.Box{Size: vec{100, 20, 30}}, 1e6), vec{speed, 0, 0}), 0, 0).At(vec{-50, 0, 0}))
	const radius = 0.02
	place := t.point(8)
	place[0] = radius + speed*w.dt*t.between(0.1, 3)
	pebble := w.add(made(physics.Dynamic(physics.Sphere{Radius: radius}, 0.01), 0, 0.5).At(place))
	w.run(6 * w.dt)
	nearVec("the pebble's velocity", w.state(pebble).Velocity, vec{1.5 * speed, 0, 0}, 0.02*speed)
	nearVec("the ship's velocity", w.state(ship).Velocity, vec{speed, 0, 0}, 1e-4*speed)
}

func (t *trial) boulder() physics.Shape {
	points := make([]vec, 100+t.IntN(400))
	for i := range points {
		d := t.direction()
		points[i] = vec{d.X(), 0.4 * d.Y(), 0.7 * d.Z()}
	}
	return must(physics.NewHull(points))
}

func (t *trial) cluster() physics.Shape {
	children := make([]physics.Child, 100)
	for i := range children {
		children[i] = physics.Child{Shape: t.convex(0.4), Pose: t.pose(1)}
	}
	return must(physics.NewCompound(children))
}

func settles(t *trial, shape physics.Shape) {
	w := t.open(physics.DefaultWorldDef(), 60)
	w.add(t.anyGround(60))
	def := placed(physics.Dynamic(t.noted(shape), 100), t.pose(1))
	body := w.add(standing(moving(def, vec{0, -t.scale("speed", 1, 10), 0}), 0.1))
	w.run(4)
	near("the lowest point", w.solid(body).lowest(), 0, 0.005)
}

func restsOnHugeTriangles(t *trial) {
	restsAtItsSize(t, t.ground(oneOf(t, meshGround, boxGround), 1, t.scale("ground width", 500, 20000)), t.scale("size", 0.2, 2))
}

// The ball would cross the gap several times in a step.
func rattlesBetweenWalls(t *trial) {
	w := t.space()
	half := t.between(0.5, 2)
	for _, side := range []float64{-1, 1} {
		w.add(made(physics.Static(physics.Box{Size: vec{0.05, 10, 10}}), 0, 0).At(vec{side * half, 0, 0}))
	}
	speed := t.scale("speed", 200, 2000)
	ball := w.add(made(moving(physics.Dynamic(physics.Sphere{Radius: 0.2}, 1), vec{speed, 0, 0}), 0, 1))
	w.run(20*w.dt, func() { near("the position", w.state(ball).Position.X(), 0, half) })
	near("the speed", w.state(ball).Velocity.Len(), speed, 0.05*speed)
}

func staysInATurningDrum(t *trial) {
	w := t.open(physics.DefaultWorldDef(), t.rate(60, 120))
	const half = 2
	def := moving(physics.Kinematic(room(half)), t.direction().Mul(oneOf(t, 0, 300.0)))
	def.Spin = t.direction().Mul(t.scale("rad/s", 1, 15))
	drum := w.add(def)
	var bodies []physics.BodyID
	for i := range 8 {
		place := vec{float64(i&1*2 - 1), float64(i&2 - 1), float64(i&4/2 - 1)}
		bodies = append(bodies, w.add(moving(physics.Dynamic(t.anySolid(t.between(0.2, 1)), t.between(1, 10)), def.Velocity).At(place)))
	}
	w.run(2, func() {
		for _, body := range bodies {
			c := w.state(drum).Pose().Local(at(w.centre(body))).Position
			atMost("a centre's distance from the middle", max(math.Abs(c[0]), math.Abs(c[1]), math.Abs(c[2])), half)
		}
	})
}

// Edges and curved sides meet with no face to rest on.
func restsAcrossTwoBars(t *trial) {
	w := t.earth()
	bar := func() physics.BodyDef {
		def := physics.Static(physics.Box{Size: vec{0.3, 4, 0.3}})
		if t.has(Capsules) && t.has(Cylinders) {
			def.Shape = oneOf[physics.Shape](t, def.Shape, physics.Capsule{Radius: 0.2, Height: 4}, physics.Cylinder{Radius: 0.2, Height: 4})
		}
		def.Rotation = turning(physics.Up, physics.Forward).Mul(t.heading())
		t.noted(def.Shape)
		return def
	}
	for _, x := range []float64{-1, 1} {
		def := bar()
		w.add(def.At(vec{x, -solidOf(def.Shape, def.Pose()).farthest(physics.Up).Y(), 0}))
	}
	def := bar()
	def.Motion, def.Mass = physics.MotionDynamic, 10
	def.Rotation = mgl64.QuatRotate(t.between(-0.4, 0.4), physics.Up).Mul(turning(physics.Up, physics.Right))
	def = standing(def, 0)
	beam := w.add(standing(awake(def), 0.01))
	w.run(3)
	nearVec("the position", w.state(beam).Position, def.Position, 0.01)
}

func leavesASheetByTheNearSide(t *trial) {
	w := t.earth()
	w.add(physics.Static(t.noted(t.sheet(oneOf(t, 2, 30), 30, level))))
	def := placed(physics.Dynamic(t.noted(t.convex(t.between(0.5, 3))), 10), t.pose(3))
	shape := solidOf(def.Shape, def.Pose())
	body := w.add(standing(def, -t.between(0.1, 0.6)*(shape[0].middle().Y()-shape.lowest())))
	w.run(2.5)
	near("the lowest point", w.solid(body).lowest(), 0, 0.005)
}

func hillsAddNoEnergy(t *trial) {
	w := t.earth()
	w.add(physics.Static(t.noted(t.sheet(60, 60, hills))))
	def := made(moving(placed(t.body(t.between(0.5, 3)), t.pose(2)), t.across(physics.Up).Mul(t.between(1, 5))), oneOf(t, 0, 0.5), 0)
	body := w.add(standing(def, 1.1))
	energy := func() float64 { return w.energy(body)/def.Mass + gravity*w.centre(body).Y() }
	least := energy()
	w.run(3, func() {
		atMost("the energy regained, as metres of height", (energy()-least)/gravity, 0.03)
		least = min(least, energy())
	})
}

func answersOddRays(t *trial) {
	w := t.space()
	w.add(t.anyGround(20))
	down, above := vec{0, -1, 0}, vec{t.between(-5, 5), 2, t.between(-5, 5)}
	near("the distance along a ray of a million kilometres", w.ray(above, down, 1e9).Distance, 2, t.fine())
	near("the distance from a millimetre up", w.ray(vec{above.X(), 0.001, above.Z()}, down, 1).Distance, 0.001, t.fine())
	checkf(!w.ray(above, down, 0).Found(), "a ray of no length hit")
	checkf(!w.ray(above, t.across(physics.Up), 1e6).Found(), "a level ray hit")
	shallow := vec{1, -0.01, 0}.Normalize()
	near("the distance at half a degree", w.ray(shallow.Mul(-8), shallow, 9).Distance, 8, 100*t.fine())
	if hit := w.ray(vec{-30, 0, above.Z()}, physics.Right, 60); hit.Found() {
		checkf(math.Abs(hit.Normal.Len()-1) < 1e-4 && hit.Distance >= 0, "a ray in the surface gave %+v", hit)
	}
}
