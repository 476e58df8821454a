package probe

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/audit"
	"github.com/hoverkit/hoverkit/physics"
)

// sheet is a mesh, a heightfield or a list of facets.
type sheet interface {
	NumTriangles() int
	Triangle(i int) [3]mgl64.Vec3
}

type facets [][3]mgl64.Vec3

func (f facets) NumTriangles() int            { return len(f) }
func (f facets) Triangle(i int) [3]mgl64.Vec3 { return f[i] }

// level numbers the triangles of all its bodies in one run.
type level struct {
	parts []part
	count int
	area  float64
}

type part struct {
	sheet
	pose  physics.Pose
	first int
}

// target is a triangle to aim at, in the world.
type target struct {
	corners  [3]mgl64.Vec3
	twoSided bool // otherwise it is anticlockwise from outside
}

func newLevel(bodies []Body) *level {
	l := &level{}
	for _, body := range bodies {
		p := part{sheetOf(body.Def.Shape), body.Def.Pose(), l.count}
		l.parts, l.count = append(l.parts, p), l.count+p.NumTriangles()
		for i := range p.NumTriangles() {
			l.area += areaOf(p.Triangle(i))
		}
	}
	return l
}

func (l *level) triangle(index int) target {
	p := l.parts[sort.Search(len(l.parts), func(i int) bool { return l.parts[i].first > index })-1]
	_, solid := p.sheet.(facets)
	t := target{p.Triangle(index - p.first), !solid}
	for i, corner := range t.corners {
		t.corners[i] = p.pose.Transform(corner)
	}
	return t
}

// sites gives the triangle of each, in order. Every triangle has one if there are
// enough, and the rest go by area.
func (l *level) sites(count int, hull physics.Shape) []int {
	if count == 0 {
		const least, most = 500, 50_000
		low, high := hull.Bounds()
		count = int(mgl64.Clamp(float64(l.count)+l.area/high.Sub(low).LenSqr()/16, least, most))
	}
	sites := make([]int, 0, count)
	each := min(count/l.count, 1)
	var area float64
	for i := range l.count {
		area += areaOf(l.triangle(i).corners)
		for due := each*(i+1) + int(math.Round(float64(count-each*l.count)*area/l.area)); len(sites) < due; {
			sites = append(sites, i)
		}
	}
	return sites
}

func areaOf(corners [3]mgl64.Vec3) float64 { return normalOf(corners).Len() / 2 }

func normalOf(corners [3]mgl64.Vec3) mgl64.Vec3 {
	return corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
}

func sheetOf(shape physics.Shape) sheet {
	pieces := []physics.Child{{Shape: shape, Pose: physics.Pose{Rotation: mgl64.QuatIdent()}}}
	switch shape := shape.(type) {
	case *physics.Mesh:
		return shape
	case *physics.Heightfield:
		return shape
	case physics.Plane:
		return squareOn(shape)
	case *physics.Compound:
		pieces = shape.Children()
	}
	var all facets
	for _, piece := range pieces {
		piece.Shape = faceted(piece.Shape)
		all = append(all, audit.Facets(piece)...)
	}
	return all
}

// squareOn stands for an endless plane, which is everywhere alike.
func squareOn(plane physics.Plane) facets {
	const half = 50 // m
	u, v := tangents(plane.Normal.Normalize())
	at := func(x, y float64) mgl64.Vec3 { return u.Mul(x * half).Add(v.Mul(y * half)) }
	return facets{{at(-1, -1), at(1, -1), at(1, 1)}, {at(-1, -1), at(1, 1), at(-1, 1)}}
}

// tangents make a right-handed frame with a unit normal, which comes third.
func tangents(normal mgl64.Vec3) (u, v mgl64.Vec3) {
	other := physics.Right
	if math.Abs(normal[0]) > 0.7 {
		other = physics.Up
	}
	u = other.Cross(normal).Normalize()
	return u, normal.Cross(u)
}

// faceted gives a round shape triangles to aim at.
func faceted(shape physics.Shape) physics.Shape {
	const meridians, parallels = 24, 6
	_, half := shape.Bounds()
	rounding := half[0]
	switch shape.(type) {
	case physics.Sphere, physics.Capsule:
	case physics.Cylinder:
		rounding = 0
	default:
		return shape
	}
	var points []mgl64.Vec3
	for i := range meridians * (parallels + 1) {
		sinAround, cosAround := math.Sincos(2 * math.Pi * float64(i%meridians) / meridians)
		sinUp, cosUp := math.Sincos(math.Pi / 2 * float64(i/meridians) / parallels)
		out, up := half[0]-rounding*(1-cosUp), half[1]-rounding*(1-sinUp)
		points = append(points, mgl64.Vec3{out * cosAround, up, out * sinAround}, mgl64.Vec3{out * cosAround, -up, out * sinAround})
	}
	if hull, err := physics.NewHull(points); err == nil {
		return hull
	}
	return physics.Box{Size: half.Mul(2)} // too thin to wrap
}
