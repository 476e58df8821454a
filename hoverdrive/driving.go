package hoverdrive

import "math"

// driveOnGround is hover mode's throttle, strafe, drag and grip. They act along the
// ground while grounded, and level with the horizon otherwise.
func (d *Drive) driveOnGround(s *substep) {
	t := d.tuning
	up, forward, right := d.drivingPlane(s)
	control := d.airControl()
	throttle, strafe := d.thrust()
	throttle, strafe = throttle*control, strafe*control

	// Work in the plane, as (right, up, forward), and leave up to the hover points.
	outside := s.acceleration()
	v := vec{X: s.relative.Dot(right), Z: s.relative.Dot(forward)}
	a := vec{X: outside.Dot(right), Z: outside.Dot(forward)}
	drag, grip := d.dragAndGrip(s, v.X, control)
	change := vec{
		X: strafe*t.dt + grip.change(v.X, a.X+strafe),
		Z: throttle*t.dt + drag.change(v.Z, a.Z+throttle),
	}
	climb := s.relative.Dot(up)
	change = limitSpeed(v.Plus(t.dt, a), change, s.limit*s.limit-climb*climb).Times(t.rate)

	s.surge = change.Z
	s.own = s.own.Plus(change.X, right).Plus(change.Z, forward)
	if s.speed > s.limit {
		s.own = s.own.Plus(-t.bleedLoss(s)*t.rate, s.relative)
	}
}

func (d *Drive) drivingPlane(s *substep) (up, forward, right vec) {
	switch {
	case d.state.Grounded:
		up = s.normal
	case s.hasGravity():
		up = s.sky
	default:
		up = vec{Y: 1}
	}
	// Right is the nose crossed with up, unless the nose points straight up or down.
	if right = (vec{X: up.Y, Y: -up.X}).Unit(); right == (vec{}) {
		right = vec{X: 1}
	}
	return up, up.Cross(right), right
}

func (d *Drive) airControl() float64 {
	if d.state.Grounded {
		return 1
	}
	return d.tuning.AirControl
}

// thrust is the acceleration that throttle and strafe ask for. It sets DriveThrust.
func (d *Drive) thrust() (throttle, strafe float64) {
	t, in := d.tuning, &d.state.Input
	throttle, strafe = in.Throttle*t.Acceleration, in.Strafe*t.StrafeAcceleration
	if in.Throttle < 0 {
		throttle *= t.Reverse
	}
	if d.state.Boosting {
		throttle *= t.Boost.Acceleration
	}
	asked := math.Abs(throttle)
	if strafe != 0 {
		asked = math.Sqrt(throttle*throttle + strafe*strafe)
	}
	if full := t.Acceleration * t.Boost.Acceleration; asked < full {
		d.state.DriveThrust = asked / full
	} else {
		d.state.DriveThrust = oneIf(asked > 0)
	}
	return throttle, strafe
}

// dragAndGrip are the decays of forward and of sideways velocity.
func (d *Drive) dragAndGrip(s *substep, slide, control float64) (forward, sideways decay) {
	t, in := d.tuning, &d.state.Input
	drag, grip := t.Drag, t.LateralGrip*control
	if in.Brake {
		drag *= t.AirBrake
	}
	if in.Drift {
		grip *= t.Drift.Grip
	}
	if slide*in.Strafe >= 0 {
		grip *= 1 - math.Abs(in.Strafe)
	}
	scale := d.surfaceDrag() * s.shortening()
	if scale == 1 && drag == t.Drag && grip == t.LateralGrip {
		return t.drag, t.grip
	}
	return decayOver(drag*scale, t.dt), decayOver((drag+grip)*scale, t.dt)
}

// yaw brings the rate of turn toward what the input asks for. Right is negative.
func (d *Drive) yaw(s *substep) {
	t, in := d.tuning, &d.state.Input
	rate := -in.Turn * t.TurnRate * d.airControl()
	if in.Drift {
		rate *= t.Drift.Turn
	}
	s.angular.Y += t.approach(rate, s.spin.Y)
}

// approach is the angular acceleration that takes a spin toward a rate at TurnResponse.
func (t *tuning) approach(rate, spin float64) float64 { return (rate - spin) * t.turn.loss * t.rate }
