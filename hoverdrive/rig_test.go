package hoverdrive_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hoverkit/hoverkit/bullet"
	hd "github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

type vec = mgl64.Vec3

const g = 9.81

// tester is a *testing.T, a *testing.B or a *rapid.T.
type tester interface {
	require.TestingT
	Helper()
	Skip(...any)
	Cleanup(func())
}

// rig is a Sim that fails its test on any error, and keeps every event.
type rig struct {
	*hd.Sim
	t     tester
	world *physics.World
	log   []hd.Event
}

func newRigOn(t tester, world physics.WorldDef, def hd.SimDef) *rig {
	t.Helper()
	w, err := bullet.NewWorld(world)
	if err != nil {
		t.Skip("no engine:", err)
	}
	t.Cleanup(w.Close)
	sim, err := hd.NewSim(w, def)
	require.NoError(t, err)
	return &rig{Sim: sim, t: t, world: w}
}

func simAt(rate float64) hd.SimDef { return hd.SimDef{Rate: rate, AirDensity: 1} }

// inAir has gravity and nothing else.
func inAir(t tester, rate float64) *rig { return newRigOn(t, physics.DefaultWorldDef(), simAt(rate)) }

func inSpace(t tester, rate float64) *rig {
	return newRigOn(t, physics.WorldDef{Threads: 1}, simAt(rate))
}

func onGround(t tester, rate float64) *rig {
	r := inAir(t, rate)
	r.body(physics.Static(physics.Plane{Normal: physics.Up}))
	return r
}

func atEveryRate(t *testing.T, test func(t *testing.T, rate float64)) {
	for _, rate := range []float64{30, 75, 120, 480} {
		t.Run(fmt.Sprint(rate, "Hz"), func(t *testing.T) { test(t, rate) })
	}
}

// forAll checks a property. Without an engine it skips first, since rapid takes a skip for a bad draw.
func forAll(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	inAir(t, 120)
	rapid.Check(t, property)
}

func box(x, y, z float64) physics.Box { return physics.Box{Size: vec{x, y, z}} }

func radians(degrees float64) float64 { return mgl64.DegToRad(degrees) }

func (r *rig) must(err error) {
	if err != nil {
		r.t.Helper()
		require.NoError(r.t, err)
	}
}

func (r *rig) body(def physics.BodyDef) physics.BodyID {
	r.t.Helper()
	id, err := r.world.AddBody(def)
	r.must(err)
	return id
}

type option = func(*hd.CraftDef)

func (r *rig) craft(position vec, options ...option) *hd.Craft {
	r.t.Helper()
	def := hd.DefaultCraftDef()
	def.Body.Position = position
	for _, change := range options {
		change(&def)
	}
	craft, err := r.AddCraft(def)
	r.must(err)
	return craft
}

func flying(def *hd.CraftDef)      { def.Mode = hd.ModeFlight }
func switchedOff(def *hd.CraftDef) { def.Mode = hd.ModeOff }
func withLegs(def *hd.CraftDef)    { def.Settings.Gear.AutoLegs = true }

func moving(velocity vec) option { return func(def *hd.CraftDef) { def.Body.Velocity = velocity } }

func turned(degrees float64, axis vec) option {
	return func(def *hd.CraftDef) { def.Body.Rotation = mgl64.QuatRotate(radians(degrees), axis) }
}

func set(key string, value float64) option {
	return func(def *hd.CraftDef) {
		if err := def.Settings.Set(key, value); err != nil {
			panic(err)
		}
	}
}

func preset(name string) option {
	return func(def *hd.CraftDef) { def.Settings, _ = hd.Preset(name) }
}

func (r *rig) zone(carrier physics.BodyID, def hd.ZoneDef) hd.ZoneID {
	r.t.Helper()
	id, err := r.AddZone(carrier, def)
	r.must(err)
	return id
}

func (r *rig) volume(position, size vec, change func(*hd.VolumeDef)) hd.VolumeID {
	r.t.Helper()
	def := hd.DefaultVolumeDef(size)
	def.Position = position
	change(&def)
	id, err := r.AddVolume(def)
	r.must(err)
	return id
}

func (r *rig) step() {
	r.must(r.Step())
	r.log = append(r.log, r.Events()...)
}

// run steps for some seconds, and calls each watcher after every substep.
func (r *rig) run(seconds float64, watchers ...func()) {
	for range int(math.Round(seconds * r.Def().Rate)) {
		r.step()
		for _, watch := range watchers {
			watch()
		}
	}
}

// peak is the greatest value of something over some seconds.
func (r *rig) peak(seconds float64, value func() float64) float64 {
	most := math.Inf(-1)
	r.run(seconds, func() { most = max(most, value()) })
	return most
}

func (r *rig) state(body physics.BodyID) physics.State {
	state, err := r.world.State(body)
	r.must(err)
	return state
}

func (r *rig) local(body physics.BodyID) physics.State {
	state, _, err := r.LocalState(body)
	r.must(err)
	return state
}

func (r *rig) logged(kind hd.EventKind) (events []hd.Event) {
	for _, event := range r.log {
		if event.Kind == kind {
			events = append(events, event)
		}
	}
	return events
}

// only demands that exactly one event of a kind has fired.
func (r *rig) only(kind hd.EventKind) hd.Event {
	r.t.Helper()
	events := r.logged(kind)
	require.Len(r.t, events, 1, "%v", kind)
	return events[0]
}

// tilt is the angle from a craft's up axis to a direction, in degrees.
func tilt(c *hd.Craft, up vec) float64 {
	own := c.State().Rotation.Rotate(physics.Up)
	return mgl64.RadToDeg(math.Atan2(own.Cross(up).Len(), own.Dot(up)))
}

func near(t tester, want, got vec, within float64) {
	t.Helper()
	require.LessOrEqual(t, want.Sub(got).Len(), within, "want %v, got %v", want, got)
}
