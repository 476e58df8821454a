package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/internal/udprelay"
	"github.com/hoverkit/hoverkit/netcode"
)

// With this set, the test binary is the command.
const asCommand = "HOVERKIT_TEST_AS_COMMAND"

func init() {
	if os.Getenv(asCommand) != "" {
		main()
	}
}

type process struct {
	*exec.Cmd
	stdout *bufio.Reader
	stderr bytes.Buffer
}

// launch runs the command in a folder, or in an empty one.
func launch(t *testing.T, folder string, args ...string) *process {
	self, err := os.Executable()
	require.NoError(t, err)
	p := &process{Cmd: exec.CommandContext(t.Context(), self, args...)}
	if p.Dir, p.Env, p.Stderr = folder, append(os.Environ(), asCommand+"=1"), &p.stderr; folder == "" {
		p.Dir = t.TempDir()
	}
	stdout, err := p.StdoutPipe()
	require.NoError(t, err)
	p.stdout = bufio.NewReader(stdout)
	require.NoError(t, p.Start())
	t.Cleanup(func() { _ = p.Wait() })
	return p
}

func (p *process) firstLine(t *testing.T) string {
	line, err := p.stdout.ReadString('\n')
	require.NoError(t, err)
	return strings.TrimSpace(line)
}

func (p *process) report(t *testing.T) (report joinReport) {
	err := json.NewDecoder(p.stdout).Decode(&report)
	require.NoError(t, p.Wait(), p.stderr.String())
	require.NoError(t, err)
	t.Logf("%+v", report)
	return report
}

// The bike moves only once a player's script has run for half a second.
var servedScene = map[string]string{
	"floor.obj": "v -900 0 -900\nv 900 0 -900\nv 900 0 900\nv -900 0 900\nf 1 2 3 4\n",
	"field.yaml": `bodies: [{name: floor, shape: {mesh: floor.obj}}]
crafts:
  - name: bike
    position: [0, 1.5, 0]
    drive: {max_speed: 10, acceleration: 50}
    inputs: [{at: 0.5, throttle: 1}, {at: 1, mode: flight}]
`,
}

func TestPlayersJoinFromOtherProcesses(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be interrupted")
	}
	workIn(t, servedScene)
	server := launch(t, ".", "serve", "field.yaml", "--set", "crafts.bike.position.y=1.4")
	address := server.firstLine(t)
	require.Regexp(t, `^hoverkit://127\.0\.0\.1:\d+\?token=\w+&cert=[0-9a-f]{64}$`, address)

	var players []*process
	for range 2 {
		players = append(players, launch(t, "", "join", address, "--headless", "2", "--json"))
	}
	assert.Contains(t, expectStatus(t, 2, "join --headless 1 "+strings.Replace(address, "token=", "token=x", 1)).stderr, "token is wrong")
	assert.Contains(t, expectStatus(t, 2, "join --headless 1 "+address[:len(address)-8]+"00000000").stderr, "certificate")
	var crafts []string
	for _, player := range players {
		report := player.report(t)
		crafts = append(crafts, report.Craft)
		assert.InDelta(t, 17, report.Distance, 5) // 1.5 s at 10 m/s, and up to 0.5 s if the script had it moving
		assert.Greater(t, report.States, int64(10))
		assert.Positive(t, report.BytesSent)
		assert.Greater(t, report.BytesReceived, report.BytesSent)
		files, err := os.ReadDir(player.Dir)
		require.NoError(t, err)
		assert.Empty(t, files)
	}
	assert.ElementsMatch(t, []string{"bike", "player-2"}, crafts)

	page := launch(t, "", "join", address, "--no-open")
	assert.Contains(t, page.firstLine(t), "http://127.0.0.1:")
	require.NoError(t, server.Process.Signal(os.Interrupt))
	require.NoError(t, server.Wait(), server.stderr.String())
	assert.EqualError(t, page.Wait(), "exit status 1")
	assert.Contains(t, page.stderr.String(), "the server has shut down")
}

func TestARaceSurvivesARoughPath(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs in real time")
	}
	workIn(t, nil)
	address, err := netcode.ParseAddress(launch(t, "", "serve", "race").firstLine(t))
	require.NoError(t, err)
	relay, err := udprelay.Start(address.Host)
	require.NoError(t, err)
	defer relay.Close()
	address.Host = relay.Address()
	report := launch(t, "", "join", address.String(), "--headless", "6", "--json").report(t)
	assert.Greater(t, report.Distance, 100.0)
	assert.Greater(t, report.RTT, 0.11)
	assert.Greater(t, report.States, int64(60))
}

func TestServeAndJoinRefuseBadInput(t *testing.T) {
	workIn(t, nil)
	for line, want := range map[string]string{
		"serve hover --listen 127.0.0.1":              "missing port",
		"serve hover --max-clients 0":                 "--max-clients",
		"serve hover --cert no.pem --key no.key":      "no.pem",
		"join somewhere":                              "hoverkit://HOST:PORT",
		"join hoverkit://127.0.0.1:1 --json":          "--headless",
		"join hoverkit://127.0.0.1:1 --headless 0":    "positive",
		"join hoverkit://127.0.0.1:1 --keep-alive 1":  "--keep-alive",
		"join hoverkit://127.0.0.1:1 --engine bullit": "bullit",
	} {
		assert.Contains(t, expectStatus(t, 2, line).stderr, want)
	}
}
