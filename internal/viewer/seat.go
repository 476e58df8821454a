package viewer

import (
	"time"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/hoverdrive/view"
)

// silenceLimit releases the keys of a tab that has frozen. One that holds any repeats
// them four times a second.
const silenceLimit = 2 * time.Second

// bindings add the arrow keys to the defaults.
func bindings() pilot.Bindings {
	return append(pilot.BrowserBindings(),
		pilot.Binding{Control: "ArrowUp", Action: pilot.Throttle}, pilot.Binding{Control: "ArrowDown", Action: pilot.Throttle, Scale: -1},
		pilot.Binding{Control: "ArrowRight", Action: pilot.Turn}, pilot.Binding{Control: "ArrowLeft", Action: pilot.Turn, Scale: -1})
}

// seat turns the page's keys, sticks and mouse into Controls. The tab that last
// pressed something has it.
type seat struct {
	player  *pilot.Player
	aim     *view.Aim // nil without a craft
	driver  *tab
	heard   time.Time
	held    map[string]float64
	respawn bool
}

func newSeat() (*seat, error) {
	player, err := pilot.NewPlayer(bindings())
	return &seat{player: player}, err
}

func (s *seat) obey(o order, now time.Time) {
	switch o.Do {
	case doControls:
		if o.from == s.driver || len(o.Held) > 0 {
			s.driver, s.heard = o.from, now
			s.hold(o.Held)
		}
	case doAim:
		if s.driver = o.from; s.aim != nil {
			s.aim.Swing(o.Swing[0], o.Swing[1])
		}
	case doUnaim:
		s.releaseAim()
	case doRespawn:
		s.respawn = true
	case doLeave:
		if o.from == s.driver {
			s.hold(nil)
			s.releaseAim()
		}
	}
}

func (s *seat) hold(controls map[string]float64) {
	for control := range s.held {
		if _, still := controls[control]; !still {
			s.player.Set(control, 0)
		}
	}
	for control, value := range controls {
		s.player.Set(control, value)
	}
	s.held = controls
}

func (s *seat) releaseAim() {
	if s.aim != nil {
		s.aim.Release()
	}
}

func (s *seat) aiming() bool { return s.aim != nil && s.aim.Engaged() }

// controls reads the seat for a craft, which may be nil, and uses up the presses.
func (s *seat) controls(craft *hoverdrive.Craft, now time.Time) Controls {
	if now.Sub(s.heard) > silenceLimit {
		s.hold(nil)
	}
	c := Controls{
		Input: s.player.Input(), Respawn: s.respawn,
		ToggleMode: s.player.Pressed(pilot.ToggleFlight), ToggleGear: s.player.Pressed(pilot.ToggleGear),
	}
	s.respawn = false
	if craft == nil || craft.Mode() != hoverdrive.ModeFlight || c.Input.Turn != 0 || c.Input.Pitch != 0 {
		s.releaseAim() // it is for flight, and the keys come first
	}
	c.Active = s.aiming() || c != Controls{}
	if s.aiming() {
		c.Input = s.aim.Steer(c.Input)
	}
	return c
}
