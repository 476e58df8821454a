package netcode_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/internal/udprelay"
	"github.com/hoverkit/hoverkit/netcode"
)

// These run in real time, over QUIC on loopback, with the server in a process of its own.

// asServer holds the number of crafts for that process to drive itself.
const asServer = "HOVERKIT_TEST_AS_SERVER"

// BenchmarkAsServer is that process. It stops when its input ends.
func BenchmarkAsServer(b *testing.B) {
	rivals, err := strconv.Atoi(os.Getenv(asServer))
	if err != nil {
		b.Skip("the other benchmarks start it")
	}
	address, _ := serveQUIC(b, nil, netcode.ServerDef{}, func(sim *hoverdrive.Sim) { addRivals(b, sim, rivals) })
	fmt.Println(address)
	_, _ = io.Copy(io.Discard, os.Stdin)
}

// startServer gives a function that stops it, and tells what share of a core it used.
func startServer(b *testing.B, rivals int) (netcode.Address, func() float64) {
	engine(b)
	self, err := os.Executable()
	require.NoError(b, err)
	server := exec.CommandContext(b.Context(), self, "-test.run=^$", "-test.bench=AsServer", "-test.benchtime=1x")
	server.Env = append(os.Environ(), fmt.Sprint(asServer, "=", rivals))
	stdin, err := server.StdinPipe()
	require.NoError(b, err)
	stdout, err := server.StdoutPipe()
	require.NoError(b, err)
	require.NoError(b, server.Start())
	began := time.Now()
	line, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(b, err)
	address, err := netcode.ParseAddress(strings.TrimSpace(line))
	require.NoError(b, err)
	return address, func() float64 {
		stdin.Close()
		require.NoError(b, server.Wait())
		return (server.ProcessState.UserTime() + server.ProcessState.SystemTime()).Seconds() / time.Since(began).Seconds()
	}
}

// driveBots connects some, and steers them until the function that it gives is called.
func driveBots(b *testing.B, address netcode.Address, count int) (stop func() []*bot) {
	var bots []*bot
	for range count {
		conn, err := netcode.Dial(b.Context(), address, nil)
		require.NoError(b, err)
		bots = append(bots, newBot(conn))
	}
	ctx, cancel := context.WithCancel(b.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		began, ticks := time.Now(), time.Tick(tick)
		for turn := 0; ctx.Err() == nil; turn++ {
			<-ticks
			for i := turn % 4; i < len(bots); i += 4 {
				bots[i].weave(time.Since(began), float64(i))
			}
		}
	}()
	return func() []*bot { cancel(); <-done; return bots }
}

// BenchmarkServer64 is the whole process's CPU time, with handshakes, TLS and system calls.
func BenchmarkServer64(b *testing.B) {
	const span = 15 * time.Second
	for b.Loop() {
		address, stopServer := startServer(b, 0)
		stopBots := driveBots(b, address, 64)
		time.Sleep(span)
		bots := stopBots()
		b.ReportMetric(stopServer(), "cores")
		for _, bot := range bots {
			require.NoError(b, bot.err)
			require.Greater(b, float64(bot.tick), 0.95*120*span.Seconds(), "the server must keep up")
		}
	}
}

// BenchmarkRoughPath has one player on a rough path, alone and among others. It
// measures corrections, and then how long after each 3 s outage the last one comes.
func BenchmarkRoughPath(b *testing.B) {
	for _, others := range []int{0, 15, 63} {
		b.Run(fmt.Sprint(others+1), func(b *testing.B) {
			for b.Loop() {
				address, stopServer := startServer(b, others)
				playRough(b, address)
				stopServer()
			}
		})
	}
}

func playRough(b *testing.B, address netcode.Address) {
	relay, err := udprelay.Start(address.Host)
	require.NoError(b, err)
	defer relay.Close()
	address.Host = relay.Address()
	client, err := netcode.Connect(b.Context(), address, fieldHooks(b, netcode.ClientDef{}))
	require.NoError(b, err)
	defer client.Close()
	began := time.Now()
	last := began
	// play tells when the last rollback was, or the end if there was none.
	play := func(span time.Duration) (settled time.Duration) {
		settled = span
		for start := last; last.Sub(start) < span; {
			time.Sleep(tick)
			now, before := time.Now(), client.Stats().Rollbacks
			client.Craft().SetInput(weave(now.Sub(began).Seconds()))
			require.NoError(b, client.Advance(now.Sub(last)))
			if last = now; client.Stats().Rollbacks > before {
				settled = now.Sub(start)
			}
		}
		return settled
	}
	play(15 * time.Second)
	stats := client.Stats()
	b.Logf("%+v", stats)
	b.ReportMetric(stats.CorrectionP99, "m-p99")
	b.ReportMetric(float64(stats.States)/15, "states/s")
	b.ReportMetric(stats.RTT.Seconds(), "s-rtt")
	var recoveries []time.Duration
	for range 5 {
		relay.Down.Store(true)
		play(3 * time.Second)
		relay.Down.Store(false)
		recoveries = append(recoveries, play(3*time.Second))
	}
	b.Log(recoveries)
	b.ReportMetric(slices.Max(recoveries).Seconds(), "s-recovery")
}
