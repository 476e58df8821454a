// Package viewer shows a running simulation in a browser: it serves the page of
// play, view and join, takes the player's controls from it, and sends it frames.
//
// The routes and messages are internal. Page and server come from one binary, and a
// token that is new at each start keeps an older page out.
package viewer

import (
	"time"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/view"
	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

// Source is a simulation to show. [Server.Serve] calls it from one goroutine, and
// reads its Sim only between those calls.
type Source interface {
	// Advance runs the substeps that the elapsed time makes due. It is called about
	// 125 times a second, whether or not a tab is open. An error ends the show.
	Advance(elapsed time.Duration, controls Controls) (Moment, error)
}

// Controls are what the player asks of the craft.
type Controls struct {
	Input hoverdrive.Input // holds until the next call; mouse aim is already in it
	// Active says that a key, a stick or the aim is in use, so that an autopilot
	// should let go.
	Active bool
	// The commands are each true for one call a press.
	ToggleMode, ToggleGear, Respawn bool
}

// Moment is what to draw after an Advance.
type Moment struct {
	// Stage is never nil. Give the same one until a body comes or goes: a new one is
	// sent to the page whole.
	Stage    *Stage
	Fraction float64            // of the last substep, as for [view.Picture.Pose]
	Events   []hoverdrive.Event // of this Advance; read before the next
	Status   string             // a few words for the HUD, such as "ping 40 ms"
	Problem  string             // shown until it is empty again
}

// Stage is the cast of a simulation. Never change one that Advance has returned.
type Stage struct {
	Title, Description string
	Sim                *hoverdrive.Sim
	Picture            *view.Picture // of that Sim
	Actors             []Actor
	Joints             []scenes.Joint
	Player             physics.BodyID // the craft that Controls drive; zero to only watch
}

// Actor is a body to draw. Its shape comes from the world.
type Actor struct {
	Body  physics.BodyID
	Name  string
	Color string      // "#rrggbb", or empty for a default
	Model *mesh.Model // drawn in place of a craft's shape; may be nil
	Track *mesh.Track // the centre line of a road; may be nil
	Laps  func() Laps // may be nil
}

// Laps is a craft's count. Times are in seconds, and 0 or NaN before the first.
type Laps struct {
	Count      int
	Last, Best float64
}

// NewStage casts every body of a run. The picture must be of the run's Sim.
func NewStage(run *scenes.Run, picture *view.Picture, player physics.BodyID) *Stage {
	stage := &Stage{
		Title: run.Scene().Name(), Description: run.Scene().Description(),
		Sim: run.Sim(), Picture: picture, Joints: run.Joints(), Player: player,
	}
	laps := map[string]func() Laps{}
	for _, standing := range run.Result().Laps {
		laps[standing.Craft] = lapsOf(run, standing.Craft)
	}
	for _, body := range run.Bodies() {
		stage.Actors = append(stage.Actors, Actor{body.ID(), body.Name(), body.Color(), body.Model(), body.Track(), laps[body.Name()]})
	}
	return stage
}

func lapsOf(run *scenes.Run, craft string) func() Laps {
	var channels [3]*scenes.Channel
	for i, field := range []string{"laps", "lap_time", "best_lap"} {
		channel, err := run.Channel(craft + "." + field)
		if err != nil {
			return nil
		}
		channels[i] = channel
	}
	return func() Laps { return Laps{int(channels[0].Value()), channels[1].Value(), channels[2].Value()} }
}
