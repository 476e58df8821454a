package mesh_test

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
)

// publicFile finds data that is not ours to distribute, beside the repository.
func publicFile(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join("..", "..", "shared", "data", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("the public data is not at %s", path)
	}
	return path
}

func oneFile[T string | []byte](name string, contents T) fstest.MapFS {
	return fstest.MapFS{name: {Data: []byte(contents)}}
}

func readModel[T string | []byte](name string, contents T) (*mesh.Model, error) {
	return mesh.ReadModel(oneFile(name, contents), name, mesh.ModelOptions{})
}

func mustModel[T string | []byte](t require.TestingT, name string, contents T) *mesh.Model {
	model, err := readModel(name, contents)
	require.NoError(t, err)
	return model
}

func mustMesh(t require.TestingT, model *mesh.Model) *physics.Mesh {
	shape, err := model.Mesh()
	require.NoError(t, err)
	return shape
}

func trianglesOf(t require.TestingT, model *mesh.Model) (triangles [][3]mgl64.Vec3) {
	shape := mustMesh(t, model)
	for i := range shape.NumTriangles() {
		triangles = append(triangles, shape.Triangle(i))
	}
	return triangles
}

func assertNear(t *testing.T, want, got mgl64.Vec3, within float64) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], within, "want %v, got %v", want, got)
}
