package scenes_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/internal/enginetest"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

const acceptance = "../testdata/acceptance"

// engine skips the test in a build without one.
func engine(t testing.TB) physics.Engine {
	t.Helper()
	return enginetest.Need(t, bullet.Engine())
}

func parse(t testing.TB, text string, overrides ...string) *scenes.Scene {
	t.Helper()
	scene, err := scenes.Parse("scene.yaml", []byte(text), overrides...)
	require.NoError(t, err)
	return scene
}

func start(t testing.TB, scene *scenes.Scene, options scenes.Options) *scenes.Run {
	t.Helper()
	run, err := scene.Start(engine(t), options)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, run.Close()) })
	return run
}

func step(t testing.TB, run *scenes.Run, ticks int) {
	t.Helper()
	for range ticks {
		require.NoError(t, run.Step())
	}
}

func finish(t testing.TB, scene *scenes.Scene) *scenes.Result {
	t.Helper()
	result, err := scene.Run(t.Context(), engine(t), scenes.Options{Threads: 1})
	require.NoError(t, err)
	return result
}

func read(t testing.TB, run *scenes.Run, name string) float64 {
	t.Helper()
	channel, err := run.Channel(name)
	require.NoError(t, err)
	return channel.Value()
}

func body(t testing.TB, run *scenes.Run, name string) *scenes.Body {
	t.Helper()
	found, err := run.Body(name)
	require.NoError(t, err)
	return found
}

// inFolder makes a folder of files the working directory.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o666))
	}
}
