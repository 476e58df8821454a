package protocol

import (
	"errors"
	"fmt"
	"math"

	"github.com/hoverkit/hoverkit/hoverdrive"
)

// Limits on what a Hello and the lists hold.
const (
	MaxToken  = 256
	MaxName   = 64
	MaxEvents = 4096
	maxList   = 1 << 18
)

// Message is anything that travels, reliably or as a datagram.
type Message interface {
	kind() byte
	code(*coder)
}

func (*Hello) kind() byte   { return 1 }
func (*Offer) kind() byte   { return 2 }
func (*Piece) kind() byte   { return 3 }
func (*Ready) kind() byte   { return 4 }
func (*Welcome) kind() byte { return 5 }
func (*Assign) kind() byte  { return 6 }
func (*Spawn) kind() byte   { return 7 }
func (*Remove) kind() byte  { return 8 }
func (*Events) kind() byte  { return 9 }
func (*Command) kind() byte { return 10 }
func (*Game) kind() byte    { return 11 }
func (*Inputs) kind() byte  { return 12 }
func (*State) kind() byte   { return 13 }

var makers = [...]func() Message{
	1: blank[Hello], blank[Offer], blank[Piece], blank[Ready], blank[Welcome], blank[Assign], blank[Spawn],
	blank[Remove], blank[Events], blank[Command], blank[Game], blank[Inputs], blank[State],
}

func blank[T any]() Message { return any(new(T)).(Message) }

// Append adds a message to data.
func Append(data []byte, m Message) []byte {
	c := coder{data: append(data, m.kind())}
	m.code(&c)
	return c.data
}

// Decode reads a message, which may share the memory of data. One of an unknown kind
// is nil, and bytes after the known fields are ignored: both leave room to grow.
func Decode(data []byte) (Message, error) {
	if len(data) == 0 {
		return nil, errors.New("a message is empty")
	}
	if int(data[0]) >= len(makers) || makers[data[0]] == nil {
		return nil, nil
	}
	m, c := makers[data[0]](), coder{data: data[1:], reading: true}
	if m.code(&c); c.err != nil {
		return nil, fmt.Errorf("a message of kind %d is bad: %w", data[0], c.err)
	}
	return m, nil
}

// Hello is a client's first message. In any other version, only Version is read.
type Hello struct {
	Version      uint32
	Token, Name  string
	Ticket       string // from an earlier Welcome, to get the same craft back
	Instance     uint64 // of the server whose world the client has; 0 for none
	KeepAlive    uint32 // ms
	Interpolates bool
}

func (m *Hello) code(c *coder) {
	if c.id(&m.Version); m.Version != Version {
		return
	}
	c.text(&m.Token, MaxToken)
	c.text(&m.Name, MaxName)
	c.text(&m.Ticket, MaxToken)
	c.fixed(&m.Instance, 8)
	unsigned(c, &m.KeepAlive, 1000)
	c.flags(&m.Interpolates)
}

// Offer accepts a Hello. Pieces of the world follow.
type Offer struct {
	Instance uint64
	Rate     float64 // ticks a second
	Stride   uint64  // ticks between states
	Bodies   uint32  // in the world as it is first built
	Size     uint64  // of the world, in bytes
}

func (m *Offer) code(c *coder) {
	c.fixed(&m.Instance, 8)
	c.exact(&m.Rate)
	unsigned(c, &m.Stride, 1<<20)
	c.id(&m.Bodies)
	unsigned(c, &m.Size, math.MaxInt64)
}

// Piece is the next part of the world.
type Piece struct{ Data []byte }

func (m *Piece) code(c *coder) { c.rest(&m.Data) }

// Ready says that the client has built the world.
type Ready struct{}

func (*Ready) code(*coder) {}

// Welcome admits a player, and lists the bodies that exist.
type Welcome struct {
	Ticket string
	Live   []Span // in rising order
}

// Span is Count ids from First up.
type Span struct{ First, Count uint32 }

func (m *Welcome) code(c *coder) {
	c.text(&m.Ticket, MaxToken)
	list(c, &m.Live, maxList, func(s *Span) { c.id(&s.First); c.id(&s.Count) })
}

// Assign names the player's craft, or 0 for none.
type Assign struct{ Craft uint32 }

func (m *Assign) code(c *coder) { c.id(&m.Craft) }

// Spawn announces a body that was not in the world as it was first built.
type Spawn struct {
	Body        Body
	Description []byte
}

func (m *Spawn) code(c *coder) {
	m.Body.code(c)
	c.bytes(&m.Description, MaxPayload)
}

// Remove says that a body is gone.
type Remove struct{ ID uint32 }

func (m *Remove) code(c *coder) { c.id(&m.ID) }

// Game is one of the game's own messages.
type Game struct{ Data []byte }

func (m *Game) code(c *coder) { c.rest(&m.Data) }

// Events are what happened on the server, in order.
type Events struct{ List []Event }

// Event is a hoverdrive.Event with ids in place of handles.
type Event struct {
	Kind        hoverdrive.EventKind
	Tick        uint64
	Body, Other uint32
	// Detail is the flag, the mode, the place of the volume among all volumes, or that
	// of the zone among its carrier's.
	Detail   uint32
	Value    float64
	Position [3]float64
}

func (m *Events) code(c *coder) {
	list(c, &m.List, MaxEvents, func(e *Event) {
		unsigned(c, &e.Kind, math.MaxUint8)
		c.tick(&e.Tick)
		c.id(&e.Body)
		c.id(&e.Other)
		c.id(&e.Detail)
		measured := e.Value != 0 || e.Position != [3]float64{}
		if c.flags(&measured); measured {
			c.single(&e.Value, &e.Position[0], &e.Position[1], &e.Position[2])
		}
	})
}
