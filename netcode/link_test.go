package netcode_test

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/hoverkit/hoverkit/netcode"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
)

// weather is what a simulated link does to packets, each way.
type weather struct {
	delay, jitter   time.Duration // a packet takes delay ± jitter, so they are reordered
	loss, duplicate float64
	down            bool
	capacity        float64 // bytes of datagrams a second, with an endless queue; 0 for no limit
}

var (
	perfect = weather{}
	// rough has a round trip of 150 ms.
	rough = weather{delay: 75 * time.Millisecond, jitter: 20 * time.Millisecond, loss: 0.05, duplicate: 0.02}
)

// network is a Listener whose connections run on a virtual clock.
type network struct {
	now     time.Duration
	random  *rand.Rand
	waiting []netcode.Conn
}

func (n *network) Accept() (conn netcode.Conn, err error) {
	if len(n.waiting) > 0 {
		conn, n.waiting = n.waiting[0], n.waiting[1:]
	}
	return conn, nil
}

func (n *network) Close() error { return nil }

// dial gives the client's end of a new connection.
func (n *network) dial(w weather) *end {
	near, far := &end{net: n, weather: &w}, &end{net: n, weather: &w}
	near.far, far.far = far, near
	n.waiting = append(n.waiting, far)
	return near
}

type flight struct {
	netcode.Packet
	due    time.Duration
	closes *netcode.CloseError
}

// end is one side of a simulated connection. A lost reliable packet comes a round trip
// later, and holds up those behind it.
type end struct {
	*weather
	net      *network
	far      *end
	incoming []flight // in order of due
	lastDue  time.Duration
	busy     time.Duration // until when the queue is
	stuck    bool          // it takes no reliable packets, as if the other side had stopped reading

	datagrams, messages, bytes int            // sent
	states                     map[uint32]int // sent of each body, once they are tallied
}

func (e *end) tally() map[uint32]int {
	e.states = map[uint32]int{}
	return e.states
}

func (e *end) transit() time.Duration {
	return e.delay + time.Duration((2*e.net.random.Float64()-1)*float64(e.jitter))
}

func (e *end) deliver(f flight) {
	index := len(e.far.incoming)
	for index > 0 && e.far.incoming[index-1].due > f.due {
		index--
	}
	e.far.incoming = slices.Insert(e.far.incoming, index, f)
}

func (e *end) Send(packet netcode.Packet) error {
	due := e.net.now + e.transit()
	if packet.Reliable {
		if e.stuck {
			return netcode.ErrBusy
		}
		for e.net.random.Float64() < e.loss {
			due += 3 * e.delay
		}
		e.lastDue, e.messages, e.bytes = max(e.lastDue, due), e.messages+1, e.bytes+len(packet.Data)
		e.deliver(flight{Packet: packet, due: e.lastDue})
		return nil
	}
	if len(packet.Data) > netcode.MaxDatagram {
		panic("a datagram is too long")
	}
	e.datagrams, e.bytes = e.datagrams+1, e.bytes+len(packet.Data)
	if e.states != nil {
		state, _ := protocol.Decode(packet.Data)
		for _, body := range state.(*protocol.State).Bodies {
			e.states[body.ID]++
		}
	}
	if e.down || e.net.random.Float64() < e.loss {
		return nil
	}
	if e.capacity > 0 {
		e.busy = max(e.busy, e.net.now) + time.Duration(float64(len(packet.Data))/e.capacity*float64(time.Second))
		due += e.busy - e.net.now
	}
	e.deliver(flight{Packet: packet, due: due})
	if e.net.random.Float64() < e.duplicate {
		e.deliver(flight{Packet: packet, due: due + e.transit()/2})
	}
	return nil
}

func (e *end) Receive() (netcode.Packet, error) {
	if e.down {
		e.incoming = slices.DeleteFunc(e.incoming, func(f flight) bool { return !f.Reliable })
	}
	if e.down || len(e.incoming) == 0 || e.incoming[0].due > e.net.now {
		return netcode.Packet{}, nil
	}
	next := e.incoming[0]
	if next.closes != nil {
		return netcode.Packet{}, next.closes
	}
	e.incoming = e.incoming[1:]
	return next.Packet, nil
}

func (e *end) Close(why *netcode.CloseError) {
	if !e.down {
		e.deliver(flight{due: max(e.lastDue, e.net.now+e.delay), closes: why})
	}
}
