package scenes_test

import (
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/scenes"
	"github.com/hoverkit/hoverkit/scenes/scenetest"
)

func TestAcceptance(t *testing.T) {
	scenetest.Options{Rollback: true}.Run(t, engine(t), acceptance)
}

func TestSettingsFollowTheirFormulas(t *testing.T) {
	scenetest.Run(t, engine(t), "testdata/settings")
}

func TestCatalogue(t *testing.T) {
	var names []string
	for _, entry := range scenes.Catalogue() {
		assert.NotEmpty(t, entry.Description, entry.Name)
		names = append(names, entry.Name)
	}
	require.Contains(t, names, "race")
	scenetest.Options{Rollback: !testing.Short()}.Run(t, engine(t), names...)
}

// crowd has enough crafts, meeting each other and some crates, to be shared among threads.
const crowd = `
duration: 2
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - {name: crate, mass: 30, shape: {box: [1, 2, 1]}, position: [0, 1, -12], repeat: {count: [16, 1, 1], spacing: [5, 0, 0]}}
volumes:
  - {name: gale, size: [60, 20, 200], wind: [9, 0, 0], gust: 0.5}
crafts:
  - name: bike
    position: [0, 1.6, 0]
    repeat: {count: [16, 1, 16], spacing: [5, 0, 7]}
    inputs: [{at: 0, throttle: 1}, {at: 0.5, turn: 0.4, boost: true}]
`

func TestThreadsNeverChangeTheHash(t *testing.T) {
	all := []*scenes.Scene{parse(t, crowd)}
	for _, entry := range scenes.Catalogue() {
		scene, err := scenes.Load(entry.Name, "duration=3")
		require.NoError(t, err)
		all = append(all, scene)
	}
	for _, scene := range all {
		want := finish(t, scene)
		for _, threads := range []int{2, 7} {
			got, err := scene.Run(t.Context(), engine(t), scenes.Options{Threads: threads})
			require.NoError(t, err)
			assert.Equal(t, want.Hash, got.Hash, "%s on %d threads", scene.Name(), threads)
			assert.Equal(t, want.Events, got.Events, "%s on %d threads", scene.Name(), threads)
		}
	}
}

func TestSixteenWorldsAtOnceAgree(t *testing.T) {
	race, err := scenes.Load("race", "duration=3")
	require.NoError(t, err)
	on := engine(t)
	for _, scene := range []*scenes.Scene{race, parse(t, crowd, "duration=1")} {
		want := finish(t, scene).Hash
		var worlds sync.WaitGroup
		for i := range 16 {
			worlds.Go(func() {
				variant, err := scene.With("description=one of sixteen")
				if !assert.NoError(t, err) {
					return
				}
				result, err := variant.Run(t.Context(), on, scenes.Options{Threads: 1 + i%3})
				if assert.NoError(t, err) {
					assert.Equal(t, want, result.Hash)
				}
			})
		}
		worlds.Wait()
	}
}

func TestDefaultCraftLapsRealCircuits(t *testing.T) {
	tracks, err := filepath.Glob("../../shared/data/tumftm/tracks/*.csv")
	require.NoError(t, err)
	if len(tracks) == 0 {
		t.Skip("the public tracks are not in ../shared/data")
	}
	for _, track := range tracks {
		scene := parse(t, `
duration: 200
bodies: [{name: road, shape: {track: `+track+`}}]
crafts: [{name: bike, autopilot: {follow: road}}]
expect: [{value: bike.laps, at: 200, min: 1}, {value: bike.contacts, max: 0}]
`)
		t.Run(filepath.Base(track), func(t *testing.T) { scenetest.Check(t, engine(t), scene) })
	}
}
