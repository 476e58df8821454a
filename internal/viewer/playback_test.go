package viewer

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/scenes"
)

func newPlayback(t *testing.T, def PlaybackDef) *Playback {
	t.Helper()
	def.Engine, def.Threads = needEngine(t), 1
	playback, err := NewPlayback(t.Context(), def)
	require.NoError(t, err)
	t.Cleanup(func() { _ = playback.Close() })
	return playback
}

func TestAnySeekGivesTheBitsOfTheRecordedRun(t *testing.T) {
	var file bytes.Buffer
	run, err := writeScene(t, twoBikes).Start(needEngine(t), scenes.Options{Record: &file})
	require.NoError(t, err)
	bike, hashes := run.Crafts()[0], []uint64{run.Sim().Hash()}
	for tick := range 900 {
		if tick%70 == 0 {
			require.NoError(t, bike.SetInput(hoverdrive.Input{Throttle: 1, Turn: float64(tick%3 - 1)}))
		}
		if tick == 401 {
			_, err := bike.Spawn("late", bike.StartState())
			require.NoError(t, err)
		}
		require.NoError(t, run.Step())
		hashes = append(hashes, run.Sim().Hash())
	}
	require.NoError(t, run.Close())
	recording, err := scenes.ReadRecording(&file)
	require.NoError(t, err)

	r := rehearse(t, newPlayback(t, PlaybackDef{Recording: recording}))
	rapid.Check(t, func(t *rapid.T) {
		wanted := rapid.IntRange(-50, 950).Draw(t, "tick")
		r.order(order{Do: doSeek, Value: float64(wanted)})
		tick := min(max(wanted, 0), 900)
		require.Equal(t, hashes[tick], r.stage.Sim.Hash())
		require.Equal(t, tick > 401, strings.Contains(r.latest(topicStage), `"late"`))
	})
}

func TestTransport(t *testing.T) {
	r := rehearse(t, newPlayback(t, PlaybackDef{Scene: writeScene(t, twoBikes)}))
	r.order(order{Do: doSeek, Value: 100})
	r.order(order{Do: doStep, Value: -1})
	r.wait(0.2)
	assert.EqualValues(t, 99, r.frame().Tick)

	r.order(order{Do: doSpeed, Value: 0.25})
	r.order(order{Do: doPause, Value: 0})
	r.wait(1)
	assert.InDelta(t, 99+30, r.frame().Tick, 2)

	r.order(order{Do: doSpeed, Value: 4})
	r.wait(1.5)
	assert.EqualValues(t, 480, r.frame().Tick)
	assert.True(t, r.frame().Transport.Paused)
	r.order(order{Do: doPause, Value: 0})
	assert.Zero(t, r.frame().Tick, "playing from the end starts again")
}

func TestFailuresAndEventsAreMarked(t *testing.T) {
	playback := newPlayback(t, PlaybackDef{Scene: writeScene(t, strings.Replace(twoBikes, "{at: 0, throttle: -1}", "{at: 1, mode: flight}", 1)+`
expect:
  - {value: bike.speed, at: 2.5, min: 5}
  - {value: bike.speed, max: 5}`)})
	marks := playback.reel.timeline.Marks
	assert.Contains(t, marks, mark{Tick: 121, Text: "other: mode changed to flight"})
	failures := slices.DeleteFunc(marks, func(m mark) bool { return !m.Failed })
	require.Len(t, failures, 1)
	assert.EqualValues(t, 300, failures[0].Tick)
	assert.Contains(t, failures[0].Text, "bike.speed")
}

func TestAReelEndsWhereTheSimulationFails(t *testing.T) {
	playback := newPlayback(t, PlaybackDef{Scene: writeScene(t, `
bodies: [{name: rocket, mass: 0.001, shape: {sphere: 1}, force: [0, 1e6, 0]}]`)})
	line := playback.reel.timeline
	require.Len(t, line.Marks, 1)
	assert.Contains(t, line.Marks[0].Text, "rocket")
	r := rehearse(t, playback)
	r.order(order{Do: doSeek, Value: 1e300})
	assert.EqualValues(t, line.Ticks, r.frame().Tick)
	assert.Less(t, line.Ticks, int64(1200))
}

func TestASavedSceneIsShownAtTheSameMoment(t *testing.T) {
	scene := writeScene(t, twoBikes)
	r := rehearse(t, newPlayback(t, PlaybackDef{Scene: scene}))
	r.order(order{Do: doSeek, Value: 200})
	require.NoError(t, os.WriteFile(scene.Name(), []byte(strings.Replace(twoBikes, "duration: 4", "duration: 2.5", 1)), 0o600))
	r.eventually(func() bool { return strings.Contains(r.latest(topicTimeline), `"ticks":300`) })
	assert.EqualValues(t, 200, r.frame().Tick)
}
