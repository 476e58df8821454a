package main

import (
	"fmt"
	"time"

	"github.com/hoverkit/hoverkit/internal/netscene"
	"github.com/hoverkit/hoverkit/internal/viewer"
	"github.com/hoverkit/hoverkit/physics"
)

// joinedPage is the page's source for a session.
type joinedPage struct {
	*session
	stage   *viewer.Stage
	changes int // of the guest's bodies, when the stage was cast
}

// Advance implements viewer.Source.
func (p *joinedPage) Advance(elapsed time.Duration, controls viewer.Controls) (viewer.Moment, error) {
	client := p.client
	p.steer(controls)
	if err := p.advance(elapsed); err != nil {
		return viewer.Moment{}, err
	}
	var player physics.BodyID
	if craft := client.Craft(); craft != nil {
		player = craft.Body()
	}
	if p.stage == nil || p.stage.Player != player || p.changes != p.guest.Changes() {
		p.stage, p.changes = viewer.NewStage(p.guest.Run(), client.Picture(), player), p.guest.Changes()
	}
	moment := viewer.Moment{Stage: p.stage, Fraction: client.Fraction(), Events: client.Events()}
	if moment.Status = fmt.Sprintf("ping %d ms", client.Stats().RTT.Milliseconds()); !client.Joined() {
		moment.Problem = "The server is not answering. Reconnecting..."
	}
	return moment, nil
}

// steer can ignore errors: they are those of a lost connection, which advance reports.
func (p *joinedPage) steer(controls viewer.Controls) {
	craft := p.client.Craft()
	if craft == nil {
		return
	}
	craft.SetInput(controls.Input)
	if controls.ToggleMode {
		_ = craft.ToggleMode()
	}
	if controls.ToggleGear {
		_ = craft.SetGear(!craft.DriveState().GearDown)
	}
	if controls.Respawn {
		_ = netscene.Respawn(p.client)
	}
}
