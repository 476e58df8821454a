package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hoverkit/hoverkit/internal/plural"
	"github.com/hoverkit/hoverkit/scenes"
)

// mostEventRows is how many events of each kind are listed.
const mostEventRows = 25

// eventFigure has a lane for each kind, which the engines share out.
func eventFigure(runs []Run) (f figure) {
	var kinds []string
	var times span
	for _, run := range runs {
		times.cover(0, run.Result.Seconds)
		for _, e := range run.Result.Events {
			if !slices.Contains(kinds, e.Kind) {
				kinds = append(kinds, e.Kind)
			}
		}
		if omitted := run.Result.EventsOmitted; omitted > 0 {
			f.Note += fmt.Sprintf("On %s, %d events, in the grey stretches, were only counted. ", run.Engine, omitted)
		}
	}
	if len(kinds) == 0 {
		return figure{Note: "There were none."}
	}
	slices.Reverse(kinds) // so that the earliest is on top
	lanes := axis{span: spanOf(0, float64(len(kinds)))}
	for i, kind := range kinds {
		lanes.ticks = append(lanes.ticks, tick{float64(i) + 0.5, kind})
	}
	c := newChart("Events over time", fullWidth, float64(58+len(kinds)*(18+8*len(runs))), timeAxis(times, 16), lanes)
	height := 0.7 / float64(len(runs))
	for i, run := range runs {
		counts, last, most := map[string]int{}, map[string]float64{}, 0
		for _, e := range run.Result.Events {
			counts[e.Kind]++
			last[e.Kind], most = e.Time, max(most, counts[e.Kind])
		}
		for lane, kind := range kinds {
			top := float64(lane) + 0.85 - float64(i)*height
			if run.Result.EventsOmitted > 0 && counts[kind] == most {
				c.draw(shape{Path: c.box(point{last[kind], top}, point{run.Result.Seconds, top - height}), Class: "unknown", Tip: "only counted"})
			}
			path := c.strokes(run.Result.Events, kind, top, top-height)
			c.draw(shape{path, "event", engineKey(i, "").Color, fmt.Sprintf("%s on %s: %d", kind, run.Engine, counts[kind])})
		}
	}
	f.Chart = c
	return f
}

// strokes marks the events of a kind, once for each pixel.
func (c *chart) strokes(events []scenes.Event, kind string, top, bottom float64) string {
	var text strings.Builder
	last := math.Inf(-1)
	for _, e := range events {
		if e.Kind != kind {
			continue
		}
		if x := c.place(point{e.Time, top}).x; x >= last+1 {
			text.WriteString(c.line([]point{{e.Time, top}, {e.Time, bottom}}))
			last = x
		}
	}
	return text.String()
}

// table is text in columns.
type table struct {
	Title string
	Head  []string
	Rows  [][]string
}

func eventTable(run Run) table {
	events := run.Result.Events
	t := table{Head: []string{"Time, s", "Event", "Of", "With", "Value"}}
	t.Title = fmt.Sprintf("%s on %s", plural.Of(int64(len(events))+run.Result.EventsOmitted, "event"), run.Engine)
	counts := map[string]int{}
	for _, e := range events {
		if counts[e.Kind]++; counts[e.Kind] > mostEventRows {
			continue
		}
		value := e.Mode
		if value == "" {
			value = number(e.Value)
		}
		t.Rows = append(t.Rows, []string{fmt.Sprintf("%.3f", e.Time), e.Kind, e.Of, e.With, value})
	}
	if len(t.Rows) < len(events) {
		t.Title += fmt.Sprintf(", of which the first %d of each kind are listed", mostEventRows)
	}
	return t
}

func lapTable(run Run) table {
	t := table{Title: "Laps on " + run.Engine, Head: []string{"Place", "Craft", "Laps", "Best lap, s", "Distance, m"}}
	for i, s := range run.Result.Laps {
		best := "–"
		if s.BestLap > 0 {
			best = fmt.Sprintf("%.3f", s.BestLap)
		}
		t.Rows = append(t.Rows, []string{fmt.Sprint(i + 1), s.Craft, fmt.Sprint(s.Laps), best, fmt.Sprintf("%.0f", s.Progress)})
	}
	return t
}
