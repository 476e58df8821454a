package scenes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/scenes/internal/load"
)

// driver is the controller that works a craft by its script and autopilot, until a
// player takes over.
type driver struct {
	body      *Body
	id        hoverdrive.ControllerID
	since     int64     // the tick that the script's times count from
	autopilot autopilot // nil for none
	live      bool      // a player has the craft
}

type autopilot interface {
	hoverdrive.Controller
	Status() pilot.Status
}

// automate gives a craft a new driver, in place of any that it had.
func (r *Run) automate(b *Body) error {
	d := &driver{body: b, since: r.Tick()}
	if route := b.plan.Craft.Autopilot; route != nil {
		var err error
		if d.autopilot, err = r.newAutopilot(b.Craft(), route); err != nil {
			return err
		}
		if !slices.Contains(r.piloted, b) {
			r.piloted = append(r.piloted, b)
		}
	}
	if err := r.dropDriver(b); err != nil {
		return err
	}
	d.id, r.drivers[b] = r.sim.AddController(d), d
	return nil
}

func (r *Run) dropDriver(b *Body) error {
	delete(r.lapTimes, b)
	if old := r.drivers[b]; old != nil {
		return r.sim.RemoveController(old.id)
	}
	return nil
}

func (r *Run) newAutopilot(craft *hoverdrive.Craft, route *load.Autopilot) (autopilot, error) {
	s := route.Spec
	if route.Line == nil {
		def := pilot.NavigatorDef{Waypoints: route.Waypoints, Speed: s.Speed, Loop: s.Loop, Radius: s.Radius}
		if route.In != nil {
			def.Frame = r.idOf(route.In)
		}
		return pilot.NewNavigator(craft, def)
	}
	if r.traffic[route.Line] == nil {
		r.traffic[route.Line] = new(pilot.Traffic)
	}
	return pilot.NewRacer(craft, pilot.RacerDef{Line: route.Line, Speed: s.Speed, Offset: s.Offset, Traffic: r.traffic[route.Line]})
}

// Control implements hoverdrive.Controller.
func (d *driver) Control(sim *hoverdrive.Sim) (err error) {
	craft := d.body.Craft()
	switch {
	case craft == nil:
	case !d.live:
		if err = d.followScript(craft); err == nil && d.autopilot != nil {
			err = d.autopilot.Control(sim)
		}
	case d.autopilot != nil && d.body.plan.Craft.Autopilot.Line != nil:
		// It goes on counting the player's laps, and showing the others where the player is.
		input := craft.Input()
		err = d.autopilot.Control(sim)
		craft.SetInput(input)
	}
	if err != nil {
		return fmt.Errorf("driving %q: %w", d.body.name, err)
	}
	return nil
}

func (d *driver) followScript(craft *hoverdrive.Craft) error {
	script, tick := d.body.plan.Craft.Script, d.body.run.Tick()-d.since
	due := sort.Search(len(script), func(i int) bool { return script[i].Tick >= tick })
	for ; due < len(script) && script[due].Tick == tick; due++ {
		command := d.command(&script[due])
		if err := command.apply(craft); err != nil {
			return err
		}
		craft.SetInput(script[due].Input)
	}
	return nil
}

func (d *driver) command(cue *load.Cue) (c Command) {
	s, b := cue.Spec, d.body
	c = Command{ToggleMode: s.Mode == "toggle", Height: s.Height, AddEnergy: s.AddEnergy, Impulse: s.Impulse}
	if mode, err := hoverdrive.ParseMode(s.Mode); err == nil {
		c.Mode = &mode
	}
	if s.Gear != nil {
		down := s.Gear.Down || s.Gear.Word == "down"
		c.GearDown = &down
	}
	if s.Reset != nil && (s.Reset.AtStart || cue.Respawn != nil) {
		state := b.run.stateAt(cmp.Or(cue.Respawn, &b.plan.Start), b.plan)
		c.Reset = &state
	}
	return c
}

// AppendState implements hoverdrive.Controller.
func (d *driver) AppendState(data []byte) []byte {
	if data = append(data, 0); d.live {
		data[len(data)-1] = 1
	}
	if d.autopilot == nil {
		return data
	}
	return d.autopilot.AppendState(data)
}

// RestoreState implements hoverdrive.Controller.
func (d *driver) RestoreState(data []byte) error {
	if len(data) == 0 {
		return errors.New("the state of a craft's script is missing")
	}
	if d.live = data[0] != 0; d.autopilot == nil {
		return nil
	}
	return d.autopilot.RestoreState(data[1:])
}
