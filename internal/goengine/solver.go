package goengine

import (
	"math"
	"slices"

	"github.com/hoverkit/hoverkit/internal/linear"
)

// solver applies sequential impulses, starting from the last step's. Friction acts
// at the middle of each patch, which takes three rows where its points would take
// eight. Overlap is pushed out apart from velocity, so that it adds no energy.
type solver struct {
	movers, pushed []mover // by slot
	constraints    []constraint
	overlapping    bool
}

type mover struct {
	velocity, spin vec
	inverseMass    float64
}

// row is one direction in which two bodies push on each other.
type row struct {
	leverA, leverB vec // arm × direction
	turnA, turnB   vec // the spin that a unit impulse gives
	mass           float64
	target         float64 // the speed to reach
	impulse        float64
	change, trend  float64 // of the impulse: in the last iteration, and over all of them
}

type constraint struct {
	*manifold
	rows                     [4]row
	tangents                 [2]vec
	slides                   [2]row
	spin                     row
	closings, pushes         [4]float64
	radius                   float64 // of the patch, for friction against spin
	coefficient, restitution float64
}

func (r *row) set(a, b *body, leverA, leverB vec, inverseMass float64) {
	r.trend = 0
	r.leverA, r.leverB, r.turnA, r.turnB = leverA, leverB, a.turnedBy(leverA), b.turnedBy(leverB)
	r.mass = 1 / (inverseMass + leverA.Dot(r.turnA) + leverB.Dot(r.turnB))
}

func (r *row) speed(a, b *mover, direction vec) float64 {
	return a.velocity.Sub(b.velocity).Dot(direction) + a.spin.Dot(r.leverA) - b.spin.Dot(r.leverB)
}

func (r *row) apply(a, b *mover, direction vec, impulse float64) {
	a.velocity, a.spin = a.velocity.Plus(impulse*a.inverseMass, direction), a.spin.Plus(impulse, r.turnA)
	b.velocity, b.spin = b.velocity.Plus(-impulse*b.inverseMass, direction), b.spin.Plus(-impulse, r.turnB)
}

func (s *solver) start(bodies []body, manifolds []manifold, dt float64) {
	s.movers = slices.Grow(s.movers[:0], len(bodies))[:len(bodies)]
	s.pushed = slices.Grow(s.pushed[:0], len(bodies))[:len(bodies)]
	clear(s.pushed)
	s.constraints, s.overlapping = slices.Grow(s.constraints[:0], len(manifolds)), false
	for i := range manifolds {
		m := &manifolds[i]
		if !bodies[m.a].moves && !bodies[m.b].moves {
			continue
		}
		for _, slot := range [2]int32{m.a, m.b} {
			b := &bodies[slot]
			s.movers[slot] = mover{velocity: b.velocity, spin: b.spin}
			if b.dynamic() {
				s.movers[slot].inverseMass, s.pushed[slot].inverseMass = 1/b.def.Mass, 1/b.def.Mass
			}
		}
		s.constraints = s.constraints[:len(s.constraints)+1]
		s.prepare(&s.constraints[len(s.constraints)-1], m, &bodies[m.a], &bodies[m.b], dt)
	}
	for i := range s.constraints {
		c := &s.constraints[i]
		a, b := &s.movers[c.a], &s.movers[c.b]
		for k := range c.count {
			c.rows[k].apply(a, b, c.normal, c.rows[k].impulse)
		}
		for k := range c.slides {
			c.slides[k].apply(a, b, c.tangents[k], c.slides[k].impulse)
		}
		c.spin.apply(a, b, vec{}, c.spin.impulse)
	}
}

func (s *solver) prepare(c *constraint, m *manifold, a, b *body, dt float64) {
	const slop, pushOut = 2e-4, 0.3 // the gap or overlap that is let be, and the share of the rest that a step removes
	c.manifold, c.coefficient, c.restitution = m, math.Sqrt(a.def.Friction*b.def.Friction), max(a.def.Restitution, b.def.Restitution)
	inverseMass, apart := s.movers[m.a].inverseMass+s.movers[m.b].inverseMass, a.center.Sub(b.center)
	var middle vec
	var weights float64
	m.closing = 0
	for k := range m.count {
		p, r := &m.points[k], &c.rows[k]
		r.set(a, b, p.arm.Cross(m.normal), p.arm.Add(apart).Cross(m.normal), inverseMass)
		r.impulse, r.target = p.impulse, -linear.AtLeast(p.gap-slop, 0)/dt
		c.closings[k] = -r.speed(&s.movers[m.a], &s.movers[m.b], m.normal)
		c.pushes[k] = linear.AtMost(pushOut*(-p.gap-slop), -p.gap-slop) / dt
		s.overlapping = s.overlapping || p.gap < -2*slop
		m.closing = linear.AtLeast(m.closing, c.closings[k])
		// Friction acts where the load was, among the points that will touch.
		weight := (p.impulse + 1e-12/inverseMass) / (1 + linear.AtLeast(p.gap-c.closings[k]*dt-touch, 0)/1e-5)
		middle, weights = middle.Plus(weight, p.arm), weights+weight
	}
	middle = middle.Times(1 / weights)
	c.tangents[0] = m.normal.Cross(unitAxes[(longestAxis(m.normal)+1)%3]).Unit()
	c.tangents[1] = m.normal.Cross(c.tangents[0])
	for k, tangent := range c.tangents {
		c.slides[k].set(a, b, middle.Cross(tangent), middle.Add(apart).Cross(tangent), inverseMass)
		c.slides[k].impulse = m.friction.Dot(tangent)
	}
	// One mass for both keeps sliding friction opposite to the slide.
	c.slides[0].mass = linear.AtMost(c.slides[0].mass, c.slides[1].mass)
	c.radius = math.Inf(1)
	for k := range m.count {
		c.radius = linear.AtMost(c.radius, m.points[k].arm.Sub(middle).Length())
	}
	c.spin.set(a, b, m.normal, m.normal, 0)
	c.spin.impulse = m.twist
}

// press keeps the points from closing, and returns their whole impulse. It is the
// engine's hottest loop, so it holds both bodies in locals.
func (c *constraint) press(a, b *mover) (total float64) {
	speed, spinA, spinB := a.velocity.Sub(b.velocity).Dot(c.normal), a.spin, b.spin
	inverseMass, added := a.inverseMass+b.inverseMass, 0.0
	for k := range c.rows[:c.count] {
		r := &c.rows[k]
		impulse := linear.AtLeast(r.impulse+r.mass*(r.target-speed-spinA.Dot(r.leverA)+spinB.Dot(r.leverB)), 0)
		change := impulse - r.impulse
		r.impulse, r.change = impulse, r.change+change
		total, added, speed = total+impulse, added+change, speed+change*inverseMass
		spinA, spinB = spinA.Plus(change, r.turnA), spinB.Plus(-change, r.turnB)
	}
	a.velocity, a.spin = a.velocity.Plus(added*a.inverseMass, c.normal), spinA
	b.velocity, b.spin = b.velocity.Plus(-added*b.inverseMass, c.normal), spinB
	return total
}

// rub applies friction within a circle, not a square, so that it is the same in
// every direction.
func (c *constraint) rub(a, b *mover, limit float64) {
	u, v := &c.slides[0], &c.slides[1]
	x, y := u.impulse-u.mass*u.speed(a, b, c.tangents[0]), v.impulse-u.mass*v.speed(a, b, c.tangents[1])
	if square := x*x + y*y; square > limit*limit {
		scale := limit / math.Sqrt(square)
		x, y = x*scale, y*scale
	}
	dx, dy := x-u.impulse, y-v.impulse
	u.impulse, v.impulse, u.change, v.change = x, y, u.change+dx, v.change+dy
	push := c.tangents[0].Times(dx).Plus(dy, c.tangents[1])
	spinA, spinB := a.spin.Plus(dx, u.turnA).Plus(dy, v.turnA), b.spin.Plus(-dx, u.turnB).Plus(-dy, v.turnB)

	r := &c.spin
	twist := linear.Clamp(r.impulse-r.mass*spinA.Sub(spinB).Dot(c.normal), -limit*c.radius, limit*c.radius)
	turn := twist - r.impulse
	r.impulse, r.change = twist, r.change+turn
	a.velocity, a.spin = a.velocity.Plus(a.inverseMass, push), spinA.Plus(turn, r.turnA)
	b.velocity, b.spin = b.velocity.Plus(-b.inverseMass, push), spinB.Plus(-turn, r.turnB)
}

// aimRebounds has the points that struck leave at their restitution, and reports
// whether there were any.
func (s *solver) aimRebounds() (struck bool) {
	const slowest = 0.5 // m/s; gentler touches do not bounce
	for i := range s.constraints {
		c := &s.constraints[i]
		for k := range c.count {
			r := &c.rows[k]
			if r.impulse > 0 && c.closings[k] > slowest && (c.restitution > 0 || c.points[k].gap > touch) {
				r.target, struck = c.restitution*c.closings[k], true
			}
		}
	}
	return struck
}

// finish stores the impulses, and then reuses the rows to push overlaps apart.
func (s *solver) finish(iterations int) {
	for i := range s.constraints {
		c := &s.constraints[i]
		for k := range c.count {
			c.points[k].impulse = c.rows[k].impulse
			c.rows[k].impulse, c.rows[k].target = 0, c.pushes[k]
		}
		c.friction, c.twist = c.tangents[0].Times(c.slides[0].impulse).Plus(c.slides[1].impulse, c.tangents[1]), c.spin.impulse
	}
	for n := 0; n < iterations && s.overlapping; n++ {
		for i := range s.constraints {
			c := &s.constraints[i]
			c.press(&s.pushed[c.a], &s.pushed[c.b])
		}
	}
}
