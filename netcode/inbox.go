package netcode

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hoverkit/hoverkit/hoverdrive/view"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
)

// What a client puts up with.
const (
	maxPacketsPerFrame = 1024
	maxBodies          = 1 << 18
)

func (c *Client) greet(conn Conn) {
	c.link = link{conn: conn, bytesSent: c.link.bytesSent, bytesReceived: c.link.bytesReceived}
	c.phase, c.err, c.heard, c.seated, c.world, c.news, c.states = greeting, nil, c.now, false, nil, nil, nil
	c.stick.commands, c.stick.numbered = nil, 0
	hello := protocol.Hello{
		Version: protocol.Version, Token: c.def.Token, Name: c.def.Name, Ticket: c.ticket,
		KeepAlive: uint32(max(c.def.KeepAlive, c.def.inputInterval()).Milliseconds()), Interpolates: c.def.Interpolate,
	}
	if c.roster.sim != nil {
		hello.Instance = c.offer.Instance
	}
	c.link.post(&hello)
	c.link.flush()
}

// receive sorts what has arrived into news and states.
func (c *Client) receive() error {
	for range maxPacketsPerFrame {
		packet, err := c.link.conn.Receive()
		if why := (*CloseError)(nil); err != nil && !errors.As(err, &why) {
			return closing(CloseTimeout, "the connection was lost: %v", err)
		} else if err != nil {
			return err
		}
		if packet.Data == nil {
			break
		}
		c.heard = c.now
		c.link.bytesReceived += int64(len(packet.Data))
		if err := c.sort(packet.Data); err != nil {
			return err
		}
	}
	if c.now-c.heard > silenceTimeout && (c.phase != loading || c.roster.sim == nil) {
		return closing(CloseTimeout, "the server has been silent for %v", silenceTimeout)
	}
	slices.SortStableFunc(c.states, func(a, b *protocol.State) int { return cmp.Compare(a.Tick, b.Tick) })
	return nil
}

func (c *Client) sort(data []byte) error {
	message, err := protocol.Decode(data)
	if message == nil {
		return err
	}
	switch m := message.(type) {
	case *protocol.Offer:
		if c.phase == greeting {
			return c.takeOffer(m)
		}
	case *protocol.Piece:
		if c.phase == loading && c.roster.sim == nil {
			return c.takePiece(m.Data)
		}
	case *protocol.State:
		c.takeState(m)
		return nil
	case *protocol.Welcome, *protocol.Assign, *protocol.Spawn, *protocol.Remove, *protocol.Events, *protocol.Game:
		if c.phase == admitted || c.phase == playing {
			c.news = append(c.news, m)
			return nil
		}
	}
	return fmt.Errorf("the server sent a message of kind %d out of turn", data[0])
}

func (c *Client) takeOffer(offer *protocol.Offer) error {
	if c.phase = loading; c.roster.sim != nil {
		if offer.Instance != c.offer.Instance {
			return errors.New("this is another server; join it afresh")
		}
		return nil
	}
	switch {
	case offer.Size > uint64(c.def.MaxWorld):
		return fmt.Errorf("the server's world has %d bytes; the limit is %d", offer.Size, c.def.MaxWorld)
	case offer.Stride == 0 || float64(offer.Stride) > max(offer.Rate, 1):
		return fmt.Errorf("the server sends a state every %d ticks, at %v ticks a second", offer.Stride, offer.Rate)
	}
	c.offer = *offer
	return c.takePiece(nil)
}

func (c *Client) takePiece(data []byte) error {
	if c.world = append(c.world, data...); uint64(len(c.world)) < c.offer.Size {
		return nil
	}
	if uint64(len(c.world)) > c.offer.Size {
		return errors.New("the server's world is longer than it said")
	}
	sim, err := c.def.Build(c.world)
	if c.world = nil; err != nil || sim == nil {
		return fmt.Errorf("building the server's world: %w", cmp.Or(err, errors.New("there is no Sim")))
	}
	built := newRoster(sim)
	if rate := sim.Def().Rate; rate != c.offer.Rate || len(built.all) != int(c.offer.Bodies) {
		return fmt.Errorf("the client built %d bodies at %v substeps a second, and the server %d at %v",
			len(built.all), rate, c.offer.Bodies, c.offer.Rate)
	}
	c.roster, c.picture, c.clock.rate = built, view.NewPicture(sim), c.offer.Rate
	c.ledger.window = uint64(c.offer.Rate / 2)
	return nil
}

func (c *Client) takeState(state *protocol.State) {
	if c.phase != admitted && c.phase != playing || state.Tick%c.offer.Stride != 0 || state.Stamp == 0 || state.Stamp > c.stick.stamp {
		return
	}
	c.clock.observe(state, c.now)
	c.states = append(c.states, state)
}

func (c *Client) newsChangesBodies() bool {
	return slices.ContainsFunc(c.news, func(m protocol.Message) bool {
		switch m.(type) {
		case *protocol.Events, *protocol.Game:
			return false
		}
		return true
	})
}

// takeNews acts on the reliable messages, in order.
func (c *Client) takeNews() (err error) {
	news := c.news
	c.news = nil
	for i := 0; i < len(news) && err == nil; i++ {
		switch m := news[i].(type) {
		case *protocol.Welcome:
			c.ticket, c.phase = m.Ticket, playing
			err = c.remove(func(e *entity) bool { return !listed(m.Live, e.id) })
		case *protocol.Assign:
			err = c.assign(m.Craft)
		case *protocol.Spawn:
			err = c.spawn(m)
		case *protocol.Remove:
			err = c.remove(func(e *entity) bool { return e.id == m.ID })
		case *protocol.Events:
			c.takeEvents(m.List)
		case *protocol.Game:
			if c.def.Receive != nil {
				c.messages = append(c.messages, m.Data)
			}
		}
	}
	return err
}

func listed(spans []protocol.Span, id uint32) bool {
	index, found := slices.BinarySearchFunc(spans, id, func(s protocol.Span, id uint32) int { return cmp.Compare(s.First, id) })
	return found || index > 0 && id-spans[index-1].First < spans[index-1].Count
}

func (c *Client) takeEvents(events []protocol.Event) {
	for i := range events {
		switch event := c.roster.decodeEvent(&events[i]); {
		case event.Body == 0: // it was left out
		case c.follower == nil:
			c.events = append(c.events, event)
		default:
			c.follower.report(event)
		}
	}
}

func (c *Client) assign(id uint32) error {
	own := c.roster.find(id)
	if id != 0 && (own == nil || c.roster.sim.CraftOf(own.body) == nil) {
		return fmt.Errorf("the player's craft, body %d, is not a craft here; Build or Spawn must make it", id)
	}
	c.own, c.seated = own, true
	return nil
}

func (c *Client) spawn(m *protocol.Spawn) error {
	r := &c.roster
	if c.def.Spawn == nil || m.Body.ID == 0 || r.find(m.Body.ID) != nil {
		return nil
	}
	if len(r.all) >= maxBodies {
		return fmt.Errorf("the server has more than %d bodies", maxBodies)
	}
	body, err := c.def.Spawn(m.Description)
	switch {
	case err != nil:
		return fmt.Errorf("spawning body %d: %w", m.Body.ID, err)
	case body == 0:
		return nil
	case !r.sim.World().HasBody(body) || r.byBody[body] != nil:
		return fmt.Errorf("spawning body %d: %v is not a new body", m.Body.ID, body)
	}
	e := r.add(m.Body.ID, body)
	r.findZones()
	return cmp.Or(r.place(e, &m.Body), r.setDrive(e, &m.Body))
}

func (c *Client) remove(gone func(*entity) bool) (err error) {
	world, remove := c.roster.sim.World(), c.def.Remove
	if remove == nil {
		remove = world.RemoveBody
	}
	c.roster.drop(func(e *entity) bool {
		if !gone(e) {
			return false
		}
		if world.HasBody(e.body) {
			err = cmp.Or(err, remove(e.body))
		}
		if e == c.own {
			c.own = nil
		}
		return true
	})
	c.roster.findZones()
	return err
}
