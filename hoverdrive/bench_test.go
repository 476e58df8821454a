package hoverdrive_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	hd "github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

// fleet circles over rolling ground. The command in bench/ compares it with plain C++;
// it is here to profile this package's share.
func fleet(b *testing.B, side, threads, volumes int) *rig {
	height := func(x, z float64) float64 { return 3*math.Sin(0.03*x)*math.Cos(0.025*z) + 0.4*math.Sin(0.21*x+0.17*z) }
	const cells = 256
	var ground physics.MeshDef
	for i := range uint32((cells + 1) * (cells + 1)) {
		column, row := i%(cells+1), i/(cells+1)
		x, z := 4*float64(column)-2*cells, 4*float64(row)-2*cells
		ground.Vertices = append(ground.Vertices, vec{x, height(x, z), z})
		if column < cells && row < cells {
			ground.Triangles = append(ground.Triangles, [3]uint32{i, i + cells + 1, i + 1}, [3]uint32{i + 1, i + cells + 1, i + cells + 2})
		}
	}
	mesh, err := physics.NewMesh(ground)
	require.NoError(b, err)
	def := physics.DefaultWorldDef()
	def.Threads = threads
	r := newRigOn(b, def, hd.DefaultSimDef())
	r.body(physics.Static(mesh))
	for i := range side * side {
		x, z := 25*float64(i%side-side/2), 25*float64(i/side-side/2)
		r.craft(vec{x, height(x, z) + 1.8, z}).SetInput(hd.Input{Throttle: 0.3, Turn: 0.3})
	}
	for i := range volumes {
		r.volume(vec{80*float64(i%10) - 360, 0, 80*float64(i/10) - 360}, vec{30, 30, 30}, func(v *hd.VolumeDef) {
			v.Wind, v.Gust, v.Falloff = vec{1, 0, 0}, 0.5, 5
		})
	}
	r.run(1)
	return r
}

func perCraft(b *testing.B, r *rig, work func()) {
	b.ReportAllocs()
	for b.Loop() {
		work()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(r.Crafts())), "ns/craft")
}

func BenchmarkStep(b *testing.B) {
	for _, c := range []struct {
		name                   string
		side, threads, volumes int
	}{{"fleet", 32, 1, 0}, {"two threads", 32, 2, 0}, {"100 volumes", 32, 1, 100}, {"alone", 1, 1, 0}} {
		b.Run(c.name, func(b *testing.B) {
			r := fleet(b, c.side, c.threads, c.volumes)
			perCraft(b, r, func() { r.must(r.Step()) })
		})
	}
}

func BenchmarkSaveAndRestore(b *testing.B) {
	r, snapshot := fleet(b, 32, 1, 0), &hd.Snapshot{}
	perCraft(b, r, func() {
		r.must(r.Save(snapshot))
		r.must(r.Restore(snapshot))
	})
}
