package viewer

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/internal/enginetest"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

const twoBikes = `
duration: 4
bodies: [{name: ground, shape: {plane: [0, 1, 0]}}]
crafts:
  - {name: bike, position: [0, 1.5, 0], drive: {max_speed: 20}}
  - {name: other, position: [30, 1.5, 0], inputs: [{at: 0, throttle: -1}]}
`

func needEngine(t *testing.T) physics.Engine {
	t.Helper()
	return enginetest.Need(t, bullet.Engine())
}

func writeScene(t *testing.T, text string) *scenes.Scene {
	t.Helper()
	path := filepath.Join(t.TempDir(), "scene.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	scene, err := scenes.Load(path)
	require.NoError(t, err)
	return scene
}

func newPlay(t *testing.T, def PlayDef) *Play {
	t.Helper()
	def.Engine, def.Threads = needEngine(t), 1
	play, err := NewPlay(def)
	require.NoError(t, err)
	t.Cleanup(func() { _ = play.Close() })
	return play
}

// rehearsal runs a show on a virtual clock, with one tab and no network.
type rehearsal struct {
	*show
	t   *testing.T
	tab *tab
	now time.Time
}

func rehearse(t *testing.T, source Source) *rehearsal {
	t.Helper()
	s, err := newShow(source, newAudience())
	require.NoError(t, err)
	r := &rehearsal{s, t, s.tabs.admit(), s.began}
	r.wait(0.01)
	r.order(order{Do: doReady})
	return r
}

func (r *rehearsal) wait(seconds float64) {
	const step = 10 * time.Millisecond
	for range int(math.Round(seconds / step.Seconds())) {
		r.now = r.now.Add(step)
		require.NoError(r.t, r.advance(step, r.now))
	}
}

// eventually waits in real time, for a file to be noticed.
func (r *rehearsal) eventually(done func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		require.True(r.t, time.Now().Before(deadline), "it never happened")
		r.wait(0.01)
	}
}

func (r *rehearsal) order(o order) {
	if o.from == nil {
		o.from = r.tab
	}
	r.tabs.orders <- o
	r.wait(0.01)
}

func (r *rehearsal) press(keys ...string) {
	held := map[string]float64{}
	for _, key := range keys {
		held[key] = 1
	}
	r.order(order{Do: doControls, Held: held})
}

func (r *rehearsal) latest(about topic) string { return string(r.tabs.latest[about]) }

func (r *rehearsal) frame() *frame { return decodeFrame(r.t, r.tabs.latest[topicFrame]) }

func decodeFrame(t *testing.T, message []byte) *frame {
	t.Helper()
	next := func() float64 {
		value := math.Float64frombits(binary.LittleEndian.Uint64(message))
		message = message[8:]
		return value
	}
	f := &frame{clock: next(), poses: make([]pose, int(next()))}
	for i := range f.poses {
		for j := range f.poses[i] {
			f.poses[i][j] = next()
		}
	}
	require.NoError(t, json.Unmarshal(message, f))
	return f
}
