package netcode

import (
	"errors"
	"slices"
	"time"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
)

const (
	// inputTimeout is the silence after which a craft's input is cleared.
	inputTimeout = time.Second
	// maxLead is the furthest ahead that an input or a command may be stamped.
	maxLead = 2 * time.Second
	// maxQueued bounds the inputs, and the commands, that wait for their tick.
	maxQueued = 1024
)

// Player is someone who has joined a Server, on whichever connection. It shares the
// server's goroutine.
type Player struct {
	server *Server
	name   string
	ticket string
	craft  *hoverdrive.Craft
	peer   *peer         // nil while it is lost
	lost   time.Duration // since when
}

// Name is what the client calls itself, less control characters. It need not be unique.
func (p *Player) Name() string { return p.name }

// Craft is the one that the player drives, or nil.
func (p *Player) Craft() *hoverdrive.Craft { return p.craft }

// SetCraft gives the player another craft of the server's Sim, or nil to only watch.
// The old one stays in the world, with no input.
func (p *Player) SetCraft(craft *hoverdrive.Craft) error {
	switch {
	case craft == p.craft:
		return nil
	case craft == nil:
	case !craft.Exists() || p.server.roster.sim.CraftOf(craft.Body()) != craft:
		return errors.New("the craft is not in the server's Sim")
	case slices.ContainsFunc(p.server.players, func(other *Player) bool { return other.craft == craft }):
		return errors.New("the craft belongs to another player")
	}
	if p.craft != nil {
		p.craft.ClearInput()
	}
	p.craft = craft
	return nil
}

// Connected reports false once the player has left, and while the connection is lost.
func (p *Player) Connected() bool { return p.peer != nil }

// Send queues a message of up to MaxMessage bytes, which it copies, for the client's
// Receive. Messages arrive once and in order for as long as the connection lasts.
func (p *Player) Send(message []byte) error {
	if p.peer == nil {
		return errors.New("send: the player is not connected")
	}
	return p.peer.postGame(message)
}

// Kick removes the player, who is told the reason.
func (p *Player) Kick(reason string) {
	if p.peer != nil {
		p.server.disconnect(p.peer, closing(CloseRefused, "%s", reason))
	}
	p.server.dismiss(p)
}

// controls are what one connection has asked of its craft.
type controls struct {
	input    hoverdrive.Input
	changes  []protocol.Change // still to come, as are commands
	commands []protocol.Command
	taken    uint32 // the number of the last command queued
	obeyed   uint32 // and of the last that came due
	stamp    uint64 // of the newest Inputs
	arrived  uint64 // the tick at which that came
}

func (s *Server) takeInputs(p *peer, m *protocol.Inputs) error {
	if m.Stamp <= p.stamp { // a newer one has told all that this does
		return nil
	}
	tick := tickOf(s.roster.sim)
	p.stamp, p.arrived, p.heard = m.Stamp, tick, s.now()
	s.watchDelay(p, m.Seen)
	if len(m.Changes) > 0 {
		p.changes = slices.DeleteFunc(p.changes, func(c protocol.Change) bool { return c.Tick >= m.Changes[0].Tick })
	}
	for _, change := range m.Changes {
		if change.Tick <= tick+s.ticksIn(maxLead) && len(p.changes) < maxQueued {
			p.changes = append(p.changes, change)
		}
	}
	for _, command := range m.Commands {
		if err := s.takeCommand(p, command); err != nil {
			return err
		}
	}
	return nil
}

// takeCommand queues the first copy of each command, reliable or not.
func (s *Server) takeCommand(p *peer, command protocol.Command) error {
	if command.Number != p.taken+1 {
		return nil
	}
	if len(p.commands) >= maxQueued {
		return closing(CloseFlood, "more than %d commands are waiting", maxQueued)
	}
	command.Tick = min(command.Tick, tickOf(s.roster.sim)+s.ticksIn(maxLead))
	p.taken, p.commands = command.Number, append(p.commands, command)
	return nil
}

// drive gives the craft what is due before the next substep.
func (p *Player) drive() {
	var input hoverdrive.Input
	if c, s := p.peer, p.server; c != nil {
		tick := tickOf(s.roster.sim)
		for ; len(c.commands) > 0 && c.commands[0].Tick <= tick; c.commands = c.commands[1:] {
			c.obeyed = c.commands[0].Number
			p.obey(c.commands[0])
		}
		for ; len(c.changes) > 0 && c.changes[0].Tick <= tick; c.changes = c.changes[1:] {
			c.input = c.changes[0].Input
		}
		if s.now()-c.heard < inputTimeout {
			input = c.input
		}
	}
	if p.craft.Exists() {
		p.craft.SetInput(input)
	}
}

func (p *Player) obey(command protocol.Command) {
	craft, allow := p.craft, p.server.def.Allow
	if !craft.Exists() || allow != nil && !allow(p, commandOf(command)) {
		return
	}
	if err := command.Apply(craft); err != nil {
		p.server.log.Debug("a command was refused", "name", p.name, "reason", err)
	}
}

func commandOf(c protocol.Command) Command {
	switch c.Order {
	case protocol.OrderMode:
		mode := hoverdrive.Mode(c.Value)
		return Command{Mode: &mode}
	case protocol.OrderHeight:
		return Command{Height: &c.Value}
	default:
		down := c.Value != 0
		return Command{GearDown: &down}
	}
}
