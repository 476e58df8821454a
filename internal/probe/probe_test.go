package probe_test

import (
	"context"
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bullet"
	native "github.com/hoverkit/hoverkit/cgo/bullet"
	"github.com/hoverkit/hoverkit/internal/audit"
	"github.com/hoverkit/hoverkit/internal/enginetest"
	"github.com/hoverkit/hoverkit/internal/probe"
	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

var stock = physics.Engine(native.StockDriver())

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func planFor(t *testing.T, engine physics.Engine, sites int, level ...physics.BodyDef) probe.Plan {
	t.Helper()
	enginetest.Need(t, engine)
	plan := probe.Plan{
		Engine: engine, Rate: 120, Speeds: [2]float64{10, 300}, Sites: sites,
		Hull: probe.Body{Name: `the "bike"`, Def: physics.Dynamic(physics.Box{Size: mgl64.Vec3{2, 0.6, 4}}, 200)},
	}
	for i, def := range level {
		plan.Level = append(plan.Level, probe.Body{Name: string(rune('a' + i)), Def: def})
	}
	return plan
}

func hills() physics.BodyDef {
	const side = 9
	heights := make([]float64, side*side)
	for i := range heights {
		heights[i] = 0.003 * math.Round(300*math.Sin(0.7*float64(i%side))*math.Cos(0.5*float64(i/side)))
	}
	def := physics.Static(must(physics.NewHeightfield(physics.HeightfieldDef{Columns: side, Rows: side, Heights: heights, Width: 80, Depth: 96})))
	def.Position, def.Rotation = mgl64.Vec3{100, -7, 30}, mgl64.QuatRotate(0.3, physics.Right)
	return def
}

func oval() physics.BodyDef {
	var points []mesh.TrackPoint
	for i := range 24 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 24)
		points = append(points, mesh.TrackPoint{Position: mgl64.Vec3{60 * cos, 0, 40 * sin}, Right: 6, Left: 6})
	}
	return physics.Static(must(must(mesh.NewTrack(points)).Mesh(2))).At(mgl64.Vec3{0, 3, 500})
}

func TestScenesRepeatWhatStockBulletGetsWrong(t *testing.T) {
	plate := physics.Child{Shape: physics.Cylinder{Radius: 20, Height: 0.05}}
	wedge := must(physics.NewHull([]mgl64.Vec3{{0, 0, -2}, {-1, 0, 2}, {1, 0, 2}, {0, 0.5, 1}}))
	for name, test := range map[string]struct {
		level physics.BodyDef
		hull  physics.Shape
		kinds []audit.Kind
	}{
		"heightfield": {hills(), physics.Capsule{Radius: 0.4, Height: 2}, []audit.Kind{audit.Tunnel, audit.Snag}},
		"mesh":        {oval(), wedge, []audit.Kind{audit.Tunnel, audit.Snag}},
		"compound":    {physics.Static(must(physics.NewCompound([]physics.Child{plate}))), physics.Sphere{Radius: 0.3}, []audit.Kind{audit.Tunnel}},
	} {
		t.Run(name, func(t *testing.T) {
			plan := planFor(t, stock, 60, test.level)
			plan.Hull.Def.Shape = test.hull
			report, err := probe.Run(t.Context(), plan)
			require.NoError(t, err)
			found, repeated := map[audit.Kind]int{}, 0
			for _, finding := range report.Findings {
				found[finding.Kind]++
				files := fstest.MapFS{}
				for _, file := range must(plan.Scene("fault", finding)) {
					files[file.Name] = &fstest.MapFile{Data: file.Data}
				}
				scene, err := scenes.LoadFS(files, "fault.yaml")
				require.NoError(t, err)
				if !must(scene.Run(t.Context(), stock, scenes.Options{})).Passed {
					repeated++
				}
			}
			for _, kind := range test.kinds {
				assert.Positive(t, found[kind], kind)
			}
			// Stock Bullet's contacts depend on the order of the triangles in its tree.
			assert.GreaterOrEqual(t, repeated, len(report.Findings)*9/10)
		})
	}
}

func TestCuredBulletPassesOnHills(t *testing.T) {
	report, err := probe.Run(t.Context(), planFor(t, bullet.Engine(), 128, hills()))
	require.NoError(t, err)
	assert.Empty(t, report.Findings)
	assert.Equal(t, []int{128, 128}, []int{report.Triangles, report.CoveredTriangles})
	assert.InEpsilon(t, report.Area, report.CoveredArea, 1e-9)
}

func TestCoverageLeavesOutWhatCannotBeReached(t *testing.T) {
	cube := func(side float64) physics.BodyDef {
		return physics.Static(physics.Box{Size: mgl64.Vec3{side, side, side}})
	}
	report, err := probe.Run(t.Context(), planFor(t, bullet.Engine(), 24, cube(60), cube(30)))
	require.NoError(t, err)
	assert.Equal(t, []int{24, 12}, []int{report.Triangles, report.CoveredTriangles})
	assert.InEpsilon(t, 6*(60*60+30*30), report.Area, 1e-9)
	assert.InEpsilon(t, 6*60*60, report.CoveredArea, 1e-9)

	report, err = probe.Run(t.Context(), planFor(t, bullet.Engine(), 32, hills()))
	require.NoError(t, err)
	assert.Equal(t, 32, report.CoveredTriangles, "of 128")
}

func TestThreadsChangeNothing(t *testing.T) {
	plan := planFor(t, stock, 100, oval())
	plan.Threads = 1
	one := must(probe.Run(t.Context(), plan))
	require.NotEmpty(t, one.Findings)
	plan.Threads = 5
	assert.Equal(t, one, must(probe.Run(t.Context(), plan)))
	plan.Seed++
	assert.NotEqual(t, one, must(probe.Run(t.Context(), plan)))
}

func TestInterruption(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	plan := planFor(t, bullet.Engine(), 100_000, hills())
	plan.Progress = func(int, int) { cancel() }
	_, err := probe.Run(ctx, plan)
	assert.ErrorIs(t, err, context.Canceled)
}
