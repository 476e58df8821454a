package netcode_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode"
	"github.com/hoverkit/hoverkit/physics"
)

func TestTargetTheCraftAnswersInTheSameTick(t *testing.T) {
	m := hostField(t, 1, netcode.ServerDef{})
	p := m.join(rough, netcode.ClientDef{})
	m.wait(2)
	var speeds []float64
	p.Sim().Watch(func() { speeds = append(speeds, p.Craft().Telemetry().ForwardSpeed) })
	p.Craft().SetInput(hoverdrive.Input{Throttle: 1})
	m.until(func() bool { return len(speeds) > 0 })
	assert.InEpsilon(t, hoverdrive.DefaultSettings().Acceleration/120, speeds[0], 0.02)
}

func TestTargetCorrectionsAreUnderACentimetre(t *testing.T) {
	for name, steer := range map[string]func(float64) hoverdrive.Input{"stick": weave, "keys": mash} {
		for seed := range uint64(2) {
			m := hostField(t, seed, netcode.ServerDef{})
			p := m.join(rough, netcode.ClientDef{})
			p.steer = steer
			for range 12 {
				m.wait(5)
				require.NoError(t, p.Craft().ToggleMode())
			}
			stats := p.Stats()
			t.Logf("%s: %+v", name, stats)
			assert.Greater(t, stats.States, int64(1050))
			assert.Less(t, stats.CorrectionP99, 0.01)
			assert.InDelta(t, 0.16, stats.RTT.Seconds(), 0.03)
		}
	}
}

func TestTargetAPerfectLinkNeedsNoCorrection(t *testing.T) {
	for _, scene := range []string{"race", "carrier", "dunes", "loop", "planet", "volumes", "ferry"} {
		m := hostScene(t, 1, scene)
		m.wait(0.3)
		p := m.join(perfect, netcode.ClientDef{})
		require.NoError(t, p.guest.Automate(p.Client))
		m.wait(10)
		stats := p.Stats()
		assert.Greater(t, stats.States, int64(190), scene)
		assert.Zero(t, stats.Rollbacks, scene)
		assert.Zero(t, stats.CorrectionMax, scene)
	}
}

// deckWatch measures a picture of a craft against the picture of its carrier.
type deckWatch struct {
	path           []mgl64.Vec3
	docked         []mgl64.Vec3 // its nose, while it stands still on the server
	jerk, edgeJerk float64      // the most that its step changes between frames, and near the zone's edge
}

func watchDeck(m *match, p *player, craft, carrier physics.BodyID) *deckWatch {
	w := new(deckWatch)
	var times []float64
	var still float64 // since when
	p.frame = func() {
		deck, _ := p.Picture().Pose(p.BodyOf(m.server.IDOf(carrier)), p.Fraction())
		pose, _ := p.Picture().Pose(p.BodyOf(m.server.IDOf(craft)), p.Fraction())
		local, now := deck.Local(pose), (float64(p.Sim().Tick())+p.Fraction())/120
		w.path, times = append(w.path, local.Position), append(times, now)
		if shown := m.seen(p, m.sim.CraftOf(craft)); !shown.DriveState().Docked || shown.Mode() != hoverdrive.ModeOff {
			still = now
		} else if now > still+1 {
			w.docked = append(w.docked, local.Transform(mgl64.Vec3{0, 0, -3.6}))
		}
		if n := len(w.path) - 1; n >= 60 {
			guess := w.path[n-1].Add(w.path[n-1].Sub(w.path[n-2]).Mul((times[n] - times[n-1]) / (times[n-1] - times[n-2])))
			miss, at := w.path[n].Sub(guess).Len(), local.Position
			if w.jerk = max(w.jerk, miss); at.Z() > 470 && at.Z() < 530 || at.Y() > 120 && at.Y() < 160 {
				w.edgeJerk = max(w.edgeJerk, miss)
			}
		}
	}
	return w
}

func (w *deckWatch) wander() (most float64) {
	for _, at := range w.docked[:len(w.docked)-15] { // the flag may fall a few lost states after it takes off
		most = max(most, at.Sub(w.docked[0]).Len())
	}
	return most
}

func TestTargetADockedCraftStandsStillOnTheCarrier(t *testing.T) {
	for seed := range uint64(2) {
		m := hostScene(t, seed, "carrier", "crafts.fighter.position=[-20, 60, 800]", "crafts.fighter.velocity=[0, 0, -300]")
		pilot := m.join(rough, netcode.ClientDef{})
		require.NoError(t, pilot.guest.Automate(pilot.Client))
		carrier, err := m.run.Body("carrier")
		require.NoError(t, err)
		watches := map[string]*deckWatch{"pilot": watchDeck(m, pilot, m.served(pilot).Body(), carrier.ID())}
		for name, interpolate := range map[string]bool{"predicting": false, "interpolating": true} {
			other := m.join(rough, netcode.ClientDef{Interpolate: interpolate})
			watches[name] = watchDeck(m, other, m.served(pilot).Body(), carrier.ID())
		}
		m.wait(27)
		fighter := story(m.events, m.server.IDOf)
		id, deck := m.server.IDOf(m.served(pilot).Body()), m.server.IDOf(carrier.ID())
		for _, kind := range []hoverdrive.EventKind{hoverdrive.EventZoneEntered, hoverdrive.EventDocked, hoverdrive.EventZoneLeft} {
			require.Contains(t, fighter, fmt.Sprint(kind, id, deck, false, hoverdrive.ModeHover))
		}
		for name, w := range watches {
			t.Logf("%s: %d frames docked, moving %.2g m; steps change by %.2g m at the edge, %.2g m anywhere", name, len(w.docked), w.wander(), w.edgeJerk, w.jerk)
			require.Greater(t, len(w.docked), 120, name)
			assert.Less(t, w.wander(), 0.01, name)
			// The carrier moves 9 m in a frame. At 10 g, a step changes by 2.7 cm. Whoever
			// predicts another's craft misses its inputs by a round trip, at the edge as anywhere.
			assert.Positive(t, w.edgeJerk, name)
			assert.Less(t, w.edgeJerk, map[string]float64{"pilot": 0.03, "interpolating": 0.03, "predicting": 0.5}[name], name)
		}
		assert.Less(t, pilot.Stats().CorrectionP99, 0.01)
	}
}

func TestTargetAnOutageIsOverWithinASecond(t *testing.T) {
	for seed := range uint64(5) {
		m := hostField(t, seed, netcode.ServerDef{})
		p := m.join(rough, netcode.ClientDef{})
		p.steer = weave
		predicted := map[int64]mgl64.Vec3{} // as first shown
		var lastWrong time.Duration
		var worst float64
		p.frame = func() { predicted[p.Sim().Tick()] = p.Craft().State().Position }
		shownAt := map[int64]time.Duration{}
		m.each = func() {
			if _, known := shownAt[p.Sim().Tick()]; !known {
				shownAt[p.Sim().Tick()] = m.net.now
			}
			if at, known := predicted[m.sim.Tick()]; known {
				gap := at.Sub(m.served(p).State().Position).Len()
				if worst = max(worst, gap); gap > 0.01 {
					lastWrong = shownAt[m.sim.Tick()]
				}
			}
		}
		m.wait(3)
		p.conn.down = true
		m.wait(3)
		p.conn.down = false
		ended := m.net.now
		m.wait(3)
		t.Logf("%.0f m out at worst, and in step %v after the end", worst, lastWrong-ended)
		require.NoError(t, p.err)
		assert.Greater(t, worst, 5.0)
		assert.Less(t, lastWrong-ended, time.Second)
	}
}

func TestTargetSixtyFourClientsFitTheBandwidth(t *testing.T) {
	const seconds, headers = 2, 28 + 25 + 10 // IPv4 and UDP, QUIC, and an acknowledgement
	m := hostField(t, 1, netcode.ServerDef{})
	p := m.join(rough, netcode.ClientDef{})
	p.steer = weave
	conns := append(m.addBots(63, rough), p.conn)
	m.wait(2)
	require.Len(t, m.server.Players(), 64)
	for _, conn := range conns {
		conn.far.bytes, conn.far.datagrams, conn.far.messages = 0, 0, 0
	}
	heard := p.conn.far.tally()
	m.wait(seconds)
	most := 0
	for _, conn := range conns {
		most = max(most, (conn.far.bytes+headers*(conn.far.datagrams+conn.far.messages))/seconds)
	}
	least, sum := 1000, 0
	for _, craft := range m.sim.Crafts() {
		count := heard[uint32(m.server.IDOf(craft.Body()))]
		least, sum = min(least, count), sum+count
	}
	t.Logf("at most %d bytes a second; each craft is sent %.1f times a second, and the least %.1f", most, float64(sum)/64/seconds, float64(least)/seconds)
	assert.Less(t, most, 48_000)
	assert.GreaterOrEqual(t, sum/64/seconds, 18)
	assert.GreaterOrEqual(t, least/seconds, 10)
	assert.Less(t, p.Stats().CorrectionP99, 0.01)
}
