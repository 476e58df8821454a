package conformance

import (
	"cmp"
	"math"
	"slices"

	"github.com/hoverkit/hoverkit/physics"
)

// This file is the suite's own geometry: slow, simple, and shared with no engine.

// piece is a convex shape, placed in the world.
type piece struct {
	shape physics.Shape
	pose  physics.Pose
}

// solid is a convex shape, or a compound's children in order.
type solid []piece

func solidOf(shape physics.Shape, pose physics.Pose) (pieces solid) {
	compound, ok := shape.(*physics.Compound)
	if !ok {
		return solid{{shape, pose}}
	}
	for _, child := range compound.Children() {
		pieces = append(pieces, piece{child.Shape, pose.Mul(child.Pose)})
	}
	return pieces
}

// farthest is the solid's last point along a unit direction.
func (s solid) farthest(direction vec) vec {
	best := s[0].farthest(direction)
	for _, p := range s[1:] {
		if point := p.farthest(direction); point.Dot(direction) > best.Dot(direction) {
			best = point
		}
	}
	return best
}

func (s solid) lowest() float64 { return s.farthest(vec{0, -1, 0}).Y() }

func (s solid) distance(point vec) float64 {
	nearest := math.Inf(1)
	for _, p := range s {
		nearest = min(nearest, p.distance(point))
	}
	return nearest
}

// middleNear is the middle of the piece nearest a point.
func (s solid) middleNear(point vec) vec {
	return slices.MinFunc(s, func(a, b piece) int { return cmp.Compare(a.distance(point), b.distance(point)) }).middle()
}

func (p piece) middle() vec { return p.pose.Transform(must(physics.MassOf(p.shape, 1)).CenterOfMass) }

func (p piece) farthest(direction vec) (point vec) {
	d := p.pose.Inverse().Rotation.Rotate(direction)
	switch s := p.shape.(type) {
	case physics.Box:
		point = vec{math.Copysign(s.Size[0], d[0]), math.Copysign(s.Size[1], d[1]), math.Copysign(s.Size[2], d[2])}.Mul(0.5)
	case physics.Sphere:
		point = d.Mul(s.Radius)
	case physics.Capsule:
		point = d.Mul(s.Radius).Add(vec{0, math.Copysign(s.Height/2-s.Radius, d[1]), 0})
	case physics.Cylinder:
		outward := s.Radius / max(math.Hypot(d[0], d[2]), 1e-12)
		point = vec{d[0] * outward, math.Copysign(s.Height/2, d[1]), d[2] * outward}
	case *physics.Hull:
		point = s.Triangle(0)[0]
		for i := range s.NumTriangles() {
			for _, corner := range s.Triangle(i) {
				if corner.Dot(d) > point.Dot(d) {
					point = corner
				}
			}
		}
	}
	return p.pose.Transform(point)
}

// distance is to the surface, and negative inside.
func (p piece) distance(point vec) float64 {
	q := p.pose.Local(at(point)).Position
	beyond := func(v vec) float64 {
		return vec{max(v[0], 0), max(v[1], 0), max(v[2], 0)}.Len() + min(max(v[0], v[1], v[2]), 0)
	}
	switch s := p.shape.(type) {
	case physics.Box:
		return beyond(vec{math.Abs(q[0]), math.Abs(q[1]), math.Abs(q[2])}.Sub(s.Size.Mul(0.5)))
	case physics.Sphere:
		return q.Len() - s.Radius
	case physics.Capsule:
		return vec{q[0], max(math.Abs(q[1])-(s.Height/2-s.Radius), 0), q[2]}.Len() - s.Radius
	case physics.Cylinder:
		return beyond(vec{math.Hypot(q[0], q[2]) - s.Radius, math.Abs(q[1]) - s.Height/2, math.Inf(-1)})
	case *physics.Hull:
		outside, nearest := math.Inf(-1), math.Inf(1)
		for i := range s.NumTriangles() {
			face := triangle(s.Triangle(i))
			outside, nearest = max(outside, q.Sub(face[0]).Dot(face.normal())), min(nearest, face.distance(q))
		}
		return math.Copysign(nearest, outside)
	}
	return math.NaN()
}

// entry finds where a ray enters the piece: +Inf if it misses or starts inside.
// The answer is not certain if the ray comes within a millimetre of doing otherwise.
func (p piece) entry(ray physics.Ray) (distance float64, certain bool) {
	along := func(s float64) float64 { return p.distance(ray.Origin.Add(ray.Direction.Mul(s))) }
	// Distance from a convex shape is convex along a line, so it has one minimum.
	low, high := 0.0, ray.Length
	for range 30 {
		if third := (high - low) / 3; along(low+third) < along(high-third) {
			high -= third
		} else {
			low += third
		}
	}
	certain = math.Abs(along(low)) > 1e-3 && math.Abs(along(0)) > 1e-3
	if along(0) < 0 || along(low) > 0 {
		return math.Inf(1), certain
	}
	outside, inside := 0.0, low
	for range 40 {
		if middle := (outside + inside) / 2; along(middle) > 0 {
			outside = middle
		} else {
			inside = middle
		}
	}
	return inside, certain
}

type triangle [3]vec

// triangulated is a Mesh or a Heightfield.
type triangulated interface {
	NumTriangles() int
	Triangle(int) [3]vec
}

func trianglesOf(shape physics.Shape, pose physics.Pose) (all []triangle) {
	sheet := shape.(triangulated)
	for i := range sheet.NumTriangles() {
		c := sheet.Triangle(i)
		all = append(all, triangle{pose.Transform(c[0]), pose.Transform(c[1]), pose.Transform(c[2])})
	}
	return all
}

func (f triangle) normal() vec { return f[1].Sub(f[0]).Cross(f[2].Sub(f[0])).Normalize() }

// facing is the normal on the side where a point is.
func (f triangle) facing(point vec) vec {
	return f.normal().Mul(math.Copysign(1, point.Sub(f[0]).Dot(f.normal())))
}

func (f triangle) distance(point vec) float64 {
	normal, over, nearest := f.normal(), true, math.Inf(1)
	for i, from := range f {
		edge, offset := f[(i+1)%3].Sub(from), point.Sub(from)
		over = over && edge.Cross(offset).Dot(normal) >= 0
		nearest = min(nearest, offset.Sub(edge.Mul(min(max(offset.Dot(edge)/edge.LenSqr(), 0), 1))).Len())
	}
	if over {
		return math.Abs(point.Sub(f[0]).Dot(normal))
	}
	return nearest
}

// crossing is how far along a ray the triangle lies, or +Inf.
func (f triangle) crossing(ray physics.Ray) float64 {
	s := f[0].Sub(ray.Origin).Dot(f.normal()) / ray.Direction.Dot(f.normal())
	if s >= 0 && s <= ray.Length && f.distance(ray.Origin.Add(ray.Direction.Mul(s))) < 1e-9 {
		return s
	}
	return math.Inf(1)
}

// touching places a shape so that it just touches a point from the side of normal.
// The plane through that point then parts it from anything that lies behind.
func (t *trial) touching(shape physics.Shape, point, normal vec) physics.Pose {
	pose := physics.Pose{Rotation: t.rotation()}
	pose.Position = point.Sub(solidOf(shape, pose).farthest(normal.Mul(-1)))
	return pose
}

func shifted(pose physics.Pose, by vec) physics.Pose {
	pose.Position = pose.Position.Add(by)
	return pose
}
