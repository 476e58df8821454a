package hoverdrive

import "math"

const (
	// footFrequency, in rad/s, is that of the critically damped spring that ties a foot to
	// its anchor. Friction from velocity alone would creep; 1 g stretches this by 7 mm.
	footFrequency = 2 * math.Pi * 6

	stanceRounds = 24
	// After these many rounds the dampers stay chosen and a slack leg stays slack, so that
	// the rounds cannot cycle.
	damperRounds, slackRounds = 2, 6
)

// stand solves every leg's push and every foot's friction together, since friction at a
// foot tips the craft onto its other legs. Each round is one linear system, in which the
// legs and feet that would pass their limits are softened until they do not. Each round is
// implicit, so the answer is stable even if the rounds run out.
func (d *Drive) stand(s *substep, feet []foot) {
	t := d.tuning
	outside := acceleration{s.acceleration(), s.angular}
	for i := range feet {
		outside.push(t, feet[i].arm, feet[i].normal.Times(-feet[i].adhesion))
	}
	for i := range feet {
		f := &feet[i]
		f.outside = outside.at(f.arm)
		f.leg = t.legSpring(s, f)
	}
	for round, settled := 0, false; round < stanceRounds && !settled; round++ {
		solution := t.solveFeet(s, feet)
		settled = true
		for i := range feet {
			settled = t.reviewFoot(s, &feet[i], solution.at(feet[i].arm), round) && settled
		}
	}
	// What the rounds leave over a limit comes off every force alike, which keeps the balance.
	scale := 1.0
	for i := range feet {
		if f := &feet[i]; f.leg.push > f.share*t.Gear.MaxG*standardGravity {
			scale = min(scale, f.share*t.Gear.MaxG*standardGravity/f.leg.push)
		}
	}
	total := acceleration{s.own, s.angular}
	for i := range feet {
		f := &feet[i]
		f.leg.push, f.grip = scale*atLeast(f.leg.push, 0), f.grip.Times(scale)
		total.push(t, f.arm, f.force())
	}
	s.own, s.angular = total.linear, total.angular
}

// force is all that the ground does to the craft through a foot, per unit of mass.
func (f *foot) force() vec { return f.grip.Plus(f.leg.push-f.adhesion, f.normal) }

// anchorPull is the friction that would hold a foot, if the stance accelerated it by gain.
// It also gives how much that falls for each unit of gain.
func (f *foot) anchorPull(dt float64, gain vec) (pull vec, weight float64) {
	stiffness := f.share * f.frequency * f.frequency
	damping := f.share*2*f.frequency + stiffness*dt
	slide := f.velocity.Plus(dt, f.outside.Add(gain)).Across(f.normal)
	return f.stretch.Times(-stiffness).Plus(-damping, slide), damping * dt
}

func (t *tuning) solveFeet(s *substep, feet []foot) acceleration {
	s.stance.reset(&t.inertia)
	for i := range feet {
		f := &feet[i]
		s.stance.add(f.arm, f.normal, f.legFirmness*f.leg.bias, f.legFirmness*f.leg.weight)
		pull, weight := f.anchorPull(t.dt, vec{})
		for _, tangent := range tangents(f.normal) {
			s.stance.add(f.arm, tangent, f.gripFirmness*pull.Dot(tangent), f.gripFirmness*weight)
		}
	}
	return s.stance.solve()
}

// reviewFoot takes a foot's forces from a round's solution, softens it for the next round,
// and reports whether it was already right.
func (t *tuning) reviewFoot(s *substep, f *foot, gain vec, round int) (settled bool) {
	push := f.leg.bias - f.leg.weight*gain.Dot(f.normal)
	pull, _ := f.anchorPull(t.dt, gain)
	f.leg.push, f.grip = f.legFirmness*push, pull.Times(f.gripFirmness)

	// The substep in which a leg turns round must be damped as a rebound.
	speed := f.velocity.Plus(t.dt/2, f.outside.Add(gain)).Dot(f.normal)
	if round < damperRounds && f.compressing != (speed < 0) && math.Abs(speed) > 1e-9 {
		f.compressing = speed < 0
		f.leg = t.legSpring(s, f)
		return false
	}
	leg := 0.0
	if push > 0 && (f.legFirmness > 0 || round < slackRounds) {
		leg = firmness(push, f.leg.limit)
	}
	grip := firmness(pull.Length(), t.Gear.Friction*leg*atLeast(push, 0))
	settled = math.Abs(leg-f.legFirmness) <= 1e-4*leg && math.Abs(grip-f.gripFirmness) <= 1e-4*grip
	f.legFirmness, f.gripFirmness = leg, grip
	return settled
}

// firmness is the part of a force that is within a limit.
func firmness(force, limit float64) float64 {
	if force <= limit {
		return 1
	}
	return limit / force
}

// tangents are two unit vectors square to a unit normal and to each other.
func tangents(normal vec) [2]vec {
	first := vec{X: normal.Y, Y: -normal.X}.Unit()
	if first == (vec{}) {
		first = vec{X: 1}
	}
	return [2]vec{first, first.Cross(normal)}
}
