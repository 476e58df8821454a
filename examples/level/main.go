// Level is the core of a game: it loads a glTF or GLB level, spawns crafts at its node
// "spawn", boosts them at its node "gate", and removes those that crash. Its test
// also throws a hull at that level, with a subtest for each scene file.
//
//	go run ./examples/level examples/level/testdata/level.gltf
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
)

const (
	players   = 3
	frameRate = 60
	seconds   = 10
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: level FILE")
	}
	if err := play(os.Args[1], os.Stdout); err != nil {
		log.Fatal(err)
	}
}

type game struct {
	sim   *hoverdrive.Sim
	spawn physics.Pose
	names map[physics.BodyID]string
	news  io.Writer
}

func play(path string, news io.Writer) error {
	world, err := bullet.NewWorld(physics.DefaultWorldDef())
	if err != nil {
		return err
	}
	defer world.Close()
	g := game{names: map[physics.BodyID]string{}, news: news}
	if g.spawn, err = load(world, path); err != nil {
		return err
	}
	if g.sim, err = hoverdrive.NewSim(world, hoverdrive.DefaultSimDef()); err != nil {
		return err
	}
	for frame := range seconds * frameRate {
		if second := frame / frameRate; frame%frameRate == 0 && second < players {
			if err := g.join(fmt.Sprint("player ", second+1)); err != nil {
				return err
			}
		}
		if err := g.advance(time.Second / frameRate); err != nil {
			return err
		}
	}
	return nil
}

// load adds the level and its gate to the world.
func load(world *physics.World, path string) (spawn physics.Pose, err error) {
	level, err := mesh.LoadModel(path, mesh.ModelOptions{})
	if err != nil {
		return spawn, err
	}
	ground, groundErr := level.Mesh()
	gatePose, gateErr := level.Node("gate")
	spawn, spawnErr := level.Node("spawn")
	if err := errors.Join(groundErr, gateErr, spawnErr); err != nil {
		return spawn, err
	}
	gate := physics.Static(physics.Box{Size: mgl64.Vec3{40, 10, 0.1}})
	gate.State, gate.Sensor = gatePose.AtRest(), true
	_, groundErr = world.AddBody(physics.Static(ground))
	_, gateErr = world.AddBody(gate)
	return spawn, errors.Join(groundErr, gateErr)
}

func (g *game) join(name string) error {
	def := hoverdrive.DefaultCraftDef()
	def.Body.State = g.spawn.AtRest()
	craft, err := g.sim.AddCraft(def)
	if err != nil {
		return err
	}
	g.names[craft.Body()] = name
	craft.SetInput(hoverdrive.Input{Throttle: 1})
	return nil
}

// advance simulates a frame and reacts to its events.
func (g *game) advance(frameTime time.Duration) error {
	if err := g.sim.Advance(frameTime); err != nil {
		return err
	}
	for _, event := range g.sim.Events() {
		craft := g.sim.CraftOf(event.Body)
		if craft == nil {
			continue // an earlier event of this frame removed it
		}
		switch event.Kind {
		case hoverdrive.EventSensorEntered:
			fmt.Fprintln(g.news, g.names[event.Body], "passes the gate")
			craft.SetInput(hoverdrive.Input{Throttle: 1, Boost: true})
		case hoverdrive.EventHullImpact:
			fmt.Fprintf(g.news, "%s crashes at %.0f m/s\n", g.names[event.Body], event.Value)
			delete(g.names, event.Body)
			if err := g.sim.RemoveCraft(craft); err != nil {
				return err
			}
		default:
		}
	}
	return nil
}
