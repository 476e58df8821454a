package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// track is the picture of one moving body.
type track struct {
	path
	body          physics.BodyID
	before, truth physics.Pose // where it really was at the start and the end of the substep
	offset        offset
	bank          [2]mgl64.Quat // likewise
	resets        uint32
	cutAt         uint64 // the pass in which its path last broke
	pass          uint64 // in which it was last visited
}

// revision is a way to bring a track up to date.
type revision uint8

const (
	advance revision = iota // by a substep
	absorb                  // a correction
	restart                 // from where the body is
)

func (p *Picture) find(body physics.BodyID) *track {
	if body == 0 || body.Index() < 0 || body.Index() >= len(p.tracks) || p.tracks[body.Index()].body != body {
		return nil
	}
	return &p.tracks[body.Index()]
}

// truth is where a body really is. The pose of a missing one is the world's.
func (p *Picture) truth(body physics.BodyID) (physics.Pose, bool) {
	if !p.world.HasBody(body) {
		return physics.Pose{Rotation: mgl64.QuatIdent()}, false
	}
	state, _ := p.world.State(body)
	return state.Pose(), true
}

func (p *Picture) resets(body physics.BodyID) uint32 {
	if craft := p.sim.CraftOf(body); craft != nil {
		return craft.DriveState().Resets
	}
	return 0
}

// frame is a carrier's track, or a still one for the world or a static carrier.
func (p *Picture) frame(carrier physics.BodyID) *track {
	if t := p.find(carrier); t != nil {
		return t
	}
	return &stillFrame
}

var stillFrame = func() track {
	origin := physics.Pose{Rotation: mgl64.QuatIdent()}
	return track{path: path{from: origin, to: origin}, before: origin, truth: origin}
}()

// show is where to draw something that rides this carrier.
func (t *track) show(truth physics.Pose, by offset) physics.Pose {
	if by == (offset{}) && t.to == t.truth {
		return truth
	}
	return t.to.Mul(by.apply(t.truth.Local(truth)))
}

func (p *Picture) visitAll(how revision) {
	p.pass++
	for body := range p.world.Bodies() {
		p.visit(body, how)
	}
}

// visit updates a body's carrier, and then the body.
func (p *Picture) visit(body physics.BodyID, how revision) {
	if motion, _ := p.world.Motion(body); motion == physics.MotionStatic {
		return
	}
	for len(p.tracks) <= body.Index() {
		p.tracks = append(p.tracks, track{})
	}
	if p.tracks[body.Index()].pass == p.pass {
		return
	}
	p.tracks[body.Index()].pass = p.pass
	if _, carrier := p.sim.ZoneOf(body); carrier != 0 {
		p.visit(carrier, how)
	}
	t := &p.tracks[body.Index()]
	if t.body != body || t.resets != p.resets(body) {
		t.body, how = body, restart
	}
	p.update(t, how)
}

func (p *Picture) update(t *track, how revision) {
	truth, _ := p.truth(t.body)
	bank := mgl64.QuatIdent()
	if craft := p.sim.CraftOf(t.body); craft != nil {
		bank = craft.Bank()
	}
	_, carrier := p.sim.ZoneOf(t.body)
	if how == absorb { // the frame changes with the next substep, as the path on show is in the old one
		carrier = t.carrier
	}
	frame := p.frame(carrier)
	if how == advance && frame.body != 0 && frame.cutAt == p.pass {
		how = restart // it has jumped with its carrier
	}
	switch how {
	case restart:
		t.offset, t.bank, t.resets = offset{}, [2]mgl64.Quat{bank, bank}, p.resets(t.body)
		t.cut(frame.show(truth, offset{}))
		t.truth, t.cutAt = truth, p.pass
	case absorb:
		t.offset = offsetBetween(frame.truth.Local(truth), frame.to.Local(t.to))
	case advance:
		if carrier != t.carrier { // the same gap, seen from the new frame
			t.offset = offsetBetween(frame.before.Local(t.truth), frame.from.Local(t.to))
		}
		t.offset, t.bank = t.offset.faded(math.Exp(-OffsetDecay*p.sim.Dt())), [2]mgl64.Quat{t.bank[1], bank}
		t.extend(frame.show(truth, t.offset))
	}
	t.before, t.truth, t.carrier = t.truth, truth, carrier
}
