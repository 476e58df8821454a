package conformance

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

func oneOf[T any](t *trial, choices ...T) T { return choices[t.IntN(len(choices))] }

func (t *trial) between(low, high float64) float64 { return low + (high-low)*t.Float64() }

// scale draws evenly over orders of magnitude, and notes the result.
func (t *trial) scale(name string, low, high float64) float64 {
	value := low * math.Pow(high/low, t.Float64())
	t.notef("%s %.4g", name, value)
	return value
}

func (t *trial) direction() vec {
	return vec{t.NormFloat64(), t.NormFloat64(), t.NormFloat64()}.Normalize()
}

// across is a direction square to a unit vector.
func (t *trial) across(axis vec) vec { return axis.Cross(t.direction()).Normalize() }

// around is a direction within an angle of a unit vector.
func (t *trial) around(axis vec, angle float64) vec {
	return mgl64.QuatRotate(t.between(0, angle), t.across(axis)).Rotate(axis)
}

func (t *trial) point(reach float64) vec {
	return vec{t.between(-reach, reach), t.between(-reach, reach), t.between(-reach, reach)}
}

func (t *trial) rotation() mgl64.Quat {
	return mgl64.Quat{W: t.NormFloat64(), V: vec{t.NormFloat64(), t.NormFloat64(), t.NormFloat64()}}.Normalize()
}

func (t *trial) heading() mgl64.Quat { return mgl64.QuatRotate(t.between(0, 2*math.Pi), physics.Up) }

func (t *trial) pose(reach float64) physics.Pose {
	return physics.Pose{Position: t.point(reach), Rotation: t.rotation()}
}

// box has edges from 0.4 to 1 times size.
func (t *trial) box(size float64) physics.Box {
	return physics.Box{Size: vec{t.between(0.4, 1), t.between(0.4, 1), t.between(0.4, 1)}.Mul(size)}
}

// hull is a lopsided rock, whose centre of mass is not its origin.
func (t *trial) hull(size float64) *physics.Hull {
	shift := t.point(0.1)
	points := make([]vec, 8+t.IntN(12))
	for i := range points {
		octant := vec{float64(i&1) - 0.5, float64(i>>1&1) - 0.5, float64(i>>2&1) - 0.5}
		points[i] = t.around(octant.Normalize(), 0.6).Mul(0.5).Add(shift).Mul(size)
	}
	return must(physics.NewHull(points))
}

// convex is any convex shape that the engine has, at most about size across.
func (t *trial) convex(size float64) physics.Shape {
	for {
		switch radius := size * t.between(0.15, 0.4); t.IntN(5) {
		case 0:
			return t.box(size)
		case 1:
			return physics.Sphere{Radius: radius}
		case 2:
			if t.has(Capsules) {
				return physics.Capsule{Radius: radius, Height: size}
			}
		case 3:
			if t.has(Cylinders) {
				return physics.Cylinder{Radius: radius, Height: size * t.between(0.3, 1)}
			}
		default:
			if t.has(Hulls) {
				return t.hull(size)
			}
		}
	}
}

func (t *trial) compound(size float64) *physics.Compound {
	t.need(Compounds)
	children := make([]physics.Child, 2+t.IntN(3))
	for i := range children {
		children[i] = physics.Child{Shape: t.convex(size * 0.6), Pose: t.pose(size * 0.3)}
	}
	return must(physics.NewCompound(children))
}

// anySolid is convex or compound.
func (t *trial) anySolid(size float64) physics.Shape {
	if t.has(Compounds) && t.IntN(4) == 0 {
		return t.compound(size)
	}
	return t.convex(size)
}

// noted records a shape for the report of a failure.
func (t *trial) noted(shape physics.Shape) physics.Shape {
	switch s := shape.(type) {
	case physics.Box, physics.Sphere, physics.Capsule, physics.Cylinder, physics.Plane:
		t.notef("%T%.3g", s, s)
	default:
		low, high := s.Bounds()
		t.notef("%T of size %.3g", s, high.Sub(low))
	}
	return shape
}

// body is a noted anySolid of any weight.
func (t *trial) body(size float64) physics.BodyDef {
	return physics.Dynamic(t.noted(t.anySolid(size)), t.scale("kg", 0.1, 1000))
}

// turning is the shortest rotation from one unit vector to another, not opposite.
func turning(from, to vec) mgl64.Quat {
	return mgl64.Quat{W: 1 + from.Dot(to), V: from.Cross(to)}.Normalize()
}
