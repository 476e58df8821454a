package conformance

import (
	"errors"
	"slices"
	"sync"
	"testing"

	"github.com/hoverkit/hoverkit/physics"
)

var lifeCases = []testCase{
	{"life/empty-world", 1, stepsWithNothingInIt},
	{"life/runaway", 4, runawayIsNamedAndCanBeMended},
	{"life/reused-slot", 12, reusedSlotRemembersNothing},
	{"life/removal-ends-contacts", 4, removalEndsContacts},
	{"life/shared-shapes", 4, shapesOutliveAWorld},
	{"life/worlds-at-once", 1, worldsAreIndependent},
	{"life/no-allocation", 2, steadyWorkAllocatesNothing},
}

func stepsWithNothingInIt(t *trial) {
	w := t.earth()
	for range 2 {
		w.step()
		for query, hit := range t.lookDown(w, vec{}, physics.Filter{}) {
			checkf(!hit.Found(), "a %s found %+v", query, hit)
		}
		intoSameWorld(t, w, w.snapshot())
		succeed(w.RemoveBody(w.add(t.body(1))))
	}
}

func (w *world) snapshot() *physics.Snapshot {
	var snapshot physics.Snapshot
	succeed(w.Save(&snapshot))
	return &snapshot
}

// A body that takes over a slot must move as if it had been the first there.
func reusedSlotRemembersNothing(t *trial) {
	ground, heir := t.anyGround(30), standing(moving(t.body(1), t.point(1)), -0.001)
	used := t.earth()
	used.add(ground)
	old := used.add(standing(physics.Dynamic(cube(1), 5000), 0))
	used.run(oneOf(t, 0.2, 3))
	succeed(used.ApplyForce(old, t.point(1e4), t.point(1e4)))
	succeed(used.RemoveBody(old))
	fresh := t.open(used.Def(), 1)
	fresh.dt = used.dt
	fresh.add(ground)
	a, b := used.add(heir), fresh.add(heir)
	used.run(0.1, fresh.step)
	if t.SinglePrecision {
		// Its origin follows the action, so the two worlds round differently.
		nearVec("the position", used.state(a).Position, fresh.state(b).Position, 0.002)
		return
	}
	equal("the state", used.state(a), fresh.state(b))
}

func removalEndsContacts(t *trial) {
	w := t.earth()
	ground := w.add(t.anyGround(30))
	crate := w.add(t.slab(0.5))
	w.run(oneOf(t, 0.1, 3))
	succeed(w.RemoveBody(oneOf(t, ground, crate)))
	w.step()
	equal("the number of contacts", len(w.Contacts()), 0)
	checkf(len(w.ContactEvents()) == 1 && !w.ContactEvents()[0].Began, "the events are %+v", w.ContactEvents())
}

func shapesOutliveAWorld(t *trial) {
	land, rock := physics.Static(t.sheet(8, 20, level)), standing(t.body(1), 0.1)
	first, second := t.earth(), t.earth()
	for _, w := range []*world{first, second} {
		succeed(w.RemoveBody(w.add(land)))
		w.add(land)
	}
	first.add(rock)
	body := second.add(rock)
	first.Close()
	second.run(1)
	near("the lowest point", second.solid(body).lowest(), 0, 0.05)
}

func worldsAreIndependent(t *trial) {
	origin := t.jumbled(t.Uint64(), 1)
	start := origin.snapshot()
	origin.run(1)
	outcomes := make([]any, 8)
	var running sync.WaitGroup
	for i := range outcomes {
		running.Go(func() {
			outcomes[i] = t.script(0, 0).attempt(func(t *trial) {
				w := intoFreshWorld(t, origin, start)
				w.run(1)
				equal("the hash", w.Hash(), origin.Hash())
			})
		})
	}
	running.Wait()
	checkf(!slices.ContainsFunc(outcomes, func(outcome any) bool { return outcome != nil }), "the worlds ended with %v", outcomes)
}

func steadyWorkAllocatesNothing(t *trial) {
	w := t.jumbled(t.Uint64(), 1+t.IntN(2))
	var batch physics.RayBatch
	batch.Add(t.anyDynamic(w), physics.Filter{Surfaces: []string{"ice"}}, physics.Ray{Direction: physics.Up, Length: 3})
	w.run(1)
	start, scratch := w.snapshot(), w.snapshot()
	var failed error
	keep := func(err error) {
		if err != nil {
			failed = err
		}
	}
	// The first pass grows the buffers to what the same steps need again.
	allocations := testing.AllocsPerRun(2, func() {
		keep(w.Restore(start))
		for range 20 {
			keep(w.Step(w.dt))
			keep(errorOf(w.CastRays(&batch)))
			keep(errorOf(w.CastRay(physics.Ray{Direction: physics.Up, Length: 9}, physics.Filter{})))
			keep(w.Save(scratch))
		}
	})
	succeed(failed)
	equal("the number of allocations", allocations, 0)
}

func runawayIsNamedAndCanBeMended(t *trial) {
	w := t.space()
	ball := w.add(physics.Dynamic(physics.Sphere{Radius: 1}, 1))
	succeed(w.ApplyForce(ball, t.direction().Mul(t.scale("force", 1e25, 1e35)), vec{}))
	var runaway *physics.RunawayError
	err := w.Step(0.01)
	checkf(errors.As(err, &runaway) && runaway.Body == ball, "the error is %v", err)
	succeed(w.SetState(ball, physics.State{}))
	w.step()
}
