//go:build jolt && cgo

package jolt_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/jolt"
	"github.com/hoverkit/hoverkit/physics"
)

const dt = 1.0 / 60

var cube = physics.Box{Size: mgl64.Vec3{1, 1, 1}}

type world struct {
	*physics.World
	t *testing.T
}

func open(t *testing.T, threads int) world {
	t.Helper()
	def := physics.DefaultWorldDef()
	def.Threads = threads
	w, err := jolt.NewWorld(def)
	require.NoError(t, err)
	t.Cleanup(func() { w.Close() })
	return world{w, t}
}

func (w world) add(def physics.BodyDef) physics.BodyID {
	id, err := w.AddBody(def)
	require.NoError(w.t, err)
	return id
}

func (w world) run(steps int) {
	for range steps {
		require.NoError(w.t, w.Step(dt))
	}
}

func (w world) position(id physics.BodyID) mgl64.Vec3 {
	state, err := w.State(id)
	require.NoError(w.t, err)
	return state.Position
}

// heap is one island, large enough for Jolt to split among threads.
func (w world) heap() {
	random := rand.New(rand.NewPCG(1, 2))
	w.add(physics.Static(physics.Plane{Normal: physics.Up}))
	for i := range 216 {
		def := physics.Dynamic(cube, 1).At(mgl64.Vec3{float64(i % 6), float64(i/36) + 0.5, float64(i / 6 % 6)}.Mul(1.2))
		def.Rotation = mgl64.AnglesToQuat(0.1*random.Float64(), 0.1*random.Float64(), 0.1*random.Float64(), mgl64.XYZ)
		def.Velocity = mgl64.Vec3{3 - def.Position.X(), 0, 3 - def.Position.Z()}
		w.add(def)
	}
}

func TestGroupsFarApartAreEachExact(t *testing.T) {
	w := open(t, 1)
	w.add(physics.Static(physics.Plane{Normal: physics.Up}))
	const speed, friction, gravity = 4, 0.5, 9.81
	starts := map[physics.BodyID]mgl64.Vec3{}
	for _, x := range []float64{0, 3e4, -2e7, 1e9} {
		def := physics.Dynamic(physics.Box{Size: mgl64.Vec3{1, 0.4, 1}}, 3).At(mgl64.Vec3{x, 0.2, -x})
		def.Velocity = mgl64.Vec3{speed, 0, 0}
		starts[w.add(def)] = def.Position
	}
	w.run(90)
	for slab, start := range starts {
		slide := w.position(slab).Sub(start)
		assert.InDelta(t, speed*speed/(2*friction*gravity)-speed*dt/2, slide.X(), 0.01, "from %v", start)
		assert.InDelta(t, 0, slide.Y(), 0.002, "from %v", start)
	}
}

func TestAGroupTooWideIsAnErrorThatCanBeMended(t *testing.T) {
	w := open(t, 1)
	near, far := w.add(physics.Dynamic(cube, 1)), w.add(physics.Dynamic(cube, 1).At(mgl64.Vec3{2e4, 0, 0}))
	joint, err := w.AddJoint(physics.JointDef{Kind: physics.JointFixed, A: near, B: far})
	require.NoError(t, err)
	require.ErrorContains(t, w.Step(dt), "over 8 km apart")

	require.NoError(t, w.RemoveJoint(joint))
	w.run(1)
	state, err := w.State(near)
	require.NoError(t, err)
	assert.InDelta(t, -9.81*dt, state.Velocity.Y(), 1e-9, "the failed step left its mark")
}

func TestALargeIslandReplaysOnAnyThreads(t *testing.T) {
	straight := open(t, 1)
	straight.heap()
	straight.run(40)
	var snapshot physics.Snapshot
	require.NoError(t, straight.Save(&snapshot))
	straight.run(30)
	require.Greater(t, len(straight.Contacts()), 256)

	threaded, fresh := open(t, 4), open(t, 2)
	threaded.heap()
	threaded.run(70)
	assert.Equal(t, straight.Hash(), threaded.Hash())
	require.NoError(t, fresh.Restore(&snapshot))
	fresh.run(30)
	assert.Equal(t, straight.Hash(), fresh.Hash())
}

// Jolt's buffers are replaced as they fill, and its tree wears with each edit.
func TestGrowingChangesNoBit(t *testing.T) {
	calm, busy := open(t, 1), open(t, 1)
	calm.heap()
	busy.heap()
	for round := range 10 {
		var visitors []physics.BodyID
		for i := range 300 * round {
			visitors = append(visitors, busy.add(physics.Static(cube).At(mgl64.Vec3{float64(2 * i), 100, 0})))
		}
		for _, visitor := range visitors {
			require.NoError(t, busy.RemoveBody(visitor))
		}
		calm.run(4)
		busy.run(4)
	}
	for body := range calm.Bodies() {
		require.Equal(t, calm.position(body), busy.position(body))
	}
}
