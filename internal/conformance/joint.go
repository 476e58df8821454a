package conformance

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

var jointCases = []testCase{
	{"joint/holds", 60, leavesOnlyItsFreedoms},
	{"joint/pendulum", 24, pendulumKeepsPeriodAndSwing},
	{"joint/free-axis", 24, freeAxisHasNoFriction},
	{"joint/limits", 40, stopsAtItsLimits},
	{"joint/cone", 16, swingStaysInItsCone},
	{"joint/rope", 16, ropePullsButNeverPushes},
	{"joint/motor", 32, motorReachesItsSpeed},
	{"joint/collide", 8, joinedBodiesCollideOnlyIfAsked},
	{"joint/wakes", 12, jointsWakeTheirBodies},
	{"joint/chain", 4, chainHangsAtItsLength},
}

func (t *trial) jointWorld(pull vec) *world {
	t.need(Joints)
	return t.open(physics.WorldDef{Gravity: pull, Threads: 1, Iterations: 50}, t.rate(100, 144, 240))
}

// rig is a body joined along an axis to the world, or to a body that stands still.
type rig struct {
	*world
	def   physics.JointDef
	joint physics.JointID
	start physics.Pose
}

const rigMass, rigInertia = 6.0, 1.0 // of a one-metre cube

func (t *trial) rig(def physics.JointDef) rig {
	r := rig{world: t.jointWorld(vec{}), start: t.pose(5)}
	if t.IntN(2) == 0 {
		def.B = r.add(placed(oneOf(t, physics.Static, physics.Kinematic)(t.anySolid(1)), t.pose(5)))
	}
	def.A, def.Anchor, def.Axis = r.add(placed(physics.Dynamic(cube(1), rigMass), r.start)), r.start.Position, t.direction()
	r.def, r.joint = def, must(r.AddJoint(def))
	t.notef("kind %d, limits %.3g", def.Kind, def.Limits)
	return r
}

// position is the hinge's angle or the slider's travel, and rate is how fast it changes.
func (r rig) position() (position, rate float64) {
	s := r.state(r.def.A)
	if r.def.Kind == physics.JointSlider {
		return s.Position.Sub(r.start.Position).Dot(r.def.Axis), s.Velocity.Dot(r.def.Axis)
	}
	turn := s.Rotation.Mul(r.start.Rotation.Conjugate())
	return math.Remainder(2*math.Atan2(turn.V.Dot(r.def.Axis), turn.W), 2*math.Pi), s.Spin.Dot(r.def.Axis)
}

// drive gives the free axis an acceleration.
func (r rig) drive(acceleration, seconds float64, watchers ...func()) float64 {
	if r.def.Kind == physics.JointSlider {
		return r.push(r.def.A, r.def.Axis.Mul(rigMass*acceleration), vec{}, seconds, watchers...)
	}
	return r.push(r.def.A, vec{}, r.def.Axis.Mul(rigInertia*acceleration), seconds, watchers...)
}

func leavesOnlyItsFreedoms(t *trial) {
	w := t.jointWorld(vec{})
	kind := oneOf(t, physics.JointFixed, physics.JointBall, physics.JointHinge, physics.JointSlider, physics.JointDistance)
	t.notef("kind %d", kind)
	def := physics.JointDef{Kind: kind, Anchor: t.point(0.5), Axis: t.direction()}
	if kind == physics.JointDistance {
		def.FarAnchor = def.Anchor.Add(t.direction())
	}
	poseA, poseB := t.pose(1), t.pose(1)
	def.A = w.add(placed(physics.Dynamic(t.noted(t.anySolid(2)), t.between(2, 10)), poseA))
	def.B = w.add(placed(physics.Dynamic(t.noted(t.anySolid(2)), t.between(2, 10)), poseB))
	must(w.AddJoint(def))
	force := t.point(3)
	elapsed := w.push(def.A, force, t.point(0.5), 1.5, func() {
		// How each body has moved since it was joined.
		a, b := w.state(def.A).Pose().Mul(poseA.Inverse()), w.state(def.B).Pose().Mul(poseB.Inverse())
		gap, axis := a.Transform(def.Anchor).Sub(b.Transform(def.Anchor)), b.Rotation.Rotate(def.Axis)
		switch kind {
		case physics.JointDistance:
			near("the length", a.Transform(def.Anchor).Sub(b.Transform(def.FarAnchor)).Len(), 1, 0.01)
			return
		case physics.JointHinge:
			nearVec("the axis", a.Rotation.Rotate(def.Axis), axis, 0.01)
		case physics.JointSlider:
			gap = gap.Cross(axis)
			fallthrough
		case physics.JointFixed:
			atMost("the turn between them", turnBetween(a.Rotation, b.Rotation), 0.01)
		}
		atMost("the gap at the anchor", gap.Len(), 0.01)
	})
	nearVec("the momentum", w.momentum(def.A, def.B), force.Mul(elapsed), 1e-3)
}

func pendulumKeepsPeriodAndSwing(t *trial) {
	w := t.jointWorld(vec{0, -gravity, 0})
	length, radius, swing, side := t.scale("length", 1, 5), t.between(0.05, 0.4), t.between(0.1, 0.3), t.across(physics.Up)
	start := side.Mul(math.Sin(swing)).Sub(physics.Up.Mul(math.Cos(swing))).Mul(length)
	def := physics.JointDef{Kind: oneOf(t, physics.JointBall, physics.JointHinge, physics.JointDistance), Axis: side.Cross(physics.Up)}
	t.notef("kind %d", def.Kind)
	def.A = w.add(physics.Dynamic(physics.Sphere{Radius: radius}, t.scale("kg", 0.1, 100)).At(start))
	// A bob that turns with its rod adds 2r²/5 to the inertia.
	reduced := length + 0.4*radius*radius/length
	if def.Kind == physics.JointDistance {
		def.Anchor, reduced = start, length
	}
	must(w.AddJoint(def))
	period := 2 * math.Pi * math.Sqrt(reduced/gravity) * (1 + swing*swing/16)
	var elapsed float64
	w.run(3*period, func() {
		elapsed += w.dt
		angle := math.Asin(w.state(def.A).Position.Dot(side) / length)
		near("the angle", angle, swing*math.Cos(2*math.Pi*elapsed/period), 0.06*swing)
	})
}

func freeAxisHasNoFriction(t *trial) {
	r := t.rig(physics.JointDef{Kind: oneOf(t, physics.JointHinge, physics.JointSlider, physics.JointBall)})
	acceleration := oneOf(t, -1, 1.0) * t.scale("acceleration", 0.1, 30)
	want := acceleration * r.drive(acceleration, 0.5)
	r.run(2)
	_, rate := r.position()
	near("the rate", rate, want, 0.005*math.Abs(want))
}

func stopsAtItsLimits(t *trial) {
	limits := &physics.Limits{Min: -t.between(0, 3), Max: t.between(0, 3)}
	r := t.rig(physics.JointDef{Kind: oneOf(t, physics.JointHinge, physics.JointSlider), Limits: limits})
	for _, end := range [][2]float64{{5, limits.Max}, {-5, limits.Min}} {
		r.drive(end[0], 2.5, func() {
			position, _ := r.position()
			checkf(position > limits.Min-0.1 && position < limits.Max+0.1, "the position is %.4g", position)
		})
		position, _ := r.position()
		near("the position against the stop", position, end[1], 0.01)
	}
}

func swingStaysInItsCone(t *trial) {
	cone := t.between(0.2, 2)
	r := t.rig(physics.JointDef{Kind: physics.JointBall, Limits: &physics.Limits{Max: cone}})
	r.push(r.def.A, vec{}, t.across(r.def.Axis).Mul(4), 1.5)
	axis := r.state(r.def.A).Rotation.Mul(r.start.Rotation.Conjugate()).Rotate(r.def.Axis)
	near("the swing", math.Acos(axis.Dot(r.def.Axis)), cone, 0.02)
}

func ropePullsButNeverPushes(t *trial) {
	w := t.jointWorld(vec{0, -gravity, 0})
	length, start := t.between(2, 5), vec{0, -0.5, 0}
	bob := w.add(physics.Dynamic(t.box(0.5), t.scale("kg", 0.1, 100)).At(start))
	must(w.AddJoint(physics.JointDef{Kind: physics.JointDistance, A: bob, Anchor: start, Limits: &physics.Limits{Max: length}}))
	elapsed := w.run(0.4)
	near("the speed while slack", w.state(bob).Velocity.Len(), gravity*elapsed, 1e-3)
	w.run(2, func() { atMost("the length", w.state(bob).Position.Len(), length+0.1) })
	near("the length at rest", w.state(bob).Position.Len(), length, 0.005)
}

func motorReachesItsSpeed(t *trial) {
	motor := physics.Motor{Speed: oneOf(t, -1, 1.0) * t.between(1, 6)}
	kind, inertia := physics.JointHinge, rigInertia
	if t.IntN(2) == 0 {
		kind, inertia = physics.JointSlider, rigMass
	}
	motor.MaxForce = inertia * math.Abs(motor.Speed) // full speed after one second
	r := t.rig(physics.JointDef{Kind: kind, Motor: motor})
	expect := func(when string, want float64) {
		_, rate := r.position()
		near("the rate "+when, rate, want, 0.01*math.Abs(motor.Speed))
	}
	expect("while it is limited by force", motor.Speed*r.run(0.5))
	r.run(1)
	expect("at full speed", motor.Speed)
	succeed(r.SetMotor(r.joint, physics.Motor{}))
	r.run(0.5)
	expect("with the motor off", motor.Speed)
	succeed(r.SetMotor(r.joint, physics.Motor{MaxForce: 2 * motor.MaxForce}))
	r.run(0.7)
	expect("after braking", 0)
}

func joinedBodiesCollideOnlyIfAsked(t *trial) {
	w := t.jointWorld(vec{0, -gravity, 0})
	def := physics.JointDef{Kind: physics.JointSlider, Axis: physics.Up, Collide: t.IntN(2) == 0}
	def.A, def.B = w.add(physics.Dynamic(cube(1), 1).At(vec{0, 1.2, 0})), w.add(physics.Static(cube(1)))
	joint := must(w.AddJoint(def))
	w.run(0.6)
	equal("whether it fell through", w.state(def.A).Position.Y() < 0.9, !def.Collide)
	succeed(w.RemoveJoint(joint))
	succeed(w.SetState(def.A, physics.State{Position: vec{0, 1.2, 0}}))
	w.run(0.6)
	near("the height with the joint gone", w.state(def.A).Position.Y(), 1, 0.005)
}

func jointsWakeTheirBodies(t *trial) {
	w := t.jointWorld(vec{0, -gravity, 0})
	hook := w.add(physics.Kinematic(cube(0.2)).At(vec{0, 1, 0}))
	wheel := w.add(physics.Dynamic(cube(1), rigMass))
	joint := must(w.AddJoint(physics.JointDef{Kind: physics.JointHinge, A: wheel, B: hook, Axis: physics.Up}))
	w.run(4)
	checkf(w.asleep(wheel), "a body that hangs still is awake after 4 s")
	var velocity, spin vec
	switch t.IntN(3) {
	case 0:
		succeed(w.RemoveJoint(joint))
		velocity[1] = -gravity * w.run(0.3)
	case 1:
		spin[1] = 2
		succeed(w.SetMotor(joint, physics.Motor{Speed: 2, MaxForce: 100}))
		w.run(0.3)
	default:
		velocity[0] = 0.5
		succeed(w.SetVelocity(hook, velocity, vec{}))
		w.run(0.3)
	}
	nearVec("the velocity", w.state(wheel).Velocity, velocity, 0.02)
	nearVec("the spin", w.state(wheel).Spin, spin, 0.02)
}

func chainHangsAtItsLength(t *trial) {
	w := t.jointWorld(vec{0, -gravity, 0})
	const links = 10
	tilt := mgl64.QuatRotate(t.between(0.3, 1), t.across(physics.Up))
	down := tilt.Rotate(vec{0, -0.5, 0})
	var bodies []physics.BodyID
	var above physics.BodyID
	for i := range links {
		pose := physics.Pose{Position: down.Mul(float64(i) + 0.5), Rotation: tilt}
		link := w.add(placed(physics.Dynamic(physics.Box{Size: vec{0.1, 0.5, 0.1}}, 1), pose))
		must(w.AddJoint(physics.JointDef{Kind: physics.JointBall, A: link, B: above, Anchor: down.Mul(float64(i))}))
		bodies, above = append(bodies, link), link
	}
	w.run(4, func() {
		var end vec
		for _, link := range bodies {
			nearVec("the top of a link", w.state(link).Pose().Transform(vec{0, 0.25, 0}), end, 0.02)
			end = w.state(link).Pose().Transform(vec{0, -0.25, 0})
		}
	})
}
