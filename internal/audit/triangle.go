package audit

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

type triangle [3]mgl64.Vec3

func between(a, b mgl64.Vec3, fraction float64) mgl64.Vec3 { return a.Add(b.Sub(a).Mul(fraction)) }

func (t triangle) normal() mgl64.Vec3 { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Normalize() }

func (t triangle) centre() mgl64.Vec3 { return t[0].Add(t[1]).Add(t[2]).Mul(1.0 / 3) }

// covers looks along the normal. Its slack lets nothing slip between neighbours.
func (t triangle) covers(point, normal mgl64.Vec3) bool {
	const slack = 1e-9 // m
	for i, from := range t {
		edge := t[(i+1)%3].Sub(from)
		if !(edge.Cross(point.Sub(from)).Dot(normal) >= -slack*edge.Len()) {
			return false
		}
	}
	return true
}

// crossing finds where segment ab passes through, and whether from the front. An
// end that is in the plane counts as in front, so a crossing is in one step only.
func (t triangle) crossing(a, b mgl64.Vec3) (fraction float64, inward, crosses bool) {
	normal := t.normal()
	heightA, heightB := a.Sub(t[0]).Dot(normal), b.Sub(t[0]).Dot(normal)
	if (heightA < 0) == (heightB < 0) {
		return 0, false, false
	}
	fraction = heightA / (heightA - heightB)
	return fraction, heightB < 0, t.covers(between(a, b, fraction), normal)
}

func (t triangle) nearest(point mgl64.Vec3) mgl64.Vec3 {
	normal := t.normal()
	if t.covers(point, normal) {
		return point.Sub(normal.Mul(point.Sub(t[0]).Dot(normal)))
	}
	best := t[0]
	for i, from := range t {
		if onEdge := nearestOnSegment(from, t[(i+1)%3], point, 0); onEdge.Sub(point).LenSqr() < best.Sub(point).LenSqr() {
			best = onEdge
		}
	}
	return best
}

func (t triangle) distance(point mgl64.Vec3) float64 { return t.nearest(point).Sub(point).Len() }

// inset moves each edge in by margin metres, or shrinks the triangle to a speck.
func (t triangle) inset(margin float64) triangle {
	var centre mgl64.Vec3 // of the inscribed circle
	var perimeter float64
	for i, corner := range t {
		opposite := t[(i+1)%3].Sub(t[(i+2)%3]).Len()
		centre, perimeter = centre.Add(corner.Mul(opposite)), perimeter+opposite
	}
	radius := t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Len() / perimeter
	for i, corner := range t {
		t[i] = between(corner, centre.Mul(1/perimeter), min(margin/radius, 0.99))
	}
	return t
}

// nearestOnSegment stays margin metres from both ends, if there is room.
func nearestOnSegment(a, b, point mgl64.Vec3, margin float64) mgl64.Vec3 {
	along := b.Sub(a)
	if along.LenSqr() == 0 {
		return a
	}
	least := min(margin/along.Len(), 0.5)
	return between(a, b, mgl64.Clamp(point.Sub(a).Dot(along)/along.LenSqr(), least, 1-least))
}

// box is aligned with the axes.
type box struct{ low, high mgl64.Vec3 }

func boxAround(padding float64, points ...mgl64.Vec3) box {
	far := math.Inf(1)
	b := box{mgl64.Vec3{far, far, far}, mgl64.Vec3{-far, -far, -far}}
	for _, point := range points {
		for axis, value := range point {
			b.low[axis], b.high[axis] = min(b.low[axis], value-padding), max(b.high[axis], value+padding)
		}
	}
	return b
}

func (b box) overlaps(other box) bool {
	for axis := range b.low {
		if b.low[axis] > other.high[axis] || b.high[axis] < other.low[axis] {
			return false
		}
	}
	return true
}
