//go:build jolt && cgo

package jolt_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/jolt"
	"github.com/hoverkit/hoverkit/physics"
)

func ExampleNewWorld() {
	world, err := jolt.NewWorld(physics.DefaultWorldDef())
	must(err)
	defer world.Close()

	_, err = world.AddBody(physics.Static(physics.Sphere{Radius: 2}))
	must(err)
	down := physics.Ray{Origin: mgl64.Vec3{0, 10, 0}, Direction: mgl64.Vec3{0, -1, 0}, Length: 20}
	hit, err := world.CastRay(down, physics.Filter{})
	must(err)
	fmt.Printf("The ball is %.2f m below.\n", hit.Distance)
	// Output: The ball is 8.00 m below.
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
