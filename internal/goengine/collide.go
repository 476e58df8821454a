package goengine

import (
	"math"

	"github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/internal/linear"
)

// collider finds one pair's patches. It works in b's frame.
type collider struct {
	a, b         *body
	slotA, slotB int32
	seen         frame   // a, in b's frame
	reach        float64 // the greatest gap that matters
	found        []manifold
	points       []point
	polygon      polygon
}

// rank orders a pair so that a is a sphere or a box, and the simpler of the two.
var rank = [...]int{engine.Sphere: 0, engine.Box: 1, engine.Plane: 2, engine.Mesh: 2}

func (c *collider) collide(found []manifold, bodies []body, p pair, dt float64) []manifold {
	c.slotA, c.slotB = p.slots()
	if rank[bodies[c.slotA].kind] > rank[bodies[c.slotB].kind] {
		c.slotA, c.slotB = c.slotB, c.slotA
	}
	a, b := &bodies[c.slotA], &bodies[c.slotB]
	c.a, c.b, c.found, c.seen = a, b, found, b.frame.of(&a.frame)
	drift := a.velocity.Sub(b.velocity).Sub(b.spin.Cross(a.center.Sub(b.center)))
	c.reach = margin + dt*(drift.Length()+a.spin.Sub(b.spin).Length()*a.radius)

	switch {
	case b.kind == engine.Mesh:
		c.onMesh(b.frame.axes.Local(drift))
	case b.kind == engine.Plane:
		c.onPlane(linear.VecOf(&b.shape.Normal))
	case b.kind == engine.Sphere:
		c.sphereOn(vec{}, b.half.X, unitAxes[1], 0)
	case a.kind == engine.Sphere:
		c.sphereOnBox()
	default:
		c.boxOnBox()
	}
	return c.found
}

func (c *collider) add(position vec, gap float64) {
	if gap < c.reach {
		c.points = append(c.points, point{arm: position, gap: gap})
	}
}

// emit makes a patch of the points added since the last.
func (c *collider) emit(normal vec, part int32) {
	if len(c.points) == 0 {
		return
	}
	c.found = append(c.found, manifold{a: c.slotA, b: c.slotB, part: part, normal: normal})
	m := &c.found[len(c.found)-1]
	m.keep(c.points)
	c.points = c.points[:0]
	m.normal = c.b.frame.axes.Apply(normal)
	offset := c.b.origin.Sub(c.a.center)
	for i := range m.count {
		m.points[i].arm = offset.Add(c.b.frame.axes.Apply(m.points[i].arm))
	}
}

// sphereOn meets a ball at a point of b. The normal serves if their centres coincide.
func (c *collider) sphereOn(centre vec, radius float64, normal vec, part int32) {
	apart := c.seen.origin.Sub(centre)
	distance := apart.Length()
	if distance > 1e-12 {
		normal = apart.Times(1 / distance)
	}
	c.add(c.seen.origin.Plus(-c.a.half.X, normal), distance-radius-c.a.half.X)
	c.emit(normal, part)
}

func (c *collider) sphereOnBox() {
	centre, half := c.seen.origin, c.b.half
	nearest := xyz(linear.Clamp(centre.X, -half.X, half.X), linear.Clamp(centre.Y, -half.Y, half.Y), linear.Clamp(centre.Z, -half.Z, half.Z))
	if nearest != centre {
		c.sphereOn(nearest, 0, unitAxes[1], 0)
		return
	}
	gaps, axis := centre.Abs().Sub(half), 0
	for other := range 3 {
		if gaps.Part(other) > gaps.Part(axis) {
			axis = other
		}
	}
	c.sphereOn(centre, -gaps.Part(axis), unitAxes[axis].Times(sign(centre.Part(axis))), 0)
}

func (c *collider) onPlane(normal vec) {
	if c.a.kind == engine.Sphere {
		lowest := c.seen.origin.Plus(-c.a.half.X, normal)
		c.add(lowest, lowest.Dot(normal))
	} else if c.seen.origin.Dot(normal)-c.extent(normal) < c.reach {
		c.polygon.setFace(&c.seen, c.a.half, normal.Times(-1))
		for _, corner := range c.polygon.corners {
			c.add(corner, corner.Dot(normal))
		}
	}
	c.emit(normal, 0)
}

// extent is how far a reaches from its origin along a unit direction.
func (c *collider) extent(direction vec) float64 {
	if c.a.kind == engine.Sphere {
		return c.a.half.X
	}
	return c.seen.axes.Local(direction).Abs().Dot(c.a.half)
}

func (c *collider) onMesh(drift vec) {
	box := c.seen.around(c.a.half).padded(c.reach)
	facets, _ := c.a.facetsIn(c.b.mesh, &box, math.MaxInt)
	for i := range facets {
		f := &facets[i]
		if !f.overlaps(&box) {
			continue
		}
		height := c.seen.origin.Sub(f.a).Dot(f.unit)
		normal := f.unit.Times(sign(height))
		gap := math.Abs(height) - c.extent(normal)
		// A body that is clear of the triangle's plane, and not closing on it, can
		// meet only its face. That keeps the edges of a flat floor from catching.
		faceOnly := gap > -margin && drift.Dot(normal) > -1
		switch {
		case gap >= c.reach:
		case c.a.kind == engine.Box:
			c.boxOnTriangle(f, normal, gap, faceOnly)
		default:
			if nearest, onFace := f.nearest(c.seen.origin); onFace || !faceOnly {
				c.sphereOn(nearest, 0, normal, f.part)
			}
		}
	}
}

func (f *facet) nearest(to vec) (nearest vec, onFace bool) {
	nearest, onFace = to.Plus(-to.Sub(f.a).Dot(f.unit), f.unit), true
	least := math.Inf(1)
	for _, edge := range [3][2]vec{{f.a, f.b}, {f.b, f.c}, {f.c, f.a}} {
		along, offset := edge[1].Sub(edge[0]), to.Sub(edge[0])
		if along.Cross(offset).Dot(f.unit) >= -1e-12 {
			continue
		}
		on := edge[0].Plus(linear.Clamp(offset.Dot(along)/along.Dot(along), 0, 1), along)
		if distance := to.Sub(on).Length(); distance < least {
			nearest, onFace, least = on, false, distance
		}
	}
	return nearest, onFace
}
