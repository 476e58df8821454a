package hoverdrive

import (
	"cmp"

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
