package hoverdrive

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// bank leans the picture into turns and strafes, the more so at speed, and lifts its
// nose under acceleration.
func (d *Drive) bank(s *substep) {
	t, state := d.tuning, &d.state
	var roll, pitch float64
	if state.Mode != ModeOff && !d.standing() {
		pace := 0.5 + 0.5*atMost(s.speed*t.perMaxSpeed, 1)
		roll = t.Bank.MaxRoll * clamp(state.Input.Turn*pace+0.6*state.Input.Strafe, -1, 1)
		pitch = t.Bank.MaxPitch * clamp(s.surge*t.perAcceleration, -1, 1)
	}
	state.BankRoll, state.BankPitch = t.lean(state.BankRoll, roll), t.lean(state.BankPitch, pitch)
}

func (t *tuning) lean(angle, target float64) float64 {
	if math.Abs(target-angle) < 1e-12 {
		return target
	}
	return angle + t.bank.loss*(target-angle)
}

// Bank is the rotation of the craft's picture within its body: the lean, on top of the
// rest pose. Draw the model at the body's rotation times this.
func (d *Drive) Bank() mgl64.Quat {
	rest := &d.tuning.Bank
	return attitude(0, d.state.BankPitch, d.state.BankRoll).Mul(attitude(rest.RestYaw, rest.RestPitch, rest.RestRoll))
}

// attitude turns right, then nose up, then right side down.
func attitude(yaw, pitch, roll float64) mgl64.Quat {
	return mgl64.QuatRotate(-yaw, physics.Up).Mul(mgl64.QuatRotate(pitch, physics.Right)).Mul(mgl64.QuatRotate(roll, physics.Forward))
}
