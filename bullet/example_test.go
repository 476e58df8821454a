//go:build cgo

package bullet_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/physics"
)

func ExampleNewWorld() {
	world, err := bullet.NewWorld(physics.DefaultWorldDef())
	must(err)
	defer world.Close()

	_, err = world.AddBody(physics.Static(physics.Plane{Normal: physics.Up}))
	must(err)
	crate, err := world.AddBody(physics.Dynamic(physics.Box{Size: mgl64.Vec3{1, 1, 1}}, 20).At(mgl64.Vec3{0, 3, 0}))
	must(err)
	for range 240 {
		must(world.Step(1.0 / 120))
	}

	state, err := world.State(crate)
	must(err)
	fmt.Printf("The crate rests with its centre %.2f m up.\n", state.Position.Y())
	// Output: The crate rests with its centre 0.50 m up.
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
