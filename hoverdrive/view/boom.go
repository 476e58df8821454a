package view

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// room is the part of the boom, from 0 to 1, that keeps the eye clear of walls.
// It feels along the boom and to each side of the eye.
func (c *Camera) room(origin, boom mgl64.Vec3, rotation mgl64.Quat) float64 {
	length := boom.Len()
	if length == 0 || c.def.Clearance == 0 {
		return 1
	}
	right := rotation.Rotate(physics.Right).Mul(c.def.Clearance)
	up := rotation.Rotate(physics.Up).Mul(c.def.Clearance)
	free := length
	for _, aside := range [...]mgl64.Vec3{{}, right, right.Mul(-1), up, up.Mul(-1)} {
		feeler := physics.Ray{Origin: origin, Direction: boom.Add(aside).Normalize(), Length: length + c.def.Clearance}
		if hit := c.wall(feeler); hit.Found() {
			// Stop where the eye is still its clearance from the plane of the wall.
			height, closing := origin.Sub(hit.Point).Dot(hit.Normal), -boom.Dot(hit.Normal)/length
			free = min(free, max(hit.Distance-c.def.Clearance, hit.Distance/2))
			if closing > 0 {
				free = min(free, max(height-c.def.Clearance, height/2)/closing)
			}
		}
	}
	return free / length
}

// wall casts a ray through rivals and loose cargo, which would make the camera
// jump whenever one passed behind the craft.
func (c *Camera) wall(ray physics.Ray) physics.Hit {
	const (
		maxLookedThrough = 8
		wallMass         = 10   // times the target's
		inside           = 1e-3 // m; a ray misses a solid that it starts in
	)
	world := c.picture.world
	own, _ := world.MassProperties(c.target)
	passed := 0.0
	for range maxLookedThrough {
		hit, err := world.CastRay(ray, physics.Filter{Exclude: c.target, Ignores: c.def.Ignores})
		if err != nil || !hit.Found() {
			break
		}
		if other, _ := world.MassProperties(hit.Body); other.Mass == 0 || other.Mass > wallMass*own.Mass {
			hit.Distance += passed
			return hit
		}
		step := min(hit.Distance+inside, ray.Length)
		ray.Origin, ray.Length, passed = ray.Origin.Add(ray.Direction.Mul(step)), ray.Length-step, passed+step
	}
	return physics.Hit{}
}
