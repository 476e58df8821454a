// Package vec holds the vector and rotation helpers that mgl64 lacks. None of
// them turns a degenerate input into NaN. They take the public types; the hot loops
// use internal/linear instead.
package vec

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Lerp goes part of the way from a to b.
func Lerp(a, b mgl64.Vec3, part float64) mgl64.Vec3 { return a.Add(b.Sub(a).Mul(part)) }

// UnitOr is the direction of v, or the fallback if it has none.
func UnitOr(v, fallback mgl64.Vec3) mgl64.Vec3 {
	if length := v.Len(); length > 1e-9 && length <= math.MaxFloat64 {
		return v.Mul(1 / length)
	}
	return fallback
}

// Reject removes the part of v that lies along a unit vector.
func Reject(v, unit mgl64.Vec3) mgl64.Vec3 { return v.Sub(unit.Mul(v.Dot(unit))) }

// Shorten returns v at no more than the given length.
func Shorten(v mgl64.Vec3, limit float64) mgl64.Vec3 {
	if length := v.Len(); length > limit {
		return v.Mul(limit / length)
	}
	return v
}

// Perpendicular is some unit vector at right angles to a unit vector.
func Perpendicular(unit mgl64.Vec3) mgl64.Vec3 {
	if math.Abs(unit.X()) < 0.9 {
		return Reject(mgl64.Vec3{1, 0, 0}, unit).Normalize()
	}
	return Reject(mgl64.Vec3{0, 0, 1}, unit).Normalize()
}

// Facing turns -Z to a unit vector, with +Y as near to up as that allows.
func Facing(forward, up mgl64.Vec3) mgl64.Quat {
	right := UnitOr(forward.Cross(up), Perpendicular(forward))
	return mgl64.Mat4ToQuat(mgl64.Mat3FromCols(right, right.Cross(forward), forward.Mul(-1)).Mat4()).Normalize()
}

// Log is a rotation's axis times its angle, the short way round.
func Log(rotation mgl64.Quat) mgl64.Vec3 {
	sine := rotation.V.Len()
	if sine == 0 {
		return mgl64.Vec3{}
	}
	return rotation.V.Mul(math.Copysign(2*math.Atan2(sine, math.Abs(rotation.W))/sine, rotation.W))
}

// Exp is the rotation about a vector by its length.
func Exp(turn mgl64.Vec3) mgl64.Quat {
	angle := turn.Len()
	if angle == 0 {
		return mgl64.QuatIdent()
	}
	sine, cosine := math.Sincos(angle / 2)
	return mgl64.Quat{W: cosine, V: turn.Mul(sine / angle)}
}

// Slerp turns part of the way from a to b, at an even rate and the short way round.
func Slerp(a, b mgl64.Quat, part float64) mgl64.Quat {
	return a.Mul(Exp(Log(a.Conjugate().Mul(b)).Mul(part))).Normalize()
}
