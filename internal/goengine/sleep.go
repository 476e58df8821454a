package goengine

import (
	"slices"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// island is a body's entry in a union-find over contacts.
type island struct {
	parent         int32
	restless, held bool
}

// fallAsleep stops each group of touching bodies that has long been still against
// something fixed. Nothing sleeps in free flight, however slow.
func (w *world) fallAsleep(dt float64) {
	const stillSpeed, stillTime = 2e-3, 0.5 // m/s of any point, s
	candidates := false
	for slot := range w.bodies {
		b := &w.bodies[slot]
		if !b.moves {
			continue
		}
		b.stillFor += dt
		if !b.dynamic() || b.def.Flags&engine.NeverSleeps != 0 || b.velocity.Length()+b.spin.Length()*b.radius > stillSpeed {
			b.stillFor = 0
		}
		candidates = candidates || b.stillFor > stillTime
	}
	if !candidates {
		return
	}
	w.joinIslands(stillTime)
	for slot := range int32(len(w.bodies)) {
		if root := w.rootOf(slot); w.bodies[slot].moves && w.islands[root].held && !w.islands[root].restless {
			b := &w.bodies[slot]
			b.sleepsWith, b.velocity, b.spin = int64(root)+1, vec{}, vec{}
		}
	}
}

func (w *world) joinIslands(stillTime float64) {
	w.islands = slices.Grow(w.islands[:0], len(w.bodies))
	for slot := range w.bodies {
		w.islands = append(w.islands, island{parent: int32(slot), restless: w.bodies[slot].stillFor <= stillTime})
	}
	for i := range w.solver.constraints {
		c := &w.solver.constraints[i]
		a, b := w.rootOf(c.a), w.rootOf(c.b)
		switch {
		case !w.bodies[c.a].moves:
			w.islands[b].held = w.islands[b].held || c.presses()
		case !w.bodies[c.b].moves:
			w.islands[a].held = w.islands[a].held || c.presses()
		default:
			w.islands[b].parent = a
			w.islands[a].held = w.islands[a].held || w.islands[b].held
			w.islands[a].restless = w.islands[a].restless || w.islands[b].restless
		}
	}
}

func (m *manifold) presses() bool {
	return slices.ContainsFunc(m.points[:m.count], func(p point) bool { return p.impulse > 0 })
}

func (w *world) rootOf(slot int32) int32 {
	for w.islands[slot].parent != slot {
		w.islands[slot].parent = w.islands[w.islands[slot].parent].parent
		slot = w.islands[slot].parent
	}
	return slot
}

// wake wakes a body's whole island.
func (w *world) wake(slot int32) {
	w.bodies[slot].stillFor = 0
	if group := w.bodies[slot].sleepsWith; group != 0 {
		for i := range w.bodies {
			if b := &w.bodies[i]; b.sleepsWith == group {
				b.sleepsWith, b.stillFor = 0, 0
			}
		}
	}
}

// wakeAround wakes the sleepers that a body has appeared among.
func (w *world) wakeAround(slot int32) {
	if len(w.manifolds) == 0 {
		return
	}
	box := w.bodies[slot].bounds.padded(margin)
	for i := range w.bodies {
		if b := &w.bodies[i]; b.asleep() && b.bounds.overlaps(&box) {
			w.wake(int32(i))
		}
	}
}
