package netscene

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

// Guest is a client's copy of a served scene. It never touches the disk. Close it when done.
type Guest struct {
	// Engine chooses one, given the name of the server's.
	Engine  func(name string) (physics.Engine, error)
	Threads int

	run     *scenes.Run
	first   *scenes.Body // the craft that is copied
	changes int
	piloted *hoverdrive.Craft
	pilot   func() error
}

// Hook completes a client's definition.
func (g *Guest) Hook(def netcode.ClientDef) netcode.ClientDef {
	def.Build, def.Spawn, def.Remove = g.build, g.spawn, g.remove
	def.Control = func(craft *hoverdrive.Craft) error {
		if craft != g.piloted {
			return nil
		}
		return g.pilot()
	}
	return def
}

// Run is nil until the scene has arrived.
func (g *Guest) Run() *scenes.Run { return g.run }

// Changes counts the bodies that have come and gone.
func (g *Guest) Changes() int { return g.changes }

// Close frees the world.
func (g *Guest) Close() {
	if g.run != nil {
		_ = g.run.Close() // it has no recording to fail
	}
}

// Automate hands the client's craft to its script and autopilot, timed from now, unless
// they have it already.
func (g *Guest) Automate(client *netcode.Client) error {
	craft := client.Craft()
	if craft == nil || craft == g.piloted {
		return nil
	}
	return client.Amend(func() error {
		body, err := g.run.Body(g.run.NameOf(craft.Body()))
		if err != nil {
			return err
		}
		if g.pilot, err = body.Pilot(); err == nil {
			g.piloted = craft
		}
		return err
	})
}

// Respawn asks the server to put the client's craft back at its start.
func Respawn(client *netcode.Client) error { return client.Send([]byte(respawnMessage)) }

func (g *Guest) build(world []byte) (*hoverdrive.Sim, error) {
	name, bundle, _ := bytes.Cut(world, []byte("\n"))
	scene, err := scenes.OpenBundle(bundle)
	if err != nil {
		return nil, fmt.Errorf("it is not a scene that this Hoverkit can play: %w", err)
	}
	engine, err := g.Engine(string(name))
	if err != nil {
		return nil, err
	}
	if g.run, err = scene.Start(engine, scenes.Options{Threads: g.Threads}); err != nil {
		return nil, err
	}
	for _, craft := range g.run.Crafts() { // their inputs come from the server
		g.first, err = cmp.Or(g.first, craft), cmp.Or(err, craft.SetInput(hoverdrive.Input{}))
	}
	return g.run.Sim(), err
}

func (g *Guest) spawn(name []byte) (physics.BodyID, error) {
	if g.first == nil {
		return 0, errors.New("the scene has no craft to copy")
	}
	body, err := g.first.Spawn(string(name), g.first.StartState())
	if err != nil {
		return 0, err
	}
	g.changes++
	return body.ID(), nil
}

func (g *Guest) remove(id physics.BodyID) error {
	body, err := g.run.Body(g.run.NameOf(id))
	if err != nil {
		return err
	}
	g.changes++
	return body.Remove()
}
