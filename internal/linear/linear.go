// Package linear is the vector algebra of the hot loops. Go keeps a struct in
// registers, but never an array such as mgl64.Vec3.
package linear

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Vec is a vector.
type Vec struct{ X, Y, Z float64 }

// VecOf reads an array.
func VecOf(v *mgl64.Vec3) Vec { return Vec{v[0], v[1], v[2]} }

// Array is the same vector in the public type.
func (a Vec) Array() mgl64.Vec3 { return mgl64.Vec3{a.X, a.Y, a.Z} }

// Store is *into = a.Array() without the copy through the stack.
func (a Vec) Store(into *mgl64.Vec3) { into[0], into[1], into[2] = a.X, a.Y, a.Z }

// Add is a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub is a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Times is k a.
func (a Vec) Times(k float64) Vec { return Vec{a.X * k, a.Y * k, a.Z * k} }

// Dot is the scalar product.
func (a Vec) Dot(b Vec) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Length is the Euclidean norm.
func (a Vec) Length() float64 { return math.Sqrt(a.Dot(a)) }

// Plus is a + k b.
func (a Vec) Plus(k float64, b Vec) Vec { return Vec{a.X + k*b.X, a.Y + k*b.Y, a.Z + k*b.Z} }

// Cross is the vector product.
func (a Vec) Cross(b Vec) Vec {
	return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// Across is the part of a that is square to a unit vector.
func (a Vec) Across(unit Vec) Vec { return a.Plus(-a.Dot(unit), unit) }

// Unit is zero for a vector too short to have a direction.
func (a Vec) Unit() Vec {
	square := a.Dot(a)
	if square < 1e-18 {
		return Vec{}
	}
	return a.Times(1 / math.Sqrt(square))
}

// Within shortens a to a length, if it is longer.
func (a Vec) Within(limit float64) Vec {
	if square := a.Dot(a); square > limit*limit {
		return a.Times(limit / math.Sqrt(square))
	}
	return a
}

// Matrix is a 3 x 3 matrix by columns. For a rotation they are the turned axes.
type Matrix struct{ X, Y, Z Vec }

// MatrixOf reads an array.
func MatrixOf(m mgl64.Mat3) Matrix {
	return Matrix{Vec{m[0], m[1], m[2]}, Vec{m[3], m[4], m[5]}, Vec{m[6], m[7], m[8]}}
}

// SetRotation makes m the rotation of a unit quaternion.
func (m *Matrix) SetRotation(q *mgl64.Quat) {
	w, x, y, z := q.W, q.V[0], q.V[1], q.V[2]
	x2, y2, z2 := x+x, y+y, z+z
	m.X = Vec{1 - y*y2 - z*z2, x*y2 + w*z2, x*z2 - w*y2}
	m.Y = Vec{x*y2 - w*z2, 1 - x*x2 - z*z2, y*z2 + w*x2}
	m.Z = Vec{x*z2 + w*y2, y*z2 - w*x2, 1 - x*x2 - y*y2}
}

// Apply takes a vector out of a rotation's axes.
func (m *Matrix) Apply(v Vec) Vec {
	return Vec{
		m.X.X*v.X + m.Y.X*v.Y + m.Z.X*v.Z,
		m.X.Y*v.X + m.Y.Y*v.Y + m.Z.Y*v.Z,
		m.X.Z*v.X + m.Y.Z*v.Y + m.Z.Z*v.Z,
	}
}

// Local takes a vector into a rotation's axes.
func (m *Matrix) Local(v Vec) Vec { return Vec{m.X.Dot(v), m.Y.Dot(v), m.Z.Dot(v)} }

// Scale multiplies part by part.
func (a Vec) Scale(b Vec) Vec { return Vec{a.X * b.X, a.Y * b.Y, a.Z * b.Z} }

// Abs drops the sign of each part.
func (a Vec) Abs() Vec { return Vec{math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)} }

// Part is X, Y or Z for axis 0, 1 or 2.
func (a Vec) Part(axis int) float64 {
	switch axis {
	case 0:
		return a.X
	case 1:
		return a.Y
	}
	return a.Z
}

// Column is X, Y or Z for axis 0, 1 or 2.
func (m *Matrix) Column(axis int) Vec {
	switch axis {
	case 0:
		return m.X
	case 1:
		return m.Y
	}
	return m.Z
}

// Clamp skips the care over NaN and signed zero that makes the built-in min and
// max slow.
func Clamp(value, low, high float64) float64 { return AtMost(AtLeast(value, low), high) }

// AtLeast is a quick max.
func AtLeast(value, low float64) float64 {
	if value < low {
		return low
	}
	return value
}

// AtMost is a quick min.
func AtMost(value, high float64) float64 {
	if value > high {
		return high
	}
	return value
}
