package conformance

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// These cases use what real levels and games are full of, and textbooks are not.
var awkwardCases = []testCase{
	{"awkward/plates-and-rods-rest", 24, thinBodyComesToRest},
	{"awkward/plates-and-rods-at-speed", 40, thinBodyStaysInFront},
	{"awkward/skimming-hills", 24, staysAboveHills},
	{"awkward/slivers-and-doubles", 24, func(t *trial) { glides(t, t.untidyFloor()) }},
	{"awkward/fine-mesh", 4, restsOnAFineMesh},
	{"awkward/graze-loses-no-ground", 32, grazeLosesNoGround},
	{"awkward/propeller", 24, propellerStrikesAPost},
	{"awkward/bouncy-crowd", 4, bouncyCrowdGainsNoEnergy},
	{"awkward/crushed", 12, survivesBeingCrushed},
	{"awkward/tower-on-a-fast-lift", 6, towerRidesALift},
	{"awkward/joined-at-speed", 16, joinedPairStaysInFront},
	{"awkward/slow-topple", 8, slowToppleIsNotFrozen},
	{"awkward/weak-gravity", 8, weakGravityStillPulls},
}

// thin is a plate or a rod, up to a hundred times longer than it is thick.
func (t *trial) thin() physics.Shape {
	length := t.between(1, 4)
	thickness := length / t.scale("slenderness", 15, 100)
	shapes := []physics.Shape{physics.Box{Size: vec{length, thickness, length}}, physics.Box{Size: vec{thickness, length, thickness}}}
	if t.has(Capsules) && t.has(Cylinders) {
		shapes = append(shapes, physics.Capsule{Radius: thickness / 2, Height: length},
			physics.Cylinder{Radius: length / 2, Height: thickness})
	}
	return t.noted(oneOf(t, shapes...))
}

func thinBodyComesToRest(t *trial) {
	w := t.earth()
	w.add(t.anyGround(60))
	body := w.add(standing(placed(physics.Dynamic(t.thin(), 5), t.pose(3)), t.between(0.1, 3)))
	w.run(4, func() { atLeast("the centre's height", w.centre(body).Y(), 0) })
	near("the lowest point", w.solid(body).lowest(), 0, 0.005)
}

func thinBodyStaysInFront(t *trial) {
	w := t.space()
	w.add(t.anyGround(wallWidth))
	velocity := t.around(physics.Up, 0.8).Mul(-t.scale("speed", 10, 2000))
	def := moving(placed(physics.Dynamic(t.thin(), 5), t.pose(3)), velocity)
	w.staysOver(w.add(standing(def, -velocity.Y()*w.dt*t.between(0.1, 1))), 20)
}

// staysOver watches a body over flat ground until it nears the edge.
func (w *world) staysOver(body physics.BodyID, steps int) {
	for range steps {
		w.step()
		c := w.centre(body)
		if max(math.Abs(c.X()), math.Abs(c.Z())) > wallWidth/2-5 {
			return
		}
		atLeast("the centre's height", c.Y(), 0)
	}
}

func staysAboveHills(t *trial) {
	w := t.open(physics.DefaultWorldDef(), t.rate(30, 60, 120))
	land := t.noted(t.sheet(40, 80, hills))
	w.add(physics.Static(land))
	sheet := trianglesOf(land, at(vec{}))
	velocity := vec{1, -t.between(0.03, 0.3), t.between(-0.3, 0.3)}.Mul(t.scale("speed", 30, 1000))
	body := w.add(standing(moving(placed(t.body(t.between(0.3, 4)), shifted(t.pose(2), vec{-35, 0, 0})), velocity), 1.1))
	for range 30 {
		w.step()
		c := w.centre(body)
		if max(math.Abs(c.X()), math.Abs(c.Z())) > 36 {
			return
		}
		for _, face := range sheet {
			if math.Abs(face[0].X()-c.X()) < 4 {
				atLeast("the ground's distance overhead", face.crossing(physics.Ray{Origin: c, Direction: physics.Up, Length: 1e3}), 1e3)
			}
		}
	}
}

// untidyFloor is a fan of long slivers, some of them there twice, beside strips
// whose corners fall in the middle of the fan's edge.
func (t *trial) untidyFloor() []physics.BodyDef {
	var def physics.MeshDef
	add := func(a, b, c vec) {
		first := uint32(len(def.Vertices))
		def.Vertices, def.Triangles = append(def.Vertices, a, b, c), append(def.Triangles, [3]uint32{first, first + 1, first + 2})
	}
	const half, count = floorWidth / 2, 50
	for i := range count {
		from, to := half*(2*float64(i)/count-1), half*(2*float64(i+1)/count-1)
		for range 1 + t.IntN(2) {
			add(vec{0, 0, -half}, vec{-half, 0, from}, vec{-half, 0, to})
		}
		add(vec{0, 0, from}, vec{half, 0, from}, vec{half, 0, to})
		add(vec{0, 0, from}, vec{half, 0, to}, vec{0, 0, to})
	}
	add(vec{0, 0, -half}, vec{-half, 0, half}, vec{0, 0, half})
	return []physics.BodyDef{physics.Static(must(physics.NewMesh(def)))}
}

// Hundreds of triangles lie under the body.
func restsOnAFineMesh(t *trial) {
	w := t.open(physics.DefaultWorldDef(), 60)
	w.add(physics.Static(t.noted(t.sheet(40, 6, level))))
	def := t.slab(0.5)
	slab := w.add(standing(def, 0.2))
	w.run(1.5)
	nearVec("the position", w.state(slab).Position, def.Position, 0.005)
}

// An engine that cuts a step short at an impact loses ground along the wall too.
func grazeLosesNoGround(t *trial) {
	w := t.open(physics.WorldDef{Threads: 1}, t.rate(60, 120, 240))
	w.add(made(t.anyGround(wallWidth), 0, 0))
	along, sink := t.across(physics.Up).Mul(t.scale("speed", 50, 500)), t.scale("sink", 3, 60)
	def := made(moving(placed(t.body(t.between(0.5, 4)), t.pose(3)), along.Sub(vec{0, sink, 0})), 0, oneOf(t, 0, 0.5))
	body := w.add(standing(def, sink*w.dt*t.between(0.1, 2)))
	start := w.centre(body)
	elapsed := w.run(8 * w.dt)
	near("the travel along the wall, in steps", w.centre(body).Sub(start).Dot(along)/along.LenSqr()/w.dt, elapsed/w.dt, 0.25)
}

// The blade's centre is still, and its tip would skip the post between two steps.
func propellerStrikesAPost(t *trial) {
	w := t.space()
	turn := t.between(0.2, 1) // radians a step
	blade := physics.Dynamic(physics.Box{Size: vec{6, 0.5, 0.1}}, 20)
	blade.Spin = vec{0, turn / w.dt, 0}
	body := w.add(blade)
	place := mgl64.QuatRotate(t.between(0.3, 1.2), physics.Up).Rotate(vec{t.between(2, 2.8), 0, 0})
	w.add(physics.Static(physics.Box{Size: vec{0.1, 4, 0.1}}).At(place))
	before := w.energy(body)
	w.run(2 / turn * w.dt)
	atMost("the share of its energy left", w.energy(body)/before, 0.7)
}

func bouncyCrowdGainsNoEnergy(t *trial) {
	w := t.open(physics.WorldDef{Threads: 1}, t.rate(60, 120))
	w.add(physics.Static(room(2.5)))
	friction := oneOf(t, 0, 0.5)
	t.notef("friction %g", friction)
	var bodies []physics.BodyID
	for i := range 27 {
		def := made(moving(physics.Dynamic(t.convex(0.9), t.between(1, 5)), t.point(4)), friction, 1)
		bodies = append(bodies, w.add(def.At(vec{float64(i%3 - 1), float64(i/9 - 1), float64(i/3%3 - 1)}.Mul(1.6))))
	}
	before := w.energy(bodies...)
	w.run(5, func() { atMost("the share of the energy", w.energy(bodies...)/before, 1.1) })
}

// Nothing can be right here, but the body must not be shot out of the level.
func survivesBeingCrushed(t *trial) {
	w := t.earth()
	w.add(t.anyGround(60))
	body := w.add(standing(placed(t.body(1), t.pose(1)), 0))
	press := physics.Kinematic(physics.Box{Size: vec{6, 2, 6}})
	w.add(standing(moving(press, vec{0, -t.between(1, 3), 0}), w.solid(body).farthest(physics.Up).Y()+0.05))
	w.run(1.2, func() { atMost("the speed", w.state(body).Velocity.Len(), 100) })
}

// Steady motion changes nothing, however fast and in whatever direction.
func towerRidesALift(t *trial) {
	w := t.open(physics.DefaultWorldDef(), 120)
	velocity := t.direction().Mul(t.scale("speed", 50, 550))
	lift := w.add(moving(physics.Kinematic(physics.Box{Size: vec{10, 1, 10}}), velocity).At(vec{0, -0.5, 0}))
	var top physics.BodyID
	for _, crate := range t.tower(3, 1) {
		top = w.add(moving(crate, velocity))
	}
	offset := func() vec { return w.state(top).Position.Sub(w.state(lift).Position) }
	start := offset()
	w.run(2, func() { nearVec("the top crate's place on the lift", offset(), start, 0.02) })
}

func joinedPairStaysInFront(t *trial) {
	w := t.jointWorld(vec{})
	w.add(t.anyGround(wallWidth))
	velocity, arm := vec{0, -t.scale("speed", 30, 1000), 0}, t.direction()
	middle := vec{0, 2.5, 0}.Sub(velocity.Mul(w.dt * t.Float64()))
	end := func(side float64) physics.BodyID {
		return w.add(moving(physics.Dynamic(t.noted(t.convex(1)), t.between(2, 10)), velocity).At(middle.Add(arm.Mul(side))))
	}
	kind := oneOf(t, physics.JointFixed, physics.JointBall, physics.JointHinge)
	def := physics.JointDef{Kind: kind, A: end(1), B: end(-1), Anchor: middle, Axis: t.direction()}
	must(w.AddJoint(def))
	before := w.energy(def.A, def.B)
	w.staysOver(oneOf(t, def.A, def.B), 10)
	atMost("the share of the energy", w.energy(def.A, def.B)/before, 1.05)
}

// A tall post just past its balance starts to fall at under a millimetre a second.
func slowToppleIsNotFrozen(t *trial) {
	w := t.earth()
	w.add(flatFloor())
	height := t.between(3, 10)
	def := made(physics.Dynamic(physics.Box{Size: vec{0.3, height, 2}}, 50), 1, 0)
	def.Rotation = mgl64.QuatRotate(math.Atan(0.3/height)+t.scale("lean past balance", 0.001, 0.01), physics.Forward)
	post := w.add(standing(def, 0))
	w.run(10)
	atMost("the centre's height", w.centre(post).Y(), 0.2)
}

func weakGravityStillPulls(t *trial) {
	pull := t.direction().Mul(t.scale("gravity", 1e-4, 0.05))
	w := t.under(pull)
	body := w.add(t.body(1))
	elapsed := w.run(4)
	nearVec("the velocity", w.state(body).Velocity, pull.Mul(elapsed), 1e-3*pull.Len())
}
