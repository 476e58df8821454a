//go:build cgo

package hoverdrive_test

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

// checkpoints counts the gates that a craft passes in order, and puts it back at the last
// one when it falls off the course.
type checkpoints struct {
	craft  *hoverdrive.Craft
	gates  []physics.BodyID // sensors; the first is the start
	passed uint8
}

func (c *checkpoints) Control(sim *hoverdrive.Sim) error {
	for _, event := range sim.Events() {
		entered := event.Kind == hoverdrive.EventSensorEntered && event.Body == c.craft.Body()
		if next := int(c.passed) + 1; entered && next < len(c.gates) && event.Other == c.gates[next] {
			c.passed++
		}
	}
	if c.craft.State().Position.Y() > -20 {
		return nil
	}
	gate, err := sim.World().State(c.gates[c.passed])
	if err != nil {
		return err
	}
	return c.craft.Reset(gate)
}

// Whatever the rule remembers goes into snapshots, so that it survives a rollback.
func (c *checkpoints) AppendState(data []byte) []byte { return append(data, c.passed) }

func (c *checkpoints) RestoreState(state []byte) error {
	if len(state) != 1 || int(state[0]) >= len(c.gates) {
		return errors.New("that is not the state of these checkpoints")
	}
	c.passed = state[0]
	return nil
}

// A game's rule as a controller: checkpoints and respawn.
func ExampleController() {
	world := must(bullet.NewWorld(physics.DefaultWorldDef()))
	defer world.Close()
	must(world.AddBody(physics.Static(physics.Box{Size: mgl64.Vec3{20, 2, 200}}).At(mgl64.Vec3{0, -1, -90})))
	sim := must(hoverdrive.NewSim(world, hoverdrive.DefaultSimDef()))

	rule := &checkpoints{craft: must(sim.AddCraft(hoverdrive.DefaultCraftDef()))}
	for _, z := range []float64{0, -60, -120} {
		gate := physics.Static(physics.Box{Size: mgl64.Vec3{20, 10, 1}}).At(mgl64.Vec3{0, 1.5, z})
		gate.Sensor = true
		rule.gates = append(rule.gates, must(world.AddBody(gate)))
	}
	sim.AddController(rule)

	rule.craft.SetInput(hoverdrive.Input{Throttle: 1}) // straight off the end
	for sim.Time() < 10 {
		check(sim.Step())
		for _, event := range sim.Events() {
			if event.Kind == hoverdrive.EventReset {
				fmt.Printf("fell after %d gates; back at z = %.0f\n", rule.passed, event.Position.Z())
			}
		}
	}
	// Output: fell after 2 gates; back at z = -120
}
