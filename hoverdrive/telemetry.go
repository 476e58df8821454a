package hoverdrive

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// Telemetry is a craft's instruments. What comes from its rays is as the last substep
// found it on starting; the rest is as it is now.
type Telemetry struct {
	// Altitude is the mean distance of the points that hit, or else the distance from
	// the hull's bottom straight down, in metres. It is NaN over nothing.
	Altitude     float64
	TargetHeight float64 // m

	// The speeds are against the drive's frame, in m/s, and the last three are along
	// the craft's axes.
	Speed, ForwardSpeed, LateralSpeed, VerticalSpeed float64
	// GLoad is what an accelerometer read over the last substep, over 9.81 m/s². It does
	// not feel a zone's carrier move.
	GLoad float64

	Mode                                Mode
	Grounded, Docked                    bool
	Flying, Boosting, Drifting, Braking bool
	GroundedPoints                      int
	Landings                            int
	LandingSpeed                        float64 // of the last, m/s
	Volumes                             int     // that the craft is in

	Energy, EnergyRatio float64
	Thrust              float64 // the mean of the points', 0 to 1
	DriveThrust         float64 // 0 to 1
	BankRoll, BankPitch float64 // rad, without the rest pose
	GearExtension       float64 // from 0, raised, to 1
}

// PointState is what a hover point or a leg did in the last substep. Its places and its
// normal move with the craft, so they stay attached to it on a fast carrier.
type PointState struct {
	Position mgl64.Vec3 // m
	Thrust   float64    // 0 to 1, and 0.5 at rest; 0 for a leg

	Hit         bool // the rest is zero without one
	Body        physics.BodyID
	Surface     string
	Point       mgl64.Vec3 // that was hit, m
	Normal      mgl64.Vec3
	Distance    float64 // m
	Compression float64 // of the target height or of the travel; negative above it
	Force       float64 // N; along the craft's up axis for a point, and along Normal for a leg
}

// Telemetry reads the drive's instruments, given the body's state as Step takes it. It
// leaves Altitude NaN if no point has a hit, and GLoad and Volumes 0.
func (d *Drive) Telemetry(body physics.State) Telemetry {
	t, state := d.tuning, &d.state
	velocity := body.Velocity.Sub(state.FrameVelocity)
	local := physics.Pose{Rotation: body.Rotation}.Local(physics.Pose{Position: velocity}).Position
	points := d.probes[:len(t.points)]
	out := Telemetry{
		Altitude: meanDistance(points), TargetHeight: state.TargetHeight,
		Speed: velocity.Len(), ForwardSpeed: 0 - local[2], LateralSpeed: local[0], VerticalSpeed: local[1],
		Mode: state.Mode, Grounded: state.Grounded, Docked: state.Docked, GroundedPoints: int(state.GroundedPoints),
		Flying: state.Mode == ModeFlight, Boosting: state.Boosting,
		Drifting: state.Mode == ModeHover && state.Input.Drift, Braking: state.Mode != ModeOff && state.Input.Brake,
		Landings: int(state.Landings), LandingSpeed: state.LandingSpeed, Energy: state.Energy,
		Thrust: meanThrust(points), DriveThrust: state.DriveThrust, BankRoll: state.BankRoll, BankPitch: state.BankPitch,
		GearExtension: state.Gear.Extension * oneIf(len(t.legs) > 0),
	}
	if t.Boost.Energy > 0 {
		out.EnergyRatio = state.Energy / t.Boost.Energy
	}
	return out
}

func meanDistance(points []probe) float64 {
	sum, count := 0.0, 0.0
	for i := range points {
		if points[i].body != 0 {
			sum, count = sum+points[i].distance, count+1
		}
	}
	if count == 0 {
		return math.NaN()
	}
	return sum / count
}

func meanThrust(points []probe) float64 {
	sum := 0.0
	for i := range points {
		sum += points[i].thrust
	}
	return sum / float64(len(points))
}

// AppendPoints adds the state of each hover point, for a body at a pose.
func (d *Drive) AppendPoints(states []PointState, pose physics.Pose) []PointState {
	return d.appendStates(states, pose, d.tuning.points, d.probes, d.state.TargetHeight, d.state.TargetHeight)
}

// AppendLegs adds the state of each leg, for a body at a pose.
func (d *Drive) AppendLegs(states []PointState, pose physics.Pose) []PointState {
	t := d.tuning
	return d.appendStates(states, pose, t.legs, d.probes[len(t.points):], t.Gear.Travel*d.state.Gear.Extension, t.Gear.Travel)
}

func (d *Drive) appendStates(states []PointState, pose physics.Pose, mounts []mount, probes []probe, length, full float64) []PointState {
	for i := range mounts {
		p, at := &probes[i], d.tuning.center.Add(mounts[i].arm)
		state := PointState{Position: pose.Transform(at.Array()), Thrust: p.thrust}
		if p.body != 0 {
			state.Hit, state.Body, state.Surface, state.Distance = true, p.body, p.surface, p.distance
			state.Point, state.Normal = pose.Transform(at.Sub(vec{Y: p.distance}).Array()), pose.Rotation.Rotate(p.normal.Array())
			state.Compression, state.Force = (length-p.distance)/full, p.push*d.tuning.chassis.Mass
		}
		states = append(states, state)
	}
	return states
}

// AppendPoints adds the state of each hover point, in the world.
func (c *Craft) AppendPoints(states []PointState) []PointState {
	return c.drive.AppendPoints(states, c.State().Pose())
}

// AppendLegs adds the state of each leg, in the world.
func (c *Craft) AppendLegs(states []PointState) []PointState {
	return c.drive.AppendLegs(states, c.State().Pose())
}

// RelativeVelocity is the craft's against the drive's frame, which is its zone, the surface
// under it or the world, in m/s and world axes.
func (c *Craft) RelativeVelocity() mgl64.Vec3 {
	local, zone, _ := c.sim.LocalState(c.body) // zero if it is gone
	if zone == 0 {
		return local.Velocity.Sub(c.drive.state.FrameVelocity)
	}
	return c.State().Rotation.Mul(local.Rotation.Conjugate()).Rotate(local.Velocity)
}

// Telemetry reads the craft's instruments. If no point has a hit, it casts a ray for Altitude.
func (c *Craft) Telemetry() Telemetry {
	if !c.Exists() {
		return Telemetry{Altitude: math.NaN()}
	}
	state := c.State()
	relative := state
	relative.Velocity = c.RelativeVelocity().Add(c.drive.state.FrameVelocity)
	out := c.drive.Telemetry(relative)
	out.GLoad = state.Velocity.Sub(c.freeFall).Len() * c.sim.def.Rate / standardGravity
	out.Volumes = c.sim.InfluenceOn(c.body).Volumes
	if math.IsNaN(out.Altitude) {
		out.Altitude = c.clearance(&state)
	}
	return out
}

// clearance is the distance from the hull's bottom straight down.
func (c *Craft) clearance(state *physics.State) float64 {
	t := c.drive.tuning
	down := direction(c.sim.GravityOn(c.body))
	if down == (mgl64.Vec3{}) {
		down = mgl64.Vec3{0, -1, 0}
		if _, carrier := c.sim.ZoneOf(c.body); carrier != 0 {
			frame, _ := c.sim.FrameOf(carrier) // it is live
			down = frame.Rotation.Rotate(down)
		}
	}
	bottom := t.chassis.Low.Add(t.chassis.High).Mul(0.5)
	bottom[1] = t.chassis.Low[1]
	filter := t.filter
	filter.Exclude = c.body
	origin := state.Pose().Transform(bottom).Sub(down.Mul(rayBackoff))
	hit, err := c.sim.world.CastRay(physics.Ray{Origin: origin, Direction: down, Length: maxMagnitude}, filter)
	if err != nil || !hit.Found() {
		return math.NaN()
	}
	return hit.Distance - rayBackoff
}
