package viewer

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/scenes"
)

func TestCopiedYAMLLoadsAsTheSameSettings(t *testing.T) {
	engine := needEngine(t)
	rapid.Check(t, func(t *rapid.T) {
		want, err := hoverdrive.Preset(rapid.SampledFrom(hoverdrive.PresetNames()).Draw(t, "preset"))
		require.NoError(t, err)
		if rapid.Bool().Draw(t, "lists") {
			want.Points = []hoverdrive.Point{{Socket: "nose", Share: 0.25}, {Position: mgl64.Vec3{-1, 0, 1}}, {Position: mgl64.Vec3{1, 0, 1.5}}}
			want.Surfaces = map[string]hoverdrive.SurfaceRule{`wet: "ice" #1`: {Force: 0.5, Drag: 2}}
			want.Gear.Legs, want.Gear.AutoLegs = []mgl64.Vec3{{0, -0.3, 1}, {0, -0.3, -1}}, false
		}
		for _, d := range rapid.SliceOfN(rapid.SampledFrom(hoverdrive.Declarations()), 0, 12).Draw(t, "settings") {
			changed := want
			if changed.Set(d.Key, d.FromScene(float64(rapid.IntRange(0, 8).Draw(t, d.Key))/4)) == nil && changed.Validate() == nil {
				want = changed
			}
		}

		text := "crafts:\n  - name: bike\n    sockets: {nose: [0, 0, -2]}\n    " + strings.ReplaceAll(driveYAML(want), "\n", "\n    ")
		scene, err := scenes.Parse("copied.yaml", []byte(text))
		require.NoError(t, err, text)
		run, err := scene.Start(engine, scenes.Options{Threads: 1})
		require.NoError(t, err)
		defer run.Close()
		require.Equal(t, want, run.Crafts()[0].Craft().Settings(), text)
	})
}
