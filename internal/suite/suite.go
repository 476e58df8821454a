// Package suite runs many scenes as tests, in parallel and on several engines.
package suite

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/hoverkit/hoverkit/internal/inorder"
	"github.com/hoverkit/hoverkit/internal/report"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

// Options say how each scene is tested.
type Options struct {
	Engines   []physics.Engine // at least one
	Overrides []string
	Workers   int // 0 for one a core
	Rollback  bool
	Update    bool // write the expected traces first, on the first engine
	Log       bool // give each case a Log
}

// Case is one scene on one engine.
type Case struct {
	Scene, Engine string
	Result        *scenes.Result // nil if it never started
	Err           error
	Updated       []string    // the traces written
	Log           *report.Log // if the options ask for it
	Elapsed       time.Duration
}

// Status sums a Case up.
type Status string

// An Invalid case is one whose input was at fault.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Invalid Status = "invalid"
)

// Status sums the case up.
func (c Case) Status() Status {
	switch {
	case c.Err != nil && !IsFailure(c.Err):
		return Invalid
	case c.Err != nil || !c.Result.Passed:
		return Failed
	}
	return Passed
}

// IsFailure reports whether an error is the simulation's fault and not the input's.
func IsFailure(err error) bool {
	return errors.As(err, new(*scenes.StepError)) || errors.As(err, new(*scenes.Divergence))
}

// MarshalJSON gives the result's own object, with the case's status and error.
func (c Case) MarshalJSON() ([]byte, error) {
	object := struct {
		Scene  string `json:"scene"`
		Engine string `json:"engine"`
		Passed bool   `json:"passed"`
		Status Status `json:"status"`
		Error  string `json:"error,omitempty"`
		*scenes.Result
	}{Scene: c.Scene, Engine: c.Engine, Passed: c.Status() == Passed, Status: c.Status(), Result: c.Result}
	if c.Err != nil {
		object.Error = c.Err.Error()
	}
	return json.Marshal(object)
}

// Run yields each file's cases, one for each engine, in the order of the files. It
// ends early when ctx does.
func Run(ctx context.Context, files []string, options Options) iter.Seq[[]Case] {
	return inorder.Map(ctx, options.Workers, slices.Values(files), options.test)
}

func (o Options) test(ctx context.Context, file string) []Case {
	began := time.Now()
	scene, updated, err := o.load(ctx, file)
	cases := make([]Case, len(o.Engines))
	for i, engine := range o.Engines {
		c := Case{Scene: file, Engine: engine.Name(), Err: err, Updated: updated}
		runOptions := scenes.Options{Threads: 1}
		if o.Log {
			c.Log = new(report.Log)
			runOptions.Watch = c.Log.Watch
		}
		if c.Err == nil {
			c.Result, c.Err = scene.Run(ctx, engine, runOptions)
		}
		if c.Err == nil && o.Rollback {
			c.Err = scene.CheckRollback(ctx, engine)
		}
		c.Elapsed, began = time.Since(began), time.Now()
		cases[i] = c
	}
	return cases
}

func (o Options) load(ctx context.Context, file string) (scene *scenes.Scene, updated []string, err error) {
	scene, err = scenes.Load(file, o.Overrides...)
	if err == nil && o.Update {
		updated, err = scene.UpdateTraces(ctx, o.Engines[0])
	}
	if err == nil && updated != nil {
		scene, err = scenes.Load(file, o.Overrides...)
	}
	return scene, updated, err
}
