package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// onFile runs a command on a new file with those contents.
func onFile(t *testing.T, command, name, contents string, flags ...string) (status int, stdout, stderr string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(contents), 0o600))
	var out, messages strings.Builder
	status = (&app{ctx: t.Context(), stdout: &out, stderr: &messages}).main(append([]string{command, path}, flags...))
	return status, out.String(), messages.String()
}

const rampInCentimetres = "usemtl ice\nv 0 0 0\nv 200 0 0\nv 200 400 300\nv 0 400 300\nf 1 2 3 4\n"

func TestInspectJSON(t *testing.T) {
	const square = "0,0,5,5\n100,0,5,5\n100,100,5,5\n0,100,5,5\n"
	for _, test := range []struct {
		name, contents, flags string
		triangles             int
		area                  float64
		min, max              mgl64.Vec3
		surfaces              []string
	}{
		{"a.OBJ", rampInCentimetres, "--scale 0.01 --up z", 2, 10, mgl64.Vec3{0, 0, -4}, mgl64.Vec3{2, 3, 0}, []string{"ice"}},
		{"a.r16", "\x00\x00\xff\xff\x00\x00\xff\xff", "--size 4,3,2", 2, 10, mgl64.Vec3{-2, 0, -1}, mgl64.Vec3{2, 3, 1}, []string{}},
		{"a.csv", square, "--wall 1", 32, 4000 + 800, mgl64.Vec3{-5, 0, -105}, mgl64.Vec3{105, 1, 5}, []string{"wall"}},
	} {
		status, stdout, stderr := onFile(t, "inspect", test.name, test.contents, strings.Fields(test.flags+" --json")...)
		require.Zero(t, status, stderr)
		assert.Empty(t, stderr)
		var got struct {
			Triangles int
			Area      float64
			Min, Max  []float64
			Surfaces  []string
		}
		require.NoError(t, json.Unmarshal([]byte(stdout), &got))
		assert.Equal(t, test.triangles, got.Triangles)
		assert.InDelta(t, test.area, got.Area, 1e-9)
		assert.InDeltaSlice(t, append(test.min[:], test.max[:]...), append(got.Min, got.Max...), 1e-9)
		assert.Equal(t, test.surfaces, got.Surfaces)
	}
}

func TestInspectWarnsAndRefuses(t *testing.T) {
	for _, test := range []struct {
		name, contents string
		status         int
		message        string
	}{
		{"a.obj", rampInCentimetres, 0, "centimetres (scale 0.01 gives 4 m)"},
		{"a.csv", "0,0,500,500\n9000,0,500,500\n0,9000,500,500\n", 0, "centimetres or millimetres"},
		{"a.csv", "4.54,52.38,5,5\n4.55,52.38,5,5\n4.55,52.39,5,5\n", 0, "not kilometres or degrees"},
		{"a.csv", "0,0\n1,0\n2,0\n3,0\n4,0\n5,0\n6,0\n", 0, "the last point is 6 m from the first"},
		{"a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n", 2, "a.obj: the file has no triangles"},
		{"a.csv", strings.Repeat("0,0\n1,90\n", 9), 0, "doubles back at 16 points"},
		{"a.fbx", "Kaydara", 2, "inspect reads models"},
	} {
		status, _, stderr := onFile(t, "inspect", test.name, test.contents)
		assert.Equal(t, test.status, status)
		assert.Contains(t, stderr, test.message)
	}
	_, stdout, stderr := onFile(t, "inspect", "level.obj", "v 0 0 0\nv 900 0 0\nv 0 10 900\nf 1 2 3\n")
	assert.Contains(t, stdout, "900 x 10 x 900 m")
	assert.Empty(t, stderr, "a level may be big")
}
