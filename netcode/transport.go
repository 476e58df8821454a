package netcode

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
)

const (
	// MaxMessage is the most bytes in a game's message or a body's description: 64 KiB.
	MaxMessage = protocol.MaxPayload
	// MaxDatagram is the most bytes that a Conn is asked to send unreliably: 1,100.
	MaxDatagram = protocol.MaxDatagram
)

// ErrBusy is the cause when something cannot be sent until earlier data has gone.
var ErrBusy = errors.New("the connection has too much left to send")

// Packet is one whole message.
type Packet struct {
	Data []byte // never changed once it is sent or received
	// Reliable packets arrive once each, in order, and hold up to 1 MiB. The others may
	// be lost, repeated or reordered.
	Reliable bool
}

// Conn carries packets between a server and one client. One goroutine calls it, and no
// method may wait for the network. Privacy and the server's identity are its concern.
//
// Conn and Listener never gain methods: a later feature comes as an optional interface.
type Conn interface {
	// Send queues a packet. With no room it answers ErrBusy, and a reliable packet is
	// offered again later. Refusing an unreliable one is better than delaying it.
	Send(Packet) error
	// Receive takes the next packet, or one with nil Data if none is waiting. An error
	// means that the connection is over, and is a *CloseError if the peer gave a reason.
	Receive() (Packet, error)
	// Close ends the connection, and tells the peer why if it can.
	Close(why *CloseError)
}

// Listener is where a server's connections come from. It too never waits.
type Listener interface {
	// Accept takes the next new connection, or nil if none is waiting.
	Accept() (Conn, error)
	// Close stops listening, once the connections that were closed have said why.
	Close() error
}

// CloseCode is the kind of reason that ended a connection. Later releases may add kinds.
type CloseCode uint32

// The kinds of reason.
const (
	CloseLeft     CloseCode = iota // the player left
	CloseShutdown                  // the server stopped
	CloseVersion                   // the protocols differ
	CloseToken                     // the token is wrong
	CloseFull                      // the server has no room
	CloseRefused                   // the game turned the player away
	CloseProtocol                  // the peer sent nonsense
	CloseFlood                     // the client sent too much
	CloseSlow                      // the client read too little
	CloseTimeout                   // the peer fell silent
	CloseReplaced                  // the player came back on another connection
)

// CloseError says why one side ended a connection.
type CloseError struct {
	Code   CloseCode
	Reason string
}

// Error is the reason, made safe to print.
func (e *CloseError) Error() string {
	if e.Reason == "" {
		return fmt.Sprintf("the connection was closed with code %d", e.Code)
	}
	return printable(e.Reason)
}

func closing(code CloseCode, format string, args ...any) *CloseError {
	const longest = 500 // a reason must fit one packet
	reason := fmt.Sprintf(format, args...)
	return &CloseError{code, strings.ToValidUTF8(reason[:min(len(reason), longest)], "")}
}

// reasonFor is what to tell a peer whose message caused an error.
func reasonFor(err error) *CloseError {
	why := closing(CloseProtocol, "%v", err)
	errors.As(err, &why)
	return why
}

// printable keeps a peer's text from steering a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text)
}

// link is a Conn with the reliable messages that it has had no room for.
type link struct {
	conn    Conn
	waiting [][]byte
	backlog int // bytes in waiting

	bytesSent, bytesReceived int64
}

func (l *link) post(m protocol.Message) { l.postEncoded(protocol.Append(nil, m)) }

func (l *link) postEncoded(data []byte) {
	l.waiting, l.backlog = append(l.waiting, data), l.backlog+len(data)
}

// flush hands over what there is room for. Other errors are left for Receive to find.
func (l *link) flush() {
	for len(l.waiting) > 0 && l.conn.Send(Packet{Data: l.waiting[0], Reliable: true}) == nil {
		l.bytesSent += int64(len(l.waiting[0]))
		l.backlog -= len(l.waiting[0])
		l.waiting[0], l.waiting = nil, l.waiting[1:]
	}
}

func (l *link) sendDatagram(data []byte) (sent bool) {
	if sent = l.conn.Send(Packet{Data: data}) == nil; sent {
		l.bytesSent += int64(len(data))
	}
	return sent
}

// maxBacklog is the most that may wait for a peer, the world aside.
const maxBacklog = 4 << 20

func (l *link) postGame(message []byte) error {
	switch {
	case len(message) > MaxMessage:
		return fmt.Errorf("send: the message has %d bytes; the limit is %d", len(message), MaxMessage)
	case l.backlog > maxBacklog/2:
		return fmt.Errorf("send: %w", ErrBusy)
	}
	l.post(&protocol.Game{Data: message})
	return nil
}
