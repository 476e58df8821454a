package hoverdrive

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// groundRayLength is how far down altitude hold looks for terrain.
const groundRayLength = 1e4 // m

// Ray is one that a drive needs cast. It is in the frame of the craft's shape, and
// must hit neither the craft itself nor a sensor.
type Ray struct {
	physics.Ray
	// Leg marks a ray of the landing gear, which sees every solid body. The others
	// see what [Drive.Filter] says.
	Leg bool
}

// Rays names the rays for the next Step: one for each hover point, then for each leg,
// then one toward the ground if the craft flies with HoldGround. Only that one depends
// on the arguments. The drive owns the slice until Rays is called again.
func (d *Drive) Rays(body physics.State, around Surroundings) []Ray {
	t, rays := d.tuning, d.alone.rays[:0]
	for i := range t.points {
		rays = append(rays, Ray{Ray: d.pointRay(i)})
	}
	for i := range t.legs {
		rays = append(rays, Ray{Ray: d.legRay(i), Leg: true})
	}
	if d.followsTerrain() {
		rotation, _ := unitRotation(body.Rotation) // Step reports a bad one
		rays = append(rays, Ray{Ray: d.groundRay(rotation, around.Gravity)})
	}
	d.alone.rays = rays
	return rays
}

// Filter says which surfaces the hover rays look through, and whether they see
// liquids. The caller owns the result.
func (d *Drive) Filter() physics.Filter {
	filter := d.tuning.filter
	filter.Surfaces = slices.Clone(filter.Surfaces)
	return filter
}

func (d *Drive) followsTerrain() bool {
	return d.state.Mode == ModeFlight && d.tuning.Flight.AltitudeHold == HoldGround
}

// rayKey is what a craft's rays are made from. They last until it changes.
type rayKey struct {
	tuning  *tuning
	height  float64
	terrain bool
}

func (d *Drive) rayKey() rayKey { return rayKey{d.tuning, d.state.TargetHeight, d.followsTerrain()} }

func (d *Drive) rayCount() int {
	if d.followsTerrain() {
		return len(d.probes) + 1
	}
	return len(d.probes)
}

func (d *Drive) pointRay(i int) physics.Ray {
	return d.tuning.rayFrom(&d.tuning.points[i], d.tuning.Reach*d.state.TargetHeight)
}

// legRay is always of full length, so that moving the gear changes no ray.
func (d *Drive) legRay(i int) physics.Ray {
	return d.tuning.rayFrom(&d.tuning.legs[i], d.tuning.Gear.Travel+legForesight)
}

func (t *tuning) rayFrom(m *mount, length float64) physics.Ray {
	origin := t.center.Add(m.arm).Add(vec{Y: m.backoff})
	return physics.Ray{Origin: origin.Array(), Direction: mgl64.Vec3{0, -1, 0}, Length: m.backoff + length}
}

func (d *Drive) groundRay(rotation mgl64.Quat, gravity mgl64.Vec3) physics.Ray {
	ray := physics.Ray{Origin: d.tuning.center.Array(), Direction: mgl64.Vec3{0, -1, 0}}
	if gravity.Len() > weightless {
		ray.Direction, ray.Length = rotation.Conjugate().Rotate(gravity.Normalize()), groundRayLength
	}
	return ray
}
