package scenes_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hoverkit/hoverkit/hoverdrive"
	backend "github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

const arena = `
duration: 2
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - {name: ring, shape: {track: testdata/format/assets/ring.csv}, position: [500, 1, 0]}
  - {name: ferry, kinematic: true, shape: {box: [20, 1, 20]}, position: [-100, 5, 0], velocity: [0, 0, 8]}
crafts:
  - {name: bike, position: [0, 1.5, 0], inputs: [{at: 0.5, throttle: 1}]}
  - {name: racer, autopilot: {follow: ring}}
  - {name: rider, in: ferry, position: [0, 2, 0]}
expect: [{value: bike.speed, take: max, min: 1}]
`

func TestLiveInputReplacesScriptAndAutopilot(t *testing.T) {
	run := start(t, parse(t, arena), scenes.Options{})
	bike, racer := body(t, run, "bike"), body(t, run, "racer")
	assert.InDelta(t, 376.5, body(t, run, "ring").Track().Length(), 0.1)
	assert.Nil(t, bike.Track())
	require.NoError(t, bike.SetInput(hoverdrive.Input{}))
	require.NoError(t, racer.SetInput(hoverdrive.Input{Throttle: 0.1}))
	step(t, run, 120)
	assert.InDelta(t, 0, read(t, run, "bike.speed"), 1e-6)
	assert.InDelta(t, 2.06, read(t, run, "racer.speed"), 0.05) // a / drag (1 - exp(-drag t))
	assert.InDelta(t, 1.1, read(t, run, "racer.progress"), 0.2, "its laps are still counted")

	require.NoError(t, bike.Automate())
	step(t, run, 60)
	assert.Zero(t, bike.Craft().Input().Throttle)
	step(t, run, 1)
	assert.InDelta(t, 1, bike.Craft().Input().Throttle, 0, "the script is timed from Automate")
}

func TestPilotWorksOutsideTheSimWithAPlayersPowers(t *testing.T) {
	run := start(t, parse(t, arena, "crafts.bike.inputs.0.impulse=[9000, 0, 0]"), scenes.Options{})
	bike := body(t, run, "bike")
	drive, err := bike.Pilot()
	require.NoError(t, err)
	step(t, run, 120)
	assert.Zero(t, bike.Craft().Input().Throttle, "the Sim no longer runs the script")
	for range 61 {
		assert.Zero(t, bike.Craft().Input().Throttle)
		require.NoError(t, drive())
		step(t, run, 1)
	}
	assert.InDelta(t, 1, bike.Craft().Input().Throttle, 0)
	assert.InDelta(t, 0, read(t, run, "bike.vx"), 1e-9)
	require.NoError(t, bike.Remove())
	assert.ErrorIs(t, drive(), physics.ErrStale)
}

func TestSpawnAndRemove(t *testing.T) {
	run := start(t, parse(t, arena), scenes.Options{})
	step(t, run, 120)
	rider := body(t, run, "rider")
	state := rider.StartState()
	assert.InDelta(t, 8, state.Position.Z(), 1e-9, "the ferry has moved on")
	state.Position[0] += 5
	guest, err := rider.Spawn("guest", state)
	require.NoError(t, err)
	y, err := run.Channel("guest.y")
	require.NoError(t, err)
	step(t, run, 120)
	assert.InDelta(t, 7, y.Value(), 0.01)
	assert.Len(t, run.Crafts(), 4)

	for _, name := range []string{"guest", "a.b", ""} {
		_, err = rider.Spawn(name, state)
		require.Error(t, err, name)
	}
	_, err = body(t, run, "ground").Spawn("x", state)
	require.ErrorContains(t, err, "not a craft")

	require.NoError(t, guest.Remove())
	require.NoError(t, body(t, run, "racer").Remove())
	step(t, run, 1)
	assert.True(t, math.IsNaN(y.Value()))
	assert.ErrorIs(t, guest.SetInput(hoverdrive.Input{Turn: 1}), physics.ErrStale)
	assert.Empty(t, run.Result().Laps)
}

// meddle does something at random to a craft. Some of it is refused, which a replay must repeat.
func meddle(t *rapid.T, run *scenes.Run) {
	crafts := run.Crafts()
	if len(crafts) == 0 {
		return
	}
	craft, amount := crafts[rapid.IntRange(0, len(crafts)-1).Draw(t, "craft")], rapid.Float64Range(-1.5, 1.5).Draw(t, "amount")
	state := craft.StartState()
	state.Position[1] += 3 + amount
	switch rapid.IntRange(0, 6).Draw(t, "action") {
	case 0:
		require.NoError(t, craft.SetInput(hoverdrive.Input{Throttle: amount, Turn: amount / 3, Boost: amount > 0, Buttons: 3}))
	case 1:
		require.NoError(t, craft.Command(scenes.Command{ToggleMode: true, Height: &amount, Impulse: mgl64.Vec3{amount, 0, 0}}))
	case 2:
		require.NoError(t, craft.Command(scenes.Command{Reset: &state, AddEnergy: amount}))
	case 3:
		settings := craft.Craft().Settings()
		settings.TurnRate = amount
		assert.Equal(t, amount < 0, craft.SetSettings(settings) != nil)
	case 4:
		_, _ = craft.Spawn(rapid.SampledFrom([]string{"one", "two"}).Draw(t, "name"), state)
	case 5:
		require.NoError(t, craft.Automate())
	default:
		require.NoError(t, craft.Remove())
	}
}

func TestAnyPlayIsReplayedAndScrubbedToTheBit(t *testing.T) {
	scene, on := parse(t, arena), engine(t)
	rapid.Check(t, func(rt *rapid.T) {
		var file bytes.Buffer
		live, err := scene.Start(on, scenes.Options{Record: &file, Threads: 1})
		require.NoError(rt, err)
		for range rapid.IntRange(1, 12).Draw(rt, "actions") {
			meddle(rt, live)
			step(t, live, rapid.IntRange(0, 15).Draw(rt, "ticks"))
		}
		step(t, live, 1)
		want := live.Result()
		require.NoError(rt, live.Close())

		recording, err := scenes.ReadRecording(&file)
		require.NoError(rt, err)
		replay, err := recording.Start(on, scenes.Options{Threads: 1})
		require.NoError(rt, err)
		defer replay.Close()
		step(t, replay, rapid.IntRange(0, int(want.Ticks)).Draw(rt, "snapshot"))
		var snapshot scenes.Snapshot
		require.NoError(rt, replay.Save(&snapshot))
		for range 2 {
			for !replay.Done() {
				require.NoError(rt, replay.Step())
			}
			require.NoError(rt, replay.Divergence())
			got := replay.Result()
			require.Equal(rt, want.Hash, got.Hash)
			require.Equal(rt, want.Events, got.Events)
			require.Equal(rt, want.Expect[0].Message, got.Expect[0].Message)
			require.NoError(rt, replay.Restore(&snapshot))
		}
	})
}

func record(t testing.TB, scene *scenes.Scene) []byte {
	t.Helper()
	var file bytes.Buffer
	_, err := scene.Run(t.Context(), engine(t), scenes.Options{Record: &file})
	require.NoError(t, err)
	return file.Bytes()
}

func TestRecordingCutAnywherePlaysItsWholeParts(t *testing.T) {
	file := record(t, parse(t, gliding))
	reached := int64(-1)
	for end := range len(file) + 1 {
		recording, err := scenes.ReadRecording(bytes.NewReader(file[:end]))
		if err != nil {
			require.EqualValues(t, -1, reached, "only a cut in the scene is fatal: %v", err)
			continue
		}
		require.Equal(t, end == len(file), recording.Whole())
		require.GreaterOrEqual(t, recording.Ticks(), reached)
		if recording.Ticks() > reached {
			result, err := recording.Run(t.Context(), engine(t), scenes.Options{})
			require.NoError(t, err)
			require.Equal(t, recording.Ticks(), result.Ticks)
		}
		reached = recording.Ticks()
	}
	assert.EqualValues(t, 16, reached)

	zeroed, err := scenes.ReadRecording(bytes.NewReader(append(file[:len(file)-9:len(file)-9], make([]byte, 4096)...)))
	require.NoError(t, err, "a crash can leave zeros at the end")
	assert.EqualValues(t, 16, zeroed.Ticks())

	file[len(file)-30] ^= 1
	_, err = scenes.ReadRecording(bytes.NewReader(file))
	require.ErrorContains(t, err, "damaged")
	_, err = scenes.ReadRecording(bytes.NewReader([]byte(gliding)))
	assert.ErrorIs(t, err, scenes.ErrNotRecording)
}

func TestAnotherBuildPlaysOnAndSaysWhereItDeparts(t *testing.T) {
	recording, err := scenes.ReadRecording(bytes.NewReader(record(t, parse(t, gliding))))
	require.NoError(t, err)
	other := tampered(t, func(steps int, bodies []backend.Body) {
		if steps == 6 {
			bodies[0].Position[1] = 1e-12
		}
	})
	assert.True(t, recording.SameBuild(engine(t)))
	assert.False(t, recording.SameBuild(other))
	result, err := recording.Run(t.Context(), other, scenes.Options{})
	var divergence *scenes.Divergence
	require.ErrorAs(t, err, &divergence)
	assert.EqualValues(t, 7, divergence.Tick)
	assert.EqualValues(t, 16, result.Ticks)
}
