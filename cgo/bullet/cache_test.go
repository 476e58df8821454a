//go:build cgo

package bullet

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hoverkit/hoverkit/physics"
)

func drawVec(t *rapid.T, label string, size float64) vec {
	part := rapid.IntRange(-1000, 1000)
	return vec{float64(part.Draw(t, label)), float64(part.Draw(t, label)), float64(part.Draw(t, label))}.Mul(size / 1000)
}

// A static body has no cache, so a static twin of each carrier, in a world with the
// same poses, casts the same rays through the trees alone.
func TestCachedRaysEqualUncachedOnes(t *testing.T) {
	coarse, _ := hills(12)
	_, mesh := hills(20)
	dense, _ := hills(150) // more triangles about a body than its cache holds
	hitCount := 0
	rapid.Check(t, func(t *rapid.T) {
		live := newWorld(Driver())
		defer live.Close()
		ground := physics.Kinematic(rapid.SampledFrom([]physics.Shape{coarse, mesh, dense}).Draw(t, "ground"))
		ground.Velocity, ground.Spin = drawVec(t, "drift", 20), drawVec(t, "turn", 0.5)
		ids := []physics.BodyID{must(live.AddBody(ground))}
		for _, shape := range solids() {
			def := physics.Dynamic(shape, 10).At(drawVec(t, "place", 3).Add(vec{0, 3, 0}))
			def.CenterOfMass = &vec{} // so that a pose carries over to the twin exactly
			def.Velocity, def.Spin = drawVec(t, "velocity", 30), drawVec(t, "spin", 3)
			ids = append(ids, must(live.AddBody(def)))
		}
		rays := make([]physics.Ray, rapid.IntRange(1, 6).Draw(t, "rays"))
		for i := range rays {
			rays[i] = physics.Ray{
				Origin: drawVec(t, "origin", 1), Direction: drawVec(t, "lean", 0.9).Sub(physics.Up),
				Length: rapid.SampledFrom([]float64{2, 5, 100}).Draw(t, "length"),
			}
		}
		for round := range 6 {
			for range 5 {
				cast(live, ids[1:], rays)
				run(t, live, 1)
			}
			if round == 3 {
				pose := physics.Pose{Position: drawVec(t, "jump", 2), Rotation: mgl64.QuatIdent()}
				require.NoError(t, live.Teleport(rapid.SampledFrom(ids).Draw(t, "jumper"), pose))
			}
			hitCount += compareWithFrozen(t, live, ids, rays)
		}
	})
	require.Greater(t, hitCount, 100, "the rays should often hit")
}

func cast(world *physics.World, carriers []physics.BodyID, rays []physics.Ray) []physics.Hit {
	var batch physics.RayBatch
	for _, carrier := range carriers {
		batch.Add(carrier, physics.Filter{}, rays...)
	}
	return must(world.CastRays(&batch))
}

func compareWithFrozen(t *rapid.T, live *physics.World, ids []physics.BodyID, rays []physics.Ray) (found int) {
	frozen := newWorld(Driver())
	defer frozen.Close()
	var twins []physics.BodyID
	for _, id := range ids {
		def, state := physics.Static(must(live.BodyDef(id)).Shape), must(live.State(id))
		def.Position, def.Rotation = state.Position, state.Rotation
		twins = append(twins, must(frozen.AddBody(def)))
	}
	want := cast(frozen, twins[1:], rays)
	for i, hit := range cast(live, ids[1:], rays) {
		require.Equal(t, want[i].Found(), hit.Found())
		if hit.Found() {
			found++
			require.Equal(t, want[i].Body.Index(), hit.Body.Index())
			// Adding a body normalises its rotation again, which can change the last bit.
			require.InDelta(t, want[i].Distance, hit.Distance, 1e-9)
		}
	}
	return found
}
