//go:build jolt && cgo

package jolt_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/jolt"
	"github.com/hoverkit/hoverkit/scenes"
	"github.com/hoverkit/hoverkit/scenes/scenetest"
)

// No scene is excused: docs/accuracy.md says that none falls short on Jolt.
func TestAcceptance(t *testing.T) {
	scenetest.Options{Rollback: true}.Run(t, jolt.Engine(), "../testdata/acceptance")
}

func TestCatalogue(t *testing.T) {
	var names []string
	for _, entry := range scenes.Catalogue() {
		names = append(names, entry.Name)
	}
	require.Contains(t, names, "carrier")
	scenetest.Options{Rollback: true}.Run(t, jolt.Engine(), names...)
}

func TestThreadsNeverChangeAScenesHash(t *testing.T) {
	for _, entry := range scenes.Catalogue() {
		scene, err := scenes.Load(entry.Name, "duration=3")
		require.NoError(t, err)
		one, err := scene.Run(t.Context(), jolt.Engine(), scenes.Options{Threads: 1})
		require.NoError(t, err)
		many, err := scene.Run(t.Context(), jolt.Engine(), scenes.Options{Threads: 3})
		require.NoError(t, err)
		assert.Equal(t, one.Hash, many.Hash, entry.Name)
	}
}
