package view_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/view"
	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
)

func TestTheCameraFollowsThroughALoop(t *testing.T) {
	model, err := mesh.LoadModel("../../scenes/catalogue/assets/ring.obj", mesh.ModelOptions{})
	require.NoError(t, err)
	ring, err := model.Mesh()
	require.NoError(t, err)
	def := hoverdrive.DefaultCraftDef()
	def.Settings, _ = hoverdrive.Preset("racer")
	def.Settings.MaxSpeed, def.Body.Position, def.Body.Velocity = 45, mgl64.Vec3{0, 1.3, 0}, mgl64.Vec3{0, 0, -45}
	s := newStage(t, 120, def)
	s.add(physics.Static(ring))
	s.craft.SetInput(hoverdrive.Input{Throttle: 1})
	camera := s.camera(s.craft.Body())

	last, lowest := camera.Pose(0), 1.0
	s.play(6, displays()["144 Hz"], func(fraction float64) {
		eye := camera.Pose(fraction)
		seen := eye.Local(s.pose(s.craft.Body(), fraction)).Position.Normalize()
		require.Greater(t, seen.Dot(physics.Forward), math.Cos(0.3), "the craft is in the middle of the view")
		require.Less(t, eye.Position.Sub(mgl64.Vec3{0, 40, 0}).Len(), 40-0.35, "the camera is inside the ring")
		require.Less(t, last.Local(eye).Rotation.V.Len(), math.Sin(0.02/2), "it turns no more than twice as fast as the loop")
		last, lowest = eye, min(lowest, eye.Rotation.Rotate(physics.Up).Y())
	})
	assert.Less(t, lowest, -0.99, "it went upside down")
}

func TestTheCameraStaysOutOfWallsAndLooksThroughRivals(t *testing.T) {
	s := newStage(t, 120, coasting())
	wall := s.add(physics.Static(physics.Box{Size: mgl64.Vec3{40, 40, 0.1}}).At(mgl64.Vec3{0, 0, 5.05}))
	camera := s.camera(s.craft.Body())
	s.craft.SetInput(hoverdrive.Input{Turn: 1})
	nearest, farthest := math.Inf(1), 0.0
	s.play(4, displays()["irregular"], func(fraction float64) {
		eye := camera.Pose(fraction).Position
		nearest, farthest = min(nearest, 5-eye.Z()), max(farthest, eye.Len())
	})
	assert.InDelta(t, 0.4, nearest, 0.05, "its clearance")
	assert.Greater(t, farthest, 9.4)

	s.craft.ClearInput()
	require.NoError(t, s.sim.World().RemoveBody(wall))
	require.NoError(t, s.craft.Reset(physics.State{}))
	rival := coasting()
	rival.Body.Position = mgl64.Vec3{0, 1.8, 5}
	_, err := s.sim.AddCraft(rival)
	require.NoError(t, err)
	s.run(0.1)
	assert.InDelta(t, 9, camera.Pose(1).Position.Z(), 1e-6)

	require.NoError(t, s.sim.RemoveCraft(s.craft))
	s.run(0.1)
	assert.InDelta(t, 9, camera.Pose(0.5).Position.Z(), 1e-6, "it stays where its target was")
}

func TestTheFrameRateDoesNotChangeTheCamera(t *testing.T) {
	var ends []physics.Pose
	for _, display := range displays() {
		s := newStage(t, 120, coasting())
		s.craft.SetInput(hoverdrive.Input{Throttle: 1, Turn: 0.7, Pitch: 0.4})
		camera := s.camera(s.craft.Body())
		s.play(1, display, func(fraction float64) { camera.Pose(fraction) })
		s.run(2 - s.sim.Time())
		ends = append(ends, camera.Pose(0.5))
	}
	assert.Equal(t, ends[0], ends[1])
}

func TestBadCamerasAreRefused(t *testing.T) {
	s := newStage(t, 120, coasting())
	_, err := s.picture.NewCamera(s.craft.Body(), view.CameraDef{Response: -1})
	require.ErrorContains(t, err, "the Response is -1")
	_, err = s.picture.NewCamera(s.add(physics.Static(physics.Sphere{Radius: 1})), view.DefaultCameraDef())
	require.ErrorContains(t, err, "static")
	_, err = s.picture.NewCamera(0, view.DefaultCameraDef())
	require.Error(t, err)
}
