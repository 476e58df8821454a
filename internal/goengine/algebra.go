package goengine

import (
	"math"

	"github.com/hoverkit/hoverkit/internal/linear"
)

type (
	vec    = linear.Vec
	matrix = linear.Matrix
)

func xyz(x, y, z float64) vec { return vec{X: x, Y: y, Z: z} }

var (
	unitAxes = [3]vec{{X: 1}, {Y: 1}, {Z: 1}}
	unturned = matrix{X: unitAxes[0], Y: unitAxes[1], Z: unitAxes[2]}
)

func sign(value float64) float64 { return math.Copysign(1, value) }

type quaternion struct {
	w float64
	v vec
}

// turnBy is the rotation about a vector by its length.
func turnBy(v vec) quaternion {
	square := v.Dot(v) / 4
	if square < 1e-3 { // the series is exact to rounding here, and far quicker
		return quaternion{
			1 - square*(1.0/2-square*(1.0/24-square/720)),
			v.Times((1 - square*(1.0/6-square*(1.0/120-square/5040))) / 2),
		}
	}
	half := math.Sqrt(square)
	sin, cos := math.Sincos(half)
	return quaternion{cos, v.Times(sin / (2 * half))}
}

// then turns by q in the axes that p leaves, and stays of unit length.
func (p quaternion) then(q quaternion) quaternion {
	w, v := p.w*q.w-p.v.Dot(q.v), p.v.Cross(q.v).Plus(p.w, q.v).Plus(q.w, p.v)
	scale := (3 - w*w - v.Dot(v)) / 2
	return quaternion{w * scale, v.Times(scale)}
}

// undo turns a vector by the opposite rotation.
func (p quaternion) undo(v vec) vec {
	twice := v.Cross(p.v).Times(2)
	return v.Plus(p.w, twice).Add(twice.Cross(p.v))
}

// frame is a pose in the form that is quickest to apply.
type frame struct {
	origin vec
	axes   matrix
}

func (f *frame) out(point vec) vec { return f.origin.Add(f.axes.Apply(point)) }
func (f *frame) in(point vec) vec  { return f.axes.Local(point.Sub(f.origin)) }

// of is another frame as this one sees it.
func (f *frame) of(other *frame) frame {
	return frame{f.in(other.origin), matrix{X: f.axes.Local(other.axes.X), Y: f.axes.Local(other.axes.Y), Z: f.axes.Local(other.axes.Z)}}
}

// around bounds a box of these half sizes at the frame.
func (f *frame) around(half vec) bounds {
	reach := f.axes.X.Abs().Times(half.X).Plus(half.Y, f.axes.Y.Abs()).Plus(half.Z, f.axes.Z.Abs())
	return bounds{f.origin.Sub(reach), f.origin.Add(reach)}
}

// bounds is a box along the axes.
type bounds struct{ low, high vec }

var nowhere = bounds{xyz(1, 1, 1).Times(math.MaxFloat64), xyz(1, 1, 1).Times(-math.MaxFloat64)}

func (b *bounds) include(low, high vec) {
	b.low = xyz(linear.AtMost(b.low.X, low.X), linear.AtMost(b.low.Y, low.Y), linear.AtMost(b.low.Z, low.Z))
	b.high = xyz(linear.AtLeast(b.high.X, high.X), linear.AtLeast(b.high.Y, high.Y), linear.AtLeast(b.high.Z, high.Z))
}

func (b bounds) padded(by float64) bounds {
	return bounds{b.low.Sub(xyz(by, by, by)), b.high.Add(xyz(by, by, by))}
}

func (b *bounds) overlaps(o *bounds) bool {
	return b.low.X <= o.high.X && o.low.X <= b.high.X && b.low.Z <= o.high.Z && o.low.Z <= b.high.Z &&
		b.low.Y <= o.high.Y && o.low.Y <= b.high.Y
}

func (b *bounds) contains(o *bounds) bool {
	return b.low.X <= o.low.X && o.high.X <= b.high.X && b.low.Z <= o.low.Z && o.high.Z <= b.high.Z &&
		b.low.Y <= o.low.Y && o.high.Y <= b.high.Y
}

func longestAxis(v vec) int {
	switch v = v.Abs(); {
	case v.X >= v.Y && v.X >= v.Z:
		return 0
	case v.Y >= v.Z:
		return 1
	}
	return 2
}
