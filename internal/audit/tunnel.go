package audit

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

func (m *Meter) findTunnels(mover *body) {
	offset := mover.core.Sub(mover.pivot).Len()
	for i := range m.bodies {
		other := &m.bodies[i]
		if !m.collide(mover, other) {
			continue
		}
		nearest := nearestOnSegment(mover.from.Sub(other.from), mover.to.Sub(other.to), mgl64.Vec3{}, 0)
		if nearest.Len() > other.radius+offset {
			continue
		}
		for _, fraction := range m.crossings(mover, other) {
			m.faults = append(m.faults, Fault{Kind: Tunnel, Body: mover.id, Against: other.id, Point: mover.at(fraction).Transform(mover.core)})
		}
	}
}

// crossings follows the mover's core in the other's frame, where a turn of either
// bends its path. It gives the fractions of the step at which that meets the surface.
func (m *Meter) crossings(mover, other *body) []float64 {
	const mostTurn = 0.02 // rad in one straight leg
	turned := other.turned
	if mover.core != mover.pivot {
		turned += mover.turned
	}
	legs := max(math.Ceil(turned/mostTurn), 1)
	path := func(leg float64) mgl64.Vec3 {
		return local(other.at(leg/legs), mover.at(leg/legs).Transform(mover.core))
	}
	surface, fractions := m.surfaceOf(other), m.fractions[:0]
	for leg := 0.0; leg < legs; leg++ {
		first := len(fractions)
		fractions = surface.crossings(fractions, path(leg), path(leg+1))
		for i := first; i < len(fractions); i++ {
			fractions[i] = (leg + fractions[i]) / legs
		}
	}
	m.fractions = fractions
	slices.Sort(fractions)
	// A shared edge is one crossing, and the pieces of a solid are one solid.
	return slices.CompactFunc(fractions, func(a, b float64) bool { return surface.solid || math.Abs(a-b) < 1e-7 })
}
