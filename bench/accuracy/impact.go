package main

import "github.com/hoverkit/hoverkit/physics"

var impactExperiments = []experiment{
	{"Of 100 tilted hulls at 570 m/s, how many pass a 5 cm wall", 0, 0, hullsThroughAWall},
	{"Of 100 tilted compounds at 2 km/s, how many pass a mesh", 0, 0, compoundsThroughAMesh},
	{"Ball at 200 m/s that clears a post by 2 cm: its speed, m/s", 200, 0.01, nearMiss},
	{"Elastic balls that cross at 200 m/s: the speed handed over, m/s", 200, 10, crossingPaths},
	{"Elastic ball at 100 m/s on a 10 cm wall: its speed back, m/s", 100, 1, fastBounce},
	{"Ball of restitution 0.5 dropped 5 m: its rebound, m", 0.5 * 0.5 * 5, 0.05, rebound(0.5, 1.1)},
	{"Elastic ball dropped 5 m: its rebound after 20 s, m", 5, 0.15, rebound(1, 20)},
}

// passing throws a shape down at a wall through the origin, and counts the times
// that its centre crosses.
func (l *lab) passing(wall, shape physics.Shape, speed float64) (count float64) {
	for range 100 {
		l.open(space)
		l.add(physics.Static(wall))
		def := thrown(shape, vec{0.3, 3 + speed*dt*l.random.Float64(), 0.7}, vec{0, -speed, 0})
		def.Rotation = l.anyRotation()
		body := l.add(def)
		if l.greatest(5*dt, func() float64 { return -l.state(body).Position.Y() }) > 0 {
			count++
		}
	}
	return count
}

func hullsThroughAWall(l *lab) float64 { return l.passing(box(100, 0.05, 100), box(2, 0.6, 4), 570) }

func compoundsThroughAMesh(l *lab) float64 {
	var cross *physics.Compound
	l.try(func() (err error) {
		cross, err = physics.NewCompound([]physics.Child{{Shape: box(0.6, 0.6, 4)}, {Shape: box(4, 0.2, 1)}})
		return err
	})
	return l.passing(l.sheet(60), cross, 2000)
}

func nearMiss(l *lab) float64 {
	l.open(space)
	l.add(physics.Static(box(1, 10, 1)))
	ball := l.add(thrown(physics.Sphere{Radius: 0.25}, vec{-20.9, 0, 0.77}, vec{200, 0, 0}))
	l.run(0.5)
	return l.state(ball).Velocity.X()
}

func elasticBall(position, velocity vec) physics.BodyDef {
	return made(thrown(physics.Sphere{Radius: 0.25}, position, velocity), 0, 1)
}

func crossingPaths(l *lab) float64 {
	l.open(space)
	east := l.add(elasticBall(vec{-20.7, 0, 0}, vec{200, 0, 0}))
	l.add(elasticBall(vec{0, 0, -20.7}, vec{0, 0, 200}))
	l.run(0.5)
	return l.state(east).Velocity.Z()
}

func fastBounce(l *lab) float64 {
	l.open(space)
	l.add(physics.Static(box(0.1, 20, 20)).At(vec{10, 0, 0}))
	ball := l.add(elasticBall(vec{0.4, 0, 0}, vec{100, 0, 0}))
	l.run(0.5)
	return -l.state(ball).Velocity.X()
}

func rebound(restitution, after float64) func(*lab) float64 {
	return func(l *lab) float64 {
		l.open(earth)
		l.add(floor())
		ball := l.add(made(thrown(physics.Sphere{Radius: 0.5}, vec{0, 5.5, 0}, vec{}), 0.5, restitution))
		l.run(after)
		return l.greatest(3, func() float64 { return l.state(ball).Position.Y() - 0.5 })
	}
}
