package hoverdrive_test

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	hd "github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

func between(t *rapid.T, low, high float64, label string) float64 {
	return rapid.Float64Range(low, high).Draw(t, label)
}

// spread draws evenly over orders of magnitude.
func spread(t *rapid.T, low, high float64, label string) float64 {
	return low * math.Pow(high/low, float64(rapid.IntRange(0, 1000).Draw(t, label))/1000)
}

func anyVec(t *rapid.T, size float64, label string) vec {
	axis := rapid.IntRange(-100, 100)
	return vec{float64(axis.Draw(t, label)), float64(axis.Draw(t, label)), float64(axis.Draw(t, label))}.Mul(size / 100)
}

func anyInput(t *rapid.T) hd.Input {
	axis, button := rapid.SampledFrom([]float64{0, 0, 0, 1, -1, 0.3, 7, math.NaN()}), rapid.Bool()
	return hd.Input{
		Throttle: axis.Draw(t, "throttle"), Strafe: axis.Draw(t, "strafe"), Turn: axis.Draw(t, "turn"),
		Lift: axis.Draw(t, "lift"), Pitch: axis.Draw(t, "pitch"), Roll: axis.Draw(t, "roll"),
		Boost: button.Draw(t, "boost"), Drift: button.Draw(t, "drift"), Brake: button.Draw(t, "brake"),
	}
}

// anySettings changes some settings to anything in their range, the ends included.
func anySettings(t *rapid.T, may func(key string) bool) hd.Settings {
	s := hd.DefaultSettings()
	for _, d := range hd.Declarations() {
		if !d.Scalar() || !may(d.Key) || rapid.IntRange(0, 2).Draw(t, "change "+d.Key) < 2 {
			continue
		}
		value := rapid.SampledFrom([]float64{d.Min, d.Max, spread(t, max(d.Min, d.Max/1e4), d.Max, d.Key)}).Draw(t, d.Key)
		if d.Kind != hd.SettingNumber {
			value = math.Round(value)
		}
		before := s
		if s.Set(d.Key, value) != nil || s.Validate() != nil {
			s = before
		}
	}
	return s
}

func anyCraft(t *rapid.T, settings hd.Settings) hd.CraftDef {
	def := hd.DefaultCraftDef()
	size := spread(t, 0.05, 20, "size")
	def.Body = physics.Dynamic(box(size*spread(t, 0.3, 3, "width"), size*spread(t, 0.1, 1, "height"), size), spread(t, 0.01, 1e6, "mass"))
	def.Settings, def.Mode = settings, hd.Mode(rapid.IntRange(0, 2).Draw(t, "mode"))
	arms := size * spread(t, 0.3, 20, "arms")
	for range rapid.IntRange(0, 9).Draw(t, "points") {
		position := anyVec(t, arms, "point")
		position[1] /= 10
		def.Settings.Points = append(def.Settings.Points, hd.Point{Position: position})
	}
	def.Settings.MinGroundedPoints = 1
	for range rapid.IntRange(0, 5).Draw(t, "legs") {
		def.Settings.Gear.Legs = append(def.Settings.Gear.Legs, anyVec(t, size, "leg"))
	}
	def.Body.Position = vec{0, 2*size + between(t, 0, 3, "drop"), 0}
	def.Body.Rotation = mgl64.Quat{W: 1, V: anyVec(t, spread(t, 0.01, 10, "tilt"), "axis")}
	return def
}

func anyRate(t *rapid.T) float64 { return math.Round(spread(t, 30, 480, "rate")) }

func TestNoValidSettingsMakeNaN(t *testing.T) {
	forAll(t, func(t *rapid.T) {
		r := onGround(t, anyRate(t))
		c, err := r.AddCraft(anyCraft(t, anySettings(t, func(string) bool { return true })))
		require.NoError(t, err)
		for range 4 {
			c.SetInput(anyInput(t))
			r.run(0.5)
			// Step fails on a body that is not finite, and SetDriveState on a drive that is not.
			require.NoError(t, c.SetDriveState(c.DriveState()))
			r.must(c.SetMode(hd.Mode(rapid.IntRange(0, 2).Draw(t, "mode"))))
		}
	})
}

// Gains, rates and springs may be anything here, but what is meant to add energy, such
// as thrust or antigravity, keeps its default, so that the speed has a known bound.
func TestNoValidGainsRunAway(t *testing.T) {
	gains := []string{"stiffness", "damping", "max_lift_g", "reach", "drag", "lateral_grip", "turn_response", "air_brake", "drift.grip", "level.", "flight.brake", "flight.altitude_hold", "gear."}
	isGain := func(key string) bool {
		for _, gain := range gains {
			if strings.HasPrefix(key, gain) && key != "gear.travel" && key != "gear.adhesion" {
				return true
			}
		}
		return false
	}
	forAll(t, func(t *rapid.T) {
		r := onGround(t, anyRate(t))
		def := anyCraft(t, anySettings(t, isGain))
		def.Body.Position[1] += def.Settings.HoverHeight
		c, err := r.AddCraft(def)
		require.NoError(t, err)
		c.SetInput(anyInput(t))
		r.run(1)
		c.ClearInput()
		// A lopsided craft may tumble and push itself about, but never ever faster.
		chassis := c.Chassis()
		fastest := r.peak(8, func() float64 {
			state := c.State()
			spin := state.Rotation.Conjugate().Rotate(state.Spin)
			return math.Sqrt(state.Velocity.LenSqr() + spin.Dot(chassis.Inertia.Mul3x1(spin))/chassis.Mass)
		})
		require.Less(t, fastest, 5*def.Settings.MaxSpeed)
	})
}

func TestAnyValidAutoLevelIsStable(t *testing.T) {
	forAll(t, func(t *rapid.T) {
		r := inAir(t, anyRate(t))
		level := hd.LevelSettings{P: spread(t, 1, 1e4, "p"), D: spread(t, 0.1, 1e3, "d"), Strength: spread(t, 0.1, 100, "strength")}
		level.I = min(between(t, 0, 0.999, "i")*level.Strength*level.P*level.D, 1e4)
		c := r.craft(vec{}, turned(0.5, vec{0.6, 0, 0.8}), func(def *hd.CraftDef) { def.Settings.Level = level })
		swing := func() float64 { return tilt(c, physics.Up) }
		early := r.peak(10, swing)
		require.Less(t, early, 1.0)
		require.LessOrEqual(t, r.peak(10, swing), early*1.02+1e-9)
	})
}

func TestAnyLayoutAroundTheCentreOfMassSettles(t *testing.T) {
	forAll(t, func(t *rapid.T) {
		r := onGround(t, anyRate(t))
		def := hd.DefaultCraftDef()
		size, count := spread(t, 0.05, 2, "size"), rapid.IntRange(3, 12).Draw(t, "points")
		def.Body = physics.Dynamic(box(size, size/4, 2*size), spread(t, 0.01, 1e6, "mass")).At(vec{0, 1.5, 0})
		def.Body.Rotation = mgl64.Quat{W: 1, V: anyVec(t, 0.02, "tilt")}
		for i := range count {
			sin, cos := math.Sincos(2 * math.Pi * (float64(i) + between(t, 0, 0.3, "angle")) / float64(count))
			def.Settings.Points = append(def.Settings.Points, hd.Point{Position: vec{sin, 0, cos}.Mul(spread(t, 0.3, 4, "arm"))})
		}
		def.Settings.Stiffness, def.Settings.Damping = spread(t, 2, 1000, "stiffness"), spread(t, 4, 20, "damping")
		c, err := r.AddCraft(def)
		require.NoError(t, err)
		r.run(8)
		require.InDelta(t, 1.2, c.Telemetry().Altitude, 0.002)
		require.Less(t, c.State().Spin.Len(), 0.005)
		require.Less(t, tilt(c, physics.Up), 0.1)
	})
}

func TestAnyGearComesToRest(t *testing.T) {
	forAll(t, func(t *rapid.T) {
		r := onGround(t, anyRate(t))
		def := hd.DefaultCraftDef()
		size, arm := spread(t, 0.2, 4, "size"), spread(t, 1, 10, "arm")
		def.Body = physics.Dynamic(box(size, 0.2, 2*size), spread(t, 0.01, 1e6, "mass")).At(vec{0, 0.8, 0})
		def.Body.Velocity, def.Mode = anyVec(t, 1, "velocity"), hd.ModeOff
		gear := &def.Settings.Gear
		gear.Legs = []vec{{arm, -0.1, arm}, {-arm, -0.1, arm}, {0, -0.1, -2 * arm}}
		gear.Frequency, gear.Sticky = spread(t, 1.5, 100, "frequency"), rapid.Bool().Draw(t, "sticky")
		gear.DampingRatio, gear.Friction = spread(t, 0.5, 3, "damping"), spread(t, 0.3, 10, "friction")
		c, err := r.AddCraft(def)
		require.NoError(t, err)
		r.run(6)
		require.True(t, c.Telemetry().Docked)
		require.Less(t, r.peak(1, func() float64 { return c.State().Velocity.Len() }), 0.005)
	})
}
