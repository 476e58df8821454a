package conformance

import (
	"math"

	"github.com/hoverkit/hoverkit/physics"
)

var materialCases = []testCase{
	{"bounce/height", 40, reboundsToRestitutionSquared},
	{"bounce/elastic-for-ever", 8, elasticBallKeepsItsHeight},
	{"bounce/comes-to-rest", 12, bouncesDieAway},
	{"bounce/fast-and-glancing", 40, reflectsOffAWall},
	{"bounce/two-balls", 60, twoBallsObeyNewton},
	{"bounce/flat-face", 24, flatFaceBouncesFlat},
	{"bounce/corner", 40, cornerHitSpinsAsTheorySays},
	{"bounce/conserves", 60, collisionsConserveMomentum},
	{"friction/slide", 32, slidesToAStop},
	{"friction/incline", 32, holdsOrSlidesOnASlope},
	{"friction/rolling", 24, rollsDownASlope},
	{"friction/skid-to-roll", 16, skidsUntilItRolls},
	{"friction/conveyor", 8, isDraggedByAMovingFloor},
}

// One of the two has the restitution, and the other has less.
func reboundsToRestitutionSquared(t *trial) {
	w := t.open(physics.DefaultWorldDef(), t.rate(100, 144, 240, 480))
	restitution, drop, radius := t.between(0.4, 0.95), t.scale("drop", 1.5, 20), t.between(0.1, 1)
	pair := []float64{restitution, restitution * t.Float64()}
	t.Shuffle(2, func(i, j int) { pair[i], pair[j] = pair[j], pair[i] })
	t.notef("restitutions %.3g", pair)
	w.add(made(t.anyGround(30), 0.5, pair[0]))
	def := made(physics.Dynamic(physics.Sphere{Radius: radius}, t.scale("kg", 0.1, 100)), 0.5, pair[1])
	ball := w.add(def.At(vec{0.3, drop + radius, 0.7}))
	fall, peak := math.Sqrt(2*drop/gravity), 0.0
	w.run(fall + 2*w.dt)
	w.run(1.5*restitution*fall, func() { peak = max(peak, w.state(ball).Position.Y()-radius) })
	near("the rebound", peak, restitution*restitution*drop, 0.02*drop)
}

func elasticBallKeepsItsHeight(t *trial) {
	w := t.open(physics.DefaultWorldDef(), t.rate(100, 144, 240))
	w.add(t.anyGround(30))
	drop, peak := t.scale("drop", 2, 8), 0.0
	ball := w.add(made(physics.Dynamic(physics.Sphere{Radius: 0.3}, 2), 0.5, 1).At(vec{0.3, drop + 0.3, 0.7}))
	w.run(15)
	w.run(3, func() { peak = max(peak, w.state(ball).Position.Y()-0.3) })
	near("the height after 15 s", peak, drop, 0.03*drop)
}

// The bounces of a drop that takes T are over by T (1 + e) / (1 - e).
func bouncesDieAway(t *trial) {
	w := t.earth()
	w.add(t.anyGround(30))
	restitution := t.between(0.3, 0.8)
	ball := w.add(made(physics.Dynamic(physics.Sphere{Radius: 0.3}, 2), 0.5, restitution).At(vec{0.3, 1.3, 0.7}))
	w.run(math.Sqrt(2/gravity)*(1+restitution)/(1-restitution) + 0.5)
	w.run(0.5, func() { near("the height", w.state(ball).Position.Y(), 0.3, 0.003) })
}

func reflectsOffAWall(t *trial) {
	w := t.space()
	w.add(made(t.anyGround(wallWidth), 0, 0))
	restitution, radius := oneOf(t, 1, t.between(0.2, 1)), t.between(0.05, 1)
	velocity := t.around(physics.Up, 1.2).Mul(-t.scale("speed", 5, 2000))
	def := made(moving(physics.Dynamic(physics.Sphere{Radius: radius}, 1), velocity), 0, restitution)
	ball := w.add(def.At(vec{0.3, radius, 0.7}.Sub(velocity.Mul(w.dt * t.between(0.1, 3)))))
	w.run(6 * w.dt)
	nearVec("the velocity", w.state(ball).Velocity, vec{velocity.X(), -restitution * velocity.Y(), velocity.Z()}, 0.01*velocity.Len())
}

func twoBallsObeyNewton(t *trial) {
	w := t.open(physics.WorldDef{Threads: 1}, t.rate(100, 144, 240, 480))
	restitution, normal, when := t.Float64(), t.direction(), w.dt*t.between(0.1, 4)
	closing := t.around(normal, 0.8).Mul(t.scale("speed", 3, 600))
	launch := func(side float64, velocity vec) physics.BodyDef {
		radius := t.between(0.3, 1)
		def := made(moving(physics.Dynamic(physics.Sphere{Radius: radius}, t.scale("kg", 1, 50)), velocity), 0, restitution)
		return def.At(normal.Mul(side * radius).Sub(velocity.Mul(when)))
	}
	drift := t.point(closing.Len())
	a, b := launch(-1, drift.Add(closing)), launch(1, drift)
	first, second := w.add(a), w.add(b)
	w.run(8 * w.dt)
	impulse := normal.Mul((1 + restitution) * closing.Dot(normal) / (1/a.Mass + 1/b.Mass))
	nearVec("the first velocity", w.state(first).Velocity, a.Velocity.Sub(impulse.Mul(1/a.Mass)), 0.05*closing.Len())
	nearVec("the second velocity", w.state(second).Velocity, b.Velocity.Add(impulse.Mul(1/b.Mass)), 0.05*closing.Len())
}

func flatFaceBouncesFlat(t *trial) {
	w := t.space()
	w.add(made(t.anyGround(30), 0, 0))
	restitution, speed := t.between(0.3, 1), t.scale("speed", 3, 100)
	def := made(moving(physics.Dynamic(t.noted(t.flatTopped(1, 0.5)), 5), vec{0, -speed, 0}), 0, restitution).At(t.point(5))
	def.Rotation = t.heading()
	body := w.add(standing(def, speed*w.dt*t.between(0.1, 3)))
	w.run(6 * w.dt)
	nearVec("the velocity", w.state(body).Velocity, vec{0, restitution * speed, 0}, 0.03*speed)
	atMost("the spin", w.state(body).Spin.Len(), 0.1*speed)
}

// A cube's inertia is the same about every axis, so a corner at arm r takes an
// impulse of (1 + e) v / (1/m + |r × n|² / I).
func cornerHitSpinsAsTheorySays(t *trial) {
	w := t.open(physics.WorldDef{Threads: 1}, t.rate(240, 480))
	w.add(made(t.anyGround(30), 0, 0))
	const mass, side, inertia = 6.0, 2.0, 4.0
	restitution, speed := oneOf(t, 0, 0.5, 1), t.between(2, 4)
	def := made(moving(physics.Dynamic(cube(side), mass), vec{0, -speed, 0}), 0, restitution).At(t.point(5))
	def.Rotation = t.heading().Mul(turning(t.around(vec{1, 1, 1}.Normalize(), 0.45), physics.Up)) // one corner well below the rest
	def = standing(def, speed*w.dt*t.between(0.1, 2))
	body := w.add(def)
	lever := w.solid(body).farthest(vec{0, -1, 0}).Sub(def.Position).Cross(physics.Up)
	w.run(4 * w.dt)
	impulse := (1 + restitution) * speed / (1/mass + lever.LenSqr()/inertia)
	nearVec("the velocity", w.state(body).Velocity, vec{0, impulse/mass - speed, 0}, 0.05*speed)
	nearVec("the spin", w.state(body).Spin, lever.Mul(impulse/inertia), 0.05*speed)
}

func collisionsConserveMomentum(t *trial) {
	w := t.open(physics.WorldDef{Threads: 1}, t.rate(144, 240, 480))
	heading, friction, restitution := t.direction(), oneOf(t, 0, 0.8), oneOf(t, 0, 0.5)
	var bodies []physics.BodyID
	for _, side := range []float64{-1, 1} {
		def := made(physics.Dynamic(t.noted(t.anySolid(2)), t.between(1, 10)), friction, restitution)
		def = moving(placed(def, t.enclosing(def.Shape, heading.Mul(3*side))), heading.Mul(-side*t.between(3, 8)))
		bodies = append(bodies, w.add(def))
	}
	aboutOrigin := func() (total vec) {
		for _, body := range bodies {
			total = total.Add(w.spinMomentum(body)).Add(w.centre(body).Cross(w.momentum(body)))
		}
		return total
	}
	momentum, angular, energy, scale := w.momentum(bodies...), aboutOrigin(), w.energy(bodies...), w.momentum(bodies[0]).Len()
	w.run(1.2, func() { atMost("the share of the energy", w.energy(bodies...)/energy, 1.005) })
	nearVec("the momentum", w.momentum(bodies...), momentum, t.rounding(scale))
	nearVec("the angular momentum", aboutOrigin(), angular, 0.05*scale)
	checkf(w.momentum(bodies[0]).Dot(heading) < 0.999*scale, "the bodies never met")
}

// frictions draws two whose geometric mean is given.
func (t *trial) frictions(mean float64) (a, b float64) {
	skew := t.between(0.5, 2)
	return mean * skew, mean / skew
}

func (t *trial) slab(friction float64) physics.BodyDef {
	def := made(physics.Dynamic(t.noted(t.flatTopped(t.between(0.8, 2), 0.3)), t.scale("kg", 0.1, 1000)), friction, 0)
	def.Rotation = t.heading()
	return standing(def, 0)
}

func slidesToAStop(t *trial) {
	w := t.earth()
	friction, speed, heading := t.scale("friction", 0.25, 1.2), t.between(3, 9), t.across(physics.Up)
	ofGround, ofSlab := t.frictions(friction)
	w.add(made(t.anyGround(60), ofGround, 0))
	def := moving(t.slab(ofSlab), heading.Mul(speed))
	slab := w.add(def)
	w.run(speed/(friction*gravity) + 0.5)
	// Changing the velocity before the move loses half a step's travel.
	distance := speed*speed/(2*friction*gravity) - speed*w.dt/2
	nearVec("the slide", w.state(slab).Position.Sub(def.Position), heading.Mul(distance), 0.02*distance+0.01)
}

// slope tilts gravity, and returns the way downhill.
func (t *trial) slope(angle float64) (*world, vec) {
	downhill := t.across(physics.Up)
	return t.under(downhill.Mul(gravity * math.Sin(angle)).Sub(vec{0, gravity * math.Cos(angle), 0})), downhill
}

// Ten per cent either side of the limit, in any direction: a friction pyramid fails.
func holdsOrSlidesOnASlope(t *trial) {
	angle := t.scale("slope", 0.1, 0.7)
	w, downhill := t.slope(angle)
	margin := oneOf(t, 0.6, 0.9, 1.1, 2)
	t.notef("friction at %g of the limit", margin)
	ofGround, ofSlab := t.frictions(margin * math.Tan(angle))
	w.add(made(t.anyGround(60), ofGround, 0))
	def := t.slab(ofSlab)
	def.NeverSleeps = true
	slab := w.add(def)
	free := gravity * math.Sin(angle) * w.run(2)
	if margin > 1 {
		nearVec("the position", w.state(slab).Position, def.Position, 0.003)
		return
	}
	nearVec("the velocity", w.state(slab).Velocity, downhill.Mul(free*(1-margin)), 0.01*free)
}

func rollsDownASlope(t *trial) {
	angle, radius := t.scale("slope", 0.02, 0.5), t.between(0.2, 1)
	w, downhill := t.slope(angle)
	w.add(made(t.anyGround(60), 1, 0))
	def, share := made(physics.Dynamic(physics.Sphere{Radius: radius}, 7), 1, 0).At(vec{0, radius, 0}), 5.0/7
	if t.has(Cylinders) && t.IntN(2) == 0 {
		def.Shape, share = physics.Cylinder{Radius: radius, Height: 1}, 2.0/3
		def.Rotation = turning(physics.Up, downhill.Cross(physics.Up))
	}
	t.noted(def.Shape)
	body := w.add(def)
	speed := share * gravity * math.Sin(angle) * w.run(2)
	nearVec("the velocity", w.state(body).Velocity, downhill.Mul(speed), 0.01*speed)
	nearVec("the spin", w.state(body).Spin, physics.Up.Cross(downhill).Mul(speed/radius), 0.02*speed/radius)
}

func skidsUntilItRolls(t *trial) {
	w := t.earth()
	w.add(t.anyGround(60))
	radius, velocity := t.between(0.1, 1), t.across(physics.Up).Mul(t.between(2, 10))
	ball := w.add(moving(physics.Dynamic(t.noted(physics.Sphere{Radius: radius}), 7), velocity).At(vec{0, radius, 0}))
	w.run(2)
	nearVec("the velocity", w.state(ball).Velocity, velocity.Mul(5.0/7), 0.005*velocity.Len())
}

func isDraggedByAMovingFloor(t *trial) {
	w := t.earth()
	velocity := t.across(physics.Up).Mul(t.between(4, 9))
	w.add(moving(physics.Kinematic(physics.Box{Size: vec{60, 1, 60}}), velocity).At(vec{0, -0.5, 0}))
	slab := w.add(t.slab(0.5))
	gained := 0.5 * gravity * w.run(0.6)
	nearVec("the velocity while slipping", w.state(slab).Velocity, velocity.Normalize().Mul(gained), 0.02*gained)
	w.run(1.6)
	nearVec("the velocity once carried", w.state(slab).Velocity, velocity, 0.01)
}
