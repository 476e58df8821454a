package pilot

import "slices"

// Action is something that a player asks of a craft. A game may bind names of its
// own, and read them with Player.Value and Player.Pressed.
type Action string

// The actions that a Player turns into an Input or a command.
const (
	Throttle     Action = "throttle"
	Strafe       Action = "strafe"
	Turn         Action = "turn"
	Lift         Action = "lift"
	Pitch        Action = "pitch"
	Roll         Action = "roll"
	Boost        Action = "boost"
	Drift        Action = "drift"
	Brake        Action = "brake"
	ToggleFlight Action = "toggle_flight"
	ToggleGear   Action = "toggle_gear"
)

// Binding ties one key, button or stick axis to an action.
type Binding struct {
	// Control is any name that your window library reports. The defaults name keys
	// by place, as a browser's KeyboardEvent.code does ("KeyW", "ShiftLeft"), and
	// parts of the W3C standard gamepad by index ("Button7", "Axis0").
	Control string `json:"control"`
	Action  Action `json:"action"`
	// Scale multiplies the control's value: -1 for the opposite direction. Zero means 1.
	Scale float64 `json:"scale,omitempty"`
	// DeadZone is the part of the control's travel, from 0 to under 1, that reads as
	// rest. The remainder is stretched to the whole range.
	DeadZone float64 `json:"dead_zone,omitempty"`
}

// Bindings is a control scheme as plain data: edit it, or load it from JSON.
type Bindings []Binding

// DefaultBindings returns a new copy of the scheme for keyboard and gamepad.
func DefaultBindings() Bindings {
	const stick, trigger = 0.15, 0.05
	return Bindings{
		{"KeyW", Throttle, 1, 0}, {"KeyS", Throttle, -1, 0},
		{"KeyD", Turn, 1, 0}, {"KeyA", Turn, -1, 0},
		{"KeyE", Strafe, 1, 0}, {"KeyQ", Strafe, -1, 0},
		{"Space", Lift, 1, 0}, {"ControlLeft", Lift, -1, 0}, {"ControlRight", Lift, -1, 0},
		{"KeyR", Pitch, 1, 0}, {"KeyF", Pitch, -1, 0},
		{"KeyC", Roll, 1, 0}, {"KeyZ", Roll, -1, 0},
		{"ShiftLeft", Boost, 1, 0}, {"ShiftRight", Boost, 1, 0},
		{"AltLeft", Drift, 1, 0}, {"AltRight", Drift, 1, 0},
		{"KeyX", Brake, 1, 0}, {"KeyT", ToggleFlight, 1, 0}, {"KeyG", ToggleGear, 1, 0},

		{"Button7", Throttle, 1, trigger}, {"Button6", Throttle, -1, trigger}, // triggers
		{"Axis0", Turn, 1, stick}, {"Axis1", Pitch, 1, stick}, // left stick; pull back to climb
		{"Axis2", Strafe, 1, stick}, {"Axis3", Lift, -1, stick}, // right stick
		{"Button5", Roll, 1, 0}, {"Button4", Roll, -1, 0}, // bumpers
		{"Button0", Boost, 1, 0}, {"Button1", Brake, 1, 0}, // lower and right face buttons
		{"Button2", Drift, 1, 0}, {"Button3", ToggleFlight, 1, 0}, // left and upper
		{"Button13", ToggleGear, 1, 0}, // down on the pad
	}
}

// BrowserBindings is DefaultBindings without Ctrl and Alt, which a browser keeps
// for itself (Ctrl+W closes the tab): V descends and B drifts.
func BrowserBindings() Bindings {
	return DefaultBindings().Rebind("ControlLeft", "KeyV").Rebind("AltLeft", "KeyB").
		Unbind("ControlRight").Unbind("AltRight")
}

// Rebind returns a copy in which the control named to does what from did, and
// nothing else.
func (b Bindings) Rebind(from, to string) Bindings {
	if from == to {
		return slices.Clone(b)
	}
	b = b.Unbind(to)
	for i := range b {
		if b[i].Control == from {
			b[i].Control = to
		}
	}
	return b
}

// Unbind returns a copy in which the control does nothing.
func (b Bindings) Unbind(control string) Bindings {
	return slices.DeleteFunc(slices.Clone(b), func(binding Binding) bool { return binding.Control == control })
}
