package conformance

import (
	"github.com/hoverkit/hoverkit/physics"
)

func sizeCases() []testCase {
	cases := []testCase{
		{"size/small", 16, func(t *trial) { restsAtItsSize(t, t.anyGround(4), t.scale("size", 0.03, 0.3)) }},
		{"size/large", 8, func(t *trial) { restsAtItsSize(t, t.anyGround(400), t.scale("size", 5, 30)) }},
		{"size/on-one-another", 24, restsOnAnother},
		{"size/concave", 8, compoundKeepsItsHollow},
		{"size/ball-in-a-bowl", 8, ballFindsTheBottom},
		{"size/overlap-parts-gently", 16, overlapPartsGently},
	}
	for _, kind := range groundKinds {
		cases = append(cases, testCase{"size/on-" + string(kind), 24, func(t *trial) {
			restsAtItsSize(t, t.ground(kind, 32, 60), t.scale("size", 0.3, 3))
		}})
	}
	return cases
}

// Round shapes may roll for ever, and must still do it at their true height.
func restsAtItsSize(t *trial, ground physics.BodyDef, size float64) {
	w := t.earth()
	w.add(ground)
	def := t.body(size)
	def.Rotation = t.rotation()
	body := w.add(standing(def, 0.05*size))
	energy := func() float64 { return w.energy(body)/def.Mass + gravity*w.centre(body).Y() }
	start := energy()
	w.run(3+size/2, func() { atMost("the energy a kilogram", energy(), start+gravity*0.005) })
	near("the lowest point", w.solid(body).lowest(), 0, 0.003*max(1, size/3))
}

func restsOnAnother(t *trial) {
	w := t.earth()
	w.add(flatFloor())
	height := t.between(0.3, 1)
	w.add(physics.Dynamic(t.noted(t.flatTopped(3, height)), 50).At(vec{0, height / 2, 0}))
	def := physics.Dynamic(t.noted(t.flatTopped(1, 0.5)), t.between(5, 50)).At(t.point(0.5))
	def.Rotation = t.heading()
	def = standing(def, height)
	top := w.add(standing(def, height+0.01))
	w.run(2)
	nearVec("the upper body", w.state(top).Position, def.Position, 0.005)
}

// flatTopped is a box, or a cylinder, hull or compound with the same bounds.
func (t *trial) flatTopped(width, height float64) physics.Shape {
	size := vec{width, height, width}
	switch kind := t.IntN(4); {
	case kind == 0 && t.has(Cylinders):
		return physics.Cylinder{Radius: width / 2, Height: height}
	case kind == 1 && t.has(Hulls):
		var corners []vec
		for i := range 8 {
			corners = append(corners, vec{(float64(i&1) - 0.5) * width, (float64(i>>1&1) - 0.5) * height, (float64(i>>2) - 0.5) * width})
		}
		return must(physics.NewHull(corners))
	case kind == 2 && t.has(Compounds):
		half := physics.Box{Size: vec{width / 2, height, width}}
		return must(physics.NewCompound([]physics.Child{
			{Shape: half, Pose: at(vec{-width / 4, 0, 0})}, {Shape: half, Pose: at(vec{width / 4, 0, 0})},
		}))
	}
	return physics.Box{Size: size}
}

func compoundKeepsItsHollow(t *trial) {
	t.need(Compounds)
	w := t.earth()
	w.add(t.anyGround(30))
	pieces := []physics.Child{{Shape: physics.Box{Size: vec{3, 0.2, 3}}, Pose: at(vec{0, 1.1, 0})}}
	for _, foot := range []vec{{1.2, 0.5, 1.2}, {-1.2, 0.5, 1.2}, {1.2, 0.5, -1.2}, {-1.2, 0.5, -1.2}} {
		pieces = append(pieces, physics.Child{Shape: physics.Box{Size: vec{0.2, 1, 0.2}}, Pose: at(foot)})
	}
	table := w.add(physics.Dynamic(must(physics.NewCompound(pieces)), 20))
	velocity := vec{t.scale("speed", 3, 8), 0, 0}
	ball := w.add(made(moving(physics.Dynamic(physics.Sphere{Radius: 0.45}, 5), velocity), 0, 0).At(vec{-3, 0.45, 0}))
	w.run(1.8)
	nearVec("the velocity of the ball that went under", w.state(ball).Velocity, velocity, 0.01)
	nearVec("the table", w.state(table).Position, vec{}, 0.003)
}

// In a V of slope s, a ball of radius r rests with its centre r·√(1+s²) above the crease.
func ballFindsTheBottom(t *trial) {
	w := t.earth()
	slope, radius := t.between(0.3, 2), t.between(0.2, 1)
	valley := func(x, _ float64) float64 { return slope * max(x, -x) }
	w.add(physics.Static(must(physics.NewMesh(grid(4, 10, valley)))))
	height := radius * vec{1, slope, 0}.Len()
	ball := w.add(physics.Dynamic(physics.Sphere{Radius: radius}, 2).At(vec{0, height + 0.1, t.between(-2, 2)}))
	w.run(2)
	near("the height", w.state(ball).Position.Y(), height, 0.004)
}

func overlapPartsGently(t *trial) {
	w := t.earth()
	w.add(flatFloor())
	def := physics.Dynamic(t.noted(t.flatTopped(1, 1)), 10)
	body := w.add(standing(def, -t.scale("overlap", 0.02, 0.4)))
	w.run(2, func() { atMost("the height that it was thrown", w.solid(body).lowest(), 0.02) })
	near("the lowest point", w.solid(body).lowest(), 0, 0.003)
}
