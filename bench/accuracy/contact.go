package main

import (
	"math"

	"github.com/hoverkit/hoverkit/physics"
)

const slope = 25 * math.Pi / 180

var contactExperiments = []experiment{
	{"Frictionless box at 30 m/s over a flat mesh: its speed after 2 s, m/s", 30, 0.03, glide(meshFloor)},
	{"The same over the seams of 35 small meshes, m/s", 30, 0.03, glide(tiledFloor)},
	{"The same over a flat heightfield, m/s", 30, 0.03, glide(fieldFloor)},
	{"Slab at 10 m/s with friction 0.5: its slide, m", 10 * 10 / (2 * 0.5 * gravity), 0.2, slide(vec{})},
	{"The same 1,000,000 km from the origin, m", 10 * 10 / (2 * 0.5 * gravity), 0.2, slide(vec{6e8, 0, 8e8})},
	{"Slab on a 25° slope with 10% of friction to spare: its creep in 3 s, mm", 0, 2, creep},
	{"Ball on that slope: its speed after 3 s, m/s", 5.0 / 7 * gravity * math.Sin(slope) * 3, 0.03, roll},
	{"One-metre cube as a convex hull: its centre's height at rest, mm", 500, 3, restHeight},
	{"Ten cubes stacked up to 2 cm askew: the top one's sway in 20 s, mm", 0, 20, sway},
	{"100 kg on 1 kg, at 50 iterations: how far it strays in 10 s, mm", 0, 10, massRatio},
	{"Crate 1 m from the stern of a deck at 550 m/s: its shift in 3 s, m", 0, 0.02, deckCargo},
}

func meshFloor(l *lab) { l.add(physics.Static(l.sheet(40))) }

func tiledFloor(l *lab) {
	tile := l.sheet(5)
	for i := range 35 {
		l.add(physics.Static(tile).At(vec{float64(10 * (i%7 - 3)), 0, float64(10 * (i/7 - 2))}))
	}
}

func fieldFloor(l *lab) {
	l.try(func() error {
		def := physics.HeightfieldDef{Columns: 41, Rows: 41, Heights: make([]float64, 41*41), Width: 80, Depth: 80}
		field, err := physics.NewHeightfield(def)
		if err == nil {
			_, err = l.world.AddBody(physics.Static(field))
		}
		return err
	})
}

func glide(layFloor func(*lab)) func(*lab) float64 {
	return func(l *lab) float64 {
		l.open(earth)
		layFloor(l)
		crate := l.add(made(thrown(box(1, 1, 1), vec{-30, 0.5, 0.3}, vec{30, 0, 1}), 0, 0))
		l.run(2)
		return l.state(crate).Velocity.X()
	}
}

func slide(origin vec) func(*lab) float64 {
	return func(l *lab) float64 {
		l.open(earth)
		l.add(floor().At(origin))
		start := origin.Add(vec{0, 0.25, 0})
		slab := l.add(thrown(box(1, 0.5, 1), start, vec{6, 0, 8}))
		l.run(4)
		return l.state(slab).Position.Sub(start).Len()
	}
}

// onSlope tilts gravity, and lets a body go for 3 s.
func (l *lab) onSlope(shape physics.Shape, height, friction float64) physics.State {
	l.open(vec{gravity * math.Sin(slope), -gravity * math.Cos(slope), 0})
	l.add(made(floor(), friction, 0))
	body := l.add(made(thrown(shape, vec{0, height, 0}, vec{}), friction, 0))
	l.run(3)
	return l.state(body)
}

func creep(l *lab) float64 {
	return 1000 * math.Abs(l.onSlope(box(1, 0.5, 1), 0.25, 1.1*math.Tan(slope)).Position.X())
}

func roll(l *lab) float64 { return l.onSlope(physics.Sphere{Radius: 0.5}, 0.5, 1).Velocity.X() }

func restHeight(l *lab) float64 {
	var corners []vec
	for i := range 8 {
		corners = append(corners, vec{float64(i&1) - 0.5, float64(i>>1&1) - 0.5, float64(i>>2) - 0.5})
	}
	var hull *physics.Hull
	l.try(func() (err error) { hull, err = physics.NewHull(corners); return err })
	l.open(earth)
	l.add(floor())
	cube := l.add(thrown(hull, vec{0, 0.7, 0}, vec{}))
	l.run(3)
	return 1000 * l.state(cube).Position.Y()
}

// straying stacks wakeful cubes, and gives the top one's greatest move in millimetres.
func (l *lab) straying(masses []float64, askew, seconds float64) float64 {
	l.add(floor())
	var top physics.BodyID
	for i, mass := range masses {
		shift := func() float64 { return askew * (2*l.random.Float64() - 1) }
		def := physics.Dynamic(box(1, 1, 1), mass).At(vec{shift(), 0.5 + float64(i), shift()})
		def.NeverSleeps = true
		top = l.add(def)
	}
	start := l.state(top).Position
	return 1000 * l.greatest(seconds, func() float64 { return l.state(top).Position.Sub(start).Len() })
}

func sway(l *lab) float64 {
	l.open(earth)
	return l.straying([]float64{1, 1, 1, 1, 1, 1, 1, 1, 1, 1}, 0.02, 20)
}

func massRatio(l *lab) float64 {
	l.openWith(physics.WorldDef{Gravity: earth, Iterations: 50, Threads: 1})
	return l.straying([]float64{1, 100}, 0, 10)
}

func deckCargo(l *lab) float64 {
	l.open(earth)
	def, place := physics.Kinematic(box(20, 1, 40)), vec{0, 1, 19}
	def.Velocity = physics.Forward.Mul(550)
	deck, crate := l.add(def), l.add(thrown(box(1, 1, 1), place, def.Velocity))
	l.run(3)
	return l.state(crate).Position.Sub(l.state(deck).Position).Sub(place).Len()
}
