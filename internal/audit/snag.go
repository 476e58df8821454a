package audit

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

const (
	normalSlack = math.Pi / 180 // rad that a true normal may be off
	pointSlack  = 0.02          // m that a contact's point may be off
	seamWidth   = 1e-3          // m; surfaces this close are joined
)

// facet is a triangle near a contact, in the world.
type facet struct {
	triangle
	of    *body
	piece int // of a solid
}

// touch is a contact between a dynamic body and the level, which is all the
// static and kinematic bodies taken together.
type touch struct {
	mover, base   *body
	point, normal mgl64.Vec3    // the normal is toward the mover
	reach, slack  float64       // how far the point and the normal may be off
	eyes          [2]mgl64.Vec3 // inside the mover's piece, as the step began and ended
}

func (m *Meter) findSnag(contact physics.Contact) {
	a, b := m.find(contact.A), m.find(contact.B)
	if a == nil || b == nil || a.dynamic == b.dynamic || !(contact.Impulse > 0) {
		return
	}
	t := touch{mover: a, base: b, point: contact.Point, normal: contact.Normal}
	moverPart, basePart := contact.PartA, contact.PartB
	if b.dynamic {
		t.mover, t.base, t.normal, moverPart, basePart = b, a, contact.Normal.Mul(-1), basePart, moverPart
	}
	if !m.watched[a.id] && !m.watched[b.id] {
		return
	}
	m.locate(&t, contact.Depth, moverPart, basePart)
	if m.isReal(&t, basePart) {
		return
	}
	for _, pair := range [2][2]physics.BodyID{{a.id, b.id}, {b.id, a.id}} {
		if m.watched[pair[0]] {
			m.faults = append(m.faults, Fault{Snag, pair[0], pair[1], t.point, t.normal})
		}
	}
}

// locate takes the level as it stood in mid-step, and allows for its motion, since
// a contact does not say when in the step it was.
func (m *Meter) locate(t *touch, depth float64, moverPart, basePart int) {
	middle := t.base.at(0.5)
	t.slack = normalSlack + t.base.turned/2
	t.reach = pointSlack + depth + (t.base.to.Sub(t.base.from).Len()+t.base.turned*t.point.Sub(t.base.from).Len())/2
	if surface := m.surfaceOf(t.base); !surface.solid {
		t.reach += surface.triangleAt(basePart).distance(local(middle, t.point))
	}
	eye := t.mover.core
	if len(t.mover.pieces) > 1 {
		eye = centreOf(t.mover.pieces[moverPart])
	}
	for i, fraction := range [2]float64{0, 1} {
		t.eyes[i] = middle.Transform(local(t.base.at(fraction), t.mover.at(fraction).Transform(eye)))
	}
}

func (m *Meter) isReal(t *touch, basePart int) bool {
	m.gather(t)
	if m.surfaceOf(t.base).solid {
		// A convex solid has every normal, unless something lies against it.
		own := func(f facet) bool { return f.of == t.base && f.piece == basePart }
		if !slices.ContainsFunc(m.near, own) || !slices.ContainsFunc(m.near, func(f facet) bool { return !own(f) }) {
			return true
		}
	}
	return slices.ContainsFunc(m.near, func(f facet) bool { return m.isOpenFace(t, f.triangle) }) ||
		slices.ContainsFunc(m.near, func(f facet) bool { return m.hasOuterEdge(t, f.triangle) })
}

// eachOfLevel visits the level's bodies that come within reach of a point.
func (m *Meter) eachOfLevel(t *touch, point mgl64.Vec3, reach float64, visit func(*body, *surface, physics.Pose)) {
	for i := range m.bodies {
		if b := &m.bodies[i]; !b.dynamic && m.collide(t.mover, b) && between(b.from, b.to, 0.5).Sub(point).Len() <= b.radius+reach {
			visit(b, m.surfaceOf(b), b.at(0.5))
		}
	}
}

// gather takes a little more than the reach, to see what lies beside the rim of it.
func (m *Meter) gather(t *touch) {
	m.near = m.near[:0]
	reach := t.reach + 4*seamWidth
	m.eachOfLevel(t, t.point, reach, func(b *body, s *surface, pose physics.Pose) {
		point := local(pose, t.point)
		s.each(boxAround(reach, point), func(index int, corners triangle) {
			if corners.distance(point) > reach {
				return
			}
			f := facet{triangle: corners.placed(pose), of: b}
			if s.solid {
				f.piece = s.pieceOf[index]
			}
			m.near = append(m.near, f)
		})
	})
}

// isOpenFace wants a face with the contact's normal that the mover can see. The
// side of a tile, under the next tile, has the normal but cannot be seen.
func (m *Meter) isOpenFace(t *touch, face triangle) bool {
	if math.Abs(face.normal().Dot(t.normal)) < math.Cos(t.slack) {
		return false
	}
	inner := face.inset(seamWidth)
	for _, eye := range t.eyes {
		for _, target := range [3]mgl64.Vec3{inner.nearest(t.point), inner.nearest(eye), inner.centre()} {
			if m.canSee(t, eye, between(target, eye, min(1e-6/eye.Sub(target).Len(), 1))) {
				return true
			}
		}
	}
	return false
}

func (m *Meter) canSee(t *touch, eye, target mgl64.Vec3) bool {
	m.fractions = m.fractions[:0]
	m.eachOfLevel(t, target, eye.Sub(target).Len(), func(_ *body, s *surface, pose physics.Pose) {
		m.fractions = s.crossings(m.fractions, local(pose, eye), local(pose, target))
	})
	return len(m.fractions) == 0
}

// hasOuterEdge wants a place on the face's rim from which nothing leads on along
// the normal. Along an edge it stays clear of the ends, where a wall may stand.
func (m *Meter) hasOuterEdge(t *touch, face triangle) bool {
	for i, corner := range face {
		for _, place := range [2]mgl64.Vec3{corner, nearestOnSegment(corner, face[(i+1)%3], t.point, 3*seamWidth)} {
			if place.Sub(t.point).Len() <= t.reach+3*seamWidth && m.isOutermost(t, place) {
				return true
			}
		}
	}
	return false
}

func (m *Meter) isOutermost(t *touch, place mgl64.Vec3) bool {
	for _, f := range m.near {
		if f.distance(place) > seamWidth {
			continue
		}
		for _, corner := range f.triangle {
			if step := corner.Sub(place); step.Dot(t.normal) > step.Len()*math.Sin(t.slack)+seamWidth {
				return false
			}
		}
	}
	return true
}
