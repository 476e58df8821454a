package pilot

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

const standardGravity = 9.81 // m/s²

// handling is the part of a craft's settings that an autopilot drives by.
type handling struct {
	flying bool

	acceleration, reverse, strafe, lift, maxSpeed float64
	drag, grip, airBrake, airControl, flightBrake float64
	turnRate, pitchRate, rollRate, turnResponse   float64
	boostAcceleration, boostSpeed, energy         float64
	hoverHeight, stiffness, maxLift               float64
	antigravity, aeroLift, fullLiftSpeed          float64
	hasLegs                                       bool
}

func handlingOf(s *hoverdrive.Settings) handling {
	h := handling{
		acceleration: s.Acceleration, reverse: s.Reverse, strafe: s.StrafeAcceleration,
		lift: s.Flight.LiftAcceleration, maxSpeed: s.MaxSpeed,
		drag: s.Drag, grip: s.LateralGrip, airBrake: s.AirBrake, airControl: s.AirControl, flightBrake: s.Flight.Brake,
		turnRate: s.TurnRate, pitchRate: s.Flight.PitchRate, rollRate: s.Flight.RollRate, turnResponse: s.TurnResponse,
		boostAcceleration: s.Boost.Acceleration, boostSpeed: s.Boost.Speed, energy: s.Boost.Energy,
		hoverHeight: s.HoverHeight, stiffness: s.Stiffness, maxLift: s.MaxLiftG,
		antigravity: s.Flight.Antigravity, aeroLift: s.Aero.Lift, fullLiftSpeed: s.MaxSpeed * s.Aero.FullLiftAt,
		hasLegs: s.Gear.AutoLegs || len(s.Gear.Legs) > 0,
	}
	if h.energy == 0 {
		h.boostSpeed = 1
	}
	return h
}

// situation is what an autopilot knows of its craft, in world axes.
type situation struct {
	position, center   mgl64.Vec3 // of its origin, and of its mass
	rotation           mgl64.Quat
	forward, right, up mgl64.Vec3
	velocity, spin     mgl64.Vec3 // against the drive's frame
	frameVelocity      mgl64.Vec3
	gravity            mgl64.Vec3
	ambient            mgl64.Vec3 // the acceleration that the inputs have to work against

	carrier                    physics.BodyID // whose zone it is in
	mode                       hoverdrive.Mode
	grounded, boosting, docked bool
	energy                     float64 // of a full pool
	surfaceDrag                float64
}

// seat is an autopilot's hold on its craft.
type seat struct {
	craft    *hoverdrive.Craft
	center   mgl64.Vec3           // of mass, in the craft's frame
	settings *hoverdrive.Settings // that handling was read from
	handling handling
}

func newSeat(craft *hoverdrive.Craft) seat {
	settings := craft.SharedSettings()
	return seat{craft: craft, center: craft.Chassis().CenterOfMass, settings: settings, handling: handlingOf(settings)}
}

// sense fills in the situation, and takes up any change of settings or mode.
func (s *seat) sense(sim *hoverdrive.Sim, now *situation) {
	if s.settings != s.craft.SharedSettings() {
		*s = newSeat(s.craft)
	}
	h, id, body, drive := &s.handling, s.craft.Body(), s.craft.State(), s.craft.DriveState()
	h.flying = drive.Mode == hoverdrive.ModeFlight
	*now = situation{
		position: body.Position, center: body.Pose().Transform(s.center), rotation: body.Rotation, spin: body.Spin,
		forward: body.Rotation.Rotate(physics.Forward), right: body.Rotation.Rotate(physics.Right), up: body.Rotation.Rotate(physics.Up),
		velocity: s.craft.RelativeVelocity(), gravity: sim.GravityOn(id),
		mode: drive.Mode, grounded: drive.Grounded, boosting: drive.Boosting, docked: drive.Docked,
		energy: drive.Energy / max(h.energy, tiny), surfaceDrag: 1,
	}
	now.frameVelocity = body.Velocity.Sub(now.velocity)
	if _, now.carrier = sim.ZoneOf(id); now.carrier != 0 {
		frame, _ := sim.FrameOf(now.carrier)
		now.spin = body.Spin.Sub(frame.Spin)
	}
	now.ambient = h.ambient(now)
}

func (h *handling) ambient(now *situation) mgl64.Vec3 {
	if !h.flying {
		return now.gravity
	}
	g := now.gravity.Len()
	if g == 0 {
		g = standardGravity
	}
	wings := h.aeroLift * mgl64.Clamp(now.velocity.Dot(now.forward)/max(h.fullLiftSpeed, tiny), 0, 1) * g
	return now.gravity.Mul(1 - h.antigravity).Add(now.up.Mul(wings))
}

// command replaces a craft's input, but for the game's own buttons.
func command(craft *hoverdrive.Craft, input hoverdrive.Input) {
	input.Buttons = craft.Input().Buttons
	craft.SetInput(input)
}
