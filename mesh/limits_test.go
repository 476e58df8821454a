package mesh_test

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/mesh"
)

func load(path string) (err error) {
	switch mesh.KindOf(path) {
	case mesh.KindHeightmap:
		_, err = mesh.LoadHeightmap(path)
	case mesh.KindTrack:
		_, err = mesh.LoadTrack(path)
	default:
		_, err = mesh.LoadModel(path, mesh.ModelOptions{})
	}
	return err
}

func pngHeader(side uint32) string {
	chunk := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("IHDR"), side), side), 16, 0, 0, 0, 0)
	return "\x89PNG\r\n\x1a\n\x00\x00\x00\x0d" + string(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))) +
		"\x00\x00\x00\x00IDAT"
}

func TestLimitsAreRefusedBeforeAllocating(t *testing.T) {
	var chain string
	for i := range 1001 {
		chain += fmt.Sprintf(`{"children": [%d]},`, i+1)
	}
	for name, test := range map[string]struct {
		start string
		size  int64 // if not 0, zeros fill the file out to it
		want  string
	}{
		"big.obj":   {"#", 1<<30 + 1, "1073741824 bytes in the file"},
		"big.csv":   {"#", 33 << 20, "33554432 bytes in the file"},
		"big.stl":   {string(binarySTL("", 10_000_001, nil)), 84 + 50*10_000_001, "10000000 triangles"},
		"big.r16":   {"", 2 * 8194 * 8194, "67125249 samples"},
		"big.png":   {pngHeader(30000), 0, "67125249 samples"},
		"face.obj":  {"v 0 0 0\nf" + strings.Repeat(" 1", 10_001), 0, "10000 corners in a face"},
		"far.obj":   {"v 0 0 2e9", 0, "1000000000 m from the origin"},
		"deep.gltf": {squareGLTF(`{"mesh": 0}`, chain+"{}"), 0, "1000 nested nodes"},
		"wide.gltf": {squareGLTF(`{"mesh": 0}`, strings.Repeat("{},", 1_000_000)+"{}"), 0, "1000000 entries in a glTF list"},
		"placed.gltf": {squareGLTF(`{"mesh": 0}`, `{"mesh": 0, "children": [1]}, {"mesh": 0}`, `"count": 6`, `"count": 18000000`),
			0, "10000000 triangles"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), name)
			require.NoError(t, os.WriteFile(path, []byte(test.start), 0o600))
			require.NoError(t, os.Truncate(path, max(test.size, int64(len(test.start)))))
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			err := load(path)
			runtime.ReadMemStats(&after)
			require.ErrorIs(t, err, mesh.ErrLimit)
			assert.ErrorContains(t, err, test.want)
			assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(8<<20))
		})
	}
}

func TestFilesThatCannotBeRead(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "level.obj")
	require.ErrorIs(t, load(folder), os.ErrNotExist)
	require.NoError(t, os.Mkdir(folder, 0o700))
	require.ErrorContains(t, load(folder), "level.obj: it is not a regular file")
	_, err := readModel("level.fbx", "Kaydara")
	assert.ErrorContains(t, err, "must be an .obj, .stl, .gltf or .glb")
}
