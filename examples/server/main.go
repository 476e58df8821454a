// Command server is a small multiplayer game with no scene file: players push a ball
// round an empty field. Run it, and then run it again with the address that it prints
// to add a bot:
//
//	go run ./examples/server
//	go run ./examples/server 'hoverkit://127.0.0.1:PORT?token=...&cert=...'
package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"log"
	"log/slog"
	"os"
	"os/signal"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var err error
	if len(os.Args) > 1 {
		err = play(ctx, os.Args[1], func(line string) { fmt.Println(line) })
	} else {
		err = serve(ctx, func(address netcode.Address) { fmt.Println(address) })
	}
	if err != nil {
		log.Fatal(err)
	}
}

func serve(ctx context.Context, announce func(netcode.Address)) error {
	field, err := newField()
	if err != nil {
		return err
	}
	defer field.sim.World().Close()
	listener, err := netcode.Listen("127.0.0.1:0", nil)
	if err != nil {
		return err
	}
	defer listener.Close()

	token, joined := rand.Text(), 0
	server, err := netcode.NewServer(field.sim, listener, netcode.ServerDef{
		Token:  token,
		Logger: slog.Default(),
		Join: func(*netcode.Player) (*hoverdrive.Craft, error) {
			joined++
			return field.addBike(joined)
		},
		Leave: func(player *netcode.Player) { _ = field.sim.RemoveCraft(player.Craft()) },
	})
	if err != nil {
		return err
	}
	// A rule that only the server runs: it tells everyone who has hit the ball.
	field.sim.AddController(hoverdrive.ControllerFunc(func(sim *hoverdrive.Sim) error {
		for _, event := range sim.Events() {
			if event.Kind == hoverdrive.EventHullImpact && event.Other == field.ball {
				for _, player := range server.Players() {
					_ = player.Send(fmt.Appendf(nil, "bike %d hit the ball at %.0f m/s", server.IDOf(event.Body), event.Value))
				}
			}
		}
		return nil
	}))
	announce(listener.Address(token))
	return cmp.Or(server.Run(ctx), server.Close())
}
