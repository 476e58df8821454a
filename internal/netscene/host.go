// Package netscene plays scene files over netcode: the rules of "hoverkit serve" and
// "hoverkit join". docs/networking.md specifies what it adds to the protocol.
package netscene

import (
	"fmt"
	"log/slog"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

// respawnMessage asks the server to put the player's craft back at its start.
const respawnMessage = "respawn"

// host gives players the scene's crafts in order, and then copies of the first.
type host struct {
	run    *scenes.Run
	log    *slog.Logger
	crafts []*scenes.Body
	seats  map[*netcode.Player]*scenes.Body
	taken  map[*scenes.Body]bool // of crafts
	copies int
}

// Serve makes a server for a run that has just started. It sets the World and the hooks.
func Serve(run *scenes.Run, listener netcode.Listener, def netcode.ServerDef) (*netcode.Server, error) {
	h := &host{
		run: run, log: def.Logger, crafts: run.Crafts(),
		seats: map[*netcode.Player]*scenes.Body{}, taken: map[*scenes.Body]bool{},
	}
	if h.log == nil {
		h.log = slog.New(slog.DiscardHandler)
	}
	def.World = append([]byte(run.World().Engine().Name()+"\n"), run.Scene().Bundle()...)
	def.Join, def.Leave, def.Receive = h.join, h.leave, h.receive
	def.Describe = func(body physics.BodyID) []byte { return []byte(run.NameOf(body)) }
	return netcode.NewServer(run.Sim(), listener, def)
}

func (h *host) join(player *netcode.Player) (*hoverdrive.Craft, error) {
	if len(h.crafts) == 0 {
		return nil, nil
	}
	for _, body := range h.crafts {
		if !h.taken[body] {
			h.seats[player], h.taken[body] = body, true
			return body.Craft(), body.SetInput(hoverdrive.Input{})
		}
	}
	first := h.crafts[0]
	body, err := first.Spawn(h.newName(), freePlace(h.run, first, 0))
	if err != nil {
		return nil, err
	}
	h.seats[player] = body
	return body.Craft(), nil
}

func (h *host) newName() string {
	for {
		h.copies++
		name := fmt.Sprintf("player-%d", len(h.crafts)+h.copies)
		if _, err := h.run.Body(name); err != nil {
			return name
		}
	}
}

// leave hands one of the scene's crafts back to its script, and removes a copy.
func (h *host) leave(player *netcode.Player) {
	body := h.seats[player]
	delete(h.seats, player)
	switch {
	case body == nil:
	case h.taken[body]:
		delete(h.taken, body)
		h.check(body.Automate())
	default:
		h.check(body.Remove())
	}
}

func (h *host) receive(player *netcode.Player, message []byte) {
	if body := h.seats[player]; body != nil && string(message) == respawnMessage {
		place := freePlace(h.run, body, body.ID())
		h.check(body.Command(scenes.Command{Reset: &place}))
	}
}

func (h *host) check(err error) {
	if err != nil {
		h.log.Error("a craft could not be changed", "error", err)
	}
}
