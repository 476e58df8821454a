package hoverdrive

import "github.com/hoverkit/hoverkit/physics"

// Altitude hold is critically damped at holdRate, and learns a steady push at twice that.
const (
	holdRate     = 3                    // 1/s
	maxHoldPush  = 20 * standardGravity // the most that it learns, so that it cannot wind up against a ceiling
	minHoldBrake = 0.1                  // 1/s; a weaker brake would never end a climb, so holdRate stands in
	// steepestTerrain is the cosine of the steepest slope that HoldGround anticipates.
	steepestTerrain = 0.3
)

// holdAltitude returns the change in the rate of climb for this substep. The held
// height starts at the craft's own and coasts as the brake, which takes loss of a
// velocity each substep, would let the craft coast.
func (d *Drive) holdAltitude(s *substep, hits []physics.Hit, loss float64) float64 {
	t, hold := d.tuning, &d.state.Hold
	response := decayOver(2*holdRate, t.dt).loss
	climb, up := s.relative.Dot(s.sky), s.axes.Apply(s.sky)
	if last := vecOf(&hold.Up); last == (vec{}) {
		*hold = HoldState{Climb: climb}
	} else {
		// Round a planet the last substep's move was a chord, level at its middle.
		climb = s.axes.Apply(s.relative).Dot(last.Add(up)) / 2
		hold.Error += (climb - hold.Climb) * t.dt
		hold.Push = clamp(hold.Push+response*(climb-hold.Expected)*t.rate, -maxHoldPush, maxHoldPush)
	}
	up.Store(&hold.Up)

	wanted := hold.Climb
	if d.followsTerrain() {
		wanted += d.followTerrain(s, &hits[len(d.probes)])
	}
	wanted -= clamp(holdRate/2.0*hold.Error, -s.limit, s.limit)

	if t.Flight.Brake < minHoldBrake {
		loss += decayOver(holdRate, t.dt).loss
	}
	coast := -atMost(loss, 1) * hold.Climb
	hold.Climb = flush(vec{Y: hold.Climb + coast}).Y
	change := coast + response*(wanted-climb)
	hold.Expected = climb + change
	return change - hold.Push*t.dt
}

// followTerrain measures the hold's error against the ground, and returns the rate at
// which the ground rises under the craft. Over nothing, the craft keeps its level.
func (d *Drive) followTerrain(s *substep, hit *physics.Hit) float64 {
	hold := &d.state.Hold
	if !hit.Found() {
		hold.Clearance = 0
		return 0
	}
	if hold.Clearance == 0 {
		hold.Clearance = hit.Distance
	} else {
		hold.Clearance = atLeast(hold.Clearance+hold.Climb*d.tuning.dt, 1e-3)
	}
	hold.Error = hit.Distance - hold.Clearance
	normal := s.axes.Local(vecOf(&hit.Normal))
	rise := velocityAlong(hit) - s.relative.Across(s.sky).Dot(normal)
	return clamp(rise/atLeast(normal.Dot(s.sky), steepestTerrain), -s.limit, s.limit)
}
