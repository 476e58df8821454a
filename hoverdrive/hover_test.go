package hoverdrive_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	hd "github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

func points(positions ...vec) option {
	return func(def *hd.CraftDef) {
		for _, position := range positions {
			def.Settings.Points = append(def.Settings.Points, hd.Point{Position: position})
		}
	}
}

func TestHeaveIsTheDampedOscillatorOfTheFormula(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := onGround(t, rate)
		const height, stiffness, damping, start = 2.0, 3.0, 1.5, 0.2
		c := r.craft(vec{0, 0.3 + height + start, 0}, set("hover_height", height), set("stiffness", stiffness), set("damping", damping))
		w := math.Sqrt(g*stiffness/height - damping*damping/4)
		r.run(4, func() {
			time := r.Time()
			want := start * math.Exp(-damping*time/2) * (math.Cos(w*time) + damping/2/w*math.Sin(w*time))
			require.InDelta(t, want, c.State().Position[1]-0.3-height, 0.5/rate)
		})
	})
}

func TestAnyLayoutSitsLevelWithoutAutoLevel(t *testing.T) {
	offCentre := func(def *hd.CraftDef) { def.Body.CenterOfMass = &vec{0.4, 0, -1.1} }
	stated := func(def *hd.CraftDef) { def.Settings.Points[0].Share = 0.1 }
	for name, options := range map[string][]option{
		"three points":      {points(vec{1, -0.3, -0.4}, vec{-0.7, -0.3, -1.5}, vec{-0.1, -0.3, 1.9})},
		"off-centre mass":   {offCentre},
		"one point is idle": {points(vec{1, -0.3, -1}, vec{-1, -0.3, -1}, vec{0, -0.3, 0.2}, vec{0, -0.3, -9}, vec{0.2, -0.3, 0.3})},
		"a stated share":    {points(vec{1, -0.3, -2}, vec{-1, -0.3, -2}, vec{1, -0.3, 2}, vec{-1, -0.3, 2}), stated},
		"in a line":         {points(vec{0, -0.3, -0.5}, vec{0, -0.3, 2})},
	} {
		t.Run(name, func(t *testing.T) {
			r := onGround(t, 120)
			c := r.craft(vec{0, 1.7, 0}, append(options, set("level.strength", 0))...)
			assert.Less(t, r.peak(4, func() float64 { return tilt(c, physics.Up) }), 1e-3)
			assert.InDelta(t, 1.2, c.Telemetry().Altitude, 1e-4)
		})
	}
}

func TestLongArmsSettle(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := onGround(t, rate)
		c := r.craft(vec{0, 1.6, 0}, turned(9, vec{0.6, 0, 0.8}), points(vec{3, 0, 3}, vec{-3, 0, 3}, vec{3, 0, -3}, vec{-3, 0, -3}),
			func(def *hd.CraftDef) { def.Body.Shape, def.Body.Mass = physics.Sphere{Radius: 0.05}, 0.01 })
		r.run(6)
		assert.Less(t, tilt(c, physics.Up), 0.05)
		assert.Less(t, c.State().Spin.Len(), 0.005)
		assert.InDelta(t, 1.2, c.Telemetry().Altitude, 0.002)
	})
}

func TestPointsNeverPassMaxLift(t *testing.T) {
	r := onGround(t, 120)
	c := r.craft(vec{0, 2.6, 0}, moving(vec{0, -9, 0}), set("max_lift_g", 4), set("stiffness", 30))
	assert.InDelta(t, 4, r.peak(0.3, func() float64 { return c.Telemetry().GLoad }), 1e-9)
}

func TestDrivingFollowsItsFormulas(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := onGround(t, rate)
		tuned := []option{set("acceleration", 18), set("drag", 0.7), set("lateral_grip", 2.5), set("max_speed", 22)}
		add := func(x float64, in hd.Input, velocity vec) *hd.Craft {
			c := r.craft(vec{x, 1.5, 0}, append(tuned, moving(velocity))...)
			c.SetInput(in)
			return c
		}
		ahead, astern := add(0, hd.Input{Throttle: 1}, vec{}), add(100, hd.Input{Throttle: -1}, vec{})
		strafer, slider := add(200, hd.Input{Strafe: 1}, vec{}), add(400, hd.Input{}, vec{9, 0, 0})
		braker, turner := add(500, hd.Input{Brake: true}, vec{0, 0, -20}), add(600, hd.Input{Turn: -0.5}, vec{})
		r.run(1)
		rise := (1 - math.Exp(-0.7)) / 0.7
		assert.InDelta(t, 18*rise, ahead.Telemetry().ForwardSpeed, 1e-6)
		assert.InDelta(t, -9*rise, astern.Telemetry().ForwardSpeed, 1e-6)
		assert.InDelta(t, 15*rise, strafer.Telemetry().LateralSpeed, 1e-6)
		assert.InDelta(t, 9*math.Exp(-3.2), slider.Telemetry().LateralSpeed, 1e-6)
		assert.InDelta(t, 20*math.Exp(-3.5), braker.Telemetry().Speed, 1e-6)
		assert.InDelta(t, radians(50)*(1-math.Exp(-8)), turner.State().Spin[1], 1e-6)
		assert.InDelta(t, 22, r.peak(4, func() float64 { return ahead.State().Velocity.Len() }), 1e-9)
	})
}

func TestExcessSpeedBleedsAndThrustAddsNone(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := onGround(t, rate)
		const base, factor, excess = 0.3, 0.004, 250.0
		c := r.craft(vec{0, 1.5, 0}, moving(vec{0, 0, -50 - excess}), set("bleed.base", base), set("bleed.factor", factor))
		c.SetInput(hd.Input{Throttle: 1})
		r.run(2)
		fade := math.Exp(-base * 2)
		assert.InDelta(t, 50+excess*fade/(1+factor*excess*(1-fade)/base), c.Telemetry().Speed, 1e-6)
	})
}

func TestDragActsNoHarderThanAtTheLimit(t *testing.T) {
	r := onGround(t, 120)
	c := r.craft(vec{0, 1.5, 0}, moving(vec{0, 0, -300}), set("bleed.base", 0), set("bleed.factor", 0))
	r.run(2)
	assert.InDelta(t, 300-2*0.4*50, c.Telemetry().Speed, 0.05)
}

func TestTheLimitIsReachedUphill(t *testing.T) {
	r := inAir(t, 60)
	normal := vec{0, math.Cos(radians(15)), math.Sin(radians(15))}
	r.body(physics.Static(physics.Plane{Normal: normal}))
	c := r.craft(normal.Mul(1.5), turned(15, physics.Right), set("max_speed", 20))
	c.SetInput(hd.Input{Throttle: 1})
	r.run(6)
	assert.InDelta(t, 20, c.Telemetry().Speed, 1e-3)
	assert.Less(t, tilt(c, normal), 0.05)
}

func TestADynamicBodyFeelsTheWeight(t *testing.T) {
	r := inAir(t, 120)
	raft := r.body(physics.Dynamic(box(20, 1, 20), 3000).At(vec{0, -0.5, 0}))
	r.AddController(hd.ControllerFunc(func(*hd.Sim) error { return r.world.ApplyForce(raft, vec{0, 3200 * g, 0}, vec{}) }))
	c := r.craft(vec{0, 1.9, 0})
	r.run(5)
	near(t, vec{}, r.state(raft).Velocity, 1e-3)
	assert.InDelta(t, 1.2, c.Telemetry().Altitude, 1e-3)
}

func TestAHeavyCraftHoversOverALightCrate(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := onGround(t, rate)
		crate := r.body(physics.Dynamic(box(3, 0.4, 5), 20).At(vec{0, 0.2, 0}))
		c := r.craft(vec{0, 2, 0}, func(def *hd.CraftDef) { def.Body.Mass = 5000 })
		r.run(8)
		assert.InDelta(t, 1.9, c.State().Position[1], 0.01)
		assert.Less(t, c.State().Velocity.Len(), 0.02)
		near(t, vec{0, 0.2, 0}, r.state(crate).Position, 0.01)
	})
}

func TestALiftThatAcceleratesCompressesThePoints(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := inAir(t, rate)
		lift := r.body(physics.Kinematic(box(20, 2, 20)).At(vec{0, -1, 0}))
		r.AddController(hd.ControllerFunc(func(s *hd.Sim) error { return r.world.SetVelocity(lift, vec{0, 4 * s.Time(), 0}, vec{}) }))
		c := r.craft(vec{0, 1.5, 0})
		r.run(5)
		assert.InDelta(t, 1.2*(1-4/g/4), c.Telemetry().Altitude, 1e-5)
	})
}

func TestTheSurfacesFrameFadesInTheAir(t *testing.T) {
	r := inAir(t, 120)
	deck := physics.Kinematic(box(30, 1, 30)).At(vec{0, -0.5, 0})
	deck.Velocity = vec{30, 0, 0}
	id := r.body(deck)
	c := r.craft(vec{0, 1.5, 0}, moving(deck.Velocity))
	r.run(1)
	near(t, deck.Velocity, c.DriveState().FrameVelocity, 1e-9)
	r.must(r.world.RemoveBody(id))
	r.run(0.1)
	assert.InDelta(t, 30, c.State().Velocity[0], 0.3)
	r.run(6)
	assert.Less(t, c.DriveState().FrameVelocity.Len(), 0.5)
}

func TestAnyHullRightsItself(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		for _, size := range []float64{0.05, 1, 6} {
			for _, axis := range []vec{physics.Forward, physics.Right} {
				r := onGround(t, rate)
				c := r.craft(vec{0, 0.3 * size, 0}, turned(180, axis), func(def *hd.CraftDef) { def.Body.Shape = box(2*size, 0.6*size, 4*size) })
				r.run(4 + 2*size)
				assert.Less(t, tilt(c, physics.Up), 1.0, "size %v", size)
				assert.InDelta(t, 1.2, c.Telemetry().Altitude, 0.02, "size %v", size)
			}
		}
	})
}

// drum is the inside of a cylinder along x that rests on the origin.
func drum(t *testing.T, radius float64, facets int) physics.Shape {
	var def physics.MeshDef
	for i := range facets {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(facets))
		def.Vertices = append(def.Vertices, vec{-20, radius * (1 - cos), -radius * sin}, vec{20, radius * (1 - cos), -radius * sin})
		a, b := uint32(2*i), uint32(2*((i+1)%facets))
		def.Triangles = append(def.Triangles, [3]uint32{a, a + 1, b}, [3]uint32{a + 1, b + 1, b})
	}
	mesh, err := physics.NewMesh(def)
	require.NoError(t, err)
	return mesh
}

func TestARacerRidesALoop(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := inAir(t, rate)
		r.body(physics.Static(drum(t, 35, 120)))
		c := r.craft(vec{0, 1.5, 0}, preset("racer"), set("max_speed", 50), moving(vec{0, 0, -40}))
		c.SetInput(hd.Input{Throttle: 1})
		top := r.peak(9, func() float64 {
			require.True(t, c.Telemetry().Grounded)
			require.Empty(t, r.world.Contacts())
			require.Less(t, tilt(c, vec{0, 35, 0}.Sub(c.State().Position)), 6.0)
			return c.State().Position[1]
		})
		assert.Greater(t, top, 68.0)
	})
}

func TestACraftHoversRoundAPlanet(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := inSpace(t, rate)
		const radius, gravity, speed = 50.0, 7.0, 12.0
		planet := physics.Static(physics.Sphere{Radius: radius})
		planet.Attracts = physics.Attraction{Gravity: gravity, Radius: radius}
		r.body(planet)
		c := r.craft(vec{0, radius + 1.5, 0}, set("max_speed", speed))
		c.SetInput(hd.Input{Throttle: 1})
		r.run(3)
		lowest := -r.peak(25, func() float64 { return -c.State().Position[1] })
		assert.Less(t, lowest, -radius)
		// The points carry the weight less what the circle takes.
		orbit := c.State().Position.Len()
		weight := gravity * radius * radius / (orbit * orbit)
		assert.InDelta(t, 1.2*(1+speed*speed/orbit/weight/4), c.Telemetry().Altitude, 0.01)
		assert.Less(t, tilt(c, c.State().Position), 0.5)
		r.only(hd.EventGroundedChanged)
	})
}

func TestSurfaceRulesApplyToEachTriangle(t *testing.T) {
	r := onGround(t, 120)
	mesh, err := physics.NewMesh(physics.MeshDef{
		Vertices:  []vec{{-50, 0.4, -50}, {50, 0.4, -50}, {-50, 0.4, 50}, {50, 0.4, 50}},
		Triangles: [][3]uint32{{0, 1, 2}, {1, 3, 2}},
		Surfaces:  []string{"net", "sand"}, TriangleSurfaces: []uint16{0, 1},
	})
	require.NoError(t, err)
	r.body(physics.Static(mesh))
	rules := func(def *hd.CraftDef) {
		def.Settings.Surfaces = map[string]hd.SurfaceRule{"net": {}, "sand": {CanHover: true, Force: 0.8, Drag: 3}}
	}
	overNet, overSand := r.craft(vec{-20, 1.8, -20}, rules), r.craft(vec{20, 1.8, 20}, rules, moving(vec{0, 0, 5}))
	r.run(4)
	assert.InDelta(t, 1.5, overNet.State().Position[1], 1e-3)
	assert.InDelta(t, 1.2*(1-(1/0.8-1)/4), overSand.Telemetry().Altitude, 1e-3)
	assert.InDelta(t, 5*math.Exp(-1.2*4), overSand.State().Velocity[2], 1e-6)
	assert.Equal(t, "sand", overSand.AppendPoints(nil)[0].Surface)
}

func TestBankingLeansThePictureOnTopOfItsRestPose(t *testing.T) {
	r := onGround(t, 120)
	c := r.craft(vec{0, 1.5, 0}, set("bank.rest_yaw", radians(90)))
	near(t, physics.Right, c.Bank().Rotate(physics.Forward), 1e-12)
	c.SetInput(hd.Input{Turn: -1, Strafe: -1})
	r.run(4)
	assert.InDelta(t, -25, mgl64.RadToDeg(c.Telemetry().BankRoll), 0.01)
	assert.Less(t, c.Bank().Rotate(physics.Up)[0], -0.4)
	assert.Less(t, tilt(c, physics.Up), 1e-6)
}
