//go:build cgo

package scenes_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/scenes"
)

const bikeScene = `
duration: 8
bodies: [{name: ground, shape: {plane: [0, 1, 0]}}]
crafts: [{name: bike, position: [0, 1.5, 0], inputs: [{at: 0, throttle: 1}]}]
expect: [{value: bike.speed, at: 8, min: 35}]
`

// One loaded scene runs many times, with other values.
func ExampleScene_With() {
	scene, err := scenes.Parse("bike.yaml", []byte(bikeScene))
	if err != nil {
		log.Fatal(err)
	}
	for _, limit := range []int{30, 40} {
		variant, err := scene.With(fmt.Sprint("crafts.bike.drive.max_speed=", limit))
		if err != nil {
			log.Fatal(err)
		}
		result, err := variant.Run(context.Background(), bullet.Engine(), scenes.Options{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("passed %v, margin %.0f m/s\n", result.Passed, result.Expect[0].Margin)
	}
	// Output:
	// passed false, margin -5 m/s
	// passed true, margin 5 m/s
}

// A caller steps the run, and takes a craft from its script.
func ExampleScene_Start() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	scene, err := scenes.Parse("bike.yaml", []byte(bikeScene))
	check(err)
	run, err := scene.Start(bullet.Engine(), scenes.Options{})
	check(err)
	defer run.Close()
	bike, err := run.Body("bike")
	check(err)
	check(bike.SetInput(hoverdrive.Input{Lift: 1}))
	for !run.Done() {
		check(run.Step())
	}
	fmt.Printf("%.1f m up\n", bike.Craft().Telemetry().Altitude)
	// Output: 3.0 m up
}
