package mesh_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
)

func packed(data []byte, values ...any) []byte {
	for _, value := range values {
		data, _ = binary.Append(data, binary.LittleEndian, value) // of fixed size
	}
	return data
}

// squareBuffer has a 2 x 1 m rectangle's corners in strip order, its indices, and
// what the tests of skins need.
var squareBuffer = packed(nil,
	[]float32{0, 0, 0, 2, 0, 0, 0, 1, 0, 2, 1, 0}, []uint16{0, 1, 2, 1, 3, 2},
	[]uint8{255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0})

const squareDocument = `{"asset": {"version": "2.0"},
"scenes": [{"nodes": [0]}],
"nodes": [{"mesh": 0}],
"materials": [{"name": "ice"}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
 {"bufferView": 0, "byteOffset": 48, "componentType": 5123, "count": 6, "type": "SCALAR"},
 {"componentType": 5121, "count": 4, "type": "VEC4"},
 {"bufferView": 0, "byteOffset": 60, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"}],
"bufferViews": [{"buffer": 0, "byteLength": 76}],
"buffers": [{"uri": "URI"}]}
`

// squareGLTF embeds the buffer after making replacements, given in pairs.
func squareGLTF(changes ...string) string {
	return strings.Replace(strings.NewReplacer(changes...).Replace(squareDocument),
		"URI", "data:application/octet-stream;base64,"+base64.StdEncoding.EncodeToString(squareBuffer), 1)
}

func glb(document string, buffer []byte) []byte {
	document = strings.Replace(document, `"uri": "URI"`, "", 1)
	document += strings.Repeat(" ", -len(document)&3)
	return packed(nil, []byte("glTF"), uint32(2), uint32(28+len(document)+len(buffer)),
		uint32(len(document)), []byte("JSON"+document), uint32(len(buffer)), []byte("BIN\x00"), buffer)
}

func TestGLTFContainers(t *testing.T) {
	want := [][3]mgl64.Vec3{{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}}, {{2, 0, 0}, {2, 1, 0}, {0, 1, 0}}}
	files := fstest.MapFS{
		"a.GLB":             {Data: glb(squareDocument, squareBuffer)},
		"embedded.gltf":     {Data: []byte(squareGLTF())},
		"models/a.gltf":     {Data: []byte(squareGLTF("URI", "../data/my%20level.bin"))},
		"windows.gltf":      {Data: []byte(squareGLTF("URI", `data\\my level.bin`))},
		"data/my level.bin": {Data: squareBuffer},
	}
	for name, text := range savedOtherwise(t, squareGLTF()) {
		files[name+".gltf"] = &fstest.MapFile{Data: []byte(text)}
	}
	for name := range files {
		if mesh.KindOf(name) == mesh.KindModel {
			model, err := mesh.ReadModel(files, name, mesh.ModelOptions{})
			require.NoError(t, err)
			assert.Equal(t, want, trianglesOf(t, model), name)
		}
	}
	_, err := readModel("a.gltf", squareGLTF("URI", "gone.bin"))
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.ErrorContains(t, err, "gone.bin")
}

func TestGLTFGeometry(t *testing.T) {
	const node, indices = `{"mesh": 0}`, `"indices": 1`
	for name, test := range map[string]struct {
		changes   []string
		area      float64
		low, high mgl64.Vec3
	}{
		"strip":      {[]string{indices, `"mode": 5`}, 2, mgl64.Vec3{}, mgl64.Vec3{2, 1, 0}},
		"fan":        {[]string{indices, `"mode": 6`}, 2, mgl64.Vec3{}, mgl64.Vec3{2, 1, 0}},
		"no indices": {[]string{indices, `"mode": 4`}, 1, mgl64.Vec3{}, mgl64.Vec3{2, 1, 0}},
		"no scenes":  {[]string{`"scenes"`, `"extras"`}, 2, mgl64.Vec3{}, mgl64.Vec3{2, 1, 0}},
		"hierarchy, mirrored": {[]string{node, `{"translation": [0, 0, 5], "rotation": [0, 0, 1, 1], "children": [1]},
			{"mesh": 0, "scale": [-3, 1, 1]}, {"mesh": 0, "name": "in no scene"}`}, 6, mgl64.Vec3{-1, -6, 5}, mgl64.Vec3{0, 0, 5}},
		"matrix": {[]string{node, `{"mesh": 0, "matrix": [0,0,1,0, 0,2,0,0, 1,0,0,0, 7,8,9,1]}`},
			4, mgl64.Vec3{7, 8, 9}, mgl64.Vec3{7, 10, 11}},
		"instances": {[]string{node, `{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}`},
			8, mgl64.Vec3{}, mgl64.Vec3{4, 2, 0}},
		"morph target": {[]string{node, `{"mesh": 0, "weights": [0.5]}`, indices, indices + `, "targets": [{"POSITION": 0}]`},
			4.5, mgl64.Vec3{}, mgl64.Vec3{3, 1.5, 0}},
		"skin": {[]string{
			node, `{"translation": [0, 0, 4], "children": [1]}, {"mesh": 0, "skin": 0, "scale": [9, 9, 9]}`,
			`"POSITION": 0`, `"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3`, `"materials"`, `"skins": [{"joints": [0]}], "materials"`,
		}, 2, mgl64.Vec3{0, 0, 4}, mgl64.Vec3{2, 1, 4}},
		"an extension for looks": {[]string{`"scenes"`, `"extensionsRequired": ["KHR_texture_basisu"], "scenes"`},
			2, mgl64.Vec3{}, mgl64.Vec3{2, 1, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			model := mustModel(t, "a.gltf", squareGLTF(test.changes...))
			assert.InDelta(t, test.area, areaOf(trianglesOf(t, model)), 1e-9)
			low, high := mustMesh(t, model).Bounds()
			assertNear(t, test.low, low, 1e-9)
			assertNear(t, test.high, high, 1e-9)
		})
	}
}

func TestGLTFQuantisedAndInterleaved(t *testing.T) {
	document := strings.NewReplacer(`5126, "count": 4`, `5122, "normalized": true, "count": 3`, `"indices": 1`, `"material": 0`,
		`"byteLength": 76`, `"byteLength": 22, "byteStride": 8`).Replace(squareDocument)
	shape := mustMesh(t, mustModel(t, "a.glb", glb(document, packed(nil, []int16{-32768, 0, 0, 9, 32767, 0, 0, 9, 0, 0, 32767, 9}))))
	assert.Equal(t, [3]mgl64.Vec3{{-1, 0, 0}, {1, 0, 0}, {0, 0, 1}}, shape.Triangle(0))
	assert.Equal(t, "ice", shape.Surface(0))
}

func TestGLTFNodes(t *testing.T) {
	// The file faces +Z. The gun is 2 m ahead, 1 m to the left, and aims 30 degrees up.
	sin, cos := math.Sincos(mgl64.DegToRad(-15))
	file := oneFile("a.gltf", squareGLTF(`{"mesh": 0}`, fmt.Sprintf(`{"name": "twin", "scale": [100, 100, 100], "children": [1, 2]},
		{"name": "gun", "translation": [1, 0, 2], "rotation": [%g, 0, 0, %g], "scale": [-1, 1, 1]}, {"name": "twin"}`, sin, cos)))
	model, err := mesh.ReadModel(file, "a.gltf", mesh.ModelOptions{Scale: 0.01, Forward: "z"})
	require.NoError(t, err)
	require.Len(t, model.Nodes(), 3)
	gun, err := model.Node("gun")
	require.NoError(t, err)
	assertNear(t, mgl64.Vec3{-1, 0, -2}, gun.Position, 1e-9)
	assertNear(t, mgl64.Vec3{0, 0.5, -math.Sqrt(0.75)}, gun.Rotation.Rotate(physics.Forward), 1e-9)
	assertNear(t, physics.Right, gun.Rotation.Rotate(physics.Right), 1e-9)
	_, err = model.Node("twin")
	require.ErrorContains(t, err, `2 nodes are named "twin"`)
	_, err = model.Node("gnu")
	assert.ErrorContains(t, err, `"gun"`)
}

func TestGLTFErrors(t *testing.T) {
	for want, text := range map[string]string{
		"KHR_draco_mesh_compression": squareGLTF(`"scenes"`, `"extensionsRequired": ["KHR_draco_mesh_compression"], "scenes"`),
		"export it as glTF 2.0":      squareGLTF("2.0", "1.0"),
		"nothing is fetched":         squareGLTF("URI", "https://example.invalid/a.bin"),
		"not a relative path":        squareGLTF("URI", "/a.bin"),
		"its own ancestor":           squareGLTF(`"mesh": 0`, `"children": [0]`),
		"there is no mesh 3":         squareGLTF(`"mesh": 0`, `"mesh": 3`),
		"uses vertex 3 of 3":         squareGLTF(`5126, "count": 4`, `5126, "count": 3`),
		"do not fit in bufferView 0": squareGLTF(`5126, "count": 4`, `5126, "count": 40`),
		"may be cut short":           squareGLTF("76", "80"),
		"line 3: it is not glTF":     squareGLTF(`"mesh": 0`, `mesh: 0`),
		"GLB file is cut short":      string(glb(squareDocument, squareBuffer)[:200]),
	} {
		_, err := readModel("a.gltf", text)
		assert.ErrorContains(t, err, want)
	}
}
