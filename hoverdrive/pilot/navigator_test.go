package pilot_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/physics"
)

func addNavigator(t *testing.T, sim *hoverdrive.Sim, craft *hoverdrive.Craft, def pilot.NavigatorDef) *pilot.Navigator {
	t.Helper()
	navigator, err := pilot.NewNavigator(craft, def)
	require.NoError(t, err)
	sim.AddController(navigator)
	return navigator
}

func onPlain(t *testing.T, rate float64, name string, mode hoverdrive.Mode) (*hoverdrive.Sim, *hoverdrive.Craft) {
	t.Helper()
	sim := newSim(t, rate)
	addBody(t, sim, physics.Static(physics.Plane{Normal: physics.Up}))
	craft := addCraft(t, sim, preset(t, name), physics.Pose{Position: mgl64.Vec3{0, 1.5, 0}})
	require.NoError(t, craft.SetMode(mode))
	return sim, craft
}

func TestNavigatorPassesEachWaypointAndStopsAtTheLast(t *testing.T) {
	// The second is behind the first, and the fourth straight above the third.
	route := []pilot.Waypoint{
		{Position: mgl64.Vec3{0, 20, -150}}, {Position: mgl64.Vec3{5, 10, 40}},
		{Position: mgl64.Vec3{90, 15, 40}}, {Position: mgl64.Vec3{90, 60, 40}}, {Position: mgl64.Vec3{-30, 8, 100}},
	}
	for i, name := range append(hoverdrive.PresetNames(), "default") {
		for _, mode := range []hoverdrive.Mode{hoverdrive.ModeHover, hoverdrive.ModeFlight} {
			t.Run(fmt.Sprint(name, " ", mode), func(t *testing.T) {
				sim, craft := onPlain(t, []float64{30, 120}[i%2], name, mode)
				navigator := addNavigator(t, sim, craft, pilot.NavigatorDef{Waypoints: route, Speed: 40})
				miss := func(i int) float64 {
					way := route[i].Position.Sub(craft.State().Position)
					if mode == hoverdrive.ModeHover {
						way[1] = 0
					}
					return way.Len()
				}
				nearest, fastest, offLine := []float64{99, 99, 99, 99, 99}, 0.0, 0.0
				runUntil(t, sim, 90, func() bool {
					for i := range route {
						nearest[i] = min(nearest[i], miss(i))
					}
					fastest, offLine = max(fastest, craft.State().Velocity.Len()), max(offLine, navigator.Status().OffLine)
					return navigator.Status().Laps == 1
				})
				t.Logf("%.1f s, %.1f m/s, %.1f m off", sim.Time(), fastest, offLine)
				for i := range route {
					assert.Less(t, nearest[i], 2.0, "waypoint %d", i)
				}
				assert.Less(t, fastest, 41.0)
				assert.Less(t, offLine, 3.0)
				runFor(t, sim, 8)
				assert.Less(t, miss(4), 0.02)
				assert.Less(t, craft.State().Spin.Len(), 0.01)
			})
		}
	}
}

func TestNavigatorLoopsAndWaits(t *testing.T) {
	sim, craft := onPlain(t, 60, "default", hoverdrive.ModeHover)
	navigator := addNavigator(t, sim, craft, pilot.NavigatorDef{Loop: true, Speed: 10, Waypoints: []pilot.Waypoint{
		{Position: mgl64.Vec3{0, 0, -30}, Wait: 4}, {Position: mgl64.Vec3{40, 0, -30}}, {},
	}})
	runUntil(t, sim, 60, func() bool { return navigator.Status().Laps == 2 })
	assert.InDelta(t, 2*(30+40+50), navigator.Status().Progress, 2)
	assert.InDelta(t, 120/10+4+2.5, navigator.Status().LapTime, 2.5, "the legs, the wait, and up to 5 s to turn and stop")

	var snapshot hoverdrive.Snapshot
	require.NoError(t, sim.Save(&snapshot))
	runFor(t, sim, 12)
	hash := sim.Hash()
	require.NoError(t, sim.Restore(&snapshot))
	runFor(t, sim, 12)
	assert.Equal(t, hash, sim.Hash())
	assert.Zero(t, testing.AllocsPerRun(100, func() { _ = navigator.Control(sim) }))
}

func TestNavigatorHoldsStationInAWind(t *testing.T) {
	sim, craft := onPlain(t, 60, "default", hoverdrive.ModeFlight)
	wind := hoverdrive.DefaultVolumeDef(mgl64.Vec3{500, 500, 500})
	wind.Wind = mgl64.Vec3{6, -3, 0}
	_, err := sim.AddVolume(wind)
	require.NoError(t, err)
	place := mgl64.Vec3{10, 30, -40}
	addNavigator(t, sim, craft, pilot.NavigatorDef{Waypoints: []pilot.Waypoint{{Position: place}}})
	runFor(t, sim, 15)
	assert.Less(t, craft.State().Position.Sub(place).Len(), 0.02)
}

func TestNavigatorDocksOnAFastTurningCarrierAndLeaves(t *testing.T) {
	for _, rate := range []float64{30, 240} {
		sim := newSim(t, rate)
		deck := physics.Kinematic(physics.Box{Size: mgl64.Vec3{40, 2, 120}})
		deck.Velocity, deck.Spin = mgl64.Vec3{100, 0, -400}, mgl64.Vec3{0, 0.06, 0.02}
		carrier, zone, gravity := addBody(t, sim, deck), hoverdrive.DefaultZoneDef(mgl64.Vec3{300, 300, 500}), 7.0
		zone.Gravity = &gravity
		_, err := sim.AddZone(carrier, zone)
		require.NoError(t, err)
		craft := addCraft(t, sim, preset(t, "fighter"), physics.Pose{})
		require.NoError(t, craft.Reset(physics.State{Position: mgl64.Vec3{50, 40, 150}, Velocity: deck.Velocity}))
		require.NoError(t, craft.SetMode(hoverdrive.ModeFlight))
		navigator := addNavigator(t, sim, craft, pilot.NavigatorDef{Frame: carrier, Waypoints: []pilot.Waypoint{
			{Position: mgl64.Vec3{8, 6, -20}, Dock: true, Wait: 2}, {Position: mgl64.Vec3{8, 50, -20}},
		}})

		runUntil(t, sim, 20, func() bool { return craft.Mode() == hoverdrive.ModeOff })
		docked := sim.Time()
		local, _, _ := sim.LocalState(craft.Body())
		assert.Less(t, math.Hypot(local.Position.X()-8, local.Position.Z()+20), 0.1)
		assert.True(t, craft.DriveState().Docked)
		runUntil(t, sim, 5, func() bool { return navigator.Waypoint() == 1 })
		assert.InDelta(t, 2, sim.Time()-docked, 2/rate)
		runUntil(t, sim, 20, func() bool { return navigator.Status().Laps == 1 })

		require.NoError(t, sim.World().RemoveBody(carrier))
		runFor(t, sim, 0.1)
		assert.Zero(t, craft.Input())
	}
}

func TestBadRoutesAreRefused(t *testing.T) {
	_, craft := onPlain(t, 60, "default", hoverdrive.ModeHover)
	for message, def := range map[string]pilot.NavigatorDef{
		"no waypoints":                  {},
		"at least 2":                    {Waypoints: []pilot.Waypoint{{}}, Loop: true},
		"waypoint 1: the Wait is -1":    {Waypoints: []pilot.Waypoint{{}, {Wait: -1}}},
		"waypoint 0: the craft has no ": {Waypoints: []pilot.Waypoint{{Dock: true}}},
		"the Radius is NaN":             {Waypoints: []pilot.Waypoint{{}}, Radius: math.NaN()},
	} {
		_, err := pilot.NewNavigator(craft, def)
		require.ErrorContains(t, err, message)
	}
}
