package mesh

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	bridgeHeadroom = 2    // m; a road further than this above another keeps its walls
	shortestWall   = 1e-4 // m
)

// paving finds the road's triangles from their place in plan.
type paving struct {
	triangles [][3]mgl64.Vec3
	cellSize  float64
	cells     map[[2]int64][]int32
}

func newPaving(triangles [][3]mgl64.Vec3) (*paving, error) {
	p := &paving{triangles: triangles, cells: map[[2]int64][]int32{}}
	// With cells of the root mean square size, the entries stay in proportion to
	// the triangles, however much their sizes differ.
	for _, corners := range triangles {
		p.cellSize += max(corners[0].Sub(corners[1]).LenSqr(), corners[0].Sub(corners[2]).LenSqr())
	}
	p.cellSize = math.Sqrt(p.cellSize / float64(len(triangles)))
	for i, corners := range triangles {
		if turn(plan(corners[0]), plan(corners[1]), plan(corners[2])) > 0 {
			for cell := range p.cellsUnder(corners[:]...) {
				p.cells[cell] = append(p.cells[cell], int32(i))
			}
		}
	}
	var pairs int64
	for _, cell := range p.cells {
		pairs += int64(len(cell)) * int64(len(cell))
	}
	if pairs > maxCrowding {
		return nil, fmt.Errorf("its points are too crowded, %w; space them wider", overLimit("pairs of nearby triangles", maxCrowding))
	}
	return p, nil
}

func (p *paving) cellsUnder(points ...mgl64.Vec3) iter.Seq[[2]int64] {
	low, high := [2]int64{math.MaxInt64, math.MaxInt64}, [2]int64{math.MinInt64, math.MinInt64}
	for _, point := range points {
		for axis, value := range plan(point) {
			cell := int64(math.Floor(value / p.cellSize))
			low[axis], high[axis] = min(low[axis], cell), max(high[axis], cell)
		}
	}
	return func(yield func([2]int64) bool) {
		for x := low[0]; x <= high[0]; x++ {
			for y := low[1]; y <= high[1]; y++ {
				if !yield([2]int64{x, y}) {
					return
				}
			}
		}
	}
}

// span is part of a segment, in fractions of its length.
type span struct{ from, to float64 }

// wall joins an edge to the line above it, except where it would stand on the road.
func (p *paving) wall(foot, top []mgl64.Vec3) [][3]mgl64.Vec3 {
	var triangles [][3]mgl64.Vec3
	for i := range foot {
		next := (i + 1) % len(foot)
		length := max(foot[next].Sub(foot[i]).Len(), top[next].Sub(top[i]).Len())
		for _, part := range p.clearParts(foot[i], foot[next], top[i][1]-foot[i][1], shortestWall/length) {
			a, b := lerp(foot[i], foot[next], part.from), lerp(foot[i], foot[next], part.to)
			c, d := lerp(top[i], top[next], part.to), lerp(top[i], top[next], part.from)
			triangles = append(triangles, [3]mgl64.Vec3{a, b, c}, [3]mgl64.Vec3{a, c, d})
		}
	}
	return triangles
}

// clearParts lists the parts of a wall from a to b that block no road, but for
// slivers of less than that fraction of it.
func (p *paving) clearParts(a, b mgl64.Vec3, height, sliver float64) []span {
	parts := []span{{0, 1}}
	for cell := range p.cellsUnder(a, b) {
		for _, i := range p.cells[cell] {
			corners := &p.triangles[i]
			gap := overlap(a, b, corners)
			if gap.to-gap.from < 1e-9 || slices.Contains(corners[:], a) && slices.Contains(corners[:], b) {
				continue // apart, or the wall's own strip of road
			}
			if below := heightAbove(lerp(a, b, (gap.from+gap.to)/2), corners); below <= -height || below >= bridgeHeadroom {
				continue
			}
			if parts = without(parts, gap, sliver); len(parts) == 0 {
				return nil
			}
		}
	}
	return parts
}

func without(parts []span, gap span, sliver float64) (left []span) {
	for _, part := range parts {
		left = append(left, span{part.from, min(part.to, gap.from)}, span{max(part.from, gap.to), part.to})
	}
	return slices.DeleteFunc(left, func(part span) bool { return part.to-part.from < sliver })
}

// overlap is the part of segment ab that lies over an anticlockwise triangle.
func overlap(a, b mgl64.Vec3, corners *[3]mgl64.Vec3) span {
	inside := span{0, 1}
	for i := range corners {
		from, to := plan(corners[i]), plan(corners[(i+1)%3])
		atA, atB := turn(from, to, plan(a)), turn(from, to, plan(b))
		switch {
		case atA <= 0 && atB <= 0:
			return span{}
		case atA < 0:
			inside.from = max(inside.from, atA/(atA-atB))
		case atB < 0:
			inside.to = min(inside.to, atA/(atA-atB))
		}
	}
	return inside
}

// heightAbove measures straight down to the triangle's plane.
func heightAbove(point mgl64.Vec3, corners *[3]mgl64.Vec3) float64 {
	normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
	return point.Sub(corners[0]).Dot(normal) / normal[1]
}
