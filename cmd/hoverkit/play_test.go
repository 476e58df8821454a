package main

import (
	"bytes"
	"context"
	"net"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// interrupter presses Ctrl-C once the URL is printed.
type interrupter struct {
	bytes.Buffer
	interrupt func()
}

func (i *interrupter) Write(text []byte) (int, error) {
	i.interrupt()
	return i.Buffer.Write(text)
}

func showBriefly(t *testing.T, line string) said {
	t.Helper()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	stdout, stderr := &interrupter{interrupt: interrupt}, new(bytes.Buffer)
	status := (&app{ctx, stdout, stderr}).main(strings.Fields(line))
	require.Zero(t, status, stderr)
	assert.Regexp(t, `^http://127\.0\.0\.1:\d+/\?token=\w{26}\n$`, stdout.String())
	return said{status, stdout.String(), stderr.String()}
}

func TestPlayAndViewPrintAURLAndStopCleanly(t *testing.T) {
	workIn(t, map[string]string{"ball.yaml": fallingBall})
	showBriefly(t, "play ball.yaml --no-open --record take")
	expectStatus(t, 0, "replay take")
	showBriefly(t, "view take --no-open")
	t.Setenv("BROWSER", "./no-such-browser")
	assert.Contains(t, showBriefly(t, "view ball.yaml").stderr, "open that URL yourself")
}

func TestPlayAndViewRefuseBadInputAndLoseNothing(t *testing.T) {
	workIn(t, map[string]string{"ball.yaml": fallingBall, "old.hkr": "precious"})
	expectStatus(t, 0, "run ball.yaml --record ball.hkr")
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()
	for line, want := range map[string]string{
		"play ball.yaml --record ball.yaml":                                 "is an input",
		"play hover --record old.hkr --craft nobody":                        "nobody",
		"play ball.yaml --record old.hkr --listen " + taken.Addr().String(): taken.Addr().String(),
		"play ball.yaml --listen 8080":                                      "HOST:PORT",
		"view old.hkr":                                                      "not a Hoverkit recording",
		"view ball.hkr --set duration=2":                                    "cannot change a recording",
		"view rase":                                                         "race",
	} {
		assert.Contains(t, expectStatus(t, 2, line+" --no-open").stderr, want, line)
	}
	assert.Equal(t, "precious", textOf(t, "old.hkr"))
}

func TestLaterTakesReplaceNoFile(t *testing.T) {
	workIn(t, map[string]string{"lap-2.hkr": "precious"})
	next := (&app{stderr: new(bytes.Buffer)}).takes("lap.hkr")
	for _, want := range []string{"lap.hkr", "lap-3.hkr", "lap-4.hkr"} {
		assert.Equal(t, want, next().(*recordingFile).path)
	}
}
