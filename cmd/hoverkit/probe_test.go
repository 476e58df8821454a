package main

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	native "github.com/hoverkit/hoverkit/cgo/bullet"
	"github.com/hoverkit/hoverkit/internal/enginetest"
	"github.com/hoverkit/hoverkit/physics"
)

const probedScene = `
bodies:
  - {name: wall, shape: {box: [30, 30, 0.05]}, repeat: {count: [1, 1, 2], spacing: [0, 0, 200]}}
  - {name: gate, shape: {box: [5, 5, 5]}, sensor: true}
  - {name: ball, shape: {sphere: 0.3}, mass: 1, position: [0, 0, 50]}
crafts:
  - {name: bike, position: [0, 0, 100]}
`

// addStockEngine lets --engine turn the cures off, for one test.
func addStockEngine(t *testing.T) string {
	stock, before := physics.Engine(native.StockDriver()), engines
	enginetest.Need(t, stock)
	engines = append(slices.Clone(engines), stock)
	t.Cleanup(func() { engines = before })
	return stock.Name()
}

func TestProbeWritesScenesThatFailUntilCured(t *testing.T) {
	stock, folder := addStockEngine(t), filepath.Join(t.TempDir(), "found")
	flags := []string{"--craft", "ball", "--against", "wall", "--speed", "200:400", "--sites", "40", "--out", folder, "--max-scenes", "3"}
	status, stdout, stderr := onFile(t, "probe", "a.yaml", probedScene, flags...)
	require.Zero(t, status, stderr)
	assert.Contains(t, stdout, "covered 24 of 24 triangles, with 100.0% of the area\n0 tunnels, 0 snags")
	assert.NoDirExists(t, folder)

	status, stdout, stderr = onFile(t, "probe", "a.yaml", probedScene, append(flags, "--engine", stock, "--json")...)
	require.Equal(t, 1, status, stderr)
	var report probeReport
	require.NoError(t, json.Unmarshal([]byte(stdout), &report))
	assert.Equal(t, []string{"wall-0", "wall-1"}, report.Against)
	require.Greater(t, report.Tunnels, 3)
	assert.Equal(t, filepath.Join(folder, "tunnel-001.yaml"), report.Findings[0].Scene)
	assert.True(t, report.Findings[0].Reproduces)
	assert.Empty(t, report.Findings[3].Scene)

	status, stdout, _ = onFile(t, "test", "a.yaml", probedScene, folder, "--engine", stock)
	assert.Equal(t, 1, status, stdout)
	status, stdout, _ = onFile(t, "test", "a.yaml", probedScene, folder)
	assert.Zero(t, status, stdout)
}

func TestProbeRefusals(t *testing.T) {
	addStockEngine(t)
	for flag, want := range map[string]string{
		"--craft=wall-0": "wall-0 has no mass",
		"--craft=bkie":   "--craft: ",
		"--against=wal":  "--against: ",
		"--against=gate": "gate is a sensor",
		"--against=bike": "cannot be thrown at itself",
		"--speed=fast":   "as 10:150",
		"--speed=90:10":  "they must rise",
		"--sites=-1":     "past the limit",
	} {
		status, _, stderr := onFile(t, "probe", "a.yaml", probedScene, flag)
		assert.Equal(t, 2, status, flag)
		assert.Contains(t, stderr, want)
	}
}
