package scenes

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/internal/audit"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/internal/channel"
	"github.com/hoverkit/hoverkit/scenes/internal/load"
)

// Options say what a run uses and writes. None changes its result, and the zero
// value writes nothing.
type Options struct {
	Threads int // how many cores it may use; 0 means all
	// Channels are those of the Trace, and their last values are in the Result.
	Channels []string
	// Trace receives CSV, a row a write: one for the start and one after each substep.
	// With no Channels it has all those of the crafts and of the bodies that
	// expectations name.
	Trace io.Writer
	// Record receives a recording, a few whole parts a second, until [Run.Close].
	Record io.Writer
	// Watch is called at the start and after each substep.
	Watch func(*Run)
}

// Run is one simulation of a scene. It serves one goroutine at a time. Close it when done.
type Run struct {
	scene   *Scene
	plan    *load.Plan
	sim     *hoverdrive.Sim
	probe   *channel.Probe
	traffic map[*pilot.Line]*pilot.Traffic
	volumes map[hoverdrive.VolumeID]string
	cast
	history

	watch    func(*Run)
	checks   []expectation
	listed   []*Channel // Options.Channels
	tracer   *tracer    // nil for none, as are the next three
	recorder *recorder
	player   *player
	auditor  *audit.Meter
	stepping time.Duration
	closed   bool
}

// Run simulates the whole scene. Failed expectations are in the result, and are no
// error. If ctx ends or a substep fails, the result so far comes with the error.
func (s *Scene) Run(ctx context.Context, engine physics.Engine, options Options) (*Result, error) {
	run, err := s.Start(engine, options)
	if err != nil {
		return nil, err
	}
	return run.finish(ctx)
}

func (r *Run) finish(ctx context.Context) (*Result, error) {
	err := ctx.Err()
	for err == nil && !r.Done() {
		err = cmp.Or(r.Step(), ctx.Err())
	}
	result := r.Result()
	if err = cmp.Or(err, r.Close(), r.Divergence()); err != nil {
		result.Passed, result.Error = false, err.Error()
	}
	return result, err
}

// Start builds the scene in a new world, ready for its first substep. What the
// engine refuses comes as an [*Error].
func (s *Scene) Start(engine physics.Engine, options Options) (*Run, error) {
	r, err := s.build(engine, options.Threads)
	if err != nil {
		return nil, err
	}
	if err := r.attach(options); err != nil {
		r.World().Close()
		return nil, err
	}
	return r, nil
}

// attach sets up all that watches the run, and shows it the start.
func (r *Run) attach(options Options) (err error) {
	r.watch = options.Watch
	if r.checks, err = r.expectations(); err != nil {
		return err
	}
	if r.listed, err = r.channels(options.Channels); err != nil {
		return err
	}
	if options.Trace != nil {
		if r.tracer, err = r.newTracer(options.Trace); err != nil {
			return err
		}
	}
	if options.Record != nil {
		if r.recorder, err = r.newRecorder(options.Record); err != nil {
			return err
		}
	}
	return r.observe()
}

// Step runs one substep, even past the scene's end, and then checks, traces and
// records it. If the simulation itself fails, the error is a [*StepError].
func (r *Run) Step() error {
	if r.closed {
		return physics.ErrClosed
	}
	r.player.before(r)
	if err := r.auditedStep(); err != nil {
		return r.stepError(err)
	}
	r.player.after(r)
	r.noteEvents()
	return cmp.Or(r.recorder.stepped(r.sim), r.observe())
}

func (r *Run) timedStep() error {
	began := time.Now()
	err := r.sim.Step()
	r.stepping += time.Since(began)
	return err
}

func (r *Run) observe() error {
	r.probe.Refresh()
	r.noteChannels()
	r.noteLaps()
	err := r.tracer.write(r.Time())
	if r.watch != nil {
		r.watch(r)
	}
	return err
}

func (r *Run) stepError(cause error) error {
	failure := &StepError{Tick: r.Tick(), Time: r.Time(), Cause: cause}
	if inner := errors.Unwrap(cause); inner != nil {
		failure.Cause = inner // less the Sim's own mention of the tick
	}
	var runaway *physics.RunawayError
	if errors.As(cause, &runaway) {
		failure.Body, failure.Cause = r.NameOf(runaway.Body), runaway.Cause
	}
	return failure
}

// Close finishes the recording, if any, and frees the world. Closing again does nothing.
func (r *Run) Close() error {
	if r.closed {
		return nil
	}
	r.closed = true
	r.World().Close()
	return r.recorder.close()
}

// Done reports whether the scene's duration, or the recording, has run out.
func (r *Run) Done() bool {
	if r.player != nil {
		return r.Tick() >= r.player.recording.Ticks()
	}
	return r.Tick() >= r.plan.Ticks
}

// Tick is the number of substeps run.
func (r *Run) Tick() int64 { return r.sim.Tick() }

// Time is in seconds from the start.
func (r *Run) Time() float64 { return float64(r.Tick()) / r.plan.Rate }

// Scene is what the run started from.
func (r *Run) Scene() *Scene { return r.scene }

// Sim belongs to the run, and holds the scene's scripts and autopilots as
// controllers. Read it freely. You may also change or step it yourself, but the
// run's expectations, trace and recording see only what goes through the Run.
func (r *Run) Sim() *hoverdrive.Sim { return r.sim }

// World is the Sim's.
func (r *Run) World() *physics.World { return r.sim.World() }
