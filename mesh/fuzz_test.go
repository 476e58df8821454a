package mesh_test

import (
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
)

// Any file must give finite shapes or an error that names it.

func checkShape(t require.TestingT, name string, shape physics.Shape, err error) {
	if err != nil {
		require.ErrorContains(t, err, name+": ")
		return
	}
	low, high := shape.Bounds()
	require.Less(t, high.Sub(low).Len(), 1e10)
}

func checkFile(t require.TestingT, name string, data []byte) {
	var shape physics.Shape
	var err error
	switch mesh.KindOf(name) {
	case mesh.KindHeightmap:
		var heightmap *mesh.Heightmap
		if heightmap, err = mesh.ReadHeightmap(oneFile(name, data), name); err == nil {
			shape, err = heightmap.Heightfield(mgl64.Vec3{1, 1, 1})
		}
	case mesh.KindTrack:
		var track *mesh.Track
		if track, err = mesh.ReadTrack(oneFile(name, data), name); err == nil {
			shape, err = track.Mesh(2)
		}
	default:
		var model *mesh.Model
		if model, err = readModel(name, data); err == nil {
			for _, node := range model.Nodes() {
				require.InDelta(t, 1, node.Pose.Rotation.Len(), 1e-9)
			}
			shape, err = model.Hulls()
			checkShape(t, name, shape, err)
			shape, err = model.Mesh()
		}
	}
	checkShape(t, name, shape, err)
}

func seeds(t testing.TB) map[string][]string {
	triangles := trianglesOf(t, mustModel(t, "a.obj", tetrahedronOBJ(0)))
	pictures := encodings(t, image.NewGray16(twoByTwo), func(i int) color.Color { return color.Gray{Y: uint8(i)} })
	return map[string][]string{
		"a.obj": {"o a\nusemtl b\n" + tetrahedronOBJ(0) + "g c\nv 3 3 0\nv -1 2 0\nl 1 2 \\\n3\nl 3 1\nf 1/1 2//1 5 3 6\n"},
		"a.stl": {textSTL("a", triangles), string(binarySTL("solid", 4, triangles))},
		"a.glb": {string(glb(squareDocument, squareBuffer)), squareGLTF(
			`{"mesh": 0}`, `{"name": "a", "rotation": [0, 1, 0, 1], "scale": [1, 2, 1], "children": [1], "mesh": 0, "skin": 0},
				{"mesh": 0, "weights": [1], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0, "ROTATION": 3}}}}`,
			`"POSITION": 0}`, `"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}, "targets": [{"POSITION": 0}], "mode": 5, "material": 0`,
			`"materials"`, `"skins": [{"joints": [0]}], "materials"`, `"byteLength": 76`, `"byteOffset": 0, "byteStride": 0, "byteLength": 76`,
			`"type": "VEC3"`, `"type": "VEC3", "sparse": {"count": 1, "values": {"bufferView": 0, "byteOffset": 4},
				"indices": {"bufferView": 0, "byteOffset": 50, "componentType": 5123}}`)},
		"a.csv": {trackHeader + trackRows, "0;0;9;9;1;5\n20,5;0;9;9;0;0\n0;20;9;1;2;-9\n\"20\";20;0;3;0;0\n9;30;4;4;0;0\n"},
		"a.png": {string(pictures["a.PNG"]), string(pictures["a.tif"]), string(pictures["a.tiff"])},
	}
}

func fuzz(f *testing.F, name string) {
	for _, seed := range seeds(f)[name] {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkFile(t, name, data) })
}

func FuzzOBJ(f *testing.F)       { fuzz(f, "a.obj") }
func FuzzSTL(f *testing.F)       { fuzz(f, "a.stl") }
func FuzzGLTF(f *testing.F)      { fuzz(f, "a.glb") }
func FuzzTrack(f *testing.F)     { fuzz(f, "a.csv") }
func FuzzHeightmap(f *testing.F) { fuzz(f, "a.png") }

// TestOddNumbers reaches further than changing bytes does, since the file still parses.
func TestOddNumbers(t *testing.T) {
	files := seeds(t)
	odd := rapid.SampledFrom(strings.Fields("0 1 2 3 4 6 -1 -7 0.5 1e-300 1e300 1e9 79 999 5120 5125 4294967296 9223372036854775807 null"))
	isDigit := func(c byte) bool { return c >= '0' && c <= '9' }
	rapid.Check(t, func(t *rapid.T) {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			text := rapid.SampledFrom(files[name]).Draw(t, "seed")
			for range rapid.IntRange(1, 4).Draw(t, "changes") {
				start := int(rapid.Uint64().Draw(t, "place") * 0x9E3779B97F4A7C15 % uint64(len(text))) // rapid favours small ones
				for start < len(text) && (!isDigit(text[start]) || start > 0 && text[start-1] >= '0' && text[start-1] != ';' && text[start-1] != '[') {
					start++
				}
				text = text[:start] + odd.Draw(t, "number") + strings.TrimLeft(text[start:], "0123456789.")
			}
			checkFile(t, name, []byte(text))
		}
	})
}
