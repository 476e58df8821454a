package audit

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// surface is a shape's boundary, in its own frame.
type surface struct {
	triangleAt func(int) triangle
	tree       *tree
	field      *physics.Heightfield // which needs no tree
	// A solid's triangles face outward, and pieceOf gives the piece of each.
	solid   bool
	pieceOf []int
	smooth  []physics.Child // the pieces that have no triangles
}

func newSurface(shape physics.Shape) *surface {
	switch shape := shape.(type) {
	case *physics.Heightfield:
		return &surface{field: shape, triangleAt: func(i int) triangle { return shape.Triangle(i) }}
	case *physics.Mesh:
		s := &surface{triangleAt: func(i int) triangle { return shape.Triangle(i) }}
		s.tree = newTree(shape.NumTriangles(), s.triangleAt)
		return s
	}
	var triangles []triangle
	s := &surface{solid: true, triangleAt: func(i int) triangle { return triangles[i] }}
	for i, piece := range piecesOf(shape) {
		faces := Facets(piece)
		if len(faces) == 0 {
			s.smooth = append(s.smooth, piece)
		}
		for _, face := range faces {
			triangles, s.pieceOf = append(triangles, face), append(s.pieceOf, i)
		}
	}
	s.tree = newTree(len(triangles), s.triangleAt)
	return s
}

// Facets gives the outward triangles of a placed box or hull, and none for another shape.
func Facets(piece physics.Child) (facets [][3]mgl64.Vec3) {
	add := func(corners [3]mgl64.Vec3) { facets = append(facets, triangle(corners).placed(piece.Pose)) }
	switch shape := piece.Shape.(type) {
	case *physics.Hull:
		for i := range shape.NumTriangles() {
			add(shape.Triangle(i))
		}
	case physics.Box:
		for face := range 6 {
			axis, sign := face/2, float64(face%2*2-1)
			corner := func(u, v float64) (point mgl64.Vec3) {
				point[axis], point[(axis+1)%3], point[(axis+2)%3] = sign, sign*u, v
				return mgl64.Diag3(shape.Size.Mul(0.5)).Mul3x1(point)
			}
			add([3]mgl64.Vec3{corner(-1, -1), corner(1, -1), corner(1, 1)})
			add([3]mgl64.Vec3{corner(-1, -1), corner(1, 1), corner(-1, 1)})
		}
	}
	return facets
}

func (t triangle) placed(pose physics.Pose) triangle {
	return triangle{pose.Transform(t[0]), pose.Transform(t[1]), pose.Transform(t[2])}
}

// each visits the triangles whose bounds meet the region.
func (s *surface) each(region box, visit func(index int, t triangle)) {
	offer := func(i int) {
		if t := s.triangleAt(i); boxAround(0, t[:]...).overlaps(region) {
			visit(i, t)
		}
	}
	if s.field == nil {
		s.tree.each(region, offer)
		return
	}
	low, high := s.field.Bounds()
	if !region.overlaps(box{low, high}) {
		return
	}
	columns, rows := s.field.Grid()
	cell := func(point mgl64.Vec3, axis, samples int) int {
		return int(mgl64.Clamp((point[axis]-low[axis])/(high[axis]-low[axis])*float64(samples-1), 0, float64(samples-2)))
	}
	for row := cell(region.low, 2, rows); row <= cell(region.high, 2, rows); row++ {
		for column := cell(region.low, 0, columns); column <= cell(region.high, 0, columns); column++ {
			offer(2 * (row*(columns-1) + column))
			offer(2*(row*(columns-1)+column) + 1)
		}
	}
}

// crossings appends the fractions along ab at which it crosses a sheet or enters a solid.
func (s *surface) crossings(fractions []float64, a, b mgl64.Vec3) []float64 {
	s.each(boxAround(1e-9, a, b), func(_ int, t triangle) {
		if fraction, inward, crosses := t.crossing(a, b); crosses && (inward || !s.solid) {
			fractions = append(fractions, fraction)
		}
	})
	for _, piece := range s.smooth {
		if fraction, enters := entersSmooth(piece.Shape, local(piece.Pose, a), local(piece.Pose, b)); enters {
			fractions = append(fractions, fraction)
		}
	}
	return fractions
}

// entersSmooth steps along ab by Newton's rule, which on a convex function never
// passes the first root.
func entersSmooth(shape physics.Shape, a, b mgl64.Vec3) (fraction float64, enters bool) {
	const nudge, touching = 1e-7, 1e-9
	gap := clearance(shape, a)
	if gap < 0 || gap > b.Sub(a).Len() {
		return 0, false
	}
	for range 64 {
		slope := (clearance(shape, between(a, b, fraction+nudge)) - gap) / nudge
		if !(slope < 0) {
			return 0, false
		}
		if fraction -= gap / slope; fraction >= 1 {
			return 0, false
		}
		if gap = clearance(shape, between(a, b, fraction)); gap < touching {
			break
		}
	}
	return fraction, true
}

// clearance is convex, negative inside the shape, and no more than the distance to it.
func clearance(shape physics.Shape, point mgl64.Vec3) float64 {
	across := math.Hypot(point[0], point[2])
	switch shape := shape.(type) {
	case physics.Sphere:
		return point.Len() - shape.Radius
	case physics.Capsule:
		return math.Hypot(across, max(math.Abs(point[1])-shape.Height/2+shape.Radius, 0)) - shape.Radius
	case physics.Cylinder:
		return max(across-shape.Radius, math.Abs(point[1])-shape.Height/2)
	case physics.Plane:
		return point.Dot(shape.Normal.Normalize())
	}
	return math.Inf(1)
}
