package physics

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// HeightfieldDef describes a Heightfield.
type HeightfieldDef struct {
	Columns, Rows int // samples along X and Z, at least 2 each
	// Heights are metres above the origin, row after row. The first row is at -Z
	// and the first column at -X.
	Heights      []float64
	Width, Depth float64 // along X and Z, m
}

// Heightfield is a grid of heights, centred on its origin in X and Z. Like a
// Mesh it is a sheet, solid from both sides, and cannot be dynamic.
type Heightfield struct{ built }

// NewHeightfield copies def.
func NewHeightfield(def HeightfieldDef) (*Heightfield, error) {
	if err := def.check(); err != nil {
		return nil, fmt.Errorf("heightfield: %w", err)
	}
	field := &Heightfield{}
	field.built = newBuilt(field, &engine.Shape{
		Kind:    engine.Heightfield,
		Min:     mgl64.Vec3{-def.Width / 2, slices.Min(def.Heights), -def.Depth / 2},
		Max:     mgl64.Vec3{def.Width / 2, slices.Max(def.Heights), def.Depth / 2},
		Heights: slices.Clone(def.Heights),
		Columns: int32(def.Columns),
		Rows:    int32(def.Rows),
	}, solid{})
	return field, nil
}

func (def HeightfieldDef) check() error {
	const maxSide = 1<<15 - 1 // so that 32 bits can number the triangles
	if err := cmp.Or(
		checkRange("Columns", float64(def.Columns), 2, maxSide), checkRange("Rows", float64(def.Rows), 2, maxSide),
		checkSize("Width", def.Width), checkSize("Depth", def.Depth),
	); err != nil {
		return err
	}
	if len(def.Heights) != def.Columns*def.Rows {
		return fmt.Errorf("there are %d Heights for %d columns and %d rows", len(def.Heights), def.Columns, def.Rows)
	}
	for i, height := range def.Heights {
		if !(math.Abs(height) <= maxSize) {
			return checkRange(fmt.Sprintf("height %d", i), height, -maxSize, maxSize)
		}
	}
	return nil
}

// Grid gives the number of samples along X and along Z.
func (h *Heightfield) Grid() (columns, rows int) {
	if h.geometry == nil {
		return 0, 0
	}
	return int(h.geometry.Columns), int(h.geometry.Rows)
}

// Vertex places a sample, which must be in the grid, in the shape's frame.
func (h *Heightfield) Vertex(column, row int) mgl64.Vec3 {
	columns, rows := h.Grid()
	low, high := h.Bounds()
	return mgl64.Vec3{
		low[0] + (high[0]-low[0])*float64(column)/float64(columns-1),
		h.geometry.Heights[row*columns+column],
		low[2] + (high[2]-low[2])*float64(row)/float64(rows-1),
	}
}

// NumTriangles is two for each cell.
func (h *Heightfield) NumTriangles() int {
	columns, rows := h.Grid()
	return 2 * max(columns-1, 0) * max(rows-1, 0)
}

// Triangle gives the corners of triangle i, which must be in range, in the
// shape's frame. The Part of a Hit or Contact on a heightfield is such an index.
func (h *Heightfield) Triangle(i int) [3]mgl64.Vec3 {
	columns, _ := h.Grid()
	column, row := i/2%(columns-1), i/2/(columns-1)
	if i%2 == 0 {
		return [3]mgl64.Vec3{h.Vertex(column, row), h.Vertex(column, row+1), h.Vertex(column+1, row+1)}
	}
	return [3]mgl64.Vec3{h.Vertex(column, row), h.Vertex(column+1, row+1), h.Vertex(column+1, row)}
}
