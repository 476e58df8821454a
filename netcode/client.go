package netcode

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/view"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
	"github.com/hoverkit/hoverkit/physics"
)

// Client keeps a Sim in step with a server's. Make one with Connect or NewClient.
//
// Steer its [Client.Craft] as if there were no network, between calls of Advance or in
// Control: the client sends on what SetInput, SetMode, SetHeight and SetGear did. Any
// other change to the Sim is undone by the next rollback, unless it is made in Amend.
type Client struct {
	def   ClientDef
	link  link
	phase phase
	err   error         // that ended the connection
	now   time.Duration // the sum of the frame times
	heard time.Duration // when the server last sent anything

	offer   protocol.Offer
	world   []byte // so far
	ticket  string
	roster  roster
	picture *view.Picture
	own     *entity
	seated  bool // it has been told which craft is its own, if any

	clock    clock
	stick    stick
	follower follower // nil until the first state
	ledger   ledger
	meter    meter

	news     []protocol.Message // reliable, and not yet acted on
	states   []*protocol.State  // likewise
	messages [][]byte
	events   []hoverdrive.Event
	points   []hoverdrive.PointState
	busy     bool // the Sim is being moved
}

// follower moves the client's Sim after the server's.
type follower interface {
	// follow takes in new states, and runs the Sim on by a frame. It runs any change
	// at a moment that no rollback will undo.
	follow(states []*protocol.State, change func() error, frameTime time.Duration) error
	// inputTick is the tick from which what the player does now should count.
	inputTick() uint64
	// report fires one of the server's events, unless it has fired already.
	report(hoverdrive.Event)
}

var (
	errClientClosed = errors.New("the client is closed")
	errBusy         = errors.New("only the Receive hook may call Amend, and none may call Advance")
)

// NewClient starts to join a server over a connection, which it then owns. Call Advance
// until it is Joined.
func NewClient(conn Conn, def ClientDef) (*Client, error) {
	if conn == nil {
		return nil, errors.New("new client: the Conn is nil")
	}
	if err := def.complete(); err != nil {
		return nil, fmt.Errorf("new client: %w", err)
	}
	c := &Client{def: def}
	c.greet(conn)
	return c, nil
}

// Advance moves the client on by the real time since it was last called, however long:
// it reads what the server has sent, corrects the Sim, runs the substeps that are due
// and sends the input. Call it every frame.
//
// An error means that the connection is over, and comes again until Reconnect. It is a
// *CloseError if either side gave a reason.
func (c *Client) Advance(frameTime time.Duration) error {
	switch {
	case c.busy:
		return errBusy
	case frameTime < 0:
		return fmt.Errorf("advance: the frame time is %v; it must not be negative", frameTime)
	}
	c.now, c.events = c.now+frameTime, c.events[:0]
	if c.err != nil {
		return c.err
	}
	c.busy = true
	err := c.advance(frameTime)
	c.busy = false
	messages := c.messages
	c.messages = nil
	for _, message := range messages {
		c.def.Receive(message)
	}
	if err != nil {
		c.end(err)
	}
	return c.err
}

func (c *Client) advance(frameTime time.Duration) error {
	c.capture()
	// Ready waits a frame, so that the time spent in Build is on the clock by then.
	if c.phase == loading && c.roster.sim != nil {
		c.link.post(&protocol.Ready{})
		c.phase, c.heard = admitted, c.now
	}
	lost := c.receive()
	if err := c.follow(frameTime); err != nil || lost != nil {
		return cmp.Or(lost, err)
	}
	c.link.flush()
	c.sendInputs()
	return nil
}

func (c *Client) follow(frameTime time.Duration) error {
	states := c.states
	c.states = nil
	if c.follower == nil {
		if err := c.takeNews(); err != nil || !c.seated || len(states) == 0 {
			return err
		}
		if c.follower = newPredictor(c); c.def.Interpolate {
			c.follower = &interpolator{c: c}
		}
		c.def.Logger.Info("joined", "tick", states[0].Tick)
	}
	change := c.takeNews
	if !c.newsChangesBodies() {
		if err := c.takeNews(); err != nil {
			return err
		}
		change = nil
	}
	return c.follower.follow(states, change, frameTime)
}

func (c *Client) end(err error) {
	if c.err == nil {
		c.link.conn.Close(reasonFor(err))
		c.err, c.phase = err, ended
		c.def.Logger.Info("the connection ended", "reason", err)
	}
}

// Amend runs a change to the Sim that rollbacks must keep, such as retuning a craft or
// moving a volume because the server's message said so.
func (c *Client) Amend(change func() error) error {
	if c.busy {
		return errBusy
	}
	if c.follower == nil {
		return change()
	}
	c.busy = true
	defer func() { c.busy = false }()
	c.capture()
	var refused error
	err := c.follower.follow(nil, func() error { refused = change(); return nil }, 0)
	return cmp.Or(err, refused)
}

// Reconnect goes on over a new connection to the same server, with the same Sim. Within
// the server's Linger the player gets the same craft back, and later a new one. Events
// and messages from the time between are lost.
func (c *Client) Reconnect(conn Conn) error {
	switch {
	case conn == nil:
		return errors.New("reconnect: the Conn is nil")
	case errors.Is(c.err, errClientClosed):
		return c.err
	}
	c.end(closing(CloseReplaced, "the player is changing connection"))
	c.greet(conn)
	return nil
}

// Close leaves the server, and closes the picture. Closing again does nothing.
func (c *Client) Close() {
	if c.err == nil {
		c.link.flush()
		c.link.conn.Close(closing(CloseLeft, "the player left"))
	}
	if c.err, c.phase = errClientClosed, ended; c.picture != nil {
		c.picture.Close()
	}
}

// Send queues a message of up to MaxMessage bytes, which it copies, for the server's
// Receive. Messages arrive once and in order for as long as the connection lasts.
func (c *Client) Send(message []byte) error {
	if c.phase != admitted && c.phase != playing {
		return cmp.Or(c.err, errors.New("send: the client has not joined yet"))
	}
	return c.link.postGame(message)
}

// Joined reports whether the client is connected, and its Sim follows the server's.
func (c *Client) Joined() bool { return c.phase == playing && c.seated && c.follower != nil }

// Sim is what Build made, or nil before that. Only the client may step or restore it.
func (c *Client) Sim() *hoverdrive.Sim { return c.roster.sim }

// Craft is the player's, or nil if there is none. The server may change it.
func (c *Client) Craft() *hoverdrive.Craft {
	if c.own == nil || c.follower == nil {
		return nil
	}
	return c.roster.sim.CraftOf(c.own.body)
}

// Picture is where to draw the bodies, with corrections smoothed. It is nil before Build.
func (c *Client) Picture() *view.Picture { return c.picture }

// Fraction is the part of the last substep to pass to the picture and its cameras.
func (c *Client) Fraction() float64 { return c.clock.fraction() }

// Events lists what fired in the last Advance; use it in place of the Sim's. Each of the
// server's events fires once: those of the player's craft as soon as they are predicted,
// and the rest on arrival. The client owns the slice until the next Advance.
func (c *Client) Events() []hoverdrive.Event { return c.events }

// Thrust is the mean of a craft's hover points', from 0 to 1. Unlike the craft's
// Telemetry, it has it with simulation off too.
func (c *Client) Thrust(craft *hoverdrive.Craft) float64 {
	if e := c.roster.byBody[craft.Body()]; e != nil && c.def.Interpolate {
		return e.thrust
	}
	c.points = craft.AppendPoints(c.points[:0])
	return meanThrust(c.points)
}

// IDOf is a body's ID, or 0 if the server has no such body.
func (c *Client) IDOf(body physics.BodyID) ID { return ID(c.roster.idOf(body)) }

// BodyOf is the body that has an ID, or 0.
func (c *Client) BodyOf(id ID) physics.BodyID { return c.roster.bodyOf(uint32(id)) }
