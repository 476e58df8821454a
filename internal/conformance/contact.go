package conformance

import (
	"cmp"
	"math"
	"slices"

	"github.com/hoverkit/hoverkit/physics"
)

var contactCases = []testCase{
	{"contact/impact", 40, describesAnImpact},
	{"contact/weight", 24, reportsTheWeightItBears},
	{"contact/only-when-touching", 24, reportsNothingAcrossAGap},
	{"contact/parts-and-surfaces", 12, namesPartsAndSurfaces},
	{"contact/well-formed", 8, contactsAreWellFormed},
}

// toward is a contact's normal as it points at one of its bodies.
func toward(c physics.Contact, body physics.BodyID) vec {
	if c.A == body {
		return c.Normal
	}
	return c.Normal.Mul(-1)
}

func describesAnImpact(t *trial) {
	w := t.space()
	radius, speed, restitution := t.between(0.2, 1), t.scale("speed", 3, 500), oneOf(t, 0.5, 1)
	def := made(moving(physics.Dynamic(physics.Sphere{Radius: radius}, 4), vec{0, -speed, 0}), 0, restitution)
	def.Position = vec{0.4, radius + speed*w.dt*t.between(0.2, 3), 0.9}
	var ball physics.BodyID
	if ground := t.anyGround(30); t.IntN(2) == 0 {
		ball, _ = w.add(def), w.add(ground)
	} else {
		_, ball = w.add(ground), w.add(def)
	}
	var events []physics.ContactEvent
	var impulse, closing float64
	w.run(12*w.dt, func() {
		events = append(events, w.ContactEvents()...)
		for _, c := range w.Contacts() {
			impulse, closing = impulse+c.Impulse, max(closing, c.ClosingSpeed)
		}
	})
	checkf(len(events) == 2 && events[0].Began && !events[1].Began, "the events are %+v", events)
	nearVec("the normal", toward(events[0].Contact, ball), physics.Up, 0.01)
	nearVec("the point", events[0].Point, vec{0.4, 0, 0.9}, 0.05)
	near("the closing speed", closing, speed, 0.01*speed)
	near("the closing speed as it began", events[0].ClosingSpeed, speed, 0.01*speed)
	near("the impulse", impulse, (1+restitution)*def.Mass*speed, 0.02*def.Mass*speed)
}

func reportsTheWeightItBears(t *trial) {
	w := t.earth()
	w.add(t.anyGround(30))
	def := awake(t.slab(0.5))
	w.add(def)
	began := 0
	w.run(1, func() { began += len(w.ContactEvents()) })
	equal("the number of events", began, 1)
	var impulse float64
	for _, c := range w.Contacts() {
		impulse += c.Impulse
		near("the point's height", c.Point.Y(), 0, 0.005)
		atMost("the depth", c.Depth, 0.003)
	}
	near("the impulse, as a share of the weight", impulse/(def.Mass*gravity*w.dt), 1, 0.02)
}

func reportsNothingAcrossAGap(t *trial) {
	w := t.space()
	_, point, normal := t.target(w)
	def := awake(t.body(1))
	w.add(placed(def, shifted(t.touching(def.Shape, point, normal), normal.Mul(t.scale("gap", 0.003, 0.05)))))
	w.run(3*w.dt, func() { equal("the number of contacts", len(w.Contacts()), 0) })
}

func namesPartsAndSurfaces(t *trial) {
	w := t.earth()
	def := grid(4, 20, level)
	def.Surfaces = []string{"ice", ""}
	for range def.Triangles {
		def.TriangleSurfaces = append(def.TriangleSurfaces, uint16(t.IntN(2)))
	}
	mesh := must(physics.NewMesh(def))
	ground, part := physics.Static(mesh), t.IntN(mesh.NumTriangles())
	ground.Surface = "stone"
	w.add(ground)
	corners := mesh.Triangle(part)
	ball, child := physics.Sphere{Radius: 0.3}, 0
	body := physics.Dynamic(ball, 1).At(corners[0].Add(corners[1]).Add(corners[2]).Mul(1.0 / 3))
	if body.Surface = "rubber"; t.has(Compounds) {
		body.Shape, child = must(physics.NewCompound([]physics.Child{{Shape: ball, Pose: at(physics.Up)}, {Shape: ball}})), 1
	}
	w.add(standing(body, 0))
	w.run(3 * w.dt)
	equal("the number of contacts", len(w.Contacts()), 1)
	c := w.Contacts()[0]
	equal("the parts", [2]int{c.PartA, c.PartB}, [2]int{part, child})
	equal("the surfaces", [2]string{c.SurfaceA, c.SurfaceB}, [2]string{cmp.Or(mesh.Surface(part), "stone"), "rubber"})
}

func contactsAreWellFormed(t *trial) {
	w := t.open(physics.DefaultWorldDef(), 60)
	t.jumble(w)
	touching := map[[2]physics.BodyID]bool{}
	w.run(2, func() {
		checkf(slices.IsSortedFunc(w.Contacts(), func(x, y physics.Contact) int {
			return cmp.Or(x.A.Index()-y.A.Index(), x.B.Index()-y.B.Index())
		}), "the contacts are out of order")
		for _, c := range w.Contacts() {
			checkf(c.A.Index() < c.B.Index() && c.Depth >= 0 && c.Impulse >= 0 && math.Abs(c.Normal.Len()-1) < 1e-4 &&
				!math.IsNaN(c.Point.Len()+c.ClosingSpeed), "a contact is %+v", c)
			checkf(max(must(w.Motion(c.A)), must(w.Motion(c.B))) == physics.MotionDynamic, "neither body of a contact is dynamic")
		}
		for _, event := range w.ContactEvents() {
			pair := [2]physics.BodyID{event.A, event.B}
			checkf(touching[pair] != event.Began, "two events running of %v have Began %v", pair, event.Began)
			touching[pair] = event.Began
		}
	})
	atLeast("the number of pairs that touched", float64(len(touching)), 10)
}
