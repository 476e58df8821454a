package pilot_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
)

func lap(t *testing.T, sim *hoverdrive.Sim, racer *pilot.Racer) (offLine float64) {
	t.Helper()
	next := racer.Status().Laps + 1
	runUntil(t, sim, 600, func() bool {
		offLine = max(offLine, racer.Status().OffLine)
		return racer.Status().Laps == next
	})
	return offLine
}

// HOVERKIT_TRACKS names another folder of tracks, such as the whole TUM database.
func TestRacerLapsRealCircuits(t *testing.T) {
	folder := cmp.Or(os.Getenv("HOVERKIT_TRACKS"), "../../../shared/data/tumftm/tracks")
	files, _ := filepath.Glob(filepath.Join(folder, "*.csv"))
	if len(files) == 0 {
		t.Skipf("there are no tracks in %s", folder)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			track, err := mesh.LoadTrack(file)
			require.NoError(t, err)
			sim := newSim(t, 120)
			line := addRoad(t, sim, track, "")
			_, racer := addRacer(t, sim, hoverdrive.DefaultSettings(), 0, pilot.RacerDef{Line: line})
			offLine := lap(t, sim, racer)
			t.Logf("%.0f m in %.1f s, at most %.2f m off the line", line.Length(), racer.Status().LapTime, offLine)
			assert.InEpsilon(t, track.Length(), line.Length(), 0.002)
			assert.Greater(t, line.Length()/racer.Status().LapTime, 0.9*50, "the mean speed")
		})
	}
}

func TestRacerLapsGeneratedCircuits(t *testing.T) {
	rates, presets := []float64{30, 60, 120, 240}, append(hoverdrive.PresetNames(), "default", "default")
	for seed := range 14 {
		rate, name := rates[seed%len(rates)], presets[seed%len(presets)]
		t.Run(fmt.Sprintf("%d %s at %g Hz", seed, name, rate), func(t *testing.T) {
			sim := newSim(t, rate)
			line := addRoad(t, sim, circuit(t, rand.New(rand.NewPCG(uint64(seed), 1)), 7.5), "")
			_, racer := addRacer(t, sim, preset(t, name), 0, pilot.RacerDef{Line: line})
			lap(t, sim, racer)
		})
	}
}

func TestRacerFliesALine(t *testing.T) {
	for _, name := range []string{"default", "drone", "fighter"} {
		sim := newSim(t, 60)
		line := addRoad(t, sim, circuit(t, rand.New(rand.NewPCG(3, 3)), 10), "")
		craft, racer := addRacer(t, sim, preset(t, name), 0, pilot.RacerDef{Line: line})
		require.NoError(t, craft.SetMode(hoverdrive.ModeFlight))
		assert.Less(t, lap(t, sim, racer), 2.5, name)
	}
}

func TestRacerKeepsToItsRoadAtACrossing(t *testing.T) {
	sim := newSim(t, 60)
	track := trackOf(t, 200, 8, func(a float64) mgl64.Vec3 { return mgl64.Vec3{150 * math.Sin(a), 0, 50 * math.Sin(2*a)} })
	line := addRoad(t, sim, track, "")
	_, racer := addRacer(t, sim, hoverdrive.DefaultSettings(), 0, pilot.RacerDef{Line: line, Speed: 20})
	lap(t, sim, racer)
	lap(t, sim, racer)
	assert.InEpsilon(t, track.Length()/20, racer.Status().LapTime, 0.01)
}

func TestRacerReadingsOnACircle(t *testing.T) {
	const radius, offset, speed = 80, 3, 25
	sim := newSim(t, 120)
	line := addRoad(t, sim, ring(t, radius, 16), "")
	craft, racer := addRacer(t, sim, hoverdrive.DefaultSettings(), 100, pilot.RacerDef{Line: line, Speed: speed, Offset: offset})
	craft.SetInput(hoverdrive.Input{Buttons: 5})
	lap(t, sim, racer)
	first := racer.Status().LapTime
	assert.Less(t, lap(t, sim, racer), 0.2)

	status, position := racer.Status(), craft.State().Position
	assert.InDelta(t, radius-offset, math.Hypot(position.X(), position.Z()), 0.2, "it turns right, so the right is inside")
	assert.InEpsilon(t, 2*math.Pi*(radius-offset)/speed, status.LapTime, 0.005)
	assert.InDelta(t, 2*2*math.Pi*radius, status.Progress, 0.5)
	assert.Equal(t, status.LapTime, status.BestLap)
	assert.Greater(t, first, status.LapTime, "the first lap is from rest")
	assert.Equal(t, uint32(5), craft.Input().Buttons)
}

func TestRacerBrakesForIceAndReplansWhenRetuned(t *testing.T) {
	sim := newSim(t, 60)
	line := addRoad(t, sim, circuit(t, rand.New(rand.NewPCG(5, 5)), 9), "ice")
	craft, racer := addRacer(t, sim, hoverdrive.DefaultSettings(), 0, pilot.RacerDef{Line: line, Speed: 30})
	lap(t, sim, racer)
	dry := racer.Status().LapTime

	settings := craft.Settings()
	settings.Surfaces = map[string]hoverdrive.SurfaceRule{"ice": {CanHover: true, Force: 1, Drag: 0.1}}
	require.NoError(t, craft.SetSettings(settings))
	require.NoError(t, craft.Reset(stateAt(line.Pose(racer.Status().Progress, 0, 1.5))))
	lap(t, sim, racer)
	assert.Greater(t, racer.Status().LapTime, dry)
}

func TestRacerFindsTheLineFromAnywhere(t *testing.T) {
	sim := newSim(t, 60)
	addBody(t, sim, physics.Static(physics.Plane{Normal: physics.Up}))
	square, err := pilot.NewLine([]pilot.LinePoint{
		{Position: mgl64.Vec3{0, 0, 0}}, {Position: mgl64.Vec3{0, 0, -100}}, {Position: mgl64.Vec3{100, 0, -100}}, {Position: mgl64.Vec3{100, 0, 0}},
	})
	require.NoError(t, err)
	craft, racer := addRacer(t, sim, hoverdrive.DefaultSettings(), 0, pilot.RacerDef{Line: square})
	backward := mgl64.QuatRotate(math.Pi, physics.Up)
	for _, place := range []mgl64.Vec3{{0, 1.5, -50}, {-200, 1.5, 90}, {50, 1.5, -50}} {
		require.NoError(t, craft.Reset(physics.State{Position: place, Rotation: backward}))
		runFor(t, sim, 20)
		assert.Less(t, lap(t, sim, racer), 1.5, "from %v", place)
	}
}

func TestRacerShuttlesAlongAnOpenPath(t *testing.T) {
	sim := newSim(t, 60)
	addBody(t, sim, physics.Static(physics.Plane{Normal: physics.Up}))
	line, err := pilot.NewLine([]pilot.LinePoint{{}, {Position: mgl64.Vec3{90, 0, 0}}, {Position: mgl64.Vec3{200, 0, 0}}})
	require.NoError(t, err)
	craft, racer := addRacer(t, sim, hoverdrive.DefaultSettings(), 0, pilot.RacerDef{Line: line})
	runFor(t, sim, 3)
	assert.Greater(t, craft.State().Position.X(), 50.0)
	assert.Less(t, lap(t, sim, racer), 1.5)
}

func TestRacerClearsTheWallWithAnOffsetWiderThanTheRoad(t *testing.T) {
	for _, offset := range []float64{-30, 30} {
		sim := newSim(t, 60)
		line := addRoad(t, sim, circuit(t, rand.New(rand.NewPCG(4, 4)), 14), "")
		craft, racer := addRacer(t, sim, hoverdrive.DefaultSettings(), 0, pilot.RacerDef{Line: line, Offset: offset})
		require.NoError(t, craft.Reset(stateAt(line.Pose(0, 0, 1.5))))
		lap(t, sim, racer)
	}
}

func TestRacerFeelsHillsThatItsLineDoesNotShow(t *testing.T) {
	sim := newSim(t, 60)
	road, err := trackOf(t, 400, 8, func(a float64) mgl64.Vec3 {
		return mgl64.Vec3{90 * math.Cos(a), 30 + 2*math.Cos(7*a), 90 * math.Sin(a)}
	}).Mesh(2)
	require.NoError(t, err)
	addBody(t, sim, physics.Static(road))
	var flat []pilot.LinePoint
	for _, point := range ring(t, 90, 8).Points() {
		flat = append(flat, pilot.LinePoint{Position: point.Position})
	}
	line, err := pilot.NewLine(flat)
	require.NoError(t, err)
	craft, racer := addRacer(t, sim, hoverdrive.DefaultSettings(), 0, pilot.RacerDef{Line: line})
	require.NoError(t, craft.Reset(stateAt(line.Pose(0, 0, 33.5))))
	assert.Less(t, lap(t, sim, racer), 1.0)
	assert.Zero(t, craft.DriveState().Landings)
}

func TestRacerFreesItselfFromAWall(t *testing.T) {
	sim := newSim(t, 60)
	line := addRoad(t, sim, ring(t, 60, 8), "")
	craft, racer := addRacer(t, sim, hoverdrive.DefaultSettings(), 0, pilot.RacerDef{Line: line})
	for _, angle := range []float64{1.57, -1.57, 3.14} {
		pose := line.Pose(30, -math.Copysign(1.9, angle), 1.5)
		pose.Rotation = mgl64.QuatRotate(angle, physics.Up).Mul(pose.Rotation)
		require.NoError(t, craft.Reset(stateAt(pose)))
		for range 5 * 60 {
			require.NoError(t, sim.Step())
		}
		assert.Greater(t, craft.State().Velocity.Len(), 20.0)
		assert.Less(t, racer.Status().OffLine, 1.0)
	}
}

func field(t *testing.T, sim *hoverdrive.Sim, width float64, names ...string) (racers []*pilot.Racer) {
	t.Helper()
	line, traffic := addRoad(t, sim, circuit(t, rand.New(rand.NewPCG(8, 8)), width), ""), new(pilot.Traffic)
	for i, name := range names {
		_, racer := addRacer(t, sim, preset(t, name), -10*float64(i), pilot.RacerDef{Line: line, Traffic: traffic})
		racers = append(racers, racer)
	}
	return racers
}

func TestRacersOvertakeWhereThereIsRoomAndQueueWhereThereIsNot(t *testing.T) {
	for width, passes := range map[float64]bool{7.5: false, 18: true} {
		sim := newSim(t, 60)
		racers := field(t, sim, width, "tank", "default", "bike", "racer")
		runFor(t, sim, 30)
		for _, racer := range racers[1:] {
			assert.Equal(t, passes, racer.Status().Progress > racers[0].Status().Progress+40, "on a road %g m wide", width)
			assert.Greater(t, racer.Status().Progress, 200.0)
		}
	}
}

func TestRacersRollBackExactlyAndAllocateNothing(t *testing.T) {
	sim := newSim(t, 60)
	racers := field(t, sim, 18, "default", "bike", "racer")
	runFor(t, sim, 3)
	var snapshot hoverdrive.Snapshot
	require.NoError(t, sim.Save(&snapshot))
	runFor(t, sim, 5)
	hash, status := sim.Hash(), racers[2].Status()
	require.NoError(t, sim.Restore(&snapshot))
	runFor(t, sim, 5)
	assert.Equal(t, hash, sim.Hash())
	assert.Equal(t, status, racers[2].Status())
	assert.Zero(t, testing.AllocsPerRun(100, func() { _ = racers[1].Control(sim) }))

	state := racers[0].AppendState(nil)
	require.Error(t, racers[0].RestoreState(state[:len(state)-1]))
	require.Error(t, racers[0].RestoreState(append(state, 0)))

	require.NoError(t, sim.RemoveCraft(sim.Crafts()[0]))
	runFor(t, sim, 1)
}

func TestBadLinesAndRacersAreRefused(t *testing.T) {
	a, b := pilot.LinePoint{Position: mgl64.Vec3{9, 0, 0}}, pilot.LinePoint{Position: mgl64.Vec3{0, 0, 9}}
	for message, points := range map[string][]pilot.LinePoint{
		"at least 3 points":        {a, b},
		"not all in one place":     {a, a, a},
		"point 2: the Position is": {a, b, {Position: mgl64.Vec3{math.NaN()}}},
		"point 2: the Left is -1":  {a, b, {Left: -1}},
	} {
		_, err := pilot.NewLine(points)
		require.ErrorContains(t, err, message)
	}
	line, err := pilot.NewLine([]pilot.LinePoint{a, b, {}})
	require.NoError(t, err)
	craft := addCraft(t, newSim(t, 60), hoverdrive.DefaultSettings(), physics.Pose{})
	for message, def := range map[string]pilot.RacerDef{
		"no Line": {}, "the Speed is -1": {Line: line, Speed: -1}, "the Offset is NaN": {Line: line, Offset: math.NaN()},
	} {
		_, err := pilot.NewRacer(craft, def)
		require.ErrorContains(t, err, message)
	}
}

func BenchmarkRacerControl(b *testing.B) {
	sim := newSim(b, 120)
	_, racer := addRacer(b, sim, hoverdrive.DefaultSettings(), 0, pilot.RacerDef{Line: addRoad(b, sim, ring(b, 80, 12), "")})
	runFor(b, sim, 2)
	for b.Loop() {
		_ = racer.Control(sim)
	}
}

func TestARacerBrakesForARivalThatComesBackwards(t *testing.T) {
	sim := newSim(t, 60)
	field(t, sim, 7.5, "default", "default")
	runFor(t, sim, 2)
	leader, follower := sim.Crafts()[0], sim.Crafts()[1]
	require.NoError(t, sim.World().SetVelocity(leader.Body(), leader.State().Velocity.Normalize().Mul(-30), mgl64.Vec3{}))
	runFor(t, sim, 0.1)
	assert.Negative(t, follower.Input().Throttle)

	var snapshot hoverdrive.Snapshot
	require.NoError(t, sim.Save(&snapshot))
	require.NoError(t, sim.Restore(&snapshot))
}
