//go:build cgo

package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The tests of the interface itself are C programs in tests/, which ctest runs.

func TestAPanicIsAStatusAndFreesItsObject(t *testing.T) {
	id := objects.add(&snapshot{})
	internal := guard(func() error { return errInternal })
	require.NotZero(t, internal)
	assert.Equal(t, internal, on(id, func(*snapshot) error { panic("a bug") }))
	assert.Zero(t, destroy[*snapshot](id))
}

func TestASlotWithNoGenerationsLeftIsRetired(t *testing.T) {
	var objects table
	first := objects.add(&shape{})
	objects.vacate(first | (generation-1)*generation)
	assert.NotEqual(t, first%generation, objects.add(&shape{})%generation)
}
