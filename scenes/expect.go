package scenes

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/hoverkit/hoverkit/internal/atomicfile"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/internal/check"
	"github.com/hoverkit/hoverkit/scenes/internal/load"
	"github.com/hoverkit/hoverkit/scenes/internal/trace"
	"github.com/hoverkit/hoverkit/scenes/internal/tree"
)

// expectation is one of the scene's, bound to a run's channels.
type expectation struct {
	*load.Expect
	value, near *Channel // nil where it has none
}

func (r *Run) expectations() ([]expectation, error) {
	var problems tree.Problems
	checks := make([]expectation, len(r.plan.Expects))
	for i := range checks {
		e := expectation{Expect: &r.plan.Expects[i]}
		err := e.TraceErr
		if err == nil && e.Spec.Value != "" {
			e.value, err = r.Channel(e.Spec.Value)
		}
		if err == nil && e.Spec.Near != nil && e.Spec.Near.Channel != "" {
			e.near, err = r.Channel(e.Spec.Near.Channel)
		}
		blame(&problems, e.Spec.Source, "near", err)
		checks[i] = e
	}
	if problems.Any() {
		return nil, newError(&problems)
	}
	r.meters = make([]check.Meter, len(checks))
	return checks, nil
}

func (e *expectation) reference(time float64) float64 {
	switch {
	case e.near != nil:
		return e.near.read()
	case e.Trace != nil:
		return e.Trace(time)
	case e.Spec.Near != nil:
		return *e.Spec.Near.Number
	}
	return 0
}

func (r *Run) noteChannels() {
	tick := r.Tick()
	for i := range r.checks {
		if e := &r.checks[i]; e.value != nil && e.Covers(tick) {
			r.meters[i].Observe(&e.Rule, check.Sample{Tick: tick, Value: e.value.read(), Reference: e.reference(r.Time())})
		}
	}
}

func (r *Run) countEvent(event *Event) {
	for i := range r.checks {
		e := &r.checks[i]
		s := e.Spec
		if s.Event == event.Kind && e.Covers(event.Tick) && cmp.Or(s.Of, event.Of) == event.Of && cmp.Or(s.With, event.With) == event.With {
			r.meters[i].Count++
		}
	}
}

// UpdateTraces runs the scene and writes the traces that its expectations compare
// with, each whole or not at all, and lists their paths. The scene itself keeps the
// old ones: load it again. It is for a scene that was loaded from disk.
func (s *Scene) UpdateTraces(ctx context.Context, engine physics.Engine) (written []string, err error) {
	wanted := map[string][]string{}
	for _, e := range s.plan.Expects {
		if e.TraceFile != "" && !slices.Contains(wanted[e.TraceFile], e.Spec.Value) {
			wanted[e.TraceFile] = append(wanted[e.TraceFile], e.Spec.Value)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(wanted)) {
		if !s.plan.Files.OnDisk(file) {
			return written, fmt.Errorf("cannot update %s: the scene is not on disk", file)
		}
		if info, err := s.plan.Files.Stat(file); err == nil && info.Size() > 0 && !trace.Is(s.plan.Files.Read()[file]) {
			return written, fmt.Errorf("cannot update %s: it is not a trace; name another file, or remove it", file)
		}
		var text bytes.Buffer
		if _, err := s.withoutExpectations().Run(ctx, engine, Options{Threads: 1, Channels: wanted[file], Trace: &text}); err != nil {
			return written, err
		}
		path := filepath.FromSlash(file)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), atomicfile.Write(path, text.Bytes())); err != nil {
			return written, err
		}
		written = append(written, path)
	}
	return written, nil
}

func (s *Scene) withoutExpectations() *Scene {
	plan := *s.plan
	plan.Expects = nil
	return &Scene{s.name, &plan}
}
