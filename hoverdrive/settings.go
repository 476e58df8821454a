package hoverdrive

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Settings say how a craft handles, whatever its mass. Start from DefaultSettings
// or a Preset. [Declarations] and docs/drive.md give each one's meaning, default
// and range, under its name in snake case.
type Settings struct {
	Points      []Point // none means the four bottom corners of the hull's bounds
	HoverHeight float64 // m
	MinHeight   float64 // m; 0 follows HoverHeight
	MaxHeight   float64 // m; 0 follows HoverHeight
	HeightRate  float64 // m/s
	Reach       float64 // target heights
	Stiffness   float64
	Damping     float64 // 1/s
	MaxLiftG    float64
	MaxSlope    float64 // rad

	Surfaces           map[string]SurfaceRule
	OnlyListedSurfaces bool
	Liquids            bool
	MinGroundedPoints  int
	LandingSpeed       float64 // m/s

	Acceleration       float64 // m/s²
	Reverse            float64
	StrafeAcceleration float64 // m/s²
	MaxSpeed           float64 // m/s
	Drag               float64 // 1/s
	LateralGrip        float64 // 1/s
	TurnRate           float64 // rad/s
	TurnResponse       float64 // 1/s
	AirBrake           float64
	AirControl         float64

	Drift  DriftSettings
	Level  LevelSettings
	Flight FlightSettings
	Boost  BoostSettings
	Bleed  BleedSettings
	Aero   AeroSettings
	Gear   GearSettings
	Bank   BankSettings
}

// Point is a place where the craft pushes against the ground.
type Point struct {
	Position mgl64.Vec3 // in the shape's frame, m
	Socket   string     // if set, the point is at this socket, and Position is an offset from it
	// Share is the part of the weight that it carries. At 0 it is solved, so that the
	// craft sits level. If every point has one, they are scaled to sum to 1.
	Share float64
}

// SurfaceRule says how hover points treat a named surface. Start from
// DefaultSurfaceRule.
type SurfaceRule struct {
	CanHover bool    // otherwise rays look through it
	Force    float64 // scales a point's push, from 0 to 100
	Drag     float64 // scales drag and grip, from 0 to 100
}

// DefaultSurfaceRule changes nothing.
func DefaultSurfaceRule() SurfaceRule { return SurfaceRule{CanHover: true, Force: 1, Drag: 1} }

// DriftSettings are the factors that apply while Drift is held.
type DriftSettings struct {
	Grip, Turn float64
}

// LevelSettings tune auto-level, a PID from tilt to angular acceleration.
type LevelSettings struct {
	P, I, D       float64 // 1/s², 1/s³ and 1/s
	Strength      float64
	AlignToGround bool
}

// FlightSettings apply in ModeFlight.
type FlightSettings struct {
	Antigravity         float64
	LiftAcceleration    float64 // m/s²
	PitchRate, RollRate float64 // rad/s
	Brake               float64 // 1/s
	AltitudeHold        AltitudeHold
}

// AltitudeHold says which height a flying craft keeps.
type AltitudeHold uint8

// The kinds of AltitudeHold.
const (
	HoldWorld  AltitudeHold = iota // along gravity; in a zone, against its carrier
	HoldGround                     // clearance above the terrain
	HoldOff
)

// BoostSettings describe boost and its pool of energy.
type BoostSettings struct {
	Acceleration, Speed float64 // factors
	Energy              float64
	Drain, Recharge     float64 // energy a second
	Delay               float64 // s
}

// BleedSettings say how fast speed above the limit is lost.
type BleedSettings struct {
	Base   float64 // 1/s
	Factor float64 // 1/m
}

// AeroSettings describe lift from wings.
type AeroSettings struct {
	Lift       float64 // of the craft's weight
	FullLiftAt float64 // of MaxSpeed
}

// MaxLegs is the most legs that a craft may have. It keeps DriveState a fixed size.
const MaxLegs = 16

// GearSettings describe the landing gear.
type GearSettings struct {
	Legs     []mgl64.Vec3 // in the shape's frame, m
	AutoLegs bool         // instead of Legs: the four bottom corners of the hull's bounds

	Down         bool
	Travel       float64 // m
	Frequency    float64 // Hz
	Progression  float64
	DampingRatio float64
	BumpDamping  float64
	MaxG         float64
	Sticky       bool
	Adhesion     float64
	Friction     float64
}

// BankSettings lean the picture of a craft, never its body.
type BankSettings struct {
	MaxRoll, MaxPitch            float64 // rad
	Response                     float64 // 1/s
	RestYaw, RestPitch, RestRoll float64 // rad
}

// DefaultSettings suit a light hover bike.
func DefaultSettings() Settings {
	var s Settings
	for i := range declarations {
		declarations[i].set(&s, declarations[i].Default)
	}
	return s
}

// HeightRange is MinHeight and MaxHeight, with 0 resolved from HoverHeight.
func (s *Settings) HeightRange() (low, high float64) {
	low, high = s.MinHeight, s.MaxHeight
	if low == 0 {
		low = 0.4 * s.HoverHeight
	}
	if high == 0 {
		high = 2.5 * s.HoverHeight
	}
	return low, high
}

func (s *Settings) clone() Settings {
	c := *s
	c.Points, c.Surfaces, c.Gear.Legs = slices.Clone(s.Points), maps.Clone(s.Surfaces), slices.Clone(s.Gear.Legs)
	return c
}
