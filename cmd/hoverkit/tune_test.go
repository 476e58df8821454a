package main

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTuneMendsABadlyTunedCraft(t *testing.T) {
	workIn(t, nil)
	const bad = " --set crafts.after.drive.stiffness=1 --set crafts.after.drive.damping=0.5"
	expectStatus(t, 1, "run tuning"+bad)
	line := "tune tuning --runs 100 --vary crafts.after.drive.stiffness=1:12 --vary crafts.after.drive.damping=0:30" + bad
	found := expectStatus(t, 0, line+" --threads 1").stdout
	require.Regexp(t, `\ncrafts:\n  - name: after\n    drive:\n      damping: [\d.]+\n      stiffness: [\d.]+\n$`, found)
	expectStatus(t, 0, regexp.MustCompile(`# hoverkit (run .*)`).FindStringSubmatch(found)[1])
	require.Equal(t, found, expectStatus(t, 0, line+" --threads 3").stdout)
}

func TestTuneFindsTheMiddleOfABoundOrItsBestEdge(t *testing.T) {
	workIn(t, map[string]string{"ball.yaml": strings.Replace(fallingBall, "within: 0.001", "within: 0.5", 1)})
	for flags, want := range map[string]float64{"": -9.81, "--minimize ball.speed": -9.31, "--minimize ball.y": -10.31} {
		_, value, _ := strings.Cut(expectStatus(t, 0, "tune ball.yaml --vary gravity.y=-50:0 "+flags).stdout, "\n  y: ")
		gravity, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
		require.NoError(t, err)
		require.InDelta(t, want, gravity, 0.01)
	}
	require.Contains(t, expectStatus(t, 1, "tune ball.yaml --runs 50 --vary gravity.y=-5:0").stdout, "These come nearest")
	require.Contains(t, expectStatus(t, 2, "tune ball.yaml --vary gravity.y=1,2").stderr, "needs a range")
}
