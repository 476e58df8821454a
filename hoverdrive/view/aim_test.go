package view_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/view"
	"github.com/hoverkit/hoverkit/physics"
)

func (s *stage) aim() *view.Aim {
	aim, err := s.picture.NewAim(s.craft)
	require.NoError(s, err)
	s.sim.AddController(hoverdrive.ControllerFunc(aim.Control))
	return aim
}

func (s *stage) nose() mgl64.Vec3 { return s.craft.State().Rotation.Rotate(physics.Forward) }

func TestTheNoseComesToTheAimAndStays(t *testing.T) {
	for i, name := range hoverdrive.PresetNames() {
		for _, way := range []mgl64.Vec3{{1, 0.5, -1}, {0, 0, 1}, {-0.1, -1, 0}, {0, 1, 0}} {
			def := coasting()
			def.Settings, _ = hoverdrive.Preset(name)
			s := newStage(t, []float64{30, 120}[i%2], def)
			s.aim().Point(way)
			s.run(10)
			s.play(2, displays()["144 Hz"], func(float64) {
				require.Less(t, s.nose().Sub(way.Normalize()).Len(), 0.005, "%s toward %v", name, way)
			})
			assert.InDelta(t, 0, s.craft.State().Rotation.Rotate(physics.Right).Y(), 0.01, "%s has its wings level", name)
		}
	}
}

func TestASwingDoesNotOvershoot(t *testing.T) {
	s := newStage(t, 120, coasting())
	aim, camera := s.aim(), s.camera(s.craft.Body())
	camera.LookAlong(aim)
	aim.Swing(1, 0)
	s.play(3, displays()["irregular"], func(float64) { require.Less(t, math.Atan2(s.nose().X(), -s.nose().Z()), 1.01) })
	assert.InDelta(t, math.Sin(1), s.nose().X(), 1e-3)
	assert.InDelta(t, -9*math.Sin(1), camera.Pose(1).Position.X(), 1e-2)

	aim.Swing(0, 0.3)
	s.run(0.1)
	assert.InDelta(t, math.Sin(0.3), aim.Direction(1).Y(), 1e-9)
	aim.Release()
	s.run(0.1)
	assert.Zero(t, s.craft.Input())
	assert.Less(t, aim.Direction(1).Sub(s.nose()).Len(), 1e-9)
}

func TestTheAimTurnsWithACarrier(t *testing.T) {
	s := newStage(t, 60, coasting())
	s.addCarrier(mgl64.Vec3{}, physics.State{Position: mgl64.Vec3{0, 20, 0}})
	aim := s.aim()
	s.run(0.1)
	aim.Point(s.pose(s.carrier, 1).Rotation.Rotate(physics.Right))
	s.run(3)
	s.play(2, displays()["144 Hz"], func(fraction float64) {
		starboard := s.pose(s.carrier, fraction).Rotation.Rotate(physics.Right)
		require.Less(t, aim.Direction(fraction).Sub(starboard).Len(), 1e-9)
		require.Less(t, s.pose(s.craft.Body(), fraction).Rotation.Rotate(physics.Forward).Sub(starboard).Len(), 1e-3)
	})
}
