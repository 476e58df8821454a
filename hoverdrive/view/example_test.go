//go:build cgo

package view_test

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/view"
	"github.com/hoverkit/hoverkit/physics"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A game's loop, with mouse flight, on a 144 Hz screen.
func Example() {
	world := must(bullet.NewWorld(physics.DefaultWorldDef()))
	defer world.Close()
	sim := must(hoverdrive.NewSim(world, hoverdrive.DefaultSimDef()))
	def := hoverdrive.DefaultCraftDef()
	def.Mode = hoverdrive.ModeFlight
	ship := must(sim.AddCraft(def))

	picture := view.NewPicture(sim)
	camera := must(picture.NewCamera(ship.Body(), view.DefaultCameraDef()))
	aim := must(picture.NewAim(ship))
	sim.AddController(hoverdrive.ControllerFunc(aim.Control))
	camera.LookAlong(aim)

	aim.Swing(mgl64.DegToRad(90), 0) // the mouse moves to the right
	var model, eye physics.Pose
	for range 3 * 144 {
		check(sim.Advance(time.Second / 144))
		model, _ = picture.ModelPose(ship.Body(), sim.Fraction())
		eye = camera.Pose(sim.Fraction())
	}
	fmt.Printf("the nose points to x = %.1f, and the camera is at x = %.1f\n", model.Rotation.Rotate(physics.Forward).X(), eye.Position.X())
	// Output: the nose points to x = 1.0, and the camera is at x = -9.0
}

// A correction moves the craft at once, and its picture over a fraction of a second.
func ExamplePicture_Correct() {
	world := must(bullet.NewWorld(physics.DefaultWorldDef()))
	defer world.Close()
	sim := must(hoverdrive.NewSim(world, hoverdrive.DefaultSimDef()))
	ship := must(sim.AddCraft(hoverdrive.DefaultCraftDef()))
	picture := view.NewPicture(sim)

	check(picture.Correct(func() error {
		// A client would restore a snapshot here, apply the server's state, and replay.
		return world.Teleport(ship.Body(), physics.Pose{Position: mgl64.Vec3{1, 0, 0}})
	}))
	for range 3 {
		pose, _ := picture.Pose(ship.Body(), 1)
		fmt.Printf("%.1f s: x = %.2f\n", sim.Time(), pose.Position.X())
		check(sim.Advance(100 * time.Millisecond))
	}
	// Output:
	// 0.0 s: x = 0.00
	// 0.1 s: x = 0.78
	// 0.2 s: x = 0.95
}
