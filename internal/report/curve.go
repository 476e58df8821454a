package report

import (
	"math"
	"slices"
)

// point is empty, a gap in its curve, unless both parts are finite.
type point struct{ x, y float64 }

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func (p point) empty() bool { return !finite(p.x) || !finite(p.y) }

// A curve is cut into at most mostStretches stretches, and keeps at most
// keptOfStretch points of each.
const (
	mostStretches = 512
	keptOfStretch = 8
)

type sample struct {
	point
	number int64
}

// curve gathers any number of points in bounded memory. Of each stretch it keeps the
// ends, the extremes on both axes and the outermost gaps, so no spike is lost.
type curve struct {
	samples []sample
	count   int64
	fresh   int // samples added since the last thinning
}

func (c *curve) add(x, y float64) {
	c.samples = append(c.samples, sample{point{x, y}, c.count})
	c.count++
	if c.fresh++; c.fresh == 2*mostStretches {
		c.thin()
	}
}

// thin doubles the stretches as needed, so that each is made of whole earlier ones.
func (c *curve) thin() {
	length := int64(1)
	for c.count > length*mostStretches {
		length *= 2
	}
	kept := c.samples[:0]
	for rest := c.samples; len(rest) > 0; {
		end, limit := 1, (rest[0].number/length+1)*length
		for end < len(rest) && rest[end].number < limit {
			end++
		}
		picks := landmarks(rest[:end])
		slices.Sort(picks[:])
		for _, i := range slices.Compact(picks[:]) {
			kept = append(kept, rest[i])
		}
		rest = rest[end:]
	}
	c.samples, c.fresh = kept, 0
}

// landmarks are the indices worth keeping, with repeats.
func landmarks(stretch []sample) [keptOfStretch]int {
	var left, right, low, high, firstGap, lastGap int
	for i, s := range stretch {
		if s.empty() {
			if lastGap = i; !stretch[firstGap].empty() {
				firstGap = i
			}
			continue
		}
		if stretch[left].empty() {
			left, right, low, high = i, i, i, i
		}
		if s.x < stretch[left].x {
			left = i
		} else if s.x > stretch[right].x {
			right = i
		}
		if s.y < stretch[low].y {
			low = i
		} else if s.y > stretch[high].y {
			high = i
		}
	}
	return [...]int{0, len(stretch) - 1, left, right, low, high, firstGap, lastGap}
}

// points gives the thinned curve, raised by some amount.
func (c *curve) points(raise float64) []point {
	if c.fresh > 0 {
		c.thin()
	}
	points := make([]point, len(c.samples))
	for i, s := range c.samples {
		points[i] = point{s.x, s.y + raise}
	}
	return points
}
