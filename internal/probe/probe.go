// Package probe throws and slides a hull at every part of a level, to find where
// it tunnels or snags. docs/probe.md describes the trials.
package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/audit"
	"github.com/hoverkit/hoverkit/physics"
)

// Body is a body and its name in the scene.
type Body struct {
	Name string
	Def  physics.BodyDef
}

// Plan says what to probe. The same plan gives the same Report, whatever Threads is.
type Plan struct {
	Engine     physics.Engine
	Hull       Body   // dynamic; its State counts for nothing
	Level      []Body // held still where they are
	Rate       float64
	Iterations int        // the solver's; 0 for the engine's own
	Speeds     [2]float64 // the least and the greatest, m/s
	Sites      int        // how many places to aim at; 0 to suit the level
	Seed       uint64
	Threads    int // 0 for every core
	// Progress, if set, is called from one goroutine at a time.
	Progress func(done, total int)
}

// Report is what a probe found, and how much of the level it reached.
type Report struct {
	Sites, Throws, Slides int
	// A triangle is covered if the hull touched the level at a site on it.
	Triangles, CoveredTriangles int
	Area, CoveredArea           float64 // m²
	Findings                    []Finding
}

// Finding is the first fault of its kind in one trial.
type Finding struct {
	Kind    audit.Kind
	Against string
	Point   mgl64.Vec3 // in the world
	Trial   Trial
}

// outcome is that of one site.
type outcome struct {
	throws, slides int
	touched        bool
	findings       []Finding
}

// Run tries every site, or stops with the context's error.
func Run(ctx context.Context, plan Plan) (*Report, error) {
	if err := plan.prepare(); err != nil {
		return nil, err
	}
	level := newLevel(plan.Level)
	sites := level.sites(plan.Sites, plan.Hull.Def.Shape)
	outcomes := make([]outcome, len(sites))
	workers := min(cmp.Or(plan.Threads, runtime.GOMAXPROCS(0)), len(sites))
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var group sync.WaitGroup
	var next atomic.Int64
	for worker := range workers {
		group.Go(func() {
			bench, err := newBench(&plan)
			if err != nil {
				stop(err)
				return
			}
			defer bench.world.Close()
			for i := int(next.Add(1) - 1); i < len(sites) && ctx.Err() == nil; i = int(next.Add(1) - 1) {
				if outcomes[i], err = bench.trySite(i, level.triangle(sites[i])); err != nil {
					stop(err)
				}
				if worker == 0 && plan.Progress != nil {
					plan.Progress(i, len(sites))
				}
			}
		})
	}
	group.Wait()
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	return summarise(level, sites, outcomes), nil
}

// prepare checks the plan, and leaves of its bodies only what a trial uses.
func (p *Plan) prepare() error {
	const maxSpeed, maxSites = 10_000, 10_000_000
	switch {
	case p.Hull.Def.Motion != physics.MotionDynamic:
		return fmt.Errorf("%s has no mass, so it cannot be thrown", p.Hull.Name)
	case len(p.Level) == 0:
		return errors.New("there is no solid body to probe against")
	case !(p.Speeds[0] > 0 && p.Speeds[0] <= p.Speeds[1] && p.Speeds[1] <= maxSpeed):
		return fmt.Errorf("the speeds are %g to %g; they must rise, from above 0 to at most %d m/s", p.Speeds[0], p.Speeds[1], maxSpeed)
	case p.Sites < 0 || p.Sites > maxSites:
		return fmt.Errorf("%d sites are past the limit; give 1 to %d", p.Sites, maxSites)
	}
	shape, err := asWritten(p.Hull.Def.Shape)
	if err != nil {
		return fmt.Errorf("%s: %w", p.Hull.Name, err)
	}
	hull := bare(p.Hull.Def, physics.Dynamic(shape, p.Hull.Def.Mass))
	hull.CenterOfMass = p.Hull.Def.CenterOfMass
	p.Hull.Def, p.Level = hull, slices.Clone(p.Level)
	for i, body := range p.Level {
		if body.Def.Sensor || body.Def.Liquid {
			return fmt.Errorf("%s is a sensor or a liquid, so nothing collides with it", body.Name)
		}
		if body.Name == p.Hull.Name {
			return fmt.Errorf("%s cannot be thrown at itself", body.Name)
		}
		p.Level[i].Def = bare(body.Def, physics.Static(body.Def.Shape))
	}
	return nil
}

func bare(from, into physics.BodyDef) physics.BodyDef {
	into.Position, into.Rotation, into.Friction, into.Restitution = from.Position, from.Rotation, from.Friction, from.Restitution
	return into
}

func summarise(level *level, sites []int, outcomes []outcome) *Report {
	report := &Report{Sites: len(sites), Triangles: level.count, Area: level.area}
	covered := -1
	for i, outcome := range outcomes {
		report.Throws += outcome.throws
		report.Slides += outcome.slides
		report.Findings = append(report.Findings, outcome.findings...)
		if outcome.touched && sites[i] != covered { // a triangle's sites are together
			covered = sites[i]
			report.CoveredTriangles++
			report.CoveredArea += areaOf(level.triangle(covered).corners)
		}
	}
	return report
}
