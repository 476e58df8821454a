package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// triangulate covers a polygon, which may be concave or reach a hole along a
// doubled edge, with len(corners)-2 triangles.
func triangulate(vertices []mgl64.Vec3, corners []uint32, emit func([3]uint32)) {
	if len(corners) == 3 {
		emit([3]uint32(corners))
		return
	}
	var small [8]corner // keeps ordinary faces off the heap
	ring := flatten(small[:0], vertices, corners)
	if !ring.convex() {
		ring.clipEars(func(a, b, c int) { emit([3]uint32{corners[a], corners[b], corners[c]}) })
		return
	}
	for i := 2; i < len(corners); i++ {
		emit([3]uint32{corners[0], corners[i-1], corners[i]})
	}
}

// ring is an anticlockwise polygon in a plane, as a linked list.
type ring []corner

type corner struct {
	at             mgl64.Vec2
	previous, next int
	clipped        bool
}

// flatten views the polygon along the axis nearest to its normal.
func flatten(r ring, vertices []mgl64.Vec3, corners []uint32) ring {
	var normal mgl64.Vec3
	origin, count := vertices[corners[0]], len(corners)
	for i := 2; i < count; i++ {
		normal = normal.Add(vertices[corners[i-1]].Sub(origin).Cross(vertices[corners[i]].Sub(origin)))
	}
	axis := 0
	for other := range normal {
		if math.Abs(normal[other]) > math.Abs(normal[axis]) {
			axis = other
		}
	}
	u, v := (axis+1)%3, (axis+2)%3
	if normal[axis] < 0 {
		u, v = v, u
	}
	for i, index := range corners {
		point := vertices[index].Sub(origin)
		r = append(r, corner{at: mgl64.Vec2{point[u], point[v]}, previous: (i + count - 1) % count, next: (i + 1) % count})
	}
	return r
}

// turn is twice the area of a triangle, positive if it is anticlockwise.
func turn(a, b, c mgl64.Vec2) float64 {
	return float64((b[0]-a[0])*(c[1]-a[1])) - float64((b[1]-a[1])*(c[0]-a[0])) // not fused, so that 0 is exact
}

func (r ring) turnAt(i int) float64 { return turn(r[r[i].previous].at, r[i].at, r[r[i].next].at) }

func (r ring) convex() bool {
	for i := range r {
		if r.turnAt(i) <= 0 {
			return false
		}
	}
	return true
}

// clipEars tests a corner again only when a neighbour goes, since nothing else
// can make it an ear. That keeps the work within the square of the corners.
func (r ring) clipEars(emit func(a, b, c int)) {
	var slack float64 // a turn that rounding could explain
	var repeats, others []int
	for i := range r {
		if slack = max(slack, 1e-11*r[i].at.LenSqr()); r[i].at == r[r[i].next].at {
			repeats = append(repeats, i)
		} else {
			others = append(others, i)
		}
	}
	pending := slices.Concat(repeats, others) // repeats first, since they hide which way the outline turns
	last := 0
	for left := len(r); left > 2; {
		var tip int
		if len(pending) == 0 {
			tip = r.flattest(last) // the outline crosses itself
		} else if tip, pending = pending[0], pending[1:]; r[tip].clipped || !r.isEar(tip, slack) {
			continue
		}
		before, after := r[tip].previous, r[tip].next
		emit(before, tip, after)
		r[before].next, r[after].previous, r[tip].clipped = after, before, true
		pending, last = append(pending, before, after), after
		left--
	}
}

func (r ring) isEar(tip int, slack float64) bool {
	before, after := r[tip].previous, r[tip].next
	a, b, c := r[before].at, r[tip].at, r[after].at
	if area := turn(a, b, c); area <= slack {
		return area >= -slack && b.Sub(a).Dot(c.Sub(b)) <= slack // a repeated corner, or a spike of no width
	}
	for i := r[after].next; i != before; i = r[i].next {
		p := r[i].at
		if min(turn(c, a, p), turn(a, b, p), turn(b, c, p)) >= -slack && p != a && p != c && r.turnAt(i) <= slack &&
			(p != b || r.entersAt(i, a, b, c)) {
			return false
		}
	}
	return true
}

// entersAt says whether an edge of corner i, which lies on b, runs into the triangle.
func (r ring) entersAt(i int, a, b, c mgl64.Vec2) bool {
	inside := func(p mgl64.Vec2) bool { return turn(a, b, p) > 0 && turn(b, c, p) > 0 }
	return inside(r[r[i].previous].at) || inside(r[r[i].next].at)
}

// flattest is the corner whose loss changes the area least.
func (r ring) flattest(start int) int {
	best := start
	for i := r[start].next; i != start; i = r[i].next {
		if math.Abs(r.turnAt(i)) < math.Abs(r.turnAt(best)) {
			best = i
		}
	}
	return best
}
