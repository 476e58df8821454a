package physics

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"
)

// Attraction makes a body a planet, which pulls every other dynamic body toward
// its centre of mass and feels nothing in return. The zero value pulls nothing.
type Attraction struct {
	Gravity float64 // m/s² at Radius and within it; by the inverse square beyond
	Radius  float64 // m
}

func (a Attraction) check() error {
	if a.Gravity == 0 {
		return nil
	}
	return cmp.Or(checkRange("Attracts.Gravity", a.Gravity, 0, maxSpeed), checkSize("Attracts.Radius", a.Radius))
}

// GravityAt is the acceleration of free fall at a point, in m/s²: the world's
// gravity and the pull of every attracting body. Read-only.
func (w *World) GravityAt(point mgl64.Vec3) mgl64.Vec3 {
	if len(w.attractors) == 0 {
		return w.def.Gravity
	}
	return w.def.Gravity.Add(w.pullAt(point))
}

func (w *World) pullAt(point mgl64.Vec3) (pull mgl64.Vec3) {
	for _, slot := range w.attractors {
		planet := w.bodies.entries[slot].value.def.Attracts
		inward := w.centerOf(slot).Sub(point)
		// Nothing pulls at the very centre, so a planet does not pull itself.
		if distance := inward.Len(); distance > minSize {
			nearness := min(planet.Radius/distance, 1)
			pull = pull.Add(inward.Mul(planet.Gravity * nearness * nearness / distance))
		}
	}
	return pull
}

func (w *World) attract() {
	if len(w.attractors) == 0 {
		return
	}
	for i, entry := range w.bodies.entries {
		if b := entry.value; b != nil && b.def.Motion == MotionDynamic {
			w.motion[i].Force = w.motion[i].Force.Add(w.pullAt(w.centerOf(int32(i))).Mul(b.def.Mass))
		}
	}
}

func (w *World) findAttractors() {
	w.attractors = w.attractors[:0]
	for i, entry := range w.bodies.entries {
		if entry.value != nil && entry.value.def.Attracts.Gravity != 0 {
			w.attractors = append(w.attractors, int32(i))
		}
	}
}
