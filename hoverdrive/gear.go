package hoverdrive

import (
	"math"

	"github.com/hoverkit/hoverkit/physics"
)

const (
	gearTime    = 1   // s to raise or lower
	dockTime    = 0.5 // s at rest
	dockSpeed   = 0.1 // m/s
	undockSpeed = 0.5 // m/s
)

// standing reports whether any leg was in contact when the gear last looked.
func (d *Drive) standing() bool { return len(d.tuning.legs) > 0 && d.state.Gear.Planted != 0 }

// landingGear moves the gear, and stands the craft on the legs that reach the ground.
func (d *Drive) landingGear(s *substep, hits []physics.Hit) {
	t, gear := d.tuning, &d.state.Gear
	move := t.dt / gearTime
	gear.Extension += clamp(oneIf(d.state.GearDown)-gear.Extension, -move, move)

	first := len(t.points)
	deck := d.probes[first].body
	if d.findFeet(s, hits[first:]); len(s.feet) > 0 {
		d.stand(s, s.feet)
	}
	for i := range s.feet {
		if f := &s.feet[i]; f.compression >= 0 {
			d.probes[first+f.index].push = f.leg.push - f.adhesion
			d.dragAnchor(s, f)
		}
	}
	d.dock(s, deck)
}

// legSpring is a leg's push along the ground's normal, with x its compression and w = 2 pi frequency:
//
//	spring = w² x (1 + progression x / travel)
//	damper = -2 w damping_ratio v, times bump_damping while compressing
//	push   = clamp(spring + damper, 0, max_g 9.81) share
func (t *tuning) legSpring(s *substep, f *foot) spring {
	gear, share := &t.Gear, f.share
	w, x := 2*math.Pi*gear.Frequency, f.compression
	depth := atLeast(x, 0)
	force := w * w * x * (1 + gear.Progression*depth/gear.Travel)
	stiffness := w * w * (1 + 2*gear.Progression*depth/gear.Travel)
	damping := 2 * w * gear.DampingRatio
	if f.compressing {
		damping *= gear.BumpDamping
	}
	damping = atMost(damping, f.maxDamping)

	ahead := stiffness * t.dt * foresight(stiffness*t.legGain*t.dt*t.dt)
	response := (ahead + damping*implicitness(damping*t.legGain*t.dt)) * t.dt
	v, a := f.velocity.Dot(f.normal), f.outside.Dot(f.normal)
	return spring{
		bias:   share * (force - (ahead+damping)*v - response*a),
		weight: share * response,
		limit:  share * atMost(gear.MaxG*standardGravity, t.reboundLimit(s, f)),
	}
}

// reboundLimit is the push beyond which a leg would throw the craft clear of the ground.
// A progressive spring outgrows its damper, so that even critically damped gear would
// hop after it has bottomed out. Gear that is meant to bounce is left alone.
func (t *tuning) reboundLimit(s *substep, f *foot) float64 {
	pull := t.adhesion() - s.acceleration().Dot(f.normal)
	if f.compressing || t.Gear.DampingRatio < 1 || pull <= 0 || f.compression < t.Gear.Travel/8 {
		return math.Inf(1)
	}
	lag := pull * t.dt / 2
	escape := math.Sqrt(lag*lag+2*pull*f.compression) - lag
	return atLeast(pull+(escape-f.velocity.Dot(f.normal))*t.rate, 0)
}

// adhesion is the pull of sticky feet, in m/s².
func (t *tuning) adhesion() float64 { return oneIf(t.Gear.Sticky) * t.Gear.Adhesion * standardGravity }

// dock tracks whether the craft is at rest on every leg.
func (d *Drive) dock(s *substep, lastDeck physics.BodyID) {
	t, state := d.tuning, &d.state
	fastest := math.Inf(1)
	if state.Gear.Planted == 1<<len(t.legs)-1 {
		fastest = 0
		gain := acceleration{s.acceleration(), s.angular}
		for i := range t.legs {
			// A kinematic deck already has the velocity that the foot will end the substep with.
			f := &s.feet[i]
			fastest = max(fastest, min(f.velocity.Length(), f.velocity.Plus(t.dt, gain.at(f.arm)).Length()))
		}
	}
	if state.Gear.Still = atMost(state.Gear.Still+t.dt, dockTime); fastest >= dockSpeed {
		state.Gear.Still = 0
	}
	switch {
	case state.Docked && fastest > undockSpeed:
		state.Docked = false
		s.emit(Event{Kind: EventUndocked, Other: lastDeck})
	case !state.Docked && state.Gear.Still > dockTime-1e-9:
		state.Docked = true
		s.emit(Event{Kind: EventDocked, Other: d.probes[len(t.points)].body})
	}
}
