package report

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestThinningKeepsEndsSpikesAndGaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count := rapid.IntRange(3, 30_000).Draw(t, "count")
		at := rapid.SliceOfNDistinct(rapid.IntRange(0, count-1), 3, 3, rapid.ID).Draw(t, "peak, dip and gap")
		special := map[int]float64{at[0]: 5, at[1]: -5, at[2]: math.NaN()}
		random := rand.New(rand.NewPCG(1, 2))
		var c curve
		for i := range count {
			y, isSpecial := special[i]
			if !isSpecial {
				y = random.Float64()
			}
			c.add(float64(i), y)
		}
		points := c.points(0)
		require.LessOrEqual(t, len(points), mostStretches*keptOfStretch)
		require.True(t, slices.Contains(points, point{float64(at[0]), 5}))
		require.True(t, slices.Contains(points, point{float64(at[1]), -5}))
		require.True(t, slices.ContainsFunc(points, point.empty))
		require.True(t, slices.IsSortedFunc(points, func(a, b point) int { return int(a.x - b.x) }))
		require.Equal(t, [2]float64{0, float64(count - 1)}, [2]float64{points[0].x, points[len(points)-1].x})
	})
}

func TestALongCurveStaysSmall(t *testing.T) {
	var c curve
	for i := range 2_000_000 {
		c.add(math.Cos(float64(i)), math.Sin(float64(i)))
	}
	assert.Less(t, cap(c.samples), 2*mostStretches*(keptOfStretch+2))
}

func TestAnyNumbersGiveAnAxisWithDistinctLabels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		low := rapid.Float64().Draw(t, "low")
		high := rapid.OneOf(rapid.Float64(), rapid.Just(low), rapid.Just(low*(1+1e-11))).Draw(t, "high")
		a := numberAxis("", spanOf(low, high).padded(0.1), 6, false)
		require.NotEmpty(t, a.ticks)
		require.LessOrEqual(t, len(a.ticks), 8)
		for i, tick := range a.ticks {
			require.InDelta(t, 0.5, a.share(tick.At), 0.51)
			require.InDelta(t, a.share(tick.At), a.share(parseNumber(tick.Label)), 0.01)
			require.True(t, i == 0 || tick.Label != a.ticks[i-1].Label)
		}
	})
}

func TestALineBreaksAtGapsAndSkipsLevelPoints(t *testing.T) {
	c := &chart{FrameWidth: 10, FrameHeight: 10, x: spanOf(0, 10), y: spanOf(0, 10)}
	points := []point{{0, 1}, {1, 1}, {2, 1}, {3, 4}, {4, math.NaN()}, {5, 10}}
	assert.Equal(t, "M0 9h0L2 9L3 6M5 0h0", c.line(points))
}
