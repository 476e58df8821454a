package netcode

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
)

const (
	alpn = "hoverkit"
	// maxUnsent is how many reliable bytes may wait for the stream.
	maxUnsent = 256 << 10
	// partingTime is how long a last message is given to arrive before a close.
	partingTime = 100 * time.Millisecond
)

func quicConfig(window uint64) *quic.Config {
	return &quic.Config{
		EnableDatagrams: true, MaxIncomingStreams: -1, MaxIncomingUniStreams: -1,
		MaxIdleTimeout: silenceTimeout, KeepAlivePeriod: silenceTimeout / 5,
		InitialStreamReceiveWindow: 256 << 10, MaxStreamReceiveWindow: window, MaxConnectionReceiveWindow: 2 * window,
		DisablePathMTUDiscovery: true, // datagrams fit the least
	}
}

// quicConn is a Conn on one stream of length-prefixed messages, and QUIC's datagrams.
// Its goroutines do the waiting, and its queues bound what a peer can make it hold.
type quicConn struct {
	conn *quic.Conn
	part func(func()) // runs a close, which waits

	messagesIn, datagramsIn   chan []byte
	messagesOut, datagramsOut chan []byte
	unsent                    atomic.Int64
	lastSent                  time.Time // of a reliable message
	closed                    bool
	gate                      gate
	waker                     *waker // nil on a server
}

func newQUICConn(conn *quic.Conn, open func(context.Context) (*quic.Stream, error), limit int, part func(func())) *quicConn {
	q := &quicConn{
		conn: conn, part: part,
		messagesIn: make(chan []byte, 64), datagramsIn: make(chan []byte, 256),
		messagesOut: make(chan []byte, 1024), datagramsOut: make(chan []byte, 32),
	}
	go q.readDatagrams()
	go q.write(q.datagramsOut, conn.SendDatagram)
	go func() {
		stream, err := open(conn.Context())
		if err != nil {
			return
		}
		go q.write(q.messagesOut, func(data []byte) error {
			defer q.unsent.Add(-int64(len(data)))
			_, err := stream.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(len(data))), data...))
			return err
		})
		q.fail(q.readMessages(bufio.NewReader(stream), limit))
	}()
	return q
}

// fail closes the connection, unless it is closed already.
func (q *quicConn) fail(err error) {
	why := reasonFor(err)
	_ = q.conn.CloseWithError(quic.ApplicationErrorCode(why.Code), why.Reason)
}

func (q *quicConn) write(queue <-chan []byte, send func([]byte) error) {
	for {
		select {
		case data := <-queue:
			if err := send(data); err != nil {
				q.fail(err)
				return
			}
		case <-q.conn.Context().Done():
			return
		}
	}
}

func (q *quicConn) readDatagrams() {
	for {
		data, err := q.conn.ReceiveDatagram(context.Background())
		if err != nil {
			return
		}
		if len(q.datagramsIn) < cap(q.datagramsIn) {
			q.datagramsIn <- data
		}
	}
}

func (q *quicConn) readMessages(stream io.Reader, limit int) error {
	for {
		data, err := readMessage(stream, limit)
		if err != nil {
			return err
		}
		select {
		case q.messagesIn <- data:
		case <-q.conn.Context().Done():
			return q.conn.Context().Err()
		}
	}
}

func readMessage(stream io.Reader, limit int) ([]byte, error) {
	var size uint32
	if err := binary.Read(stream, binary.LittleEndian, &size); err != nil {
		return nil, err
	}
	if uint64(size) > uint64(limit) {
		return nil, closing(CloseFlood, "a message has %d bytes; the limit is %d", size, limit)
	}
	data := make([]byte, size)
	_, err := io.ReadFull(stream, data)
	return data, err
}

// Send implements Conn.
func (q *quicConn) Send(packet Packet) error {
	if !packet.Reliable {
		if len(q.datagramsOut) == cap(q.datagramsOut) || !q.gate.admit(q.conn, len(packet.Data)) {
			return ErrBusy
		}
		q.datagramsOut <- packet.Data
		return nil
	}
	if q.unsent.Load() > maxUnsent || len(q.messagesOut) == cap(q.messagesOut) {
		return ErrBusy
	}
	q.unsent.Add(int64(len(packet.Data)))
	q.messagesOut <- packet.Data
	q.lastSent = time.Now()
	return nil
}

// Receive implements Conn.
func (q *quicConn) Receive() (Packet, error) {
	select {
	case data := <-q.messagesIn:
		return Packet{Data: data, Reliable: true}, nil
	case data := <-q.datagramsIn:
		if q.waker != nil {
			q.waker.hear()
		}
		return Packet{Data: data}, nil
	default:
		if q.waker != nil {
			q.waker.check(q)
		}
		return Packet{}, explain(context.Cause(q.conn.Context()))
	}
}

// Close implements Conn. After an orderly end, what was just sent gets a moment to arrive.
func (q *quicConn) Close(why *CloseError) {
	if q.closed {
		return
	}
	q.closed = true
	var wait time.Duration
	if why.Code == CloseLeft || why.Code == CloseShutdown || why.Code == CloseRefused {
		wait = partingTime - time.Since(q.lastSent)
	}
	q.part(func() {
		time.Sleep(wait)
		q.fail(why)
	})
}

// String is the peer's address, for the log.
func (q *quicConn) String() string { return q.conn.RemoteAddr().String() }

// explain turns QUIC's errors into ours, whose text is safe to print.
func explain(err error) error {
	var closed *quic.ApplicationError
	var failed *quic.TransportError
	switch {
	case errors.As(err, &closed):
		return closing(CloseCode(min(closed.ErrorCode, math.MaxUint32)), "%s", closed.ErrorMessage)
	case errors.As(err, &failed) && failed.Remote:
		return closing(CloseProtocol, "%v", failed)
	}
	return err
}
