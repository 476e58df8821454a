package physics

import "math"

// The constants of 64-bit FNV.
const (
	hashStart = 14695981039346656037
	hashPrime = 1099511628211
)

// Hash sums up the bits of every body's pose and velocity, so that two runs can be
// compared cheaply. It is not cryptographic. Read-only.
func (w *World) Hash() uint64 {
	hash := uint64(hashStart)
	mix := func(values ...float64) {
		for _, value := range values {
			hash = (hash ^ math.Float64bits(value)) * hashPrime
			hash ^= hash >> 29 // or a difference in the sign bit could cancel the next
		}
	}
	for id := range w.Bodies() {
		state := &w.motion[id.slot()].State
		mix(float64(id.slot()), state.Rotation.W)
		mix(state.Rotation.V[:]...)
		mix(state.Position[:]...)
		mix(state.Velocity[:]...)
		mix(state.Spin[:]...)
	}
	return hash
}
