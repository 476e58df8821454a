package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/hoverkit/hoverkit/scenes"
)

// mostCards is how many of a scene's expectations are plotted.
const mostCards = 48

// card is one expectation on every engine.
type card struct {
	Label, Expected, Place string
	Status                 Status
	Readings               []reading
	Charts                 []*chart
	index                  int
}

type reading struct {
	Engine, Value, Message string
	Status                 Status
}

// newCards puts failures first, and has no charts yet.
func newCards(runs []Run) (cards []*card) {
	for i, o := range runs[0].Result.Expect {
		c := &card{Label: o.Label, Expected: expected(o), Place: fmt.Sprintf("%s:%d", o.File, o.Line), Status: Passed, index: i}
		for _, run := range runs {
			o := run.Result.Expect[i]
			r := reading{run.Engine, number(o.Measured), o.Message, verdict(o)}
			c.Readings, c.Status = append(c.Readings, r), max(c.Status, r.Status)
		}
		cards = append(cards, c)
	}
	slices.SortStableFunc(cards, func(a, b *card) int { return int(b.Status - a.Status) })
	return cards
}

func verdict(o scenes.Outcome) Status {
	switch {
	case o.Passed:
		return Passed
	case o.Unfinished:
		return Unfinished
	}
	return Failed
}

func expected(o scenes.Outcome) string {
	if o.From == o.To {
		return fmt.Sprintf("%s, at %.6g s", o.Bound, o.From)
	}
	return fmt.Sprintf("%s, over %.6g–%.6g s", o.Bound, o.From, o.To)
}

// plot draws the whole run, and a close-up if the verdict cannot be seen at that scale.
func (c *card) plot(runs []Run) {
	whole := wholeRun(runs, c.index)
	c.Charts = []*chart{whole}
	hidden := func(run Run) bool {
		o, h := run.Result.Expect[c.index], &run.Log.histories[c.index]
		narrow := o.Max > o.Min && o.Max-o.Min < whole.y.size()/12
		if o.Passed {
			return narrow && h.to > h.from
		}
		return h.to > h.from && (-o.Margin < whole.y.size()/50 || narrow && -o.Margin < whole.y.size()/8)
	}
	if slices.ContainsFunc(runs, hidden) {
		c.Charts = append(c.Charts, closeUp(runs, c.index))
	}
}

func timeAxis(s span, most float64) axis { return numberAxis("time, s", s.padded(0.012), most, false) }

func (h *history) axis(o scenes.Outcome, suffix string, s span) axis {
	title := o.Channel + o.Event + suffix
	if h.unit != "" {
		title += ", " + h.unit
	}
	return numberAxis(title, s, 6, h.unit == "count" || h.unit == "flag")
}

func wholeRun(runs []Run, index int) *chart {
	var times, values span
	for _, run := range runs {
		o, h := run.Result.Expect[index], &run.Log.histories[index]
		times.cover(0, run.Result.Seconds)
		values.cover(o.Min, o.Max, o.Measured)
		for _, p := range h.value.points(0) {
			values.cover(p.y)
		}
		if h.moves() {
			values.cover(h.centres.low-h.halfWidth, h.centres.high+h.halfWidth)
		}
	}
	first := runs[0].Result.Expect[index]
	c := newChart(first.Label+" over the whole run", halfWidth, plotHeight,
		timeAxis(times, 10), runs[0].Log.histories[index].axis(first, "", values.padded(0.12)))
	for i, run := range runs {
		if o, h := run.Result.Expect[index], &run.Log.histories[index]; h.moves() && o.From < o.To {
			c.drawMovingBound(h, o)
		} else if i == 0 || h.moves() {
			c.drawBound(o, 0)
		}
	}
	c.drawRuns(runs, index, func(h *history, _ scenes.Outcome) ([]point, float64) { return h.value.points(0), 0 })
	return c
}

// closeUp scales to the bound. One that moves is held still, by plotting the difference.
func closeUp(runs []Run, index int) *chart {
	moves := slices.ContainsFunc(runs, func(run Run) bool { return run.Log.histories[index].moves() })
	origin := func(o scenes.Outcome) float64 {
		if moves {
			return (o.Min + o.Max) / 2
		}
		return 0
	}
	var values span
	for _, run := range runs {
		o := run.Result.Expect[index]
		values.cover(o.Min-origin(o), o.Max-origin(o), o.Measured-origin(o))
	}
	first, h, suffix := runs[0].Result.Expect[index], &runs[0].Log.histories[index], " close up"
	if moves {
		suffix = " less its reference"
	}
	c := newChart(first.Label+suffix, halfWidth, plotHeight, timeAxis(spanOf(h.from, h.to), 8), h.axis(first, suffix, values.padded(0.3)))
	c.drawBound(first, origin(first))
	c.drawRuns(runs, index, func(h *history, o scenes.Outcome) ([]point, float64) {
		if moves {
			return h.offset.points(0), origin(o)
		}
		return h.offset.points(h.centres.middle()), 0
	})
	return c
}

// drawRuns draws each run's curve, and its measured value less some origin.
func (c *chart) drawRuns(runs []Run, index int, view func(*history, scenes.Outcome) (points []point, origin float64)) {
	var marks []shape
	for i, run := range runs {
		o, look := run.Result.Expect[index], engineKey(i, run.Engine)
		points, origin := view(&run.Log.histories[index], o)
		c.draw(shape{c.line(points), look.Class, look.Color, run.Engine})
		dot, tip := c.dots(point{o.Time, o.Measured - origin}), run.Engine+": "+o.Message
		marks = append(marks, shape{Path: dot, Class: "halo"}, shape{Path: dot, Class: "measured " + verdict(o).Class(), Tip: tip})
	}
	c.draw(marks...)
}

// drawBound gives a bound at one time enough width to be seen.
func (c *chart) drawBound(o scenes.Outcome, origin float64) {
	window := spanOf(o.From, o.To)
	window = window.resized(max(window.size(), c.x.size()/36))
	low, high := o.Min-origin, o.Max-origin
	c.draw(shape{Path: c.box(point{window.low, low}, point{window.high, high}), Class: "bound", Tip: expected(o)})
	edges := []point{{window.low, low}, {window.high, low}, {math.NaN(), 0}, {window.low, high}, {window.high, high}}
	c.draw(shape{Path: c.line(edges), Class: "edge"})
}

func (c *chart) drawMovingBound(h *history, o scenes.Outcome) {
	outside := func(p point) bool { return p.x < o.From || p.x > o.To }
	low := slices.DeleteFunc(h.centre.points(-h.halfWidth), outside)
	high := slices.DeleteFunc(h.centre.points(h.halfWidth), outside)
	area := ""
	for start, i := 0, 0; i <= len(low); i++ {
		if i == len(low) || low[i].empty() {
			back := slices.Clone(high[start:i])
			slices.Reverse(back)
			area, start = area+c.polygon(slices.Concat(low[start:i], back)...), i+1
		}
	}
	c.draw(shape{Path: area, Class: "bound", Tip: expected(o)})
	c.draw(shape{Path: c.line(low) + c.line(high), Class: "edge"})
}
