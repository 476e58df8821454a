package conformance

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

var stackCases = []testCase{
	{"stack/tower", 12, towerStandsStill},
	{"stack/pyramid", 4, pyramidStandsStill},
	{"stack/mass-ratio", 8, heavyRestsOnLight},
	{"stack/overhang", 16, topplesOnlyPastTheEdge},
	{"stack/heap", 4, heapSettlesOnTheGround},
	{"stack/many-contacts", 1, keepsEveryContact},
}

func awake(def physics.BodyDef) physics.BodyDef {
	def.NeverSleeps = true
	return def
}

func (w *world) standsStill(defs []physics.BodyDef, seconds, tolerance float64) {
	var bodies []physics.BodyID
	for _, def := range defs {
		bodies = append(bodies, w.add(awake(def)))
	}
	top := len(defs) - 1
	w.run(seconds, func() { nearVec("the top box", w.state(bodies[top]).Position, defs[top].Position, tolerance) })
}

func (t *trial) tower(count int, side float64) (boxes []physics.BodyDef) {
	for i := range count {
		shift := t.point(0.025 * side)
		def := physics.Dynamic(cube(side), 3).At(vec{shift.X(), side * (0.5 + float64(i)), shift.Z()})
		def.Rotation = mgl64.QuatRotate(t.between(-0.1, 0.1), physics.Up)
		boxes = append(boxes, def)
	}
	return boxes
}

func towerStandsStill(t *trial) {
	w := t.open(physics.DefaultWorldDef(), t.rate(100, 120, 144, 240))
	w.add(t.anyGround(30))
	count, side := 5+t.IntN(6), t.scale("side", 0.7, 2)
	t.notef("%d boxes", count)
	w.standsStill(t.tower(count, side), 10, 0.03*side)
}

func pyramidStandsStill(t *trial) {
	w := t.open(physics.DefaultWorldDef(), t.rate(60, 120))
	w.add(t.anyGround(30))
	const rows = 7
	var boxes []physics.BodyDef
	for row := range rows {
		for i := range rows - row {
			place := vec{1.1 * (float64(i) + float64(row)/2), float64(row) + 0.5, t.between(-0.02, 0.02)}
			boxes = append(boxes, physics.Dynamic(cube(1), 2).At(place))
		}
	}
	w.standsStill(boxes, 4, 0.02)
}

func heavyRestsOnLight(t *trial) {
	def := physics.DefaultWorldDef()
	def.Iterations = 50
	w := t.open(def, t.rate(120, 144, 240))
	w.add(t.anyGround(30))
	boxes := t.tower(2, t.between(0.8, 2))
	boxes[1].Mass *= t.scale("ratio", 20, 100)
	w.standsStill(boxes, 5, 0.02)
}

func topplesOnlyPastTheEdge(t *trial) {
	w := t.earth()
	w.add(t.ground(oneOf(t, boxGround, meshGround), 4, 10))
	overhang := oneOf(t, -1, 1.0) * t.between(0.03, 0.2)
	t.notef("centre %.3g past the edge", overhang)
	plank := w.add(physics.Dynamic(physics.Box{Size: vec{2, 0.2, 1}}, 10).At(vec{5 + overhang, 0.1, t.between(-3, 3)}))
	w.run(3)
	equal("whether it fell", w.state(plank).Position.Y() < 0, overhang > 0)
}

func heapSettlesOnTheGround(t *trial) {
	w := t.open(physics.DefaultWorldDef(), t.rate(60, 120))
	w.add(physics.Static(room(2.5)).At(vec{0, 2.5, 0}))
	var bodies []physics.BodyID
	for i := range 27 {
		def := physics.Dynamic(t.anySolid(1), t.between(2, 10)).At(vec{float64(i%3 - 1), float64(i/9) + 0.6, float64(i/3%3 - 1)}.Mul(1.5))
		def.Rotation = t.rotation()
		bodies = append(bodies, w.add(def))
	}
	w.run(5)
	for _, body := range bodies {
		atLeast("the lowest point of "+body.String(), w.solid(body).lowest(), -0.01)
		atMost("the speed of "+body.String(), w.state(body).Velocity.Len(), 2)
	}
}

// More pairs than the fixed buffers of a stock engine hold.
func keepsEveryContact(t *trial) {
	w := t.open(physics.DefaultWorldDef(), 60)
	w.add(flatFloor())
	const side = 110
	for i := range side * side {
		w.add(physics.Dynamic(physics.Sphere{Radius: 0.4}, 1).At(vec{float64(i%side - side/2), 0.4, float64(i/side - side/2)}))
	}
	w.run(4*w.dt, func() { equal("the number of contacts", len(w.Contacts()), side*side) })
	for body := range w.Bodies() {
		atMost("a speed", w.state(body).Velocity.Len(), 0.05)
	}
}
