//go:build cgo && !noengine

package main

import (
	"errors"
	"fmt"
	"sync"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/internal/goengine"
	"github.com/hoverkit/hoverkit/jolt"
	"github.com/hoverkit/hoverkit/physics"
)

var engines = map[string]func() (physics.Engine, error){
	"bullet": tried(bullet.Engine()),
	"jolt":   tried(jolt.Engine()),
	"go":     tried(physics.Engine(goengine.Driver())),
}

// tried makes one default world on first use. So an engine that cannot run here has a
// status of its own, whatever the reason and whether a definition or a scene asks for it.
func tried(engine physics.Engine) func() (physics.Engine, error) {
	return sync.OnceValues(func() (physics.Engine, error) {
		trial, err := physics.NewWorld(engine, physics.DefaultWorldDef())
		trial.Close()
		if err != nil && !errors.Is(err, errors.ErrUnsupported) {
			err = fmt.Errorf("%w: %w", err, errors.ErrUnsupported)
		}
		return engine, err
	})
}

func findEngine(name string) (physics.Engine, error) {
	if name == "" {
		name = "bullet"
	}
	if engines[name] == nil {
		return physics.Engine{}, fmt.Errorf("there is no engine %q: choose bullet, jolt or go", name)
	}
	return engines[name]()
}
