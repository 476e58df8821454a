package report

import (
	"math"

	"github.com/hoverkit/hoverkit/scenes"
)

// Log gathers what a page shows of one run, in memory that does not grow with the
// run's length. The zero Log is ready, and serves the run's goroutine.
type Log struct {
	description string
	overrides   []string
	histories   []history // one for each expectation
	gauges      []scenes.Gauge
	plan        plan
}

// history is one expectation over time.
type history struct {
	unit     string
	from, to float64 // of the close-up, s
	value    curve
	// centre is the middle of a bound with two sides, and offset is the value less
	// that, during the close-up.
	centre, offset curve
	centres        span
	halfWidth      float64
}

// moves reports whether the bound follows a channel or trace that changes.
func (h *history) moves() bool { return h.centres.size() > 0 }

// Watch is for [scenes.Options].
func (l *Log) Watch(run *scenes.Run) {
	if run.Tick() == 0 {
		l.start(run)
	}
	now := run.Time()
	l.gauges = run.AppendGauges(l.gauges[:0])
	for i, gauge := range l.gauges {
		h, centre := &l.histories[i], 0.0
		h.value.add(now, gauge.Value)
		if !math.IsInf(gauge.Min, 0) && !math.IsInf(gauge.Max, 0) {
			centre = (gauge.Min + gauge.Max) / 2
			h.centre.add(now, centre)
			h.centres.cover(centre)
			if finite(centre) {
				h.halfWidth = gauge.Max - centre
			}
		}
		if now >= h.from && now <= h.to {
			h.offset.add(now, gauge.Value-centre)
		}
	}
	l.plan.watch(run)
}

func (l *Log) start(run *scenes.Run) {
	scene, outcomes := run.Scene(), run.Result().Expect
	*l = Log{description: scene.Description(), overrides: scene.Overrides(), plan: newPlan(run, outcomes)}
	end := float64(scene.Ticks()) / scene.Rate()
	for _, o := range outcomes {
		h := history{unit: "count", from: o.From, to: min(o.To, end)}
		if channel, err := run.Channel(o.Channel); err == nil {
			h.unit = channel.Unit()
		}
		if o.From == o.To {
			around := max(end/50, 4/scene.Rate())
			h.from, h.to = max(o.From-around, 0), min(o.To+around, end)
		}
		l.histories = append(l.histories, h)
	}
}
