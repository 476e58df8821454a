package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/scenes"
)

// The files of testdata/compat were written by earlier releases, and never change.
func TestWhatReleasesStoredStillOpens(t *testing.T) {
	releases, err := filepath.Glob("../../testdata/compat/v*")
	require.NoError(t, err)
	require.NotEmpty(t, releases)
	for _, release := range releases {
		t.Run(filepath.Base(release), func(t *testing.T) {
			folder, err := filepath.Abs(release)
			require.NoError(t, err)
			workIn(t, nil)
			require.NoError(t, os.CopyFS(".", os.DirFS(folder)))
			expectStatus(t, 0, "test scene.yaml")

			expectStatus(t, 0, "merge shard-0.csv shard-1.csv --out merged.csv --report sweep.html")
			require.Equal(t, textOf(t, "sweep.csv"), textOf(t, "merged.csv"))

			// Another build may depart in its last bits, but the physics must still hold.
			recording, err := readRecording("run.hkr")
			require.NoError(t, err)
			require.True(t, recording.Whole())
			engine, err := findEngine(recording.Engine())
			require.NoError(t, err)
			result, _ := recording.Run(t.Context(), engine, scenes.Options{})
			require.Equal(t, recording.Scene().Ticks(), result.Ticks)
			require.NotEmpty(t, result.Expect)
			require.Empty(t, result.Failures())
		})
	}
}
