package channel

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Fields declares every channel, in the order of the reference and of a trace. A
// field reads NaN where it is empty. Never change the list.
var Fields = []Field{
	{"x", OfBody, "m", "Position of the origin.", func(s *Subject) float64 { return s.state().Position.X() }},
	{"y", OfBody, "m", "Position of the origin.", func(s *Subject) float64 { return s.state().Position.Y() }},
	{"z", OfBody, "m", "Position of the origin.", func(s *Subject) float64 { return s.state().Position.Z() }},
	{"vx", OfBody, "m/s", "Velocity of the centre of mass.", func(s *Subject) float64 { return s.state().Velocity.X() }},
	{"vy", OfBody, "m/s", "Velocity of the centre of mass.", func(s *Subject) float64 { return s.state().Velocity.Y() }},
	{"vz", OfBody, "m/s", "Velocity of the centre of mass.", func(s *Subject) float64 { return s.state().Velocity.Z() }},
	{"speed", OfBody, "m/s", "Length of that velocity.", func(s *Subject) float64 { return s.state().Velocity.Len() }},
	{"yaw", OfBody, "degrees", "To the right of -Z, within ±180.", func(s *Subject) float64 { return degrees(yaw(s.state().Rotation)) }},
	{"pitch", OfBody, "degrees", "Nose up, within ±90.", func(s *Subject) float64 { return degrees(pitch(s.state().Rotation)) }},
	{"roll", OfBody, "degrees", "Right side down, within ±180.", func(s *Subject) float64 { return degrees(roll(s.state().Rotation)) }},
	{"tilt", OfBody, "degrees", "Its up axis against gravity, or against +Y where there is none.", func(s *Subject) float64 { return degrees(s.tilt()) }},
	{"spin", OfBody, "degrees/s", "How fast it turns.", func(s *Subject) float64 { return degrees(s.state().Spin.Len()) }},
	{"kinetic_energy", OfBody, "J", "Of moving and of turning.", (*Subject).kineticEnergy},
	{"angular_momentum", OfBody, "kg m²/s", "Its size, about the centre of mass.", (*Subject).angularMomentum},
	{"contacts", OfBody, "count", "Bodies touching it.", func(s *Subject) float64 { return float64(s.touch().bodies) }},
	{"penetration", OfBody, "m", "Depth of its deepest contact.", func(s *Subject) float64 { return s.touch().depth }},
	{"impulse", OfBody, "N s", "Sum over its contacts, in this substep.", func(s *Subject) float64 { return s.touch().impulse }},
	{"tunnels", OfBody, "count", "Times its centre has crossed a solid surface.", func(s *Subject) float64 { return float64(s.Faults().Tunnels) }},
	{"snags", OfBody, "count", "Contacts so far whose normal belongs to no real face or outer edge.", func(s *Subject) float64 { return float64(s.Faults().Snags) }},
	{"in_zone", OfBody, "flag", "Whether it is in a zone.", func(s *Subject) float64 { return flag(s.inZone()) }},
	{"zone_x", OfBody, "m", "From the carrier's origin, in its axes; empty outside a zone.", func(s *Subject) float64 { return s.local().Position.X() }},
	{"zone_y", OfBody, "m", "From the carrier's origin, in its axes; empty outside a zone.", func(s *Subject) float64 { return s.local().Position.Y() }},
	{"zone_z", OfBody, "m", "From the carrier's origin, in its axes; empty outside a zone.", func(s *Subject) float64 { return s.local().Position.Z() }},
	{"zone_speed", OfBody, "m/s", "Against the carrier; empty outside a zone.", func(s *Subject) float64 { return s.local().Velocity.Len() }},

	{"altitude", OfCraft, "m", "Mean distance of the points that hit; else from the hull's bottom straight down; empty over nothing.", func(s *Subject) float64 { return s.drive().Altitude }},
	{"target_height", OfCraft, "m", "The height that it hovers toward.", func(s *Subject) float64 { return s.drive().TargetHeight }},
	{"forward_speed", OfCraft, "m/s", "In the drive's frame, along the craft's axes.", func(s *Subject) float64 { return s.drive().ForwardSpeed }},
	{"lateral_speed", OfCraft, "m/s", "In the drive's frame, along the craft's axes.", func(s *Subject) float64 { return s.drive().LateralSpeed }},
	{"vertical_speed", OfCraft, "m/s", "In the drive's frame, along the craft's axes.", func(s *Subject) float64 { return s.drive().VerticalSpeed }},
	{"g_load", OfCraft, "g", "What an accelerometer reads, over 9.81.", func(s *Subject) float64 { return s.drive().GLoad }},
	{"grounded", OfCraft, "flag", "Whether enough points hit.", func(s *Subject) float64 { return flag(s.drive().Grounded) }},
	{"grounded_points", OfCraft, "count", "Points that hit.", func(s *Subject) float64 { return float64(s.drive().GroundedPoints) }},
	{"flying", OfCraft, "flag", "Whether it is in flight mode.", func(s *Subject) float64 { return flag(s.drive().Flying) }},
	{"boosting", OfCraft, "flag", "Whether boost is acting.", func(s *Subject) float64 { return flag(s.drive().Boosting) }},
	{"drifting", OfCraft, "flag", "Whether drift is acting.", func(s *Subject) float64 { return flag(s.drive().Drifting) }},
	{"braking", OfCraft, "flag", "Whether the air brake is acting.", func(s *Subject) float64 { return flag(s.drive().Braking) }},
	{"energy", OfCraft, "", "In the boost pool.", func(s *Subject) float64 { return s.drive().Energy }},
	{"energy_ratio", OfCraft, "0 to 1", "How full the pool is.", func(s *Subject) float64 { return s.drive().EnergyRatio }},
	{"thrust", OfCraft, "0 to 1", "Mean of the points'; 0.5 at rest.", func(s *Subject) float64 { return s.drive().Thrust }},
	{"drive_thrust", OfCraft, "0 to 1", "1 at full throttle with boost.", func(s *Subject) float64 { return s.drive().DriveThrust }},
	{"bank_roll", OfCraft, "degrees", "Lean of the picture.", func(s *Subject) float64 { return degrees(s.drive().BankRoll) }},
	{"bank_pitch", OfCraft, "degrees", "Lean of the picture.", func(s *Subject) float64 { return degrees(s.drive().BankPitch) }},
	{"landings", OfCraft, "count", "Landing impacts so far.", func(s *Subject) float64 { return float64(s.drive().Landings) }},
	{"landing_speed", OfCraft, "m/s", "Of the last of them.", func(s *Subject) float64 { return s.drive().LandingSpeed }},
	{"volumes", OfCraft, "count", "Volumes that it is in.", func(s *Subject) float64 { return float64(s.drive().Volumes) }},
	{"docked", OfCraft, "flag", "Whether it rests on all its legs.", func(s *Subject) float64 { return flag(s.drive().Docked) }},

	{"laps", OfAutopilot, "count", "Whole laps since it started.", func(s *Subject) float64 { return float64(s.Status().Laps) }},
	{"lap_time", OfAutopilot, "s", "Of the last lap; empty before the first.", func(s *Subject) float64 { return emptyIfZero(s.Status().LapTime) }},
	{"best_lap", OfAutopilot, "s", "Of the fastest lap; empty before the first.", func(s *Subject) float64 { return emptyIfZero(s.Status().BestLap) }},
	{"progress", OfAutopilot, "m", "Along the line since it started.", func(s *Subject) float64 { return s.Status().Progress }},
	{"off_line", OfAutopilot, "m", "Distance from the line.", func(s *Subject) float64 { return s.Status().OffLine }},
}

func degrees(radians float64) float64 { return mgl64.RadToDeg(radians) }

func flag(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

func emptyIfZero(x float64) float64 {
	if x == 0 {
		return math.NaN()
	}
	return x
}
