package view

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive/internal/vec"
	"github.com/hoverkit/hoverkit/physics"
)

// CameraDef describes a chase camera. Start from DefaultCameraDef.
type CameraDef struct {
	Distance  float64 // behind the target's origin, m
	Height    float64 // above it, m
	Tilt      float64 // down from straight ahead, rad
	Response  float64 // how fast it swings round after the target, 1/s
	Clearance float64 // kept from walls, m; at 0 it passes through them
	Ignores   uint32  // layers that it passes through
}

// DefaultCameraDef suits the default craft. Scale Distance and Height for a larger one.
func DefaultCameraDef() CameraDef {
	return CameraDef{Distance: 9, Height: 3.2, Tilt: mgl64.DegToRad(9), Response: 7, Clearance: 0.4}
}

func (def *CameraDef) check() error {
	const most = 1e6
	for _, field := range []struct {
		name            string
		value, min, max float64
	}{
		{"Distance", def.Distance, -most, most}, {"Height", def.Height, -most, most}, {"Tilt", def.Tilt, -math.Pi, math.Pi},
		{"Response", def.Response, 0, most}, {"Clearance", def.Clearance, 0, most},
	} {
		if !(field.value >= field.min && field.value <= field.max) {
			return fmt.Errorf("the %s is %g; it must be from %g to %g", field.name, field.value, field.min, field.max)
		}
	}
	return nil
}

// Camera chases a body from behind. It takes its up from the body, so it follows
// through loops and round planets. Only its swing lags: no speed leaves it behind.
// It comes in at once when a wall is in the way, and eases out again.
type Camera struct {
	path
	picture *Picture
	target  physics.BodyID
	def     CameraDef
	aim     *Aim
	mount   mgl64.Quat // in the world
	reach   float64    // the part of the boom that is out
	cutAt   uint64     // the target's, when the camera last moved
}

// boomReturn is the rate, per second, at which the camera backs out after a wall.
const boomReturn = 3

// NewCamera puts a camera behind a dynamic or kinematic body. It moves with each
// substep that the picture records, until it is closed or the body is removed.
func (p *Picture) NewCamera(target physics.BodyID, def CameraDef) (*Camera, error) {
	if err := def.check(); err != nil {
		return nil, fmt.Errorf("new camera: %w", err)
	}
	motion, err := p.world.Motion(target)
	if err != nil {
		return nil, fmt.Errorf("new camera: %w", err)
	}
	if motion == physics.MotionStatic {
		return nil, errors.New("new camera: a static body cannot be chased")
	}
	if p.find(target) == nil {
		p.visit(target, restart)
	}
	c := &Camera{picture: p, target: target, def: def}
	c.advance()
	t := p.find(target)
	c.from = t.from.Mul(t.to.Local(c.to)) // in step with a target that is already moving
	p.cameras = append(p.cameras, c)
	return c, nil
}

// Close stops the camera where it is.
func (c *Camera) Close() {
	c.picture.cameras = slices.DeleteFunc(c.picture.cameras, func(other *Camera) bool { return other == c })
	c.stop()
}

func (c *Camera) stop() { c.path = path{from: c.to, to: c.to} }

// LookAlong makes the camera swing toward an aim while that is engaged, instead of
// toward the target's nose. Nil undoes it.
func (c *Camera) LookAlong(aim *Aim) { c.aim = aim }

// Pose is where the camera is, in the world. It looks along its -Z, with +Y up.
func (c *Camera) Pose(fraction float64) physics.Pose {
	if t := c.picture.find(c.target); t != nil && c.picture.world.HasBody(c.target) && t.resets != c.picture.resets(c.target) {
		c.picture.Cut(c.target) // it has respawned since the last substep
	}
	return c.picture.along(&c.path, fraction, 0)
}

func (c *Camera) advance() {
	p := c.picture
	target := p.find(c.target)
	if target == nil || !p.world.HasBody(c.target) {
		c.stop()
		return
	}
	wanted, jumped := target.to.Rotation, target.cutAt != c.cutAt
	if c.aim != nil && c.aim.Engaged() {
		wanted = vec.Facing(c.aim.Direction(1), wanted.Rotate(physics.Up))
	}
	if jumped {
		c.mount, c.reach = wanted, 1
	} else {
		// The carrier's own turning is not something to lag behind.
		frame := p.frame(target.carrier)
		carried := frame.to.Rotation.Mul(frame.from.Rotation.Conjugate()).Mul(c.mount)
		c.mount = vec.Slerp(carried, wanted, -math.Expm1(-c.def.Response*p.sim.Dt()))
	}
	boom := c.mount.Rotate(mgl64.Vec3{0, c.def.Height, c.def.Distance})
	c.reach = min(1-(1-c.reach)*math.Exp(-boomReturn*p.sim.Dt()), c.room(target.truth.Position, boom, c.mount))
	eye := physics.Pose{
		Position: target.to.Position.Add(boom.Mul(c.reach)),
		Rotation: c.mount.Mul(mgl64.QuatRotate(-c.def.Tilt, physics.Right)),
	}
	if c.extend(eye); jumped {
		c.cut(eye)
	}
	c.carrier, c.cutAt = c.target, target.cutAt // interpolated as if it rode the target
}
