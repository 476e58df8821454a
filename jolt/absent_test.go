//go:build !jolt || !cgo

package jolt_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/jolt"
	"github.com/hoverkit/hoverkit/physics"
)

func TestWithoutJoltTheErrorSaysHowToGetIt(t *testing.T) {
	_, err := jolt.NewWorld(physics.DefaultWorldDef())
	require.ErrorIs(t, err, errors.ErrUnsupported)
	assert.ErrorContains(t, err, "make jolt")
	assert.Equal(t, "jolt", jolt.Engine().Name())
}
