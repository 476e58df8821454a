package conformance

import (
	"github.com/hoverkit/hoverkit/physics"
)

// bedroom is a crate asleep on another, on a platform over the ground.
type bedroom struct {
	*trial
	w                      *world
	platform, lower, upper physics.BodyID
}

func (t *trial) bedroom(platform func(physics.Shape) physics.BodyDef) bedroom {
	b := bedroom{trial: t, w: t.earth()}
	b.w.add(flatFloor().At(vec{0, -50, 0}))
	b.platform = b.w.add(platform(physics.Box{Size: vec{8, 1, 8}}).At(vec{0, -0.5, 0}))
	crates := t.tower(2, 1)
	b.lower, b.upper = b.w.add(crates[0]), b.w.add(crates[1])
	b.w.run(4)
	checkf(b.w.asleep(b.lower) && b.w.asleep(b.upper), "two stacked crates are awake after 4 s")
	return b
}

// falls allows the wake-up to take one step.
func (b bedroom) falls(body physics.BodyID) {
	elapsed := b.w.run(0.2)
	near("the speed of falling", -b.w.state(body).Velocity.Y(), gravity*elapsed, 1.1*gravity*b.w.dt)
}

func sleepCases() []testCase {
	cases := []testCase{
		{"sleep/never-sleeps", 4, neverSleepsKeepsItsIslandAwake},
		{"sleep/tiny-force", 16, tinyForceIsNotSwallowed},
		{"sleep/creeping", 12, creepingBodyStaysAwake},
		{"sleep/pile", 4, pileFallsAsleep},
		{"sleep/moving-platform", 12, wakesWhenItsPlatformMoves},
		{"sleep/moving-pusher", 12, wakesWhenPushed},
		{"sleep/struck", 16, sleeperIsStruckLikeAnyOther},
	}
	for _, c := range []struct {
		name    string
		disturb func(bedroom)
	}{
		{"stays-put", staysPutWithItsContacts},
		{"force", wakesToAForce},
		{"velocity", wakesToAVelocity},
		{"support-removed", func(b bedroom) { succeed(b.w.RemoveBody(oneOf(b.trial, b.platform, b.lower))); b.falls(b.upper) }},
		{"support-teleported", func(b bedroom) {
			succeed(b.w.Teleport(oneOf(b.trial, b.platform, b.lower), at(vec{30, 0, 0})))
			b.falls(b.upper)
		}},
		{"teleported", func(b bedroom) { succeed(b.w.Teleport(b.upper, at(vec{0, 10, 0}))); b.falls(b.upper) }},
		{"intruder", wakesToAnIntruder},
	} {
		cases = append(cases, testCase{"sleep/" + c.name, 8, func(t *trial) {
			c.disturb(t.bedroom(oneOf(t, physics.Static, physics.Kinematic)))
		}})
	}
	return cases
}

func staysPutWithItsContacts(b bedroom) {
	before := b.w.Hash()
	b.w.run(1, func() {
		equal("the number of contacts", len(b.w.Contacts()), 2)
		equal("the number of events", len(b.w.ContactEvents()), 0)
	})
	equal("the hash", b.w.Hash(), before)
	// Waking up is no new touch either.
	b.w.push(b.upper, vec{0.01, 0, 0}, vec{}, 0.1, func() { equal("the number of events on waking", len(b.w.ContactEvents()), 0) })
	atMost("the speed on waking", b.w.state(b.upper).Velocity.Len(), 0.01)
}

func wakesToAForce(b bedroom) {
	const mass = 3
	elapsed := b.w.push(b.upper, vec{0, 2 * gravity * mass, 0}, vec{}, 0.1)
	near("the speed of rising", b.w.state(b.upper).Velocity.Y(), gravity*elapsed, 0.01)
}

func wakesToAVelocity(b bedroom) {
	succeed(b.w.SetVelocity(b.lower, vec{0, 6, 0}, vec{}))
	elapsed := b.w.run(0.1)
	near("the speed of both", b.w.momentum(b.lower, b.upper).Y()/6, 3-gravity*elapsed, 0.1)
	atLeast("the upper crate's speed", b.w.state(b.upper).Velocity.Y(), 1.5)
}

// A static body arrives overlapping the upper crate.
func wakesToAnIntruder(b bedroom) {
	start := b.w.state(b.upper).Position
	wall, place := physics.Static(cube(0.8)), start.Add(vec{0.75, 0, 0})
	if b.IntN(2) == 0 {
		b.notef("added in place")
		b.w.add(wall.At(place))
	} else {
		succeed(b.w.Teleport(b.w.add(wall.At(vec{20, 0, 0})), at(place)))
	}
	b.w.run(1)
	atMost("the crate's move along x", b.w.state(b.upper).Position.X()-start.X(), -0.1)
}

func neverSleepsKeepsItsIslandAwake(t *trial) {
	w := t.earth()
	w.add(t.anyGround(30))
	crates := t.tower(3, 1)
	crates[t.IntN(3)].NeverSleeps = true
	bodies := []physics.BodyID{w.add(crates[0]), w.add(crates[1]), w.add(crates[2])}
	loner := w.add(physics.Dynamic(cube(1), 1).At(vec{5, 0.5, 0}))
	w.run(4, func() {
		for _, body := range bodies {
			checkf(!w.asleep(body), "%v fell asleep", body)
		}
	})
	checkf(w.asleep(loner), "a crate alone on the same ground is awake")
}

func tinyForceIsNotSwallowed(t *trial) {
	w := t.space()
	body := w.add(physics.Dynamic(cube(1), 6))
	w.run(3)
	load := t.direction().Mul(t.scale("load", 1e-5, 0.1))
	if t.IntN(2) == 0 {
		elapsed := w.push(body, load, vec{}, 3)
		nearVec("the momentum", w.momentum(body), load.Mul(elapsed), 1e-3*load.Len())
		return
	}
	elapsed := w.push(body, vec{}, load, 3)
	nearVec("the angular momentum", w.spinMomentum(body), load.Mul(elapsed), 1e-2*load.Len())
}

// On a frictionless floor, slow is not the same as at rest.
func creepingBodyStaysAwake(t *trial) {
	w := t.earth()
	w.add(t.anyGround(30))
	velocity := t.across(physics.Up).Mul(t.scale("speed", 0.01, 0.5))
	slab := w.add(moving(t.slab(0), velocity))
	w.run(5)
	nearVec("the velocity", w.state(slab).Velocity, velocity, 0.02*velocity.Len())
}

func pileFallsAsleep(t *trial) {
	w := t.open(physics.DefaultWorldDef(), t.rate(60, 120))
	w.add(t.anyGround(30))
	var bodies []physics.BodyID
	for i := range 24 {
		def := physics.Dynamic(t.box(1), 5).At(vec{float64(i % 2), 0.6 + float64(i/4), float64(i / 2 % 2)}.Mul(1.5))
		def.Rotation = t.rotation()
		bodies = append(bodies, w.add(def))
	}
	w.run(12)
	for _, body := range bodies {
		checkf(w.asleep(body), "%v is awake after 12 s, at %.3g m/s", body, w.state(body).Velocity.Len())
	}
}

func wakesWhenItsPlatformMoves(t *trial) {
	b := t.bedroom(physics.Kinematic)
	velocity := oneOf(t, physics.Up, vec{0, -1, 0}, t.across(physics.Up)).Mul(t.scale("speed", 0.005, 0.3))
	start := b.w.state(b.upper).Position
	succeed(b.w.SetVelocity(b.platform, velocity, vec{}))
	elapsed := b.w.run(4)
	nearVec("the upper crate's move", b.w.state(b.upper).Position.Sub(start), velocity.Mul(elapsed), 0.005+0.05*velocity.Len()*elapsed)
}

func wakesWhenPushed(t *trial) {
	w := t.earth()
	w.add(t.anyGround(30))
	crate := w.add(physics.Dynamic(physics.Box{Size: vec{2, 0.5, 2}}, 5).At(vec{0, 0.25, 0}))
	speed := t.scale("speed", 0.02, 2)
	pusher := w.add(moving(physics.Kinematic(physics.Box{Size: vec{1, 1, 4}}), vec{speed, 0, 0}).At(vec{-1.5 - 3*speed, 0.5, 0}))
	w.run(6)
	near("the crate's lead", w.state(crate).Position.X()-w.state(pusher).Position.X(), 1.5, 0.01)
}

// A sleeper must not act as a wall for even one step.
func sleeperIsStruckLikeAnyOther(t *trial) {
	w := t.space()
	ball := made(physics.Dynamic(physics.Sphere{Radius: 0.5}, 2), 0, 1)
	sleeper := w.add(ball)
	w.run(3)
	velocity := t.direction().Mul(t.scale("speed", 3, 1000))
	w.add(moving(ball, velocity).At(velocity.Mul(-1/velocity.Len() - w.dt*t.between(0.1, 3))))
	w.run(6 * w.dt)
	nearVec("the sleeper's velocity", w.state(sleeper).Velocity, velocity, 0.01*velocity.Len())
}
