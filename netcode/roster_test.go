package netcode_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/internal/netscene"
	"github.com/hoverkit/hoverkit/netcode"
)

func (m *match) requireSameBodies(p *player) {
	m.Helper()
	var ours, theirs []netcode.ID
	for body := range p.Sim().World().Bodies() {
		ours = append(ours, p.IDOf(body))
	}
	for body := range m.sim.World().Bodies() {
		theirs = append(theirs, m.server.IDOf(body))
	}
	require.ElementsMatch(m, theirs, ours)
}

func TestPlayersComeAndGo(t *testing.T) {
	for _, def := range bothKinds {
		m := hostField(t, 1, netcode.ServerDef{})
		first := m.join(rough, def)
		first.steer = weave
		craft := first.Craft()
		for range 3 {
			leaver, stayer := m.join(rough, def), m.join(rough, def)
			leaver.Close()
			m.wait(1)
			m.requireSameBodies(stayer)
		}
		require.NoError(t, m.sim.World().RemoveBody(m.server.BodyOf(2))) // the crate
		late := m.join(rough, def)
		m.wait(1)
		m.requireSameBodies(first)
		m.requireSameBodies(late)
		assert.Len(t, m.server.Players(), 5)
		assert.Same(t, craft, first.Craft())
		assert.Zero(t, first.Stats().Rollbacks)
	}
}

func TestAPlayerReconnects(t *testing.T) {
	for _, c := range []struct {
		away float64
		same bool
	}{{1, true}, {17, true}, {22, false}} {
		m := hostField(t, 1, netcode.ServerDef{Linger: 5 * time.Second})
		p, leaver := m.join(rough, netcode.ClientDef{}), m.join(rough, netcode.ClientDef{Interpolate: true})
		p.steer = weave
		require.NoError(t, p.Craft().SetHeight(2))
		m.wait(1)
		craft := m.served(p)
		p.conn.down = true
		leaver.Close()
		m.join(perfect, netcode.ClientDef{Interpolate: true})
		if m.wait(c.away); c.away > 15 {
			requireClosed(t, p.err, netcode.CloseTimeout, "silent")
		}
		p.conn = m.net.dial(rough)
		require.NoError(t, p.Reconnect(p.conn))
		m.until(p.Joined)
		m.wait(1.5)
		require.NoError(t, p.err)
		m.requireSameBodies(p)
		assert.Equal(t, c.same, craft == m.served(p))
		assert.Len(t, m.server.Players(), 2)

		before := p.Stats().Rollbacks
		require.NoError(t, p.Craft().SetMode(hoverdrive.ModeFlight))
		m.wait(1)
		assert.Equal(t, hoverdrive.ModeFlight, m.served(p).Mode())
		assert.Equal(t, before, p.Stats().Rollbacks)
	}
}

func TestAPlayerChangesCraftOrWatches(t *testing.T) {
	m := hostField(t, 1, netcode.ServerDef{})
	p, other := m.join(rough, netcode.ClientDef{}), m.join(rough, netcode.ClientDef{})
	p.steer = holding(hoverdrive.Input{Turn: 1})
	seat, old := m.server.Players()[0], m.served(p)
	require.ErrorContains(t, seat.SetCraft(m.served(other)), "another player")
	require.NoError(t, seat.SetCraft(nil))
	m.wait(1)
	assert.Nil(t, p.Craft())
	spare, err := addBike(m.sim, 9)
	require.NoError(t, err)
	require.NoError(t, seat.SetCraft(spare))
	m.wait(1)
	assert.Same(t, spare, m.served(p))
	assert.Equal(t, 1.0, spare.Input().Turn)
	assert.Zero(t, old.Input())
}

func TestPlayersTakeAScenesCraftsAndThenCopies(t *testing.T) {
	m := hostScene(t, 1, "race")
	name := func(p *netcode.Player) string { return m.run.NameOf(p.Craft().Body()) }
	p := m.join(perfect, netcode.ClientDef{Interpolate: true})
	m.addBots(39, perfect)
	m.until(func() bool { return len(m.server.Players()) == 40 })
	m.step()
	players := m.server.Players()
	assert.Equal(t, []string{"frost", "rose", "ember", "player-9"}, []string{name(players[0]), name(players[1]), name(players[7]), name(players[8])})
	assert.Empty(t, m.sim.World().Contacts(), "each copy has a place of its own")

	rose := players[1].Craft()
	players[1].Kick("")
	players[8].Kick("")
	require.NoError(t, netscene.Respawn(p.Client))
	m.wait(0.5)
	m.requireSameBodies(p)
	assert.Len(t, m.sim.Crafts(), 39)
	assert.NotZero(t, rose.Input(), "its autopilot has it again")
	assert.Equal(t, uint32(1), p.Craft().DriveState().Resets)
	assert.Same(t, rose, m.served(m.join(perfect, netcode.ClientDef{Interpolate: true})))
}
