package mesh

import (
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Exporters round each copy of a shared corner on its own, to six digits or to
// single precision. Corners within the lesser of these distances become one.
const (
	weldFraction = 1e-5 // of the model's diagonal
	weldDistance = 1e-3 // m
)

const unwelded = math.MaxUint32

// weld merges near corners into the first that a triangle used, and drops the
// vertices that none uses.
func (m *Model) weld() {
	if len(m.triangles) == 0 {
		m.vertices = nil
		return
	}
	low := m.vertices[m.triangles[0][0]]
	high := low
	for _, triangle := range m.triangles {
		for _, corner := range triangle {
			for axis, value := range m.vertices[corner] {
				low[axis], high[axis] = min(low[axis], value), max(high[axis], value)
			}
		}
	}
	tolerance := mgl64.Clamp(weldFraction*high.Sub(low).Len(), 1e-12, weldDistance)
	w := welder{
		origin: low, tolerance: tolerance,
		buckets: slices.Repeat([]uint32{unwelded}, 1<<bits.Len(uint(len(m.vertices)))),
	}
	merged := slices.Repeat([]uint32{unwelded}, len(m.vertices))
	for i := range m.triangles {
		for corner, old := range m.triangles[i] {
			if merged[old] == unwelded {
				merged[old] = w.add(m.vertices[old])
			}
			m.triangles[i][corner] = merged[old]
		}
	}
	m.vertices = w.points
}

// welder is a hash of grid cells, whose buckets are lists linked through next.
type welder struct {
	origin        mgl64.Vec3
	tolerance     float64
	points        []mgl64.Vec3
	buckets, next []uint32
}

// add gives the index of a point near this one, or else keeps this one.
func (w *welder) add(point mgl64.Vec3) uint32 {
	low, high := w.cell(point, -w.tolerance), w.cell(point, w.tolerance)
	for x := low[0]; x <= high[0]; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				for i := *w.bucket([3]int64{x, y, z}); i != unwelded; i = w.next[i] {
					if w.points[i].Sub(point).LenSqr() <= w.tolerance*w.tolerance {
						return i
					}
				}
			}
		}
	}
	bucket, index := w.bucket(w.cell(point, 0)), uint32(len(w.points))
	w.points, w.next, *bucket = append(w.points, point), append(w.next, *bucket), index
	return index
}

// cell makes cells wide enough that most searches stay in one, and starts them
// half a cell early so that a flat floor does not lie between two.
func (w *welder) cell(point mgl64.Vec3, shift float64) (cell [3]int64) {
	const tolerancesWide = 9
	for axis := range cell {
		cell[axis] = int64((point[axis]-w.origin[axis]+shift)/(tolerancesWide*w.tolerance) + 0.5)
	}
	return cell
}

func (w *welder) bucket(cell [3]int64) *uint32 {
	var hash uint64
	for _, value := range cell {
		hash = (hash ^ uint64(value)) * 0x9E3779B97F4A7C15
		hash ^= hash >> 32
	}
	return &w.buckets[hash&uint64(len(w.buckets)-1)]
}
