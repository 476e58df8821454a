package hoverdrive_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	hd "github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

func TestGearSagsAsItsProgressiveSpringSays(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := onGround(t, rate)
		const frequency, progression, travel = 1.3, 2.0, 0.7
		c := r.craft(vec{0, 1, 0}, switchedOff, withLegs, set("gear.frequency", frequency), set("gear.progression", progression), set("gear.travel", travel),
			func(def *hd.CraftDef) { def.Body.CenterOfMass = &vec{-0.3, 0, 0.8} })
		r.run(5)
		w, k := 2*math.Pi*frequency, progression/travel
		sag := (math.Sqrt(1+4*k*g/(w*w)) - 1) / (2 * k)
		assert.InDelta(t, 1-sag, c.State().Position[1], 1e-4)
		assert.Less(t, tilt(c, physics.Up), 0.01)
		assert.InDelta(t, 1, c.Telemetry().GLoad, 1e-3)
	})
}

func TestGearNeverCatapults(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		for _, speed := range []float64{0.5, 2, 3.3, 5, 8, 15, 40, 200} {
			for _, gap := range []float64{0.001, 0.04, 0.11} {
				r := onGround(t, rate)
				c := r.craft(vec{0, 0.8 + gap, 0}, switchedOff, withLegs, moving(vec{0, -speed, 0}))
				landed, highest := false, 0.0
				r.run(2.5, func() {
					state := c.State()
					if landed = landed || state.Velocity[1] > 0; landed {
						highest = max(highest, state.Position[1])
					}
					if len(r.world.Contacts()) == 0 {
						require.Less(t, c.Telemetry().GLoad, 6.001)
					}
				})
				assert.Less(t, highest, 0.82, "at %v m/s from %v m", speed, gap)
				assert.True(t, c.Telemetry().Docked, "at %v m/s from %v m", speed, gap)
			}
		}
	})
}

func TestUndampedGearGivesBackNoMoreThanItTook(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		for _, frequency := range []float64{1, 4, 15, 100} {
			for _, gap := range []float64{0.001, 0.03, 0.07} {
				r := inSpace(t, rate)
				r.body(physics.Static(physics.Plane{Normal: physics.Up}))
				c := r.craft(vec{0, 0.8 + gap, 0}, switchedOff, withLegs, moving(vec{0, -2.5, 0}),
					set("gear.damping_ratio", 0), set("gear.frequency", frequency), set("gear.max_g", 100))
				assert.Less(t, r.peak(1.5, func() float64 { return c.State().Velocity[1] }), 2.501, "%v Hz from %v m", frequency, gap)
			}
		}
	})
}

func onSlope(r *rig, degrees float64, options ...option) *hd.Craft {
	normal := vec{0, math.Cos(radians(degrees)), math.Sin(radians(degrees))}
	r.body(physics.Static(physics.Plane{Normal: normal}))
	return r.craft(normal.Mul(0.75), append(options, switchedOff, withLegs, turned(degrees, physics.Right))...)
}

func TestFeetHoldOnASlopeWithoutCreeping(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := inAir(t, rate)
		c := onSlope(r, 30)
		start := c.State().Position
		r.run(4)
		settled := c.State().Position
		assert.Less(t, r.peak(10, func() float64 { return c.State().Velocity.Len() }), 1e-5)
		near(t, start, settled, 0.04)
		near(t, settled, c.State().Position, 1e-5)
		r.only(hd.EventDocked)
	})
}

func TestFeetSlideBeyondTheirFriction(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := inAir(t, rate)
		c := onSlope(r, 25, set("gear.friction", 0.3))
		r.run(2)
		before := c.State().Velocity.Len()
		r.run(1)
		assert.InDelta(t, g*(math.Sin(radians(25))-0.3*math.Cos(radians(25))), c.State().Velocity.Len()-before, 0.01)
		assert.False(t, c.Telemetry().Docked)
	})
}

func TestASlidingLandingStopsWhereFrictionSays(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := onGround(t, rate)
		c := r.craft(vec{0, 0.744, 0}, switchedOff, withLegs, set("gear.friction", 0.6), moving(vec{0, 0, -10}))
		r.run(4)
		assert.InDelta(t, -100/(2*0.6*g), c.State().Position[2], 0.05+5/rate)
		assert.True(t, c.Telemetry().Docked)
	})
}

func TestFeetHoldOnATurningAcceleratingDeckWithNoZone(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := inAir(t, rate)
		deck := r.body(physics.Kinematic(box(40, 2, 40)).At(vec{0, -1, 0}))
		r.AddController(hd.ControllerFunc(func(s *hd.Sim) error {
			return r.world.SetVelocity(deck, vec{3.5 * s.Time(), 0, 0}, vec{0, min(s.Time()/10, 0.3), 0})
		}))
		c := r.craft(vec{12, 0.744, 0}, switchedOff, withLegs)
		r.run(20)
		near(t, vec{12, 1.744, 0}, r.state(deck).Pose().Local(c.State().Pose()).Position, 0.05)
		assert.True(t, c.Telemetry().Docked)
	})
}

func TestMovingTheGearTakesASecondAndNeverLaunches(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := onGround(t, rate)
		c := r.craft(vec{0, 0.3, 0}, switchedOff, withLegs, set("gear.down", 0))
		r.run(0.2)
		r.must(c.SetGear(true))
		assert.Less(t, r.peak(1, func() float64 { return c.State().Velocity[1] }), 0.6)
		assert.InDelta(t, 1, c.Telemetry().GearExtension, 1e-9)
		assert.Less(t, r.peak(2, func() float64 { return c.State().Position[1] }), 0.75)
		assert.True(t, c.Telemetry().Docked)
		r.must(c.SetGear(false))
		assert.Less(t, r.peak(2, func() float64 { return c.State().Velocity.Len() }), 0.8)
		assert.InDelta(t, 0.3, c.State().Position[1], 0.003)
		assert.False(t, c.Telemetry().Docked)
	})
}

func TestGearIsBlindToLiquidsAndSurfaceRules(t *testing.T) {
	r := inAir(t, 120)
	grate, lake := physics.Static(physics.Plane{Normal: physics.Up}), physics.Static(box(50, 4, 50))
	grate.Surface, lake.Liquid = "grate", true
	r.body(grate)
	r.body(lake)
	c := r.craft(vec{0, 2.7, 0}, switchedOff, withLegs, func(def *hd.CraftDef) { def.Settings.Surfaces = map[string]hd.SurfaceRule{"grate": {}} })
	r.run(4)
	assert.True(t, c.Telemetry().Docked)
	assert.Equal(t, "grate", c.AppendLegs(nil)[0].Surface)
}

func TestDockingOffCentreKeepsMomentum(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := inSpace(t, rate)
		barge := r.body(physics.Dynamic(box(20, 2, 20), 4000).At(vec{0, -1, 0}))
		c := r.craft(vec{5, 1.2, 3}, switchedOff, withLegs, set("gear.sticky", 1), moving(vec{0.7, -1.5, 0}))
		r.run(5)
		near(t, vec{140, -300, 0}, c.State().Velocity.Mul(200).Add(r.state(barge).Velocity.Mul(4000)), 1e-6)
		near(t, r.state(barge).Spin, c.State().Spin, 1e-3)
		assert.True(t, c.Telemetry().Docked)
	})
}
