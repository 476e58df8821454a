package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

var motionExperiments = []experiment{
	{"Box tumbling for 10 s: the angular momentum that it keeps, %", 100, 0.1, tumble},
	{"Ball spinning at 9,000°/s: its turn in one step, degrees", 9000 * dt, 0.1, fastSpin},
	{"Ball coasting at 0.5 m/s: its travel in 10 s, m", 5, 0.001, coast},
	{"Small ball on a 2 m ball joint: the swing left after three periods, %", 100, 5, pendulum},
	{"60 tumbling boxes, restored and run again for 2 s: how far they differ, m", 0, 0, rollback},
}

func tumble(l *lab) float64 {
	l.open(space)
	def := physics.Dynamic(box(0.1, 0.4, 0.9), 12)
	def.Spin = vec{0.1, 5, 0.1}
	body := l.add(def)
	momentum := func() float64 {
		s := l.state(body)
		spin := s.Rotation.Conjugate().Rotate(s.Spin)
		return vec{(0.16 + 0.81) * spin[0], (0.01 + 0.81) * spin[1], (0.01 + 0.16) * spin[2]}.Len()
	}
	before := momentum()
	l.run(10)
	return 100 * momentum() / before
}

func fastSpin(l *lab) float64 {
	l.open(space)
	def := physics.Dynamic(physics.Sphere{Radius: 0.5}, 1)
	def.Spin = physics.Up.Mul(mgl64.DegToRad(9000))
	ball := l.add(def)
	l.run(dt)
	turn := l.state(ball).Rotation
	return mgl64.RadToDeg(2 * math.Atan2(turn.V.Len(), math.Abs(turn.W)))
}

func coast(l *lab) float64 {
	l.open(space)
	ball := l.add(thrown(physics.Sphere{Radius: 0.5}, vec{}, vec{0.5, 0, 0}))
	l.run(10)
	return l.state(ball).Position.X()
}

func pendulum(l *lab) float64 {
	const length, swing = 2, 10 * math.Pi / 180
	l.open(earth)
	def := physics.Dynamic(physics.Sphere{Radius: 0.1}, 1).At(vec{math.Sin(swing), -math.Cos(swing), 0}.Mul(length))
	def.NeverSleeps = true
	bob := l.add(def)
	l.try(func() error {
		_, err := l.world.AddJoint(physics.JointDef{Kind: physics.JointBall, A: bob})
		return err
	})
	period := 2 * math.Pi * math.Sqrt(length/gravity)
	l.run(2.5 * period)
	return 100 * l.greatest(period, func() float64 { return l.state(bob).Position.X() }) / def.Position.X()
}

func rollback(l *lab) (apart float64) {
	l.open(earth)
	l.add(floor())
	var boxes []physics.BodyID
	for i := range 60 {
		def := thrown(box(1, 0.6, 0.8), vec{float64(i % 3), float64(1 + i/9), float64(i / 3 % 3)}.Mul(1.5), vec{})
		def.Rotation = l.anyRotation()
		boxes = append(boxes, l.add(def))
	}
	l.run(1)
	var snapshot physics.Snapshot
	l.try(func() error { return l.world.Save(&snapshot) })
	l.run(2)
	var first []vec
	for _, id := range boxes {
		first = append(first, l.state(id).Position)
	}
	l.try(func() error { return l.world.Restore(&snapshot) })
	l.run(2)
	for i, id := range boxes {
		apart = max(apart, l.state(id).Position.Sub(first[i]).Len())
	}
	return apart
}
