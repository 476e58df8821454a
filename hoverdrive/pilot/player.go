package pilot

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hoverkit/hoverkit/hoverdrive"
)

// Player turns the state of keys, buttons and sticks into an Input. Feed it from any
// window library with Set, and call Drive once a frame. It serves one goroutine at
// a time.
type Player struct {
	bindings Bindings
	values   []float64 // of each binding, past its dead zone and scaled
	presses  map[Action]int
}

// held is the value from which an action counts as a button that is down.
const held = 0.5

// NewPlayer copies the bindings, and starts with every control at rest.
func NewPlayer(bindings Bindings) (*Player, error) {
	for i, binding := range bindings {
		if err := binding.check(); err != nil {
			return nil, fmt.Errorf("binding %d (%q): %w", i, binding.Control, err)
		}
	}
	return &Player{bindings: slices.Clone(bindings), values: make([]float64, len(bindings)), presses: map[Action]int{}}, nil
}

func (b Binding) check() error {
	switch {
	case b.Control == "" || b.Action == "":
		return errors.New("it needs both a control and an action")
	case !(b.DeadZone >= 0 && b.DeadZone < 1):
		return fmt.Errorf("the dead zone is %g; it must be from 0 to under 1", b.DeadZone)
	case !finite(b.Scale):
		return fmt.Errorf("the scale is %g; it must be finite", b.Scale)
	}
	return nil
}

// Set reports a control: 0 or 1 for a key, 0 to 1 for a trigger, -1 to 1 for a stick.
// Unbound controls are ignored, and NaN is rest.
func (p *Player) Set(control string, value float64) {
	if math.IsNaN(value) {
		value = 0
	}
	for i, binding := range p.bindings {
		if binding.Control != control {
			continue
		}
		before := p.Value(binding.Action)
		travel := max(min(math.Abs(value), 1)-binding.DeadZone, 0) / (1 - binding.DeadZone)
		p.values[i] = math.Copysign(travel, value) * cmp.Or(binding.Scale, 1)
		if before < held && p.Value(binding.Action) >= held {
			p.presses[binding.Action]++
		}
	}
}

// Release puts every control at rest. Call it when the window loses focus.
func (p *Player) Release() {
	clear(p.values)
	clear(p.presses)
}

// Value is how hard an action is asked for, from -1 to 1: the strongest control in
// one direction less the strongest in the other.
func (p *Player) Value(action Action) float64 {
	var most, least float64
	for i, binding := range p.bindings {
		if binding.Action == action {
			most, least = max(most, p.values[i]), min(least, p.values[i])
		}
	}
	return min(most, 1) + max(least, -1)
}

// Pressed reports each press of an action once, even one that began and ended
// between two frames.
func (p *Player) Pressed(action Action) bool {
	if p.presses[action] == 0 {
		return false
	}
	p.presses[action]--
	return true
}

// Input is what the controls ask for now.
func (p *Player) Input() hoverdrive.Input {
	return hoverdrive.Input{
		Throttle: p.Value(Throttle), Strafe: p.Value(Strafe), Turn: p.Value(Turn),
		Lift: p.Value(Lift), Pitch: p.Value(Pitch), Roll: p.Value(Roll),
		Boost: p.Value(Boost) >= held, Drift: p.Value(Drift) >= held, Brake: p.Value(Brake) >= held,
	}
}

// Drive gives a craft the Input, keeping its Buttons, and toggles its mode and gear
// for each press since the last call. Over a network, send Input and Pressed instead.
func (p *Player) Drive(craft *hoverdrive.Craft) error {
	if !craft.Exists() {
		return errors.New("drive: there is no craft")
	}
	command(craft, p.Input())
	var err error
	for p.Pressed(ToggleFlight) {
		err = errors.Join(err, craft.ToggleMode())
	}
	for p.Pressed(ToggleGear) {
		err = errors.Join(err, craft.SetGear(!craft.DriveState().GearDown))
	}
	return err
}
