package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// reserve is the part of a craft's ability that a plan uses. The rest corrects errors.
	reserve = 0.8
	// maxSlip is the widest planned angle between the nose and the path, in radians.
	maxSlip = 0.4
	// crawl is the least planned speed, in m/s, so that no corner stops a craft for good.
	crawl = 0.5
)

func (h *handling) topSpeed() float64 { return h.maxSpeed * max(h.boostSpeed, 1) }

// sideGrip is the rate, per second, at which a sideways slide dies away.
func (h *handling) sideGrip(surfaceDrag float64) float64 {
	if h.flying {
		return h.flightBrake
	}
	return h.grip * surfaceDrag
}

// bite is the sideways acceleration for each radian that the nose points off the
// path: from grip, and from the part of the thrust that then points sideways.
func (h *handling) bite(speed, surfaceDrag float64) float64 {
	thrust := h.acceleration / 4
	if h.flying { // with no drag to hold it back, a craft can use little
		thrust /= 4
	}
	return h.sideGrip(surfaceDrag)*min(speed, h.maxSpeed) + thrust + tiny
}

// slip is the angle into a turn that gives a sideways acceleration, with the
// strafe thrusters taking their share.
func (h *handling) slip(sideways, speed, surfaceDrag float64) float64 {
	return within(sideways/(h.bite(speed, surfaceDrag)+h.strafe/maxSlip), 1.5*maxSlip)
}

// braking is the deceleration to plan with at a speed, in m/s².
func (h *handling) braking(speed, surfaceDrag float64) float64 {
	rate := h.drag * surfaceDrag * h.airBrake
	if h.flying {
		rate = h.flightBrake
	}
	// Drag and reverse thrust both leave part of the work undone in a turn.
	return 0.6 * (h.acceleration*h.reverse + rate*mgl64.Clamp(speed, 0, h.maxSpeed))
}

// holds reports whether a craft can follow a curvature, in 1/m, that tightens by
// so much a metre.
func (h *handling) holds(speed, bend, tightening, surfaceDrag float64) bool {
	sideways, most := speed*speed*math.Abs(bend), h.bite(speed, surfaceDrag)*maxSlip+h.strafe
	// The nose turns with the path, and further while the slip angle grows.
	slipRate := speed * speed * speed * tightening * maxSlip / most
	lag := math.Abs(speed*speed*tightening) / max(h.turnResponse, tiny)
	return sideways <= reserve*most && math.Abs(speed*bend+slipRate)+lag/2 <= reserve*h.turnRate
}

// cornerSpeed is the highest speed, up to top, that holds a curve.
func (h *handling) cornerSpeed(top, bend, tightening, surfaceDrag float64) float64 {
	if h.holds(top, bend, tightening, surfaceDrag) {
		return top
	}
	low, high := 0.0, top
	for range 14 {
		if middle := (low + high) / 2; h.holds(middle, bend, tightening, surfaceDrag) {
			low = middle
		} else {
			high = middle
		}
	}
	return max(low, min(crawl, top))
}

// hillSpeed is the highest speed at which a craft neither flies off a crest nor
// grounds its hull in a dip of the given curvature.
func (h *handling) hillSpeed(dip, gravity float64) float64 {
	var most float64 // m/s²
	switch {
	case h.flying:
		most = reserve * h.lift
	case dip < 0:
		most = reserve * gravity
	default:
		most = 0.6 * gravity * min(h.stiffness, h.maxLift)
	}
	return max(math.Sqrt(most/max(math.Abs(dip), tiny)), crawl)
}
