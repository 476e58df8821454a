package netcode_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode"
	"github.com/hoverkit/hoverkit/physics"
)

func TestDatagramsKeepToTheirRates(t *testing.T) {
	for _, c := range []struct {
		def        netcode.ClientDef
		busy, idle float64
	}{{netcode.ClientDef{}, 30, 5}, {netcode.ClientDef{InputRate: 12, KeepAlive: time.Second / 2}, 12, 2}} {
		m := hostField(t, 1, netcode.ServerDef{})
		p := m.join(perfect, c.def)
		rate := func(steer func(float64) hoverdrive.Input) float64 {
			p.steer = steer
			m.wait(1)
			before := p.conn.datagrams
			m.wait(10)
			return float64(p.conn.datagrams-before) / 10
		}
		assert.InDelta(t, c.busy-0.5, rate(weave), 0.6)
		assert.InEpsilon(t, c.idle, rate(holding(hoverdrive.Input{Throttle: 1})), 0.11)
		assert.Zero(t, p.Stats().Rollbacks)
	}
}

func TestASilentClientsInputIsCleared(t *testing.T) {
	m := hostField(t, 1, netcode.ServerDef{})
	p := m.join(perfect, netcode.ClientDef{})
	p.steer = weave
	m.wait(1)
	p.paused = true
	m.wait(0.9)
	assert.NotZero(t, m.served(p).Input())
	m.wait(0.15)
	assert.Zero(t, m.served(p).Input())
}

func TestAStallOnEitherSideHeals(t *testing.T) {
	for _, stall := range []float64{0.2, 0.7, 5} {
		for _, server := range []bool{false, true} {
			m := hostField(t, 1, netcode.ServerDef{})
			p := m.join(rough, netcode.ClientDef{})
			p.steer = weave
			m.wait(1)
			m.stalled, p.paused = server, !server
			m.wait(stall)
			m.stalled, p.paused = false, false
			m.wait(3)
			before := p.Stats()
			m.wait(2)
			require.NoError(t, p.err)
			assert.Equal(t, before.Rollbacks, p.Stats().Rollbacks, "%v s, server: %v", stall, server)
			assert.Greater(t, p.Stats().States, before.States+30)
			assert.InDelta(t, 0.2*120, float64(p.Sim().Tick())-float64(m.sim.Tick()), 10, "%v s, server: %v", stall, server)
		}
	}
}

func TestMoreBodiesThanFitAllGetTheirTurn(t *testing.T) {
	const balls = 300
	build := func([]byte) (*hoverdrive.Sim, error) {
		sim := newField(t)
		for i := range balls {
			_, err := sim.World().AddBody(physics.Dynamic(physics.Sphere{Radius: 0.5}, 1).At(mgl64.Vec3{float64(3 * i), 0.5, 30}))
			require.NoError(t, err)
		}
		return sim, nil
	}
	m := &match{TB: t, net: newNetwork(1)}
	m.sim, _ = build(nil)
	var err error
	m.server, err = netcode.NewServer(m.sim, m.net, fieldDef(m.sim, netcode.ServerDef{Bandwidth: 20_000}))
	require.NoError(t, err)
	for id := range netcode.ID(balls) {
		require.NoError(t, m.sim.World().SetVelocity(m.server.BodyOf(3+id), mgl64.Vec3{0, 0, 2}, mgl64.Vec3{4, 0, 0}))
	}
	p := m.join(perfect, netcode.ClientDef{Build: build, Interpolate: true})
	heard := p.conn.far.tally()
	m.wait(2)
	assert.Len(t, heard, balls+2)
	assert.Greater(t, heard[3], heard[2+balls], "the nearest is sent most")
	assert.Less(t, p.conn.far.bytes, 2*20_000)
}

func TestANarrowPathGetsFewerStates(t *testing.T) {
	m := hostField(t, 1, netcode.ServerDef{})
	addRivals(t, m.sim, 40)
	narrow := rough
	narrow.capacity = 14_000 // half of what they need
	p := m.join(narrow, netcode.ClientDef{Interpolate: true})
	m.wait(5)
	before := p.Stats().BytesReceived
	for range 10 {
		m.wait(0.5)
		assert.Less(t, p.Stats().RTT, 400*time.Millisecond)
	}
	assert.Greater(t, p.Stats().BytesReceived-before, int64(5*9000))
}

func TestSlowFramesDoNotMakeInputsLate(t *testing.T) {
	m := hostField(t, 1, netcode.ServerDef{})
	p := m.join(weather{delay: rough.delay}, netcode.ClientDef{})
	p.slower = 150 * time.Millisecond
	m.wait(3)
	p.steer = weave
	m.wait(5)
	assert.Zero(t, p.Stats().Rollbacks)
}
