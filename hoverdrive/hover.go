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
	perThrust := 0.5 / s.g
	points := d.tuning.points
	probes := d.probes[:len(points)]
	for i := range probes {
		probes[i].thrust = atMost(probes[i].push*points[i].perShare*perThrust, 1)
	}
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

// pushPoints solves the points nearer than reach together, and returns their heave.
// The spring and the damper each read v some way into the substep, as it will be
// after every acceleration, their own included.
func (d *Drive) pushPoints(s *substep, hits []physics.Hit, weight, reach float64) float64 {
	t, height := d.tuning, d.state.TargetHeight
	stiffness := s.g * t.Stiffness / height
	ahead := stiffness * t.dt * foresight(stiffness*t.pointGain*t.dt*t.dt)
	limit, gain, spinGain := t.MaxLiftG*s.g, s.acceleration(), s.angular

	springs := s.springsFor(t.points)
	points, probes, hits := t.points[:len(springs)], d.probes[:len(springs)], hits[:len(springs)]
	for i := range springs {
		p, m := &probes[i], &points[i]
		if p.body == 0 || p.distance >= reach {
			springs[i] = spring{}
			continue
		}
		share := m.share
		if len(t.Surfaces) > 0 {
			share *= t.rule(p.surface).Force
		}
		damping := s.dampingOn(t, i, t.Damping)
		lever := m.arm.Cross(p.normal)
		v := p.normal.Dot(s.velocity) + lever.Dot(s.spin) - velocityAlong(&hits[i])
		a := p.normal.Dot(gain) + lever.Dot(spinGain)
		response := (ahead + damping*t.pointImplicitness) * t.dt
		springs[i].bias = share * (weight + stiffness*(height-p.distance) - (ahead+damping)*v - response*a)
		springs[i].weight = share * response * atLeast(p.normal.Y, 0)
		springs[i].limit = m.share * limit
	}
	solveSprings(springs, points)
	for i := range springs {
		probes[i].push = springs[i].push
	}
	heave, moment := totalPush(springs, points)
	s.own.Y += heave
	s.angular = s.angular.Add(t.mobility.Apply(moment))
	return heave
}

// moveHeight lets lift move the target height, for the next substep's rays.
func (d *Drive) moveHeight() {
	if t, lift := d.tuning, d.state.Input.Lift; lift != 0 {
		d.state.TargetHeight = clamp(d.state.TargetHeight+lift*t.HeightRate*t.dt, t.minHeight, t.maxHeight)
	}
}
