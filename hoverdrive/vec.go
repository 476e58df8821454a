package hoverdrive

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// vec is the vector of the force law. Go keeps a struct in registers, but never
// an array such as mgl64.Vec3.
type vec struct{ x, y, z float64 }

func vecOf(v *mgl64.Vec3) vec { return vec{v[0], v[1], v[2]} }

func (a vec) array() mgl64.Vec3 { return mgl64.Vec3{a.x, a.y, a.z} }

// store is *into = a.array() without the copy through the stack.
func (a vec) store(into *mgl64.Vec3) { into[0], into[1], into[2] = a.x, a.y, a.z }

func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) times(k float64) vec { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) length() float64     { return math.Sqrt(a.dot(a)) }

// plus is a + k b.
func (a vec) plus(k float64, b vec) vec { return vec{a.x + k*b.x, a.y + k*b.y, a.z + k*b.z} }

func (a vec) cross(b vec) vec {
	return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// across is the part of a that is square to a unit vector.
func (a vec) across(unit vec) vec { return a.plus(-a.dot(unit), unit) }

// unit is zero for a vector too short to have a direction.
func (a vec) unit() vec {
	square := a.dot(a)
	if square < 1e-18 {
		return vec{}
	}
	return a.times(1 / math.Sqrt(square))
}

// within shortens a to a length, if it is longer.
func (a vec) within(limit float64) vec {
	if square := a.dot(a); square > limit*limit {
		return a.times(limit / math.Sqrt(square))
	}
	return a
}

// matrix is a 3 x 3 matrix by columns. For a rotation they are the turned axes.
type matrix struct{ x, y, z vec }

func matrixOf(m mgl64.Mat3) matrix {
	return matrix{vec{m[0], m[1], m[2]}, vec{m[3], m[4], m[5]}, vec{m[6], m[7], m[8]}}
}

func (m *matrix) setRotation(q *mgl64.Quat) {
	w, x, y, z := q.W, q.V[0], q.V[1], q.V[2]
	x2, y2, z2 := x+x, y+y, z+z
	m.x = vec{1 - y*y2 - z*z2, x*y2 + w*z2, x*z2 - w*y2}
	m.y = vec{x*y2 - w*z2, 1 - x*x2 - z*z2, y*z2 + w*x2}
	m.z = vec{x*z2 + w*y2, y*z2 - w*x2, 1 - x*x2 - y*y2}
}

// apply takes a vector out of a rotation's axes.
func (m *matrix) apply(v vec) vec {
	return vec{
		m.x.x*v.x + m.y.x*v.y + m.z.x*v.z,
		m.x.y*v.x + m.y.y*v.y + m.z.y*v.z,
		m.x.z*v.x + m.y.z*v.y + m.z.z*v.z,
	}
}

// local takes a vector into a rotation's axes.
func (m *matrix) local(v vec) vec { return vec{m.x.dot(v), m.y.dot(v), m.z.dot(v)} }

// clamp, atLeast and atMost skip the care over NaN and signed zero that makes
// the built-in min and max slow.
func clamp(value, low, high float64) float64 { return atMost(atLeast(value, low), high) }

func atLeast(value, low float64) float64 {
	if value < low {
		return low
	}
	return value
}

func atMost(value, high float64) float64 {
	if value > high {
		return high
	}
	return value
}

// turnBy is the rotation about a vector by its length.
func turnBy(v mgl64.Vec3) mgl64.Quat {
	angle := v.Len()
	if angle == 0 {
		return mgl64.QuatIdent()
	}
	return mgl64.QuatRotate(angle, v.Mul(1/angle))
}

// direction is of unit length, or zero for a vector too short to have one.
func direction(v mgl64.Vec3) mgl64.Vec3 { return vecOf(&v).unit().array() }
