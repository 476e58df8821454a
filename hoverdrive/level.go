package hoverdrive

import "math"

const (
	// integralBand is the tilt under which the integral gathers.
	integralBand = 2 * math.Pi / 180
	// groundSpinResponse, in 1/s, smooths the turning of a ground made of flat facets.
	groundSpinResponse = 12
)

// levelGains are a PID's, made implicit for one rate.
type levelGains struct {
	p, i, d     float64
	maxIntegral float64
}

// gains adds some damping to the settings' own. With the tilt and its rate read part
// of the way into the substep, the loop is stable however high the gains are.
func (l *LevelSettings) gains(damping, dt float64) levelGains {
	p, i, d := l.Strength*l.P, l.Strength*l.I, l.Strength*l.D+damping
	ahead := (p + i*dt) * dt * foresight((p+i*dt)*dt*dt)
	scale := 1 / (1 + (ahead+d*implicitness(d*dt))*dt)
	gains := levelGains{p: p * scale, i: i * scale, d: (d + ahead) * scale}
	if i > 0 {
		gains.maxIntegral = min(2*integralBand*p/i, maxMagnitude)
	}
	return gains
}

// autoLevel turns the craft's up axis toward the ground's normal, or away from
// gravity. It reports whether it acted.
func (d *Drive) autoLevel(s *substep, gains *levelGains) bool {
	t, memory := d.tuning, &d.state.Level
	onGround := d.state.Grounded && t.Level.AlignToGround
	if t.Level.Strength == 0 || !onGround && !s.hasGravity() {
		*memory = LevelState{}
		return false
	}
	wanted, spin := s.sky, s.spin
	if onGround {
		wanted, spin = s.normal, spin.Sub(d.groundSpin(s))
	} else {
		vec{}.Store(&memory.Normal)
		vec{}.Store(&memory.GroundSpin)
	}
	tilt := tiltTo(wanted)
	integral := vec{X: memory.PitchIntegral, Z: memory.RollIntegral}
	if tilt.Dot(tilt) < integralBand*integralBand {
		integral = integral.Plus(t.dt, tilt).Within(gains.maxIntegral)
		memory.PitchIntegral, memory.RollIntegral = integral.X, integral.Z
	}
	if wanted.Y < overturned || memory.Stuck != 0 {
		tilt = tilt.Times(d.rightingEffort(spin.Dot(tilt.Unit()), wanted.Y))
	}
	s.angular.X += gains.p*tilt.X + gains.i*integral.X - gains.d*spin.X
	s.angular.Z += gains.p*tilt.Z + gains.i*integral.Z - gains.d*spin.Z
	return true
}

// tiltTo is the rotation, about a level axis of the craft, that takes its up to a
// unit vector.
func tiltTo(wanted vec) vec {
	axis := vec{X: wanted.Z, Z: -wanted.X}
	square := axis.Dot(axis)
	switch {
	case wanted.Y > 0.98: // the series of asin(x)/x, good to 1e-7 here
		return axis.Times(1 + square*(1.0/6+square*(3.0/40+square*(15.0/336))))
	case square < 1e-6: // on its back every way is as short, and a roll is the easiest
		return vec{Z: math.Pi}
	default:
		sine := math.Sqrt(square)
		return axis.Times(math.Atan2(sine, wanted.Y) / sine)
	}
}

// groundSpin is how fast the ground's normal turns under the craft, as in a loop.
func (d *Drive) groundSpin(s *substep) vec {
	t, memory := d.tuning, &d.state.Level
	normal, spin := s.axes.Apply(s.normal), vecOf(&memory.GroundSpin)
	turning := vecOf(&memory.Normal).Cross(normal).Times(t.rate)
	spin = flush(spin.Plus(t.groundSpin.loss, turning.Sub(spin)))
	normal.Store(&memory.Normal)
	spin.Store(&memory.GroundSpin)
	return s.axes.Local(spin)
}

// overturned is the cosine of the tilt beyond which a craft may be lying on its hull.
const overturned = 0.5

// rightingEffort multiplies the tilt of a craft that lies overturned and cannot move.
// The smaller a hull, the more angular acceleration it takes to tip it over its edge.
func (d *Drive) rightingEffort(progress, upright float64) float64 {
	const (
		patience = 0.25 // s
		growth   = 3    // 1/s
		longest  = 3    // s
		still    = 0.05 // rad/s
		tipping  = 3    // rad/s
	)
	stuck, dt := &d.state.Level.Stuck, d.tuning.dt
	switch {
	case upright >= overturned:
		*stuck = 0
	case math.Abs(progress) < still:
		*stuck = atMost(*stuck+dt, longest)
	case math.Abs(progress) > tipping:
		*stuck = atLeast(*stuck-4*dt, 0)
	}
	return math.Exp(growth * atLeast(*stuck-patience, 0))
}
