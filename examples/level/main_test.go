package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/internal/enginetest"
	"github.com/hoverkit/hoverkit/scenes/scenetest"
)

func TestCollisions(t *testing.T) {
	enginetest.Need(t, bullet.Engine()) // skips without cgo; your own test needs only the next line
	scenetest.Run(t, bullet.Engine(), "testdata")
}

func TestEachPlayerPassesTheGateAndCrashesOnce(t *testing.T) {
	enginetest.Need(t, bullet.Engine())
	var news strings.Builder
	require.NoError(t, play("testdata/level.gltf", &news))
	for _, name := range []string{"player 1", "player 2", "player 3"} {
		assert.Equal(t, 1, strings.Count(news.String(), name+" passes the gate"), news.String())
		// Only boost takes a craft past its limit of 50 m/s, and to 75 m/s at most.
		assert.Regexp(t, name+` crashes at (6\d|7[0-5]) m/s`, news.String())
	}
	assert.Equal(t, players, strings.Count(news.String(), "crashes"))
}
