package physics

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// Engine is a choice of back end, such as bullet.Engine(). It may be copied and
// shared between goroutines.
type Engine engine.Driver

// Name is "bullet", "jolt" or "go".
func (e Engine) Name() string { return engine.Driver(e).Name() }

// WorldDef describes a World. Start from DefaultWorldDef.
type WorldDef struct {
	Gravity mgl64.Vec3 // m/s²
	// Iterations is the solver's effort, up to 10,000; 0 leaves it to the engine.
	// Raise it for long chains and great differences of mass.
	Iterations int
	// Threads is how many cores the world and its drives may use; 0 means all. It
	// never changes a result.
	Threads int
}

// DefaultWorldDef has Earth's gravity and one thread.
func DefaultWorldDef() WorldDef { return WorldDef{Gravity: mgl64.Vec3{0, -9.81, 0}, Threads: 1} }

// World holds bodies and joints and advances them. Close it when done.
type World struct {
	engine  Engine
	def     WorldDef
	backend engine.World // nil once closed
	cleanup runtime.Cleanup

	bodies slots[body]
	joints slots[joint]
	// motion mirrors each body slot, so that reading a state or applying a force
	// never crosses into the engine.
	motion     []engine.Body
	forms      forms
	attractors []int32 // slots, in order
	runaway    *RunawayError
	touches    touches
	query      query
}

// NewWorld makes an empty world on an engine.
func NewWorld(on Engine, def WorldDef) (*World, error) {
	if on.Name() == "" {
		return nil, errors.New("new world: no Engine was chosen; pass one such as bullet.Engine()")
	}
	if err := cmp.Or(
		checkVector("Gravity", def.Gravity, maxSpeed),
		checkRange("Iterations", float64(def.Iterations), 0, 10000),
		checkRange("Threads", float64(def.Threads), 0, 1024),
	); err != nil {
		return nil, fmt.Errorf("new world: %w", err)
	}
	def.Threads = cmp.Or(def.Threads, runtime.GOMAXPROCS(0))
	backend, err := engine.Driver(on).Open(engine.WorldDef{
		Gravity: def.Gravity, Iterations: int32(def.Iterations), Threads: int32(def.Threads),
	})
	if err != nil {
		return nil, fmt.Errorf("new world: %w", err)
	}
	w := &World{engine: on, def: def, backend: backend}
	w.cleanup = runtime.AddCleanup(w, engine.World.Close, backend)
	return w, nil
}

// Close frees the world's native memory and makes every handle stale. Closing
// again, or closing nil, does nothing.
func (w *World) Close() {
	if w == nil || w.backend == nil {
		return
	}
	w.cleanup.Stop()
	w.backend.Close()
	*w = World{engine: w.engine, def: w.def}
}

// Engine is the world's back end. Read-only.
func (w *World) Engine() Engine { return w.engine }

// Def is what the world was made from, with Threads resolved. Read-only.
func (w *World) Def() WorldDef { return w.def }

// Step advances the world by dt seconds, from a microsecond to a second, in one
// step, and clears the applied forces. A free body's velocity changes first, and
// the body then moves at the new velocity. Keep dt fixed for repeatable results.
// Once its buffers have grown, Step allocates nothing.
func (w *World) Step(dt float64) error {
	if w.backend == nil {
		return ErrClosed
	}
	if err := checkRange("dt", dt, 1e-6, 1); err != nil {
		return fmt.Errorf("step: %w", err)
	}
	if w.runaway != nil {
		if err := w.findRunaway(); err != nil {
			return err
		}
	}
	w.attract()
	contacts, err := w.backend.Step(dt, w.motion)
	if err != nil {
		return cmp.Or(w.findRunaway(), fmt.Errorf("step: %w", err))
	}
	w.report(contacts)
	return w.findRunaway()
}

func (w *World) findRunaway() error {
	w.runaway = nil
	for i := range w.motion {
		s := &w.motion[i].State
		if within(&s.Position, maxDistance) && within(&s.Velocity, maxSpeed) && within(&s.Spin, maxSpeed) && s.Rotation.W <= 2 {
			continue
		}
		_, cause := State(*s).checked()
		w.runaway = &RunawayError{Body: w.idAt(int32(i)), Cause: cause}
		return w.runaway
	}
	return nil
}

func (w *World) stale(handle fmt.Stringer) error {
	if w.backend == nil {
		return ErrClosed
	}
	return fmt.Errorf("%v: %w", handle, ErrStale)
}
