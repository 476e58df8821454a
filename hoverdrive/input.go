package hoverdrive

import (
	"fmt"
	"math"
	"slices"
)

// Input is what a player, an autopilot, a replay or the network asks of a craft.
// It holds until it is replaced. Axes run from -1 to 1.
type Input struct {
	Throttle float64 // forward
	Strafe   float64 // right
	Turn     float64 // right
	Lift     float64 // up; in hover mode it moves the target height
	Pitch    float64 // nose up; in flight only
	Roll     float64 // right side down; in flight only

	Boost, Drift, Brake bool
	Buttons             uint32 // the game's own: the drive carries them and ignores them
}

// Clamped is the input as a drive takes it: each axis within its range, and 0 for NaN.
func (in Input) Clamped() Input {
	in.Throttle, in.Strafe, in.Turn = axis(in.Throttle), axis(in.Strafe), axis(in.Turn)
	in.Lift, in.Pitch, in.Roll = axis(in.Lift), axis(in.Pitch), axis(in.Roll)
	return in
}

func axis(value float64) float64 {
	if math.IsNaN(value) {
		return 0
	}
	return clamp(value, -1, 1)
}

// Mode says which forces a drive makes.
type Mode uint8

// The modes.
const (
	ModeHover  Mode = iota // ride on the hover points and drive along the ground
	ModeFlight             // cancel gravity and move on six axes
	ModeOff                // only landing gear and aerodynamic lift
)

var modeNames = []string{"hover", "flight", "off"}

// String is the mode's name in a scene.
func (m Mode) String() string {
	if m.check() != nil {
		return fmt.Sprintf("Mode(%d)", uint8(m))
	}
	return modeNames[m]
}

// ParseMode is the inverse of [Mode.String].
func ParseMode(name string) (Mode, error) {
	index := slices.Index(modeNames, name)
	if index < 0 {
		return 0, fmt.Errorf("there is no mode %q; choose hover, flight or off", name)
	}
	return Mode(index), nil
}

func (m Mode) check() error {
	if m > ModeOff {
		return fmt.Errorf("there is no Mode %d", uint8(m))
	}
	return nil
}
