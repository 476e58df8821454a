package main

// #include "binding.h"
import "C"

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/view"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

// world is a physics.World with its Sim, which C need not tell apart.
type world struct {
	*physics.World
	sim     *hoverdrive.Sim
	run     *scenes.Run   // nil unless a scene started it
	picture *view.Picture // nil until poses are interpolated

	owed          float64 // frame time not yet simulated, in substeps times 1e9
	events        []hoverdrive.Event
	contactEvents []physics.ContactEvent

	names, labels, outcomes loans

	// Kept from call to call, so that a steady frame allocates nothing.
	rays   physics.RayBatch
	crafts []*hoverdrive.Craft
	points []hoverdrive.PointState
	shapes []hoverdrive.DebugShape
}

func (*world) kind() string { return "world" }

func (w *world) close() {
	if w.run != nil {
		_ = w.run.Close() // only a recording can fail, and it has none
	}
	w.Close()
	w.names.free()
	w.labels.free()
	w.outcomes.free()
}

func (w *world) forgetEvents() { w.events, w.contactEvents = w.events[:0], w.contactEvents[:0] }

// substep goes through the run, if there is one, so that its expectations see it.
func (w *world) substep() (err error) {
	if w.run != nil {
		err = w.run.Step()
	} else {
		err = w.sim.Step()
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errStep, err)
	}
	w.gatherEvents()
	return nil
}

func (w *world) gatherEvents() {
	w.events = append(w.events, w.sim.Events()...)
	w.contactEvents = append(w.contactEvents, w.ContactEvents()...)
}

func (w *world) step() error {
	w.forgetEvents()
	return w.substep()
}

// advance keeps time as Sim.Advance does, which a run's substeps cannot go through.
func (w *world) advance(seconds float64) (err error) {
	if !(seconds >= 0) {
		return fmt.Errorf("the frame time is %g; it must be 0 or more", seconds)
	}
	const second = float64(time.Second)
	w.forgetEvents()
	w.owed += min(math.Ceil(seconds*second), float64(hoverdrive.MaxFrameTime)) * w.sim.Def().Rate
	for ; w.owed >= second && err == nil; w.owed -= second {
		err = w.substep()
	}
	w.owed = math.Mod(w.owed, second)
	return err
}

// cut stops poses from being interpolated across a jump of some bodies, or of all.
func (w *world) cut(bodies ...physics.BodyID) {
	if w.picture != nil {
		w.picture.Cut(bodies...)
	}
}

func defaultWorldDef() C.hoverkit_world_def {
	def, sim := physics.DefaultWorldDef(), hoverdrive.DefaultSimDef()
	return C.hoverkit_world_def{
		gravity: cVec(def.Gravity), iterations: C.int32_t(def.Iterations), threads: C.int32_t(def.Threads),
		rate: C.double(sim.Rate), air_density: C.double(sim.AirDensity), seed: C.uint64_t(sim.Seed),
	}
}

func newWorld(def C.hoverkit_world_def) (*world, error) {
	engine, err := findEngine(C.GoString(def.engine))
	if err != nil {
		return nil, err
	}
	made, err := physics.NewWorld(engine, physics.WorldDef{
		Gravity: goVec(def.gravity), Iterations: int(def.iterations), Threads: int(def.threads),
	})
	if err != nil {
		return nil, err
	}
	sim, err := hoverdrive.NewSim(made, hoverdrive.SimDef{
		Rate: float64(def.rate), AirDensity: float64(def.air_density), Seed: uint64(def.seed),
	})
	if err != nil {
		made.Close()
		return nil, err
	}
	return &world{World: made, sim: sim}, nil
}

//export hoverkit_world_def_default
func hoverkit_world_def_default(def *C.hoverkit_world_def) C.hoverkit_status {
	return write(def, "def", defaultWorldDef())
}

//export hoverkit_world_create
func hoverkit_world_create(def *C.hoverkit_world_def, out *C.hoverkit_world) C.hoverkit_status {
	return create(out, func() (*world, error) { return newWorld(readOptional(def, "def", defaultWorldDef())) })
}

//export hoverkit_world_destroy
func hoverkit_world_destroy(h C.hoverkit_world) C.hoverkit_status { return destroy[*world](h.id) }

//export hoverkit_world_step
func hoverkit_world_step(h C.hoverkit_world) C.hoverkit_status { return on(h.id, (*world).step) }

//export hoverkit_world_advance
func hoverkit_world_advance(h C.hoverkit_world, seconds float64) C.hoverkit_status {
	return on(h.id, func(w *world) error { return w.advance(seconds) })
}

//export hoverkit_world_get_clock
func hoverkit_world_get_clock(h C.hoverkit_world, clock *C.hoverkit_clock) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		recordAt(clock, "clock").set(0, C.hoverkit_clock{
			tick: C.int64_t(w.sim.Tick()), time: C.double(w.sim.Time()), dt: C.double(w.sim.Dt()),
			fraction: C.double(w.owed / float64(time.Second)),
		})
		return nil
	})
}

//export hoverkit_world_get_hash
func hoverkit_world_get_hash(h C.hoverkit_world, hash *C.uint64_t) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		*need(hash, "hash") = C.uint64_t(w.sim.Hash())
		return nil
	})
}

//export hoverkit_world_get_bodies
func hoverkit_world_get_bodies(h C.hoverkit_world, out *C.hoverkit_body, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(w *world) error { return putValues(into(out, capacity, count), slices.Collect(w.Bodies()), cBody) })
}

//export hoverkit_world_get_crafts
func hoverkit_world_get_crafts(h C.hoverkit_world, out *C.hoverkit_body, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		return putValues(into(out, capacity, count), w.sim.Crafts(), func(c *hoverdrive.Craft) bodyValue { return cBody(c.Body()) })
	})
}
