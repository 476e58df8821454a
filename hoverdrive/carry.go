package hoverdrive

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// A zone carries a body from pose to pose: the body moves on in the carrier's frame,
// that place is mapped through the carrier's next pose, and the force is whatever gets
// it there. This holds the linear, angular, centrifugal and Coriolis terms at once, and
// has none of the drift that they have when applied one by one.

// openZones notes each carrier's motion before the controllers change it.
func (s *Sim) openZones() {
	for i := range s.zones {
		state, _ := s.world.State(s.zones[i].Carrier) // an orphan is about to be dropped
		s.zones[i].opening = twistOf(&state)
	}
}

// prepareZones predicts each carrier's motion over the coming substep. A kinematic one
// does as it was told, and a dynamic one accelerates as it did last time.
func (s *Sim) prepareZones() {
	for i := range s.zones {
		z := &s.zones[i]
		z.frame, _ = s.FrameOf(z.Carrier) // orphans were dropped
		z.center = centerOf(&z.frame.State, z.frame.CenterOfMass)
		z.next = twistOf(&z.frame.State).add(z.Change)
		z.nextTurn = turnBy(z.next.Spin.Mul(s.dt))
	}
}

// closeZones compares the prediction with what came of it.
func (s *Sim) closeZones() {
	dynamic := false
	for i := range s.zones {
		z := &s.zones[i]
		state, _ := s.world.State(z.Carrier)
		z.Assumed, z.Actual = z.next, twistOf(&state)
		if z.Dynamic {
			z.Change, dynamic = z.Actual.sub(twistOf(&z.frame.State)), true
		}
	}
	if !dynamic {
		return
	}
	contacts := s.world.Contacts()
	for i := range contacts {
		for _, body := range [2]physics.BodyID{contacts[i].A, contacts[i].B} {
			if o := s.findOccupant(body); o != nil && o.zone != 0 && contacts[i].Impulse > 0 {
				o.pressed = contacts[i].Normal
			}
		}
	}
}

// relative is a carried body's motion against the carrier, in world axes: the way it
// moved in the carrier's frame over the last substep. It is measured against the motion
// that was assumed, so whatever the carrier did besides is passed on whole, except what
// a contact has passed on already.
func (z *zoneRecord) relative(o *occupant, own twist, arm mgl64.Vec3, dt float64) twist {
	turn := turnBy(z.Assumed.Spin.Mul(dt))
	velocity := turn.Rotate(own.Velocity.Sub(z.Assumed.Velocity)).Add(arm.Sub(turn.Rotate(arm)).Mul(1 / dt))
	if o.pressed == (mgl64.Vec3{}) {
		return twist{velocity, own.Spin.Sub(z.Assumed.Spin)}
	}
	passed := z.Actual.sub(z.Assumed).at(arm).Dot(o.pressed)
	return twist{velocity.Sub(o.pressed.Mul(passed)), own.Spin.Sub(z.Actual.Spin)}
}

// ride is what zones and volumes do to one body in one substep.
type ride struct {
	local         physics.State // in the zone's frame, as are gravity and push
	gravity, push mgl64.Vec3
	toWorld       mgl64.Quat // from those axes, as they will be after the substep
	force, torque mgl64.Vec3 // in the world, on top of its gravity
	freeFall      mgl64.Vec3 // the velocity that gravity and the carrier alone would leave
}

func (s *Sim) ride(o *occupant, z *zone, in *influence, state *physics.State, mass *physics.MassProperties) ride {
	center := centerOf(state, mass.CenterOfMass)
	base := s.baseGravity(z, center)
	gravity, push := in.on(vecOf(&base))
	r := ride{gravity: gravity.Array(), push: push.Array(), freeFall: state.Velocity}
	fall, shove := r.gravity, r.push
	if z != nil {
		z.carry(&r, o, state, mass, s.dt)
		fall, shove = z.nextTurn.Rotate(fall), z.nextTurn.Rotate(shove)
	}
	// What the carrier adds is a difference of large velocities, so it is taken first.
	gained := r.freeFall.Sub(state.Velocity).Add(in.kick.Array())
	r.force = gained.Mul(1 / s.dt).Add(fall.Sub(s.world.GravityAt(center))).Add(shove).Mul(mass.Mass)
	r.freeFall = r.freeFall.Add(fall.Mul(s.dt))
	return r
}

// carry takes a ride into the carrier's frame, and finds the velocity and the torque
// that keep the body moving there as it does now.
func (z *zone) carry(r *ride, o *occupant, state *physics.State, mass *physics.MassProperties, dt float64) {
	arm := centerOf(state, mass.CenterOfMass).Sub(z.center)
	relative := twist{state.Velocity.Sub(z.opening.at(arm)), state.Spin.Sub(z.opening.Spin)}
	if o.carried {
		relative = z.relative(o, twistOf(state), arm, dt)
	}
	o.carried, o.pressed = true, mgl64.Vec3{}

	back := z.frame.Rotation.Conjugate()
	r.local, r.toWorld = z.frame.into(state, relative.Velocity, relative.Spin), z.nextTurn.Mul(z.frame.Rotation)
	r.gravity, r.push = back.Rotate(r.gravity), back.Rotate(r.push)
	r.freeFall = z.next.Velocity.Add(z.nextTurn.Rotate(relative.Velocity)).Add(z.nextTurn.Rotate(arm).Sub(arm).Mul(1 / dt))

	// The angular momentum that the body has in the carrier's frame turns with that frame.
	momentum := func(rotation mgl64.Quat, spin mgl64.Vec3) mgl64.Vec3 {
		return rotation.Rotate(mass.Inertia.Mul3x1(rotation.Conjugate().Rotate(spin)))
	}
	turned := z.nextTurn.Mul(turnBy(relative.Spin.Mul(dt))).Mul(state.Rotation)
	next := z.nextTurn.Rotate(momentum(state.Rotation, relative.Spin)).Add(momentum(turned, z.next.Spin))
	r.torque = next.Sub(momentum(state.Rotation, state.Spin)).Mul(1 / dt)
}

// localise takes what a craft senses into the carrier's frame.
func (z *zone) localise(around *Surroundings, hits []physics.Hit, dynamic []bool) {
	around.InZone = true
	if z.HasAirDensity {
		around.AirDensity = z.AirDensity
	}
	back := z.frame.Rotation.Conjugate()
	for i := range hits {
		hit := &hits[i]
		if !hit.Found() {
			continue
		}
		// A kinematic body has its next velocity already, and a dynamic one has yet to gain it.
		against := twistOf(&z.frame.State)
		if dynamic[i] && hit.Body != z.Carrier {
			against = z.Assumed
		}
		hit.Normal, hit.Velocity = back.Rotate(hit.Normal), back.Rotate(hit.Velocity.Sub(against.at(hit.Point.Sub(z.center))))
		around.Under[i].Pose = z.frame.Pose().Local(around.Under[i].Pose)
	}
}
