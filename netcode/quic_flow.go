package netcode

import (
	"time"

	"github.com/quic-go/quic-go"
)

// QUIC's congestion control holds datagrams back, which suits a game badly in two ways.

// gate keeps datagrams from growing old in QUIC's queue: while the last batch is still
// there, it refuses the next. The queue is hidden, so it is judged by the bytes that leave.
type gate struct {
	queued int64
	left   uint64 // the connection's count of bytes sent, when last read
	last   time.Time
	shut   bool
}

func (g *gate) admit(conn *quic.Conn, size int) bool {
	const batchGap = 2 * time.Millisecond
	if now := time.Now(); now.Sub(g.last) > batchGap {
		left := conn.ConnectionStats().BytesSent
		g.queued, g.left, g.last = max(g.queued-int64(left-g.left), 0), left, now
		g.shut = g.queued > MaxDatagram+100
	}
	if !g.shut {
		g.queued += int64(size)
	}
	return !g.shut
}

// waker gets a server sending again after an outage. Its window is then full of lost
// packets, and its next probe may be seconds away. It still acknowledges, though, and
// asks for every twentieth acknowledgement to be acknowledged in turn, which reopens
// the window. So a client that gets packets but no datagrams sends a run of them, of
// a kind that means nothing.
type waker struct {
	heard   time.Time // a datagram
	packets uint64    // the connection's count of those received, when last read
	resting time.Time // until the last run has had its effect
	tries   int       // left
}

func (w *waker) hear() { w.heard, w.tries = time.Now(), 4 }

func (w *waker) check(q *quicConn) {
	const run, spacing = 90, time.Millisecond
	now, before := time.Now(), w.packets
	w.packets = q.conn.ConnectionStats().PacketsReceived
	if w.tries == 0 || w.packets == before || now.Sub(w.heard) < deadPath || now.Before(w.resting) {
		return
	}
	w.tries, w.resting = w.tries-1, now.Add(deadPath)
	go func() {
		for i := 0; i < run && q.conn.SendDatagram([]byte{0}) == nil; i++ {
			time.Sleep(spacing)
		}
	}()
}
