// Package sweep runs one loaded scene many times with different values, on all
// cores. Runs are numbered from 0, and a run's number alone decides its values, so
// any of them can be run again, or on another machine.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hoverkit/hoverkit/internal/inorder"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

const maxRuns = 1_000_000_000

// Def says which runs a Sweep has.
type Def struct {
	// Vary gives the grid of every combination, with the last variable fastest.
	Vary []Variable
	// Samples, if not 0, replaces the grid with that many runs drawn from Seed.
	Samples int64
	Seed    uint64
	// Measure names channels whose last values each result holds.
	Measure []string
}

// Sweep is a scene and the runs to make of it. It is immutable, so goroutines may
// share it.
type Sweep struct {
	scene *scenes.Scene
	def   Def
	runs  int64
}

// New checks and copies a definition. It allows a thousand million runs. A value
// that the scene refuses is the error of its own runs, but if the scene refuses
// every run that New tries, as it does a misspelt path, that is New's error.
func New(scene *scenes.Scene, def Def) (*Sweep, error) {
	switch {
	case scene == nil:
		return nil, errors.New("a sweep needs a scene")
	case len(def.Vary) == 0:
		return nil, errors.New("a sweep needs something to vary")
	case def.Samples < 0 || def.Samples > maxRuns:
		return nil, fmt.Errorf("%d samples is past the limit; give 1 to %d", def.Samples, maxRuns)
	}
	s := &Sweep{scene: scene, def: def, runs: max(def.Samples, 1)}
	s.def.Vary, s.def.Measure = nil, slices.Clone(def.Measure)
	for _, v := range def.Vary {
		if err := s.add(v); err != nil {
			return nil, err
		}
	}
	if err := s.tryOverrides(); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Sweep) add(v Variable) error {
	if err := v.check(); err != nil {
		return err
	}
	switch {
	case slices.ContainsFunc(s.def.Vary, func(other Variable) bool { return other.Path == v.Path }):
		return fmt.Errorf("%s is varied twice", v.Path)
	case s.def.Samples > 0:
	case v.size() == 0:
		return fmt.Errorf("%s: its range needs a count, as in %g:%g:10, or a number of samples", v.Path, v.From, v.To)
	case v.size() > maxRuns/s.runs:
		return fmt.Errorf("the grid is past the limit of %d runs; draw samples from it", maxRuns)
	default:
		s.runs *= v.size()
	}
	v.Values = slices.Clone(v.Values)
	s.def.Vary = append(s.def.Vary, v)
	return nil
}

func (s *Sweep) tryOverrides() (first error) {
	const tries = 64
	random := rand.New(rand.NewPCG(0, 0))
	for run := range min(s.runs, tries) {
		if run > 0 && s.runs > tries {
			run = random.Int64N(s.runs)
		}
		_, err := s.scene.With(s.Overrides(run)...)
		if err == nil {
			return nil
		}
		if first == nil {
			first = err
		}
	}
	return first
}

// Runs is how many there are.
func (s *Sweep) Runs() int64 { return s.runs }

// Values gives each variable's value in a run, in YAML.
func (s *Sweep) Values(run int64) []string {
	values := make([]string, len(s.def.Vary))
	if s.def.Samples > 0 {
		random := rand.New(rand.NewPCG(s.def.Seed, uint64(run)))
		for i, v := range s.def.Vary {
			values[i] = v.draw(random)
		}
		return values
	}
	run &= math.MaxInt64
	for i, v := range slices.Backward(s.def.Vary) {
		values[i], run = v.value(run%v.size()), run/v.size()
	}
	return values
}

// Overrides gives the PATH=VALUE pairs that turn the scene into one of the runs.
func (s *Sweep) Overrides(run int64) []string {
	overrides := s.Values(run)
	for i, v := range s.def.Vary {
		overrides[i] = v.Path + "=" + overrides[i]
	}
	return overrides
}

// Row is the outcome of one run. The caller owns it.
type Row struct {
	Run    int64
	Result *scenes.Result // nil if the run could not start
	Err    error          // why it could not start or finish
}

// Passed reports whether the run finished and met every expectation.
func (r Row) Passed() bool { return r.Err == nil && r.Result != nil && r.Result.Passed }

// Options choose the runs and the cores. The zero value is all of both.
type Options struct {
	Threads int // how many runs go at once; 0 means one a core
	// First and Stride pick the runs First, First+Stride and so on.
	First, Stride int64
}

// Run yields rows in order of run, each from a world of its own. A run that fails
// is a row like any other. Memory does not grow with the number of runs. When ctx
// ends, the rows stop short: check its error afterwards.
func (s *Sweep) Run(ctx context.Context, engine physics.Engine, options Options) iter.Seq[Row] {
	numbers := func(yield func(int64) bool) {
		for run := max(options.First, 0); run < s.runs && yield(run); {
			run += min(max(options.Stride, 1), maxRuns)
		}
	}
	rows := inorder.Map(ctx, max(options.Threads, 0), numbers, func(ctx context.Context, run int64) Row {
		row := Row{Run: run}
		variant, err := s.scene.With(s.Overrides(run)...)
		if row.Err = err; err == nil {
			row.Result, row.Err = variant.Run(ctx, engine, scenes.Options{Threads: 1, Channels: s.def.Measure})
		}
		return row
	})
	return func(yield func(Row) bool) {
		// While one world holds the scene's shapes, the engine builds them only once.
		// If it cannot be made, the rows will say why.
		if holder, err := s.scene.Start(engine, scenes.Options{Threads: 1}); err == nil {
			defer holder.Close()
		}
		rows(yield)
	}
}
