package probe

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/audit"
	"github.com/hoverkit/hoverkit/physics"
)

// bench is one goroutine's world, which holds the level and no gravity.
type bench struct {
	*Plan
	world  *physics.World
	meter  *audit.Meter
	names  map[physics.BodyID]string
	centre mgl64.Vec3 // of the hull's bounds, in its frame
	radius float64    // of a ball about that which holds the hull
}

func newBench(plan *Plan) (*bench, error) {
	world, err := physics.NewWorld(plan.Engine, physics.WorldDef{Iterations: plan.Iterations, Threads: 1})
	if err != nil {
		return nil, err
	}
	b := &bench{Plan: plan, world: world, meter: audit.NewMeter(world), names: map[physics.BodyID]string{}}
	b.centre, b.radius = ballAround(plan.Hull.Def.Shape)
	for _, body := range plan.Level {
		id, err := world.AddBody(body.Def)
		if err != nil {
			world.Close()
			return nil, fmt.Errorf("%s: %w", body.Name, err)
		}
		b.names[id] = body.Name
	}
	return b, nil
}

func ballAround(shape physics.Shape) (centre mgl64.Vec3, radius float64) {
	low, high := shape.Bounds()
	return low.Add(high).Mul(0.5), high.Sub(low).Len() / 2
}

// trySite throws once and slides once. Each may take a few draws to find room.
func (b *bench) trySite(index int, at target) (result outcome, err error) {
	const draws = 8
	random := rand.New(rand.NewPCG(b.Seed, uint64(index)))
	for _, manner := range []struct {
		draw  func(*rand.Rand, target) (Trial, bool, error)
		count *int
	}{{b.drawThrow, &result.throws}, {b.drawSlide, &result.slides}} {
		for i := 0; i < draws && (*manner.count == 0 || !result.touched); i++ {
			trial, fits, err := manner.draw(random, at)
			if err == nil && fits {
				*manner.count++
				err = b.run(trial, &result)
			}
			if err != nil {
				return result, err
			}
		}
	}
	return result, nil
}

// run adds the hull anew, so that no trial depends on the one before.
func (b *bench) run(trial Trial, result *outcome) error {
	def := b.Hull.Def
	def.State = trial.Start
	hull, err := b.world.AddBody(def)
	if err != nil {
		return err
	}
	b.meter.Watch(hull)
	defer b.meter.Forget(hull)
	first := len(result.findings)
	for step := range trial.Steps {
		b.meter.Before()
		if err := b.step(hull, trial.Force); err != nil {
			return fmt.Errorf("in a trial at %.3f: %w", trial.Aim, err)
		}
		for _, fault := range b.meter.After() {
			result.touched = result.touched || b.isAtSite(trial, fault.Point)
			if !slices.ContainsFunc(result.findings[first:], func(f Finding) bool { return f.Kind == fault.Kind }) {
				shortened := trial
				shortened.Steps = step + 1
				result.findings = append(result.findings, Finding{fault.Kind, b.names[fault.Against], fault.Point, shortened})
			}
		}
		for _, contact := range b.world.Contacts() {
			result.touched = result.touched || b.isAtSite(trial, contact.Point)
		}
	}
	return b.world.RemoveBody(hull)
}

func (b *bench) step(hull physics.BodyID, force mgl64.Vec3) error {
	if err := b.world.ApplyForce(hull, force, mgl64.Vec3{}); err != nil {
		return err
	}
	return b.world.Step(1 / b.Rate)
}

func (b *bench) isAtSite(trial Trial, point mgl64.Vec3) bool {
	return point.Sub(trial.Aim).Len() <= 2*b.radius
}
