package conformance

import (
	"math"

	"github.com/hoverkit/hoverkit/physics"
)

var queryCases = []testCase{
	{"query/cast", 120, castFindsFirstTouch},
	{"query/cast-passes-by", 60, castPassesBy},
	{"query/cast-from-overlap", 40, castFromOverlap},
	{"query/overlap", 100, overlapTellsInFromOut},
	{"query/overlap-depth", 40, overlapMeasuresDepth},
	{"query/closest-on-solid", 80, closestPointOnSolid},
	{"query/closest-on-sheet", 20, closestPointOnSheet},
}

// target adds a solid or some ground, and picks a point of it with nothing beyond.
func (t *trial) target(w *world) (body physics.BodyID, point, normal vec) {
	pose := t.pose(10)
	if t.IntN(3) == 0 {
		ground := t.anyGround(20)
		ground.Surface = "ground"
		body = w.add(placed(ground, pose.Mul(ground.Pose())))
		return body, pose.Transform(vec{t.between(-4, 4), 0, t.between(-4, 4)}), pose.Rotation.Rotate(physics.Up)
	}
	body, normal = w.add(placed(physics.Static(t.noted(t.anySolid(t.between(0.5, 4)))), pose)), t.direction()
	return body, w.solid(body).farthest(normal), normal
}

func (w *world) isGround(target physics.BodyID) bool {
	return must(w.BodyDef(target)).Surface == "ground"
}

func castFindsFirstTouch(t *trial) {
	t.need(ShapeCasts)
	w := t.space()
	body, point, normal := t.target(w)
	shape := t.noted(t.anySolid(t.between(0.3, 3)))
	touch, back, distance := t.touching(shape, point, normal), t.around(normal, 1), t.scale("distance", 0.05, 100)
	if !w.isGround(body) {
		// Corners that meet at any other angle might only brush.
		back = solidOf(shape, touch).middleNear(point).Sub(w.solid(body).middleNear(point)).Normalize()
	}
	from := shifted(touch, back.Mul(distance))
	hit := must(w.CastShape(shape, from, back.Mul(-distance*t.between(1.1, 3)), physics.Filter{}))
	equal("the body", hit.Body, body)
	near("the distance", hit.Distance, distance, 0.002)
	near("the normal's length", hit.Normal.Len(), 1, 1e-5)
	atMost("the normal's part along the cast", -hit.Normal.Dot(back), 0.01)
	near("the point's distance from the shape", solidOf(shape, shifted(from, back.Mul(-distance))).distance(hit.Point), 0, 0.005)
	short := must(w.CastShape(shape, from, back.Mul(0.01-distance), physics.Filter{}))
	checkf(!short.Found(), "a cast that stops 1 cm short gave %+v", short)
}

func castPassesBy(t *trial) {
	t.need(ShapeCasts)
	w := t.space()
	_, point, normal := t.target(w)
	shape := t.noted(t.anySolid(t.between(0.3, 3)))
	path := t.across(normal).Mul(t.scale("length", 1, 100))
	from := shifted(t.touching(shape, point, normal), normal.Mul(t.scale("gap", 0.003, 0.1)).Sub(path.Mul(0.5)))
	hit := must(w.CastShape(shape, from, path, physics.Filter{}))
	checkf(!hit.Found(), "a cast that passes by gave %+v", hit)
}

// enclosing places a shape with the middle of its first piece at a point.
func (t *trial) enclosing(shape physics.Shape, point vec) physics.Pose {
	pose := physics.Pose{Rotation: t.rotation()}
	pose.Position = point.Sub(solidOf(shape, pose)[0].middle())
	return pose
}

func castFromOverlap(t *trial) {
	t.need(ShapeCasts)
	w := t.space()
	body, point, _ := t.target(w)
	shape := t.noted(t.anySolid(t.between(0.3, 3)))
	hit := must(w.CastShape(shape, t.enclosing(shape, point), t.point(5), physics.Filter{}))
	equal("the body", hit.Body, body)
	equal("the distance", hit.Distance, 0)
}

func overlapTellsInFromOut(t *trial) {
	t.need(Overlaps)
	w := t.space()
	body, point, normal := t.target(w)
	shape := t.noted(t.anySolid(t.between(0.3, 3)))
	apart := shifted(t.touching(shape, point, normal), normal.Mul(t.scale("gap", 0.002, 0.1)))
	equal("the number of hits while apart", len(must(w.Overlap(shape, apart, physics.Filter{}))), 0)
	pose := t.enclosing(shape, point)
	hits := must(w.Overlap(shape, pose, physics.Filter{}))
	equal("the number of hits while overlapping", len(hits), 1)
	equal("the body", hits[0].Body, body)
	checkf(hits[0].Distance < 0, "the distance is %g, not negative", hits[0].Distance)
}

func overlapMeasuresDepth(t *trial) {
	t.need(Overlaps)
	w := t.space()
	w.add(t.ground(oneOf(t, planeGround, boxGround, meshGround), 1, 200))
	shape, point := t.noted(t.anySolid(t.between(1, 3))), vec{t.between(10, 20), 0, t.between(-5, 5)}
	depth := t.scale("depth", 0.003, 0.05)
	hits := must(w.Overlap(shape, shifted(t.touching(shape, point, physics.Up), vec{0, -depth, 0}), physics.Filter{}))
	equal("the number of hits", len(hits), 1)
	near("the distance", hits[0].Distance, -depth, 0.001)
	nearVec("the normal", hits[0].Normal, physics.Up, 0.02)
	near("the point's height", hits[0].Point.Y(), 0, depth+0.001)
}

func closestPointOnSolid(t *trial) {
	t.need(ClosestPoints)
	w := t.space()
	def := placed(t.ofAnyMotion(t.noted(t.anySolid(3))), t.pose(10))
	shape := w.solid(w.add(def))
	for range 6 {
		point := def.Position.Add(t.point(oneOf(t, 0.7, 4)))
		want := max(shape.distance(point), 0)
		hit := must(w.ClosestPoint(point, want+0.01, physics.Filter{}))
		checkf(hit.Found(), "nothing was found, where the distance is %g", want)
		near("the distance", hit.Distance, want, 0.001)
		near("the distance to the point", hit.Point.Sub(point).Len(), want, 0.001)
		if want > 0.02 {
			near("the point's distance from the part named", shape[hit.Part].distance(hit.Point), 0, 0.001)
			nearVec("the normal", hit.Normal, point.Sub(hit.Point).Normalize(), 0.02)
			checkf(!must(w.ClosestPoint(point, want-0.01, physics.Filter{})).Found(), "a body out of reach was found")
		}
	}
}

func closestPointOnSheet(t *trial) {
	t.need(ClosestPoints)
	w := t.space()
	def := placed(physics.Static(t.noted(t.sheet(6, 12, hills))), t.pose(10))
	w.add(def)
	sheet := trianglesOf(def.Shape, def.Pose())
	for range 6 {
		point, want := def.Position.Add(t.point(8)), math.Inf(1)
		for _, face := range sheet {
			want = min(want, face.distance(point))
		}
		hit := must(w.ClosestPoint(point, 30, physics.Filter{}))
		near("the distance", hit.Distance, want, 0.001)
		near("the point's distance from the part named", sheet[hit.Part].distance(hit.Point), 0, 0.001)
	}
}
