package hoverdrive_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	hd "github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

var cruise = vec{0, 0, -550}

func zoneWithGravity(size vec, gravity float64) hd.ZoneDef {
	def := hd.DefaultZoneDef(size)
	def.Gravity = &gravity
	return def
}

// carrier adds a deck whose top is 2 m above its origin; with a mass it is dynamic.
func (r *rig) carrier(position vec, mass float64, zone hd.ZoneDef) physics.BodyID {
	def := physics.Kinematic(box(60, 4, 200)).At(position)
	if def.Velocity = cruise; mass > 0 {
		def.Motion, def.Mass = physics.MotionDynamic, mass
	}
	id := r.body(def)
	r.zone(id, zone)
	return id
}

// manoeuvre makes a kinematic body accelerate, turn and roll, with sudden changes.
func (r *rig) manoeuvre(body physics.BodyID) {
	r.AddController(hd.ControllerFunc(func(s *hd.Sim) error {
		time := s.Time()
		velocity := cruise.Add(vec{20 * time, 30 * math.Sin(time), 80 * math.Floor(time/3)})
		return r.world.SetVelocity(body, velocity, vec{0.02 * time, 0.2 * math.Floor(time/2), -0.1})
	}))
}

func TestAZoneIsAsIfTheCarrierStoodStill(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		fly := func(r *rig, velocity vec) (physics.State, physics.State, hd.Telemetry) {
			c := r.craft(vec{5, 4, 60}, moving(velocity), set("max_speed", 8))
			ball := physics.Dynamic(box(1, 2, 3), 5).At(vec{-20, 10, 0})
			ball.Velocity, ball.Spin = velocity.Add(vec{1, 14, -2}), vec{0.3, 0.2, 1}
			id := r.body(ball)
			c.SetInput(hd.Input{Throttle: 1, Turn: 0.3})
			r.run(6)
			return r.local(c.Body()), r.local(id), c.Telemetry()
		}
		still := newRigOn(t, physics.WorldDef{Gravity: vec{0, -4, 0}, Threads: 1}, simAt(rate))
		still.body(physics.Static(box(60, 4, 200)))
		wantCraft, wantBall, wantTelemetry := fly(still, vec{})

		r := inAir(t, rate)
		r.manoeuvre(r.carrier(vec{}, 0, zoneWithGravity(vec{100, 100, 200}, 4)))
		craft, ball, telemetry := fly(r, cruise)
		near(t, wantBall.Position, ball.Position, 1e-6)
		near(t, wantBall.Velocity, ball.Velocity, 1e-6)
		near(t, wantBall.Rotation.Rotate(physics.Up), ball.Rotation.Rotate(physics.Up), 3/rate)
		near(t, wantCraft.Position, craft.Position, 3/rate)
		assert.InDelta(t, wantTelemetry.ForwardSpeed, telemetry.ForwardSpeed, 0.01)
		assert.InDelta(t, wantTelemetry.Altitude, telemetry.Altitude, 0.002)
		assert.InDelta(t, wantTelemetry.GLoad, telemetry.GLoad, 0.01)
	})
}

func TestADockedShipStaysPutAnywhereInAHugeWorld(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		for _, origin := range []vec{{}, {1e9, -1e9, 1e9}} {
			r := inSpace(t, rate)
			r.manoeuvre(r.carrier(origin, 0, zoneWithGravity(vec{100, 100, 200}, g)))
			c := r.craft(origin.Add(vec{10, 3, -60}), preset("fighter"), switchedOff, moving(cruise))
			r.run(2)
			berth := r.local(c.Body()).Position
			assert.Less(t, r.peak(6, func() float64 { return r.local(c.Body()).Position.Sub(berth).Len() }), 1e-3)
			near(t, vec{10, 2.675, -60}, berth, 0.01)
			r.only(hd.EventDocked)
			assert.Empty(t, r.logged(hd.EventUndocked))
		}
	})
}

func TestHoverIsTheSameAMillionKilometresAway(t *testing.T) {
	drive := func(origin vec) vec {
		r := inAir(t, 120)
		r.body(physics.Static(box(500, 2, 500)).At(origin.Sub(physics.Up)))
		c := r.craft(origin.Add(vec{0, 3, 0}))
		c.SetInput(hd.Input{Throttle: 0.4, Turn: 0.3})
		r.run(10)
		return c.State().Position.Sub(origin)
	}
	near(t, drive(vec{}), drive(vec{-1e9, 1e9, 1e9}), 1e-4)
}

func TestADynamicCarrierCarries(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := inSpace(t, rate)
		const mass = 1e7
		carrier := r.carrier(vec{}, mass, hd.DefaultZoneDef(vec{100, 100, 200}))
		r.AddController(hd.ControllerFunc(func(s *hd.Sim) error {
			if s.Tick() == int64(3*rate) {
				r.must(r.world.ApplyImpulse(carrier, vec{40 * mass, 0, 0}, vec{0, 100 * mass, 0}))
			}
			return r.world.ApplyForce(carrier, vec{0, 12 * mass, 0}, vec{0, 50 * mass, 0})
		}))
		place := vec{20, 12, -60}
		loose := r.craft(place, switchedOff, moving(cruise))
		assert.Less(t, r.peak(10, func() float64 { return r.local(loose.Body()).Position.Sub(place).Len() }), 0.002+15/(rate*rate))
		near(t, vec{}, r.local(loose.Body()).Velocity, 1e-3)
	})
}

func TestCargoIsNotThrownWhenItsCarrierIsStruck(t *testing.T) {
	r := inSpace(t, 120)
	carrier := r.carrier(vec{}, 1e7, zoneWithGravity(vec{100, 100, 200}, g))
	crate := physics.Dynamic(box(1, 1, 1), 50).At(vec{0, 2.5, 0})
	crate.Velocity = cruise
	id := r.body(crate)
	r.run(1)
	r.must(r.world.ApplyForce(carrier, vec{0, 5e7 * 120, 0}, vec{}))
	// Thrown at the carrier's 5 m/s, it would rise 1.27 m.
	assert.Less(t, r.peak(2, func() float64 { return r.local(id).Position[1] }), 2.6)
	near(t, vec{0, 2.5, 0}, r.local(id).Position, 0.01)
}

func TestZonesNestAndACraftMayCarry(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := inSpace(t, rate)
		mother := r.carrier(vec{}, 0, zoneWithGravity(vec{400, 400, 400}, g))
		r.AddController(hd.ControllerFunc(func(s *hd.Sim) error {
			return r.world.SetVelocity(mother, cruise.Add(vec{10 * s.Time(), 0, 0}), vec{0, 0.01 * s.Time(), 0})
		}))
		ferry := r.craft(vec{0, 30, 0}, flying, moving(cruise), set("max_speed", 10), set("acceleration", 8),
			func(def *hd.CraftDef) { def.Body.Shape, def.Body.Mass = box(20, 2, 30), 1e6 })
		inner := r.zone(ferry.Body(), zoneWithGravity(vec{20, 20, 30}, 3))
		passenger := r.craft(vec{4, 32.5, 5}, moving(cruise))
		ferry.SetInput(hd.Input{Throttle: 1, Turn: 0.2})
		r.run(8)
		zone, carrier := r.ZoneOf(passenger.Body())
		assert.Equal(t, inner, zone)
		assert.Equal(t, ferry.Body(), carrier)
		_, carrier = r.ZoneOf(ferry.Body())
		assert.Equal(t, mother, carrier)
		assert.Greater(t, r.local(ferry.Body()).Position.Sub(vec{0, 30, 0}).Len(), 30.0)
		near(t, vec{4, 2.5, 5}, r.local(passenger.Body()).Position, 0.05)
		assert.InDelta(t, 3, r.GravityOn(passenger.Body()).Len(), 1e-9)
	})
}

func TestDynamicCarriersDoNotCarryEachOther(t *testing.T) {
	r := inSpace(t, 120)
	large, small := r.body(physics.Dynamic(box(1, 1, 1), 10)), r.body(physics.Dynamic(box(1, 1, 1), 10).At(vec{3, 0, 0}))
	r.zone(small, hd.DefaultZoneDef(vec{10, 10, 10}))
	r.zone(large, hd.DefaultZoneDef(vec{20, 20, 20}))
	r.run(0.1)
	r.must(r.world.ApplyImpulse(large, vec{0, 10, 0}, vec{}))
	r.run(1)
	near(t, physics.Up, r.state(large).Velocity, 1e-9)
	near(t, physics.Up, r.state(small).Velocity, 1e-9)
}

func TestLeavingKeepsTheCarriersVelocityThereSpinIncluded(t *testing.T) {
	for name, leave := range map[string]func(*rig, physics.BodyID) error{
		"the carrier is removed": func(r *rig, carrier physics.BodyID) error { return r.world.RemoveBody(carrier) },
		"the zone is removed":    func(r *rig, _ physics.BodyID) error { return r.RemoveZone(r.Zones()[0]) },
	} {
		t.Run(name, func(t *testing.T) {
			r := inSpace(t, 240)
			carrier := r.carrier(vec{}, 0, hd.DefaultZoneDef(vec{100, 100, 200}))
			c := r.craft(vec{0, 10, -80}, switchedOff, moving(cruise))
			r.step()
			r.must(r.world.SetVelocity(carrier, cruise, vec{0, 0.25, 0}))
			r.run(2)
			want := cruise.Add(vec{0, 0.25, 0}.Cross(c.State().Position.Sub(r.state(carrier).Position)))
			r.must(leave(r, carrier))
			r.run(1)
			near(t, want, c.State().Velocity, 0.02)
			near(t, vec{0, 0.25, 0}, c.State().Spin, 1e-6)
			assert.Equal(t, carrier, r.only(hd.EventZoneLeft).Other)
			assert.Empty(t, r.Zones())
		})
	}
}

func TestAFighterKeepsHalfItsExcessForThreeSeconds(t *testing.T) {
	r := inSpace(t, 120)
	r.carrier(vec{}, 0, hd.DefaultZoneDef(vec{100, 100, 200}))
	c := r.craft(vec{0, 49, 0}, preset("fighter"), flying, moving(cruise.Add(vec{0, 20, 0})))
	for len(r.logged(hd.EventZoneLeft)) == 0 {
		r.step()
	}
	r.run(3)
	limit := c.Settings().MaxSpeed
	assert.Greater(t, c.Telemetry().Speed-limit, (550-limit)/2)
	assert.Less(t, c.Telemetry().Speed, 500.0)
}

func TestAZoneHasItsOwnAir(t *testing.T) {
	r := inSpace(t, 120)
	def, density := hd.DefaultZoneDef(vec{500, 500, 500}), 0.25
	def.AirDensity = &density
	r.carrier(vec{}, 0, def)
	c := r.craft(vec{0, 20, 0}, switchedOff, moving(cruise.Add(vec{0, 0, -15})), set("aero.lift", 1))
	r.run(1)
	assert.InDelta(t, 0.5*g*density, c.State().Velocity[1], 1e-9)
}

func TestLocalStateCanBeSetInAnotherSim(t *testing.T) {
	build := func() (*rig, physics.BodyID, *hd.Craft) {
		r := inSpace(t, 60)
		carrier := r.carrier(vec{}, 0, zoneWithGravity(vec{100, 100, 200}, g))
		r.manoeuvre(carrier)
		return r, carrier, r.craft(vec{3, 4, 9}, moving(cruise), set("max_speed", 5))
	}
	server, carrier, theirs := build()
	theirs.SetInput(hd.Input{Throttle: 1, Turn: 0.4})
	server.run(4.5)

	client, _, ours := build()
	client.SetTick(server.Tick())
	for _, body := range []physics.BodyID{carrier, theirs.Body()} {
		state, zone, err := server.LocalState(body)
		require.NoError(t, err)
		require.NoError(t, client.SetLocalState(body, zone, state))
	}
	require.NoError(t, ours.SetDriveState(theirs.DriveState()))
	server.run(2)
	client.run(2)
	near(t, theirs.State().Position, ours.State().Position, 1e-6)
	assert.Empty(t, client.logged(hd.EventZoneEntered))
}

func TestFramesConvertBothWays(t *testing.T) {
	r := inSpace(t, 120)
	def := physics.Kinematic(box(1, 1, 1)).At(vec{10, 0, 0})
	def.Rotation.W, def.Rotation.V = 1, vec{0, 1, 0} // a quarter turn left
	def.Velocity, def.Spin = vec{0, 5, 0}, vec{0, 2, 0}
	frame, err := r.FrameOf(r.body(def))
	require.NoError(t, err)
	local := physics.State{Position: vec{0, 0, -3}, Velocity: vec{0, 0, -1}}
	world := frame.ToWorld(local, vec{0, 0, -1})
	near(t, vec{7, 0, 0}, world.Position, 1e-12)
	near(t, vec{-1, 5, 8}, world.Velocity, 1e-12)
	back := frame.ToLocal(world, vec{0, 0, -1})
	near(t, local.Position, back.Position, 1e-12)
	near(t, local.Velocity, back.Velocity, 1e-12)
	near(t, vec{}, back.Spin, 1e-12)
}

func TestACraftKeepsACircularOrbit(t *testing.T) {
	r := inSpace(t, 60)
	planet := physics.Static(physics.Sphere{Radius: 100})
	planet.Attracts = physics.Attraction{Gravity: 40, Radius: 100}
	r.body(planet)
	speed := math.Sqrt(40 * 100 * 100 / 160.0)
	c := r.craft(vec{160, 0, 0}, switchedOff, moving(vec{0, 0, -speed}))
	// A velocity that is half a substep out of step with the position makes a slight ellipse.
	assert.Less(t, r.peak(6*math.Pi*160/speed, func() float64 { return math.Abs(c.State().Position.Len() - 160) }), speed/60)
	assert.InDelta(t, 0, c.Telemetry().GLoad, 1e-9)
}
