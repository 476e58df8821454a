package mesh_test

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/mesh"
)

// terrainSoup shares no vertices, which is the most work for a reader.
func terrainSoup(count int) [][3]mgl64.Vec3 {
	const columns = 1000
	at := func(x, z int) mgl64.Vec3 {
		return mgl64.Vec3{float64(x), 3 * math.Sin(0.03*float64(x)) * math.Cos(0.025*float64(z)), float64(z)}
	}
	triangles := make([][3]mgl64.Vec3, 0, count)
	for cell := range count / 2 {
		x, z := cell%columns, cell/columns
		triangles = append(triangles,
			[3]mgl64.Vec3{at(x, z), at(x, z+1), at(x+1, z+1)}, [3]mgl64.Vec3{at(x, z), at(x+1, z+1), at(x+1, z)})
	}
	return triangles
}

var soupWriters = []struct {
	name  string
	write func(w io.Writer, triangles [][3]mgl64.Vec3)
}{
	{"text.obj", func(w io.Writer, triangles [][3]mgl64.Vec3) {
		for _, corners := range triangles {
			for _, v := range corners {
				fmt.Fprintf(w, "v %f %f %f\n", v[0], v[1], v[2])
			}
			fmt.Fprintln(w, "f -3 -2 -1")
		}
	}},
	{"text.stl", func(w io.Writer, triangles [][3]mgl64.Vec3) { fmt.Fprint(w, textSTL("terrain", triangles)) }},
	{"binary.stl", func(w io.Writer, triangles [][3]mgl64.Vec3) { _, _ = w.Write(binarySTL("", len(triangles), triangles)) }},
	{"binary.glb", func(w io.Writer, triangles [][3]mgl64.Vec3) {
		var positions []float32
		for _, corners := range triangles {
			for _, v := range corners {
				positions = append(positions, float32(v[0]), float32(v[1]), float32(v[2]))
			}
		}
		document := strings.NewReplacer(`5126, "count": 4`, fmt.Sprint(`5126, "count": `, len(positions)/3),
			`"indices": 1`, `"mode": 4`, "76", fmt.Sprint(4*len(positions))).Replace(squareDocument)
		_, _ = w.Write(glb(document, packed(nil, positions)))
	}},
}

// peakMemory samples what the Go runtime holds from the system while work runs.
func peakMemory(work func()) (peak uint64) {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	done := make(chan struct{})
	go func() { defer close(done); work() }()
	for running := true; running; {
		select {
		case <-done:
			running = false
		case <-time.After(5 * time.Millisecond):
		}
		metrics.Read(samples)
		peak = max(peak, samples[0].Value.Uint64()-samples[1].Value.Uint64())
	}
	return peak
}

// BenchmarkLoad goes from a file on disk to a physics.Mesh. Time and memory are
// in proportion if the figures for each triangle agree between the sizes.
func BenchmarkLoad(b *testing.B) {
	for _, format := range soupWriters {
		for _, count := range []int{200_000, 2_000_000} {
			b.Run(fmt.Sprint(format.name, "/", count), func(b *testing.B) {
				path := filepath.Join(b.TempDir(), format.name)
				file, err := os.Create(path)
				require.NoError(b, err)
				buffered := bufio.NewWriter(file)
				format.write(buffered, terrainSoup(count))
				require.NoError(b, buffered.Flush())
				require.NoError(b, file.Close())
				debug.FreeOSMemory()
				var peak uint64
				for b.Loop() {
					peak = max(peak, peakMemory(func() {
						model, err := mesh.LoadModel(path, mesh.ModelOptions{})
						require.NoError(b, err)
						require.Equal(b, count, mustMesh(b, model).NumTriangles())
					}))
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/triangle")
				b.ReportMetric(float64(peak)/(1<<20), "peak-MiB")
			})
		}
	}
}
