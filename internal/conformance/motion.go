package conformance

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

var motionCases = []testCase{
	{"motion/free-fall", 16, fallsVelocityFirst},
	{"motion/force-lasts-one-step", 16, forceLastsOneStep},
	{"motion/impulse", 16, impulseAddsMomentum},
	{"motion/coast", 16, coastsUndamped},
	{"motion/fast-spin", 16, turnsAsFastAsItSpins},
	{"motion/tumble", 24, tumblesWithItsMomentum},
	{"motion/precession", 8, precessesAsEulerSays},
	{"motion/centre-of-mass", 16, turnsAboutItsCentreOfMass},
	{"motion/kinematic", 16, kinematicMovesAsTold},
	{"motion/changing-step", 8, takesStepsOfAnyLength},
	{"motion/far-away", 12, behavesAlikeFarAway},
	{"motion/fast-deck", 16, ridesAFastDeck},
	{"motion/turntable", 8, ridesATurntable},
}

func fallsVelocityFirst(t *trial) {
	pull := t.direction().Mul(t.scale("gravity", 0.1, 50))
	w := t.under(pull)
	def := moving(placed(t.body(2), t.pose(10)), t.point(20))
	body, push := w.add(def), t.point(10)
	elapsed := w.push(body, push.Mul(def.Mass), vec{}, 0.5)
	gained := pull.Add(push).Mul(elapsed)
	s := w.state(body)
	nearVec("the velocity", s.Velocity, def.Velocity.Add(gained), t.rounding(30))
	nearVec("the position", s.Position, def.Position.Add(def.Velocity.Mul(elapsed)).Add(gained.Mul((elapsed+w.dt)/2)), t.rounding(30))
	atMost("the turn", turnBetween(s.Rotation, def.Rotation), t.rounding(1))
}

func forceLastsOneStep(t *trial) {
	w := t.space()
	def := placed(t.body(2), t.pose(10))
	body := w.add(def)
	force, torque := t.point(10*def.Mass), t.point(def.Mass)
	w.push(body, force, torque, w.dt)
	for range 3 {
		nearVec("the momentum", w.momentum(body), force.Mul(w.dt), t.rounding(force.Len()*w.dt))
		nearVec("the angular momentum", w.spinMomentum(body), torque.Mul(w.dt), 1e-3*torque.Len()*w.dt)
		w.step()
	}
}

func impulseAddsMomentum(t *trial) {
	w := t.space()
	def := placed(t.body(2), t.pose(10))
	body := w.add(def)
	w.step()
	impulse, arm := t.point(def.Mass), t.point(0.5)
	succeed(w.ApplyImpulseAt(body, impulse, w.centre(body).Add(arm)))
	w.run(0.1)
	nearVec("the momentum", w.momentum(body), impulse, t.rounding(def.Mass))
	nearVec("the angular momentum", w.spinMomentum(body), arm.Cross(impulse), 1e-3*arm.Cross(impulse).Len())
}

func coastsUndamped(t *trial) {
	w := t.space()
	velocity := t.direction().Mul(t.scale("speed", 1e-3, 2000))
	body := w.add(moving(t.body(1), velocity))
	elapsed := w.run(4)
	nearVec("the velocity", w.state(body).Velocity, velocity, t.rounding(velocity.Len()))
	nearVec("the position", w.state(body).Position, velocity.Mul(elapsed), 1e-3*velocity.Len()*elapsed)
}

func turnsAsFastAsItSpins(t *trial) {
	w := t.space()
	def := placed(physics.Dynamic(t.noted(oneOf[physics.Shape](t, cube(0.7), physics.Sphere{Radius: 0.3})), 3), t.pose(5))
	axis, rate := t.direction(), t.scale("rad/s", 0.002, 300)
	def.Spin = axis.Mul(rate)
	body := w.add(def)
	angle := rate * w.run(3)
	nearVec("the spin", w.state(body).Spin, def.Spin, 1e-3*rate)
	atMost("the error in its turn", turnBetween(w.state(body).Rotation, mgl64.QuatRotate(angle, axis).Mul(def.Rotation)), 1e-3*angle)
}

func tumblesWithItsMomentum(t *trial) {
	w := t.space()
	def := placed(t.body(2), t.pose(5))
	def.Spin = t.direction().Mul(t.scale("rad/s", 0.5, 12))
	body := w.add(def)
	momentum, energy := w.spinMomentum(body), w.energy(body)
	w.run(5, func() {
		nearVec("the angular momentum", w.spinMomentum(body), momentum, 1e-3*momentum.Len())
		near("the energy", w.energy(body), energy, 5e-3*energy)
	})
}

// A free symmetric top's axis circles its angular momentum L at |L| / I, where I
// is the moment across that axis.
func precessesAsEulerSays(t *trial) {
	w := t.earth()
	const mass, side = 4, 0.6
	length := t.scale("length", 0.1, 2)
	def := placed(physics.Dynamic(physics.Box{Size: vec{side, length, side}}, mass), t.pose(5))
	def.Spin = t.direction().Mul(t.between(1, 4))
	body := w.add(def)
	momentum := w.spinMomentum(body)
	angle := momentum.Len() / (mass * (side*side + length*length) / 12) * w.run(1.5)
	want := mgl64.QuatRotate(angle, momentum.Normalize()).Mul(def.Rotation).Rotate(physics.Up)
	nearVec("the axis", w.state(body).Rotation.Rotate(physics.Up), want, 0.02)
}

func turnsAboutItsCentreOfMass(t *trial) {
	w := t.space()
	def := moving(placed(t.body(2), t.pose(5)), t.point(3))
	if def.Spin = t.point(4); t.IntN(2) == 0 {
		centre := t.point(1)
		def.CenterOfMass = &centre
	}
	body := w.add(def)
	start := w.centre(body)
	elapsed := w.run(1)
	nearVec("the centre of mass", w.centre(body), start.Add(def.Velocity.Mul(elapsed)), t.rounding(10))
}

func kinematicMovesAsTold(t *trial) {
	w := t.earth()
	w.add(flatFloor())
	shape := oneOf[physics.Shape](t, t.anySolid(2), t.mesh(2, 3, hills))
	def, centre := placed(physics.Kinematic(t.noted(shape)), t.pose(1)), t.point(1)
	def.CenterOfMass = &centre
	body := w.add(def)
	for range 3 {
		velocity, spin := t.direction().Mul(t.scale("speed", 1e-3, 30)), t.direction().Mul(t.scale("rad/s", 1e-3, 60))
		succeed(w.SetVelocity(body, velocity, spin))
		from, facing := w.centre(body), w.state(body).Rotation
		elapsed := w.run(0.7)
		nearVec("the centre of mass", w.centre(body), from.Add(velocity.Mul(elapsed)), t.rounding(30))
		nearVec("the velocity", w.state(body).Velocity, velocity, t.rounding(30))
		nearVec("the spin", w.state(body).Spin, spin, t.rounding(60))
		want := mgl64.QuatRotate(spin.Len()*elapsed, spin.Normalize()).Mul(facing)
		atMost("the error in its turn", turnBetween(w.state(body).Rotation, want), t.rounding(20))
	}
}

func takesStepsOfAnyLength(t *trial) {
	w := t.earth()
	w.add(flatFloor())
	resting := physics.Dynamic(cube(1), 5).At(vec{5, 0.5, 0})
	resting.NeverSleeps = true
	crate, ball := w.add(resting), w.add(physics.Dynamic(physics.Sphere{Radius: 1}, 1).At(vec{0, 100, 0}))
	var elapsed float64
	for range 100 {
		w.dt = oneOf(t, 1e-5, 1e-3, 1.0/240, 1.0/60, 1.0/30)
		elapsed += w.run(w.dt)
		nearVec("the resting crate", w.state(crate).Position, resting.Position, 0.005)
	}
	near("the falling ball's speed", w.state(ball).Velocity.Len(), gravity*elapsed, t.rounding(20))
}

func behavesAlikeFarAway(t *trial) {
	w := t.earth()
	origin := t.direction().Mul(t.scale("distance", 1e4, 1e9))
	ground := t.anyGround(40)
	w.add(ground.At(ground.Position.Add(origin)))
	const speed, friction = 4, 0.5
	slab := w.add(moving(physics.Dynamic(physics.Box{Size: vec{1, 0.4, 1}}, 3), vec{speed, 0, 0}).At(origin.Add(vec{0, 0.2, 0})))
	w.run(1.5)
	offset := w.state(slab).Position.Sub(origin)
	near("the height", offset.Y(), 0.2, 0.003)
	near("the slide", offset.X(), speed*speed/(2*friction*gravity), 0.02+speed*w.dt)
	near("a ray's distance", w.ray(origin.Add(vec{-5, 3, 1}), vec{0, -1, 0}, 10).Distance, 3, t.fine())
}

func ridesAFastDeck(t *trial) {
	w := t.earth()
	velocity := t.across(physics.Up).Mul(t.between(300, 600))
	hull := oneOf[physics.Shape](t, physics.Box{Size: vec{20, 1, 20}}, t.mesh(4, 20, func(_, _ float64) float64 { return 0.5 }))
	deck := w.add(moving(physics.Kinematic(t.noted(hull)), velocity).At(vec{0, -0.5, 0}))
	// The stern is where a deck that moves before the step drops its cargo.
	def := moving(physics.Dynamic(t.box(1), 20), velocity).At(velocity.Normalize().Mul(-9))
	crate := w.add(standing(def, 0))
	offset := func() vec { return w.state(crate).Position.Sub(w.state(deck).Position) }
	start := offset()
	w.run(3, func() { nearVec("the crate's place on the deck", offset(), start, 0.02) })
}

func ridesATurntable(t *trial) {
	w := t.earth()
	table := physics.Kinematic(physics.Box{Size: vec{10, 1, 10}}).At(vec{0, -0.5, 0})
	table.Spin = vec{0, t.scale("rad/s", 0.01, 0.8), 0}
	def := physics.Dynamic(physics.Box{Size: vec{1, 0.4, 1}}, 5).At(vec{2, 0.2, 0})
	def.Velocity, def.Spin = table.Spin.Cross(def.Position), table.Spin
	turntable, crate := w.add(table), w.add(def)
	w.run(3)
	nearVec("the crate's place on the table", w.state(turntable).Pose().Local(w.state(crate).Pose()).Position,
		vec{2, 0.7, 0}, 0.005+3*2*math.Pow(table.Spin.Y(), 2)*w.dt)
}
