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
	part          []triangle    // the triangle or the piece that the contact names
	reach         float64       // how far the patch may extend from the point, m
	gap, slack    float64       // how far the point may be off the patch's plane, and the normal off true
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
	m.locate(&t, contact.Depth, moverPart)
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
func (m *Meter) locate(t *touch, depth float64, moverPart int) {
	t.slack = normalSlack + t.base.turned/2
	t.gap = pointSlack + depth + (t.base.to.Sub(t.base.from).Len()+t.base.turned*t.point.Sub(t.base.from).Len())/2
	low, high := t.mover.pieces[moverPart].Shape.Bounds()
	t.reach = t.gap + high.Sub(low).Len() + t.mover.to.Sub(t.mover.from).Len() + t.mover.turned*t.mover.radius
	eye := t.mover.centres[moverPart]
	for i, fraction := range [2]float64{0, 1} {
		t.eyes[i] = t.base.at(0.5).Transform(local(t.base.at(fraction), t.mover.at(fraction).Transform(eye)))
	}
}

// isReal looks about the patch for a face or an outer edge with its normal.
func (m *Meter) isReal(t *touch, basePart int) bool {
	surface := m.surfaceOf(t.base)
	if t.part = m.part[:0]; !surface.solid {
		t.part = append(t.part, surface.triangleAt(basePart).placed(t.base.at(0.5)))
		if m.part = t.part; m.isOpenFace(t, t.part[0]) {
			return true
		}
	}
	m.gather(t)
	for _, f := range m.near {
		if surface.solid && f.of == t.base && f.piece == basePart {
			t.part = append(t.part, f.triangle)
		}
	}
	m.part = t.part
	if surface.solid && (len(t.part) == 0 || len(t.part) == len(m.near)) {
		return true // a convex solid has every normal, unless something lies against it
	}
	return slices.ContainsFunc(m.near, func(f facet) bool { return m.isOpenFace(t, f.triangle) || m.hasOuterEdge(t, f.triangle) })
}

// inPatch holds for a place within the mover's reach that is in the plane of the
// contact's point, or on the part that it names. The point alone would not do: it
// may be anywhere in the patch, on either body, at any time in the step.
func (t *touch) inPatch(place mgl64.Vec3) bool {
	step := place.Sub(t.point)
	return step.Len() <= t.reach && (math.Abs(step.Dot(t.normal)) <= t.gap+step.Len()*math.Sin(normalSlack) ||
		slices.ContainsFunc(t.part, func(face triangle) bool { return face.distance(place) <= seamWidth }))
}

// leadsOn says whether a triangle goes on from a place, along the normal.
func (t *touch) leadsOn(face triangle, place mgl64.Vec3) bool {
	return slices.ContainsFunc(face[:], func(corner mgl64.Vec3) bool {
		step := corner.Sub(place)
		return step.Dot(t.normal) > step.Len()*math.Sin(t.slack)+seamWidth
	})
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
	if math.Abs(face.normal().Dot(t.normal)) < math.Cos(t.slack) ||
		!t.inPatch(face.nearest(t.point)) && !slices.ContainsFunc(rimOf(face, t.point), t.inPatch) {
		return false
	}
	const standOff = 0.1 // m in front of the face, to see round a ridge
	inner := face.inset(seamWidth)
	for _, eye := range t.eyes {
		for _, target := range [3]mgl64.Vec3{inner.nearest(t.point), inner.nearest(eye), inner.centre()} {
			front := target.Add(t.normal.Mul(standOff))
			if m.canSee(t, eye, target) || m.canSee(t, eye, front) && m.canSee(t, front, target) {
				return true
			}
		}
	}
	return false
}

func (m *Meter) canSee(t *touch, eye, target mgl64.Vec3) bool {
	target = between(target, eye, min(1e-6/eye.Sub(target).Len(), 1)) // just short of its own surface
	m.fractions = m.fractions[:0]
	m.eachOfLevel(t, target, eye.Sub(target).Len(), func(_ *body, s *surface, pose physics.Pose) {
		m.fractions = s.crossings(m.fractions, local(pose, eye), local(pose, target))
	})
	return len(m.fractions) == 0
}

// hasOuterEdge wants a place on the face's rim from which nothing leads on along
// the normal.
func (m *Meter) hasOuterEdge(t *touch, face triangle) bool {
	return slices.ContainsFunc(rimOf(face, t.point), func(place mgl64.Vec3) bool {
		return !t.leadsOn(face, place) && t.inPatch(place) && m.isOutermost(t, place)
	})
}

// rimOf gives a face's corners, and each edge's nearest place to a point. That stays
// clear of the edge's ends, where a wall may stand.
func rimOf(face triangle, point mgl64.Vec3) []mgl64.Vec3 {
	edge := func(i int) mgl64.Vec3 { return nearestOnSegment(face[i], face[(i+1)%3], point, 3*seamWidth) }
	return []mgl64.Vec3{edge(0), edge(1), edge(2), face[0], face[1], face[2]}
}

func (m *Meter) isOutermost(t *touch, place mgl64.Vec3) bool {
	return !slices.ContainsFunc(m.near, func(f facet) bool { return t.leadsOn(f.triangle, place) && f.distance(place) <= seamWidth })
}
