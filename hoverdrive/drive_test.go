package hoverdrive_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	hd "github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

var earth = hd.Surroundings{Gravity: vec{0, -g, 0}, AirDensity: 1}

// castOnFloor is a host's ray test against the plane y = 0.
func castOnFloor(hits []physics.Hit, rays []hd.Ray, body physics.State) []physics.Hit {
	for _, ray := range rays {
		var hit physics.Hit
		origin, direction := body.Pose().Transform(ray.Origin), body.Rotation.Rotate(ray.Direction)
		if distance := -origin[1] / direction[1]; distance >= 0 && distance <= ray.Length {
			hit = physics.Hit{Body: 1, Distance: distance, Normal: physics.Up}
		}
		hits = append(hits, hit)
	}
	return hits
}

func TestADriveAloneGivesTheForcesOfACraft(t *testing.T) {
	r := onGround(t, 120)
	c := r.craft(vec{0, 3, 0}, withLegs, turned(20, physics.Forward), set("flight.altitude_hold", float64(hd.HoldGround)))
	def := hd.DefaultDriveDef()
	def.Settings = c.Settings()
	drive, err := hd.NewDrive(def)
	require.NoError(t, err)
	twin := onGround(t, 120)
	body := twin.body(physics.Dynamic(box(2, 0.6, 4), 200))
	twin.must(twin.world.SetState(body, c.State()))

	var kinds []hd.EventKind
	for _, mode := range []hd.Mode{hd.ModeHover, hd.ModeFlight, hd.ModeOff} {
		input := hd.Input{Throttle: 0.1, Turn: 0.3}
		c.SetInput(input)
		drive.SetInput(input)
		r.must(c.SetMode(mode))
		r.must(drive.SetMode(mode))
		r.run(3, func() {
			state := twin.state(body)
			force, torque, err := drive.Step(state, castOnFloor(nil, drive.Rays(state, earth), state), earth)
			twin.must(err)
			twin.must(twin.world.ApplyForce(body, force, torque))
			twin.step()
			for _, event := range drive.Events() {
				kinds = append(kinds, event.Kind)
			}
		})
		near(t, c.State().Position, twin.state(body).Position, 1e-6)
	}
	assert.Contains(t, kinds, hd.EventDocked)
	var weight vec
	for ray := range 8 {
		weight = weight.Add(drive.Reaction(ray))
	}
	near(t, vec{0, -200 * g, 0}, weight, 0.1)
}

func TestADriveRefusesBadArguments(t *testing.T) {
	drive, err := hd.NewDrive(hd.DefaultDriveDef())
	require.NoError(t, err)
	before, hits := drive.State(), make([]physics.Hit, 4)
	step := func(body physics.State, hits []physics.Hit, around hd.Surroundings) error {
		_, _, err := drive.Step(body, hits, around)
		return err
	}
	flat := hd.DefaultDriveDef()
	flat.Chassis.Inertia[0] = 0
	_, flatErr := hd.NewDrive(flat)
	for want, err := range map[string]error{
		"3 hits for 4 rays":           step(physics.State{}, hits[:3], earth),
		"Spin is":                     step(physics.State{Spin: vec{math.NaN()}}, hits, earth),
		"hit 3: the length of Normal": step(physics.State{}, append(hits[:3:3], physics.Hit{Body: 1}), earth),
		"an entry for each ray":       step(physics.State{}, hits, hd.Surroundings{Under: make([]hd.Ground, 1)}),
		"Gravity is":                  step(physics.State{}, hits, hd.Surroundings{Gravity: vec{math.Inf(1)}}),
		"positive definite":           flatErr,
	} {
		assert.ErrorContains(t, err, want)
	}
	assert.Equal(t, before, drive.State())
}

func TestADriveAloneAllocatesNothing(t *testing.T) {
	def := hd.DefaultDriveDef()
	def.Settings.Gear.AutoLegs = true
	drive, err := hd.NewDrive(def)
	require.NoError(t, err)
	body := hd.DefaultCraftDef().Body.At(vec{0, 0.7, 0}).State
	var hits []physics.Hit
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		hits = castOnFloor(hits[:0], drive.Rays(body, earth), body)
		_, _, err = drive.Step(body, hits, earth)
	}))
	assert.NoError(t, err)
}
