package scenes

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/scenes/internal/load"
)

// driver is the controller that works a craft by its script and autopilot, until a
// player takes over.
type driver struct {
	body      *Body
	id        hoverdrive.ControllerID // 0 once Body.Pilot has taken it
	since     int64                   // the tick that the script's times count from
	autopilot autopilot               // nil for none
	live      bool                    // a player has the craft
}

type autopilot interface {
	hoverdrive.Controller
	Status() pilot.Status
}

// addDriver gives a craft the driver that it keeps for life, if it has anything to follow.
func (r *Run) addDriver(b *Body, live bool) (err error) {
	craft := b.plan.Craft
	if craft == nil || len(craft.Script) == 0 && craft.Autopilot == nil {
		return nil
	}
	d := &driver{body: b, live: live}
	if craft.Autopilot != nil {
		if d.autopilot, err = r.newAutopilot(b.Craft(), craft.Autopilot); err != nil {
			return err
		}
		r.piloted = append(r.piloted, b)
	}
	d.id, b.driver = r.sim.AddController(d), d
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
		err = d.work(sim, craft, d.body.run.Tick()-d.since, true)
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

// work carries out what is due at one tick of the script, and then lets the autopilot
// steer. Without allPowers it leaves out the commands that a player does not have.
func (d *driver) work(sim *hoverdrive.Sim, craft *hoverdrive.Craft, tick int64, allPowers bool) error {
	script := d.body.plan.Craft.Script
	due := sort.Search(len(script), func(i int) bool { return script[i].Tick >= tick })
	for ; due < len(script) && script[due].Tick == tick; due++ {
		command := d.command(&script[due])
		if !allPowers {
			command.Reset, command.AddEnergy, command.Impulse = nil, 0, mgl64.Vec3{}
		}
		if err := command.apply(craft); err != nil {
			return err
		}
		craft.SetInput(script[due].Input)
	}
	if d.autopilot == nil {
		return nil
	}
	return d.autopilot.Control(sim)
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

// liveMark stands for a driver's since in its state while a player has the craft.
const liveMark = math.MaxUint64

// AppendState implements hoverdrive.Controller.
func (d *driver) AppendState(data []byte) []byte {
	since := uint64(d.since)
	if d.live {
		since = liveMark
	}
	if data = binary.LittleEndian.AppendUint64(data, since); d.autopilot == nil {
		return data
	}
	return d.autopilot.AppendState(data)
}

// RestoreState implements hoverdrive.Controller.
func (d *driver) RestoreState(data []byte) error {
	if len(data) < 8 {
		return errors.New("the state of a craft's script is cut short")
	}
	since := binary.LittleEndian.Uint64(data)
	if d.since, d.live = int64(since), since == liveMark; d.autopilot == nil {
		return nil
	}
	return d.autopilot.RestoreState(data[8:])
}
