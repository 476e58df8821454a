package pilot_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/physics"
)

// A craft that cannot turn, or has no thrust, gets nowhere, but its pilot stays sound.
func TestAutopilotsSurviveTheEndsOfEveryRange(t *testing.T) {
	sim := newSim(t, 30)
	line := addRoad(t, sim, ring(t, 30, 12), "")
	racing, racer := addRacer(t, sim, hoverdrive.DefaultSettings(), 0, pilot.RacerDef{Line: line, Traffic: new(pilot.Traffic)})
	roaming := addCraft(t, sim, hoverdrive.DefaultSettings(), line.Pose(60, 0, 1.5))
	navigator := addNavigator(t, sim, roaming, pilot.NavigatorDef{Loop: true, Waypoints: []pilot.Waypoint{{}, {}, {Position: physics.Up}}})
	var start hoverdrive.Snapshot
	require.NoError(t, sim.Save(&start))

	rapid.Check(t, func(t *rapid.T) {
		require.NoError(t, sim.Restore(&start))
		settings := hoverdrive.DefaultSettings()
		for _, declared := range hoverdrive.Declarations() {
			changed := settings
			value := rapid.SampledFrom([]float64{declared.Default, declared.Min, mgl64.Clamp(declared.Max, 0, 100)}).Draw(t, declared.Key)
			if changed.Set(declared.Key, value) == nil && changed.Validate() == nil {
				settings = changed
			}
		}
		for _, craft := range []*hoverdrive.Craft{racing, roaming} {
			require.NoError(t, craft.SetSettings(settings))
			require.NoError(t, craft.SetMode(hoverdrive.Mode(rapid.IntRange(0, 2).Draw(t, "mode"))))
		}
		for range 15 {
			require.NoError(t, sim.Step())
		}
		require.False(t, math.IsNaN(racer.Status().OffLine+navigator.Status().OffLine))
		require.NoError(t, racer.RestoreState(racer.AppendState(nil)), "which refuses NaN")
		require.NoError(t, navigator.RestoreState(navigator.AppendState(nil)))
	})
}
