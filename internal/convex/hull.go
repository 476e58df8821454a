// Package convex finds the convex hull of a set of points.
//
// The points are snapped to an integer grid, where every test of which side of a
// face a point lies on is exact, so that no input can break the hull's topology.
// The result uses the points as they were given.
package convex

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// gridSize keeps the determinant of three differences within an int64.
	gridSize = 1 << 20
	// flatness is the height, in grid cells, up to which a bump counts as flat.
	// It is above what snapping can cause.
	flatness = 4
)

var errFlat = errors.New("its points enclose no volume; it needs at least four that are not in one plane")

// Polyhedron is a hull in two forms, both wound anticlockwise from outside.
type Polyhedron struct {
	// Triangles index the given points, and close the surface exactly.
	Triangles [][3]uint32
	// Faces are convex polygons that index Corners. Neighbours that are all but
	// in one plane may overlap.
	Faces   [][]uint32
	Corners []mgl64.Vec3
}

// Hull wraps some finite points.
func Hull(points []mgl64.Vec3) (Polyhedron, error) {
	if len(points) < 4 {
		return Polyhedron{}, errFlat
	}
	h := &hull{cells: snap(points), owners: map[edge]*triangle{}}
	if !h.start() {
		return Polyhedron{}, errFlat
	}
	for i := 0; i < len(h.triangles); i++ {
		if t := h.triangles[i]; !t.buried && len(t.outside) > 0 {
			h.grow(t)
		}
	}
	h.triangles = slices.DeleteFunc(h.triangles, func(t *triangle) bool { return t.buried })

	var result Polyhedron
	for _, t := range h.triangles {
		result.Triangles = append(result.Triangles, [3]uint32{uint32(t.corners[0]), uint32(t.corners[1]), uint32(t.corners[2])})
	}
	numbers := map[int]uint32{}
	for _, polygon := range h.polygons() {
		face := make([]uint32, len(polygon))
		for i, point := range polygon {
			if _, seen := numbers[point]; !seen {
				numbers[point] = uint32(len(result.Corners))
				result.Corners = append(result.Corners, points[point])
			}
			face[i] = numbers[point]
		}
		result.Faces = append(result.Faces, face)
	}
	if len(result.Faces) < 4 {
		return Polyhedron{}, errFlat
	}
	return result, nil
}

type cell [3]int64

func (a cell) sub(b cell) cell  { return cell{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
func (a cell) dot(b cell) int64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
func (a cell) vec() mgl64.Vec3  { return mgl64.Vec3{float64(a[0]), float64(a[1]), float64(a[2])} }

func (a cell) cross(b cell) cell {
	return cell{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

// snap stretches each axis over the whole grid, which keeps a thin plate's
// thickness, and changes no point's place on or off the hull.
func snap(points []mgl64.Vec3) []cell {
	cells := make([]cell, len(points))
	for axis := range 3 {
		low, high := math.Inf(1), math.Inf(-1)
		for _, point := range points {
			low, high = min(low, point[axis]), max(high, point[axis])
		}
		// An extent that is only rounding noise stays flat.
		extent := max(high-low, 1e-6*max(math.Abs(low), math.Abs(high)), 1e-6)
		for i, point := range points {
			cells[i][axis] = int64(math.Round((point[axis] - low) / extent * gridSize))
		}
	}
	return cells
}

type edge [2]int

func (e edge) reversed() edge { return edge{e[1], e[0]} }

type triangle struct {
	corners [3]int
	origin  cell
	normal  cell    // outward
	area    float64 // the normal's length
	outside []int   // the points that this triangle has yet to enclose
	buried  bool
}

func (t *triangle) edges() [3]edge {
	c := t.corners
	return [3]edge{{c[0], c[1]}, {c[1], c[2]}, {c[2], c[0]}}
}

// side is exact, and positive outside.
func (t *triangle) side(point cell) int64 { return t.normal.dot(point.sub(t.origin)) }

func (t *triangle) height(point cell) float64 { return float64(t.side(point)) / t.area }

// hull is quickhull's working state.
type hull struct {
	cells     []cell
	triangles []*triangle
	owners    map[edge]*triangle
}

func (h *hull) newTriangle(a, b, c int) *triangle {
	normal := h.cells[b].sub(h.cells[a]).cross(h.cells[c].sub(h.cells[a]))
	return &triangle{corners: [3]int{a, b, c}, origin: h.cells[a], normal: normal, area: normal.vec().Len()}
}

func (h *hull) add(a, b, c int) {
	t := h.newTriangle(a, b, c)
	h.triangles = append(h.triangles, t)
	for _, e := range t.edges() {
		h.owners[e] = t
	}
}

// start makes a large tetrahedron, if there is one.
func (h *hull) start() bool {
	all := make([]int, len(h.cells))
	for i := range all {
		all[i] = i
	}
	a := h.farthest(all, func(p cell) float64 { return p.sub(h.cells[0]).vec().Len() })
	b := h.farthest(all, func(p cell) float64 { return p.sub(h.cells[a]).vec().Len() })
	c := h.farthest(all, func(p cell) float64 { return p.sub(h.cells[a]).cross(p.sub(h.cells[b])).vec().Len() })
	base := h.newTriangle(a, b, c)
	d := h.farthest(all, func(p cell) float64 { return math.Abs(base.height(p)) })
	if base.area == 0 || math.Abs(base.height(h.cells[d])) <= 4*flatness {
		return false
	}
	if base.side(h.cells[d]) > 0 {
		b, c = c, b
	}
	h.add(a, b, c)
	h.add(b, a, d)
	h.add(c, b, d)
	h.add(a, c, d)
	h.share(all, h.triangles)
	return true
}

func (h *hull) farthest(points []int, measure func(cell) float64) int {
	best, most := points[0], math.Inf(-1)
	for _, point := range points {
		if value := measure(h.cells[point]); value > most {
			best, most = point, value
		}
	}
	return best
}

// share gives each point to the triangle that it is farthest outside of, if any.
func (h *hull) share(points []int, triangles []*triangle) {
	for _, point := range points {
		var best *triangle
		most := 0.0
		for _, t := range triangles {
			if height := t.height(h.cells[point]); height > most {
				best, most = t, height
			}
		}
		if best != nil {
			best.outside = append(best.outside, point)
		}
	}
}

// grow takes in the farthest point outside a triangle: it buries the triangles
// that the point sees and joins it to the edges around them.
func (h *hull) grow(first *triangle) {
	apex := h.farthest(first.outside, first.height)
	first.buried = true
	var horizon []edge
	var orphans []int
	for seen := []*triangle{first}; len(seen) > 0; seen = seen[1:] {
		orphans = append(orphans, seen[0].outside...)
		seen[0].outside = nil
		for _, e := range seen[0].edges() {
			switch neighbour := h.owners[e.reversed()]; {
			case neighbour.buried:
			case neighbour.side(h.cells[apex]) > 0:
				neighbour.buried = true
				seen = append(seen, neighbour)
			default:
				horizon = append(horizon, e)
			}
		}
	}
	for _, e := range horizon {
		h.add(e[0], e[1], apex)
	}
	h.share(orphans, h.triangles[len(h.triangles)-len(horizon):])
}
