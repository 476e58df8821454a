package main

import (
	"fmt"
	"strings"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/internal/goengine"
	"github.com/hoverkit/hoverkit/jolt"
	"github.com/hoverkit/hoverkit/physics"
)

// engines are those that --engine can choose.
var engines = []physics.Engine{
	bullet.Engine(),
	jolt.Engine(),
	physics.Engine(goengine.Driver()),
}

func engineNames() string {
	names := make([]string, len(engines))
	for i, engine := range engines {
		names[i] = engine.Name()
	}
	return strings.Join(names, ", ")
}

func findEngine(name string) (physics.Engine, error) {
	for _, engine := range engines {
		if engine.Name() == name {
			return engine, nil
		}
	}
	return physics.Engine{}, fmt.Errorf("this build has no engine %q; it has %s", name, engineNames())
}
