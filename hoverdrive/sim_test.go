package hoverdrive_test

import (
	"errors"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	hd "github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

func TestTheFrameRateChangesNoResult(t *testing.T) {
	stepped, framed := busy(t, 1), busy(t, 1)
	stepped.run(1)
	var events []hd.Event
	for _, milliseconds := range []time.Duration{1, 0, 7, 240, 33, 16, 3, 200, 250, 250, 10} {
		require.NoError(t, framed.Advance(milliseconds*time.Millisecond))
		events = append(events, framed.Events()...)
	}
	assert.Equal(t, stepped.Hash(), framed.Hash())
	assert.Equal(t, stepped.log, events)
	assert.InDelta(t, 0.6, framed.Fraction(), 1e-9)

	require.NoError(t, framed.Advance(time.Hour))
	assert.EqualValues(t, 60+15, framed.Tick(), "a stall is cut to MaxFrameTime")
	assert.Error(t, framed.Advance(-time.Second))
}

type observer struct {
	hd.ControllerFunc
	observe func()
}

func (o observer) Observe(*hd.Sim) error {
	o.observe()
	return nil
}

func TestControllersRunInOrderWhileTheListChanges(t *testing.T) {
	r, order := inAir(t, 120), ""
	say := func(word string) hd.ControllerFunc {
		return func(*hd.Sim) error {
			order += word
			return nil
		}
	}
	first := r.AddController(say("a"))
	var second hd.ControllerID
	second = r.AddController(hd.ControllerFunc(func(s *hd.Sim) error {
		order += "b"
		return errors.Join(s.RemoveController(first), s.RemoveController(second))
	}))
	r.AddController(observer{say("c"), func() { order += "C" }})
	stop := r.Watch(func() { order += "." })
	r.step()
	r.step()
	stop()
	r.step()
	assert.Equal(t, "abcC.cC.cC", order)
}

func TestAControllerCannotReenter(t *testing.T) {
	r := inAir(t, 120)
	r.AddController(hd.ControllerFunc(func(s *hd.Sim) error {
		assert.Error(t, s.Save(&hd.Snapshot{}))
		assert.Error(t, s.Advance(time.Second))
		return s.Step()
	}))
	assert.ErrorContains(t, r.Step(), "tick 0: a controller cannot step")
}

func TestAttachingToTheCallersBody(t *testing.T) {
	r := onGround(t, 120)
	body := r.body(physics.Dynamic(physics.Cylinder{Radius: 1, Height: 0.4}, 70).At(vec{0, 0.2, 0}))
	r.run(2) // long enough to fall asleep
	c, err := r.AttachCraft(body, hd.DefaultCraftDef())
	require.NoError(t, err)
	_, err = r.AttachCraft(body, hd.DefaultCraftDef())
	assert.ErrorContains(t, err, "already has a drive")
	r.run(4)
	assert.InDelta(t, 1.4, c.State().Position[1], 1e-3)
	require.NoError(t, r.DetachCraft(c))
	r.run(2)
	assert.InDelta(t, 0.2, r.state(body).Position[1], 0.003)
	assert.Nil(t, r.CraftOf(body))
}

func TestRemovingTheBodyRemovesTheCraft(t *testing.T) {
	r := onGround(t, 120)
	gone, kept := r.craft(vec{0, 2, 0}), r.craft(vec{9, 2, 0})
	r.step()
	r.must(r.world.RemoveBody(gone.Body()))
	heir := r.craft(vec{0, 2, 0}) // in the same slot
	r.step()
	assert.Equal(t, []*hd.Craft{kept, heir}, r.Crafts())
	assert.Same(t, heir, r.CraftOf(heir.Body()))
	assert.ErrorIs(t, gone.Reset(physics.State{}), physics.ErrStale)
	assert.True(t, math.IsNaN(gone.Telemetry().Altitude))
	r.world.Close()
	assert.ErrorIs(t, r.Step(), physics.ErrClosed)
}

func TestCraftsMayBeRemovedInALoopOverThem(t *testing.T) {
	r := busy(t, 2)
	r.step()
	for _, c := range r.Crafts() {
		require.NoError(t, r.RemoveCraft(c))
	}
	r.step()
	assert.Empty(t, r.Crafts())
}

func TestBadInputIsAnErrorAndChangesNothing(t *testing.T) {
	r := onGround(t, 120)
	c, nan := r.craft(vec{0, 2, 0}), math.NaN()
	before := r.Hash()
	addCraft := func(spoil option) error {
		def := hd.DefaultCraftDef()
		spoil(&def)
		_, err := r.AddCraft(def)
		return err
	}
	second := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"Rate is 0":            second(hd.NewSim(r.world, hd.SimDef{})),
		"the world is nil":     second(hd.NewSim(nil, hd.DefaultSimDef())),
		"must be dynamic":      addCraft(func(def *hd.CraftDef) { def.Body = physics.Static(box(1, 1, 1)) }),
		"hover_height is 0":    addCraft(func(def *hd.CraftDef) { def.Settings = hd.Settings{} }),
		`socket "a" is`:        addCraft(func(def *hd.CraftDef) { def.Sockets = map[string]vec{"a": {nan}} }),
		"no Mode 7":            c.SetMode(7),
		"the height is NaN":    c.SetHeight(nan),
		"the energy is +Inf":   c.AddEnergy(math.Inf(1)),
		"impulse is":           c.ApplyImpulse(vec{nan}, vec{}),
		"Position is":          c.Reset(physics.State{Position: vec{nan}}),
		"Energy is NaN":        c.SetDriveState(hd.DriveState{Energy: nan}),
		"add volume: Size is":  second(r.AddVolume(hd.VolumeDef{})),
		"add zone: Margin is":  second(r.AddZone(c.Body(), hd.ZoneDef{Size: vec{1, 1, 1}, Margin: -1})),
		"zone 99: the handle":  r.SetLocalState(c.Body(), 99, physics.State{}),
		"is not of this Sim":   r.RemoveCraft(nil),
		"not a drive state":    new(hd.DriveState).UnmarshalBinary([]byte("text")),
		`there is no mode "x"`: second(hd.ParseMode("x")),
	} {
		assert.ErrorContains(t, err, want)
	}
	assert.Equal(t, before, r.Hash())
	c.SetInput(hd.Input{Throttle: 9, Turn: nan, Roll: math.Inf(-1), Buttons: 5})
	assert.Equal(t, hd.Input{Throttle: 1, Roll: -1, Buttons: 5}, c.Input())
}

func TestAltitudeOutOfReach(t *testing.T) {
	r := inAir(t, 120)
	r.body(physics.Static(box(10, 2, 10)))
	high, adrift := r.craft(vec{0, 40, 0}, flying), r.craft(vec{50, 40, 0}, flying)
	r.step()
	assert.InDelta(t, 38.7, high.Telemetry().Altitude, 1e-9)
	assert.True(t, math.IsNaN(adrift.Telemetry().Altitude))
}

func TestDebugShapesByLevel(t *testing.T) {
	r := inAir(t, 120)
	r.body(physics.Static(box(10, 2, 10)).At(vec{0, -1, 0}))
	resting, falling := r.craft(vec{0, 1.5, 0}), r.craft(vec{50, 1.5, 0})
	r.step()
	count := func(shapes []hd.DebugShape) map[hd.DebugKind]int {
		counts := map[hd.DebugKind]int{}
		for _, shape := range shapes {
			counts[shape.Kind]++
		}
		return counts
	}
	assert.Empty(t, r.AppendDebugShapes(nil, hd.DebugOff))
	assert.Equal(t, map[hd.DebugKind]int{hd.DebugRayHit: 4, hd.DebugNormal: 4, hd.DebugRayMiss: 4}, count(r.AppendDebugShapes(nil, hd.DebugRays)))
	miss := falling.AppendDebugShapes(nil, hd.DebugRays)[0]
	near(t, vec{0, -2.4, 0}, miss.To.Sub(miss.From), 1e-9)

	shapes := resting.AppendDebugShapes(nil, hd.DebugForces)
	assert.Equal(t, map[hd.DebugKind]int{hd.DebugRayHit: 4, hd.DebugNormal: 4, hd.DebugForce: 5, hd.DebugLabel: 1}, count(shapes))
	near(t, vec{-1, 0, -2}, shapes[0].To, 1e-9)
	total, label := shapes[len(shapes)-2], shapes[len(shapes)-1]
	near(t, physics.Up, total.To.Sub(total.From), 1e-9)
	assert.Contains(t, label.Text, "altitude 1.20 of 1.20 m")
}
