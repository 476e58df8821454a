package hoverdrive

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// LocalState is a body's state in its zone, from the carrier's origin, in its axes and
// against its motion. Outside any zone it is the state in the world. This is the form
// in which to interpolate a body, or to send it over a network.
func (s *Sim) LocalState(body physics.BodyID) (physics.State, ZoneID, error) {
	own, err := s.FrameOf(body)
	z := s.zoneAround(body)
	if z == nil {
		return own.State, 0, err
	}
	frame, _ := s.FrameOf(z.Carrier) // a zone that was found has one
	o := s.findOccupant(body)
	if o == nil || o.zone != z.ID || !o.carried {
		return frame.ToLocal(own.State, own.CenterOfMass), z.ID, nil
	}
	arm := centerOf(&own.State, own.CenterOfMass).Sub(centerOf(&frame.State, frame.CenterOfMass))
	relative := z.relative(o, twistOf(&own.State), arm, s.dt)
	return frame.into(&own.State, relative.Velocity, relative.Spin), z.ID, nil
}

// SetLocalState is the inverse of LocalState, for a correction from another process. It
// fires no event and no kick, and the bodies in a carrier's zones are not given its
// change of motion: set a carrier first, and then what rides it.
func (s *Sim) SetLocalState(body physics.BodyID, id ZoneID, local physics.State) error {
	own, err := s.FrameOf(body)
	if err == nil {
		own.State, err = s.fromZone(body, id, local, own.CenterOfMass)
	}
	if err == nil {
		err = s.setState(body, own.State)
	}
	if err != nil {
		return fmt.Errorf("set local state: %w", err)
	}
	for i := range s.zones {
		if z := &s.zones[i]; z.Carrier == body {
			z.opening = twistOf(&own.State)
			z.Assumed, z.Actual = z.opening, z.opening
		}
	}
	if motion, _ := s.world.Motion(body); motion == physics.MotionDynamic {
		o := s.occupant(body)
		o.zone, o.carrier, o.carried, o.pressed = id, 0, id != 0, mgl64.Vec3{}
		if z := s.findZone(id); z != nil {
			o.carrier, s.anyInZone = z.Carrier, true
		}
		o.volumes = s.AppendVolumesOf(o.volumes[:0], body)
		if c := s.CraftOf(body); c != nil {
			c.nearby.outside = false
		}
	}
	return nil
}

func (s *Sim) setState(body physics.BodyID, state physics.State) error {
	if c := s.CraftOf(body); c != nil {
		before := c.State().Velocity
		defer func() { c.freeFall = c.freeFall.Add(c.State().Velocity.Sub(before)) }()
	}
	return s.world.SetState(body, state)
}

func (s *Sim) fromZone(body physics.BodyID, id ZoneID, local physics.State, center mgl64.Vec3) (physics.State, error) {
	if id == 0 {
		return local, nil
	}
	z := s.findZone(id)
	if z == nil {
		return local, stale("zone", uint64(id))
	}
	if motion, _ := s.world.Motion(body); motion != physics.MotionDynamic || z.Carrier == body {
		return local, fmt.Errorf("%v cannot be in zone %d: it is its carrier, or is not dynamic", body, id)
	}
	if err := checkState(&local); err != nil {
		return local, err
	}
	frame, _ := s.FrameOf(z.Carrier) // a zone that was found has one
	state := frame.ToWorld(local, center)
	arm := centerOf(&state, center).Sub(centerOf(&frame.State, frame.CenterOfMass))
	back := turnBy(z.Assumed.Spin.Mul(-s.dt))
	state.Velocity = z.Assumed.Velocity.Add(back.Rotate(frame.Rotation.Rotate(local.Velocity))).Add(arm.Sub(back.Rotate(arm)).Mul(1 / s.dt))
	state.Spin = z.Assumed.Spin.Add(frame.Rotation.Rotate(local.Spin))
	return state, nil
}
