package conformance

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

type vec = mgl64.Vec3

// trial is one case on one seed.
type trial struct {
	*Profile
	*rand.Rand
	notes  []string // what was drawn, for the report of a failure
	worlds []*physics.World
}

// A trial ends early by panicking with one of these, so that the runner, and not
// package testing, decides what a failure means.
type (
	failure string
	skipped struct{}
)

func newTrial(profile *Profile, name string, seed int) *trial {
	stream := fnv.New64a()
	stream.Write([]byte(name))
	return &trial{Profile: profile, Rand: rand.New(rand.NewPCG(uint64(seed), stream.Sum64()))}
}

func (t *trial) attempt(try func(*trial)) (outcome any) {
	defer func() {
		switch outcome = recover(); outcome.(type) {
		case nil, failure, skipped:
		default:
			panic(outcome)
		}
		for _, w := range t.worlds {
			w.Close()
		}
	}()
	try(t)
	return nil
}

func (t *trial) notef(format string, args ...any) {
	t.notes = append(t.notes, fmt.Sprintf(format, args...))
}

// rounding is the error allowed in a value of about this size that theory gives exactly.
func (t *trial) rounding(size float64) float64 {
	if t.SinglePrecision {
		return 5e-5 * size
	}
	return 1e-9 * size
}

// fine is the error allowed in a query's distance, in metres, in a scene of tens of metres.
func (t *trial) fine() float64 {
	if t.SinglePrecision {
		return 5e-4
	}
	return 1e-5
}

func checkf(holds bool, format string, args ...any) {
	if !holds {
		panic(failure(fmt.Sprintf(format, args...)))
	}
}

func succeed(err error) { checkf(err == nil, "%v", err) }

func must[T any](value T, err error) T {
	succeed(err)
	return value
}

func equal[T comparable](what string, got, want T) {
	if got != want {
		checkf(false, "%s is %+v, not %+v", what, got, want)
	}
}

func near(what string, got, want, tolerance float64) {
	checkf(math.Abs(got-want) <= tolerance, "%s is %.9g, not within %.3g of %.9g", what, got, tolerance, want)
}

func nearVec(what string, got, want vec, tolerance float64) {
	off := got.Sub(want).Len()
	checkf(off <= tolerance, "%s is %.6g: %.3g from %.6g, where %.3g is allowed", what, got, off, want, tolerance)
}

func atMost(what string, got, limit float64) {
	checkf(got <= limit, "%s is %.6g, over %.6g", what, got, limit)
}

func atLeast(what string, got, limit float64) {
	checkf(got >= limit, "%s is %.6g, under %.6g", what, got, limit)
}

// turnBetween is the angle from one rotation to another.
func turnBetween(a, b mgl64.Quat) float64 {
	change := a.Conjugate().Mul(b)
	return 2 * math.Atan2(change.V.Len(), math.Abs(change.W))
}
