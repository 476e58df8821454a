// Package workload defines the benchmark's scenes and their sanity checks once,
// so that Hoverkit and the plain C++ loops do the same work.
package workload

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// Scene is equal boxes over a ground.
type Scene struct {
	// Terrain is the ground. With no triangles, the ground is a slab of FloorSize
	// whose top is at y = 0.
	Terrain physics.MeshDef
	Boxes   []Box
	Size    mgl64.Vec3 // of each box, m
	Mass    float64    // of each box, kg
	Step    float64    // s
	Hover   bool       // each box is a default craft, held at Throttle and Turn
	Sleeps  bool
}

// Box is the state of one of a scene's boxes.
type Box struct {
	Position, Velocity mgl64.Vec3
	Tilt               mgl64.Vec3 // at the start: the vector part of its unit quaternion
	Asleep             bool
}

// The fleet's input, and the solver's effort in every scene.
const (
	Throttle   = 0.3
	Turn       = 0.3
	Iterations = 10
)

// FloorSize is that of the slab under a scene with no terrain.
var FloorSize = mgl64.Vec3{100, 2, 100}

const (
	fleetSpan  = 800 // m
	rideHeight = 1.5 // of a default craft's centre, m
	pileSide   = 10
)

// Fleet spreads default crafts evenly over the terrain, already at cruising speed.
func Fleet(crafts int) *Scene {
	scene := &Scene{Terrain: terrain(), Size: mgl64.Vec3{2, 0.6, 4}, Mass: 200, Step: 1.0 / 120, Hover: true}
	side := int(math.Ceil(math.Sqrt(float64(crafts))))
	place := func(i int) float64 { return fleetSpan * ((float64(i)+0.5)/float64(side) - 0.5) }
	for i := range crafts {
		x, z := place(i%side), place(i/side)
		scene.Boxes = append(scene.Boxes, Box{
			Position: mgl64.Vec3{x, groundAt(x, z) + rideHeight, z},
			Velocity: physics.Forward.Mul(cruisingSpeed()),
		})
	}
	return scene
}

// cruisingSpeed is where thrust balances drag and grip in the fleet's steady turn.
func cruisingSpeed() float64 {
	const acceleration, drag, grip, turnRate = 25 * Throttle, 0.4, 4, Turn * 100 * math.Pi / 180
	const slip = turnRate / (drag + grip)
	return acceleration / (drag + turnRate*slip) * math.Hypot(1, slip)
}

// Pile drops 1,000 one-metre cubes, each up to 4 cm out of line, ten deep.
func Pile(sleeps bool) *Scene {
	scene := &Scene{Size: mgl64.Vec3{1, 1, 1}, Mass: 1, Step: 1.0 / 60, Sleeps: sleeps}
	random := rand.New(rand.NewPCG(1, 2))
	place := func(i int) float64 { return 1.1*float64(i%pileSide-pileSide/2) + 0.08*(random.Float64()-0.5) }
	for i := range pileSide * pileSide * pileSide {
		layer := float64(i / (pileSide * pileSide))
		scene.Boxes = append(scene.Boxes, Box{Position: mgl64.Vec3{place(i), 0.52 + 1.02*layer, place(i / pileSide)}})
	}
	return scene
}

// Heap drops 400 cubes at all angles, to lie on their edges and corners.
func Heap() *Scene {
	scene := &Scene{Size: mgl64.Vec3{1, 1, 1}, Mass: 1, Step: 1.0 / 60}
	random := rand.New(rand.NewPCG(5, 6))
	tilt := func() float64 { return random.Float64() - 0.5 }
	for i := range 400 {
		place := mgl64.Vec3{float64(i%7 - 3), float64(i/49) + 0.5, float64(i/7%7 - 3)}.Mul(1.75)
		scene.Boxes = append(scene.Boxes, Box{Position: place, Tilt: mgl64.Vec3{tilt(), tilt(), tilt()}})
	}
	return scene
}

// scatteredRays point down at the terrain from 30 m, up to 55° from the vertical,
// in no spatial order.
func scatteredRays(count int) []physics.Ray {
	random := rand.New(rand.NewPCG(3, 4))
	signed := func() float64 { return 2*random.Float64() - 1 }
	rays := make([]physics.Ray, count)
	for i := range rays {
		rays[i] = physics.Ray{
			Origin:    mgl64.Vec3{signed() * fleetSpan / 2, 30, signed() * fleetSpan / 2},
			Direction: mgl64.Vec3{signed(), -1, signed()}.Normalize(),
			Length:    100,
		}
	}
	return rays
}
