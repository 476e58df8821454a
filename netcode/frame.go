package netcode

import (
	"math"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
)

// tolerance is how far a prediction may be from a state and still stand.
type tolerance struct {
	position, rotation, velocity, spin float64 // m, rad, m/s and rad/s
	energy, height                     float64 // of a full pool, and m
}

var (
	// exactly allows for another machine's arithmetic, and roughly for rounding too.
	exactly = tolerance{position: 1e-5, rotation: 1e-5, velocity: 1e-4, spin: 1e-4, energy: 1e-6, height: 1e-6}
	roughly = tolerance{position: 0.004, rotation: 0.006, velocity: 0.03, spin: 0.04, energy: 0.01, height: 0.01}
)

// frame is the client's Sim as it was predicted for one tick.
type frame struct {
	tick     uint64
	snapshot hoverdrive.Snapshot
	bodies   []protocol.Body // by the body's Index
	judged   bool            // its state of the player's craft has been counted
}

func (f *frame) record(c *Client) error {
	r := &c.roster
	if tick := tickOf(r.sim); tick != f.tick {
		f.tick, f.judged = tick, false
	}
	clear(f.bodies)
	for _, e := range r.all {
		if r.moves(e) {
			for len(f.bodies) <= e.body.Index() {
				f.bodies = append(f.bodies, protocol.Body{})
			}
			f.bodies[e.body.Index()] = r.read(e)
		}
	}
	return r.sim.Save(&f.snapshot)
}

func (f *frame) predicted(e *entity) *protocol.Body {
	if index := e.body.Index(); index < len(f.bodies) && f.bodies[index].ID == e.id {
		return &f.bodies[index]
	}
	return &protocol.Body{}
}

func (f *frame) disagrees(c *Client, state *protocol.State) bool {
	for i := range state.Bodies {
		if e := c.roster.find(state.Bodies[i].ID); c.roster.moves(e) {
			if motion, drive := f.differences(c, e, &state.Bodies[i]); motion || drive {
				return true
			}
		}
	}
	return false
}

// differences says which parts of a body's state the prediction got wrong. The player's
// own input is no part of it: a wrong one shows in the motion.
func (f *frame) differences(c *Client, e *entity, b *protocol.Body) (motion, drive bool) {
	ours, limit := f.predicted(e), &roughly
	if b.Exact {
		limit = &exactly
	}
	motion = !e.known || ours.Carrier != b.Carrier || ours.Zone != b.Zone ||
		ours.Position.Sub(b.Position).Len() > limit.position ||
		2*ours.Rotation.Conjugate().Mul(b.Rotation).V.Len() > limit.rotation ||
		ours.Velocity.Sub(b.Velocity).Len() > limit.velocity || ours.Spin.Sub(b.Spin).Len() > limit.spin
	craft := c.roster.sim.CraftOf(e.body)
	if craft == nil || !b.IsCraft {
		return motion, false
	}
	theirs := b.Drive
	if limit = &roughly; b.Whole != nil {
		limit, theirs.Input, theirs.Height, theirs.Energy = &exactly, ours.Drive.Input, b.Whole.TargetHeight, 0
		if full := craft.SharedSettings().Boost.Energy; full > 0 {
			theirs.Energy = b.Whole.Energy / full
		}
	}
	drive = math.Abs(theirs.Energy-ours.Drive.Energy) > limit.energy || math.Abs(theirs.Height-ours.Drive.Height) > limit.height
	theirs.Energy, theirs.Height = ours.Drive.Energy, ours.Drive.Height
	return motion, drive || theirs != ours.Drive
}

// judge counts how well the player's craft was predicted, once for each tick.
func (f *frame) judge(c *Client, state *protocol.State) {
	if f.judged || c.own == nil || len(state.Bodies) == 0 || state.Bodies[0].ID != c.own.id {
		return
	}
	f.judged = true
	ours, theirs := f.predicted(c.own), &state.Bodies[0]
	motion, drive := f.differences(c, c.own, theirs)
	gap := 0.0
	if motion && ours.Carrier == theirs.Carrier && ours.Drive.Resets == theirs.Drive.Resets {
		gap = ours.Position.Sub(theirs.Position).Len()
	}
	c.meter.count(gap, motion || drive)
}

// withRiders adds the bodies that must keep their place on a carrier that is moved.
func (f *frame) withRiders(moves []*protocol.Body, moved map[uint32]bool) []*protocol.Body {
	for before := -1; before != len(moves); {
		before = len(moves)
		for i := range f.bodies {
			if b := &f.bodies[i]; b.Carrier != 0 && moved[b.Carrier] && !moved[b.ID] {
				moves, moved[b.ID] = append(moves, b), true
			}
		}
	}
	return moves
}

// tickOf is a Sim's tick as the protocol holds it.
func tickOf(sim *hoverdrive.Sim) uint64 { return uint64(sim.Tick()) }
