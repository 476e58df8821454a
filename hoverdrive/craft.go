package hoverdrive

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// Craft is a dynamic body with a drive, in a Sim. Commands take effect from the next
// substep. Once it or its body is removed, commands return physics.ErrStale, inputs
// do nothing and State is zero, until a snapshot from before then is restored.
type Craft struct {
	sim     *Sim
	id      uint64
	body    physics.BodyID
	retired bool
	// freeFall is the velocity that the last substep would have left had nothing
	// pushed the craft.
	freeFall mgl64.Vec3
	nearby   nearbyVolumes
	drive    Drive
}

// Body is the craft's body in the Sim's world.
func (c *Craft) Body() physics.BodyID { return c.body }

// Exists reports whether the craft is still in its Sim.
func (c *Craft) Exists() bool { return c != nil && !c.retired && c.sim.world.HasBody(c.body) }

func (c *Craft) check() error {
	if c.Exists() {
		return nil
	}
	return fmt.Errorf("the craft was removed: %w", physics.ErrStale)
}

// reaim has the rays made again if a command has changed them.
func (c *Craft) reaim(before rayKey) {
	if before != c.drive.rayKey() {
		c.sim.crew.reaim()
	}
}

// State is the body's, in the world.
func (c *Craft) State() physics.State {
	if c.retired {
		return physics.State{}
	}
	state, _ := c.sim.world.State(c.body) // zero if it is gone
	return state
}

// Chassis is the body's mass and bounds.
func (c *Craft) Chassis() Chassis { return c.drive.tuning.chassis }

// DriveState is all that the craft's drive remembers.
func (c *Craft) DriveState() DriveState { return c.drive.state }

// SetDriveState is [Drive.SetState]. It fires no event. With [Sim.SetLocalState], it
// puts a craft in the state that another process reported.
func (c *Craft) SetDriveState(state DriveState) error {
	if err := c.check(); err != nil {
		return err
	}
	defer c.reaim(c.drive.rayKey())
	return c.drive.SetState(state)
}

// Settings is a copy of those in effect, to change and pass to SetSettings.
func (c *Craft) Settings() Settings { return c.drive.Settings() }

// SharedSettings is Settings without the copy, for code that runs every substep. Never
// write through it. Retuning changes the pointer, and not what it pointed to.
func (c *Craft) SharedSettings() *Settings { return &c.drive.tuning.Settings }

// SetSettings is [Drive.SetSettings].
func (c *Craft) SetSettings(settings Settings) error {
	if err := c.check(); err != nil {
		return err
	}
	defer c.reaim(c.drive.rayKey())
	docked := c.drive.state.Docked
	err := c.drive.SetSettings(settings)
	if docked && !c.drive.state.Docked { // its legs are gone
		c.sim.emit(Event{Kind: EventUndocked, Body: c.body})
	}
	return err
}

// Input is the input in effect, clamped.
func (c *Craft) Input() Input { return c.drive.state.Input }

// SetInput replaces the input.
func (c *Craft) SetInput(input Input) { c.drive.SetInput(input) }

// ClearInput releases every axis and button.
func (c *Craft) ClearInput() { c.SetInput(Input{}) }

// Mode is the mode in effect.
func (c *Craft) Mode() Mode { return c.drive.state.Mode }

// SetMode changes the mode, and never the velocity.
func (c *Craft) SetMode(mode Mode) error {
	if err := c.check(); err != nil || mode == c.Mode() {
		return err
	}
	defer c.reaim(c.drive.rayKey())
	if err := c.drive.SetMode(mode); err != nil {
		return err
	}
	c.sim.emit(Event{Kind: EventModeChanged, Body: c.body, Mode: mode})
	return nil
}

// ToggleMode goes from hover to flight, and from flight or off to hover.
func (c *Craft) ToggleMode() error {
	if c.Mode() == ModeHover {
		return c.SetMode(ModeFlight)
	}
	return c.SetMode(ModeHover)
}

// SetHeight is [Drive.SetHeight].
func (c *Craft) SetHeight(height float64) error {
	defer c.reaim(c.drive.rayKey())
	return cmp.Or(c.check(), c.drive.SetHeight(height))
}

// AddEnergy is [Drive.AddEnergy].
func (c *Craft) AddEnergy(energy float64) error {
	return cmp.Or(c.check(), c.drive.AddEnergy(energy))
}

// SetGear is [Drive.SetGear].
func (c *Craft) SetGear(down bool) error {
	c.drive.SetGear(down)
	return c.check()
}

// ApplyImpulse changes the momentum by impulse, in N s, and the angular momentum by
// angular, in N m s, at once. Both are in world axes.
func (c *Craft) ApplyImpulse(impulse, angular mgl64.Vec3) error {
	if err := c.check(); err != nil {
		return err
	}
	return c.jump(func() error { return c.sim.world.ApplyImpulse(c.body, impulse, angular) })
}

// jump changes the velocity between substeps, unseen by the accelerometer and by what
// altitude hold learns.
func (c *Craft) jump(change func() error) error {
	before := c.State().Velocity
	if err := change(); err != nil {
		return err
	}
	gained := c.State().Velocity.Sub(before)
	c.freeFall = c.freeFall.Add(gained)
	if hold := &c.drive.state.Hold; hold.Up != (mgl64.Vec3{}) {
		hold.Expected -= gained.Dot(direction(c.sim.GravityOn(c.body)))
	}
	return nil
}

// Reset respawns the craft in a state of the world. The drive forgets its integrals and
// its frame, and a picture does not interpolate across the move.
func (c *Craft) Reset(state physics.State) error {
	if err := c.check(); err != nil {
		return err
	}
	if err := c.jump(func() error { return c.sim.world.SetState(c.body, state) }); err != nil {
		return fmt.Errorf("reset: %w", err)
	}
	c.drive.Reset()
	if o := c.sim.findOccupant(c.body); o != nil {
		o.carried = false
	}
	c.sim.emit(Event{Kind: EventReset, Body: c.body, Position: state.Position})
	return nil
}

// Bank is [Drive.Bank].
func (c *Craft) Bank() mgl64.Quat { return c.drive.Bank() }
