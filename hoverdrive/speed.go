package hoverdrive

import "math"

// limitSpeed trims the drive's change to a velocity, so that it passes neither the
// limit nor the speed that the craft has anyway. It shortens the result instead of
// cutting thrust, so a craft at the limit still steers.
func limitSpeed(velocity, change vec, limitSquared float64) vec {
	next := velocity.Add(change)
	most, square := atLeast(velocity.Dot(velocity), limitSquared), next.Dot(next)
	if square <= most {
		return change
	}
	return next.Times(math.Sqrt(most / square)).Sub(velocity)
}

// shortening makes drag, grip and brakes act no harder than they do at the limit.
func (s *substep) shortening() float64 {
	if s.speed <= s.limit {
		return 1
	}
	return s.limit / s.speed
}

// bleedLoss is the part of the velocity that bleeds away in a substep. The excess E
// over the limit follows, exactly,
//
//	dE/dt = -(base + factor * E) * E
func (t *tuning) bleedLoss(s *substep) float64 {
	excess := s.speed - s.limit
	if excess <= 0 {
		return 0
	}
	span := t.dt - t.bleed.loss*t.bleed.lead // (1 - exp(-base dt)) / base
	left := excess * (1 - t.bleed.loss) / (1 + t.Bleed.Factor*excess*span)
	return (excess - left) / s.speed
}

// aerodynamicLift acts along the craft's own up axis:
//
//	lift * clamp(forward speed / (max_speed * full_lift_at), 0, 1) * g * air density
func (d *Drive) aerodynamicLift(s *substep) {
	if t := d.tuning; t.Aero.Lift != 0 {
		s.own.Y += t.Aero.Lift * clamp(-s.relative.Z/(t.MaxSpeed*t.Aero.FullLiftAt), 0, 1) * s.g * s.airDensity
	}
}
