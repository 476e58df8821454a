package hoverdrive

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

var presets = []struct {
	name string
	tune func(*Settings)
}{{"bike", bike}, {"racer", racer}, {"tank", tank}, {"drone", drone}, {"fighter", fighter}}

// PresetNames lists what Preset accepts.
func PresetNames() []string {
	names := make([]string, len(presets))
	for i, preset := range presets {
		names[i] = preset.name
	}
	return names
}

// Preset gives the settings of a kind of craft. It sets neither hull nor mode.
func Preset(name string) (Settings, error) {
	settings := DefaultSettings()
	for _, preset := range presets {
		if preset.name == name {
			preset.tune(&settings)
			return settings, nil
		}
	}
	return settings, fmt.Errorf("there is no preset %q; choose from %s", name, strings.Join(PresetNames(), ", "))
}

// bike is light and eager: it darts, leans hard and slides when asked.
func bike(s *Settings) {
	s.HoverHeight, s.Stiffness, s.Damping = 1, 5, 9
	s.Acceleration, s.MaxSpeed = 30, 55
	s.TurnRate, s.TurnResponse, s.LateralGrip = mgl64.DegToRad(130), 10, 5
	s.AirControl = 0.4
	s.Bank.MaxRoll, s.Bank.MaxPitch, s.Bank.Response = mgl64.DegToRad(35), mgl64.DegToRad(10), 7
}

// racer is fast, stiff and sure-footed, and rides walls and loops.
func racer(s *Settings) {
	s.Stiffness, s.Damping, s.MaxLiftG, s.Reach, s.MaxSlope = 16, 18, 40, 3, mgl64.DegToRad(180)
	s.Acceleration, s.StrafeAcceleration, s.MaxSpeed, s.Drag = 45, 20, 110, 0.3
	s.TurnRate, s.TurnResponse, s.LateralGrip = mgl64.DegToRad(90), 10, 8
	s.AirBrake, s.Level.Strength = 7, 1.5
	s.Boost.Acceleration, s.Boost.Speed = 1.6, 1.35
	s.Bank.MaxRoll, s.Bank.MaxPitch = mgl64.DegToRad(30), mgl64.DegToRad(4)
}

// tank is slow to start and to turn, hardly slides, and barely leans.
func tank(s *Settings) {
	s.HoverHeight, s.Stiffness, s.Damping, s.MaxSlope = 0.9, 5, 13, mgl64.DegToRad(40)
	s.Acceleration, s.Reverse, s.StrafeAcceleration, s.MaxSpeed, s.Drag = 11, 0.8, 6, 16, 0.6
	s.TurnRate, s.TurnResponse, s.LateralGrip = mgl64.DegToRad(45), 4, 7
	s.AirControl, s.Drift.Grip, s.Drift.Turn = 0.1, 0.5, 1.2
	s.Flight.LiftAcceleration, s.Flight.PitchRate, s.Flight.RollRate = 4, mgl64.DegToRad(25), mgl64.DegToRad(25)
	s.Boost.Acceleration, s.Boost.Speed = 1.5, 1.3
	s.Bank.MaxRoll, s.Bank.MaxPitch, s.Bank.Response = mgl64.DegToRad(4), mgl64.DegToRad(3), 3
}

// drone moves alike in every direction, spins on the spot and stops dead.
func drone(s *Settings) {
	s.Acceleration, s.Reverse, s.StrafeAcceleration, s.MaxSpeed, s.Drag = 22, 1, 22, 20, 1
	s.TurnRate, s.TurnResponse, s.AirControl = mgl64.DegToRad(180), 14, 0.8
	s.Level.Strength = 1.5
	s.Flight.LiftAcceleration, s.Flight.Brake = 20, 5
	s.Flight.PitchRate, s.Flight.RollRate = mgl64.DegToRad(150), mgl64.DegToRad(150)
	s.Bank.MaxRoll, s.Bank.MaxPitch, s.Bank.Response = mgl64.DegToRad(20), mgl64.DegToRad(5), 9
}

// fighter rolls fast, carries its speed, and stands on sticky gear. Its brake and
// bleed are gentle enough to keep half the speed of a 550 m/s carrier for 3 s.
func fighter(s *Settings) {
	s.Acceleration, s.StrafeAcceleration, s.MaxSpeed, s.Drag = 45, 20, 120, 0.3
	s.TurnRate, s.TurnResponse, s.AirBrake = mgl64.DegToRad(60), 6, 8
	s.Level.Strength = 0.4
	s.Flight.LiftAcceleration, s.Flight.Brake = 25, 0.4
	s.Flight.PitchRate, s.Flight.RollRate = mgl64.DegToRad(90), mgl64.DegToRad(180)
	s.Bleed.Base, s.Bleed.Factor = 0.04, 0.00005
	s.Aero.Lift = 0.2
	s.Gear.AutoLegs, s.Gear.Sticky = true, true
	s.Bank.MaxRoll, s.Bank.MaxPitch = mgl64.DegToRad(15), mgl64.DegToRad(3)
}
