package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive/internal/steer"
	"github.com/hoverkit/hoverkit/hoverdrive/internal/vec"
)

// preview is how far ahead, in seconds, the plan is compared with the present to
// find how fast it changes.
const preview = 0.1

// wish asks for the motion that holds the racer's lane at the planned speed.
func (r *Racer) wish(now *situation, at *station, away mgl64.Vec3) wish {
	h, s := &r.plan.handling, &r.state
	speed := max(now.velocity.Dot(at.forward), 0)

	// Aim at a point in the lane, as far ahead as the craft needs to swing onto it.
	reach := max(speed, 2*r.plan.hull.length, 4) * r.settling(speed, now.surfaceDrag)
	toLane := at.right.Mul(s.Lane - away.Dot(at.right))
	if h.flying {
		toLane = toLane.Sub(at.up().Mul(away.Dot(at.up())))
	}
	direction := at.forward.Add(vec.Shorten(toLane.Mul(1/reach), 2)).Normalize()

	// Far from the line, its bends and its speeds do not apply yet.
	if lost := toLane.Len() - max(3*r.plan.hull.length, 10); lost > 0 {
		return r.rejoin(now, at, toLane, lost)
	}

	want := wish{up: at.up()}
	target, gain := r.pace(now, at, speed)
	target *= mgl64.Clamp(2*direction.Dot(now.forward)-0.5, 0.1, 1) * direction.Dot(at.forward)
	// The sideways error is against the real speed, which may be far from the target.
	want.velocity = direction.Mul(speed).Add(vec.UnitOr(vec.Lerp(direction, now.forward, 0.5), direction).Mul(target - speed))
	sideways := speed * speed * at.bendAt(s.Lane)
	want.acceleration = at.right.Mul(sideways).Add(at.forward.Mul(gain)).Add(want.up.Mul(speed * speed * at.dip))

	across := direction.Cross(want.up)
	correction := -now.velocity.Dot(across)*h.headingGain()/2 - now.ambient.Dot(across)
	sine, cosine := math.Sincos(h.slip(sideways+correction, speed, now.surfaceDrag))
	want.facing = direction.Mul(cosine).Add(across.Mul(sine)).Normalize()
	want.spin = want.up.Mul(-r.turnRate(now, speed)).Add(at.right.Mul(speed * at.dip))
	want.boost = r.boosts(now, speed, target)
	return want
}

// rejoin heads for the lane, and slows to turn onto it.
func (r *Racer) rejoin(now *situation, at *station, toLane mgl64.Vec3, lost float64) wish {
	h := &r.plan.handling
	direction := toLane.Add(at.forward.Mul(toLane.Len() - lost)).Normalize()
	speed := min(r.plan.speed, h.maxSpeed, h.approach(lost, min(r.plan.speedAt(r.state.Distance), h.maxSpeed/4)))
	facing := vec.UnitOr(vec.Reject(direction, at.up()), at.forward)
	return wish{velocity: direction.Mul(speed * patience(facing, now.forward)), facing: facing, up: at.up()}
}

// settling is how long, in seconds, the craft is given to return to its lane.
func (r *Racer) settling(speed, surfaceDrag float64) float64 {
	h := &r.plan.handling
	response := (h.bite(speed, surfaceDrag) + h.strafe/maxSlip) / max(speed, 1)
	return min(max(2/max(h.headingGain(), tiny), 1/response, 0.45), 3)
}

// pace is the speed to do now, and the rate at which the plan lowers it.
func (r *Racer) pace(now *situation, at *station, speed float64) (target, gain float64) {
	s, step := &r.state, speed*preview
	target = r.plan.speedAt(s.Distance)
	if later := r.plan.speedAt(s.Distance + step); speed > later {
		gain = min(later-target, 0) / preview
	}
	// The plan is for the home lane; one nearer the inside is tighter.
	target *= min(at.stretchAt(s.Lane)/at.stretchAt(r.plan.onRoad(at, r.plan.offset)), 1)
	// A craft that is sliding wide slows until it grips.
	if wide := math.Abs(s.Across-s.Lane) - 0.5; wide > 0 && (s.Across-s.Lane)*now.velocity.Dot(at.right) > 0 {
		target *= max(1-0.2*wide, 0.5)
	}
	return min(target, s.Queue), gain
}

// turnRate is how fast the nose must swing right, by the time that a command takes effect.
func (r *Racer) turnRate(now *situation, speed float64) float64 {
	h, s := &r.plan.handling, &r.state
	future := func(after float64) (rate, slip float64) {
		distance := s.Distance + speed*after
		bend := r.plan.line.bendAt(distance, s.Lane)
		v := speed + min(r.plan.speedAt(distance)-min(speed, r.plan.speedAt(s.Distance)), 0)
		return v * bend, h.slip(v*v*bend, v, now.surfaceDrag)
	}
	lag := min(1/max(steer.Quickness(h.turnResponse), tiny), 1)
	rate, slip := future(lag)
	_, later := future(lag + preview)
	return rate + (later-slip)/preview
}

// boosts spends energy where the road allows more than the speed limit for a while.
func (r *Racer) boosts(now *situation, speed, target float64) bool {
	h, s := &r.plan.handling, &r.state
	useful := target > max(speed, h.maxSpeed) || now.boosting && target > h.maxSpeed
	if !useful || now.energy <= 0 || !now.grounded && !h.flying {
		return false
	}
	return now.boosting || now.energy > 0.5 && r.plan.slowest(s.Distance, 1.5*h.maxSpeed) > 1.1*h.maxSpeed
}
