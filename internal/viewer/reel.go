package viewer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/scenes"
)

const (
	maxCheckpoints = 256
	// checkpointBodies bounds the memory of the checkpoints: it is the most bodies in all of them.
	checkpointBodies = 200_000
	maxEventMarks    = 2000
)

// reel is a run that has been simulated to its end once, and can go to any tick.
type reel struct {
	run         *scenes.Run
	checkpoints []*scenes.Snapshot // at every spacing'th tick
	spacing     int64
	timeline    timeline
}

type timeline struct {
	Ticks   int64   `json:"ticks"`
	Rate    float64 `json:"rate"`
	Expects int     `json:"expects"`
	Marks   []mark  `json:"marks"` // in order of time
}

type mark struct {
	Tick   int64  `json:"tick"` // the first that shows it
	Failed bool   `json:"failed"`
	Text   string `json:"text"`
}

// newReel takes over a run at its start, and closes it on failure. A substep that
// fails is where the reel ends.
func newReel(ctx context.Context, run *scenes.Run, ticks int64, progress func(int64)) (*reel, error) {
	count := int64(min(max(checkpointBodies/(1+len(run.Bodies())), 2), maxCheckpoints))
	r := &reel{run: run, spacing: max((ticks+count-1)/count, 1)}
	stopped := r.shoot(ctx, progress)
	var failure *scenes.StepError
	if stopped != nil && !errors.As(stopped, &failure) {
		return nil, errors.Join(stopped, run.Close())
	}
	result := run.Result()
	r.timeline = timeline{Ticks: run.Tick(), Rate: run.Scene().Rate(), Expects: len(result.Expect), Marks: eventMarks(result.Events)}
	if failure != nil {
		r.timeline.Ticks = failure.Tick
		r.markFailure(failure.Tick, failure.Error())
	}
	for _, outcome := range result.Failures() {
		r.markFailure(int64(outcome.Time*r.timeline.Rate+0.5), outcome.String())
	}
	var departure *scenes.Divergence
	if errors.As(run.Divergence(), &departure) {
		r.markFailure(departure.Tick, departure.Error())
	}
	slices.SortStableFunc(r.timeline.Marks, func(a, b mark) int { return int(a.Tick - b.Tick) })
	if err := run.Restore(r.checkpoints[0]); err != nil {
		return nil, errors.Join(err, run.Close())
	}
	return r, nil
}

func (r *reel) shoot(ctx context.Context, progress func(int64)) error {
	for ctx.Err() == nil {
		if r.run.Tick()%r.spacing == 0 {
			checkpoint := new(scenes.Snapshot)
			if err := r.run.Save(checkpoint); err != nil {
				return err
			}
			r.checkpoints = append(r.checkpoints, checkpoint)
		}
		if r.run.Done() {
			return nil
		}
		if err := r.run.Step(); err != nil {
			return err
		}
		progress(r.run.Tick())
	}
	return ctx.Err()
}

func (r *reel) markFailure(tick int64, text string) {
	r.timeline.Marks = append(r.timeline.Marks, mark{min(max(tick, 0), r.timeline.Ticks), true, text})
}

// eventMarks leaves out changes of thrust, which would bury the rest. If there are
// still too many, the commonest kinds lose their later ones.
func eventMarks(events []scenes.Event) []mark {
	events = slices.DeleteFunc(events, func(e scenes.Event) bool { return e.Kind == hoverdrive.EventThrustChanged.String() })
	marks, counts := []mark{}, map[string]int{}
	for _, e := range events {
		if counts[e.Kind]++; len(events) <= maxEventMarks || counts[e.Kind] <= maxEventMarks/5 {
			marks = append(marks, mark{Tick: e.Tick + 1, Text: eventText(e)})
		}
	}
	return marks
}

func eventText(e scenes.Event) string {
	text := e.Of + ": " + strings.ReplaceAll(e.Kind, "_", " ")
	switch {
	case e.Mode != "":
		text += " to " + e.Mode
	case strings.HasSuffix(e.Kind, "_changed"):
		text += fmt.Sprintf(" to %g", e.Value)
	case strings.HasSuffix(e.Kind, "_impact"):
		text += fmt.Sprintf(" at %.1f m/s", e.Value)
	}
	if e.With != "" {
		text += " (" + e.With + ")"
	}
	return text
}

// seek goes to a tick within the reel. It always restores when going back, and when
// that saves steps.
func (r *reel) seek(tick int64) error {
	nearest := min(tick/r.spacing, int64(len(r.checkpoints)-1))
	if now := r.run.Tick(); tick < now || nearest*r.spacing > now {
		if err := r.run.Restore(r.checkpoints[nearest]); err != nil {
			return err
		}
	}
	for r.run.Tick() < tick {
		if err := r.run.Step(); err != nil {
			return err
		}
	}
	return nil
}
