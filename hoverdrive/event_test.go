package hoverdrive_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	hd "github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

// ticksToFall is the first tick at whose start a body has fallen a height: after n
// substeps it has fallen g dt² n (n + 1) / 2.
func ticksToFall(height, rate float64) int64 {
	return int64(math.Ceil((math.Sqrt(1+8*height*rate*rate/g) - 1) / 2))
}

func TestAFallEndsInOneLanding(t *testing.T) {
	r := onGround(t, 100)
	c := r.craft(vec{3, 0.3 + 2.4 + 2, -4})
	r.run(3)
	tick := ticksToFall(2, 100)
	assert.Equal(t, hd.Event{Kind: hd.EventGroundedChanged, On: true, Tick: tick, Body: c.Body()}, r.only(hd.EventGroundedChanged))
	landing := r.only(hd.EventLandingImpact)
	assert.Equal(t, tick, landing.Tick)
	assert.InDelta(t, g*float64(tick)/100, landing.Value, 1e-9)
	near(t, vec{3, 0, -4}, landing.Position, 1e-9)
	assert.NotZero(t, landing.Other)
}

func TestAGentleLandingIsNoImpact(t *testing.T) {
	r := onGround(t, 100)
	r.craft(vec{0, 2.8, 0})
	r.run(3)
	r.only(hd.EventGroundedChanged)
	assert.Empty(t, r.logged(hd.EventLandingImpact))
}

func TestThrustChangedFiresOnAStepOfOneTwentieth(t *testing.T) {
	r := inAir(t, 100)
	c := r.craft(vec{}, flying)
	r.run(1)
	assert.Equal(t, hd.Event{Kind: hd.EventThrustChanged, Body: c.Body(), Value: 0.5}, r.only(hd.EventThrustChanged))
	r.log = nil
	c.SetInput(hd.Input{Lift: 0.08})
	r.run(1)
	c.SetInput(hd.Input{Lift: 0.12})
	r.run(1)
	assert.EqualValues(t, 200, r.only(hd.EventThrustChanged).Tick)
}

func TestCommandsReportInTheSubstepThatFollows(t *testing.T) {
	r := inAir(t, 100)
	c := r.craft(vec{})
	r.run(0.25)
	r.must(c.SetMode(hd.ModeHover))
	r.must(c.SetMode(hd.ModeFlight))
	r.AddController(hd.ControllerFunc(func(s *hd.Sim) error {
		if s.Tick() == 60 {
			return c.Reset(physics.State{Position: vec{1, 2, 3}})
		}
		return nil
	}))
	r.run(1)
	assert.Equal(t, hd.Event{Kind: hd.EventModeChanged, Tick: 25, Body: c.Body(), Mode: hd.ModeFlight}, r.only(hd.EventModeChanged))
	assert.Equal(t, hd.Event{Kind: hd.EventReset, Tick: 60, Body: c.Body(), Position: vec{1, 2, 3}}, r.only(hd.EventReset))
	near(t, vec{1, 2, 3}, c.State().Position, 1e-9)
	assert.EqualValues(t, 1, c.DriveState().Resets)
}

func TestBoostRunsDryOnceAndWaitsForRelease(t *testing.T) {
	r := onGround(t, 100)
	c := r.craft(vec{0, 1.5, 0}, set("boost.energy", 21))
	r.run(0.1)
	c.SetInput(hd.Input{Boost: true})
	r.run(2.7)
	assert.EqualValues(t, 10+69, r.only(hd.EventEnergyDepleted).Tick, "the 70th substep uses the last of it")
	assert.Equal(t, []hd.Event{
		{Kind: hd.EventBoostChanged, Tick: 10, Body: c.Body(), On: true},
		{Kind: hd.EventBoostChanged, Tick: 80, Body: c.Body()},
	}, r.logged(hd.EventBoostChanged))
	assert.InDelta(t, 20, c.Telemetry().Energy, 1e-9)
	c.ClearInput()
	r.step()
	c.SetInput(hd.Input{Boost: true})
	r.step()
	assert.True(t, c.Telemetry().Boosting)
}

func TestCrossingReportsEachEdgeOnce(t *testing.T) {
	r := inSpace(t, 100)
	volume := r.volume(vec{3.005, 0, 0}, vec{2, 9, 9}, func(*hd.VolumeDef) {})
	post := r.body(physics.Static(box(1, 1, 1)).At(vec{7.005, 3, 0}))
	zone := r.zone(post, hd.DefaultZoneDef(vec{2, 9, 9}))
	gate := physics.Static(box(2, 9, 9)).At(vec{12.005, 0, 0})
	gate.Sensor = true
	sensor := r.body(gate)
	c := r.craft(vec{}, switchedOff, moving(vec{1, 0, 0}))
	r.run(16)
	body := c.Body()
	assert.Equal(t, []hd.Event{
		{Kind: hd.EventVolumeEntered, Tick: 201, Body: body, Volume: volume},
		{Kind: hd.EventVolumeLeft, Tick: 401, Body: body, Volume: volume},
		{Kind: hd.EventZoneEntered, Tick: 601, Body: body, Zone: zone, Other: post},
		{Kind: hd.EventZoneLeft, Tick: 851, Body: body, Zone: zone, Other: post}, // past the margin
		{Kind: hd.EventSensorEntered, Tick: 1000, Body: body, Other: sensor},     // the hull touches it during this substep
		{Kind: hd.EventSensorLeft, Tick: 1401, Body: body, Other: sensor},
	}, r.log)
}

func TestDockingTakesHalfASecondAndEndsOnAShove(t *testing.T) {
	r := onGround(t, 100)
	c := r.craft(vec{0, 0.8 - g/(16*math.Pi*math.Pi), 0}, switchedOff, withLegs, set("gear.progression", 0))
	r.run(1)
	r.must(c.ApplyImpulse(vec{200 * 0.3, 0, 0}, vec{}))
	r.run(1)
	r.must(c.ApplyImpulse(vec{0, 0, 200 * 3}, vec{}))
	r.run(0.3)
	assert.EqualValues(t, 49, r.only(hd.EventDocked).Tick, "the 50th substep")
	assert.EqualValues(t, 200, r.only(hd.EventUndocked).Tick)
}

func TestOnlyAHardHullContactIsAnImpact(t *testing.T) {
	r := inSpace(t, 100)
	wall := r.body(physics.Static(box(2, 50, 50)).At(vec{5.03, 0, 0}))
	hard := r.craft(vec{}, switchedOff, moving(vec{6, 0, 0}))
	r.craft(vec{0, 10, 0}, switchedOff, moving(vec{1.5, 0, 0}))
	r.run(3)
	impact := r.only(hd.EventHullImpact)
	assert.Equal(t, hard.Body(), impact.Body)
	assert.Equal(t, wall, impact.Other)
	assert.InDelta(t, 6, impact.Value, 1e-6)
	assert.InDelta(t, 50.5, float64(impact.Tick), 0.5, "the engine finds it in the substep that crosses, or at the start of the next")
}

func TestEveryKindHasItsOwnName(t *testing.T) {
	names := map[string]bool{}
	for _, kind := range hd.EventKinds() {
		names[kind.String()] = true
	}
	require.Len(t, names, int(hd.EventHullImpact)+1)
	assert.Equal(t, "hull_impact", hd.EventHullImpact.String())
}
