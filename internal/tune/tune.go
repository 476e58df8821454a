// Package tune searches for the values with which a scene meets its expectations best.
package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"

	"gonum.org/v1/gonum/optimize"

	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
	"github.com/hoverkit/hoverkit/scenes/sweep"
)

// Search is what to tune. The same search gives the same answer on any number of threads.
type Search struct {
	Scene    *scenes.Scene
	Engine   physics.Engine
	Vary     []sweep.Variable // ranges
	Minimize string           // a channel's last value; or empty, for the most margin
	Runs     int              // about how many to spend
	Seed     uint64
	Threads  int
	Progress func(runs int64) // called from one goroutine at a time
}

// Best is the best that a search found, which may still fail.
type Best struct {
	Overrides []string
	Result    *scenes.Result
	Margin    float64 // the least, as a share of its bound
}

// Run searches.
func (s Search) Run(ctx context.Context) (Best, error) {
	holder, err := s.start()
	if err != nil {
		return Best{}, err
	}
	defer holder.Close() // until then the engine keeps the scene's shapes

	x, err := s.minimize(ctx)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return Best{}, err
	}
	result, err := s.try(ctx, x)
	if err != nil {
		return Best{}, err
	}
	return Best{s.overrides(x), result, leastMargin(result)}, nil
}

// minimize explores by CMA-ES and polishes by Nelder-Mead. Both use only the order of
// costs, which suits a cost with steps in it, such as from failing to passing.
func (s Search) minimize(ctx context.Context) ([]float64, error) {
	var runs atomic.Int64
	problem := optimize.Problem{
		Func: func(x []float64) float64 {
			runs.Add(1)
			return s.cost(s.try(ctx, x))
		},
		Status: func() (optimize.Status, error) {
			s.Progress(runs.Load())
			return optimize.NotTerminated, ctx.Err()
		},
	}
	population, polish := 8+4*len(s.Vary), s.Runs/4
	rough, err := optimize.Minimize(problem, slices.Repeat([]float64{0.5}, len(s.Vary)), &optimize.Settings{
		MajorIterations: max((s.Runs-polish)/population, 1),
		Converger:       optimize.NeverTerminate{},
		Concurrent:      cmp.Or(s.Threads, runtime.GOMAXPROCS(0)),
	}, &optimize.CmaEsChol{InitStepSize: 0.4, Population: population, Src: rand.NewPCG(s.Seed, 0)})
	if err != nil {
		return nil, err
	}
	fine, err := optimize.Minimize(problem, rough.X, &optimize.Settings{
		FuncEvaluations: max(polish, 1), Converger: &optimize.FunctionConverge{Iterations: 20},
	}, &optimize.NelderMead{SimplexSize: 0.02})
	if err != nil || fine.F >= rough.F {
		return rough.X, err
	}
	return fine.X, nil
}

// start checks the search, and gives a run of the scene as it stands.
func (s Search) start() (*scenes.Run, error) {
	for _, v := range s.Vary {
		if len(v.Values) > 0 || v.Count > 0 || v.From == v.To {
			return nil, fmt.Errorf("%s: tuning needs a range, as in %[1]s=1:20", v.Path)
		}
	}
	if _, err := sweep.New(s.Scene, sweep.Def{Vary: s.Vary, Samples: 64}); err != nil {
		return nil, err
	}
	run, err := s.Scene.Start(s.Engine, s.options())
	if err == nil && s.Minimize == "" && len(run.Result().Expect) == 0 {
		return nil, errors.Join(errors.New("there is nothing to tune for: give the scene expectations, or a channel to minimize"), run.Close())
	}
	return run, err
}

func (s Search) options() scenes.Options {
	if s.Minimize == "" {
		return scenes.Options{Threads: 1}
	}
	return scenes.Options{Threads: 1, Channels: []string{s.Minimize}}
}

// overrides folds each coordinate back into its range, and rounds it to a
// ten-thousandth of that, so that the values that are printed are those that ran.
func (s Search) overrides(x []float64) (overrides []string) {
	for i, v := range s.Vary {
		share := math.Abs(math.Remainder(x[i], 2))
		unit := math.Pow(10, 4-math.Floor(math.Log10(math.Abs(v.To-v.From))))
		value := math.Round((v.From+share*(v.To-v.From))*unit) / unit
		value = min(max(value, min(v.From, v.To)), max(v.From, v.To))
		overrides = append(overrides, v.Path+"="+strconv.FormatFloat(value, 'g', 15, 64))
	}
	return overrides
}

func (s Search) try(ctx context.Context, x []float64) (*scenes.Result, error) {
	variant, err := s.Scene.With(s.overrides(x)...)
	if err != nil {
		return nil, err
	}
	return variant.Run(ctx, s.Engine, s.options())
}
