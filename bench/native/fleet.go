//go:build linux

package main

import (
	"github.com/hoverkit/hoverkit/bench/internal/workload"
	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

// fleet is fleet/fleet.c in Go.
type fleet struct {
	sim    *hoverdrive.Sim
	inputs []hoverdrive.Input
	poses  []physics.Pose
}

func startStates(scene *workload.Scene) (states []physics.State) {
	for _, box := range scene.Boxes {
		states = append(states, physics.State{Position: box.Position, Velocity: box.Velocity})
	}
	return states
}

func newFleet(scene *workload.Scene) (*fleet, error) {
	terrain, err := physics.NewMesh(scene.Terrain)
	if err != nil {
		return nil, err
	}
	world, err := bullet.NewWorld(physics.DefaultWorldDef())
	if err != nil {
		return nil, err
	}
	if _, err := world.AddBody(physics.Static(terrain)); err != nil {
		return nil, err
	}
	f := &fleet{poses: make([]physics.Pose, len(scene.Boxes))}
	if f.sim, err = hoverdrive.NewSim(world, hoverdrive.DefaultSimDef()); err != nil {
		return nil, err
	}
	def := hoverdrive.DefaultCraftDef()
	for _, def.Body.State = range startStates(scene) {
		if _, err := f.sim.AddCraft(def); err != nil {
			return nil, err
		}
		f.inputs = append(f.inputs, hoverdrive.Input{Throttle: workload.Throttle, Turn: workload.Turn})
	}
	return f, nil
}

func (f *fleet) run(frames int) error {
	crafts := f.sim.Crafts()
	for range frames {
		for i, craft := range crafts {
			craft.SetInput(f.inputs[i])
		}
		if err := f.sim.Step(); err != nil {
			return err
		}
		for i, craft := range crafts {
			f.poses[i] = craft.State().Pose()
		}
	}
	return nil
}
