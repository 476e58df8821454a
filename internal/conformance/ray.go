package conformance

import (
	"math"
	"slices"

	"github.com/hoverkit/hoverkit/physics"
)

var rayCases = []testCase{
	{"ray/solids", 60, raysMeetSolids},
	{"ray/sheets", 12, raysMeetSheets},
	{"ray/plane", 16, raysMeetPlanes},
	{"ray/watertight", 12, raysNeverSlip},
	{"ray/along-axes", 8, raysAlongAxes},
	{"ray/ties", 8, lowestWinsATie},
	{"ray/long", 16, longRaysStayExact},
	{"ray/sees-moves", 16, raysSeeMovesAtOnce},
	{"ray/all-hits", 24, findsEveryCrossing},
}

func (t *trial) rayToward(target vec, reach float64) physics.Ray {
	direction, back := t.direction(), t.between(0, reach)
	return physics.Ray{Origin: target.Sub(direction.Mul(back)), Direction: direction, Length: t.between(0.5, 2) * reach}
}

// ofAnyMotion is static, kinematic or dynamic.
func (t *trial) ofAnyMotion(shape physics.Shape) physics.BodyDef {
	return oneOf(t, physics.Static(shape), physics.Kinematic(shape), physics.Dynamic(shape, 3))
}

// entries lists where a ray enters each piece, and whether all are certain.
func entries(s solid, ray physics.Ray) (distances []float64, allCertain bool) {
	allCertain = true
	for _, p := range s {
		distance, certain := p.entry(ray)
		distances, allCertain = append(distances, distance), allCertain && certain
	}
	return distances, allCertain
}

func raysMeetSolids(t *trial) {
	w := t.space()
	size := t.scale("size", 0.2, 8)
	def := placed(t.ofAnyMotion(t.noted(t.anySolid(size))), t.pose(20))
	body := w.add(def)
	shape := w.solid(body)
	for range 12 {
		ray := t.rayToward(def.Position.Add(t.point(0.4*size)), 3*size)
		distances, certain := entries(shape, ray)
		// From inside one piece of a compound, the contract leaves the others open.
		if !certain || len(shape) > 1 && shape.distance(ray.Origin) < 0 {
			continue
		}
		hit, want := must(w.CastRay(ray, physics.Filter{})), slices.Min(distances)
		checkf(hit.Found() == !math.IsInf(want, 1), "%+v gave %+v, where the distance is %g", ray, hit, want)
		if !hit.Found() {
			continue
		}
		equal("the body", hit.Body, body)
		near("the distance", hit.Distance, want, t.fine()*max(1, size))
		near("the distance to the part named", distances[hit.Part], want, t.fine()*max(1, size))
		nearVec("the point", hit.Point, ray.Origin.Add(ray.Direction.Mul(hit.Distance)), t.fine())
		t.checkNormal(shape[hit.Part], hit)
	}
}

// A normal is right if nothing of the piece lies beyond the plane that it makes.
func (t *trial) checkNormal(p piece, hit physics.Hit) {
	near("the normal's length", hit.Normal.Len(), 1, 1e-5)
	atMost("the body's reach past the normal's plane", p.farthest(hit.Normal).Sub(hit.Point).Dot(hit.Normal), 1e-3)
}

func crossings(sheet []triangle, ray physics.Ray) (distances []float64) {
	for _, face := range sheet {
		distances = append(distances, face.crossing(ray))
	}
	return distances
}

func raysMeetSheets(t *trial) {
	w := t.space()
	def := placed(physics.Static(t.noted(t.sheet(3+t.IntN(10), 20, hills))), t.pose(20))
	w.add(def)
	sheet := trianglesOf(def.Shape, def.Pose())
	for range 40 {
		ray := t.rayToward(def.Pose().Transform(vec{t.between(-11, 11), 0, t.between(-11, 11)}), 10)
		distances := crossings(sheet, ray)
		hit, want := must(w.CastRay(ray, physics.Filter{})), slices.Min(distances)
		checkf(hit.Found() == !math.IsInf(want, 1), "%+v gave %+v, where the distance is %g", ray, hit, want)
		if hit.Found() {
			face := sheet[slices.Index(distances, want)]
			near("the distance", hit.Distance, want, t.fine()/math.Abs(face.normal().Dot(ray.Direction)))
			atMost("the point's distance from the part named", sheet[hit.Part].distance(hit.Point), t.fine())
			nearVec("the normal", hit.Normal, sheet[hit.Part].facing(ray.Origin), 10*t.fine())
		}
	}
}

func raysMeetPlanes(t *trial) {
	w := t.space()
	local, pose := t.direction(), t.pose(20)
	w.add(placed(physics.Static(physics.Plane{Normal: local.Mul(3)}), pose))
	normal := pose.Rotation.Rotate(local)
	target, back := pose.Position.Add(t.across(normal).Mul(t.scale("offset", 1, 300))), t.around(normal, 1.2)
	hit := w.ray(target.Add(back.Mul(5)), back.Mul(-1), 6)
	near("the distance", hit.Distance, 5, t.fine())
	nearVec("the normal", hit.Normal, normal, t.fine())
	checkf(!w.ray(target.Add(back.Mul(5)), back.Mul(-1), 4.99).Found(), "a ray that stops short hit")
	checkf(!w.ray(target.Sub(back), back, 6).Found(), "a ray from inside hit")
}

func raysNeverSlip(t *trial) {
	w := t.space()
	def := placed(physics.Static(t.noted(t.sheet(8, 20, hills))), oneOf(t, at(vec{}), t.pose(20)))
	w.add(def)
	up := def.Rotation.Rotate(physics.Up)
	for _, face := range trianglesOf(def.Shape, def.Pose()) {
		for _, target := range []vec{face[0], face[1].Add(face[2].Sub(face[1]).Mul(oneOf(t, 0.5, t.Float64())))} {
			if local := def.Pose().Local(at(target)).Position; max(math.Abs(local.X()), math.Abs(local.Z())) > 9.9 {
				continue
			}
			back := oneOf(t, up, t.around(up, 0.5)).Mul(oneOf(t, 1.0, -1.0))
			near("the distance to an edge or corner", w.ray(target.Add(back.Mul(3)), back.Mul(-1), 6).Distance, 3, t.fine())
		}
	}
}

// Rays with zero components divide by zero in careless slab and cylinder tests.
func raysAlongAxes(t *trial) {
	w := t.space()
	shape := t.noted(oneOf(t, t.flatTopped(2, 3), t.convex(2)))
	body := w.solid(w.add(physics.Static(shape)))
	for _, back := range []vec{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}} {
		ray := physics.Ray{Origin: back.Mul(4), Direction: back.Mul(-1), Length: 8}
		if distances, certain := entries(body, ray); certain {
			near("the distance", must(w.CastRay(ray, physics.Filter{})).Distance, slices.Min(distances), t.fine())
		}
	}
}

func lowestWinsATie(t *trial) {
	w := t.space()
	def := physics.Static(t.noted(oneOf(t, t.anySolid(2), t.sheet(4, 8, hills))))
	first := w.add(def)
	for range 5 {
		w.add(def)
	}
	succeed(w.RemoveBody(first))
	last := w.add(def)
	lowest := slices.Collect(w.Bodies())[0]
	t.notef("%v added last", last)
	for range 20 {
		if hit := must(w.CastRay(t.rayToward(t.point(0.3), 5), physics.Filter{})); hit.Found() {
			equal("the body", hit.Body, lowest)
		}
	}
}

func longRaysStayExact(t *trial) {
	w := t.space()
	size := t.scale("size", 100, 10000)
	w.add(physics.Static(cube(size)).At(vec{0, -size / 2, 0}))
	target, back := vec{t.between(-0.4, 0.4) * size, 0, t.between(-0.4, 0.4) * size}, t.around(physics.Up, 1)
	for _, distance := range []float64{1.5, size} {
		hit := w.ray(target.Add(back.Mul(distance)), back.Mul(-1), 2*distance)
		near("the distance", hit.Distance, distance, t.fine()*max(1, size/500))
		nearVec("the normal", hit.Normal, physics.Up, t.fine())
	}
}

func raysSeeMovesAtOnce(t *trial) {
	w := t.space()
	def := t.ofAnyMotion(physics.Sphere{Radius: 1})
	body := w.add(def)
	sees := func(when string) {
		back := t.direction()
		near("the distance "+when, w.ray(w.state(body).Position.Add(back.Mul(3)), back.Mul(-1), 2.1).Distance, 2, t.fine())
	}
	sees("after adding")
	succeed(w.Teleport(body, at(t.direction().Mul(50))))
	sees("after a teleport")
	checkf(!w.ray(vec{0, 3, 0}, vec{0, -1, 0}, 6).Found(), "a ray hit the place that it left")
	if def.Motion != physics.MotionStatic {
		succeed(w.SetVelocity(body, t.point(300), vec{}))
	}
	w.step()
	sees("after a step")
	place := w.state(body).Position
	succeed(w.RemoveBody(body))
	checkf(!w.ray(place.Add(vec{0, 3, 0}), vec{0, -1, 0}, 6).Found(), "a ray hit a removed body")
}

func findsEveryCrossing(t *trial) {
	t.need(AllHits)
	w := t.space()
	ray := physics.Ray{Origin: vec{-12, 0.1, 0}, Direction: t.around(physics.Right, 0.02), Length: 24}
	land := placed(physics.Static(t.sheet(12, 20, hills)), physics.Pose{Rotation: t.heading()})
	w.add(land)
	want := crossings(trianglesOf(land.Shape, land.Pose()), ray)
	for i := range 5 {
		body := w.add(placed(physics.Static(t.anySolid(2)), shifted(t.pose(0.4), vec{float64(3*i - 6), 0, 0})))
		distances, certain := entries(w.solid(body), ray)
		if want = append(want, distances...); !certain {
			panic(skipped{})
		}
	}
	want = slices.DeleteFunc(want, func(distance float64) bool { return math.IsInf(distance, 1) })
	slices.Sort(want)
	hits := must(w.CastRayAll(ray, physics.Filter{}))
	var got []float64
	for _, hit := range hits {
		got = append(got, hit.Distance)
		atMost("a normal's part along the ray", hit.Normal.Dot(ray.Direction), 0)
	}
	checkf(slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 20*t.fine() }),
		"the distances are %.6g, not %.6g", got, want)
}
