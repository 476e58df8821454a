package hoverdrive

import "github.com/hoverkit/hoverkit/physics"

// hover holds the craft up. Each point with a hit pushes along the craft's up axis:
//
//	compression  = (height - distance) / height
//	acceleration = share * (g * (1 + stiffness * compression) - damping * v) * force scale
func (d *Drive) hover(s *substep, hits []physics.Hit) {
	if d.state.GroundedPoints == 0 {
		return
	}
	d.pushPoints(s, hits, s.weight, maxMagnitude)
}

// cushion keeps a flying craft off the ground: hover without the weight, and only
// below the target height. It lets go when the pilot means to land.
func (d *Drive) cushion(s *substep, hits []physics.Hit) {
	t, lift := d.tuning, d.state.Input.Lift
	legsDown := len(t.legs) > 0 && d.state.GearDown
	// A craft that the cushion has brought to rest sits at its very edge.
	const faint = 1e-3 // m/s²
	if d.state.GroundedPoints > 0 && lift >= 0 && !legsDown && d.pushPoints(s, hits, 0, d.state.TargetHeight) > faint {
		d.state.Hold = HoldState{}
	}
	thrust := clamp(0.5*t.Flight.Antigravity+0.5*lift, 0, 1)
	for i := range t.points {
		d.probes[i].thrust = thrust
	}
}

// pointLaw is the points' formula for one gravity and height, made implicit: the spring and
// the damper each read v some way into the substep, as it will be after every acceleration,
// their own included. So for each unit of share,
//
//	push = weight + stiffness (height - distance) - resistance v - response dv/dt
type pointLaw struct {
	tuning             *tuning
	g, height, damping float64

	stiffness, resistance, response float64
}

// fit reuses the last craft's law if it can.
func (law *pointLaw) fit(t *tuning, g, height, damping float64) {
	if law.tuning == t && law.g == g && law.height == height && law.damping == damping {
		return
	}
	stiffness := g * t.Stiffness / height
	ahead := stiffness * t.dt * foresight(stiffness*t.pointGain*t.dt*t.dt)
	*law = pointLaw{t, g, height, damping, stiffness, ahead + damping, (ahead + damping*t.pointImplicitness) * t.dt}
}

// pushPoints solves the points nearer than reach together, and returns their heave.
func (d *Drive) pushPoints(s *substep, hits []physics.Hit, weight, reach float64) float64 {
	t := d.tuning
	damping := t.Damping
	for i := range min(len(s.under), len(t.points)) {
		damping = s.dampingOn(t, i, damping)
	}
	s.law.fit(t, s.g, d.state.TargetHeight, damping)
	springs := d.pointSprings(s, hits, weight, reach)
	solveSprings(springs, t.points)

	var heave, pitch, roll float64
	points, probes := t.points[:len(springs)], d.probes[:len(springs)]
	for i := range springs {
		push, m := springs[i].push, &points[i]
		heave, pitch, roll = heave+push, pitch-push*m.arm.Z, roll+push*m.arm.X
		probes[i].push, probes[i].thrust = push, atMost(push*m.perShare*s.perThrust, 1)
	}
	s.own.Y += heave
	s.angular = s.angular.Plus(pitch, t.mobility.X).Plus(roll, t.mobility.Z)
	return heave
}

func (d *Drive) pointSprings(s *substep, hits []physics.Hit, weight, reach float64) []spring {
	t, law := d.tuning, &s.law
	// The terms in v and dv/dt are those of one rigid motion, so they are gathered once.
	s.resisted.linear = s.velocity.Times(law.resistance).Plus(law.response, s.acceleration())
	s.resisted.angular = s.spin.Times(law.resistance).Plus(law.response, s.angular)

	springs := s.springsFor(t.points)
	points, probes, hits := t.points[:len(springs)], d.probes[:len(springs)], hits[:len(springs)]
	for i := range springs {
		p, m, out := &probes[i], &points[i], &springs[i]
		if p.body == 0 || p.distance >= reach {
			*out = spring{}
			continue
		}
		push := weight + law.stiffness*(law.height-p.distance) - p.normal.Dot(s.resisted.linear.Add(s.resisted.angular.Cross(m.arm)))
		if s.groundMoves {
			push += law.resistance * velocityAlong(&hits[i])
			if len(s.under) > 0 && s.under[i].Kinematic { // it is already at the end of the substep
				push -= (law.resistance - law.response*t.rate) * p.normal.Dot(s.groundGain)
			}
		}
		out.bias, out.weight, out.limit = m.share*push, m.share*law.response*atLeast(p.normal.Y, 0), m.share*t.MaxLiftG*law.g
	}
	if len(t.Surfaces) > 0 {
		for i := range springs {
			scale := t.rule(probes[i].surface).Force
			springs[i].bias, springs[i].weight = scale*springs[i].bias, scale*springs[i].weight
		}
	}
	return springs
}

// moveHeight lets lift move the target height, for the next substep's rays.
func (d *Drive) moveHeight() {
	if t, lift := d.tuning, d.state.Input.Lift; lift != 0 {
		d.state.TargetHeight = clamp(d.state.TargetHeight+lift*t.HeightRate*t.dt, t.minHeight, t.maxHeight)
	}
}
