package main

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

// field is the world that the server and every client build alike.
type field struct {
	sim  *hoverdrive.Sim
	ball physics.BodyID
}

func newField() (*field, error) {
	world, err := bullet.NewWorld(physics.DefaultWorldDef())
	if err != nil {
		return nil, err
	}
	_, noGround := world.AddBody(physics.Static(physics.Plane{Normal: physics.Up}))
	ball, noBall := world.AddBody(physics.Dynamic(physics.Sphere{Radius: 2}, 100).At(mgl64.Vec3{0, 2, -15}))
	sim, noSim := hoverdrive.NewSim(world, hoverdrive.DefaultSimDef())
	if err := cmp.Or(noGround, noBall, noSim); err != nil {
		world.Close()
		return nil, err
	}
	return &field{sim, ball}, nil
}

func (f *field) addBike(lane int) (*hoverdrive.Craft, error) {
	def := hoverdrive.DefaultCraftDef()
	def.Body.Position[0] = 4 * float64(lane%8-1)
	return f.sim.AddCraft(def)
}
