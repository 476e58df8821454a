package hoverdrive_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	hd "github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

func TestWeightedWindsAddAndScalesMultiply(t *testing.T) {
	r := inAir(t, 120)
	soft := r.volume(vec{}, vec{20, 100, 100}, func(v *hd.VolumeDef) { v.Falloff, v.Wind, v.Lift, v.GravityScale = 4, vec{8, 0, 0}, 4, 0.2 })
	r.volume(vec{}, vec{100, 100, 100}, func(v *hd.VolumeDef) {
		v.Rotation, v.Wind, v.GravityScale = mgl64.QuatRotate(math.Pi/2, physics.Up), vec{3, 0, 0}, 0.5
	})
	place := vec{9, 0, 0}
	weight, own, err := r.VolumeAt(soft, place)
	require.NoError(t, err)
	assert.Equal(t, 0.25, weight)
	assert.Equal(t, hd.Influence{Volumes: 1, Wind: vec{2, 0, 0}, Lift: 1, GravityScale: 0.8}, own)
	assert.Equal(t, 1, r.InfluenceAt(vec{11, 0, 0}).Volumes)

	c, crate := r.craft(place, switchedOff), r.body(physics.Dynamic(box(1, 1, 1), 1).At(vec{9, 9, 0}))
	assert.Equal(t, r.Volumes(), r.AppendVolumesOf(nil, c.Body()))
	r.step()
	near(t, vec{2, 1 - 0.4*g, -3}, c.State().Velocity.Mul(120), 1e-9)
	near(t, vec{0, -g, 0}, r.state(crate).Velocity.Mul(120), 1e-9)
}

func TestHoverPointsFeelScaledGravity(t *testing.T) {
	r := onGround(t, 120)
	r.volume(vec{}, vec{50, 50, 50}, func(v *hd.VolumeDef) { v.GravityScale = 3 })
	c := r.craft(vec{0, 2, 0})
	r.run(4)
	assert.InDelta(t, 1.2, c.Telemetry().Altitude, 1e-4)
	assert.InDelta(t, 0.5, c.Telemetry().Thrust, 1e-4)
	assert.InDelta(t, 3, c.Telemetry().GLoad, 1e-3)
}

func TestAKickComesOnceOnEachEntry(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate float64) {
		r := inSpace(t, rate)
		pad := r.volume(vec{0, 0, -15}, vec{50, 10, 10}, func(v *hd.VolumeDef) { v.Kick, v.Falloff, v.AllBodies = vec{0, 0, -7}, 3, true })
		c := r.craft(vec{}, switchedOff, moving(vec{0, 0, -10}))
		crate := r.body(physics.Dynamic(box(1, 1, 1), 3).At(vec{9, 0, -15}))
		r.run(3)
		near(t, vec{0, 0, -17}, c.State().Velocity, 1e-9)
		near(t, vec{0, 0, -7}, r.state(crate).Velocity, 1e-9)

		def, err := r.Volume(pad)
		require.NoError(t, err)
		def.Position = c.State().Position
		require.NoError(t, r.SetVolume(pad, def))
		r.run(0.1)
		near(t, vec{0, 0, -24}, c.State().Velocity, 1e-9)
		require.NoError(t, r.RemoveVolume(pad))
		r.run(0.1)
		assert.Len(t, r.logged(hd.EventVolumeEntered), 3)
		assert.Len(t, r.logged(hd.EventVolumeLeft), 3)
	})
}

func TestGustsAreSmoothBoundedAndSeeded(t *testing.T) {
	blow := func(seed uint64) (winds []float64) {
		r := newRigOn(t, physics.DefaultWorldDef(), hd.SimDef{Rate: 100, Seed: seed})
		r.volume(vec{}, vec{1, 1, 1}, func(v *hd.VolumeDef) { v.Wind, v.Gust, v.GustRate = vec{10, 0, 0}, 0.4, 2 })
		r.run(50, func() { winds = append(winds, r.InfluenceAt(vec{}).Wind[0]) })
		return winds
	}
	winds, peaks, sum := blow(1), 0, 0.0
	for i := 1; i < len(winds)-1; i++ {
		require.InDelta(t, winds[i-1], winds[i], 0.5)
		if sum += winds[i]; winds[i] > max(winds[i-1], winds[i+1]) {
			peaks++
		}
	}
	assert.InDelta(t, 100, peaks, 2)
	assert.InDelta(t, 10, sum/float64(len(winds)), 0.3)
	assert.InDelta(t, 13.75, slices.Max(winds), 0.25)
	assert.InDelta(t, 6.25, slices.Min(winds), 0.25)
	assert.Equal(t, winds, blow(1))
	assert.NotEqual(t, winds, blow(2))
}

func TestRememberingNearbyVolumesChangesNoAnswer(t *testing.T) {
	forAll(t, func(t *rapid.T) {
		r := inSpace(t, 30)
		for range 12 {
			r.volume(anyVec(t, 60, "place"), vec{50, 20, 70}, func(v *hd.VolumeDef) { v.Rotation = mgl64.Quat{W: 1, V: anyVec(t, 1, "turn")} })
		}
		c := r.craft(anyVec(t, 40, "start"), switchedOff, moving(anyVec(t, 100, "velocity")))
		inside := map[hd.VolumeID]bool{}
		for tick := range 30 {
			if tick%8 == 0 {
				id := rapid.SampledFrom(r.Volumes()).Draw(t, "volume")
				def, _ := r.Volume(id)
				def.Position = c.State().Position.Add(anyVec(t, 40, "move"))
				r.must(r.SetVolume(id, def))
			}
			want := r.AppendVolumesOf(nil, c.Body())
			r.step()
			for _, event := range r.Events() {
				inside[event.Volume] = event.Kind == hd.EventVolumeEntered
			}
			for _, id := range r.Volumes() {
				require.Equal(t, slices.Contains(want, id), inside[id])
			}
		}
	})
}
