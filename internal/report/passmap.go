package report

import (
	"math"
	"strings"

	"github.com/hoverkit/hoverkit/internal/sweepfile"
)

// The verdicts of a cell's runs, as bits.
const (
	somePassed = 1 << iota
	someFailed
	someErrored
)

var cellKeys = []key{
	{Label: "passed", Class: "cell pass"}, {Label: "failed", Class: "cell fail"},
	{Label: "some of each", Class: "cell mixed"}, {Label: "could not run", Class: "cell other"},
}

// cellKey is an index of cellKeys.
func cellKey(verdicts uint8) int {
	switch {
	case verdicts == somePassed:
		return 0
	case verdicts == someErrored:
		return 3
	case verdicts&somePassed != 0:
		return 2
	}
	return 1
}

// side is one direction of a map: a cell for each value, or else equal ranges.
type side struct {
	*variable
	column, cells int // column is -1 for the short side of a strip
	ranges        bool
}

func (s side) cell(row sweepfile.Row) int {
	switch {
	case s.column < 0:
		return 0
	case s.ranges:
		return cellOf(s.numbers.share(parseNumber(row.Values[s.column])), s.cells)
	}
	return s.slot(row.Values[s.column])
}

func cellOf(share float64, cells int) int {
	return min(int(min(max(share, 0), 1)*float64(cells)), cells-1)
}

// axis runs from 0 to the number of cells.
func (s side) axis(upright bool) axis {
	switch {
	case s.column < 0:
		return axis{span: spanOf(0, 1)}
	case s.ranges:
		a := numberAxis(s.name, s.numbers.padded(0), 9, false)
		for i, t := range a.ticks {
			a.ticks[i].At = a.share(t.At) * float64(s.cells)
		}
		a.span = spanOf(0, float64(s.cells))
		return a
	case upright:
		a := slotAxis(s.name, s.labels, math.MaxInt32)
		ticks, every := a.ticks, 1+len(a.ticks)/17
		a.ticks = nil
		for i := 0; i < len(ticks); i += every {
			a.ticks = append(a.ticks, ticks[i])
		}
		return a
	}
	return slotAxis(s.name, s.labels, 120)
}

// passMap is where a sweep passes, over one or two of its variables.
type passMap struct {
	x, y     side
	verdicts []uint8
}

// newPassMap makes a strip if y is -1. Ranges are sized to hold a few runs each.
func newPassMap(variables []*variable, x, y int, rows int64) *passMap {
	sideOf := func(column int) side {
		if column < 0 {
			return side{column: -1, cells: 1}
		}
		v := variables[column]
		return side{v, column, len(v.labels), v.continuous(rows)}
	}
	m := &passMap{x: sideOf(x), y: sideOf(y)}
	cells := float64(rows) / 3
	fit := func(n float64) int { return int(min(max(n, 4), mostSlots)) }
	switch {
	case m.x.ranges && m.y.ranges:
		m.x.cells, m.y.cells = fit(math.Sqrt(cells)), fit(math.Sqrt(cells))
	case m.x.ranges:
		m.x.cells = fit(cells / float64(m.y.cells))
	case m.y.ranges:
		m.y.cells = fit(cells / float64(m.x.cells))
	}
	m.verdicts = make([]uint8, m.x.cells*m.y.cells)
	return m
}

func (m *passMap) add(row sweepfile.Row) {
	verdict := uint8(someFailed)
	if row.Passed {
		verdict = somePassed
	} else if row.Error != "" {
		verdict = someErrored
	}
	m.verdicts[m.y.cell(row)*m.x.cells+m.x.cell(row)] |= verdict
}

func (m *passMap) figure() figure {
	height := float64(58 + min(36*m.y.cells, 380))
	f := figure{Chart: newChart("Where the sweep passes", fullWidth, height, m.x.axis(false), m.y.axis(true))}
	paths := make([]strings.Builder, len(cellKeys))
	for i, verdicts := range m.verdicts {
		if x, y := float64(i%m.x.cells), float64(i/m.x.cells); verdicts != 0 {
			paths[cellKey(verdicts)].WriteString(f.Chart.box(point{x, y}, point{x + 1, y + 1}))
		}
	}
	for i, k := range cellKeys {
		if paths[i].Len() > 0 {
			f.Chart.draw(shape{Path: paths[i].String(), Class: k.Class, Tip: k.Label})
			f.Keys = append(f.Keys, k)
		}
	}
	return f
}
