package goengine

import (
	"math"

	"github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/internal/linear"
)

func (w *world) Step(dt float64, records []engine.Body) ([]engine.Contact, error) {
	records = records[:min(len(records), len(w.bodies))]
	w.takeLoads(dt, records)
	runaway := engine.None
	for {
		runaway = max(runaway, w.launch(dt))
		if !w.findContacts(dt) {
			break
		}
	}
	w.solve(dt)
	w.report(dt)
	w.move(dt, records)
	if runaway != engine.None {
		records[runaway].Velocity[0] = math.Inf(1)
	}
	return w.contacts, nil
}

func (w *world) takeLoads(dt float64, records []engine.Body) {
	for slot := range records {
		record, b := &records[slot], &w.bodies[slot]
		force, torque := linear.VecOf(&record.Force), linear.VecOf(&record.Torque)
		b.moves = false
		if record.VelocitySet != 0 {
			b.velocity, b.spin, record.VelocitySet = linear.VecOf(&record.Velocity), linear.VecOf(&record.Spin), 0
			w.wake(int32(slot))
		}
		if force != (vec{}) || torque != (vec{}) {
			b.velocity, b.spin = b.velocity.Plus(dt/b.def.Mass, force), b.spin.Plus(dt, b.turnedBy(torque))
			vec{}.Store(&record.Force)
			vec{}.Store(&record.Torque)
			w.wake(int32(slot))
		}
	}
}

// launch gives gravity and a path to each body that moves and has had neither. It
// stops any whose speed has left the range of numbers, and names one of those.
func (w *world) launch(dt float64) (runaway int32) {
	runaway = engine.None
	for slot := range w.bodies {
		b := &w.bodies[slot]
		if b.moves || b.asleep() || !b.dynamic() && b.velocity == (vec{}) && b.spin == (vec{}) {
			continue
		}
		if b.moves = true; b.dynamic() {
			b.velocity = b.velocity.Plus(dt, w.gravity)
		}
		if !(b.velocity.Dot(b.velocity)+b.spin.Dot(b.spin) < 1e40) {
			b.velocity, b.spin, runaway = vec{}, vec{}, int32(slot)
		}
		travel := b.velocity.Times(dt)
		b.bounds.include(b.bounds.low.Add(travel), b.bounds.high.Add(travel))
		b.bounds = b.bounds.padded(margin + b.radius*min(b.spin.Length()*dt, 1))
		w.broadphase.cover(int32(slot), b.bounds)
	}
	return runaway
}

// findContacts reports whether it woke a body, and so must run again.
func (w *world) findContacts(dt float64) (woke bool) {
	w.findPairs()
	old := w.manifolds
	w.fresh = w.fresh[:0]
	keepSleepersBefore := func(p pair) {
		for ; len(old) > 0 && old[0].pair() < p; old = old[1:] {
			if !w.bodies[old[0].a].moves && !w.bodies[old[0].b].moves {
				w.fresh = append(w.fresh, old[0])
			}
		}
	}
	for _, p := range w.pairs {
		keepSleepersBefore(p)
		first := len(w.fresh)
		w.fresh = w.collider.collide(w.fresh, w.bodies, p, dt)
		for i := first; i < len(w.fresh); i++ {
			m := &w.fresh[i]
			for ; len(old) > 0 && old[0].pair() == p && old[0].part <= m.part; old = old[1:] {
				if old[0].part == m.part {
					m.inherit(&old[0])
				}
			}
			if w.bodies[m.a].asleep() || w.bodies[m.b].asleep() {
				w.wake(m.a)
				w.wake(m.b)
				woke = true
			}
		}
	}
	if !woke {
		keepSleepersBefore(^pair(0))
		w.manifolds, w.fresh = w.fresh, w.manifolds
	}
	return woke
}

// solve leaves each body with the velocity at which it leaves its contacts, and in
// solver.pushed with what must be added to that to arrive at them first.
func (w *world) solve(dt float64) {
	const pushSweeps = 8 // an overlap can wait for later steps
	s := &w.solver
	s.start(w.bodies, w.manifolds, dt)
	s.iterate(w.iterations)
	s.eachDynamic(func(slot int32) {
		w.bodies[slot].velocity, w.bodies[slot].spin = s.movers[slot].velocity, s.movers[slot].spin
	})
	if s.aimRebounds() {
		s.iterate(w.iterations)
	}
	s.finish(min(w.iterations, pushSweeps))
	s.eachDynamic(func(slot int32) {
		b, leaving, pushed := &w.bodies[slot], &s.movers[slot], &s.pushed[slot]
		pushed.velocity, pushed.spin = pushed.velocity.Add(b.velocity.Sub(leaving.velocity)), pushed.spin.Add(b.spin.Sub(leaving.spin))
		b.velocity, b.spin = leaving.velocity, leaving.spin
	})
}

// eachDynamic visits the dynamic bodies that have a contact.
func (s *solver) eachDynamic(visit func(slot int32)) {
	for slot := range s.pushed {
		if s.pushed[slot].inverseMass != 0 {
			visit(int32(slot))
		}
	}
}

func (w *world) report(dt float64) {
	w.contacts = w.contacts[:0]
	for i := range w.manifolds {
		m := &w.manifolds[i]
		deepest, impulse := &m.points[0], 0.0
		for k := range m.count {
			if impulse += m.points[k].impulse; m.points[k].gap < deepest.gap {
				deepest = &m.points[k]
			}
		}
		if impulse == 0 && deepest.gap > touch {
			continue
		}
		w.contacts = append(w.contacts, engine.Contact{
			Depth: max(-deepest.gap, 0), Impulse: impulse, ClosingSpeed: m.closing, A: m.a, B: m.b, PartB: m.part,
		})
		contact, a, normal := &w.contacts[len(w.contacts)-1], &w.bodies[m.a], m.normal
		if m.a > m.b {
			contact.A, contact.B, contact.PartA, contact.PartB, normal = m.b, m.a, m.part, 0, normal.Times(-1)
		}
		normal.Store(&contact.Normal)
		a.center.Plus(dt, a.velocity.Add(w.solver.pushed[m.a].velocity)).Add(deepest.arm).Store(&contact.Point)
	}
}

func (w *world) move(dt float64, records []engine.Body) {
	w.fallAsleep(dt)
	for slot := range records {
		b, record, pushed := &w.bodies[slot], &records[slot], &w.solver.pushed[slot]
		if !b.moves {
			continue
		}
		b.advance(dt, pushed.velocity.Times(dt), pushed.spin.Times(dt))
		w.broadphase.cover(int32(slot), b.bounds)
		b.origin.Store(&record.Position)
		b.storeRotation(&record.Rotation)
		b.velocity.Store(&record.Velocity)
		b.spin.Store(&record.Spin)
		if record.Asleep = 0; b.asleep() {
			record.Asleep = 1
		}
	}
}
