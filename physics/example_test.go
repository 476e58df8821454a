//go:build cgo

package physics_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/physics"
)

func Example() {
	world, err := bullet.NewWorld(physics.DefaultWorldDef())
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()

	must(world.AddBody(physics.Static(physics.Plane{Normal: physics.Up})))
	crate := must(world.AddBody(physics.Dynamic(physics.Box{Size: mgl64.Vec3{1, 1, 1}}, 10).At(mgl64.Vec3{0, 3, 0})))
	advance(world, 2)
	fmt.Printf("it rests at %.2f m\n", must(world.State(crate)).Position.Y())
	// Output: it rests at 0.50 m
}

// yard is a world with a concrete floor at y = 0.
func yard() *physics.World {
	world := must(bullet.NewWorld(physics.DefaultWorldDef()))
	floor := physics.Static(physics.Plane{Normal: physics.Up})
	floor.Surface = "concrete"
	must(world.AddBody(floor))
	return world
}

func advance(world *physics.World, seconds float64) {
	for range int(seconds*120 + 0.5) {
		if err := world.Step(1.0 / 120); err != nil {
			log.Fatal(err)
		}
	}
}

func ExampleNewCompound() {
	hammer := must(physics.NewCompound([]physics.Child{
		{Shape: physics.Box{Size: mgl64.Vec3{0.1, 1, 0.1}}},
		{Shape: physics.Box{Size: mgl64.Vec3{0.5, 0.2, 0.1}}, Pose: physics.Pose{Position: mgl64.Vec3{0, 0.6, 0}}},
	}))
	fmt.Printf("it balances %.1f m up\n", must(physics.MassOf(hammer, 4)).CenterOfMass.Y())
	// Output: it balances 0.3 m up
}

func ExampleNewHeightfield() {
	world := yard()
	defer world.Close()
	ramp := must(physics.NewHeightfield(physics.HeightfieldDef{Columns: 2, Rows: 2, Heights: []float64{4, 4, 0, 0}, Width: 10, Depth: 10}))
	must(world.AddBody(physics.Static(ramp)))

	hit := must(world.CastRay(physics.Ray{Origin: mgl64.Vec3{0, 10, 0}, Direction: mgl64.Vec3{0, -1, 0}, Length: 20}, physics.Filter{}))
	fmt.Printf("halfway up is %.1f m\n", hit.Point.Y())
	// Output: halfway up is 2.0 m
}

func ExampleWorld_ContactEvents() {
	world := yard()
	defer world.Close()
	must(world.AddBody(physics.Dynamic(physics.Sphere{Radius: 0.5}, 1).At(mgl64.Vec3{0, 5.5, 0})))

	for range 240 {
		advance(world, 1.0/120)
		for _, event := range world.ContactEvents() {
			if event.Began {
				fmt.Printf("hit %s at %.0f m/s\n", event.SurfaceA, event.ClosingSpeed)
			}
		}
	}
	// Output: hit concrete at 10 m/s
}

func ExampleWorld_SensorEvents() {
	world := yard()
	defer world.Close()
	gate := physics.Static(physics.Box{Size: mgl64.Vec3{10, 10, 0.01}}).At(mgl64.Vec3{0, 5, -20})
	gate.Sensor = true
	must(world.AddBody(gate))
	shell := physics.Dynamic(physics.Sphere{Radius: 0.05}, 1).At(mgl64.Vec3{0, 5, 0})
	shell.Velocity = physics.Forward.Mul(1000)
	must(world.AddBody(shell))

	for range 10 {
		advance(world, 1.0/120)
		for _, event := range world.SensorEvents() {
			fmt.Println("entered:", event.Entered)
		}
	}
	// Output:
	// entered: true
	// entered: false
}

func ExampleWorld_AddJoint() {
	world := yard()
	defer world.Close()
	lift := must(world.AddBody(physics.Dynamic(physics.Box{Size: mgl64.Vec3{2, 0.2, 2}}, 50).At(physics.Up)))
	must(world.AddJoint(physics.JointDef{
		Kind: physics.JointSlider, A: lift, Anchor: physics.Up, Axis: physics.Up,
		Limits: &physics.Limits{Min: 0, Max: 3}, Motor: physics.Motor{Speed: 1, MaxForce: 2000},
	}))

	for range 2 {
		advance(world, 2)
		fmt.Printf("%.1f m\n", must(world.State(lift)).Position.Y())
	}
	// Output:
	// 3.0 m
	// 4.0 m
}

func ExampleWorld_RemoveBody() {
	world := yard()
	defer world.Close()
	table := must(world.AddBody(physics.Static(physics.Box{Size: mgl64.Vec3{2, 2, 2}})))
	vase := must(world.AddBody(physics.Dynamic(physics.Sphere{Radius: 0.2}, 1).At(mgl64.Vec3{0, 1.2, 0})))
	advance(world, 3)

	if err := world.RemoveBody(table); err != nil {
		log.Fatal(err)
	}
	advance(world, 3)
	fmt.Printf("%.1f m\n", must(world.State(vase)).Position.Y())
	// Output: 0.2 m
}

func ExampleWorld_Restore() {
	world := yard()
	defer world.Close()
	die := physics.Dynamic(physics.Box{Size: mgl64.Vec3{1, 1, 1}}, 1).At(mgl64.Vec3{0, 3, 0})
	die.Spin = mgl64.Vec3{7, 3, 5}
	must(world.AddBody(die))

	var thrown physics.Snapshot
	if err := world.Save(&thrown); err != nil {
		log.Fatal(err)
	}
	advance(world, 3)
	first := world.Hash()

	if err := world.Restore(&thrown); err != nil {
		log.Fatal(err)
	}
	advance(world, 3)
	fmt.Println("the same throw:", world.Hash() == first)
	// Output: the same throw: true
}
