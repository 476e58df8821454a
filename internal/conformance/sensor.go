package conformance

import (
	"math"

	"github.com/hoverkit/hoverkit/physics"
)

var sensorCases = []testCase{
	{"sensor/on-time", 60, reportsEntryAndExitOnTime},
	{"sensor/any-shape", 60, reportsAnyCrossingOnce},
	{"sensor/near-miss", 40, ignoresANearMiss},
	{"sensor/bounce", 24, followsABounce},
	{"sensor/who-counts", 8, seesOnlyMovableSolids},
	{"sensor/sleeper", 4, keepsASleeperInside},
}

func sensing(def physics.BodyDef) physics.BodyDef {
	def.Sensor = true
	return def
}

// visits steps, and gives the numbers of the steps, from 1, in which events came.
func (w *world) visits(steps int) (entered, left []int) {
	for step := 1; step <= steps; step++ {
		w.step()
		equal("the number of contacts", len(w.Contacts()), 0)
		for _, event := range w.SensorEvents() {
			if event.Entered {
				entered = append(entered, step)
			} else {
				left = append(left, step)
			}
		}
	}
	return entered, left
}

func reportsEntryAndExitOnTime(t *trial) {
	t.need(Sensors)
	w := t.space()
	const radius = 0.25
	speed := t.scale("speed", 30, 2000)
	stride, early := speed*w.dt, float64(t.IntN(3))+t.between(0.2, 0.8)
	// The gate is as thick as makes the ball clear it in the middle of a step.
	clears := math.Ceil(early+(2*radius+0.02)/stride) + t.between(0.2, 0.8)
	thickness := (clears-early)*stride - 2*radius
	gate := sensing(physics.Static(physics.Box{Size: vec{thickness, 5, 5}}).At(vec{thickness / 2, 0, 0}))
	ball := oneOf(t, physics.Dynamic(physics.Sphere{Radius: radius}, 1), physics.Kinematic(physics.Sphere{Radius: radius}))
	if ball.Position[0] = -radius - early*stride; t.IntN(3) == 0 {
		t.notef("the sensor moves")
		gate.Motion, gate.Velocity = physics.MotionKinematic, vec{-speed, 0, 0}
	} else {
		ball.Velocity = vec{speed, 0, 0}
	}
	w.add(gate)
	body := w.add(ball)
	entered, left := w.visits(int(clears) + 4)
	checkf(len(entered) == 1 && len(left) == 1, "it entered in steps %v and left in %v", entered, left)
	equal("the step of entry", entered[0], int(early)+1)
	equal("the step of leaving", left[0], int(clears)+2)
	nearVec("the velocity", w.state(body).Velocity, ball.Velocity, t.rounding(speed))
}

func reportsAnyCrossingOnce(t *trial) {
	t.need(Sensors)
	w := t.open(physics.WorldDef{Threads: 1}, t.rate(30, 60))
	gate := t.noted(oneOf[physics.Shape](t, t.anySolid(2), physics.Box{Size: vec{0.01, 3, 3}}))
	pose := t.enclosing(gate, vec{})
	if t.IntN(4) == 0 {
		gate, pose = t.noted(t.sheet(3, 6, level)), t.pose(0)
	}
	w.add(sensing(placed(physics.Static(gate), pose)))
	velocity := t.direction().Mul(t.scale("speed", 300, 2000))
	def := moving(t.body(t.between(0.1, 1)), velocity)
	w.add(placed(def, t.enclosing(def.Shape, velocity.Mul(-w.dt*t.between(1.5, 2.5)))))
	entered, left := w.visits(6)
	checkf(len(entered) == 1 && len(left) == 1, "it entered in steps %v and left in %v", entered, left)
}

func ignoresANearMiss(t *trial) {
	t.need(Sensors)
	w := t.space()
	normal := t.direction()
	point := w.solid(w.add(sensing(placed(physics.Static(t.noted(t.anySolid(3))), t.pose(5))))).farthest(normal)
	velocity := t.across(normal).Mul(t.scale("speed", 1, 2000))
	def := moving(t.body(1), velocity)
	w.add(placed(def, shifted(t.touching(def.Shape, point, normal), normal.Mul(t.scale("gap", 0.005, 0.1)).Sub(velocity.Mul(2.5*w.dt)))))
	entered, _ := w.visits(6)
	equal("the number of entries", len(entered), 0)
}

func seesOnlyMovableSolids(t *trial) {
	t.need(Sensors)
	w := t.space()
	zone := sensing(oneOf(t, physics.Static, physics.Kinematic)(cube(20)))
	zone.Ignores = 4
	ball := physics.Sphere{Radius: 0.5}
	ignored := physics.Dynamic(ball, 1).At(vec{0, 2, 0})
	ignored.Layers = 4
	first, sensor := w.add(physics.Dynamic(ball, 1)), w.add(zone)
	w.add(ignored)
	w.add(physics.Static(ball).At(vec{2, 0, 0}))
	w.add(sensing(physics.Kinematic(ball)).At(vec{0, 0, 4}))
	last := w.add(physics.Kinematic(ball).At(vec{4, 0, 0}))
	w.step()
	equal("the number of events", len(w.SensorEvents()), 2)
	equal("the first event", w.SensorEvents()[0], physics.SensorEvent{Sensor: sensor, Body: first, Entered: true})
	equal("the second event", w.SensorEvents()[1], physics.SensorEvent{Sensor: sensor, Body: last, Entered: true})
	// A teleport is no sweep: it leaves at once, and enters nothing on the way.
	succeed(w.Teleport(first, at(vec{0, 0, 50})))
	succeed(w.RemoveBody(last))
	entered, left := w.visits(1)
	checkf(len(entered) == 0 && len(left) == 2, "%d entered and %d left, after a teleport and a removal", len(entered), len(left))
}

func keepsASleeperInside(t *trial) {
	t.need(Sensors)
	w := t.earth()
	w.add(flatFloor())
	crate := w.add(physics.Dynamic(cube(1), 1).At(vec{0, 0.5, 0}))
	w.add(sensing(physics.Static(cube(4))))
	events := 0
	count := func() { events += len(w.SensorEvents()) }
	w.run(4, count)
	checkf(w.asleep(crate), "the sensor kept the crate awake")
	equal("the number of events", events, 1)
	w.add(sensing(physics.Static(cube(3))))
	w.run(0.1, count)
	equal("the number of events, after a second sensor was put round the sleeper", events, 2)
}

// The sweep must follow the path that the body took, not the one it set out on.
func followsABounce(t *trial) {
	t.need(Sensors)
	w := t.space()
	speed := t.scale("speed", 500, 2000)
	w.add(made(physics.Static(physics.Box{Size: vec{0.1, 9, 9}}), 0, 0))
	front := w.add(sensing(physics.Static(physics.Box{Size: vec{0.02, 9, 9}})).At(vec{-0.2, 0, 0}))
	w.add(sensing(physics.Static(physics.Box{Size: vec{0.02, 9, 9}})).At(vec{0.3, 0, 0}))
	ball := made(moving(physics.Dynamic(physics.Sphere{Radius: 0.05}, 1), vec{speed, 0, 0}), 0, oneOf(t, 0, 1.0))
	w.add(ball.At(vec{-speed * w.dt * t.between(1.1, 1.9), 0, 0}))
	entered := false
	w.run(5*w.dt, func() {
		for _, event := range w.SensorEvents() {
			checkf(event.Sensor == front, "the sensor behind the wall fired")
			entered = true
		}
	})
	checkf(entered, "the sensor in front of the wall never fired")
}
