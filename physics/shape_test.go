package physics_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hoverkit/hoverkit/physics"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(t require.TestingT, want, got mgl64.Vec3, tolerance float64) {
	require.InDeltaSlice(t, want[:], got[:], tolerance)
}

func drawVector(t *rapid.T, low, high float64) mgl64.Vec3 {
	part := rapid.Float64Range(low, high)
	return mgl64.Vec3{part.Draw(t, "x"), part.Draw(t, "y"), part.Draw(t, "z")}
}

func drawPose(t *rapid.T) physics.Pose {
	angles := drawVector(t, -math.Pi, math.Pi)
	return physics.Pose{Position: drawVector(t, -10, 10), Rotation: mgl64.AnglesToQuat(angles[0], angles[1], angles[2], mgl64.XYZ)}
}

func cornersOf(size mgl64.Vec3, pose physics.Pose) (points []mgl64.Vec3) {
	for i := range 8 {
		corner := mgl64.Vec3{size[0] * float64(i&1), size[1] * float64(i>>1&1), size[2] * float64(i>>2)}
		points = append(points, pose.Transform(corner.Sub(size.Mul(0.5))))
	}
	return points
}

func TestInertiaMatchesTheTextbook(t *testing.T) {
	// A capsule of radius 1 and length 4 has 3/5 of its mass in the tube.
	tube, caps := 0.6*10, 0.4*10
	across := tube*(3+4)/12 + caps*(0.4+1+0.75)
	for shape, want := range map[physics.Shape]mgl64.Vec3{
		physics.Box{Size: mgl64.Vec3{1, 2, 3}}: {10 * 13.0 / 12, 10 * 10.0 / 12, 10 * 5.0 / 12},
		physics.Sphere{Radius: 2}:              {16, 16, 16},
		physics.Capsule{Radius: 2, Height: 4}:  {16, 16, 16},
		physics.Cylinder{Radius: 2, Height: 3}: {10 * 21.0 / 12, 20, 10 * 21.0 / 12},
		physics.Capsule{Radius: 1, Height: 4}:  {across, tube/2 + 0.4*caps, across},
	} {
		near(t, want, must(physics.MassOf(shape, 10)).Inertia.Diag(), 1e-12)
	}
}

func TestABoxWeighsAlikeAsHullAndAsHalves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size, pose := drawVector(t, 0.1, 5), drawPose(t)
		turn := pose.Rotation.Mat4().Mat3()
		want := turn.Mul3(must(physics.MassOf(physics.Box{Size: size}, 3)).Inertia).Mul3(turn.Transpose())

		half := physics.Box{Size: mgl64.Vec3{size[0] / 2, size[1], size[2]}}
		halves := must(physics.NewCompound([]physics.Child{
			{Shape: half, Pose: physics.Pose{Position: physics.Right.Mul(size[0] / 4)}},
			{Shape: half, Pose: physics.Pose{Position: physics.Right.Mul(-size[0] / 4)}},
		}))
		compound := must(physics.NewCompound([]physics.Child{{Shape: halves, Pose: pose}}))
		hull := must(physics.NewHull(cornersOf(size, pose)))
		for _, shape := range []physics.Shape{hull, compound} {
			got := must(physics.MassOf(shape, 3))
			near(t, pose.Position, got.CenterOfMass, 1e-9)
			require.InDeltaSlice(t, want[:], got.Inertia[:], 1e-9)
		}
		_, hullTop := hull.Bounds()
		_, compoundTop := compound.Bounds()
		near(t, hullTop, compoundTop, 1e-9)
	})
}

func TestCompoundBoundsAreTightAroundRoundPieces(t *testing.T) {
	tilt := physics.Pose{Rotation: mgl64.QuatRotate(math.Pi/4, physics.Forward)}
	for shape, want := range map[physics.Shape]float64{
		physics.Sphere{Radius: 1}:              1,
		physics.Capsule{Radius: 1, Height: 6}:  math.Sqrt2 + 1,
		physics.Cylinder{Radius: 1, Height: 6}: 2 * math.Sqrt2,
	} {
		_, high := must(physics.NewCompound([]physics.Child{{Shape: shape, Pose: tilt}})).Bounds()
		near(t, mgl64.Vec3{want, want, 1}, high, 1e-12)
	}
}

func TestAMeshDropsTrianglesWithNoAreaAndKeepsTheirNeighboursSurfaces(t *testing.T) {
	mesh := must(physics.NewMesh(physics.MeshDef{
		Vertices:  []mgl64.Vec3{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, 0, 1}, {9, 9, 9}},
		Triangles: [][3]uint32{{0, 1, 2}, {0, 1, 3}},
		Surfaces:  []string{"mud", "ice"}, TriangleSurfaces: []uint16{0, 1},
	}))
	require.Equal(t, 1, mesh.NumTriangles())
	require.Equal(t, "ice", mesh.Surface(0))
	_, high := mesh.Bounds()
	require.Equal(t, mgl64.Vec3{1, 0, 1}, high)
}

func TestAHeightfieldIsCentredWithItsFirstRowForward(t *testing.T) {
	field := must(physics.NewHeightfield(physics.HeightfieldDef{Columns: 3, Rows: 2, Heights: []float64{1, 2, 3, 4, 5, 6}, Width: 4, Depth: 10}))
	require.Equal(t, 4, field.NumTriangles())
	require.Equal(t, [3]mgl64.Vec3{{0, 2, -5}, {2, 6, 5}, {2, 3, -5}}, field.Triangle(3))
}

func errorOf[T any](_ T, err error) error { return err }

func TestBadShapesAreRefusedByName(t *testing.T) {
	three := []mgl64.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}
	for want, err := range map[string]error{
		"Box.Size y is 0":     errorOf(physics.MassOf(physics.Box{Size: mgl64.Vec3{1, 0, 1}}, 1)),
		"Radius is NaN":       errorOf(physics.MassOf(physics.Sphere{Radius: math.NaN()}, 1)),
		"includes both caps":  errorOf(physics.MassOf(physics.Capsule{Radius: 1, Height: 1}, 1)),
		"cannot be dynamic":   errorOf(physics.MassOf(physics.Plane{Normal: physics.Up}, 1)),
		"Shape is nil":        errorOf(physics.MassOf((*physics.Mesh)(nil), 1)),
		"by its constructor":  errorOf(physics.MassOf(&physics.Hull{}, 1)),
		"by value":            errorOf(physics.MassOf((*physics.Box)(nil), 1)),
		"no volume":           errorOf(physics.NewHull(three)),
		"point 0":             errorOf(physics.NewHull([]mgl64.Vec3{{math.Inf(1), 0, 0}})),
		"uses vertex 3":       errorOf(physics.NewMesh(physics.MeshDef{Vertices: three, Triangles: [][3]uint32{{0, 1, 3}}})),
		"no triangles":        errorOf(physics.NewMesh(physics.MeshDef{Vertices: three})),
		"there are 0 Heights": errorOf(physics.NewHeightfield(physics.HeightfieldDef{Columns: 2, Rows: 2, Width: 1, Depth: 1})),
		"child 0: a plane":    errorOf(physics.NewCompound([]physics.Child{{Shape: physics.Plane{Normal: physics.Up}}})),
	} {
		require.ErrorContains(t, err, want)
	}
}

func TestLocalUndoesMul(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		frame, local := drawPose(t), drawPose(t)
		for _, back := range []physics.Pose{frame.Local(frame.Mul(local)), frame.Inverse().Mul(frame.Mul(local))} {
			near(t, local.Transform(physics.Up), back.Transform(physics.Up), 1e-12)
		}
	})
}

func TestAPoseAtRestKeepsItsPlaceAndDoesNotMove(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pose := drawPose(t)
		state := pose.AtRest()
		require.Equal(t, pose, state.Pose())
		require.Zero(t, state.Velocity.Len()+state.Spin.Len())
	})
}
