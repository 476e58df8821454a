package conformance

import (
	"slices"

	"github.com/hoverkit/hoverkit/physics"
)

// jumble fills a world with some of everything that the engine has: bodies that
// tumble onto hills and one another, fast ones, joined ones, and some that will sleep.
func (t *trial) jumble(w *world) {
	w.add(flatFloor().At(vec{0, -1, 0}))
	w.add(physics.Static(t.sheet(10, 16, hills)))
	paddle := physics.Kinematic(physics.Box{Size: vec{4, 1, 0.3}}).At(vec{0, 1, 0})
	paddle.Spin = physics.Up
	w.add(paddle)
	if t.has(Sensors) {
		w.add(sensing(physics.Static(cube(3))))
	}
	for _, crate := range t.tower(2, 1) {
		w.add(crate.At(crate.Position.Add(vec{11, -1, 0})))
	}
	for range 20 {
		w.add(t.debris())
	}
	for range 4 {
		t.join(w)
	}
}

func (t *trial) debris() physics.BodyDef {
	def := made(physics.Dynamic(t.anySolid(1.2), t.between(1, 10)), t.between(0.2, 1), oneOf(t, 0, 0, 0.6))
	def.State = physics.State{Position: t.point(3).Add(vec{0, 5, 0}), Rotation: t.rotation(), Velocity: t.point(2), Spin: t.point(3)}
	if t.IntN(8) == 0 {
		def.Velocity[1] = -150
	}
	return def
}

func (t *trial) anyDynamic(w *world) physics.BodyID {
	return oneOf(t, slices.DeleteFunc(slices.Collect(w.Bodies()), func(id physics.BodyID) bool {
		return must(w.Motion(id)) != physics.MotionDynamic
	})...)
}

// join adds two bodies with a joint between them.
func (t *trial) join(w *world) {
	if !t.has(Joints) {
		return
	}
	first := t.debris()
	second := moving(t.debris().At(first.Position.Add(t.direction())), first.Velocity)
	def := physics.JointDef{
		Kind: oneOf(t, physics.JointFixed, physics.JointBall, physics.JointHinge, physics.JointSlider, physics.JointDistance),
		A:    w.add(first), B: w.add(second), Anchor: first.Position, Axis: t.direction(),
	}
	switch def.Kind {
	case physics.JointHinge, physics.JointSlider:
		def.Limits, def.Motor = &physics.Limits{Min: -0.5, Max: 0.5}, physics.Motor{Speed: 1, MaxForce: oneOf(t, 0, 5.0)}
	case physics.JointDistance:
		def.FarAnchor = second.Position
	}
	must(w.AddJoint(def))
}

// meddle does one random thing that a game might between steps.
func (t *trial) meddle(w *world) {
	body := t.anyDynamic(w)
	switch t.IntN(24) {
	case 0:
		w.add(t.debris())
	case 1:
		succeed(w.RemoveBody(body))
		w.add(t.debris())
	case 2:
		succeed(w.Teleport(body, t.debris().Pose()))
	case 3:
		succeed(w.SetVelocity(body, t.point(8), t.point(8)))
	case 4, 5:
		succeed(w.ApplyForce(body, t.point(200), t.point(20)))
	case 6:
		t.join(w)
	case 7:
		if joints := slices.Collect(w.Joints()); len(joints) > 0 {
			succeed(w.RemoveJoint(oneOf(t, joints...)))
		}
	case 8:
		if joints := slices.Collect(w.Joints()); len(joints) > 0 {
			_ = w.SetMotor(oneOf(t, joints...), physics.Motor{Speed: t.between(-2, 2), MaxForce: 8}) // most kinds have none
		}
	case 9:
		scenery := slices.Collect(w.Bodies())[1+t.IntN(2)]
		succeed(w.Teleport(scenery, shifted(w.state(scenery).Pose(), t.point(0.05))))
	}
}
