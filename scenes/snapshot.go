package scenes

import (
	"errors"

	"github.com/hoverkit/hoverkit/hoverdrive"
)

// Snapshot holds a Run at one tick, with its expectations, events and laps so far:
// what a scrubber needs. The zero value is ready for [Run.Save].
type Snapshot struct {
	run      *Run
	snapshot hoverdrive.Snapshot
	cast     cast
	history  history
}

// Save overwrites a snapshot with the run as it stands.
func (r *Run) Save(into *Snapshot) error {
	into.run = nil
	if err := r.sim.Save(&into.snapshot); err != nil {
		return err
	}
	into.run, into.cast, into.history = r, r.cast.clone(), r.history.clone()
	return nil
}

// Restore takes the run back, or forward, to one of its own snapshots. A run that
// writes a trace or a recording refuses, since those only grow.
func (r *Run) Restore(from *Snapshot) error {
	switch {
	case from.run != r:
		return errors.New("the snapshot is not of this run")
	case r.tracer != nil || r.recorder != nil:
		return errors.New("a run that writes a trace or a recording cannot be rewound")
	}
	if err := r.sim.Restore(&from.snapshot); err != nil {
		return err
	}
	r.cast, r.history = from.cast.clone(), from.history.clone()
	return nil
}
