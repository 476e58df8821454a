package protocol

import (
	"math"

	"github.com/hoverkit/hoverkit/hoverdrive"
)

// These keep Inputs within a datagram.
const (
	MaxChanges  = 36
	MaxCommands = 4
)

const (
	fineSteps   = 10000 // of an axis, from its owner
	coarseSteps = 100   // and to everyone else
)

// Inputs is the datagram that a client sends.
type Inputs struct {
	Stamp    uint64 // the client's clock in ms, higher in each
	Seen     uint64 // the tick of the newest State that it has had
	Changes  []Change
	Commands []Command
}

// Change is an input that holds from a tick on.
type Change struct {
	Tick  uint64
	Input hoverdrive.Input
}

func (m *Inputs) code(c *coder) {
	c.tick(&m.Stamp)
	c.tick(&m.Seen)
	var last uint64
	list(c, &m.Changes, MaxChanges, func(change *Change) {
		gap := change.Tick - last
		unsigned(c, &gap, maxTick-last)
		last += gap
		change.Tick = last
		c.input(&change.Input, fineSteps, 2)
	})
	list(c, &m.Commands, MaxCommands, func(command *Command) { command.code(c) })
}

// Rounded is an input as it arrives at the server.
func Rounded(in hoverdrive.Input) hoverdrive.Input { return rounded(in, fineSteps) }

// Coarse is an input as it arrives at the other clients.
func Coarse(in hoverdrive.Input) hoverdrive.Input { return rounded(in, coarseSteps) }

func rounded(in hoverdrive.Input, steps float64) hoverdrive.Input {
	in = in.Clamped()
	for _, axis := range axes(&in) {
		*axis = float64(int(math.Round(*axis*steps))) / steps
	}
	return in
}

func axes(in *hoverdrive.Input) [6]*float64 {
	return [6]*float64{&in.Throttle, &in.Turn, &in.Strafe, &in.Lift, &in.Pitch, &in.Roll}
}

func (c *coder) input(value *hoverdrive.Input, steps float64, size int) {
	in := rounded(*value, steps)
	var moved [6]bool
	for i, axis := range axes(&in) {
		moved[i] = *axis != 0
	}
	pressed := in.Buttons != 0
	c.flags(&moved[0], &moved[1], &moved[2], &moved[3], &in.Boost, &in.Drift, &in.Brake, &moved[4], &moved[5], &pressed)
	for i, axis := range axes(&in) {
		if moved[i] {
			c.small(axis, steps, size)
		}
	}
	if pressed {
		c.id(&in.Buttons)
	}
	if c.reading {
		*value = in.Clamped()
	}
}

// Order says what a Command sets.
type Order uint8

// The orders.
const (
	OrderMode Order = iota
	OrderHeight
	OrderGear
)

// Command sets the mode, the target height or the gear before a tick.
type Command struct {
	Number uint32 // from 1 on each connection
	Tick   uint64
	Order  Order
	Value  float64
}

func (m *Command) code(c *coder) {
	c.id(&m.Number)
	c.tick(&m.Tick)
	unsigned(c, &m.Order, OrderGear)
	c.exact(&m.Value)
	if c.reading && m.Order == OrderMode && m.Value != 0 && m.Value != 1 && m.Value != 2 {
		c.fail(errRange)
	}
}

// Apply carries the command out.
func (m *Command) Apply(craft *hoverdrive.Craft) error {
	switch m.Order {
	case OrderMode:
		return craft.SetMode(hoverdrive.Mode(m.Value))
	case OrderHeight:
		return craft.SetHeight(m.Value)
	default:
		return craft.SetGear(m.Value != 0)
	}
}
