package scenes_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	backend "github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/scenes"
)

// gliding has a.x = t and b.x = 2 t, at 8 substeps a second so that both are exact.
const gliding = `duration: 2
rate: 8
gravity: [0, 0, 0]
bodies:
  - {name: a, kinematic: true, shape: {sphere: 1}, velocity: [1, 0, 0]}
  - {name: b, kinematic: true, shape: {sphere: 1}, velocity: [2, 0, 0], position: [0, 9, 0]}
`

func TestOutcomes(t *testing.T) {
	empty, never := math.NaN(), math.Inf(-1)
	for _, c := range []struct {
		keys             string
		measured, margin float64
		message          string
	}{
		{"value: a.x, at: 1, near: 1.25, within: 0.5", 1, 0.25, "a.x is 1 at 1 s; expected 1.25 within 0.5"},
		{"value: a.x, at: 1.05, min: 2", 1, -1, "a.x is 1 at 1 s; expected at least 2"},
		{"value: a.x, at: 1.07, max: 2", 1.125, 0.875, "at 1.125 s"},
		{"value: a.x, min: 0, max: 2", 0, 0, "its worst from 0 to 2 s; expected from 0 to 2"},
		{"value: a.x, max: 1.5", 2, -0.5, "(outside in 4 of 17 substeps, first at 1.625 s)"},
		{"value: a.x, from: 0.3, to: 1.1, take: min, min: 0", 0.375, 0.375, "the min of a.x from 0.375 to 1 s is 0.375"},
		{"value: a.x, to: 1, take: max, max: 0.5", 1, -0.5, "the max of a.x"},
		{"value: a.x, from: 1, take: mean, near: 1.5, within: 0", 1.5, 0, "the mean of a.x"},
		{"value: a.x, near: b.x, within: 1.5", 2, -0.5, "expected b.x within 1.5, which is 4"},
		{"value: a.x, take: mean, near: b.x, within: 1.5", 1, 0.5, "which is 2"},
		{"value: a.zone_x, max: 1", empty, never, "a.zone_x is empty at 0 s"},
		{"value: a.zone_x, take: max, max: 1", empty, never, "empty"},
		{"value: a.x, near: b.zone_x, within: 9", 0, never, "which is empty"},
		{"value: a.x, at: 2.01, max: 9", 2, never, "2.01 s is past the end"},
		{"value: a.x, to: 3, max: 9", 2, never, "past the end"},
		{"value: a.x, from: 3, max: 9", empty, never, "past the end"},
		{"value: a.x, from: 0.01, to: 0.02, max: 9", empty, never, "no substep"},
		{"event: docked", 0, -1, "the count of docked from 0 to 2 s is 0; expected at least 1"},
		{"event: docked, of: a, with: b, count: 0", 0, 0, "docked of a with b"},
		{"event: docked, count: 2", 0, -2, "exactly 2"},
		{"event: docked, min: 3", 0, -3, "at least 3"},
		{"event: docked, to: 5, count: 0", 0, never, "past the end"},
	} {
		result := finish(t, parse(t, gliding+"expect: [{"+c.keys+"}]"))
		got := result.Expect[0]
		assert.InDelta(t, c.measured, got.Measured, 1e-12, c.keys)
		assert.True(t, c.margin == got.Margin || math.Abs(c.margin-got.Margin) < 1e-12, "%s: margin %v", c.keys, got.Margin)
		assert.Equal(t, c.margin >= 0, result.Passed, c.keys)
		assert.Contains(t, got.String(), "scene.yaml:7: ", c.keys)
		assert.Contains(t, got.Message, c.message, c.keys)
		_, err := json.Marshal(result)
		assert.NoError(t, err, c.keys)
	}
}

func TestTraceHasEveryRowAtFullPrecision(t *testing.T) {
	scene := parse(t, gliding+"crafts: [{name: '=c,\"d', position: [0, 50, 0]}]\nexpect: [{value: b.x, max: 9}]", "rate=30")
	var text bytes.Buffer
	run := start(t, scene, scenes.Options{Trace: &text})
	step(t, run, 60)
	rows, err := csv.NewReader(&text).ReadAll()
	require.NoError(t, err)
	require.Len(t, rows, 62)
	assert.Equal(t, []string{"time", "b.x"}, rows[0][:2])
	assert.NotContains(t, rows[0], "a.x")
	assert.Contains(t, rows[0], `'=c,"d.altitude`, "a name stays text in a spreadsheet")
	assert.Equal(t, []string{"0", "0"}, rows[1][:2])
	assert.Contains(t, rows[1], "", "an empty value is an empty cell")
	x, err := strconv.ParseFloat(rows[61][1], 64)
	require.NoError(t, err)
	assert.Equal(t, math.Float64bits(read(t, run, "b.x")), math.Float64bits(x))
}

func TestCancelKeepsTheResultAndTraceSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var text bytes.Buffer
	result, err := parse(t, gliding+"expect: [{value: a.x, max: 9}]").Run(ctx, engine(t), scenes.Options{
		Trace: &text, Channels: []string{"a.x"},
		Watch: func(run *scenes.Run) {
			if run.Tick() == 2 {
				cancel()
			}
		},
	})
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, "time,a.x\n0,0\n0.125,0.125\n0.25,0.25\n", text.String())
	assert.False(t, result.Passed)
	assert.True(t, result.Expect[0].Unfinished)
}

func TestExpectationAgainstATrace(t *testing.T) {
	inFolder(t, map[string]string{"s.yaml": gliding + "expect: [{value: a.x, near: {trace: golden/a.csv}, within: 1e-9}]"})
	load := func(overrides ...string) *scenes.Scene {
		scene, err := scenes.Load("s.yaml", overrides...)
		require.NoError(t, err)
		return scene
	}
	_, err := load().Start(engine(t), scenes.Options{})
	require.ErrorContains(t, err, "test --update")
	written, err := load().UpdateTraces(t.Context(), engine(t))
	require.NoError(t, err)
	require.Len(t, written, 1)

	assert.True(t, finish(t, load()).Passed)
	assert.True(t, finish(t, load("rate=50")).Passed, "rows are interpolated")
	assert.False(t, finish(t, load("duration=3")).Passed, "the trace is shorter")
	assert.InDelta(t, -1, finish(t, load("bodies.a.velocity.x=1.5")).Expect[0].Margin, 1e-6)
	_, err = load("expect.0.value=b.x").Start(engine(t), scenes.Options{})
	require.ErrorContains(t, err, "no column b.x")

	require.NoError(t, os.WriteFile(written[0], []byte("\ufefftime;a.x\r\n0;0\r\n;\r\n2,0;2,0\r\n"), 0o666))
	assert.True(t, finish(t, load()).Passed, "as a spreadsheet saves it")

	_, err = load("expect.0.near.trace=s.yaml").UpdateTraces(t.Context(), engine(t))
	assert.ErrorContains(t, err, "not a trace", "another kind of file is never overwritten")
}

func TestTunnelsFireAndCostNoBits(t *testing.T) {
	scene := parse(t, `
duration: 1
gravity: [0, 0, 0]
bodies:
  - {name: wall, shape: {box: [0.1, 50, 50]}, position: [5, 0, 0]}
  - {name: ball, mass: 1, shape: {sphere: 0.1}, velocity: [400, 0, 0]}
crafts: [{name: jumper, position: [0, 10, 0], inputs: [{at: 0.5, reset: {position: [20, 10, 0]}}]}]
`)
	options := scenes.Options{Channels: []string{"ball.tunnels", "jumper.tunnels"}}
	result, err := scene.Run(t.Context(), engine(t), options)
	require.NoError(t, err)
	assert.Equal(t, []scenes.Reading{{"ball.tunnels", 0}, {"jumper.tunnels", 0}}, result.Channels, "a reset is no tunnel")
	assert.Equal(t, finish(t, scene).Hash, result.Hash)

	// This engine moves the ball on through the wall.
	ghostly := tampered(t, func(tick int, bodies []backend.Body) {
		if tick == 0 {
			bodies[1].Position[0] = 8
		}
	})
	scene, err = scene.With("duration=0.008")
	require.NoError(t, err)
	result, err = scene.Run(t.Context(), ghostly, options)
	require.NoError(t, err)
	assert.InDelta(t, 1, result.Channels[0].Value, 0)
}

func TestSteadyStepAllocatesNothing(t *testing.T) {
	scene, err := scenes.Load(acceptance + "/hover/throttle.yaml")
	require.NoError(t, err)
	run := start(t, scene, scenes.Options{Threads: 1})
	step(t, run, 240)
	assert.Zero(t, testing.AllocsPerRun(200, func() { _ = run.Step() }))
}
