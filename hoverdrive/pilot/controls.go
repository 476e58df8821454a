package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/internal/steer"
	"github.com/hoverkit/hoverkit/hoverdrive/internal/vec"
)

// wish is the motion that an autopilot asks for, in world axes. The functions in
// this file run the drive's formulas backward to find the Input that gives it.
type wish struct {
	velocity     mgl64.Vec3 // m/s
	acceleration mgl64.Vec3 // at which that velocity changes, m/s²
	facing       mgl64.Vec3 // unit
	up           mgl64.Vec3 // unit; flight only
	spin         mgl64.Vec3 // at which facing changes, rad/s
	boost        bool
}

// patience is the part of a speed to ask for while the nose is still coming round.
// Thrust before that only throws a craft wide.
func patience(facing, nose mgl64.Vec3) float64 { return mgl64.Clamp(4*facing.Dot(nose)-2.7, 0.1, 1) }

// velocityGain is how fast an error in velocity is taken out, per second.
const velocityGain = 5

func (h *handling) input(now *situation, want *wish) hoverdrive.Input {
	need := want.acceleration.Add(want.velocity.Sub(now.velocity).Mul(velocityGain)).Sub(now.ambient)
	limit, push := h.maxSpeed, h.acceleration
	if now.boosting {
		limit, push = limit*h.boostSpeed, push*h.boostAcceleration
	}
	var input hoverdrive.Input
	if h.flying {
		input = h.flightThrust(now, need, limit, push)
		h.flightAttitude(now, want, &input)
	} else {
		input = h.hoverThrust(now, need, limit, push)
		input.Turn = h.hoverTurn(now, want)
	}
	input.Boost = want.boost
	return input
}

func (h *handling) hoverThrust(now *situation, need mgl64.Vec3, limit, push float64) (input hoverdrive.Input) {
	control := h.control(now)
	seen := vec.Shorten(now.velocity, limit)
	ahead, slide := seen.Dot(now.forward), seen.Dot(now.right)
	drag, grip := h.drag*now.surfaceDrag, h.grip*now.surfaceDrag*control

	forward := need.Dot(now.forward)
	if input.Brake = ahead > 0 && forward+drag*ahead < -push*control*h.reverse; input.Brake {
		drag *= h.airBrake
	}
	if forward += drag * ahead; forward < 0 {
		push *= h.reverse
	}
	input.Throttle = axis(forward, push*control)

	sideways, strafe := need.Dot(now.right)+(drag+grip)*slide, h.strafe*control
	if sideways*slide > 0 { // strafing with the slide also lets go of the grip
		strafe += grip * math.Abs(slide)
	}
	input.Strafe = axis(sideways, strafe)
	return input
}

func (h *handling) control(now *situation) float64 {
	if now.grounded {
		return 1
	}
	return h.airControl
}

func (h *handling) hoverTurn(now *situation, want *wish) float64 {
	angle := math.Atan2(want.facing.Dot(now.right), want.facing.Dot(now.forward))
	return h.turning(angle, -want.spin.Dot(now.up), -now.spin.Dot(now.up), h.turnRate*h.control(now))
}

func (h *handling) flightThrust(now *situation, need mgl64.Vec3, limit, push float64) (input hoverdrive.Input) {
	seen := vec.Shorten(now.velocity, limit)
	ahead, brake := seen.Dot(now.forward), h.flightBrake
	if input.Brake = ahead > 0 && need.Dot(now.forward) < -push*h.reverse-brake*h.airBrake*ahead/2; input.Brake {
		need, brake = need.Add(seen.Mul(brake*h.airBrake)), 0
	}
	input.Throttle = flightAxis(need.Dot(now.forward), ahead, push, push*h.reverse, brake, limit)
	input.Strafe = flightAxis(need.Dot(now.right), seen.Dot(now.right), h.strafe, h.strafe, brake, limit)
	input.Lift = flightAxis(need.Dot(now.up), seen.Dot(now.up), h.lift, h.lift, brake, limit)
	return input
}

// flightAxis allows for the flight brake, which acts on whatever speed lies outside
// the range from 0 to the input times the limit.
func flightAxis(need, speed, push, pushBack, brake, limit float64) float64 {
	if speed < 0 {
		return -flightAxis(-need, -speed, pushBack, push, brake, limit)
	}
	switch {
	case need < -brake*speed:
		return axis(need+brake*speed, pushBack)
	case need*limit < push*speed:
		return axis(need+brake*speed, push+brake*limit)
	}
	return axis(need, push)
}

func (h *handling) flightAttitude(now *situation, want *wish, input *hoverdrive.Input) {
	turn := vec.Log(vec.Facing(want.facing, want.up).Mul(now.rotation.Conjugate()))
	about := func(direction mgl64.Vec3, full float64) float64 {
		return h.turning(turn.Dot(direction), want.spin.Dot(direction), now.spin.Dot(direction), full)
	}
	input.Turn = about(now.up.Mul(-1), h.turnRate)
	input.Pitch = about(now.right, h.pitchRate)
	input.Roll = about(now.forward, h.rollRate)
}

func (h *handling) turning(angle, lead, spin, full float64) float64 {
	return steer.Axis{Rate: full, Response: h.turnResponse}.Input(angle, lead, spin)
}

func (h *handling) headingGain() float64 { return steer.Gain(h.turnResponse) }
