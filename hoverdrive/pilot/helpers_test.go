package pilot_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
)

func newSim(t testing.TB, rate float64) *hoverdrive.Sim {
	t.Helper()
	world, err := bullet.NewWorld(physics.DefaultWorldDef())
	if err != nil {
		t.Skipf("no engine: %v", err)
	}
	t.Cleanup(world.Close)
	def := hoverdrive.DefaultSimDef()
	def.Rate = rate
	sim, err := hoverdrive.NewSim(world, def)
	require.NoError(t, err)
	return sim
}

func addBody(t testing.TB, sim *hoverdrive.Sim, def physics.BodyDef) physics.BodyID {
	t.Helper()
	body, err := sim.World().AddBody(def)
	require.NoError(t, err)
	return body
}

func addCraft(t testing.TB, sim *hoverdrive.Sim, settings hoverdrive.Settings, at physics.Pose) *hoverdrive.Craft {
	t.Helper()
	def := hoverdrive.DefaultCraftDef()
	def.Settings, def.Body.Position, def.Body.Rotation = settings, at.Position, at.Rotation
	craft, err := sim.AddCraft(def)
	require.NoError(t, err)
	return craft
}

// preset takes "default" too.
func preset(t testing.TB, name string) hoverdrive.Settings {
	t.Helper()
	if name == "default" {
		return hoverdrive.DefaultSettings()
	}
	settings, err := hoverdrive.Preset(name)
	require.NoError(t, err)
	return settings
}

// runUntil steps until done, and fails if that takes longer or a hull touches anything.
func runUntil(t testing.TB, sim *hoverdrive.Sim, seconds float64, done func() bool) {
	t.Helper()
	for end := sim.Time() + seconds; !done(); {
		if err := sim.Step(); err != nil {
			t.Fatal(err)
		}
		if contacts := sim.World().Contacts(); len(contacts) > 0 {
			t.Fatalf("a contact at %.2f s: %+v", sim.Time(), contacts[0])
		}
		if sim.Time() > end {
			t.Fatalf("not done after %g s", seconds)
		}
	}
}

func runFor(t testing.TB, sim *hoverdrive.Sim, seconds float64) {
	t.Helper()
	end := sim.Time() + seconds
	runUntil(t, sim, seconds+1, func() bool { return sim.Time() >= end })
}

// addRoad builds a track with walls, and returns its line.
func addRoad(t testing.TB, sim *hoverdrive.Sim, track *mesh.Track, surface string) *pilot.Line {
	t.Helper()
	road, err := track.Mesh(2)
	require.NoError(t, err)
	def := physics.Static(road)
	def.Surface = surface
	addBody(t, sim, def)
	var points []pilot.LinePoint
	for _, p := range track.Points() {
		points = append(points, pilot.LinePoint{Position: p.Position, Bank: p.Bank, Left: p.Left, Right: p.Right})
	}
	line, err := pilot.NewLine(points)
	require.NoError(t, err)
	return line
}

func addRacer(t testing.TB, sim *hoverdrive.Sim, settings hoverdrive.Settings, start float64, def pilot.RacerDef) (*hoverdrive.Craft, *pilot.Racer) {
	t.Helper()
	craft := addCraft(t, sim, settings, def.Line.Pose(start, def.Offset, settings.HoverHeight+0.3))
	racer, err := pilot.NewRacer(craft, def)
	require.NoError(t, err)
	sim.AddController(racer)
	return craft, racer
}
