package netcode

import (
	"cmp"
	"math"
	"time"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
	"github.com/hoverkit/hoverkit/physics"
)

// maxRollback is the furthest back that a client can go.
const maxRollback = 2 * time.Second

// predictor runs the client's Sim ahead of the server's, and keeps a frame for each
// tick of which the server may yet send a state.
type predictor struct {
	c      *Client
	sim    *hoverdrive.Sim
	frames []*frame // oldest first
	spare  []*frame
	pace   estimate         // the frame time, s
	fresh  []physics.BodyID // placed for the first time, so not to be glided there
}

func newPredictor(c *Client) *predictor { return &predictor{c: c, sim: c.roster.sim} }

func (p *predictor) inputTick() uint64 { return tickOf(p.sim) }

func (p *predictor) report(event hoverdrive.Event) {
	if c := p.c; c.own == nil || event.Body != c.own.body || c.ledger.confirm(&event) {
		c.events = append(c.events, event)
	}
}

func (p *predictor) ticksIn(span time.Duration) float64 { return span.Seconds() * p.c.clock.rate }

// lead grows when frames are slow, since an input then waits longer to be sent.
func (p *predictor) lead(frameTime time.Duration) time.Duration {
	if frameTime > 0 {
		p.pace.add(min(frameTime, hoverdrive.MaxFrameTime).Seconds())
	}
	wait := time.Duration((p.pace.median + p.pace.jitter()) * float64(time.Second))
	return p.c.def.Lead + max(wait-p.c.def.inputInterval(), 0)
}

func (p *predictor) follow(states []*protocol.State, change func() error, frameTime time.Duration) (err error) {
	defer func() {
		if err != nil { // the frames may have a gap, so any return must start with a jump
			p.dropFrames(len(p.frames))
		}
	}()
	c := p.c
	target, now := c.clock.ahead(c.now, p.lead(frameTime)), tickOf(p.sim)
	if last := len(states) - 1; last >= 0 && (len(p.frames) == 0 || states[last].Tick > now || float64(now) > target+p.ticksIn(time.Second)) {
		return p.jump(states, change, target)
	}
	if len(p.frames) == 0 {
		if change == nil {
			return nil
		}
		return change()
	}
	if err := p.reconcile(states, change); err != nil || frameTime == 0 {
		return err
	}
	c.clock.pursue(target, frameTime)
	c.clock.at = min(c.clock.at, float64(now)+1+p.ticksIn(hoverdrive.MaxFrameTime))
	for tickOf(p.sim) < uint64(c.clock.at) {
		if err := p.stepAfresh(); err != nil {
			return err
		}
	}
	return nil
}

func (p *predictor) stepAfresh() error {
	c := p.c
	if err := c.control(); err != nil {
		return err
	}
	if err := p.step(false); err != nil {
		return err
	}
	c.release()
	return p.keep()
}

// step runs a substep, and fires what the server will not, or not soon enough.
func (p *predictor) step(replaying bool) error {
	c := p.c
	if err := p.sim.Step(); err != nil {
		return err
	}
	for _, event := range p.sim.Events() {
		fire := !replaying && (event.Kind == hoverdrive.EventThrustChanged || c.roster.byBody[event.Body] == nil)
		if c.own != nil && event.Body == c.own.body && event.Kind != hoverdrive.EventThrustChanged {
			fire = c.ledger.predict(&event, replaying)
		}
		if fire {
			c.events = append(c.events, event)
		}
	}
	return nil
}

// keep adds a frame, if the server sends a state of this tick.
func (p *predictor) keep() error {
	tick := tickOf(p.sim)
	if tick%p.c.offer.Stride != 0 {
		return nil
	}
	for len(p.frames) > 1 && float64(tick-p.frames[0].tick) > p.ticksIn(maxRollback) {
		p.dropFrames(1)
	}
	f := new(frame)
	if last := len(p.spare) - 1; last >= 0 {
		f, p.spare = p.spare[last], p.spare[:last]
	}
	p.frames = append(p.frames, f)
	return f.record(p.c)
}

func (p *predictor) dropFrames(count int) {
	p.spare = append(p.spare, p.frames[:count]...)
	p.frames = append(p.frames[:0], p.frames[count:]...)
	if len(p.frames) > 0 {
		p.c.stick.forget(p.frames[0].tick)
	}
}

// jump starts again from the newest state: on joining, and after either side has stalled.
func (p *predictor) jump(states []*protocol.State, change func() error, target float64) error {
	c, tick := p.c, states[len(states)-1].Tick
	for states[0].Tick < tick {
		states = states[1:]
	}
	c.clock.at = min(max(target, float64(tick)), float64(tick)+p.ticksIn(maxRollback/2))
	c.stick.restart(tick)
	c.ledger.rewind(tick)
	p.dropFrames(len(p.frames))
	p.sim.SetTick(int64(tick))
	err := p.replay(states, change, uint64(c.clock.at), false)
	c.picture.Cut()
	p.fresh = p.fresh[:0]
	return err
}

// reconcile checks states against what was predicted, and rolls back to the first that differs.
func (p *predictor) reconcile(states []*protocol.State, change func() error) error {
	c := p.c
	for len(states) > 0 && states[0].Tick < p.frames[0].tick {
		states = states[1:]
	}
	for ; len(states) > 0; states = states[1:] {
		p.dropFrames(int((states[0].Tick - p.frames[0].tick) / c.offer.Stride))
		if change != nil || p.frames[0].disagrees(c, states[0]) {
			break
		}
		c.stick.acknowledge(states[0].Obeyed)
		p.frames[0].judge(c, states[0])
	}
	if len(states) == 0 && change == nil {
		return nil
	}
	now, before := tickOf(p.sim), p.whereabouts()
	err := c.picture.Correct(func() error {
		if err := p.sim.Restore(&p.frames[0].snapshot); err != nil {
			return err
		}
		c.ledger.rewind(tickOf(p.sim))
		p.dropFrames(len(p.frames))
		return p.replay(states, change, now, true)
	})
	if len(p.fresh) > 0 {
		c.picture.Cut(p.fresh...)
		p.fresh = p.fresh[:0]
	}
	c.meter.replays++
	c.meter.moved(before.gapTo(p.whereabouts()))
	return err
}

// replay runs from the Sim's tick, which is one that has states, to a later one, with the
// player's inputs and the server's states as they come due.
func (p *predictor) replay(states []*protocol.State, change func() error, until uint64, measured bool) error {
	c := p.c
	if change != nil {
		if err := change(); err != nil {
			return err
		}
		c.roster.findZones()
	}
	var repeated uint32 // the number of the last command
	for {
		tick := tickOf(p.sim)
		if err := p.keep(); err != nil {
			return err
		}
		for ; len(states) > 0 && states[0].Tick == tick; states = states[1:] {
			p.dropFrames(len(p.frames) - 1)
			c.stick.acknowledge(states[0].Obeyed)
			if repeated = 0; measured {
				p.frames[0].judge(c, states[0])
			}
			if err := p.correct(p.frames[0], states[0]); err != nil {
				return err
			}
		}
		repeated = p.repeat(repeated)
		if tick >= until {
			c.release()
			return nil
		}
		if err := p.step(true); err != nil {
			return err
		}
	}
}

// repeat does what the player did before this tick. A command that the server has not
// yet obeyed is only late, so it is done again at once.
func (p *predictor) repeat(repeated uint32) uint32 {
	s, craft, tick := &p.c.stick, p.c.Craft(), tickOf(p.sim)
	if craft == nil {
		return repeated
	}
	for _, command := range s.commands {
		if command.Number > repeated && command.Tick <= tick {
			_ = command.Apply(craft) // its value was read from a craft
			repeated = command.Number
		}
	}
	craft.SetInput(s.inputAt(tick))
	return repeated
}

// correct gives the Sim, which is at a frame, the parts of a state that differ.
func (p *predictor) correct(f *frame, state *protocol.State) error {
	r := &p.c.roster
	var moves []*protocol.Body
	changed, moved := false, map[uint32]bool{}
	for i := range state.Bodies {
		b := &state.Bodies[i]
		e := r.find(b.ID)
		if !r.moves(e) {
			continue
		}
		motion, drive := f.differences(p.c, e, b)
		if !e.known {
			e.known, p.fresh = true, append(p.fresh, e.body)
		}
		if motion {
			moves, moved[b.ID] = append(moves, b), true
		}
		if changed = changed || motion || drive; motion || drive {
			if err := r.setDrive(e, b); err != nil {
				return err
			}
		}
	}
	if !changed {
		return nil
	}
	moves = f.withRiders(moves, moved)
	carriersFirst(moves)
	var err error
	for _, b := range moves {
		err = cmp.Or(err, r.place(r.find(b.ID), b))
	}
	return cmp.Or(err, f.record(p.c))
}

// whereabouts is where the player's craft is, in its zone and in the world.
type whereabouts struct {
	protocol.Body
	world physics.State
}

func (p *predictor) whereabouts() whereabouts {
	if craft := p.c.Craft(); craft != nil {
		return whereabouts{p.c.roster.read(p.c.own), craft.State()}
	}
	return whereabouts{}
}

// gapTo is how far a correction has moved the craft. A respawn is none.
func (w whereabouts) gapTo(other whereabouts) float64 {
	gap := w.Position.Sub(other.Position).Len()
	if w.Carrier != other.Carrier {
		gap = w.world.Position.Sub(other.world.Position).Len()
	}
	if w.ID != other.ID || w.Drive.Resets != other.Drive.Resets || math.IsNaN(gap) || gap < exactly.position {
		return 0
	}
	return gap
}
