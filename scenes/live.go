package scenes

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/internal/load"
)

// Command is any number of orders to a craft, carried out in the order of its
// fields. The zero Command does nothing.
type Command struct {
	Reset      *physics.State   `json:",omitzero"` // respawn there; see [Body.StartState]
	Mode       *hoverdrive.Mode `json:",omitzero"`
	ToggleMode bool             `json:",omitzero"`
	Height     *float64         `json:",omitzero"` // the target, m
	AddEnergy  float64          `json:",omitzero"`
	GearDown   *bool            `json:",omitzero"`
	Impulse    mgl64.Vec3       `json:",omitzero"` // at the centre of mass, in world axes, N s
}

// apply carries out every order that it can, so that a replay need only repeat it.
func (c *Command) apply(craft *hoverdrive.Craft) (err error) {
	if c.Reset != nil {
		err = errors.Join(err, craft.Reset(*c.Reset))
	}
	if c.Mode != nil {
		err = errors.Join(err, craft.SetMode(*c.Mode))
	}
	if c.ToggleMode {
		err = errors.Join(err, craft.ToggleMode())
	}
	if c.Height != nil {
		err = errors.Join(err, craft.SetHeight(*c.Height))
	}
	if c.AddEnergy != 0 {
		err = errors.Join(err, craft.AddEnergy(c.AddEnergy))
	}
	if c.GearDown != nil {
		err = errors.Join(err, craft.SetGear(*c.GearDown))
	}
	if c.Impulse != (mgl64.Vec3{}) {
		err = errors.Join(err, craft.ApplyImpulse(c.Impulse, mgl64.Vec3{}))
	}
	return err
}

// SetInput takes a craft from its script and autopilot, and gives it an input that
// holds from the next substep on. A craft that follows a line still counts its laps.
func (b *Body) SetInput(input hoverdrive.Input) error {
	input = input.Clamped()
	if d, craft := b.driver, b.Craft(); craft != nil && craft.Input() == input && (d == nil || d.live) {
		return nil // nothing to record
	}
	return b.act(action{Input: &input})
}

// Command gives a craft orders, at once. It does not take the craft from its script.
// An order that is refused does not stop the others.
func (b *Body) Command(command Command) error { return b.act(action{Command: &command}) }

// SetSettings retunes a craft, or changes nothing and says why not.
func (b *Body) SetSettings(settings hoverdrive.Settings) error {
	return b.act(action{Settings: &settings})
}

// Automate hands a craft to its script and autopilot, or a spawned one to those of
// its original. The script starts again, with its times counted from now; the autopilot
// carries on from where the craft is.
func (b *Body) Automate() error { return b.act(action{Automate: true}) }

// Spawn adds a copy of a craft as the scene defines it, under a new name and in a
// state of the world. The copy has no input until SetInput or Automate.
func (b *Body) Spawn(name string, state physics.State) (*Body, error) {
	if err := b.run.act(action{Craft: name, Spawn: &spawn{b.plan.Name, state}}); err != nil {
		return nil, err
	}
	return b.run.Body(name)
}

// Remove takes a craft out of the run. Its channels are empty from then on.
func (b *Body) Remove() error { return b.act(action{Remove: true}) }

// action is one change that the run's caller made before a substep. A recording
// holds it as JSON, so its names are part of that format. It has one of the fields
// after Craft.
type action struct {
	Tick     int64
	Craft    string
	Input    *hoverdrive.Input    `json:",omitzero"`
	Command  *Command             `json:",omitzero"`
	Settings *hoverdrive.Settings `json:",omitzero"`
	Spawn    *spawn               `json:",omitzero"`
	Automate bool                 `json:",omitzero"`
	Remove   bool                 `json:",omitzero"`
}

type spawn struct {
	Original string
	State    physics.State
}

func (b *Body) act(a action) error {
	if b.run.byName[b.name] != b {
		return fmt.Errorf("craft %q: %w", b.name, physics.ErrStale)
	}
	a.Craft = b.name
	return b.run.act(a)
}

func (r *Run) act(a action) error {
	if r.closed {
		return physics.ErrClosed
	}
	a.Tick = r.Tick()
	if err := r.recorder.note(&a); err != nil {
		return err
	}
	return r.perform(&a)
}

func (r *Run) perform(a *action) error {
	if a.Spawn != nil {
		return r.spawn(a.Craft, a.Spawn)
	}
	b := r.byName[a.Craft]
	if b == nil || b.Craft() == nil {
		return fmt.Errorf("%q is not a craft", a.Craft)
	}
	switch craft := b.Craft(); {
	case a.Input != nil:
		if d := b.driver; d != nil {
			d.live = true
		}
		craft.SetInput(*a.Input)
	case a.Command != nil:
		return a.Command.apply(craft)
	case a.Settings != nil:
		return craft.SetSettings(*a.Settings)
	case a.Automate:
		if d := b.driver; d != nil {
			d.live, d.since = false, r.Tick()
		}
		craft.ClearInput()
	case a.Remove:
		return r.remove(b)
	}
	return nil
}

func (r *Run) remove(b *Body) error {
	err := r.sim.RemoveCraft(b.Craft())
	if b.driver != nil && b.driver.id != 0 {
		err = errors.Join(err, r.sim.RemoveController(b.driver.id))
	}
	r.dismiss(b)
	delete(r.lapTimes, b)
	delete(r.faults, b.id)
	return err
}

func (r *Run) spawn(name string, s *spawn) error {
	original := r.plan.ByName[s.Original]
	switch {
	case original == nil || original.Craft == nil:
		return fmt.Errorf("%q is not a craft", s.Original)
	case r.byName[name] != nil:
		return fmt.Errorf("the name %q is taken", name)
	case len(r.bodies) >= load.MaxBodies:
		return fmt.Errorf("the run is at the limit of %d bodies", load.MaxBodies)
	}
	if err := load.CheckName(name); err != nil {
		return err
	}
	b, err := r.addBody(original, name, s.State)
	if err != nil {
		return err
	}
	if err := r.addDriver(b, true); err != nil {
		return errors.Join(err, r.remove(b))
	}
	return nil
}
