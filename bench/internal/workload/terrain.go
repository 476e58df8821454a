package workload

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

const (
	cells    = 256
	cellSize = 4 // m
)

func gridPoint(column, row int) mgl64.Vec3 {
	x, z := float64(column-cells/2)*cellSize, float64(row-cells/2)*cellSize
	return mgl64.Vec3{x, 3*math.Sin(0.03*x)*math.Cos(0.025*z) + 0.4*math.Sin(0.21*x+0.17*z), z}
}

// terrain is rolling ground of 131,072 triangles that face up.
func terrain() physics.MeshDef {
	const side = cells + 1
	def := physics.MeshDef{Vertices: make([]mgl64.Vec3, 0, side*side), Triangles: make([][3]uint32, 0, 2*cells*cells)}
	for row := range side {
		for column := range side {
			def.Vertices = append(def.Vertices, gridPoint(column, row))
			if i := uint32(row*side + column); row < cells && column < cells {
				def.Triangles = append(def.Triangles, [3]uint32{i, i + side, i + side + 1}, [3]uint32{i, i + side + 1, i + 1})
			}
		}
	}
	return def
}

// groundAt is the height of the terrain's triangles, worked out with no engine.
func groundAt(x, z float64) float64 {
	column, u := math.Modf(x/cellSize + cells/2)
	row, v := math.Modf(z/cellSize + cells/2)
	height := func(right, down int) float64 { return gridPoint(int(column)+right, int(row)+down).Y() }
	if v > u {
		return (1-v)*height(0, 0) + (v-u)*height(0, 1) + u*height(1, 1)
	}
	return (1-u)*height(0, 0) + (u-v)*height(1, 0) + v*height(1, 1)
}
