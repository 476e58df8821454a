package hoverdrive

import "math"

// decay is the exact solution of dv/dt = a - rate v over one substep: beyond the
// a dt that it gains anyway, v loses loss (v + a lead).
type decay struct {
	loss float64 // 1 - exp(-rate dt)
	lead float64 // s
}

func decayOver(rate, dt float64) decay {
	z := rate * dt
	theta := implicitness(z)
	return decay{loss: z / (1 + theta*z), lead: theta * dt}
}

// change is what the decay adds to v under a steady acceleration a.
func (d decay) change(v, a float64) float64 { return -d.loss * (v + a*d.lead) }

// implicitness is how far into a substep a damper must read the velocity for
// z = rate dt to decay exactly: 1/2 for a gentle one, and 1 for a fierce one.
func implicitness(z float64) float64 {
	if z < 0.25 {
		zz := z * z
		return 0.5 + z*(1.0/12-zz*(1.0/720-zz*(1.0/30240)))
	}
	return -1/math.Expm1(-z) - 1/z
}

// foresight is how far into a substep a spring must read its length, given the
// square of its phase over that substep. Reading the start keeps all its energy but
// blows up when it is stiff; reading the end is always stable but damps it.
func foresight(phaseSquared float64) float64 { return atMost(math.Sqrt(phaseSquared), 1) }
