package goengine

import (
	"math"

	"github.com/hoverkit/hoverkit/internal/linear"
)

// Boxes collide along the axis that separates them most, with a face of one
// clipped to a face of the other.

// preference is how much better than a face's another axis must be to win, so
// that resting patches do not flicker between axes.
const preference = 5e-4 // m

func (c *collider) boxOnBox() {
	centre, a, b := c.seen.origin, &c.seen.axes, &c.b.half
	gapAlong := func(unit vec) float64 { return math.Abs(centre.Dot(unit)) - c.extent(unit) - unit.Abs().Dot(*b) }
	var normal vec
	best, kind, ofA, ofB := math.Inf(-1), 0, 0, 0
	try := func(unit vec, as, i, j int) bool {
		gap := gapAlong(unit)
		if gap > best+preference || gap > best && as == kind {
			best, normal, kind, ofA, ofB = gap, unit.Times(sign(centre.Dot(unit))), as, i, j
		}
		return gap < c.reach
	}
	const faceOfB, faceOfA, edges = 0, 1, 2
	for axis, unit := range unitAxes {
		if !try(unit, faceOfB, 0, axis) {
			return
		}
	}
	for axis := range 3 {
		if !try(a.Column(axis), faceOfA, axis, 0) {
			return
		}
	}
	for i := range 9 {
		cross := a.Column(i / 3).Cross(unitAxes[i%3])
		if square := cross.Dot(cross); square > 1e-4 && !try(cross.Times(1/math.Sqrt(square)), edges, i/3, i%3) {
			return
		}
	}

	identity := frame{axes: unturned}
	switch kind {
	case faceOfB:
		c.polygon.setFace(&c.seen, c.a.half, normal.Times(-1))
		c.addOverFace(&identity, *b, ofB, normal)
	case faceOfA:
		c.polygon.setFace(&identity, *b, normal)
		c.addOverFace(&c.seen, c.a.half, ofA, normal.Times(-1))
	default:
		from, to := edgeToward(&identity, *b, ofB, normal)
		c.addAcrossEdges(ofA, from, to, normal, best)
	}
	c.emit(normal, 0)
}

func (c *collider) boxOnTriangle(f *facet, normal vec, best float64, faceOnly bool) {
	corners, centre := [4]vec{f.a, f.b, f.c, f.a}, c.seen.origin
	ofA, edge := -1, -1
	try := func(unit vec, i, j int) {
		p, q, r := centre.Sub(f.a).Dot(unit), centre.Sub(f.b).Dot(unit), centre.Sub(f.c).Dot(unit)
		near, far := min(p, q, r), -max(p, q, r)
		if gap := max(near, far) - c.extent(unit); gap > best+preference {
			best, normal, ofA, edge = gap, unit.Times(sign(near-far)), i, j
		}
	}
	for axis := 0; axis < 3 && !faceOnly; axis++ {
		try(c.seen.axes.Column(axis), axis, -1)
	}
	for i := 0; i < 9 && !faceOnly; i++ {
		along := corners[i%3+1].Sub(corners[i%3]).Unit()
		if cross := c.seen.axes.Column(i / 3).Cross(along); cross.Dot(cross) > 1e-4 {
			try(cross.Unit(), i/3, i%3)
		}
	}
	switch {
	case best >= c.reach:
	case ofA < 0:
		c.polygon.setFace(&c.seen, c.a.half, normal.Times(-1))
		for i := range 3 {
			outward := corners[i+1].Sub(corners[i]).Cross(f.unit)
			c.polygon.clip(outward, outward.Dot(corners[i]))
		}
		for _, corner := range c.polygon.corners {
			c.add(corner, corner.Sub(f.a).Dot(normal))
		}
	case edge < 0:
		c.polygon.corners = append(c.polygon.corners[:0], corners[:3]...)
		c.addOverFace(&c.seen, c.a.half, ofA, normal.Times(-1))
	default:
		c.addAcrossEdges(ofA, corners[edge], corners[edge+1], normal, best)
	}
	c.emit(normal, f.part)
}

// addOverFace adds the part of the polygon that lies over a box's face.
func (c *collider) addOverFace(box *frame, half vec, axis int, outward vec) {
	for _, side := range [2]int{(axis + 1) % 3, (axis + 2) % 3} {
		unit := box.axes.Column(side)
		// The slack spares equal boxes from being cut into octagons by rounding.
		middle, reach := unit.Dot(box.origin), half.Part(side)*(1+1e-4)
		c.polygon.clip(unit, reach+middle)
		c.polygon.clip(unit.Times(-1), reach-middle)
	}
	for _, corner := range c.polygon.corners {
		c.add(corner, corner.Sub(box.origin).Dot(outward)-half.Part(axis))
	}
}

// addAcrossEdges adds the point of a's edge that is nearest to another edge.
func (c *collider) addAcrossEdges(axis int, from, to, normal vec, gap float64) {
	start, end := edgeToward(&c.seen, c.a.half, axis, normal.Times(-1))
	across := to.Sub(from).Cross(normal)
	share := from.Sub(start).Dot(across) / end.Sub(start).Dot(across)
	c.add(start.Plus(linear.Clamp(share, 0, 1), end.Sub(start)), gap)
}

// edgeToward is a box's edge along an axis that lies farthest in a direction.
func edgeToward(box *frame, half vec, axis int, direction vec) (from, to vec) {
	local := box.axes.Local(direction)
	middle := xyz(sign(local.X), sign(local.Y), sign(local.Z)).Scale(half).Across(unitAxes[axis])
	along := unitAxes[axis].Scale(half)
	return box.out(middle.Sub(along)), box.out(middle.Add(along))
}

// polygon is convex and flat.
type polygon struct{ corners, spare []vec }

// setFace takes the face of a box that looks most in a direction.
func (p *polygon) setFace(box *frame, half, direction vec) {
	local := box.axes.Local(direction)
	axis := longestAxis(local)
	arm := func(axis int) vec { return box.axes.Column(axis % 3).Times(half.Part(axis % 3)) }
	middle, u, v := box.origin.Plus(sign(local.Part(axis)), arm(axis)), arm(axis+1), arm(axis+2)
	p.corners = append(p.corners[:0], middle.Add(u).Add(v), middle.Sub(u).Add(v), middle.Sub(u).Sub(v), middle.Add(u).Sub(v))
}

// clip keeps what lies no farther along a direction than limit.
func (p *polygon) clip(direction vec, limit float64) {
	if len(p.corners) == 0 {
		return
	}
	kept, last := p.spare[:0], p.corners[len(p.corners)-1]
	lastOver := last.Dot(direction) - limit
	for _, corner := range p.corners {
		over := corner.Dot(direction) - limit
		if over > 0 != (lastOver > 0) {
			kept = append(kept, last.Plus(lastOver/(lastOver-over), corner.Sub(last)))
		}
		if over <= 0 {
			kept = append(kept, corner)
		}
		last, lastOver = corner, over
	}
	p.corners, p.spare = kept, p.corners
}
