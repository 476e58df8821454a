package hoverdrive_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	hd "github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

func TestAReleasedClimbEndsWhereTheBrakeWouldEndIt(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		for _, brake := range []float64{1.5, 3, 12} {
			r := inAir(t, rate)
			c := r.craft(vec{}, flying, moving(vec{0, 6, 0}), set("flight.brake", brake))
			highest := r.peak(7, func() float64 { return c.State().Position[1] })
			assert.InDelta(t, 6/brake, c.State().Position[1], 3.5/rate)
			assert.InDelta(t, c.State().Position[1], highest, 1e-9, "it overshot")
		}
	})
}

func TestAltitudeHoldBeatsAPushThatItIsNotToldOf(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := inAir(t, rate)
		c := r.craft(vec{}, flying, set("flight.antigravity", 0.7))
		r.AddController(hd.ControllerFunc(func(*hd.Sim) error { return r.world.ApplyForce(c.Body(), vec{0, -900, 0}, vec{}) }))
		r.run(3)
		assert.InDelta(t, 0, c.State().Position[1], 0.01)
		r.run(5)
		assert.InDelta(t, 0, c.State().Position[1], 1e-6)
	})
}

func TestAltitudeHoldFollowsTheCurveOfAPlanet(t *testing.T) {
	r := inSpace(t, 60)
	planet := physics.Static(physics.Sphere{Radius: 200})
	planet.Attracts = physics.Attraction{Gravity: 5, Radius: 200}
	r.body(planet)
	c := r.craft(vec{0, 230, 0}, flying, set("max_speed", 30))
	c.SetInput(hd.Input{Throttle: 1})
	r.run(40)
	assert.InDelta(t, 230, c.State().Position.Len(), 0.005)
	assert.InDelta(t, 30, c.Telemetry().Speed, 0.1)
}

func TestGroundHoldKeepsItsClearance(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		for _, slope := range []float64{14, -10} {
			r := inAir(t, rate)
			r.body(physics.Static(physics.Plane{Normal: vec{0, 1, math.Tan(radians(slope))}}))
			c := r.craft(vec{0, 9, 0}, flying, set("max_speed", 15), set("flight.altitude_hold", float64(hd.HoldGround)))
			c.SetInput(hd.Input{Throttle: 1})
			r.run(6)
			assert.InDelta(t, 8.7, c.Telemetry().Altitude, 0.02)
			assert.Less(t, c.State().Position[2], -70.0)
		}
	})
}

func TestTheCushionLiftsUnlessThePilotMeansToLand(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := onGround(t, rate)
		low, lander := r.craft(vec{0, 0.8, 0}, flying), r.craft(vec{10, 0.8, 0}, flying)
		legs := r.craft(vec{20, 1, 0}, flying, withLegs)
		lander.SetInput(hd.Input{Lift: -0.2})
		r.run(6)
		assert.InDelta(t, 1.58, low.State().Position[1], 0.08, "it coasts a little past the cushion")
		assert.Less(t, low.State().Velocity.Len(), 0.005)
		assert.InDelta(t, 0.3, lander.State().Position[1], 0.005)
		assert.InDelta(t, 1, legs.State().Position[1], 1e-9)
	})
}

func TestASteadyWindEndsAtWindOverBrake(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := inAir(t, rate)
		r.volume(vec{}, vec{1000, 1000, 1000}, func(v *hd.VolumeDef) { v.Wind = vec{8, 0, -4} })
		c := r.craft(vec{}, flying, set("flight.brake", 5))
		r.run(4)
		near(t, vec{1.6, 0, -0.8}, c.State().Velocity, 1e-6)
	})
}

func TestRatesAreAboutTheCraftsOwnAxesWhateverItsInertia(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := inAir(t, rate)
		c := r.craft(vec{}, flying)
		c.SetInput(hd.Input{Pitch: 1, Roll: 0.8, Turn: -0.3})
		r.run(3)
		state := c.State()
		near(t, vec{radians(90), radians(30), -radians(72)}, state.Rotation.Conjugate().Rotate(state.Spin), 0.7/rate)
	})
}

func TestAFlyerAtTopSpeedStillClimbs(t *testing.T) {
	r := inAir(t, 120)
	c := r.craft(vec{}, flying, moving(vec{0, 0, -50}))
	c.SetInput(hd.Input{Throttle: 1, Lift: 1})
	assert.InDelta(t, 50, r.peak(2, func() float64 { return c.State().Velocity.Len() }), 1e-9)
	assert.Greater(t, c.State().Velocity[1], 15.0)
}

func TestSwitchingModeAtSpeedGivesNoJolt(t *testing.T) {
	r := onGround(t, 120)
	c := r.craft(vec{0, 1.5, 0}, moving(vec{0, 0, -50}))
	c.SetInput(hd.Input{Throttle: 1})
	for range 6 {
		r.run(0.5, func() { require.InDelta(t, 1, c.Telemetry().GLoad, 0.01) })
		r.must(c.ToggleMode())
	}
}

func TestOffHasOnlyLiftAndNothingBleeds(t *testing.T) {
	r := newRigOn(t, physics.WorldDef{Threads: 1}, hd.SimDef{Rate: 120, AirDensity: 0.4})
	c := r.craft(vec{}, switchedOff, moving(vec{0, 0, -200}), set("aero.lift", 0.5))
	c.SetInput(hd.Input{Throttle: -1, Turn: 1, Boost: true, Brake: true})
	r.run(1)
	near(t, vec{0, 0.5 * g * 0.4, -200}, c.State().Velocity, 1e-9)
	assert.Equal(t, 100.0, c.Telemetry().Energy)
}

func TestPresetsFeelLikeTheirNames(t *testing.T) {
	type feel struct{ top, sprint, yaw, coast float64 }
	feels := map[string]feel{}
	for _, name := range hd.PresetNames() {
		r := onGround(t, 120)
		runner, turner := r.craft(vec{0, 1.5, 0}, preset(name)), r.craft(vec{50, 1.5, 0}, preset(name))
		flyer := r.craft(vec{100, 50, 0}, preset(name), flying, moving(vec{10, 0, 0}))
		runner.SetInput(hd.Input{Throttle: 1})
		turner.SetInput(hd.Input{Turn: -1})
		r.run(1)
		sprint := runner.Telemetry().Speed
		r.run(9)
		assert.InDelta(t, runner.Settings().MaxSpeed, runner.Telemetry().Speed, 0.01, name)
		assert.Empty(t, r.logged(hd.EventHullImpact), name)
		feels[name] = feel{runner.Telemetry().Speed, sprint, turner.State().Spin[1], flyer.State().Position[0] - 100}
	}
	bike, racer, tank, drone, fighter := feels["bike"], feels["racer"], feels["tank"], feels["drone"], feels["fighter"]
	assert.IsIncreasing(t, []float64{tank.top, drone.top, bike.top, racer.top, fighter.top})
	assert.IsIncreasing(t, []float64{tank.sprint, bike.sprint, racer.sprint})
	assert.IsIncreasing(t, []float64{tank.yaw, racer.yaw, bike.yaw, drone.yaw})
	assert.IsIncreasing(t, []float64{drone.coast, bike.coast, fighter.coast})
}
