//go:build cgo

package pilot_test

import (
	"fmt"
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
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

// A craft laps a circle 100 m in radius at 20 m/s.
func ExampleRacer() {
	world := must(bullet.NewWorld(physics.DefaultWorldDef()))
	defer world.Close()
	must(world.AddBody(physics.Static(physics.Plane{Normal: physics.Up})))
	sim := must(hoverdrive.NewSim(world, hoverdrive.DefaultSimDef()))

	points := make([]pilot.LinePoint, 120)
	for i := range points {
		sine, cosine := math.Sincos(2 * math.Pi * float64(i) / 120)
		points[i].Position = mgl64.Vec3{100 * cosine, 0, 100 * sine}
	}
	line := must(pilot.NewLine(points))

	def, start := hoverdrive.DefaultCraftDef(), line.Pose(0, 0, 1.5)
	def.Body.Position, def.Body.Rotation = start.Position, start.Rotation
	racer := must(pilot.NewRacer(must(sim.AddCraft(def)), pilot.RacerDef{Line: line, Speed: 20}))
	sim.AddController(racer)

	for racer.Status().Laps < 2 {
		check(sim.Step())
	}
	fmt.Printf("a lap of %.0f m in %.0f s\n", line.Length(), racer.Status().LapTime)
	// Output: a lap of 628 m in 31 s
}

// A fighter flies to a pad and lands on it.
func ExampleNavigator() {
	world := must(bullet.NewWorld(physics.DefaultWorldDef()))
	defer world.Close()
	must(world.AddBody(physics.Static(physics.Plane{Normal: physics.Up})))
	sim := must(hoverdrive.NewSim(world, hoverdrive.DefaultSimDef()))

	def := hoverdrive.DefaultCraftDef()
	def.Settings, def.Mode = must(hoverdrive.Preset("fighter")), hoverdrive.ModeFlight
	def.Body.Position = mgl64.Vec3{0, 50, 0}
	fighter := must(sim.AddCraft(def))
	navigator := must(pilot.NewNavigator(fighter, pilot.NavigatorDef{Waypoints: []pilot.Waypoint{
		{Position: mgl64.Vec3{0, 30, -300}},
		{Position: mgl64.Vec3{80, 5, -400}, Dock: true},
	}}))
	sim.AddController(navigator)

	for navigator.Status().Laps == 0 {
		check(sim.Step())
	}
	at := fighter.State().Position
	fmt.Printf("docked %v at %.0f, %.0f\n", fighter.DriveState().Docked, at.X(), at.Z())
	// Output: docked true at 80, -400
}

func ExamplePlayer() {
	player := must(pilot.NewPlayer(pilot.DefaultBindings().Rebind("KeyW", "ArrowUp")))

	// Pass on what the window library reports. Each frame, player.Drive(craft) applies it.
	player.Set("ArrowUp", 1)
	player.Set("Axis0", -0.575) // half way from the dead zone to full left

	input := player.Input()
	fmt.Printf("throttle %.1f, turn %.1f\n", input.Throttle, input.Turn)
	// Output: throttle 1.0, turn -0.5
}
