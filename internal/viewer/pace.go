package viewer

import (
	"time"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/scenes"
)

// An Advance that has taken sureSteps stops at stepBudget. A scene too heavy for real
// time then runs slow, and still answers the page.
const (
	sureSteps  = 3
	stepBudget = 50 * time.Millisecond
)

// pace steps a run against the wall clock.
type pace struct {
	fraction float64 // of a substep, left over
	events   []hoverdrive.Event
}

// step runs the substeps that some simulated seconds make due, up to a last tick.
func (p *pace) step(run *scenes.Run, seconds float64, end int64) error {
	p.fraction += seconds * run.Scene().Rate()
	for began, steps := time.Now(), 0; p.fraction >= 1; p.fraction, steps = p.fraction-1, steps+1 {
		if run.Tick() >= end || steps >= sureSteps && time.Since(began) > stepBudget {
			p.fraction = 1
			break
		}
		if err := run.Step(); err != nil {
			return err
		}
		p.events = append(p.events, run.Sim().Events()...)
	}
	return nil
}

// takeEvents gives those since the last call, in a slice that the next step reuses.
func (p *pace) takeEvents() []hoverdrive.Event {
	events := p.events
	p.events = events[:0]
	return events
}
