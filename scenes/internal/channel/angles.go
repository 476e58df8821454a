package channel

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// vertical reports a nose that points straight up or down. Yaw and roll are then one
// turn, which is counted as yaw.
func vertical(forward mgl64.Vec3) bool { return math.Hypot(forward.X(), forward.Z()) < 1e-9 }

func yaw(q mgl64.Quat) float64 {
	forward := q.Rotate(physics.Forward)
	if vertical(forward) {
		right := q.Rotate(physics.Right)
		return math.Atan2(right.Z(), right.X())
	}
	return math.Atan2(forward.X(), -forward.Z())
}

func pitch(q mgl64.Quat) float64 {
	forward := q.Rotate(physics.Forward)
	return math.Atan2(forward.Y(), math.Hypot(forward.X(), forward.Z()))
}

func roll(q mgl64.Quat) float64 {
	if vertical(q.Rotate(physics.Forward)) {
		return 0
	}
	return math.Atan2(-q.Rotate(physics.Right).Y(), q.Rotate(physics.Up).Y())
}
