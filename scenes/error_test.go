package scenes_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/scenes"
)

func problems(t *testing.T, text string) []scenes.Problem {
	t.Helper()
	_, err := scenes.Parse("scene.yaml", []byte(text))
	var wrong *scenes.Error
	require.ErrorAs(t, err, &wrong)
	return wrong.Problems
}

func TestAllProblemsComeAtOnce(t *testing.T) {
	_, err := scenes.Parse("scene.yaml", []byte(`duraton: 5
bodies:
  - {name: ground, shape: {plane: [0, 1]}}
  - name: level
    shape: {mesh: nowhere.obj}
    frictoin: 1
crafts:
  - name: bike
    drive: {stiffness: -1}
expect:
  - {value: bike.sped, max: 1}
`))
	require.Error(t, err)
	lines := strings.Split(err.Error(), "\n")
	require.Len(t, lines, 6)
	assert.Equal(t, `scene.yaml:1:1: duraton: unknown key "duraton"; did you mean "duration"?`, lines[0])
	assert.Equal(t, `scene.yaml:3:35: bodies.ground.shape.plane: a list of 2 does not fit here; give [x, y, z]`, lines[1])
	assert.Regexp(t, `^scene.yaml:5:13: bodies.level.shape.mesh: nowhere.obj: .*; a path is relative to the file that holds it$`, lines[2])
	assert.Equal(t, `scene.yaml:6:5: bodies.level.frictoin: unknown key "frictoin"; did you mean "friction"?`, lines[3])
	assert.Equal(t, `scene.yaml:9:24: crafts.bike.drive.stiffness: -1 is outside the limits; give a number from 0 to 1000`, lines[4])
	assert.Equal(t, `scene.yaml:11:6: expect.0.value: there is no channel "sped"; did you mean "speed"?`, lines[5])
}

func oneBody(keys string) string  { return "bodies: [{name: a, shape: {sphere: 1}, " + keys + "}]" }
func oneShape(keys string) string { return "bodies: [{name: a, shape: {" + keys + "}}]" }
func oneCraft(keys string) string { return "crafts: [{name: a, " + keys + "}]" }
func oneJoint(keys string) string { return oneBody("mass: 1") + "\njoints: [{a: a, " + keys + "}]" }
func oneCheck(keys string) string { return oneBody("mass: 1") + "\nexpect: [{" + keys + "}]" }

// mistakes each make exactly one problem, with these words in it.
var mistakes = map[string]string{
	"":                              "the file is empty",
	"- a":                           "expected a map",
	"rate: 60\nrate: 30":            "already set on line 1",
	"rate: 60\n---\nrate: 30":       "second document",
	"bodies:\n\t- a":                "indented with a tab",
	"```yaml\nrate: 60\n```":        "Markdown",
	"{\n// slow\n\"rate\": 60\n}":   "comments start with #",
	"bodies: [{name: a\nrate: 3":    "not valid YAML",
	"rate: *fast":                   "&bike",
	"rate: !python/object 3":        "tag",
	"description: caf\xe9":          "0xE9 is not UTF-8",
	"\x89PNG\r\n\x1a\n":             "not UTF-8",
	"version: 2\nnew_key: 1":        "upgrade",
	"duration: 1,5":                 "decimals with a point",
	"duration: 5 s":                 "the number alone",
	`duration: "5"`:                 "remove the quotes",
	"duration:":                     "give it a value",
	"duration: .nan":                "not finite",
	"duration: 1e999":               "not finite",
	"iterations: 2.5":               "whole number",
	"bodies: {name: a}":             `start each item with "- "`,
	"bodies: [{name: a}]":           `"shape" is missing`,
	"crafts: [{mass: 1}]":           `"name" is missing`,
	"crafts: [{name: a.b}]":         "dot",
	"crafts: [{name: a},{name: a}]": "already the name",

	oneBody("mass: 1,5"):                                    "a comma ends the value",
	oneBody("mass:1"):                                       "space after the colon",
	oneBody("mass: 0"):                                      "above 0",
	oneBody("mass: 1, kinematic: true"):                     "has no mass",
	oneBody("velocity: [1, 0, 0]"):                          "static body does not move",
	oneBody("force: [1, 0, 0]"):                             "only a dynamic body",
	oneBody("mass: 1, moves: [{at: 1}]"):                    "only a kinematic body",
	oneBody("sensor: true, liquid: true"):                   "both",
	oneBody("in: a"):                                        "circle",
	oneBody("color: red"):                                   "#ff8800",
	oneBody("rotation: {quaternion: [0,0,0,0]}"):            "no usable length",
	oneBody("rotation: {yaw: 1, quaternion: [0,0,0,1]}"):    "exclude each other",
	oneBody("from: nowhere.yaml"):                           "cannot read nowhere.yaml",
	oneShape(""):                                            "add one of box",
	oneShape("box: [1,1,1], sphere: 1"):                     "exclude each other",
	oneShape("box: [1,1,1], scale: 2"):                      "not with box",
	oneShape("capsule: {radius: 1, height: 1}"):             "whole length",
	oneShape("plane: [0,0,0]"):                              "normal is zero",
	oneShape("heightfield: a.png"):                          "add size",
	oneShape("mesh: 'https://example.com/a.obj'"):           "never fetched",
	oneShape(`mesh: "assets\track.obj"`):                    "single quotes",
	oneShape(`mesh: "assets\level.obj"`):                    "single quotes",
	"bodies: [{name: a, mass: 1, shape: {plane: [0,1,0]}}]": "cannot be dynamic",

	oneCraft("preset: raser"):                       `did you mean "racer"`,
	oneCraft("preset: tank, drive: {preset: bike}"): "keep one",
	oneCraft("kinematic: true"):                     "always dynamic",
	oneCraft("drive: {level: {i: 9000}}"):           "level.i",
	oneCraft("drive: {points: [{socket: nose}]}"):   `no socket "nose"`,
	oneCraft("autopilot: {}"):                       "follow, line, waypoints",
	oneCraft("autopilot: {waypoints: []}"):          "empty",
	oneCraft("autopilot: {follow: track}"):          `named "track"`,
	oneJoint("type: hinge"):                         "needs an axis",
	oneJoint("type: distance"):                      "far end",
	oneJoint("type: ball, motor: {speed: 1}"):       "only a hinge or a slider",
	oneJoint("type: fixed, b: a"):                   "to itself",
	oneCheck("value: a.x"):                          "no bound",
	oneCheck("value: a.x, near: 1"):                 "add within",
	oneCheck("value: a.x, within: 1"):               "add near",
	oneCheck("value: a.x, min: 2, max: 1"):          "swap",
	oneCheck("value: a.x, max: 1, at: 1, to: 2"):    "keep one",
	oneCheck("value: a.x, max: 1, from: 2, to: 1"):  "swap",
	oneCheck("value: a, max: 1"):                    "NAME.FIELD",
	oneCheck("value: a.altitude, max: 1"):           "only crafts",
	oneCheck("value: a.x, near: b.x, within: 1"):    `named "b"`,
	oneCheck("value: a.x, max: 1, count: 1"):        "goes with event",
	oneCheck("event: sensor_enterd"):                `"sensor_entered"`,
	oneCheck("event: volume_entered, with: breeze"): `no volume is named "breeze"`,
}

func TestMistakesNameTheirCause(t *testing.T) {
	for text, want := range mistakes {
		found := problems(t, text)
		if assert.Len(t, found, 1, text) {
			assert.Contains(t, found[0].String(), want, text)
			assert.Equal(t, "scene.yaml", found[0].File, text)
			assert.True(t, found[0].Line > 0 || text == "", "%q has no line", text)
		}
	}
}

func TestLimitsAreNamed(t *testing.T) {
	laughs := "x-0: &a0 [1,1,1,1,1,1,1,1,1]\n"
	deepAliases := "x-0: &a0 [1]\n"
	for i := 1; i < 100; i++ {
		laughs += fmt.Sprintf("x-%d: &a%[1]d [%s1]\n", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
		deepAliases += fmt.Sprintf("x-%d: &a%[1]d [*a%d]\n", i, i-1)
	}
	for _, c := range [][2]string{
		{laughs, "limit of 2000000 values"},
		{"x-a: [" + strings.Repeat("1,", 2_000_001) + "]", "limit of 2000000 values"},
		{"bodies: &a [*a]", "inside its own anchor"},
		{deepAliases, "limit of 64 levels"},
		{"bodies: " + strings.Repeat("[", 70) + strings.Repeat("]", 70), "limit of 64 levels"},
		{"bodies: " + strings.Repeat("[", 1_000_000), "limit of 64 levels"},
		{strings.Repeat("#", 16<<20+1), "limit of 16 MiB"},
		{"duration: 1e9", "limit of 100000000 substeps"},
		{oneBody("repeat: {count: [1e9, 1e9, 1e9], spacing: [1, 1, 1]}"), "limit of 100000 bodies"},
		{"x-v: &v {size: [1, 1, 1]}\nvolumes: [" + strings.Repeat("*v,", 10_001) + "]", "limit of 10000 volumes"},
	} {
		if found := problems(t, c[0]); assert.Len(t, found, 1, c[1]) {
			assert.Contains(t, found[0].Message, c[1])
		}
	}
}

func TestProblemsAreCapped(t *testing.T) {
	var text strings.Builder
	for i := range 250 {
		fmt.Fprintf(&text, "key%d: 1\n", i)
	}
	_, err := scenes.Parse("scene.yaml", []byte(text.String()))
	var wrong *scenes.Error
	require.ErrorAs(t, err, &wrong)
	assert.Len(t, wrong.Problems, 100)
	assert.Equal(t, 150, wrong.Omitted)
}

func TestMissingSceneSuggestsABuiltInOne(t *testing.T) {
	_, err := scenes.Load("raec")
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.ErrorContains(t, err, `did you mean "race"`)
}

func TestWhatTheWorldRefusesHasAPlace(t *testing.T) {
	_, err := parse(t, "\n"+oneBody("mass: 1, velocity: [1e300, 0, 0]")).Start(engine(t), scenes.Options{})
	assert.ErrorContains(t, err, "scene.yaml:2:10: bodies.a: ")
}

func TestRunawayNamesTickAndBody(t *testing.T) {
	// It gains 3e8 m/s a substep, and the world allows 1e9.
	result, err := parse(t, oneBody("mass: 1, force: [3.6e10, 0, 0]")).Run(t.Context(), engine(t), scenes.Options{})
	var stopped *scenes.StepError
	require.ErrorAs(t, err, &stopped)
	assert.Equal(t, "a", stopped.Body)
	assert.EqualValues(t, 3, stopped.Tick)
	assert.ErrorContains(t, err, "tick 3")
	assert.False(t, result.Passed)
}
