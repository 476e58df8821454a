package hoverdrive_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	hd "github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

func TestEveryScalarFieldIsDeclaredOnce(t *testing.T) {
	var low, high hd.Settings
	scalars := 0
	for _, d := range hd.Declarations() {
		if d.Scalar() {
			require.NoError(t, low.Set(d.Key, d.Min))
			require.NoError(t, high.Set(d.Key, d.Max))
			got, err := high.Get(d.Key)
			require.NoError(t, err)
			assert.Equal(t, d.Max, got, d.Key)
			scalars++
		}
	}
	var lows []any
	leaves(reflect.ValueOf(low), func(field reflect.Value) { lows = append(lows, field.Interface()) })
	differing, i := 0, 0
	leaves(reflect.ValueOf(high), func(field reflect.Value) {
		if !reflect.DeepEqual(lows[i], field.Interface()) {
			differing++
		}
		i++
	})
	assert.Equal(t, scalars, differing)
	assert.Len(t, lows, scalars+4, "all but Points, Surfaces, Legs and AutoLegs")
}

func TestAnglesAreRadiansInGoAndDegreesInScenes(t *testing.T) {
	assert.InDelta(t, math.Pi/3, hd.DefaultSettings().MaxSlope, 1e-15)
	for _, d := range hd.Declarations() {
		if d.Key == "max_slope" {
			assert.Equal(t, 60.0, d.ToScene(d.Default))
			assert.Equal(t, d.Max, d.FromScene(180))
		}
	}
}

func TestBadSettingsAreNamedWithTheirRange(t *testing.T) {
	for want, spoil := range map[string]func(*hd.Settings){
		"max_slope is 200; it must be from 0 to 180 degrees":                      func(s *hd.Settings) { s.MaxSlope = radians(200) },
		"flight.brake is NaN; it must be from 0 to 1000 1/s":                      func(s *hd.Settings) { s.Flight.Brake = math.NaN() },
		"flight.altitude_hold is 9; it must be a whole number from 0 to 2":        func(s *hd.Settings) { s.Flight.AltitudeHold = 9 },
		"min_height is 2; it must be from 0 to hover_height, 1.2 m":               func(s *hd.Settings) { s.MinHeight = 2 },
		"max_height is 1; it must be at least hover_height":                       func(s *hd.Settings) { s.MaxHeight = 1 },
		"level.i is 840; it must be 0, or under level.strength * level.p * level": func(s *hd.Settings) { s.Level.I = 840 },
		"points.1.position is [0 +Inf 0]":                                         func(s *hd.Settings) { s.Points = []hd.Point{{}, {Position: vec{0, math.Inf(1), 0}}} },
		"points has shares that sum to 1.5":                                       func(s *hd.Settings) { s.Points = []hd.Point{{}, {Share: 1.5}} },
		"min_grounded_points is 5; it must be from 1 to the number of points, 4":  func(s *hd.Settings) { s.MinGroundedPoints = 5 },
		"surfaces.ice.drag is -1; it must be from 0 to 100":                       func(s *hd.Settings) { s.Surfaces = map[string]hd.SurfaceRule{"ice": {Drag: -1}} },
		"gear.legs has 17 entries":                                                func(s *hd.Settings) { s.Gear.Legs = make([]vec, 17) },
		"gear.legs is both auto and a list":                                       func(s *hd.Settings) { s.Gear.Legs, s.Gear.AutoLegs = []vec{{}}, true },
	} {
		settings := hd.DefaultSettings()
		spoil(&settings)
		var problem *hd.SettingError
		require.ErrorAs(t, settings.Validate(), &problem, want)
		assert.ErrorContains(t, problem, want)
	}
	settings := hd.DefaultSettings()
	assert.ErrorContains(t, settings.Set("stifness", 1), "stifness is not a setting")
	assert.ErrorContains(t, settings.Set("points", 1), "is a list")
	assert.ErrorContains(t, settings.Set("liquids", 0.5), "whole number")
	assert.Equal(t, hd.DefaultSettings(), settings)
	_, err := hd.Preset("bus")
	assert.ErrorContains(t, err, "bike, racer, tank, drone, fighter")
}

func TestRetuningWhileRunning(t *testing.T) {
	r := onGround(t, 120)
	c := r.craft(vec{0, 1.5, 0}, func(def *hd.CraftDef) {
		def.Sockets = map[string]vec{"nose": {0, -0.3, -2}, "tail": {0, -0.3, 1}}
	})
	r.run(1)
	settings := c.Settings()
	settings.HoverHeight, settings.Boost.Energy = 4, 10
	settings.Points = []hd.Point{{Socket: "nose"}, {Socket: "tail", Position: vec{1, 0, 0}}, {Socket: "wing"}}
	require.ErrorContains(t, c.SetSettings(settings), `points.2.socket is "wing", which is no socket; the craft has nose, tail`)
	assert.Equal(t, hd.DefaultSettings(), c.Settings())

	settings.Points[2] = hd.Point{Socket: "tail", Position: vec{-1, 0, 0}}
	require.NoError(t, c.SetSettings(settings))
	settings.Points[0].Position[0] = 99 // the craft has its own copy
	r.run(8)
	assert.InDelta(t, 4, c.Telemetry().Altitude, 1e-3)
	assert.Equal(t, 10.0, c.Telemetry().Energy)
	states := c.AppendPoints(nil)
	require.Len(t, states, 3)
	near(t, vec{0, 0, -2}, states[0].Point, 1e-3)
	assert.InDelta(t, 200*g/3, states[0].Force, 0.1)

	require.NoError(t, c.SetHeight(100))
	r.run(16)
	assert.InDelta(t, 10, c.Telemetry().Altitude, 0.01, "the range follows the hover height")
	assert.Less(t, tilt(c, physics.Up), 1e-3)
}

var update = flag.Bool("update", false, "rewrite the table of settings in docs/drive.md")

func settingsTable() string {
	var table strings.Builder
	table.WriteString("| Key | Default | Range | Unit | Meaning |\n|---|---|---|---|---|\n")
	for _, d := range hd.Declarations() {
		var standard, span string
		switch d.Kind {
		case hd.SettingNumber, hd.SettingCount:
			standard, span = fmt.Sprint(d.ToScene(d.Default)), fmt.Sprint(d.ToScene(d.Min), " to ", d.ToScene(d.Max))
		case hd.SettingFlag:
			standard = fmt.Sprint(d.Default != 0)
		case hd.SettingChoice:
			standard, span = d.Choices[int(d.Default)], strings.Join(d.Choices, ", ")
		default:
		}
		fmt.Fprintf(&table, "| `%s` | %s | %s | %s | %s |\n", d.Key, standard, span, d.Unit, d.Doc)
	}
	return table.String()
}

func TestTheManualListsEverySetting(t *testing.T) {
	const path, start, end = "../docs/drive.md", "<!-- go test ./hoverdrive -run Manual -update -->\n", "<!-- end -->"
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	before, rest, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), start)
	table, after, found := strings.Cut(rest, end)
	require.True(t, found, "the table's markers are missing")
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(before+start+settingsTable()+end+after), 0o644))
		return
	}
	assert.Equal(t, settingsTable(), table, "run: go test ./hoverdrive -run Manual -update")
}
