package view_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/view"
	"github.com/hoverkit/hoverkit/physics"
)

// stage is a Sim with one craft, and its picture.
type stage struct {
	*testing.T
	sim     *hoverdrive.Sim
	picture *view.Picture
	craft   *hoverdrive.Craft
	carrier physics.BodyID
}

func newStage(t *testing.T, rate float64, def hoverdrive.CraftDef) *stage {
	t.Helper()
	world, err := bullet.NewWorld(physics.DefaultWorldDef())
	if err != nil {
		t.Skipf("no engine: %v", err)
	}
	t.Cleanup(world.Close)
	simDef := hoverdrive.DefaultSimDef()
	simDef.Rate = rate
	s := &stage{T: t}
	s.sim, err = hoverdrive.NewSim(world, simDef)
	require.NoError(t, err)
	s.craft, err = s.sim.AddCraft(def)
	require.NoError(t, err)
	s.picture = view.NewPicture(s.sim)
	return s
}

// coasting flies on at whatever velocity it has.
func coasting() hoverdrive.CraftDef {
	def := hoverdrive.DefaultCraftDef()
	def.Mode = hoverdrive.ModeFlight
	def.Settings.MaxSpeed, def.Settings.Flight.Brake, def.Settings.Flight.AltitudeHold = 1000, 0, hoverdrive.HoldOff
	return def
}

func (s *stage) add(def physics.BodyDef) physics.BodyID {
	body, err := s.sim.World().AddBody(def)
	require.NoError(s, err)
	return body
}

// addCarrier does 550 m/s and turns at 20 degrees a second. Its deck is at y = 1, and
// its zone reaches 50 m up. The craft is put in its frame.
func (s *stage) addCarrier(at mgl64.Vec3, craft physics.State) {
	def := physics.Kinematic(physics.Box{Size: mgl64.Vec3{60, 2, 900}}).At(at)
	def.Velocity, def.Spin = mgl64.Vec3{0, 0, -550}, mgl64.Vec3{0, 0.35, 0.02}
	s.carrier = s.add(def)
	zone, gravity := hoverdrive.DefaultZoneDef(mgl64.Vec3{100, 100, 900}), 9.81
	zone.Gravity = &gravity
	_, err := s.sim.AddZone(s.carrier, zone)
	require.NoError(s, err)
	frame, err := s.sim.FrameOf(s.carrier)
	require.NoError(s, err)
	require.NoError(s, s.craft.Reset(frame.ToWorld(craft, mgl64.Vec3{})))
}

func (s *stage) run(seconds float64) {
	for end := s.sim.Time() + seconds - 1e-9; s.sim.Time() < end; {
		require.NoError(s, s.sim.Step())
	}
}

func (s *stage) pose(body physics.BodyID, fraction float64) physics.Pose {
	pose, ok := s.picture.Pose(body, fraction)
	require.True(s, ok)
	return pose
}

func (s *stage) camera(target physics.BodyID) *view.Camera {
	camera, err := s.picture.NewCamera(target, view.DefaultCameraDef())
	require.NoError(s, err)
	return camera
}

// nudge corrects a body, as a server might.
func (s *stage) nudge(body physics.BodyID, shift mgl64.Vec3, yaw float64) {
	require.NoError(s, s.picture.Correct(func() error {
		local, zone, err := s.sim.LocalState(body)
		require.NoError(s, err)
		local.Position, local.Rotation = local.Position.Add(shift), mgl64.QuatRotate(yaw, physics.Up).Mul(local.Rotation)
		return s.sim.SetLocalState(body, zone, local)
	}))
}

// displays gives the length of each next frame, for a steady screen and an erratic one.
func displays() map[string]func() time.Duration {
	random := rand.New(rand.NewPCG(1, 2))
	return map[string]func() time.Duration{
		"144 Hz":    func() time.Duration { return time.Second / 144 },
		"irregular": func() time.Duration { return time.Duration(1+random.IntN(60_000)) * time.Microsecond },
	}
}

// play draws frames for some seconds.
func (s *stage) play(seconds float64, nextFrame func() time.Duration, draw func(fraction float64)) {
	for end := s.sim.Time() + seconds; s.sim.Time() < end; {
		require.NoError(s, s.sim.Advance(nextFrame()))
		draw(s.sim.Fraction())
	}
}

func apart(a, b physics.Pose) float64 { return a.Position.Sub(b.Position).Len() }
