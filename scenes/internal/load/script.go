package load

import (
	"cmp"
	"slices"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
)

// Cue is one line of a script, ready to apply.
type Cue struct {
	Spec    *format.Input
	Tick    int64
	Input   hoverdrive.Input // all that is held from here on
	Respawn *Placement       // of a reset that says where
}

// script is never nil, so that copies can tell that it has been made.
func (l *loader) script(inputs []format.Input) []Cue {
	cues := make([]Cue, len(inputs))
	for i := range inputs {
		cues[i] = Cue{Spec: &inputs[i], Tick: l.plan.firstTick(inputs[i].At)}
	}
	slices.SortStableFunc(cues, func(a, b Cue) int { return cmp.Compare(a.Spec.At, b.Spec.At) })
	var held hoverdrive.Input
	for i := range cues {
		s := cues[i].Spec
		held = hoverdrive.Input{
			Throttle: or(s.Throttle, held.Throttle), Strafe: or(s.Strafe, held.Strafe), Turn: or(s.Turn, held.Turn),
			Lift: or(s.Lift, held.Lift), Pitch: or(s.Pitch, held.Pitch), Roll: or(s.Roll, held.Roll),
			Boost: or(s.Boost, held.Boost), Drift: or(s.Drift, held.Drift), Brake: or(s.Brake, held.Brake),
			Buttons: uint32(or(s.Buttons, int64(held.Buttons))),
		}
		cues[i].Input = held
		if s.Reset != nil && s.Reset.To != nil {
			respawn := l.placement(s.Reset.To.Source, &s.Reset.To.Placement)
			cues[i].Respawn = &respawn
		}
	}
	return cues
}
