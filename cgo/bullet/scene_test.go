//go:build cgo

package bullet

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/physics"
)

type vec = mgl64.Vec3

const dt = 1.0 / 120

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newWorld(driver engine.Driver) *physics.World {
	return must(physics.NewWorld(physics.Engine(driver), physics.DefaultWorldDef()))
}

func run(t require.TestingT, world *physics.World, steps int) {
	for range steps {
		require.NoError(t, world.Step(dt))
	}
}

// hills is 40 m of rolling ground, as a heightfield and as a mesh.
func hills(samples int) (*physics.Heightfield, *physics.Mesh) {
	heights := make([]float64, samples*samples)
	for i := range heights {
		x, z := float64(i%samples)/float64(samples), float64(i/samples)/float64(samples)
		heights[i] = math.Sin(9*x) * math.Cos(7*z)
	}
	field := must(physics.NewHeightfield(physics.HeightfieldDef{
		Columns: samples, Rows: samples, Heights: heights, Width: 40, Depth: 40,
	}))
	var def physics.MeshDef
	for i := range uint32(field.NumTriangles()) {
		corners := field.Triangle(int(i))
		def.Vertices = append(def.Vertices, corners[:]...)
		def.Triangles = append(def.Triangles, [3]uint32{3 * i, 3*i + 1, 3*i + 2})
	}
	return field, must(physics.NewMesh(def))
}

// solids has a new shape of every kind that can be dynamic.
func solids() []physics.Shape {
	box := physics.Box{Size: vec{1, 0.5, 2}}
	hull := must(physics.NewHull([]vec{{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {0, 1, 0}}))
	compound := must(physics.NewCompound([]physics.Child{{Shape: box}, {Shape: hull, Pose: physics.Pose{Position: vec{1, 0, 0}}}}))
	return []physics.Shape{
		box, hull, compound, physics.Sphere{Radius: 0.5},
		physics.Capsule{Radius: 0.3, Height: 2}, physics.Cylinder{Radius: 0.5, Height: 1},
	}
}
