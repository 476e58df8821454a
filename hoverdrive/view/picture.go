package view

import (
	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/internal/vec"
	"github.com/hoverkit/hoverkit/physics"
)

// OffsetDecay is the rate, per second, at which the picture catches up with a correction.
const OffsetDecay = 15

// Picture remembers where a Sim's bodies were drawn over the last substep. It never
// changes the Sim, and is no part of its snapshots or its hash.
//
// Its methods take the fraction of that substep to draw, from 0 to 1: after
// [hoverdrive.Sim.Advance], pass [hoverdrive.Sim.Fraction].
type Picture struct {
	sim     *hoverdrive.Sim
	world   *physics.World
	stop    func()
	tracks  []track // by BodyID.Index
	cameras []*Camera
	aims    []*Aim

	tick       int64  // of the Sim, when it was last recorded
	pass       uint64 // counts visits to all the bodies
	correcting bool
}

// NewPicture starts to watch a Sim. It then records each substep, without allocating,
// until it is closed.
func NewPicture(sim *hoverdrive.Sim) *Picture {
	p := &Picture{sim: sim, world: sim.World()}
	p.Cut()
	p.stop = sim.Watch(p.Record)
	return p
}

// Close stops the recording.
func (p *Picture) Close() { p.stop() }

// Pose is where to draw a body. It reports false if there is no such body.
func (p *Picture) Pose(body physics.BodyID, fraction float64) (physics.Pose, bool) {
	truth, alive := p.truth(body)
	if t := p.find(body); alive && t != nil && t.resets == p.resets(body) {
		return p.along(&t.path, fraction, 0), true
	}
	return truth, alive // it is static, new or has just respawned
}

// ModelPose is Pose with a craft's banking and rest pose: where to draw its model.
func (p *Picture) ModelPose(body physics.BodyID, fraction float64) (physics.Pose, bool) {
	pose, alive := p.Pose(body, fraction)
	if craft := p.sim.CraftOf(body); craft != nil {
		bank := craft.Bank()
		if t := p.find(body); t != nil && t.resets == p.resets(body) {
			bank = vec.Slerp(t.bank[0], t.bank[1], clampFraction(fraction))
		}
		pose.Rotation = pose.Rotation.Mul(bank)
	}
	return pose, alive
}

// Correct runs a change to the Sim, such as a rollback and its replay, without moving
// the picture. The difference that it makes to each body becomes an offset in
// position and rotation, in its carrier's frame, which then decays at OffsetDecay.
// A craft that was reset meanwhile jumps instead. It returns the change's error.
func (p *Picture) Correct(change func() error) error {
	if p.correcting {
		return change()
	}
	p.correcting = true
	defer func() {
		p.correcting, p.tick = false, p.sim.Tick()
		p.visitAll(absorb)
		p.cutCameras()
	}()
	return change()
}

// Cut shows bodies where they are now, with no blend from where they were, as after a
// teleport. With none named it cuts all, as after restoring a snapshot. A craft's
// Reset needs no Cut.
func (p *Picture) Cut(bodies ...physics.BodyID) {
	if len(bodies) == 0 {
		p.tick = p.sim.Tick()
		p.visitAll(restart)
	}
	p.pass++
	for _, body := range bodies {
		if t := p.find(body); t != nil && p.world.HasBody(body) {
			p.update(t, restart)
		}
	}
	p.cutCameras()
}

// cutCameras moves each camera whose target has jumped.
func (p *Picture) cutCameras() {
	for _, camera := range p.cameras {
		if target := p.find(camera.target); target != nil && target.cutAt != camera.cutAt {
			camera.advance()
		}
	}
}

// Record takes the Sim as it stands for the end of a substep. Every step does so itself:
// call it only for a Sim that is set and not stepped, as from a server's states, each
// time that its tick has been set one higher.
func (p *Picture) Record() {
	if p.correcting {
		return
	}
	how := advance
	if p.sim.Tick() != p.tick+1 { // the clock was moved
		how = restart
	}
	p.tick = p.sim.Tick()
	p.visitAll(how)
	for _, aim := range p.aims {
		aim.record()
	}
	for _, camera := range p.cameras {
		camera.advance()
	}
}
