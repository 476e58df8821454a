// Package meter reads what a process has used, and sums up repeated readings.
package meter

import (
	"math"
	"slices"
)

// Quantile interpolates between the sorted values. It is NaN for none, which meets no target.
func Quantile(values []float64, fraction float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(values))
	place := fraction * float64(len(sorted)-1)
	low, high := sorted[int(math.Floor(place))], sorted[int(math.Ceil(place))]
	return low + (high-low)*(place-math.Floor(place))
}
