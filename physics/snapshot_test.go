//go:build cgo

package physics_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/physics"
)

// everyShape is a world in the middle of a tumble, with one of each thing that a
// snapshot holds.
func everyShape(t *testing.T) *physics.World {
	world := newWorld(t, 9.81)
	hull := must(physics.NewHull(cornersOf(mgl64.Vec3{1, 0.5, 2}, physics.Pose{})))
	for _, shape := range []physics.Shape{
		ground.Shape,
		must(physics.NewHeightfield(physics.HeightfieldDef{Columns: 2, Rows: 2, Heights: []float64{0, 1, 0, 0}, Width: 9, Depth: 9})),
		must(physics.NewMesh(physics.MeshDef{
			Vertices: []mgl64.Vec3{{-9, 0.2, -9}, {9, 0.2, -9}, {0, 0.2, 9}}, Triangles: [][3]uint32{{0, 1, 2}},
			Surfaces: []string{"ice"}, TriangleSurfaces: []uint16{0},
		})),
	} {
		must(world.AddBody(physics.Static(shape)))
	}
	var last physics.BodyID
	for i, shape := range []physics.Shape{
		hull, hull, physics.Box{Size: mgl64.Vec3{1, 1, 1}}, ball.Shape, physics.Capsule{Radius: 0.2, Height: 1},
		physics.Cylinder{Radius: 0.4, Height: 1}, must(physics.NewCompound([]physics.Child{{Shape: hull}, {Shape: ball.Shape}})),
	} {
		def := physics.Dynamic(shape, 3).At(mgl64.Vec3{0.1 * float64(i), 1 + 1.1*float64(i), 0})
		def.UserData, def.Surface, def.CenterOfMass = uint64(i), "steel", &mgl64.Vec3{0.05, 0, 0}
		last = must(world.AddBody(def))
	}
	must(world.AddJoint(physics.JointDef{Kind: physics.JointBall, A: last, Anchor: mgl64.Vec3{3, 8, 0}}))
	run(t, world, 100)
	require.NotEmpty(t, world.Contacts())
	return world
}

func bytesOf(t *testing.T, world *physics.World) []byte {
	var snapshot physics.Snapshot
	require.NoError(t, world.Save(&snapshot))
	return must(snapshot.MarshalBinary())
}

func TestASnapshotsBytesRebuildTheWorldFromNothing(t *testing.T) {
	world, twin := everyShape(t), newWorld(t, 9.81)
	data := bytesOf(t, world)
	var snapshot physics.Snapshot
	require.NoError(t, snapshot.UnmarshalBinary(data))
	require.Equal(t, data, must(snapshot.MarshalBinary()))
	require.NoError(t, twin.Restore(&snapshot))

	require.Equal(t, slices.Collect(world.Bodies()), slices.Collect(twin.Bodies()))
	for range 100 {
		require.Equal(t, world.Hash(), twin.Hash())
		require.True(t, slices.Equal(world.Contacts(), twin.Contacts()))
		run(t, world, 1)
		run(t, twin, 1)
	}
}

func TestRestoreRevivesOldHandlesAndNotLaterOnes(t *testing.T) {
	world := newWorld(t, 0)
	old := must(world.AddBody(ball))
	var snapshot physics.Snapshot
	require.NoError(t, world.Save(&snapshot))
	later := must(world.AddBody(ball))
	require.NoError(t, world.RemoveBody(old))

	require.NoError(t, world.Restore(&snapshot))
	again := must(world.AddBody(ball))
	require.True(t, world.HasBody(old))
	require.Equal(t, later.Index(), again.Index())
	require.False(t, world.HasBody(later))
}

func TestSavingAndRestoringReuseTheirMemory(t *testing.T) {
	world := everyShape(t)
	var snapshot physics.Snapshot
	require.Zero(t, testing.AllocsPerRun(10, func() {
		if world.Save(&snapshot) != nil || world.Restore(&snapshot) != nil {
			t.Fail()
		}
	}))
}

func TestForeignSnapshotsAreRefused(t *testing.T) {
	world := everyShape(t)
	data := bytesOf(t, world)
	var snapshot physics.Snapshot
	require.ErrorContains(t, snapshot.UnmarshalBinary([]byte("hello")), "not a snapshot")
	require.ErrorContains(t, snapshot.UnmarshalBinary(data[:len(data)/2]), "cut short")

	require.NoError(t, snapshot.UnmarshalBinary(data))
	require.ErrorContains(t, newWorld(t, 1.62).Restore(&snapshot), "Gravity")

	other := bytes.Replace(data[:len(data)-crc32.Size], []byte("bullet"), []byte("pellet"), 1)
	require.NoError(t, snapshot.UnmarshalBinary(binary.LittleEndian.AppendUint32(other, crc32.ChecksumIEEE(other))))
	require.ErrorContains(t, world.Restore(&snapshot), "another build")
	run(t, world, 1)
}
