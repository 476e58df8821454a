package viewer

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
)

// road places the corners of a track's mesh against its centre line, so that the page
// can paint markings on the very triangles that crafts hit.
type road struct {
	points []mesh.TrackPoint
	along  []float64 // to each point, and then the whole lap, m
	// near has the point that each corner seen so far belongs to. Every triangle of the
	// road has a corner on the line, and the walls stand on the road, so no search is
	// needed and a crossing confuses nothing.
	near map[mgl64.Vec3]int
	last int
}

func newRoad(track *mesh.Track) *road {
	r := &road{points: track.Points(), along: []float64{0}, near: map[mgl64.Vec3]int{}}
	for i, point := range r.points {
		r.near[point.Position] = i
		r.along = append(r.along, r.along[i]+r.heading(i).Len())
	}
	return r
}

func (r *road) wrap(i int) int { return (i%len(r.points) + len(r.points)) % len(r.points) }

func (r *road) heading(i int) mgl64.Vec3 {
	return r.points[r.wrap(i+1)].Position.Sub(r.points[r.wrap(i)].Position)
}

func (r *road) line(center mgl64.Vec3) (line floats) {
	for _, point := range r.points {
		at := point.Position.Sub(center)
		line.add(at[0], at[1], at[2], point.Right, point.Left)
	}
	return line
}

// paint gives four numbers for each corner, in metres. The first is the distance
// along the line. On the road the rest are the distance in from the edge, that to the
// right of the line, and the curvature, in 1/m. On a wall they are the height above
// the road, and that of the triangle's top.
func (r *road) paint(corners [3]mgl64.Vec3, wall bool) (paints [3][4]float64) {
	for _, corner := range corners {
		if i, known := r.near[corner]; known {
			r.last = i
			break
		}
	}
	lap := r.along[len(r.points)]
	for k, corner := range corners {
		i, known := r.near[corner]
		if !known {
			i = r.nearest(corner, r.last)
			r.near[corner] = i
		}
		point, before, after := r.points[i], r.heading(i-1), r.heading(i)
		ahead := before.Normalize().Add(after.Normalize()).Normalize()
		up := mgl64.QuatRotate(point.Bank, ahead).Rotate(ahead.Cross(physics.Up).Cross(ahead).Normalize())
		offset := corner.Sub(point.Position)
		across, width := offset.Dot(ahead.Cross(up)), point.Right
		if across < 0 {
			width = point.Left
		}
		turn := before.Normalize().Cross(after.Normalize()).Y()
		paints[k] = [4]float64{r.along[i] + offset.Dot(ahead), width - math.Abs(across), across, 2 * math.Abs(turn) / (before.Len() + after.Len())}
		if wall {
			paints[k][1] = offset.Dot(up)
		}
	}
	// A triangle across the start line counts from before it.
	lowest := min(paints[0][0], paints[1][0], paints[2][0])
	top := max(paints[0][1], paints[1][1], paints[2][1])
	for k := range paints {
		if wall {
			paints[k][2] = top
		}
		if paints[k][0]-lowest > lap/2 {
			paints[k][0] -= lap
		}
	}
	return paints
}

// nearest walks from a point of the line to the one whose cross-section is nearest a corner.
func (r *road) nearest(corner mgl64.Vec3, i int) int {
	gap := func(i int) float64 {
		ahead := r.heading(i - 1).Normalize().Add(r.heading(i).Normalize()).Normalize()
		return math.Abs(corner.Sub(r.points[r.wrap(i)].Position).Dot(ahead))
	}
	for _, step := range []int{1, -1} {
		for gap(i+step) < gap(i) {
			i += step
		}
	}
	return r.wrap(i)
}
