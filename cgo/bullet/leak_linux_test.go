//go:build cgo

package bullet

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/internal/nativeheap"
	"github.com/hoverkit/hoverkit/physics"
)

// busyWorld has used every kind of native object, with shapes of its own.
func busyWorld(t *testing.T, driver engine.Driver) *physics.World {
	world := newWorld(driver)
	field, mesh := hills(8)
	for _, shape := range []physics.Shape{field, mesh, physics.Plane{Normal: physics.Up}} {
		must(world.AddBody(physics.Static(shape)))
	}
	var last physics.BodyID
	for i, shape := range solids() {
		place := vec{3 * float64(i), 0.4, 0}
		body := must(world.AddBody(physics.Dynamic(shape, 5).At(place)))
		must(world.AddJoint(physics.JointDef{Kind: physics.JointBall, A: body, B: last, Anchor: place}))
		must(world.Overlap(shape, physics.Pose{Position: place}, physics.Filter{}))
		last = body
	}
	run(t, world, 3)
	require.NoError(t, world.RemoveBody(last))
	return world
}

func TestCloseFreesEverything(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for _, driver := range []engine.Driver{Driver(), StockDriver()} {
		cycle := func(count int) {
			for range count {
				busyWorld(t, driver).Close()
			}
		}
		cycle(20)
		before := nativeheap.InUse()
		world := busyWorld(t, driver)
		open := nativeheap.InUse() - before
		world.Close()
		if before == 0 || open == 0 {
			t.Skip("this allocator does not tell what is in use")
		}
		require.Greater(t, open, 20_000, "the measure should see an open world")

		// Each thread's allocator keeps some freed blocks, so the quietest of a few rounds counts.
		const worlds = 100
		least := open
		for range 6 {
			before = nativeheap.InUse()
			cycle(worlds)
			least = min(least, nativeheap.InUse()-before)
		}
		require.Less(t, least, 16*worlds, "%s loses memory with each world", driver.Name())
	}
}
