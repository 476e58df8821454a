package hoverdrive

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// Chassis is what a drive knows of its body: its mass and its bounds, but not its shape.
type Chassis struct {
	physics.MassProperties
	Low, High mgl64.Vec3 // the corners of its bounds, in the shape's frame, m
}

func (c *Chassis) check() error {
	if err := cmp.Or(checkRange("Chassis.Mass", c.Mass, 1e-9, 1e24), checkVector("Chassis.CenterOfMass", c.CenterOfMass, maxMagnitude),
		checkVector("Chassis.Low", c.Low, maxMagnitude), checkVector("Chassis.High", c.High, maxMagnitude)); err != nil {
		return err
	}
	size := c.Inertia.Trace() / c.Mass
	m := c.Inertia.Mul(1 / c.Inertia.Trace())
	symmetric := math.Abs(m[1]-m[3])+math.Abs(m[2]-m[6])+math.Abs(m[5]-m[7]) < 1e-5
	if symmetric && size > 1e-12 && size < 1e20 && m[0] > 0 && m[0]*m[4] > m[1]*m[3] && m.Det() > 1e-30 {
		return nil
	}
	return errors.New("the chassis's Inertia must be finite, symmetric and positive definite")
}

func (c *Chassis) corners() []mgl64.Vec3 {
	left, bottom, front := c.Low.Elem()
	right, _, back := c.High.Elem()
	return []mgl64.Vec3{{left, bottom, front}, {right, bottom, front}, {left, bottom, back}, {right, bottom, back}}
}
