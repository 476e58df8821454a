package conformance

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// These cases put joints to work, at the engine's default iterations.
var machineCases = []testCase{
	{"machine/cart", 4, cartRollsAtItsMotorsSpeed},
	{"machine/crane", 12, motorHoldsOnlyWhatItCan},
	{"machine/slammed-stop", 16, limitHoldsAtSpeed},
	{"machine/gyroscope", 6, gyroscopePrecesses},
	{"machine/whirled-weight", 12, whirledWeightKeepsItsSpeed},
	{"machine/pendulum-on-a-fast-deck", 8, pendulumIgnoresSteadyMotion},
}

func (t *trial) workshop(pull vec) *world {
	t.need(Joints)
	return t.open(physics.WorldDef{Gravity: pull, Threads: 1}, t.rate(120, 240))
}

func cartRollsAtItsMotorsSpeed(t *trial) {
	w := t.workshop(vec{0, -gravity, 0})
	w.add(made(t.anyGround(120), 1, 0))
	const radius = 0.4
	spin := t.scale("rad/s", 5, 25)
	chassis := w.add(physics.Dynamic(physics.Box{Size: vec{3, 0.3, 1.4}}, t.scale("kg", 50, 400)).At(vec{0, radius, 0}))
	shape := physics.Shape(physics.Sphere{Radius: radius})
	if t.has(Cylinders) {
		shape = physics.Cylinder{Radius: radius, Height: 0.3}
	}
	for _, hub := range []vec{{1.2, radius, 1}, {1.2, radius, -1}, {-1.2, radius, 1}, {-1.2, radius, -1}} {
		pose := physics.Pose{Position: hub, Rotation: turning(physics.Up, physics.Forward)}
		wheel := w.add(placed(made(physics.Dynamic(shape, 15), 1, 0), pose))
		must(w.AddJoint(physics.JointDef{
			Kind: physics.JointHinge, A: wheel, B: chassis, Anchor: hub, Axis: physics.Forward,
			Motor: physics.Motor{Speed: spin, MaxForce: 200},
		}))
	}
	w.run(4)
	near("the speed", w.state(chassis).Velocity.Len(), spin*radius, 0.02*spin*radius)
	near("the height", w.state(chassis).Position.Y(), radius, 0.01)
}

func motorHoldsOnlyWhatItCan(t *trial) {
	w := t.workshop(vec{0, -gravity, 0})
	reach, mass, margin := t.between(1, 4), t.scale("kg", 1, 1000), oneOf(t, 0.9, 1.1)
	out := t.across(physics.Up)
	load := w.add(physics.Dynamic(t.noted(t.box(1)), mass).At(out.Mul(reach)))
	must(w.AddJoint(physics.JointDef{
		Kind: physics.JointHinge, A: load, Axis: out.Cross(physics.Up), Motor: physics.Motor{MaxForce: margin * mass * gravity * reach},
	}))
	w.run(1)
	if drop := -w.state(load).Position.Y(); margin > 1 {
		near("the drop", drop, 0, 0.005)
	} else {
		atLeast("the drop", drop, 0.2)
	}
}

func limitHoldsAtSpeed(t *trial) {
	limits := &physics.Limits{Min: -t.between(0.2, 2), Max: t.between(0.2, 2)}
	r := t.rig(physics.JointDef{Kind: oneOf(t, physics.JointHinge, physics.JointSlider), Limits: limits})
	r.drive(oneOf(t, -1, 1.0)*t.scale("speed", 10, 90)/r.dt, r.dt)
	r.run(0.5, func() {
		position, _ := r.position()
		checkf(position > limits.Min-0.05 && position < limits.Max+0.05, "the position is %.4g", position)
	})
}

// A fast wheel on a level axle circles its pivot at m g l / (I ω).
func gyroscopePrecesses(t *trial) {
	t.need(Joints)
	w := t.open(physics.DefaultWorldDef(), t.rate(240, 480)) // so that it turns under 12° a step
	const mass, side, arm = 6.0, 1.0, 0.4
	spin := t.between(30, 50)
	precession := mass * gravity * arm / (mass * side * side / 6 * spin)
	def := physics.Dynamic(physics.Box{Size: vec{0.1, side, side}}, mass).At(vec{arm, 0, 0})
	def.Spin, def.Velocity = vec{spin, precession, 0}, vec{0, 0, -precession * arm}
	wheel := w.add(def)
	must(w.AddJoint(physics.JointDef{Kind: physics.JointBall, A: wheel}))
	want := mgl64.QuatRotate(precession*w.run(2), physics.Up).Rotate(def.Position)
	nearVec("the position", w.state(wheel).Position, want, 0.1*arm)
}

// Each step may lose the cosine of the angle turned, but a turn must not cost much.
func whirledWeightKeepsItsSpeed(t *trial) {
	w := t.workshop(vec{})
	length, rate := t.between(0.5, 5), t.scale("rad/s", 0.5, 3)
	axis := t.direction()
	def := physics.Dynamic(physics.Sphere{Radius: 0.2}, 3).At(t.across(axis).Mul(length))
	def.Spin, def.Velocity = axis.Mul(rate), axis.Cross(def.Position).Mul(rate)
	joint := physics.JointDef{Kind: oneOf(t, physics.JointBall, physics.JointHinge, physics.JointDistance), A: w.add(def), Axis: axis}
	if t.notef("kind %d", joint.Kind); joint.Kind == physics.JointDistance {
		joint.Anchor = def.Position
	}
	must(w.AddJoint(joint))
	w.run(2*math.Pi/rate, func() { near("the radius", w.state(joint.A).Position.Len(), length, 0.005*length) })
	near("the share of its speed", w.state(joint.A).Velocity.Len()/(rate*length), 1, 0.01+math.Pi*rate*w.dt)
}

func pendulumIgnoresSteadyMotion(t *trial) {
	w := t.workshop(vec{0, -gravity, 0})
	velocity, arm := t.direction().Mul(t.between(100, 600)), t.around(vec{0, -2, 0}.Normalize(), 1).Mul(2)
	kind, axis := oneOf(t, physics.JointBall, physics.JointHinge), arm.Cross(physics.Up)
	hang := func(place, velocity vec) (offset func() vec) {
		hook := w.add(moving(physics.Kinematic(cube(0.1)), velocity).At(place))
		bob := w.add(moving(physics.Dynamic(cube(0.5), 5), velocity).At(place.Add(arm)))
		must(w.AddJoint(physics.JointDef{Kind: kind, A: bob, B: hook, Anchor: place, Axis: axis}))
		return func() vec { return w.state(bob).Position.Sub(w.state(hook).Position) }
	}
	still, carried := hang(vec{}, vec{}), hang(velocity.Mul(0.1), velocity)
	w.run(1.5, func() { nearVec("the carried bob's place", carried(), still(), 0.02) })
}
