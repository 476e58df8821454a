package netcode_test

import (
	"encoding/binary"
	"time"

	"github.com/hoverkit/hoverkit/netcode"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
)

// bot is a client with no Sim, which sends the protocol's messages directly.
type bot struct {
	conn  netcode.Conn
	err   error
	ready bool
	tick  uint64 // of the newest state
}

func newBot(conn netcode.Conn) *bot {
	b := &bot{conn: conn}
	b.send(&protocol.Hello{Version: protocol.Version, KeepAlive: 200})
	return b
}

func (b *bot) send(m protocol.Message) {
	_, datagram := m.(*protocol.Inputs)
	_ = b.conn.Send(netcode.Packet{Data: protocol.Append(nil, m), Reliable: !datagram})
}

func (b *bot) read() {
	for {
		var packet netcode.Packet
		if packet, b.err = b.conn.Receive(); packet.Data == nil {
			return
		}
		switch packet.Data[0] {
		case 2: // Offer
			b.ready = true
			b.send(&protocol.Ready{})
		case 13: // State
			tick, _ := binary.Uvarint(packet.Data[1:])
			b.tick = max(b.tick, tick)
		}
	}
}

// weave sends what a real client would at a thirtieth of a second: an input for each
// of its last 16 ticks.
func (b *bot) weave(now time.Duration, phase float64) {
	if b.read(); !b.ready {
		return
	}
	inputs := protocol.Inputs{Stamp: uint64(now.Milliseconds()) + 1, Seen: b.tick}
	for i := range uint64(16) {
		at := b.tick + 16 + i
		inputs.Changes = append(inputs.Changes, protocol.Change{Tick: at, Input: weave(float64(at)/120 + phase)})
	}
	b.send(&inputs)
}

// addBots makes the match's each drive some.
func (m *match) addBots(count int, w weather) (conns []*end) {
	var bots []*bot
	for range count {
		conns = append(conns, m.net.dial(w))
		bots = append(bots, newBot(conns[len(conns)-1]))
	}
	m.each = func() {
		for i, b := range bots {
			if (int(m.net.now/tick)+i)%4 == 0 {
				b.weave(m.net.now, float64(i))
			}
		}
	}
	return conns
}

// joinBot runs until a new bot has a craft.
func (m *match) joinBot() (*bot, *netcode.Player) {
	b, before := newBot(m.net.dial(perfect)), len(m.server.Players())
	m.until(func() bool { b.read(); return len(m.server.Players()) > before })
	return b, m.server.Players()[before]
}
