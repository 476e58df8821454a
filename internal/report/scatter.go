package report

import (
	"maps"
	"math"
	"slices"
)

// A scatter keeps one dot of each verdict in each cell of this grid.
const scatterColumns, scatterRows = 90, 30

// scatter is one measurement against one variable.
type scatter struct {
	x, y           axis
	passed, failed map[int]point // by cell
}

func newScatter(v *variable, measure string, values span) *scatter {
	return &scatter{v.axis(), numberAxis(measure, values.padded(0.08), 6, false), map[int]point{}, map[int]point{}}
}

// add prefers the dot that is further from the middle, which keeps the extremes.
func (s *scatter) add(p point, passed bool) {
	if p.empty() {
		return
	}
	dots := s.failed
	if passed {
		dots = s.passed
	}
	cell := cellOf(s.x.share(p.x), scatterColumns)*scatterRows + cellOf(s.y.share(p.y), scatterRows)
	if old, taken := dots[cell]; !taken || math.Abs(p.y-s.y.middle()) > math.Abs(old.y-s.y.middle()) {
		dots[cell] = p
	}
}

// chart draws failures smaller and on top, so that neither verdict hides the other.
func (s *scatter) chart() *chart {
	c := newChart(s.y.title+" against "+s.x.title, halfWidth, plotHeight+20, s.x, s.y)
	draw := func(dots map[int]point, class string) {
		var points []point
		for _, cell := range slices.Sorted(maps.Keys(dots)) {
			points = append(points, dots[cell])
		}
		c.draw(shape{Path: c.dots(points...), Class: class})
	}
	draw(s.passed, "dot pass")
	draw(s.failed, "dot fail")
	return c
}
