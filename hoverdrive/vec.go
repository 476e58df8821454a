package hoverdrive

import (
	"github.com/go-gl/mathgl/mgl64"

	geometry "github.com/hoverkit/hoverkit/hoverdrive/internal/vec"
	"github.com/hoverkit/hoverkit/internal/linear"
)

// Short names, so that the force law reads like its formulas.
type (
	vec    = linear.Vec
	matrix = linear.Matrix
)

func vecOf(v *mgl64.Vec3) vec                { return linear.VecOf(v) }
func clamp(value, low, high float64) float64 { return linear.Clamp(value, low, high) }
func atLeast(value, low float64) float64     { return linear.AtLeast(value, low) }
func atMost(value, high float64) float64     { return linear.AtMost(value, high) }

// turnBy is the rotation about a vector by its length.
func turnBy(v mgl64.Vec3) mgl64.Quat { return geometry.Exp(v) }

// direction is of unit length, or zero for a vector too short to have one.
func direction(v mgl64.Vec3) mgl64.Vec3 { return vecOf(&v).Unit().Array() }
