//go:build cgo

package physics_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

var down = mgl64.Vec3{0, -1, 0}

// yardWithRoof adds a glass roof whose top is 3 m up.
func yardWithRoof() *physics.World {
	world := yard()
	roof := physics.Static(physics.Box{Size: mgl64.Vec3{10, 0.2, 10}}).At(mgl64.Vec3{0, 2.9, 0})
	roof.Surface = "glass"
	must(world.AddBody(roof))
	return world
}

func ExampleWorld_CastRay() {
	world := yardWithRoof()
	defer world.Close()
	ray := physics.Ray{Origin: mgl64.Vec3{0, 10, 0}, Direction: down, Length: 50}
	hit := must(world.CastRay(ray, physics.Filter{Surfaces: []string{"glass"}}))
	fmt.Printf("%s at %.1f m\n", hit.Surface, hit.Distance)
	// Output: concrete at 10.0 m
}

func ExampleWorld_CastRayAll() {
	world := yardWithRoof()
	defer world.Close()
	for _, hit := range must(world.CastRayAll(physics.Ray{Origin: mgl64.Vec3{0, 10, 0}, Direction: down, Length: 50}, physics.Filter{})) {
		fmt.Printf("%s at %.1f m\n", hit.Surface, hit.Distance)
	}
	// Output:
	// glass at 7.0 m
	// concrete at 10.0 m
}

func ExampleWorld_CastRays() {
	world := yardWithRoof()
	defer world.Close()
	drone := must(world.AddBody(physics.Kinematic(physics.Sphere{Radius: 0.3}).At(mgl64.Vec3{0, 1, 0})))

	var feelers physics.RayBatch
	feelers.Add(drone, physics.Filter{},
		physics.Ray{Direction: down, Length: 5},
		physics.Ray{Direction: physics.Up, Length: 5},
		physics.Ray{Direction: physics.Forward, Length: 5})
	for _, hit := range must(world.CastRays(&feelers)) {
		fmt.Printf("%t %.1f\n", hit.Found(), hit.Distance)
	}
	// Output:
	// true 1.0
	// true 1.8
	// false 0.0
}

func ExampleWorld_CastShape() {
	world := yardWithRoof()
	defer world.Close()
	from := physics.Pose{Position: mgl64.Vec3{0, 10, 0}}
	hit := must(world.CastShape(physics.Sphere{Radius: 1}, from, down.Mul(50), physics.Filter{}))
	fmt.Printf("%s after %.1f m\n", hit.Surface, hit.Distance)
	// Output: glass after 6.0 m
}

func ExampleWorld_Overlap() {
	world := yardWithRoof()
	defer world.Close()
	for _, hit := range must(world.Overlap(physics.Sphere{Radius: 2}, physics.Pose{Position: physics.Up}, physics.Filter{})) {
		fmt.Printf("%.1f m into the %s\n", -hit.Distance, hit.Surface)
	}
	// Output:
	// 1.0 m into the concrete
	// 0.2 m into the glass
}

func ExampleWorld_ClosestPoint() {
	world := yardWithRoof()
	defer world.Close()
	hit := must(world.ClosestPoint(mgl64.Vec3{8, 7, 0}, 100, physics.Filter{}))
	fmt.Printf("%s, %.1f m away\n", hit.Surface, hit.Distance)
	// Output: glass, 5.0 m away
}
