package netcode

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
	"github.com/hoverkit/hoverkit/physics"
)

// maxGuess is the longest, in seconds, for which a velocity says where a body goes.
const maxGuess = 0.3

// shown is what an interpolating client knows of a body.
type shown struct {
	samples                []sample // in order of tick
	thrust, reportedThrust float64
}

type sample struct {
	tick uint64
	protocol.Body
}

func (s *shown) search(tick uint64) (int, bool) {
	return slices.BinarySearchFunc(s.samples, tick, func(s sample, tick uint64) int { return cmp.Compare(s.tick, tick) })
}

// between is the state at a tick of a body that has samples.
func (r *roster) between(e *entity, tick uint64) protocol.Body { return r.blend(e, tick, 0) }

func (r *roster) blend(e *entity, tick uint64, depth int) protocol.Body {
	index, found := e.search(tick)
	if found {
		return e.samples[index].Body
	}
	from, dt := e.samples[max(index-1, 0)], r.sim.Dt()
	if index == 0 || index == len(e.samples) || e.samples[index].Drive.Resets != from.Drive.Resets {
		from.State = coast(from.State, min(max((float64(tick)-float64(from.tick))*dt, -maxGuess), maxGuess))
		return from.Body
	}
	to, center := &e.samples[index], r.centerOf(e)
	if from.Carrier != to.Carrier {
		world := r.frameAt(from.Carrier, from.tick, depth).ToWorld(from.State, center)
		from.State = r.frameAt(to.Carrier, from.tick, depth).ToLocal(world, center)
	}
	part := float64(tick-from.tick) / float64(to.tick-from.tick)
	from.State = curve(from.State, to.State, center, part, float64(to.tick-from.tick)*dt)
	from.Carrier, from.Zone = to.Carrier, to.Zone
	a, b := &from.Looks, &to.Looks
	for _, pair := range [...][2]*float64{{&a.Thrust, &b.Thrust}, {&a.DriveThrust, &b.DriveThrust}, {&a.Gear, &b.Gear}, {&a.Roll, &b.Roll}, {&a.Pitch, &b.Pitch}} {
		*pair[0] += (*pair[1] - *pair[0]) * part
	}
	from.Whole = nil // its bank would move in steps
	return from.Body
}

func (r *roster) centerOf(e *entity) mgl64.Vec3 {
	mass, _ := r.sim.World().MassProperties(e.body) // zero if it is gone
	return mass.CenterOfMass
}

// frameAt is a carrier's frame as it was at a tick, or the world's.
func (r *roster) frameAt(carrier uint32, tick uint64, depth int) hoverdrive.Frame {
	e := r.find(carrier)
	if e == nil || depth >= maxNesting/2 {
		return hoverdrive.Frame{}
	}
	frame, _ := r.sim.FrameOf(e.body) // the world's if it is gone
	if len(e.samples) > 0 {
		b := r.blend(e, tick, depth+1)
		frame.State = r.frameAt(b.Carrier, tick, depth+1).ToWorld(b.State, frame.CenterOfMass)
	}
	return frame
}

func coast(s physics.State, seconds float64) physics.State {
	s.Position = s.Position.Add(s.Velocity.Mul(seconds))
	if speed := s.Spin.Len(); speed > 0 {
		s.Rotation = mgl64.QuatRotate(speed*seconds, s.Spin.Mul(1/speed)).Mul(s.Rotation)
	}
	return s
}

// curve goes part of the way between two states that are some seconds apart, on the
// cubic that has both their velocities.
func curve(a, b physics.State, center mgl64.Vec3, part, seconds float64) physics.State {
	lerp := func(a, b mgl64.Vec3) mgl64.Vec3 { return a.Add(b.Sub(a).Mul(part)) }
	if a.Rotation.Dot(b.Rotation) < 0 {
		b.Rotation = b.Rotation.Scale(-1)
	}
	out := physics.State{Rotation: mgl64.QuatNlerp(a.Rotation, b.Rotation, part), Velocity: lerp(a.Velocity, b.Velocity), Spin: lerp(a.Spin, b.Spin)}
	start, end := a.Pose().Transform(center), b.Pose().Transform(center)
	at := lerp(start, end)
	if chord := end.Sub(start); seconds <= maxGuess {
		bow := a.Velocity.Mul(seconds).Sub(chord).Mul(1 - part).Sub(b.Velocity.Mul(seconds).Sub(chord).Mul(part))
		at = at.Add(bow.Mul(part * (1 - part)))
	}
	out.Position = at.Sub(out.Rotation.Rotate(center))
	return out
}
