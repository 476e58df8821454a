package hoverdrive

import "github.com/hoverkit/hoverkit/physics"

// fly is flight mode's antigravity, thrust, brakes and altitude hold.
func (d *Drive) fly(s *substep, hits []physics.Hit) {
	t, in := d.tuning, &d.state.Input
	s.own = s.own.Plus(-t.Flight.Antigravity, s.gravity)
	throttle, strafe := d.thrust()
	thrust := vec{X: strafe, Y: in.Lift * t.Flight.LiftAcceleration, Z: -throttle}

	// Above the limit, a shorter velocity against the same range is the same as the
	// true velocity against a wider range, at a lower rate.
	shortening := s.shortening()
	rate, asked := t.Flight.Brake*shortening, vec{X: in.Strafe, Y: in.Lift, Z: -in.Throttle}.Times(s.limit/shortening)
	if in.Brake {
		rate, asked = rate*t.AirBrake, vec{}
	}
	brake, outside := decayOver(rate, t.dt), s.acceleration()
	v := s.relative.Plus(brake.lead, outside.Add(thrust))
	unwanted := vec{X: beyond(v.X, asked.X), Y: beyond(v.Y, asked.Y), Z: beyond(v.Z, asked.Z)}

	change := thrust.Times(t.dt).Plus(-brake.loss, unwanted)
	bleed := t.bleedLoss(s)
	change = limitSpeed(s.relative.Plus(t.dt, outside), change, s.limit*s.limit).Plus(-bleed, s.relative)
	s.surge = -change.Z * t.rate

	if t.Flight.AltitudeHold != HoldOff && in.Lift == 0 && in.Pitch == 0 && s.hasGravity() && !d.standing() {
		change = change.Across(s.sky).Plus(d.holdAltitude(s, hits, brake.loss+bleed), s.sky)
	} else {
		d.state.Hold = HoldState{}
	}
	s.own = s.own.Plus(t.rate, change)
}

// beyond is how far a velocity lies outside the range from 0 to what is asked.
func beyond(velocity, asked float64) float64 {
	return velocity - clamp(velocity, atMost(asked, 0), atLeast(asked, 0))
}

// steerInFlight commands rates about the craft's own axes. Auto-level waits while
// there is pitch or roll input.
func (d *Drive) steerInFlight(s *substep) {
	t, in := d.tuning, &d.state.Input
	s.angular.Y += t.approach(-in.Turn*t.TurnRate, s.spin.Y)
	if in.Pitch != 0 || in.Roll != 0 || !d.autoLevel(s, &t.flyLevel) {
		d.state.Level = LevelState{}
		s.angular.X += t.approach(in.Pitch*t.Flight.PitchRate, s.spin.X)
		s.angular.Z += t.approach(-in.Roll*t.Flight.RollRate, s.spin.Z)
	}
	s.gyro = t.gyroscopicTorque(s.spin.Plus(t.dt, s.angular))
}

// gyroscopicTorque turns the angular momentum along with the craft, without which a
// roll and a pitch together would make a yaw. It is spin × momentum, taken as a
// finite turn so that the momentum never grows.
func (t *tuning) gyroscopicTorque(spin vec) vec {
	half := spin.Times(t.dt / 2)
	torque := spin.Cross(t.inertia.Apply(spin))
	return torque.Add(half.Cross(torque)).Times(1 / (1 + half.Dot(half)))
}
