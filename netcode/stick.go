package netcode

import (
	"slices"
	"sort"
	"time"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
)

const (
	// copies is how many datagrams carry each change.
	copies = 4
	// After deadPath without a state, a client sends only a small datagram each
	// probeInterval: filling the path would leave the transport backed off when it heals.
	deadPath      = 400 * time.Millisecond
	probeInterval = 100 * time.Millisecond
)

// stick remembers what the player has done, to send it and to replay it.
type stick struct {
	input    hoverdrive.Input
	changes  []protocol.Change
	commands []protocol.Command // that the server has not yet obeyed
	numbered uint32

	// craft and levers are as the client left them: a difference is the player's doing.
	craft  *hoverdrive.Craft
	levers [3]float64 // by Order

	stamp          uint64
	lastSent, next time.Duration
	owed           int            // datagrams, since the last change
	sentAt         [copies]uint64 // the ticks of the last few, oldest first
}

func leversOf(craft *hoverdrive.Craft) (levers [3]float64) {
	d := craft.DriveState()
	levers[protocol.OrderMode], levers[protocol.OrderHeight] = float64(d.Mode), d.TargetHeight
	if d.GearDown {
		levers[protocol.OrderGear] = 1
	}
	return levers
}

// capture notes what has been done to the craft since release.
func (c *Client) capture() {
	s, craft := &c.stick, c.Craft()
	if craft == nil || craft != s.craft {
		return
	}
	tick := c.follower.inputTick()
	if input := protocol.Rounded(craft.Input()); input != s.input {
		s.changes = append(s.changes[:s.firstFrom(tick)], protocol.Change{Tick: tick, Input: input})
		s.input, s.owed = input, copies
	}
	for order, value := range leversOf(craft) {
		// A craft that is only shown keeps falling back until the server has obeyed.
		asked := c.def.Interpolate && s.awaits(protocol.Order(order), value)
		if value != s.levers[order] && !asked && c.phase == playing {
			s.numbered++
			command := protocol.Command{Number: s.numbered, Tick: tick, Order: protocol.Order(order), Value: value}
			s.commands, s.owed = append(s.commands, command), copies
			c.link.post(&command)
		}
	}
	c.release()
}

// awaits reports whether the last command of a kind has this value, and is still under way.
func (s *stick) awaits(order protocol.Order, value float64) bool {
	for _, command := range slices.Backward(s.commands) {
		if command.Order == order {
			return command.Value == value
		}
	}
	return false
}

// release hands the craft back to the player.
func (c *Client) release() {
	s := &c.stick
	if s.craft = c.Craft(); s.craft != nil {
		s.craft.SetInput(s.input)
		s.levers = leversOf(s.craft)
	}
}

// control lets the game steer before a new substep.
func (c *Client) control() error {
	if craft := c.Craft(); craft != nil && c.def.Control != nil {
		if err := c.def.Control(craft); err != nil {
			return err
		}
		c.capture()
	}
	return nil
}

// firstFrom finds the first change at or after a tick.
func (s *stick) firstFrom(tick uint64) int {
	return sort.Search(len(s.changes), func(i int) bool { return s.changes[i].Tick >= tick })
}

// inEffect finds the change that holds at a tick, or the first.
func (s *stick) inEffect(tick uint64) int { return max(s.firstFrom(tick+1)-1, 0) }

func (s *stick) inputAt(tick uint64) hoverdrive.Input {
	if index := s.firstFrom(tick + 1); index > 0 {
		return s.changes[index-1].Input
	}
	return hoverdrive.Input{}
}

// forget drops the changes that were replaced before a tick.
func (s *stick) forget(tick uint64) { s.changes = s.changes[s.inEffect(min(tick, s.sentAt[0])):] }

func (s *stick) acknowledge(obeyed uint32) {
	s.commands = slices.DeleteFunc(s.commands, func(c protocol.Command) bool { return c.Number <= obeyed })
}

// restart makes the present input hold from a tick, after the clock has jumped there.
func (s *stick) restart(tick uint64) {
	s.changes, s.owed, s.sentAt = []protocol.Change{{Tick: tick, Input: s.input}}, copies, [copies]uint64{}
}

// sendInputs sends a datagram if one is due. Until the client has joined they are
// empty, and only time the path.
func (c *Client) sendInputs() {
	s, interval := &c.stick, c.def.inputInterval()
	if c.phase != admitted && c.phase != playing {
		return
	}
	var pause time.Duration
	dead := (c.now - c.heard).Seconds() > deadPath.Seconds()+float64(c.offer.Stride)/c.clock.rate
	if dead {
		pause = min(probeInterval, c.def.KeepAlive)
	} else if s.owed == 0 && c.Joined() {
		pause = c.def.KeepAlive
	}
	if c.now < s.next || c.now-s.lastSent < pause {
		return
	}
	// Keeping the beat holds the rate, though frames fall between the beats.
	if s.next += interval; s.next < c.now+interval/2 {
		s.next = c.now + interval
	}
	s.lastSent, s.owed, s.stamp = c.now, max(s.owed-1, 0), max(uint64(c.now.Milliseconds()), s.stamp+1)
	inputs := protocol.Inputs{Stamp: s.stamp, Seen: c.clock.seen, Commands: s.commands[:min(len(s.commands), protocol.MaxCommands)]}
	if c.follower != nil {
		first := max(s.inEffect(s.sentAt[0]), len(s.changes)-protocol.MaxChanges)
		if dead {
			first = max(len(s.changes)-1, 0)
		}
		inputs.Changes = s.changes[first:]
		copy(s.sentAt[:], s.sentAt[1:])
		s.sentAt[copies-1] = c.follower.inputTick()
	}
	c.link.sendDatagram(protocol.Append(nil, &inputs))
}
