package conformance

import (
	"slices"

	"github.com/hoverkit/hoverkit/physics"
)

var filterCases = []testCase{
	{"filter/queries", 60, queriesObeyFilters},
	{"filter/triangle-surfaces", 8, filtersSeeEachTriangle},
	{"filter/layers", 24, layersPassThrough},
	{"filter/liquid", 8, liquidsCollideWithNothing},
}

// sees is the Filter's documentation, as code.
func sees(f physics.Filter, id physics.BodyID, def physics.BodyDef) bool {
	return id != f.Exclude && def.Layers&f.Ignores == 0 && (f.Sensors || !def.Sensor) && (f.Liquids || !def.Liquid) &&
		slices.Contains(f.Surfaces, def.Surface) == f.OnlySurfaces
}

// lookDown gives the nearest hit of each kind of query that the engine has, from
// above a point and reaching 20 m down.
func (t *trial) lookDown(w *world, from vec, filter physics.Filter) map[string]physics.Hit {
	ray, ball := physics.Ray{Origin: from, Direction: vec{0, -1, 0}, Length: 20}, physics.Sphere{Radius: 0.1}
	hits := map[string]physics.Hit{"ray": must(w.CastRay(ray, filter))}
	if t.has(AllHits) {
		hits["all-hits ray"] = append(must(w.CastRayAll(ray, filter)), physics.Hit{})[0]
	}
	if t.has(ShapeCasts) {
		hits["shape cast"] = must(w.CastShape(ball, at(from), vec{0, -20, 0}, filter))
	}
	if t.has(ClosestPoints) {
		hits["closest point"] = must(w.ClosestPoint(from, 20, filter))
	}
	return hits
}

func queriesObeyFilters(t *trial) {
	w := t.space()
	filter := physics.Filter{
		Ignores: oneOf[uint32](t, 0, 1, 1<<31), Surfaces: oneOf(t, nil, []string{"ice"}, []string{"mud", "ice"}, []string{""}),
		OnlySurfaces: t.IntN(3) == 0, Liquids: t.IntN(2) == 0, Sensors: t.IntN(2) == 0,
	}
	var seen []physics.BodyID
	for i := range 6 {
		def := physics.Static(physics.Box{Size: vec{4, 1, 4}}).At(vec{0, float64(-2 - 2*i), 0})
		def.Layers, def.Surface = oneOf[uint32](t, 0, 1, 2, 1<<31), oneOf(t, "", "ice", "mud")
		kind := t.IntN(4)
		def.Sensor, def.Liquid = kind == 0 && t.has(Sensors), kind == 1 && t.has(Liquids)
		id := w.add(def)
		if filter.Exclude == 0 && t.IntN(4) == 0 {
			filter.Exclude = id
		}
		if sees(filter, id, def) {
			seen = append(seen, id)
		}
	}
	t.notef("%+v", filter)
	for query, hit := range t.lookDown(w, vec{}, filter) {
		equal("the body found by a "+query, hit.Body, append(seen, 0)[0])
	}
	if t.has(Overlaps) {
		var found []physics.BodyID
		for _, hit := range must(w.Overlap(physics.Box{Size: vec{1, 40, 1}}, physics.Pose{}, filter)) {
			found = append(found, hit.Body)
		}
		checkf(slices.Equal(slices.Sorted(slices.Values(found)), seen), "an overlap found %v, not %v", found, seen)
	}
}

// One mesh has three storeys: ice, then the body's own surface, then mud.
func filtersSeeEachTriangle(t *trial) {
	w := t.space()
	def := physics.MeshDef{Surfaces: []string{"ice", "", "mud"}}
	for storey := range uint32(3) {
		y := -2 - 2*float64(storey)
		def.Vertices = append(def.Vertices, vec{-9, y, -5}, vec{9, y, -5}, vec{0, y, 9})
		def.Triangles = append(def.Triangles, [3]uint32{3 * storey, 3*storey + 1, 3*storey + 2})
		def.TriangleSurfaces = append(def.TriangleSurfaces, uint16(storey))
	}
	building := physics.Static(must(physics.NewMesh(def)))
	building.Surface = "stone"
	w.add(building)
	for _, example := range []struct {
		filter physics.Filter
		want   string
	}{
		{physics.Filter{}, "ice"},
		{physics.Filter{Surfaces: []string{"ice"}}, "stone"},
		{physics.Filter{Surfaces: []string{"stone"}}, "ice"},
		{physics.Filter{Surfaces: []string{"stone", "ice"}}, "mud"},
		{physics.Filter{Surfaces: []string{"mud"}, OnlySurfaces: true}, "mud"},
		{physics.Filter{Surfaces: []string{"stone"}, OnlySurfaces: true}, "stone"},
		{physics.Filter{Surfaces: []string{"sand"}, OnlySurfaces: true}, ""},
	} {
		for query, hit := range t.lookDown(w, t.point(1), example.filter) {
			checkf(hit.Surface == example.want, "a %s with %+v found %q, not %q", query, example.filter, hit.Surface, example.want)
		}
	}
}

func layersPassThrough(t *trial) {
	w := t.space()
	bits := func() uint32 { return oneOf[uint32](t, 0, 1, 1<<31, 1|1<<31) }
	wall := t.ofAnyMotion(physics.Box{Size: vec{0.5, 5, 5}})
	ball := moving(physics.Dynamic(physics.Sphere{Radius: 0.3}, 1), vec{oneOf(t, 3.0, 15), 0, 0}).At(vec{-1, 0, 0})
	wall.Layers, wall.Ignores, ball.Layers, ball.Ignores = bits(), bits(), bits(), bits()
	w.add(wall)
	body, touched := w.add(ball), false
	w.run(0.5, func() { touched = touched || len(w.Contacts()) > 0 })
	passes := wall.Layers&ball.Ignores != 0 || ball.Layers&wall.Ignores != 0
	equal("whether they touched", touched, !passes)
	equal("whether it kept its speed", w.state(body).Velocity.X() > 0.99*ball.Velocity.X(), passes)
}

func liquidsCollideWithNothing(t *trial) {
	t.need(Liquids)
	w := t.earth()
	water := t.anyGround(20)
	water.Liquid = true
	w.add(water)
	body := w.add(standing(t.body(1), 0.1))
	elapsed := w.run(1, func() { equal("the number of reports", len(w.Contacts())+len(w.SensorEvents()), 0) })
	near("the speed", w.state(body).Velocity.Len(), gravity*elapsed, t.rounding(10))
}
