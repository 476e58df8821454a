package hoverdrive

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// occupant is what the Sim knows of a dynamic body's place among zones and volumes.
type occupant struct {
	body    physics.BodyID
	zone    ZoneID
	carrier physics.BodyID
	carried bool       // the zone carried it through the last substep
	pressed mgl64.Vec3 // the normal along which a contact pushed it then, in a dynamic zone
	volumes []VolumeID // in order
}

func (o *occupant) vacant() bool { return o.zone == 0 && len(o.volumes) == 0 }

func (s *Sim) findOccupant(body physics.BodyID) *occupant {
	if index := body.Index(); index < len(s.occupants) && s.occupants[index].body == body {
		return &s.occupants[index]
	}
	return nil
}

// occupant makes the record if need be, replacing that of a body that is gone.
func (s *Sim) occupant(body physics.BodyID) *occupant {
	if body.Index() >= len(s.occupants) {
		s.growOccupants(body.Index() + 1)
	}
	o := &s.occupants[body.Index()]
	if o.body != body {
		*o = occupant{body: body, volumes: o.volumes[:0]}
	}
	return o
}

// growOccupants gives each record room for a few volumes, so that entering one does not allocate.
func (s *Sim) growOccupants(count int) {
	for len(s.occupants) < count {
		s.occupants = append(s.occupants, occupant{volumes: make([]VolumeID, 0, 8)})
	}
}

// sortIntoZones moves bodies into and out of zones, and makes room for every craft's occupant
// record, which the workers then fill in, unless no body has any use for one.
func (s *Sim) sortIntoZones() {
	if len(s.zones) == 0 && len(s.volumes.list) == 0 && s.allVacant() {
		s.occupants, s.anyInZone = s.occupants[:0], false
		return
	}
	if len(s.zones) > 0 || s.anyInZone {
		s.prepareZones()
		s.anyInZone = false
		for body := range s.world.Bodies() {
			if z := s.zoneAround(body); z != nil || s.findOccupant(body) != nil {
				s.moveToZone(s.occupant(body), z)
			}
		}
	}
	s.growOccupants(len(s.byBody))
}

func (s *Sim) allVacant() bool {
	for i := range s.occupants {
		if o := &s.occupants[i]; !o.vacant() && s.world.HasBody(o.body) {
			return false
		}
	}
	return true
}

func (s *Sim) moveToZone(o *occupant, z *zone) {
	var next zoneRecord
	if z != nil {
		next.ID, next.Carrier, s.anyInZone = z.ID, z.Carrier, true
	}
	if next.ID == o.zone {
		return
	}
	if o.zone != 0 {
		s.emit(Event{Kind: EventZoneLeft, Body: o.body, Zone: o.zone, Other: o.carrier})
	}
	if z != nil {
		s.emit(Event{Kind: EventZoneEntered, Body: o.body, Zone: z.ID, Other: z.Carrier})
	}
	o.zone, o.carrier, o.carried, o.pressed = next.ID, next.Carrier, false, mgl64.Vec3{}
	if c := s.CraftOf(o.body); c != nil {
		c.drive.ChangeFrame()
	}
}

// carryCargo gives zones and volumes their effect on the bodies that are not crafts.
func (s *Sim) carryCargo() (err error) {
	if !s.anyInZone && !s.volumes.reachCargo {
		return nil
	}
	first := len(s.pending)
	s.volumes.reachCargo = s.volumes.anyForAllBodies()
	for body := range s.world.Bodies() {
		if motion, _ := s.world.Motion(body); motion != physics.MotionDynamic || s.CraftOf(body) != nil {
			continue
		}
		state, _ := s.world.State(body) // it is live
		mass, _ := s.world.MassProperties(body)
		o, center := s.occupant(body), centerOf(&state, mass.CenterOfMass)
		if in := s.volumes.visitCargo(o, vecOf(&center), &s.pending); in.count > 0 || o.zone != 0 {
			ride := s.ride(o, s.zoneHolding(body), &in, &state, &mass)
			err = cmp.Or(err, s.world.ApplyForce(body, ride.force, ride.torque))
		}
	}
	for i := first; i < len(s.pending); i++ {
		s.pending[i].Tick = s.tick
	}
	return err
}

// GravityOn is the gravity that a body feels, in m/s² and world axes: its zone's or
// the world's, scaled by the volumes that act on it. It is zero for a stale handle.
func (s *Sim) GravityOn(body physics.BodyID) mgl64.Vec3 {
	frame, err := s.FrameOf(body)
	if err != nil {
		return mgl64.Vec3{}
	}
	return s.baseGravity(s.zoneAround(body), centerOf(&frame.State, frame.CenterOfMass)).Mul(s.InfluenceOn(body).GravityScale)
}

// baseGravity is gravity before any volume scales it.
func (s *Sim) baseGravity(z *zone, point mgl64.Vec3) mgl64.Vec3 {
	if z == nil || !z.HasGravity {
		return s.world.GravityAt(point)
	}
	carrier, _ := s.world.State(z.Carrier) // a zone that was found has one
	return carrier.Rotation.Rotate(mgl64.Vec3{0, -z.Gravity, 0})
}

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
