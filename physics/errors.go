package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

var (
	// ErrClosed is the cause of every error from a World after Close.
	ErrClosed = errors.New("the world is closed")
	// ErrStale is the cause when a handle is zero or names something that is gone.
	ErrStale = errors.New("the handle is stale")
)

// RunawayError reports a body whose state has stopped being finite or has
// passed the limits on position, velocity or spin. The world does not step again
// until the body is removed or given a new state, or a snapshot is restored.
type RunawayError struct {
	Body  BodyID
	Cause error
}

func (e *RunawayError) Error() string { return fmt.Sprintf("%v ran away: %v", e.Body, e.Cause) }

// Unwrap gives the Cause.
func (e *RunawayError) Unwrap() error { return e.Cause }

// The limits keep every product that an engine forms finite.
const (
	minSize     = 1e-4 // m
	maxSize     = 1e9  // m
	maxDistance = 1e12 // m from the origin; vectors are measured as the sum over their axes
	maxSpeed    = 1e9  // m/s or rad/s
	minMass     = 1e-9 // kg
	maxMass     = 1e24 // kg
	maxLoad     = 1e36 // N, N m or N s
)

func checkRange(field string, value, low, high float64) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s is %g; it must be from %g to %g", field, value, low, high)
}

// within is false for NaN too.
func within(v *mgl64.Vec3, limit float64) bool {
	return math.Abs(v[0])+math.Abs(v[1])+math.Abs(v[2]) <= limit
}

func checkVector(field string, v mgl64.Vec3, limit float64) error {
	if within(&v, limit) {
		return nil
	}
	return fmt.Errorf("%s is %v; it must be finite and within %g", field, v, limit)
}

func unitVector(field string, v mgl64.Vec3) (mgl64.Vec3, error) {
	length := v.Len()
	if !(length > 1e-150 && length < 1e150) {
		return v, fmt.Errorf("%s is %v; it must be finite and not zero", field, v)
	}
	if math.Abs(length-1) < 1e-14 {
		return v, nil
	}
	return mgl64.Vec3{v[0] / length, v[1] / length, v[2] / length}, nil
}

// unitRotation keeps the bits of a rotation that is already of unit length, so
// that a state that was read can be set again exactly.
func unitRotation(field string, q mgl64.Quat) (mgl64.Quat, error) {
	if q == (mgl64.Quat{}) {
		return mgl64.QuatIdent(), nil
	}
	length := math.Sqrt(q.Dot(q))
	if !(length > 1e-150 && length < 1e150) {
		return q, fmt.Errorf("%s is %v; it must be a finite quaternion", field, q)
	}
	if math.Abs(length-1) < 1e-14 {
		return q, nil
	}
	return q.Scale(1 / length), nil
}
