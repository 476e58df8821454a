package mesh

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// The surfaces of a track's mesh. The road has none, so it takes its body's.
const (
	roadSurface = iota
	wallSurface
)

// WallSurface names the surface of a track's walls. The road takes its body's.
const WallSurface = "wall"

// The sides of a road, as factors of the driver's right.
const (
	rightSide = 1.0
	leftSide  = -1.0
)

// Mesh makes a new road, with walls that stand square to it and are wall metres
// high, or none for 0. Where a corner is tighter than its inner width, the inner
// edge comes to a point. Walls are open wherever they would stand on the road, as
// where it crosses itself on one level.
func (t *Track) Mesh(wall float64) (*physics.Mesh, error) {
	shape, err := t.mesh(wall)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.name, err)
	}
	return shape, nil
}

func (t *Track) mesh(wall float64) (*physics.Mesh, error) {
	if !(wall >= 0 && wall <= maxTrackWidth) {
		return nil, fmt.Errorf("wall is %g; it must be from 0 to %d m", wall, maxTrackWidth)
	}
	if !slices.ContainsFunc(t.points, func(p TrackPoint) bool { return p.Right+p.Left > 0 }) {
		return nil, errNoWidths
	}
	def := physics.MeshDef{Surfaces: []string{roadSurface: "", wallSurface: WallSurface}}
	add := func(triangles [][3]mgl64.Vec3, surface uint16) {
		for _, corners := range triangles {
			first := uint32(len(def.Vertices))
			def.Vertices = append(def.Vertices, corners[:]...)
			def.Triangles = append(def.Triangles, [3]uint32{first, first + 1, first + 2})
			def.TriangleSurfaces = append(def.TriangleSurfaces, surface)
		}
	}
	right, left := t.edge(rightSide, 0), t.edge(leftSide, 0)
	road := append(t.pave(rightSide, right), t.pave(leftSide, left)...)
	add(road, roadSurface)
	if wall > 0 {
		paving, err := newPaving(road)
		if err != nil {
			return nil, err
		}
		add(paving.wall(right, t.edge(rightSide, wall)), wallSurface)
		add(paving.wall(left, t.edge(leftSide, wall)), wallSurface)
	}
	return physics.NewMesh(def)
}

// pave covers the half of the road from the centre line to one edge, with
// triangles that are anticlockwise from above.
func (t *Track) pave(side float64, edge []mgl64.Vec3) [][3]mgl64.Vec3 {
	triangles := make([][3]mgl64.Vec3, 0, 2*len(edge))
	for i := range edge {
		halves, _ := t.strip(i, side, edge)
		triangles = append(triangles, halves[:]...)
	}
	return triangles
}

// outline is the shape in plan of a strip of road.
type outline int

const (
	convex outline = iota
	dented
	folded
)

// strip splits the quad after point i along the diagonal that leaves its lesser
// triangle the larger. If the quad is folded, even that one is upside down.
func (t *Track) strip(i int, side float64, edge []mgl64.Vec3) (halves [2][3]mgl64.Vec3, shape outline) {
	a, b, c, d := t.at(i).Position, edge[i], edge[(i+1)%len(edge)], t.at(i+1).Position
	if side == leftSide {
		b, d = d, b
	}
	area := func(a, b, c mgl64.Vec3) float64 { return turn(plan(a), plan(b), plan(c)) }
	one, other := min(area(a, b, c), area(a, c, d)), min(area(a, b, d), area(b, c, d))
	if max(one, other) < 0 {
		shape = folded
	} else if min(one, other) < 0 {
		shape = dented
	}
	if one >= other {
		return [2][3]mgl64.Vec3{{a, b, c}, {a, c, d}}, shape
	}
	return [2][3]mgl64.Vec3{{a, b, d}, {b, c, d}}, shape
}

// edge gives a point for each of the track's, on one side and raised above the road.
func (t *Track) edge(side, raised float64) []mgl64.Vec3 {
	edge := make([]mgl64.Vec3, len(t.points))
	for i, point := range t.points {
		width := point.Right
		if side == leftSide {
			width = point.Left
		}
		sin, cos := math.Sincos(point.Bank)
		across, rise := side*width*cos+raised*sin, raised*cos-side*width*sin
		edge[i] = point.Position.Add(t.mitre(i).Mul(across)).Add(physics.Up.Mul(rise))
	}
	stated := slices.Clone(edge)
	t.cutLoops(side, edge)
	t.mergeFolds(side, edge, stated)
	return edge
}

// mitre is the level step from point i that goes a metre to the right of both
// segments that meet there. At the sharpest corners it is cut to two metres.
func (t *Track) mitre(i int) mgl64.Vec3 {
	rightOf := func(from int) mgl64.Vec3 {
		return t.at(from + 1).Position.Sub(t.at(from).Position).Cross(physics.Up).Normalize()
	}
	mean := rightOf(i - 1).Add(rightOf(i)).Mul(0.5)
	cosine := mean.Len()
	if cosine < 1e-9 {
		return rightOf(i)
	}
	return mean.Mul(1 / (cosine * max(cosine, 0.5)))
}
