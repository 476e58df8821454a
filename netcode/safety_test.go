package netcode_test

import (
	"errors"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
	"github.com/hoverkit/hoverkit/physics"
)

func TestRefusalsGiveTheirReason(t *testing.T) {
	var m *match
	m = hostField(t, 1, netcode.ServerDef{Token: "secret", MaxClients: 2, World: make([]byte, 100), Join: func(p *netcode.Player) (*hoverdrive.Craft, error) {
		if p.Name() == "banned" {
			return nil, errors.New("not you\x1b[2J")
		}
		return addBike(m.sim, len(m.server.Players()))
	}})
	attempt := func(def netcode.ClientDef) error {
		p := m.connect(perfect, def)
		m.wait(0.5)
		return p.err
	}
	requireClosed(t, attempt(netcode.ClientDef{Token: "secreT"}), netcode.CloseToken, "token")
	requireClosed(t, attempt(netcode.ClientDef{}), netcode.CloseToken, "token")
	assert.EqualError(t, attempt(netcode.ClientDef{Token: "secret", Name: "banned"}), "not you [2J")
	assert.ErrorContains(t, attempt(netcode.ClientDef{Token: "secret", MaxWorld: 99}), "the limit is 99")
	assert.ErrorContains(t, attempt(netcode.ClientDef{Token: "secret", Build: func([]byte) (*hoverdrive.Sim, error) {
		sim := newField(t)
		_, err := addBike(sim, 0)
		return sim, err
	}}), "the client built 3 bodies")

	future := &bot{conn: m.net.dial(perfect)}
	future.send(&protocol.Hello{Version: 7})
	m.step()
	future.read()
	requireClosed(t, future.err, netcode.CloseVersion, "version 1, and the client version 7")
	require.Empty(t, m.server.Players())

	require.NoError(t, attempt(netcode.ClientDef{Token: "secret"}))
	require.NoError(t, attempt(netcode.ClientDef{Token: "secret"}))
	requireClosed(t, attempt(netcode.ClientDef{Token: "secret"}), netcode.CloseFull, "full")
	require.NoError(t, m.server.Close())
	m.stalled = true
	m.wait(0.1)
	requireClosed(t, m.players[len(m.players)-2].err, netcode.CloseShutdown, "shut down")
}

func TestInputsAreClampedAndNaNIsDropped(t *testing.T) {
	m := hostField(t, 1, netcode.ServerDef{})
	b, seat := m.joinBot()
	// Stamp 1, nothing seen, one change at tick 0 with throttle 3.2767 and turn -3.2768, no commands.
	require.NoError(t, b.conn.Send(netcode.Packet{Data: []byte{12, 1, 0, 1, 0, 0b11, 0xff, 0x7f, 0x00, 0x80, 0}}))
	b.send(&protocol.Command{Number: 1, Order: protocol.OrderHeight, Value: 1e6})
	m.wait(0.1)
	settings := seat.Craft().Settings()
	_, highest := settings.HeightRange()
	assert.Equal(t, hoverdrive.Input{Throttle: 1, Turn: -1}, seat.Craft().Input())
	assert.Equal(t, highest, seat.Craft().DriveState().TargetHeight)

	p := m.join(perfect, netcode.ClientDef{})
	p.steer = holding(hoverdrive.Input{Throttle: math.NaN(), Turn: math.Inf(1)})
	m.wait(0.5)
	assert.Equal(t, hoverdrive.Input{Turn: 1}, m.served(p).Input())
}

func TestABadClientDisturbsNoOther(t *testing.T) {
	raw := func(b *bot, data []byte) { _ = b.conn.Send(netcode.Packet{Data: data, Reliable: true}) }
	for name, c := range map[string]struct {
		misbehave func(*bot, *netcode.Player)
		code      netcode.CloseCode
	}{
		"floods with datagrams": {func(b *bot, _ *netcode.Player) {
			for range 200 {
				b.send(&protocol.Inputs{Stamp: 1})
			}
		}, netcode.CloseFlood},
		"floods with bytes": {func(b *bot, _ *netcode.Player) { b.send(&protocol.Game{Data: make([]byte, 60_000)}) }, netcode.CloseFlood},
		"sends too long":    {func(b *bot, _ *netcode.Player) { raw(b, make([]byte, 70_000)) }, netcode.CloseFlood},
		"sends nonsense":    {func(b *bot, _ *netcode.Player) { raw(b, []byte{12, 0xff}) }, netcode.CloseProtocol},
		"plays the server":  {func(b *bot, _ *netcode.Player) { b.send(&protocol.Assign{Craft: 3}) }, netcode.CloseProtocol},
		"asks for NaN":      {func(b *bot, _ *netcode.Player) { b.send(&protocol.Command{Number: 1, Order: 1, Value: math.NaN()}) }, netcode.CloseProtocol},
		"says nothing":      {func(*bot, *netcode.Player) {}, netcode.CloseTimeout},
		"is thrown out":     {func(_ *bot, p *netcode.Player) { p.Kick("go") }, netcode.CloseRefused},
	} {
		t.Run(name, func(t *testing.T) {
			m := hostField(t, 1, netcode.ServerDef{})
			p := m.join(perfect, netcode.ClientDef{})
			p.steer = weave
			b, seat := m.joinBot()
			m.until(func() bool { c.misbehave(b, seat); b.read(); return b.err != nil })
			requireClosed(t, b.err, c.code, "")
			m.wait(0.5)
			require.NoError(t, p.err)
			assert.Zero(t, p.Stats().Rollbacks)
		})
	}
}

func TestAClientThatStopsReadingIsDropped(t *testing.T) {
	m := hostField(t, 1, netcode.ServerDef{Describe: func(physics.BodyID) []byte { return make([]byte, netcode.MaxMessage) }})
	b, seat := m.joinBot()
	b.conn.(*end).far.stuck = true
	var err error
	for sent := 0; err == nil; sent++ {
		require.Less(t, sent, 100)
		err = seat.Send(make([]byte, netcode.MaxMessage))
	}
	require.ErrorIs(t, err, netcode.ErrBusy)
	for i := range 40 {
		_, err := addBike(m.sim, 1+i)
		require.NoError(t, err)
	}
	m.wait(0.1)
	b.read()
	requireClosed(t, b.err, netcode.CloseSlow, "not reading")
}

func TestSilentStrangersKeepNobodyOut(t *testing.T) {
	m := hostField(t, 1, netcode.ServerDef{MaxClients: 1})
	var last *end
	for range 1000 {
		last = m.net.dial(perfect)
	}
	m.join(perfect, netcode.ClientDef{})
	m.wait(5.1)
	_, err := last.Receive()
	requireClosed(t, err, netcode.CloseTimeout, "5s")
}

func TestBadOptionsAreRefused(t *testing.T) {
	sim, net := newField(t), newNetwork(1)
	for _, def := range []netcode.ServerDef{{StateRate: math.NaN()}, {MaxClients: -1}, {Token: string(make([]byte, 300))}} {
		_, err := netcode.NewServer(sim, net, fieldDef(sim, def))
		assert.Error(t, err)
	}
	for _, def := range []netcode.ClientDef{{InputRate: math.NaN()}, {KeepAlive: time.Second}, {Lead: -1}} {
		_, err := netcode.NewClient(net.dial(perfect), fieldHooks(t, def))
		assert.Error(t, err)
	}
}
