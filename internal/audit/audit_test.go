package audit_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bullet"
	native "github.com/hoverkit/hoverkit/cgo/bullet"
	"github.com/hoverkit/hoverkit/internal/audit"
	"github.com/hoverkit/hoverkit/physics"
)

var (
	cured = bullet.Engine()
	stock = physics.Engine(native.StockDriver())
	hull  = physics.Box{Size: mgl64.Vec3{2, 0.6, 4}}
)

// trial watches the last body, and calls each, if given, before every step.
func trial(t *testing.T, engine physics.Engine, gravity float64, steps int, defs []physics.BodyDef,
	each ...func(*physics.World, *audit.Meter, []physics.BodyID),
) (counts audit.Counts) {
	t.Helper()
	world, err := physics.NewWorld(engine, physics.WorldDef{Gravity: physics.Up.Mul(-gravity), Threads: 1})
	if err != nil {
		t.Skipf("no engine: %v", err)
	}
	defer world.Close()
	ids := make([]physics.BodyID, len(defs))
	for i, def := range defs {
		ids[i], err = world.AddBody(def)
		require.NoError(t, err)
	}
	meter := audit.NewMeter(world)
	meter.Watch(ids[len(ids)-1])
	for range steps {
		for _, prepare := range each {
			prepare(world, meter, ids)
		}
		meter.Before()
		require.NoError(t, world.Step(1.0/120))
		for _, fault := range meter.After() {
			counts.Add(fault)
		}
	}
	return counts
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func moving(def physics.BodyDef, position, velocity mgl64.Vec3) physics.BodyDef {
	def.Position, def.Velocity, def.Friction = position, velocity, 0
	return def
}

// floor is a strip of square cells, 8 m wide, from z = 0 toward -Z.
func floor(cells int) *physics.Mesh {
	var def physics.MeshDef
	for i := range uint32(cells + 1) {
		def.Vertices = append(def.Vertices, mgl64.Vec3{-4, 0, -8 * float64(i)}, mgl64.Vec3{4, 0, -8 * float64(i)})
		if i > 0 {
			def.Triangles = append(def.Triangles, [3]uint32{2*i - 2, 2*i - 1, 2 * i}, [3]uint32{2*i - 1, 2*i + 1, 2 * i})
		}
	}
	return must(physics.NewMesh(def))
}

// thinThings lie across the Y axis at the origin.
func thinThings() map[string]physics.BodyDef {
	plate := physics.Box{Size: mgl64.Vec3{8, 0.05, 8}}
	return map[string]physics.BodyDef{
		"box":         physics.Static(plate),
		"mesh":        physics.Static(floor(1)).At(mgl64.Vec3{0, 0, 4}), // on its diagonal
		"heightfield": physics.Static(must(physics.NewHeightfield(physics.HeightfieldDef{Columns: 3, Rows: 3, Heights: make([]float64, 9), Width: 8, Depth: 8}))),
		"cylinder":    physics.Static(physics.Cylinder{Radius: 4, Height: 0.05}),
		"sphere":      physics.Static(physics.Sphere{Radius: 0.3}),
		"capsule":     physics.Static(physics.Capsule{Radius: 0.3, Height: 0.7}),
		"compound":    physics.Static(must(physics.NewCompound([]physics.Child{{Shape: plate}, {Shape: physics.Sphere{Radius: 0.2}}}))),
		"dynamic":     physics.Dynamic(plate, 1000),
	}
}

func TestTunnelsFireOnlyWithTheCuresOff(t *testing.T) {
	for name, thing := range thinThings() {
		t.Run(name, func(t *testing.T) {
			// It goes 5 m a step, from 2.5 m above to 2.5 m below.
			through := []physics.BodyDef{thing, moving(physics.Dynamic(hull, 200), mgl64.Vec3{0, 12.5, 0}, mgl64.Vec3{0, -600, 0})}
			assert.Equal(t, audit.Counts{Tunnels: 1}, trial(t, stock, 0, 6, through))
			assert.Zero(t, trial(t, cured, 0, 6, through))
			through[1].Position[0] = 4.01
			assert.Zero(t, trial(t, stock, 0, 6, through), "its centre goes by")
		})
	}
}

func TestTunnelsAreJudgedOnRelativeMotion(t *testing.T) {
	plate, fast := physics.Kinematic(physics.Box{Size: mgl64.Vec3{8, 0.05, 8}}), mgl64.Vec3{0, 600, 0}
	overtaken := []physics.BodyDef{moving(plate, mgl64.Vec3{0, -12.5, 0}, fast), physics.Dynamic(hull, 200)}
	assert.Equal(t, audit.Counts{Tunnels: 1}, trial(t, stock, 0, 6, overtaken))
	assert.Zero(t, trial(t, cured, 0, 6, overtaken))

	following := []physics.BodyDef{moving(plate, mgl64.Vec3{0, 1, 0}, fast), moving(physics.Dynamic(hull, 200), mgl64.Vec3{}, fast)}
	assert.Zero(t, trial(t, stock, 0, 6, following), "it passes only where the plate was")

	// A blade turns 60 degrees a step, from 30 before the ball to 30 past it.
	blade := physics.Kinematic(physics.Box{Size: mgl64.Vec3{20, 4, 0.05}})
	blade.Rotation, blade.Spin = mgl64.QuatRotate(-math.Pi/6, physics.Up), physics.Up.Mul(120*math.Pi/3)
	ball := physics.Dynamic(physics.Sphere{Radius: 0.2}, 1)
	assert.Equal(t, audit.Counts{Tunnels: 1}, trial(t, stock, 0, 1, []physics.BodyDef{blade, ball.At(mgl64.Vec3{8, 0, 0})}))
	assert.Zero(t, trial(t, stock, 0, 1, []physics.BodyDef{blade, ball.At(mgl64.Vec3{10.5, 0, 0})}), "the chord of its path meets the blade, but the arc does not")
}

func TestWhatMayBeCrossed(t *testing.T) {
	thrown := moving(physics.Dynamic(hull, 200), mgl64.Vec3{0, 12.5, 0}, mgl64.Vec3{0, -600, 0})
	thrown.Layers = 2
	wall := thinThings()["box"]
	sensor, liquid, ignoring := wall, wall, wall
	sensor.Sensor, liquid.Liquid, ignoring.Ignores = true, true, 2
	for _, def := range []physics.BodyDef{sensor, liquid, ignoring} {
		assert.Zero(t, trial(t, stock, 0, 6, []physics.BodyDef{def, thrown}))
	}
	assert.Zero(t, trial(t, stock, 0, 6, []physics.BodyDef{wall, thrown}, func(_ *physics.World, m *audit.Meter, ids []physics.BodyID) {
		m.Exempt(ids[1], ids[0])
	}))
	assert.Zero(t, trial(t, stock, 0, 6, []physics.BodyDef{wall, physics.Dynamic(hull, 200).At(physics.Up)},
		func(w *physics.World, _ *audit.Meter, ids []physics.BodyID) {
			require.NoError(t, w.Teleport(ids[1], physics.Pose{Position: must(w.State(ids[1])).Position.Mul(-1)}))
		}))
	thrown.Shape = must(physics.NewCompound([]physics.Child{
		{Shape: hull, Pose: physics.Pose{Position: mgl64.Vec3{-3, 0, 0}}}, {Shape: hull, Pose: physics.Pose{Position: mgl64.Vec3{3, 0, 0}}},
	}))
	assert.Zero(t, trial(t, stock, 0, 6, []physics.BodyDef{thinThings()["sphere"], thrown}), "a ball between two hulls")
}

func TestSnagsFireOnlyWithTheCuresOff(t *testing.T) {
	tile := physics.Box{Size: mgl64.Vec3{8, 1, 8}}
	levels := map[string][]physics.BodyDef{"one mesh": {physics.Static(floor(10))}}
	for i := range 10 {
		z := -8 * float64(i)
		levels["many meshes"] = append(levels["many meshes"], physics.Static(floor(1)).At(mgl64.Vec3{0, 0, z}))
		levels["boxes"] = append(levels["boxes"], physics.Static(tile).At(mgl64.Vec3{0, -0.5, z - 4}))
	}
	for name, level := range levels {
		t.Run(name, func(t *testing.T) {
			var stockSnags int64
			for _, speed := range []float64{7, 19, 33} {
				for _, shape := range []physics.Shape{hull, physics.Sphere{Radius: 0.3}} {
					sliding := append(level, moving(physics.Dynamic(shape, 200), mgl64.Vec3{0.3, 0.3, -3}, mgl64.Vec3{0, 0, -speed})) //nolint:gocritic // a scratch copy
					stockSnags += trial(t, stock, 9.81, 240, sliding).Snags
					assert.Zero(t, trial(t, cured, 9.81, 240, sliding))
				}
			}
			assert.Positive(t, stockSnags)
		})
	}
}

func TestRealEdgesAreNotSnags(t *testing.T) {
	// A ridge along Z, whose ends are open.
	roof := must(physics.NewMesh(physics.MeshDef{
		Vertices:  []mgl64.Vec3{{0, 0, 0}, {0, 0, -8}, {-4, -3, -4}, {4, -3, -4}},
		Triangles: [][3]uint32{{0, 1, 2}, {0, 1, 3}},
	}))
	for name, place := range map[string]mgl64.Vec3{"ridge": {0.1, 1, -4}, "corner": {0.05, 1, 0.2}, "rim": {2.2, 1, -1.9}} {
		for _, shape := range []physics.Shape{physics.Sphere{Radius: 0.5}, physics.Box{Size: mgl64.Vec3{1, 1, 1}}} {
			var touched bool
			dropped := moving(physics.Dynamic(shape, 1), place, mgl64.Vec3{0, -5, 0})
			assert.Zero(t, trial(t, cured, 9.81, 90, []physics.BodyDef{physics.Static(roof), dropped},
				func(w *physics.World, _ *audit.Meter, _ []physics.BodyID) { touched = touched || len(w.Contacts()) > 0 }), name)
			assert.True(t, touched, name)
		}
	}
}
