package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive/internal/vec"
)

const (
	// homingGain is how fast the last of the distance to a stop closes, per second.
	homingGain = velocityGain / 4.0
	// sinkSpeed is that of the descent onto the gear, in m/s.
	sinkSpeed = 1.5
	// maxClimbAngle is the sine of the steepest angle at which the nose follows the path.
	maxClimbAngle = 0.4
)

// agility is the acceleration, in m/s², that a craft can count on in any direction.
func (h *handling) agility() float64 {
	weakest := max(h.acceleration*h.reverse, h.acceleration/10)
	if h.flying && h.lift > 0 {
		weakest = min(weakest, h.lift)
	}
	return 0.6 * weakest
}

// thrustAlong is the most that a flying craft can accelerate in a direction, in m/s².
func (h *handling) thrustAlong(now *situation, direction mgl64.Vec3) float64 {
	load := func(along mgl64.Vec3, most float64) float64 {
		return math.Abs(direction.Dot(along)) / max(most, h.agility(), tiny)
	}
	return 1 / max(load(now.forward, h.acceleration), load(now.right, h.strafe), load(now.up, h.lift))
}

// approach is the speed at a distance from a place where it must be down to final.
func (h *handling) approach(distance, final float64) float64 {
	distance = max(distance, 0)
	resistance := h.drag * h.airBrake
	if h.flying {
		resistance = h.flightBrake
	}
	byThrust := math.Sqrt(final*final + 2*h.agility()*distance)
	return min(max(byThrust, final+0.5*resistance*distance), final+homingGain*distance)
}

// passing is the speed at which to leave the present waypoint for the next.
func (n *Navigator) passing(h *handling, direction mgl64.Vec3) float64 {
	target := n.target()
	if n.stopsHere() {
		return 0
	}
	next := &n.def.Waypoints[(int(n.state.Next)+1)%len(n.def.Waypoints)]
	leg := next.Position.Sub(target.Position)
	// The velocity changes by this much for each m/s, within about two radii.
	swerve := vec.UnitOr(leg, direction).Sub(direction).Len()
	corner := math.Sqrt(4 * n.def.Radius * h.agility() / max(swerve, tiny))
	return min(corner, n.cruise(h, next), h.approach(leg.Len(), 0))
}

func (n *Navigator) cruise(h *handling, to *Waypoint) float64 {
	switch {
	case to.Speed > 0:
		return min(to.Speed, h.maxSpeed)
	case n.def.Speed > 0:
		return min(n.def.Speed, h.maxSpeed)
	}
	return h.maxSpeed
}

// wish asks for the motion toward the present waypoint, in the route's frame.
func (n *Navigator) wish(h *handling, now *situation, to, up mgl64.Vec3, dt float64) wish {
	s := &n.state
	if s.Phase == sinking {
		return wish{velocity: vec.Reject(to, up).Mul(homingGain).Sub(up.Mul(sinkSpeed)), facing: s.Heading, up: up}
	}
	distance, direction := to.Len(), vec.UnitOr(to, s.Heading)
	final, cruise := n.passing(h, direction), n.cruise(h, n.target())
	if final > 0 {
		distance -= n.def.Radius
	}
	speed := min(cruise, h.approach(distance, final))
	want := wish{up: up, facing: n.face(now, to, up)}
	closing := now.velocity.Dot(direction)
	if h.flying { // to ask for more than the weakest axis can give would bend the path
		speed = min(speed, max(closing, 0)+h.thrustAlong(now, direction)/velocityGain)
	}
	if closing > 0.8*speed {
		later := min(cruise, h.approach(distance-closing*preview, final))
		want.acceleration = direction.Mul(min(later-speed, 0) / preview)
	}
	want.velocity = direction.Mul(speed * patience(want.facing, now.forward))

	// The trim learns a steady push, such as wind, only once the craft is near its wish.
	if miss := want.velocity.Sub(now.velocity); miss.Len() < 2 {
		s.Trim = vec.Shorten(s.Trim.Add(miss.Mul(velocityGain*dt)), h.agility())
	}
	want.acceleration = want.acceleration.Add(s.Trim)
	return want
}

// face points along the way, but keeps its heading when the way is short or
// straight up, so that a craft does not spin over its waypoint.
func (n *Navigator) face(now *situation, to, up mgl64.Vec3) mgl64.Vec3 {
	s := &n.state
	level := vec.Reject(to, up)
	if s.Phase == travelling && level.Len() > max(n.def.Radius, 0.2*to.Len()) {
		s.Heading = level
	}
	s.Heading = vec.UnitOr(vec.Reject(s.Heading, up), vec.Perpendicular(up))
	// The nose rises with the climb only at speed, so that a craft arrives level.
	climb := now.velocity.Dot(up) / (now.velocity.Len() + 20)
	return s.Heading.Add(up.Mul(within(climb, maxClimbAngle))).Normalize()
}
