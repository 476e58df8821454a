// Package enginetest lets tests skip in a build that lacks their engine.
package enginetest

import (
	"testing"

	"github.com/hoverkit/hoverkit/physics"
)

// Need returns the engine, or skips the test if it cannot make a world.
func Need(t testing.TB, engine physics.Engine) physics.Engine {
	t.Helper()
	world, err := physics.NewWorld(engine, physics.DefaultWorldDef())
	if err != nil {
		t.Skipf("no engine: %v", err)
	}
	world.Close()
	return engine
}
