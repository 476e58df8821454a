package main

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/internal/enginetest"
)

// said is what a command line gave.
type said struct {
	status         int
	stdout, stderr string
}

func invoke(ctx context.Context, args ...string) said {
	var stdout, stderr bytes.Buffer
	status := (&app{ctx, &stdout, &stderr}).main(args)
	return said{status, stdout.String(), stderr.String()}
}

// expectStatus runs a command line whose words hold no spaces.
func expectStatus(t *testing.T, status int, line string) said {
	t.Helper()
	got := invoke(t.Context(), strings.Fields(line)...)
	require.Equal(t, status, got.status, "hoverkit %s\n%s%s", line, got.stdout, got.stderr)
	return got
}

const fallingBall = `duration: 1
bodies: [{name: ball, mass: 1, shape: {sphere: 1}}]
expect:
  - {value: ball.vy, at: 1, near: -9.81, within: 0.001}
`

// workIn makes a folder of files the working directory. It skips without an engine.
func workIn(t *testing.T, files map[string]string) {
	t.Helper()
	enginetest.Need(t, bullet.Engine())
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o666))
	}
}

func textOf(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(data)
}

func TestEveryCommandHasHelpWithAnExample(t *testing.T) {
	parser := kong.Must(&commands{}, kong.Vars{"version": "", "engines": ""})
	for _, command := range parser.Model.Children {
		help := expectStatus(t, 0, command.Name+" --help").stdout
		_, examples, _ := strings.Cut(help, "Example")
		assert.Contains(t, examples, "hoverkit "+command.Name)
	}
	assert.Regexp(t, `^hoverkit \d+\.\d+\.\d+`, expectStatus(t, 0, "--version").stdout)
	assert.Contains(t, expectStatus(t, 2, "").stderr, "Commands:")
}

func TestBadUsageExitsWithTwoAndWritesNothing(t *testing.T) {
	workIn(t, map[string]string{"s.yaml": fallingBall, "bad.yaml": "duraton: 1", "old.csv": "kept"})
	for line, want := range map[string]string{
		"fly":                              "fly",
		"run":                              "scene",
		"run s.yaml --thread 1":            "--threads",
		"run s.yaml --threads=-1":          "limit",
		"run s.yaml --engine havok":        "it has bullet",
		"run s":                            `did you mean "s.yaml"`,
		"run bad.yaml --trace old.csv":     "bad.yaml:1:1",
		"run s.yaml --trace no/t.csv":      "cannot write no/t.csv",
		"run s.yaml --record no/r":         "cannot write no/r",
		"run s.yaml --trace s.yaml":        "is an input",
		"run s.yaml --trace a --record a":  "its own file",
		"test nowhere":                     "nowhere",
		"test s.yaml --junit no/j.xml":     "cannot write",
		"replay s.yaml":                    "not a Hoverkit recording",
		"new s":                            "already exists",
		"run s.yaml --set bodies.bal.mass": "PATH=VALUE",

		"run s.yaml --trace old.csv --record r --channels ball.sped": `did you mean "speed"`,
	} {
		got := expectStatus(t, 2, line)
		assert.Contains(t, got.stderr, want, line)
		assert.Empty(t, got.stdout, line)
	}
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Len(t, entries, 3)
	assert.Equal(t, "kept", textOf(t, "old.csv"))
	assert.Equal(t, fallingBall, textOf(t, "s.yaml"))
}

func TestRunReportsAFailureWithValueBoundTimeAndLine(t *testing.T) {
	workIn(t, map[string]string{"s.yaml": fallingBall})
	expectStatus(t, 0, "run s.yaml")
	got := expectStatus(t, 1, "run s.yaml --set gravity=[0,-2,0] --set gravity.y=-3")
	assert.Contains(t, got.stdout, "FAIL  s.yaml:4: ball.vy is -3 at 1 s; expected -9.81 within 0.001")
	got = expectStatus(t, 1, "run s.yaml --set bodies.ball.force.x=3.6e10 --trace t.csv --channels ball.x")
	assert.Regexp(t, `tick 3 .*"ball"`, got.stderr)
	assert.Equal(t, 5, strings.Count(textOf(t, "t.csv"), "\n"), "the trace up to the failure is kept")
}

func TestRunAsJSON(t *testing.T) {
	workIn(t, map[string]string{"s.yaml": fallingBall})
	var result struct {
		Passed bool
		Ticks  int
		Hash   string
		Steps  float64 `json:"step_seconds"`
		Expect []struct{ Measured, Margin float64 }
		Events []any
	}
	require.NoError(t, json.Unmarshal([]byte(expectStatus(t, 0, "run s.yaml --json --threads 2").stdout), &result))
	assert.True(t, result.Passed)
	assert.Equal(t, 120, result.Ticks)
	assert.Len(t, result.Hash, 16)
	assert.Positive(t, result.Steps)
	assert.NotNil(t, result.Events)
	assert.InDelta(t, -9.81, result.Expect[0].Measured, 1e-9)
	assert.InDelta(t, 0.001, result.Expect[0].Margin, 1e-9)
}

func TestRaceEndsWithLapTimes(t *testing.T) {
	workIn(t, nil)
	assert.Contains(t, expectStatus(t, 0, "scenes").stdout, "race ")
	_, table, _ := strings.Cut(expectStatus(t, 0, "run race --threads 1").stdout, "Lap times\n")
	assert.Regexp(t, `^(\d +\S+ +\d+ +\d:\d\d\.\d{3} .*\n){8}$`, table)
}

func TestNewWritesASceneThatPasses(t *testing.T) {
	workIn(t, nil)
	expectStatus(t, 0, "new mine/bike")
	assert.Contains(t, textOf(t, "mine/bike.yaml"), "$schema="+schemaFile)
	assert.JSONEq(t, expectStatus(t, 0, "schema").stdout, textOf(t, "mine/"+schemaFile))
	assert.Contains(t, expectStatus(t, 0, "test mine").stdout, "1 passed, 0 failed")
}

func TestTestSumsUpAndWritesJUnit(t *testing.T) {
	workIn(t, map[string]string{
		"all/good.yaml": fallingBall, "all/_part.yaml": "mass: 1", "worse/bad.yaml": "duraton: 1",
		"all/<a&b>.yaml": strings.Replace(fallingBall, "-9.81", "-5", 1),
	})
	expectStatus(t, 0, "test all/good.yaml --rollback")
	assert.Contains(t, expectStatus(t, 1, "test all").stdout, "<a&b>.yaml:4: ball.vy is -9.81")
	assert.Regexp(t, `bullet +bullet\n +4 +ball.vy +-9.81 within 0.001 +-9.81 +-9.81\n`,
		expectStatus(t, 0, "test all/good.yaml --engine bullet,bullet").stdout)

	got := expectStatus(t, 2, "test all worse --junit j.xml --json")
	assert.Contains(t, got.stderr, "bad.yaml:1:1")
	var summary struct{ Scenes []struct{ Status string } }
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &summary))
	assert.Equal(t, []struct{ Status string }{{"failed"}, {"passed"}, {"invalid"}}, summary.Scenes)
	var report struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
		Cases    []struct {
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	require.NoError(t, xml.Unmarshal([]byte(textOf(t, "j.xml")), &report))
	assert.Equal(t, []int{3, 1, 1}, []int{report.Tests, report.Failures, report.Errors})
	assert.Equal(t, "<a&b>.yaml", filepath.Base(report.Cases[0].Name))
	assert.Contains(t, report.Cases[0].Failure, "expected -5 within 0.001")
}

func TestUpdateWritesTheExpectedTrace(t *testing.T) {
	workIn(t, map[string]string{"s.yaml": fallingBall + "  - {value: ball.x, near: {trace: x.csv}, within: 0}\n"})
	assert.Contains(t, expectStatus(t, 2, "test s.yaml").stderr, "--update")
	assert.Contains(t, expectStatus(t, 0, "test s.yaml --update").stderr, "wrote x.csv")
	expectStatus(t, 0, "test s.yaml")
	expectStatus(t, 1, "test s.yaml --set gravity.x=0.001")
}

func TestReplayNeedsOnlyTheRecording(t *testing.T) {
	workIn(t, map[string]string{"s.yaml": fallingBall})
	expectStatus(t, 1, "run s.yaml --set gravity.y=-1 --record r.hkr --trace live.csv")
	require.NoError(t, os.Remove("s.yaml"))
	assert.Contains(t, expectStatus(t, 0, "replay r.hkr --trace again.csv").stdout, "verified: 120 substeps")
	assert.Equal(t, textOf(t, "live.csv"), textOf(t, "again.csv"))

	require.NoError(t, os.Truncate("r.hkr", int64(len(textOf(t, "r.hkr"))-300)))
	assert.Contains(t, expectStatus(t, 0, "replay r.hkr").stderr, "cut short")
}

func TestInterruptKeepsTheTraceAndTheRecording(t *testing.T) {
	workIn(t, map[string]string{"s.yaml": fallingBall})
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for ctx.Err() == nil {
			if info, err := os.Stat("r.hkr"); err == nil && info.Size() > 10_000 {
				return
			}
			time.Sleep(time.Millisecond)
		}
	}()
	got := invoke(ctx, strings.Fields("run s.yaml --set duration=800000 --trace t.csv --channels ball.x --record r.hkr")...)
	cancel()
	require.Equal(t, 130, got.status, got.stderr)
	assert.Regexp(t, `^time,ball.x\n([0-9.]+,0\n){900}([0-9.]+,0\n)+$`, textOf(t, "t.csv"))
	assert.NotContains(t, expectStatus(t, 0, "replay r.hkr").stderr, "cut short")
}
