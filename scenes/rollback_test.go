package scenes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	backend "github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

// tampered is an engine that changes the result of a step by how many that world has
// made: a count that no snapshot holds.
func tampered(t *testing.T, tamper func(steps int, bodies []backend.Body)) physics.Engine {
	sound := backend.Driver(engine(t))
	return physics.Engine(backend.NewDriver(sound.Name(), func() string { return "tampered" }, func(def backend.WorldDef) (backend.World, error) {
		world, err := sound.Open(def)
		return &tamperedWorld{World: world, tamper: tamper}, err
	}))
}

type tamperedWorld struct {
	backend.World
	tamper func(int, []backend.Body)
	steps  int
}

func (w *tamperedWorld) Step(dt float64, bodies []backend.Body) ([]backend.Contact, error) {
	contacts, err := w.World.Step(dt, bodies)
	w.tamper(w.steps, bodies)
	w.steps++
	return contacts, err
}

func TestRollbackNamesTickBodyAndField(t *testing.T) {
	scene := parse(t, gliding, "duration=10")
	require.NoError(t, scene.CheckRollback(t.Context(), engine(t)))

	// A straight run is nudged in its third substep, and one that was rewound is not.
	forgetful := tampered(t, func(steps int, bodies []backend.Body) {
		if steps == 2 {
			bodies[1].Velocity[2] = 0.5
		}
	})
	err := scene.CheckRollback(t.Context(), forgetful)
	var diverged *scenes.Divergence
	require.ErrorAs(t, err, &diverged)
	assert.EqualError(t, err, `after a rollback to tick 0 in the same world the run departs from one that was never rewound, `+
		`first at tick 3: body "b", field Velocity.z is 0, not 0.5`)
}
