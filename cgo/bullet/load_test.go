//go:build cgo

package bullet

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// stack is a floor, and two cubes on it of which the upper hangs from a joint.
func stack(t require.TestingT) (engine.World, []engine.Body) {
	world := must(Driver().Open(engine.WorldDef{Gravity: vec{0, -9.81, 0}, Threads: 1}))
	cube := &engine.Shape{Kind: engine.Box, Min: vec{-0.5, -0.5, -0.5}, Max: vec{0.5, 0.5, 0.5}}
	bodies := make([]engine.Body, 3)
	for i := range bodies {
		def := engine.BodyDef{Mass: 6, Inertia: vec{1, 1, 1}, InertiaAxes: mgl64.QuatIdent(), Friction: 0.5}
		if i > 0 {
			def.Motion = engine.Dynamic
		}
		bodies[i].State = engine.State{Position: vec{0, float64(i), 0}, Rotation: mgl64.QuatIdent()}
		require.NoError(t, world.AddBody(int32(i), cube, &def, &bodies[i].State))
	}
	frame := engine.Pose{Rotation: mgl64.QuatIdent()}
	anchor := engine.Pose{Position: bodies[2].Position, Rotation: mgl64.QuatIdent()}
	require.NoError(t, world.AddJoint(0, &engine.JointDef{FrameA: frame, FrameB: anchor, A: 2, B: engine.None, Kind: engine.Hinge}))
	must(world.Step(dt, bodies))
	return world, bodies
}

// Damage that leaves plausible numbers cannot be told from a real state, but the
// world must survive it.
func TestDamagedStateIsRefusedWholeOrSurvived(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		world, bodies := stack(t)
		defer world.Close()
		saved := must(world.Save(nil))
		require.Error(t, world.Load(saved[:rapid.IntRange(0, len(saved)-1).Draw(t, "length")]))

		damaged := slices.Clone(saved)
		for range rapid.IntRange(1, 8).Draw(t, "bytes") {
			damaged[rapid.IntRange(0, len(saved)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "value")
		}
		if world.Load(damaged) != nil {
			require.Equal(t, saved, must(world.Save(nil)))
			return
		}
		for range 3 {
			if _, err := world.Step(dt, bodies); err != nil {
				require.ErrorContains(t, err, "left the range of numbers")
			}
		}
	})
}
