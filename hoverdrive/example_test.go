//go:build cgo

package hoverdrive_test

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/hoverdrive"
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

// A bike drops onto the ground and reaches its top speed, in a loop of frames.
func Example() {
	world := must(bullet.NewWorld(physics.DefaultWorldDef()))
	defer world.Close()
	must(world.AddBody(physics.Static(physics.Plane{Normal: physics.Up})))

	sim := must(hoverdrive.NewSim(world, hoverdrive.DefaultSimDef()))
	def := hoverdrive.DefaultCraftDef()
	def.Body.Position = mgl64.Vec3{0, 4, 0}
	bike := must(sim.AddCraft(def))
	bike.SetInput(hoverdrive.Input{Throttle: 1})

	for range 300 {
		check(sim.Advance(20 * time.Millisecond))
		for _, event := range sim.Events() {
			if event.Kind == hoverdrive.EventLandingImpact {
				fmt.Printf("landed at %.0f m/s\n", event.Value)
			}
		}
	}
	fmt.Printf("%.0f m/s at %.1f m\n", bike.Telemetry().Speed, bike.Telemetry().Altitude)
	// Output:
	// landed at 5 m/s
	// 50 m/s at 1.2 m
}

// A fighter settles on a carrier that does 550 m/s and turns.
func ExampleSim_AddZone() {
	world := must(bullet.NewWorld(physics.WorldDef{Threads: 1}))
	defer world.Close()
	deck := physics.Kinematic(physics.Box{Size: mgl64.Vec3{60, 4, 200}})
	deck.Velocity, deck.Spin = mgl64.Vec3{0, 0, -550}, mgl64.Vec3{0, 0.05, 0}
	carrier := must(world.AddBody(deck))

	sim := must(hoverdrive.NewSim(world, hoverdrive.DefaultSimDef()))
	zone, gravity := hoverdrive.DefaultZoneDef(mgl64.Vec3{100, 100, 200}), 9.81
	zone.Gravity = &gravity
	must(sim.AddZone(carrier, zone))

	def := hoverdrive.DefaultCraftDef()
	def.Settings, def.Mode = must(hoverdrive.Preset("fighter")), hoverdrive.ModeOff
	def.Body.State = must(sim.FrameOf(carrier)).ToWorld(physics.State{Position: mgl64.Vec3{10, 3, -60}}, mgl64.Vec3{})
	ship := must(sim.AddCraft(def))

	for sim.Time() < 10 {
		check(sim.Step())
	}
	local, _, err := sim.LocalState(ship.Body())
	check(err)
	fmt.Printf("docked: %v, at %.1f on the deck\n", ship.Telemetry().Docked, local.Position)
	// Output: docked: true, at [10.0 2.7 -60.0] on the deck
}

// Rollback: the same inputs from a snapshot give the same bits.
func ExampleSim_Restore() {
	world := must(bullet.NewWorld(physics.DefaultWorldDef()))
	defer world.Close()
	must(world.AddBody(physics.Static(physics.Plane{Normal: physics.Up})))
	sim := must(hoverdrive.NewSim(world, hoverdrive.DefaultSimDef()))
	bike := must(sim.AddCraft(hoverdrive.DefaultCraftDef()))

	var start hoverdrive.Snapshot
	check(sim.Save(&start))
	try := func(turn float64) uint64 {
		check(sim.Restore(&start))
		bike.SetInput(hoverdrive.Input{Throttle: 1, Turn: turn})
		for range 120 {
			check(sim.Step())
		}
		return sim.Hash()
	}
	left, right := try(-1), try(1)
	fmt.Println(left == right, left == try(-1))
	// Output: false true
}

// A host with its own physics: here a floor, and a body that can only move up and down.
func ExampleDrive() {
	def := hoverdrive.DefaultDriveDef()
	drive := must(hoverdrive.NewDrive(def))
	around := hoverdrive.Surroundings{Gravity: mgl64.Vec3{0, -9.81, 0}}
	body := physics.State{Position: mgl64.Vec3{0, 0.3, 0}}

	for range 3 * 120 {
		var hits []physics.Hit
		for _, ray := range drive.Rays(body, around) {
			var hit physics.Hit
			if height := body.Position.Y() + ray.Origin.Y(); height <= ray.Length {
				hit = physics.Hit{Body: 1, Distance: height, Normal: physics.Up}
			}
			hits = append(hits, hit)
		}
		force, _, err := drive.Step(body, hits, around)
		check(err)
		body.Velocity = body.Velocity.Add(around.Gravity.Add(force.Mul(1 / def.Chassis.Mass)).Mul(1 / def.Rate))
		body.Position = body.Position.Add(body.Velocity.Mul(1 / def.Rate))
	}
	fmt.Printf("%.2f m\n", drive.Telemetry(body).Altitude)
	// Output: 1.20 m
}
