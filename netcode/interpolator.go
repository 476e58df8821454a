package netcode

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
)

const (
	// delayStates is how many states behind the newest the picture is: it outlasts one loss.
	delayStates = 2.5
	// thrustStep is how far thrust moves before it is reported again, as in a Sim.
	thrustStep = 0.05
	maxSamples = 64
	maxHeld    = 1 << 16
)

// interpolator moves the client's bodies between the server's states, and never steps.
type interpolator struct {
	c        *Client
	started  bool
	held     []hoverdrive.Event // until their tick is shown
	lastTick uint64             // of an input
}

// inputTick asks for an input to count as it arrives: nothing here depends on when.
func (n *interpolator) inputTick() uint64 {
	n.lastTick = max(n.lastTick, uint64(n.c.clock.ahead(n.c.now, 0)))
	return n.lastTick
}

func (n *interpolator) report(event hoverdrive.Event) {
	if len(n.held) < maxHeld {
		n.held = append(n.held, event)
	} else {
		n.c.events = append(n.c.events, event)
	}
}

func (n *interpolator) follow(states []*protocol.State, change func() error, frameTime time.Duration) error {
	c, sim := n.c, n.c.roster.sim
	if change != nil {
		if err := change(); err != nil {
			return err
		}
		c.roster.findZones()
		c.release()
	}
	for _, state := range states {
		n.store(state)
	}
	target := c.clock.behind(c.now, delayStates*float64(c.offer.Stride))
	if !n.started || math.Abs(target-c.clock.at) > c.clock.rate {
		n.started, c.clock.at, n.lastTick = true, target, 0
		c.stick.restart(n.inputTick())
		return n.show(uint64(target))
	}
	if frameTime > 0 {
		c.clock.pursue(target, frameTime)
	}
	for tickOf(sim) < uint64(c.clock.at) {
		if err := cmp.Or(c.control(), n.show(tickOf(sim)+1)); err != nil {
			return err
		}
	}
	c.stick.forget(n.lastTick)
	return nil
}

func (n *interpolator) store(state *protocol.State) {
	r := &n.c.roster
	n.c.stick.acknowledge(state.Obeyed)
	for i := range state.Bodies {
		e := r.find(state.Bodies[i].ID)
		if !r.moves(e) {
			continue
		}
		if index, found := e.search(state.Tick); !found {
			e.samples = slices.Insert(e.samples, index, sample{state.Tick, state.Bodies[i]})
			e.samples = e.samples[max(len(e.samples)-maxSamples, 0):]
		}
	}
}

// show puts every body where it was at a tick.
func (n *interpolator) show(tick uint64) error {
	c, r := n.c, &n.c.roster
	r.sim.SetTick(int64(tick))
	var states []*protocol.Body
	for _, e := range r.all {
		if len(e.samples) > 0 && r.moves(e) {
			b := r.between(e, tick)
			states = append(states, &b)
			// A second of the past is kept, to change the frame of what rides it.
			old, _ := e.search(tick - min(tick, uint64(c.clock.rate)))
			e.samples = e.samples[max(old-1, 0):]
		}
	}
	carriersFirst(states)
	for _, b := range states {
		e := r.find(b.ID)
		if err := cmp.Or(r.place(e, b), r.setDrive(e, b)); err != nil {
			return err
		}
		if !e.known {
			e.known = true
			c.picture.Cut(e.body)
		}
		n.noteThrust(e, b, tick)
	}
	c.picture.Record()
	c.release()
	for ; len(n.held) > 0 && n.held[0].Tick < int64(tick); n.held = n.held[1:] {
		c.events = append(c.events, n.held[0])
	}
	return nil
}

func (n *interpolator) noteThrust(e *entity, b *protocol.Body, tick uint64) {
	if e.thrust = b.Looks.Thrust; math.Abs(e.thrust-e.reportedThrust) >= thrustStep {
		e.reportedThrust = e.thrust
		n.c.events = append(n.c.events, hoverdrive.Event{Kind: hoverdrive.EventThrustChanged, Tick: int64(tick), Body: e.body, Value: e.thrust})
	}
}
