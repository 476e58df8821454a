package hoverdrive

import (
	"fmt"
	"slices"
)

// State is everything that the drive remembers.
func (d *Drive) State() DriveState { return d.state }

// SetState replaces it, as a rollback or a correction does. The target height and
// the energy are clamped to this drive's settings.
func (d *Drive) SetState(state DriveState) error {
	if err := state.check(); err != nil {
		return fmt.Errorf("set drive state: %w", err)
	}
	d.state = state
	d.fitState()
	return nil
}

func (d *Drive) fitState() {
	t, state := d.tuning, &d.state
	state.TargetHeight = clamp(state.TargetHeight, t.minHeight, t.maxHeight)
	state.Energy = atMost(state.Energy, t.Boost.Energy)
	state.Docked = state.Docked && len(t.legs) > 0
}

// Settings is a copy of those in effect.
func (d *Drive) Settings() Settings { return d.tuning.clone() }

// SetSettings retunes the drive between substeps, or changes nothing and returns a
// *SettingError. A new HoverHeight becomes the target, and a new Gear.Down moves the gear.
func (d *Drive) SetSettings(settings Settings) error {
	t, err := newTuning(d.tuning.def(settings))
	if err != nil {
		return fmt.Errorf("retune: %w", err)
	}
	old, state := d.tuning, &d.state
	if t.HoverHeight != old.HoverHeight {
		state.TargetHeight = t.HoverHeight
	}
	if t.Gear.Down != old.Gear.Down {
		state.GearDown = t.Gear.Down
	}
	if len(t.points) != len(old.points) || len(t.legs) != len(old.legs) {
		d.probes = make([]probe, len(t.points)+len(t.legs))
	}
	if !slices.Equal(t.legs, old.legs) {
		// New legs unfold, as they could otherwise appear fully compressed.
		state.Gear = GearState{Extension: state.Gear.Extension * oneIf(len(old.legs) > 0)}
	}
	d.tuning = t
	d.fitState()
	return nil
}

// SetInput replaces the input, clamped, from the next substep on.
func (d *Drive) SetInput(input Input) { d.state.Input = input.Clamped() }

// SetMode changes the mode, and never the velocity.
func (d *Drive) SetMode(mode Mode) error {
	if err := mode.check(); err != nil {
		return fmt.Errorf("set mode: %w", err)
	}
	if mode != d.state.Mode {
		d.state.Mode, d.state.Hold = mode, HoldState{}
		if mode == ModeOff {
			d.state.Level = LevelState{}
		}
	}
	return nil
}

// SetHeight sets the target height, in metres, clamped to the settings' range.
func (d *Drive) SetHeight(height float64) error {
	if err := checkRange("the height", height, -maxDistance, maxDistance); err != nil {
		return fmt.Errorf("set height: %w", err)
	}
	d.state.TargetHeight = clamp(height, d.tuning.minHeight, d.tuning.maxHeight)
	return nil
}

// AddEnergy adds to the pool, or takes from it, and never overfills it.
func (d *Drive) AddEnergy(energy float64) error {
	if err := checkRange("the energy", energy, -maxDistance, maxDistance); err != nil {
		return fmt.Errorf("add energy: %w", err)
	}
	d.state.Energy = clamp(d.state.Energy+energy, 0, d.tuning.Boost.Energy)
	return nil
}

// SetGear lowers or raises the landing gear, which takes a second.
func (d *Drive) SetGear(down bool) { d.state.GearDown = down }

// Reset makes the drive forget its integrals, its footholds and its frame. Call it
// when the body is teleported. Input, mode, energy and target height stay.
func (d *Drive) Reset() {
	state := &d.state
	state.forgetFrame()
	state.Level, state.Gear = LevelState{}, GearState{Extension: state.Gear.Extension}
	state.BankRoll, state.BankPitch = 0, 0
	state.Resets++
	for i := range d.probes {
		d.probes[i].miss()
	}
}

// ChangeFrame makes the drive forget what it measured in its frame's axes. Call it on
// entering or leaving a carrier's frame.
func (d *Drive) ChangeFrame() { d.state.forgetFrame() }
