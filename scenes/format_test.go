package scenes_test

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/scenes"
	"github.com/hoverkit/hoverkit/scenes/internal/channel"
	"github.com/hoverkit/hoverkit/scenes/internal/decode"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
	"github.com/hoverkit/hoverkit/scenes/internal/tree"
	"github.com/hoverkit/hoverkit/scenes/scenetest"
)

// formatScenes use every key and channel, with values that follow from physics.
const formatScenes = "testdata/format"

func TestFormat(t *testing.T) {
	scenetest.Options{Rollback: true}.Run(t, engine(t), formatScenes)
}

func formatFiles(t *testing.T) []string {
	t.Helper()
	files, err := scenes.Find(formatScenes)
	require.NoError(t, err)
	return files
}

func TestEveryChannelHasAnExpectation(t *testing.T) {
	var used []string
	for _, file := range formatFiles(t) {
		scene, err := scenes.Load(file)
		require.NoError(t, err)
		for _, outcome := range start(t, scene, scenes.Options{}).Result().Expect {
			_, field, _ := strings.Cut(outcome.Channel, ".")
			used = append(used, field)
		}
	}
	for _, field := range channel.Fields {
		assert.Contains(t, used, field.Name)
	}
}

// testedElsewhere are the keys whose removal no expectation can notice.
var testedElsewhere = []string{
	"Scene.version", "Scene.description", "Scene.expect", "Joint.name", "Expect.name", "Expect.count", "Expect.min", "Span.min",
	"Scene.seed", "Scene.iterations", "Body.sleep", "Body.color", "Input.buttons", "Volume.gust", "Volume.gust_rate", "Craft.preset",
	"NearTrace.trace",
}

// TestEveryKeyMatters removes each key from the format's scenes, and demands that
// one of them notices.
func TestEveryKeyMatters(t *testing.T) {
	t.Parallel()
	noticed := map[string]bool{}
	for _, file := range formatFiles(t) {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		scene, err := scenes.Load(file)
		require.NoError(t, err)
		eachUse(tree.Parse(file, text, &tree.Problems{}), format.Type(), "", func(key, path string) {
			if !noticed[key] && !slices.Contains(testedElsewhere, key) {
				without, err := scene.With(path + "=null")
				require.False(t, err != nil && strings.HasPrefix(err.Error(), "--set"), "%v", err)
				noticed[key] = err != nil || !passes(t, without)
			}
		})
	}
	eachRecord(format.Type(), func(record *decode.Type) {
		for _, field := range record.Fields {
			if key := keyName(record, field.Key); key != "" && !slices.Contains(testedElsewhere, key) {
				assert.True(t, noticed[key], "no scene in %s depends on %s", formatScenes, key)
			}
		}
	})
}

func passes(t *testing.T, scene *scenes.Scene) bool {
	result, err := scene.Run(t.Context(), engine(t), scenes.Options{Threads: 1})
	return err == nil && result.Passed
}

// keyName is TYPE.KEY, with keys that types share under their first owner. It is
// empty for the drive's settings, which TestEverySettingIsRead covers.
func keyName(record *decode.Type, key string) string {
	switch name := record.Name; {
	case name == "Drive" || name == "":
		return ""
	case (name == "Craft" || name == "Respawn") && format.Type().Field("bodies").Type.Item.Field(key) != nil:
		return "Body." + key
	case name == "Model" && key != "file":
		return "Shape." + key
	default:
		return name + "." + key
	}
}

// eachRecord visits the records under a type once each, parents first.
func eachRecord(root *decode.Type, visit func(*decode.Type)) {
	seen := map[*decode.Type]bool{}
	var walk func(*decode.Type)
	walk = func(t *decode.Type) {
		if t == nil || seen[t] {
			return
		}
		if seen[t] = true; t.Kind == decode.Record {
			visit(t)
		}
		for _, field := range t.Fields {
			walk(field.Type)
		}
		walk(t.Item)
	}
	walk(root)
}

func eachUse(n *tree.Node, t *decode.Type, path string, visit func(key, path string)) {
	switch t.Kind {
	case decode.Union:
		for _, alternative := range t.Fields {
			eachUse(n, alternative.Type, path, visit)
		}
	case decode.List:
		for i, item := range n.Items {
			eachUse(item, t.Item, decode.Join(path, strconv.Itoa(i)), visit)
		}
	case decode.Dict:
		for _, entry := range n.Entries {
			eachUse(entry.Value, t.Item, decode.Join(path, entry.Key), visit)
		}
	case decode.Record:
		for _, entry := range n.Entries {
			field := t.Field(entry.Key)
			if field == nil {
				continue
			}
			if key := keyName(t, entry.Key); key != "" {
				visit(key, decode.Join(path, entry.Key))
			}
			eachUse(entry.Value, field.Type, decode.Join(path, entry.Key), visit)
		}
	default:
	}
}

func TestEverySettingIsRead(t *testing.T) {
	scene := parse(t, `crafts: [{name: bike}]`)
	for _, setting := range hoverdrive.Declarations() {
		if !setting.Scalar() {
			continue
		}
		want := min(setting.ToScene(setting.Default)+0.25, setting.ToScene(setting.Max)-0.125)
		if setting.Key == "max_height" {
			want = 5 // it may not be under hover_height
		}
		text := strconv.FormatFloat(want, 'g', -1, 64)
		switch setting.Kind {
		case hoverdrive.SettingCount:
			want, text = 2, "2"
		case hoverdrive.SettingFlag:
			want, text = 1-setting.Default, strconv.FormatBool(setting.Default == 0)
		case hoverdrive.SettingChoice:
			want, text = 1, setting.Choices[1]
		default:
		}
		changed, err := scene.With("crafts.bike.drive." + setting.Key + "=" + text)
		require.NoError(t, err)
		settings := body(t, start(t, changed, scenes.Options{}), "bike").Craft().Settings()
		got, err := settings.Get(setting.Key)
		require.NoError(t, err)
		assert.InDelta(t, want, setting.ToScene(got), 1e-9, setting.Key)
	}
}

func TestKeysThatNoChannelShows(t *testing.T) {
	scene := parse(t, `
version: 1
description: Some words.
seed: 9007199254740993
iterations: 37
bodies: [{name: crate, mass: 1, shape: {sphere: 1}, sleep: false, color: "#ff8800"}]
joints: [{name: rail, type: slider, a: crate, axis: [0, 1, 0], limits: {min: -1}}]
volumes: [{size: [50, 50, 50], position: [100, 0, 0], wind: [1, 0, 0], gust: 0.5, gust_rate: 4}]
crafts:
  - {name: tank, preset: tank, drive: {damping: 3}, position: [100, 0, 0], inputs: [{buttons: 5}], model: {file: testdata/format/assets/shelf.obj}}
expect: [{name: stopped, value: crate.y, at: 1, near: -1, within: 0.01}]
`, "duration=1", "joints.rail.collide=true")
	assert.Equal(t, "Some words.", scene.Description())
	run := start(t, scene, scenes.Options{})
	step(t, run, 120)
	crate, tank := body(t, run, "crate"), body(t, run, "tank")
	def, err := run.World().BodyDef(crate.ID())
	require.NoError(t, err)
	assert.True(t, def.NeverSleeps)
	assert.Equal(t, "#ff8800", crate.Color())
	assert.NotNil(t, tank.Model())
	assert.Equal(t, 37, run.World().Def().Iterations)
	assert.EqualValues(t, 5, tank.Craft().Input().Buttons)
	want, err := hoverdrive.Preset("tank")
	require.NoError(t, err)
	want.Damping = 3
	assert.Equal(t, want, tank.Craft().Settings())
	inside := start(t, parse(t, oneCraft("drive: {damping: 3, preset: tank}")), scenes.Options{})
	assert.Equal(t, want, body(t, inside, "a").Craft().Settings())
	outcome := run.Result().Expect[0]
	assert.True(t, outcome.Passed, outcome.Message)
	assert.Equal(t, "stopped", outcome.Label)

	for _, override := range []string{"seed=9007199254740992", "volumes.0.gust=0.4", "volumes.0.gust_rate=3"} {
		other, err := scene.With(override)
		require.NoError(t, err)
		otherRun := start(t, other, scenes.Options{})
		step(t, otherRun, 120)
		assert.NotEqual(t, read(t, run, "tank.vx"), read(t, otherRun, "tank.vx"), override)
	}
}
