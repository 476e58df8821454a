package scenes_test

import (
	"bytes"
	"encoding/json"
	"hash/crc32"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/internal/wire"
	"github.com/hoverkit/hoverkit/scenes"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
	"github.com/hoverkit/hoverkit/scenes/internal/parts"
	"github.com/hoverkit/hoverkit/scenes/internal/tree"
)

// FuzzScene demands that any text and override give a scene or an error, and that a
// scene starts and steps or says why not. It can reach only the files given to it.
func FuzzScene(f *testing.F) {
	files := fstest.MapFS{"golden.csv": {Data: []byte("time,a.x\n0,0\n1,1\n")}}
	for _, pattern := range []string{"*.yaml", "assets/*"} {
		paths, err := filepath.Glob(filepath.Join(formatScenes, pattern))
		require.NoError(f, err)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			require.NoError(f, err)
			name, _ := filepath.Rel(formatScenes, path)
			files[filepath.ToSlash(name)] = &fstest.MapFile{Data: data}
			if pattern == "*.yaml" {
				f.Add(data, "bodies.*.position.y=3")
			}
		}
	}
	for text := range mistakes {
		f.Add([]byte(text), "crafts.a.drive.gear.legs=[[0, 0, 1]]")
	}
	f.Add([]byte(oneCheck("value: a.x, near: {trace: golden.csv}, within: 1")), "rate=30")
	on := engine(f)
	f.Fuzz(func(t *testing.T, text []byte, override string) {
		files["fuzzed.yaml"] = &fstest.MapFile{Data: text}
		for _, overrides := range [][]string{nil, {override}} {
			scene, err := scenes.LoadFS(files, "fuzzed.yaml", overrides...)
			if err != nil {
				require.ErrorAs(t, err, new(*scenes.Error))
				continue
			}
			if run, err := scene.Start(on, scenes.Options{Threads: 1}); err == nil {
				if len(run.Bodies()) < 100 && run.Step() == nil {
					run.Result()
				}
				require.NoError(t, run.Close())
			}
		}
	})
}

func FuzzTrace(f *testing.F) {
	f.Add([]byte("time,a.x\n0,0\n0.5,\n2,2\n"))
	f.Add([]byte("\ufeff\"time\";'a.x\r\n0,5;1e3\r\n"))
	text, on := gliding+"expect: [{value: a.x, near: {trace: t.csv}, within: 1}]", engine(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		scene, err := scenes.LoadFS(fstest.MapFS{"s.yaml": {Data: []byte(text)}, "t.csv": {Data: data}}, "s.yaml")
		require.NoError(t, err)
		if _, err = scene.Run(t.Context(), on, scenes.Options{Threads: 1}); err != nil {
			require.ErrorAs(t, err, new(*scenes.Error))
		}
	})
}

// FuzzRecording mends the checksums, so that what is behind them is reached.
func FuzzRecording(f *testing.F) {
	bundle := parse(f, oneCraft("autopilot: {waypoints: [[0, 0, 9]]}")).Bundle()
	for _, action := range []string{
		`{"Craft":"a","Input":{"Turn":1}}`, `{"Craft":"b","Spawn":{"Original":"a"}}`, `{"Craft":"a","Remove":true}`,
		`{"Craft":"a","Settings":{"Reach":2}}`, `{"Craft":"a","Command":{"Mode":1,"Reset":{}}}`, `{"Craft":"a","Automate":true}`,
	} {
		f.Add(bundle[:len(bundle)-crc32.Size], wire.AppendString(wire.AppendSlice(nil, []uint64{1, 2, 3}), action), []byte("E"))
	}
	on := engine(f)
	f.Fuzz(func(t *testing.T, bundle, ticks, tail []byte) {
		file := parts.Append([]byte("HOVERKIT RECORDING\n"), 'H', []byte(`{"version":1}`))
		file = parts.Append(file, 'S', wire.Append(bytes.Clone(bundle), crc32.ChecksumIEEE(bundle)))
		recording, err := scenes.ReadRecording(bytes.NewReader(append(parts.Append(file, 'T', ticks), tail...)))
		if err != nil {
			return
		}
		if result, _ := recording.Run(t.Context(), on, scenes.Options{Threads: 1}); result != nil {
			require.LessOrEqual(t, result.Ticks, recording.Ticks())
		}
	})
}

// TestNoValueCrashes puts extremes in place of each key of the format's scenes.
func TestNoValueCrashes(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	t.Parallel()
	extremes := []string{"0", "-1", "1e300", "1e-300", "9e8", `""`, "[]", "{}", "[0, 0, 0]", "[1e308, -1e308, 1e308]", "[1e-300, 1e-300, 1e-300]"}
	tried := map[string]bool{}
	for _, file := range formatFiles(t) {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		scene, err := scenes.Load(file)
		require.NoError(t, err)
		eachUse(tree.Parse(file, text, &tree.Problems{}), format.Type(), "", func(key, path string) {
			for _, value := range extremes {
				if !tried[key+value] {
					tried[key+value] = true
					survive(t, scene, path+"="+value)
				}
			}
		})
	}
}

// survive demands that an override is refused as bad input, or stops a run as a
// failed substep, or gives a result that can be printed.
func survive(t *testing.T, scene *scenes.Scene, override string) {
	changed, err := scene.With(override)
	var run *scenes.Run
	if err == nil {
		run, err = changed.Start(engine(t), scenes.Options{Threads: 1})
	}
	if err != nil {
		assert.ErrorAs(t, err, new(*scenes.Error), override)
		return
	}
	defer run.Close()
	for range 3 {
		if err := run.Step(); err != nil {
			assert.ErrorAs(t, err, new(*scenes.StepError), override)
		}
	}
	_, err = json.Marshal(run.Result())
	assert.NoError(t, err, override)
}
