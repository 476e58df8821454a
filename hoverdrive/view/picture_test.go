package view_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/view"
	"github.com/hoverkit/hoverkit/physics"
)

func TestSteadyMotionIsDrawnSteadily(t *testing.T) {
	for name, display := range displays() {
		def := coasting()
		def.Body.Velocity = mgl64.Vec3{30, 0, 0}
		s := newStage(t, 50, def)
		s.run(0.1)
		s.play(2, display, func(fraction float64) {
			shown := s.sim.Time() + (fraction-1)*s.sim.Dt()
			require.InDelta(t, 30*shown, s.pose(s.craft.Body(), fraction).Position.X(), 1e-9, name)
		})
	}
}

// At 30 Hz, interpolating in the world would put this ship 7 mm from its place.
func TestADockedShipIsStillFromTheCarrier(t *testing.T) {
	for name, display := range displays() {
		for rate, away := range map[float64]float64{30: 0, 120: 1e9} {
			t.Run(fmt.Sprint(name, " at ", rate), func(t *testing.T) {
				def := hoverdrive.DefaultCraftDef()
				def.Mode, def.Settings.Gear.AutoLegs = hoverdrive.ModeOff, true
				s := newStage(t, rate, def)
				s.addCarrier(mgl64.Vec3{away, 0, 0}, physics.State{Position: mgl64.Vec3{20, 1.8, -400}})
				onCarrier, onShip := s.camera(s.carrier), s.camera(s.craft.Body())
				s.run(6)
				require.True(t, s.craft.DriveState().Docked)
				views := func(fraction float64) [3]physics.Pose {
					ship, _ := s.picture.ModelPose(s.craft.Body(), fraction)
					deck := s.pose(s.carrier, fraction)
					return [3]physics.Pose{deck.Local(ship), onShip.Pose(fraction).Local(deck), onCarrier.Pose(fraction).Local(ship)}
				}
				first, worst := views(1), [3]float64{}
				s.play(4, display, func(fraction float64) {
					for i, now := range views(fraction) {
						worst[i] = max(worst[i], apart(first[i], now))
					}
				})
				t.Logf("moved %.1e m", worst)
				assert.Less(t, worst[0], 1e-3, "the ship from the deck")
				assert.Less(t, worst[1], 1e-3, "the deck from the ship's camera")
				assert.Less(t, worst[2], 1e-3, "the ship from the carrier's camera")
			})
		}
	}
}

func TestAResetIsNotInterpolated(t *testing.T) {
	s := newStage(t, 120, coasting())
	camera := s.camera(s.craft.Body())
	s.run(0.1)
	far := physics.State{Position: mgl64.Vec3{500, 0, 0}}
	require.NoError(t, s.craft.Reset(far))
	for range 2 { // before the next substep, and after it
		assert.InDelta(t, 500, s.pose(s.craft.Body(), 0.3).Position.X(), 1e-9)
		assert.InDelta(t, 500, camera.Pose(0.3).Position.X(), 1e-9)
		require.NoError(t, s.sim.Step())
	}

	box := s.add(physics.Kinematic(physics.Sphere{Radius: 1}))
	s.run(0.1)
	require.NoError(t, s.sim.World().Teleport(box, physics.Pose{Position: mgl64.Vec3{0, 70, 0}}))
	s.picture.Cut(box)
	assert.InDelta(t, 70, s.pose(box, 0.3).Position.Y(), 1e-9)
	require.NoError(t, s.sim.World().RemoveBody(box))
	_, ok := s.picture.Pose(box, 0)
	assert.False(t, ok)
}

func TestACorrectionDecaysAt15PerSecond(t *testing.T) {
	for _, carried := range []bool{false, true} {
		s := newStage(t, 60, coasting())
		if carried {
			s.addCarrier(mgl64.Vec3{}, physics.State{Position: mgl64.Vec3{0, 20, -100}})
		}
		s.run(0.5)
		before := s.pose(s.craft.Body(), 0.4)
		s.nudge(s.craft.Body(), mgl64.Vec3{2, 0, 0}, 0.3)
		assert.Equal(t, before, s.pose(s.craft.Body(), 0.4))

		s.run(0.2)
		gap := s.craft.State().Pose().Local(s.pose(s.craft.Body(), 1))
		assert.InDelta(t, 2*math.Exp(-3), gap.Position.Len(), 1e-9)
		assert.InDelta(t, -0.3*math.Exp(-3), 2*math.Atan(gap.Rotation.Y()/gap.Rotation.W), 1e-6)
		s.run(2)
		assert.Less(t, apart(s.craft.State().Pose(), s.pose(s.craft.Body(), 1)), 1e-11)
	}
}

func TestACorrectionCrossesAZoneEdgeWithoutAPop(t *testing.T) {
	for name, start := range map[string]physics.State{
		"leaving":  {Position: mgl64.Vec3{0, 49, 0}, Velocity: mgl64.Vec3{0, 20, 0}},
		"entering": {Position: mgl64.Vec3{0, 51.5, 0}, Velocity: mgl64.Vec3{0, -20, 0}},
	} {
		s := newStage(t, 120, coasting())
		s.addCarrier(mgl64.Vec3{}, start)
		s.run(2.0 / 120)
		_, first := s.sim.ZoneOf(s.craft.Body())
		s.nudge(s.craft.Body(), mgl64.Vec3{1, 0, 0}, 0)
		for tick := 1.0; tick < 30; tick++ {
			end := s.pose(s.craft.Body(), 1)
			require.NoError(t, s.sim.Step())
			require.Less(t, apart(end, s.pose(s.craft.Body(), 0)), 1e-9, name)
			require.InDelta(t, math.Exp(-15*tick/120), apart(s.craft.State().Pose(), s.pose(s.craft.Body(), 1)), 1e-9, name)
		}
		_, last := s.sim.ZoneOf(s.craft.Body())
		assert.NotEqual(t, first, last, name)
	}
}

func TestCorrectingACarrierKeepsItsRidersOnDeck(t *testing.T) {
	s := newStage(t, 120, coasting())
	s.addCarrier(mgl64.Vec3{}, physics.State{Position: mgl64.Vec3{0, 20, -300}})
	s.run(1)
	aboard := func(fraction float64) physics.Pose {
		return s.pose(s.carrier, fraction).Local(s.pose(s.craft.Body(), fraction))
	}
	before := aboard(1)
	require.NoError(t, s.picture.Correct(func() error {
		local, zone, _ := s.sim.LocalState(s.craft.Body())
		s.nudge(s.carrier, mgl64.Vec3{5, 1, 0}, 0.05)
		return s.sim.SetLocalState(s.craft.Body(), zone, local)
	}))
	s.play(1, displays()["144 Hz"], func(fraction float64) { require.Less(t, apart(before, aboard(fraction)), 1e-3) })
}

func TestARollbackThatChangesNothingShowsNothing(t *testing.T) {
	var ends [2]physics.Pose
	var hashes [2]uint64
	for twin := range 2 {
		s := newStage(t, 120, coasting())
		s.craft.SetInput(hoverdrive.Input{Throttle: 1, Turn: 0.5})
		camera := s.camera(s.craft.Body())
		s.run(0.5)
		var snapshot hoverdrive.Snapshot
		require.NoError(t, s.sim.Save(&snapshot))
		s.run(0.25)
		if twin == 1 {
			require.NoError(t, s.picture.Correct(func() error {
				defer s.run(0.25)
				return s.sim.Restore(&snapshot)
			}))
		}
		s.run(0.05)
		ends[twin], hashes[twin] = camera.Pose(0.5), s.sim.Hash()
	}
	assert.Equal(t, ends[0], ends[1])
	assert.Equal(t, hashes[0], hashes[1])
}

func TestThePictureAllocatesNothingAndLeavesTheSimAlone(t *testing.T) {
	s := newStage(t, 120, coasting())
	s.addCarrier(mgl64.Vec3{}, physics.State{Position: mgl64.Vec3{0, 20, 0}})
	hash := s.sim.Hash()
	defer view.NewPicture(s.sim).Close()
	camera := s.camera(s.craft.Body())
	assert.Equal(t, hash, s.sim.Hash())
	s.run(0.1)
	assert.Zero(t, testing.AllocsPerRun(50, func() {
		_ = s.sim.Step()
		s.picture.ModelPose(s.craft.Body(), 0.5)
		camera.Pose(0.5)
	}))
}
