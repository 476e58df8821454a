package mesh_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/mesh"
)

// The expected figures are those of three.js, which keeps triangles of no area.
func TestPublicMeshes(t *testing.T) {
	data, err := os.ReadFile(publicFile(t, "expected.json"))
	require.NoError(t, err)
	var expected map[string]struct {
		Triangles int
		Area      float64
		Min, Max  mgl64.Vec3
	}
	require.NoError(t, json.Unmarshal(data, &expected))
	require.NotEmpty(t, expected)
	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			model, err := mesh.LoadModel(publicFile(t, name), mesh.ModelOptions{})
			require.NoError(t, err)
			triangles := trianglesOf(t, model)
			t.Logf("%d of %d triangles, area %g of %g", len(triangles), want.Triangles, areaOf(triangles), want.Area)
			assert.LessOrEqual(t, len(triangles), want.Triangles)
			assert.GreaterOrEqual(t, len(triangles), want.Triangles-1-want.Triangles/20)
			assert.InEpsilon(t, want.Area, areaOf(triangles), 0.001)
			low, high := mustMesh(t, model).Bounds()
			within := 1e-6 * (want.Min.Len() + want.Max.Len())
			assertNear(t, want.Min, low, within)
			assertNear(t, want.Max, high, within)
		})
	}
}

func TestPublicFileOfLinesHasNoTriangles(t *testing.T) {
	model, err := mesh.LoadModel(publicFile(t, "tinyobjloader/line-prim.obj"), mesh.ModelOptions{})
	require.NoError(t, err)
	assert.Len(t, model.Polylines(), 2)
	_, err = model.Mesh()
	assert.ErrorIs(t, err, mesh.ErrNoTriangles)
}

func TestPublicHeightmaps(t *testing.T) {
	for name, want := range map[string]struct{ side, bits int }{
		"panda3d/heightfield.png":       {1024, 16},
		"gz-common/heightmap_bowl.png":  {129, 8},
		"gz-common/grayscale_16bit.png": {4, 16},
		"gz-common/rgb_16bit.png":       {4, 16},
	} {
		t.Run(name, func(t *testing.T) {
			heightmap, err := mesh.LoadHeightmap(publicFile(t, name))
			require.NoError(t, err)
			field, err := heightmap.Heightfield(mgl64.Vec3{100, 10, 100})
			require.NoError(t, err)
			columns, rows := field.Grid()
			assert.Equal(t, []int{want.side, want.side, want.bits}, []int{columns, rows, heightmap.Bits()})
			low, high := field.Bounds()
			assert.Less(t, low[1], high[1])
		})
	}
}
