//go:build cgo

package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bullet"
)

func TestBulletAgreesWithTheoryWhereStockBulletDoesNot(t *testing.T) {
	var stockFaults int
	for _, e := range experiments {
		value, err := e.run(bullet.Engine())
		require.NoError(t, err, e.title)
		assert.InDelta(t, e.theory, value, e.tolerance, e.title)

		value, err = e.run(stockBullet.Engine)
		require.NoError(t, err, e.title)
		if !e.agrees(value) {
			stockFaults++
		}
	}
	assert.Greater(t, stockFaults, len(experiments)/2, "the experiments no longer tell the two apart")
}
