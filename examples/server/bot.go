package main

import (
	"context"
	"math"
	"time"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode"
	"github.com/hoverkit/hoverkit/physics"
)

// play joins a server, chases the ball, and passes on what the server says.
func play(ctx context.Context, text string, say func(string)) error {
	address, err := netcode.ParseAddress(text)
	if err != nil {
		return err
	}
	field, err := newField()
	if err != nil {
		return err
	}
	defer field.sim.World().Close()
	client, err := netcode.Connect(ctx, address, netcode.ClientDef{
		Name:  "bot",
		Build: func([]byte) (*hoverdrive.Sim, error) { return field.sim, nil },
		Spawn: func([]byte) (physics.BodyID, error) { // all that the server ever adds is bikes
			bike, err := field.addBike(0)
			if err != nil {
				return 0, err
			}
			return bike.Body(), nil
		},
		Control: field.chase,
		Receive: func(message []byte) { say(string(message)) },
	})
	if err != nil {
		return err
	}
	defer client.Close()

	// A game would draw client.Picture() at client.Fraction() in this loop.
	for last := time.Now(); ctx.Err() == nil; {
		time.Sleep(time.Second / 60)
		now := time.Now()
		if err := client.Advance(now.Sub(last)); err != nil {
			return err
		}
		last = now
	}
	return nil
}

func (f *field) chase(bike *hoverdrive.Craft) error {
	ball, err := f.sim.World().State(f.ball)
	seen := bike.State().Pose().Local(ball.Pose()).Position
	bike.SetInput(hoverdrive.Input{Throttle: 1, Turn: 2 * math.Atan2(seen.X(), -seen.Z())})
	return err
}
