package scenes_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/scenes"
)

const clean = `duration: 0.5
bodies:
  - name: 地面
    shape: {mesh: testdata/format/assets/shelf.obj}
  - {name: ящик🚀, mass: 1000, shape: {sphere: 1}, position: [10, 5, 0]}
expect:
  - {value: ящик🚀.y, max: 5}
`

func wide(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestOrdinaryFilesReadLikeCleanOnes(t *testing.T) {
	want := finish(t, parse(t, clean))
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, text := range map[string]string{
		"BOM":             "\ufeff" + clean,
		"CRLF":            crlf,
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16LE":        wide("\ufeff"+crlf, binary.LittleEndian),
		"UTF-16BE":        wide("\ufeff"+clean, binary.BigEndian),
		"UTF-16, no BOM":  wide(clean, binary.LittleEndian),
		"exponent":        strings.NewReplacer("1000", "1e3", "0.5", "5E-1").Replace(clean),
		"leading zero":    strings.Replace(clean, "[10,", "[010,", 1),
		"backslashes":     strings.ReplaceAll(clean, "/", `\`),
		"no-break spaces": strings.NewReplacer(": ", ":\u00a0", "  - ", "\u00a0 -\u00a0").Replace(clean),
		"directive":       "%YAML 1.2\n---\n" + clean + "...\n",
		"empty keys":      "description:\njoints:\n" + clean + "---\n",
		"merge keys": "x-a: &a {mass: 1000, position: [0, 0, 0]}\nx-b: &b {mass: 1, sleep: true}\n" +
			strings.Replace(clean, "mass: 1000", "<<: [*a, *b]", 1),
		"JSON": "{\n\t\"$schema\": \"x\",\"duration\":0.5,\"bodies\":[{\"name\":\"\\u5730\\u9762\",\"shape\":{\"mesh\":\"testdata\\/format\\\\assets/shelf.obj\"}},\n" +
			"\t{\"name\":\"ящик\\ud83d\\ude80\",\"mass\":1e3,\"shape\":{\"sphere\":1},\"position\":[10,5,0]}],\"expect\":[{\"value\":\"ящик🚀.y\",\"max\":5}]}",
	} {
		t.Run(name, func(t *testing.T) {
			run := start(t, parse(t, text), scenes.Options{})
			step(t, run, 60)
			assert.Equal(t, want.Hash, run.Result().Hash)
			assert.True(t, run.Result().Passed)
			assert.InDelta(t, 500*4.905*4.905, read(t, run, "ящик🚀.kinetic_energy"), 1e-6)
		})
	}
}

const triangle = "v -9 1 9\nv 9 1 9\nv 0 1 -9\nf 1 2 3\n"

var project = map[string]string{
	"tests/scene.yaml": `
duration: 2
bodies: [{from: ../parts/_level.yaml}]
crafts:
  - from: ../parts/_fast.yaml
    name: bike
    drive: {damping: 7, drag: null}
    inputs: [{at: 0, turn: 1}]
    shape: {sphere: 0.5}
`,
	"parts/_level.yaml": "name: level\nshape: {mesh: level.obj}\n",
	"parts/level.obj":   triangle,
	"parts/_fast.yaml":  "from: _base.yaml\ndrive: {max_speed: 90}\n",
	"parts/_base.yaml":  "position: [1, 3, 2]\nshape: {box: [1, 1, 1]}\ndrive: {max_speed: 10, stiffness: 6, drag: 3}\ninputs: [{throttle: 1}]\nmodel: {file: look.obj}\n",
	"parts/look.obj":    triangle,
	"high.obj":          "v -9 2 9\nv 9 2 9\nv 0 2 -9\nf 1 2 3\n",
}

func TestFromMergesMapsAndReplacesLists(t *testing.T) {
	inFolder(t, project)
	scene, err := scenes.Load("tests/scene.yaml")
	require.NoError(t, err)
	run := start(t, scene, scenes.Options{})
	step(t, run, 240)
	bike := body(t, run, "bike").Craft()
	settings := bike.Settings()
	assert.Equal(t, []float64{90, 6, 7, 0.4}, []float64{settings.MaxSpeed, settings.Stiffness, settings.Damping, settings.Drag})
	assert.Equal(t, [2]float64{0, 1}, [2]float64{bike.Input().Throttle, bike.Input().Turn})
	assert.InDelta(t, 1+1.2+0.5, read(t, run, "bike.y"), 0.01)
	assert.Len(t, scene.Files(), 6)
}

func TestFromProblemsNameTheirOwnFile(t *testing.T) {
	inFolder(t, map[string]string{"_a.yaml": "from: _b.yaml", "_b.yaml": "from: _a.yaml", "_c.yaml": "\nmas: 3"})
	assert.Contains(t, problems(t, oneCraft("from: _a.yaml"))[0].String(), "_a.yaml -> _b.yaml -> _a.yaml")
	assert.Contains(t, problems(t, oneCraft("from: _c.yaml"))[0].String(), "_c.yaml:2:1: crafts.a.mas")
}

func TestOverrides(t *testing.T) {
	inFolder(t, project)
	scene, err := scenes.Load("tests/scene.yaml")
	require.NoError(t, err)
	for _, c := range []struct {
		override, channel string
		want              float64
	}{
		{"crafts.bike.position.x=7", "bike.x", 7},
		{"crafts.bike.position.x=7", "bike.z", 2},
		{"crafts.0.position.2=8", "bike.z", 8},
		{"crafts[0].position[0] = -4", "bike.x", -4},
		{"crafts.*.velocity.y=3", "bike.speed", 3},
		{"crafts.bike.velocity=[3, 0, 4]", "bike.speed", 5},
		{"crafts.bike.rotation.yaw=25", "bike.yaw", 25},
		{"crafts.bike.position=null", "bike.y", 0},
		{"gravity.x=9.81", "bike.tilt", 45},
		{"crafts.bike.drive.boost.energy=30", "bike.energy", 30},
		{"crafts.bike.drive.surfaces.Material.001.force=2", "bike.x", 1},
		{"crafts.bike={name: other, from: parts/_base.yaml}", "other.y", 3},
		{"bodies.level.shape.mesh=high.obj", "bike.altitude", 0.5},
		{"bodies.level.shape.mesh=../high.obj", "bike.altitude", 0.5},
	} {
		changed, err := scene.With(c.override)
		require.NoError(t, err, c.override)
		assert.InDelta(t, c.want, read(t, start(t, changed, scenes.Options{}), c.channel), 1e-9, c.override)
	}
	assert.InDelta(t, 1, read(t, start(t, scene, scenes.Options{}), "bike.x"), 0, "the original is unchanged")

	for override, want := range map[string]string{
		"crafts.bik.mass=1":           `did you mean "bike"`,
		"crafts.bike.drive.dampng=1":  `did you mean "damping"`,
		"crafts.bike.drive.damping=x": "--set crafts.bike.drive.damping: ",
		"gravity.q=1":                 "no component",
		"rate.x=1":                    "end the path",
		"rate":                        "PATH=VALUE",
		"gravity=[1, 2":               "not valid YAML",
	} {
		_, err := scene.With(override)
		assert.ErrorContains(t, err, want, override)
	}
}

func TestVariantsShareAssetsAndNeedNoDisk(t *testing.T) {
	inFolder(t, project)
	scene, err := scenes.Load("tests/scene.yaml")
	require.NoError(t, err)
	require.NoError(t, os.RemoveAll("parts"))
	variant, err := scene.With("crafts.bike.mass=5")
	require.NoError(t, err)
	var shapes []any
	for _, s := range []*scenes.Scene{scene, variant} {
		run := start(t, s, scenes.Options{})
		def, err := run.World().BodyDef(body(t, run, "level").ID())
		require.NoError(t, err)
		shapes = append(shapes, def.Shape)
	}
	assert.Same(t, shapes[0], shapes[1])
}

func TestBundleHoldsEverythingAndNeverReadsTheDisk(t *testing.T) {
	gltf, err := scenes.Load(filepath.Join(formatScenes, "placing.yaml")) // its model has a buffer of its own
	require.NoError(t, err)
	inFolder(t, project)
	scene, err := scenes.Load("tests/scene.yaml", "crafts.bike.position.y=4")
	require.NoError(t, err)
	require.NoError(t, os.RemoveAll("parts"))
	for _, original := range []*scenes.Scene{gltf, scene} {
		opened, err := scenes.OpenBundle(original.Bundle())
		require.NoError(t, err)
		assert.Equal(t, finish(t, original).Hash, finish(t, opened).Hash)
		assert.Equal(t, original.Bundle(), opened.Bundle())
		assert.Empty(t, opened.Files())
	}
	opened, err := scenes.OpenBundle(scene.Bundle())
	require.NoError(t, err)
	assert.NotNil(t, body(t, start(t, opened, scenes.Options{}), "bike").Model())
	require.FileExists(t, "high.obj")
	_, err = opened.With("bodies.level.shape.mesh=high.obj")
	require.ErrorContains(t, err, "does not exist")

	data := scene.Bundle()
	for end := range data {
		_, err := scenes.OpenBundle(data[:end])
		require.Error(t, err)
	}
}

func TestLoadFS(t *testing.T) {
	files := fstest.MapFS{}
	for name, text := range project {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	scene, err := scenes.LoadFS(files, "tests/scene.yaml")
	require.NoError(t, err)
	assert.EqualValues(t, 240, scene.Ticks())
}

func TestFind(t *testing.T) {
	inFolder(t, map[string]string{
		"a/one.yaml": "", "a/b/two.YML": "", "a/three.json": "",
		"a/_part.yaml": "", "a/.git/x.yaml": "", "a/hoverkit.schema.json": "", "a/mesh.obj": "",
	})
	found, err := scenes.Find("a", "a/one.yaml", "a/_part.yaml", "race")
	require.NoError(t, err)
	assert.Equal(t, []string{filepath.FromSlash("a/b/two.YML"), filepath.FromSlash("a/one.yaml"), filepath.FromSlash("a/three.json"), "race"}, found)
	_, err = scenes.Find("a/_part.yaml")
	require.ErrorContains(t, err, "no scenes")
	_, err = scenes.Find("a", "nowhere")
	assert.ErrorIs(t, err, os.ErrNotExist)
}

// BenchmarkVariant is what a sweep pays for each run, beyond stepping it.
func BenchmarkVariant(b *testing.B) {
	scene, err := scenes.Load("race")
	require.NoError(b, err)
	on := engine(b)
	for b.Loop() {
		variant, err := scene.With("crafts.*.drive.damping=6")
		require.NoError(b, err)
		run, err := variant.Start(on, scenes.Options{Threads: 1})
		require.NoError(b, err)
		require.NoError(b, run.Close())
	}
}
