package hoverdrive_test

import (
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	hd "github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

// tally is a controller with a memory: it counts events.
type tally struct {
	events uint64
	refuse bool
}

func (c *tally) Control(s *hd.Sim) error {
	c.events += uint64(len(s.Events()))
	return nil
}

func (c *tally) AppendState(data []byte) []byte {
	return binary.LittleEndian.AppendUint64(data, c.events)
}

func (c *tally) RestoreState(state []byte) error {
	if c.refuse {
		c.refuse = false
		return errors.New("not today")
	}
	c.events = binary.LittleEndian.Uint64(state)
	return nil
}

// busy has something of everything, and enough crafts for several workers.
func busy(t tester, threads int) *rig {
	def := physics.DefaultWorldDef()
	def.Threads = threads
	r := newRigOn(t, def, hd.SimDef{Rate: 60, AirDensity: 1, Seed: 7})
	r.body(physics.Static(physics.Plane{Normal: physics.Up}))
	raft := r.body(physics.Dynamic(box(30, 0.4, 30), 9000).At(vec{10, 0.2, 10}))
	r.zone(raft, zoneWithGravity(vec{15, 10, 15}, 5))
	r.volume(vec{30, 0, 30}, vec{40, 40, 40}, func(v *hd.VolumeDef) {
		v.Wind, v.Gust, v.GustRate, v.Falloff, v.Kick, v.AllBodies = vec{3, 0, 0}, 0.5, 3, 4, vec{0, 2, 0}, true
	})
	for i := range 100 {
		options := []option{preset(hd.PresetNames()[i%5]), func(def *hd.CraftDef) { def.Mode = hd.Mode(i % 3) }}
		c := r.craft(vec{float64(i%10) * 6, 1.6, float64(i/10) * 6}, options...)
		c.SetInput(hd.Input{Throttle: float64(i%4) / 3, Turn: float64(i%7-3) / 3, Boost: i%2 == 0})
	}
	r.AddController(&tally{})
	return r
}

// meddle makes a change that depends on the seed and the tick alone.
func meddle(r *rig, seed uint64) {
	random := rand.New(rand.NewPCG(seed, uint64(r.Tick())))
	place := vec{random.Float64() * 60, 3 + random.Float64()*3, random.Float64() * 60}
	c, volumes, zones := r.Crafts()[random.IntN(len(r.Crafts()))], r.Volumes(), r.Zones()
	changes := []func(){
		func() { r.craft(place, withLegs) },
		func() { r.must(r.RemoveCraft(c)) },
		func() { r.must(r.DetachCraft(c)) },
		func() { r.must(r.world.RemoveBody(c.Body())) },
		func() { r.body(physics.Dynamic(box(1, 1, 1), 30).At(place)) },
		func() { r.must(c.ToggleMode()) },
		func() { r.must(c.SetGear(random.IntN(2) == 0)) },
		func() { r.must(c.Reset(physics.State{Position: place})) },
		func() { r.must(c.ApplyImpulse(place.Mul(20), place)) },
		func() { c.SetInput(hd.Input{Lift: 1, Strafe: random.Float64(), Drift: true}) },
		func() {
			settings := c.Settings()
			settings.Flight.AltitudeHold, settings.Gear.AutoLegs = hd.HoldGround, !settings.Gear.AutoLegs
			settings.Points = []hd.Point{{Position: vec{1, 0, 1}}, {Position: vec{-1, 0, 1}}, {Position: vec{0, 0, -1}}}
			r.must(c.SetSettings(settings))
		},
		func() { r.zone(c.Body(), hd.DefaultZoneDef(vec{14, 14, 14})) },
		func() {
			r.volume(place, vec{15, 15, 15}, func(v *hd.VolumeDef) { v.Wind, v.Gust, v.Kick = physics.Up, 1, physics.Right })
		},
	}
	if len(volumes) > 0 {
		id := volumes[random.IntN(len(volumes))]
		def, _ := r.Volume(id)
		def.Position = place
		changes = append(changes, func() { r.must(r.SetVolume(id, def)) }, func() { r.must(r.RemoveVolume(id)) })
	}
	if len(zones) > 0 {
		changes = append(changes, func() { r.must(r.RemoveZone(zones[0])) })
	}
	changes[random.IntN(len(changes))]()
}

// fingerprint is the hash, and what it leaves out: events and telemetry.
func fingerprint(r *rig) []any {
	marks := []any{r.Hash()}
	for _, e := range r.Events() {
		marks = append(marks, e.Kind, e.Tick, e.Body.Index(), e.Value, e.Position)
	}
	for _, c := range r.Crafts()[:10] {
		telemetry := c.Telemetry()
		if telemetry.Altitude != telemetry.Altitude {
			telemetry.Altitude = -1
		}
		marks = append(marks, telemetry)
	}
	return marks
}

func throughBytes(t tester, snapshot *hd.Snapshot) *hd.Snapshot {
	data, err := snapshot.MarshalBinary()
	require.NoError(t, err)
	var read hd.Snapshot
	require.NoError(t, read.UnmarshalBinary(data))
	return &read
}

func TestThreadsAndRewindsChangeNoBit(t *testing.T) {
	seeds := uint64(20)
	if testing.Short() {
		seeds = 3
	}
	for seed := range seeds {
		const ticks = 50
		straight := busy(t, 1)
		var want [][]any
		for range ticks + 1 {
			want = append(want, fingerprint(straight))
			meddle(straight, seed)
			straight.step()
		}

		random := rand.New(rand.NewPCG(seed, 0))
		r, snapshot := busy(t, 3), &hd.Snapshot{}
		r.must(r.Save(snapshot))
		for r.Tick() < ticks {
			meddle(r, seed)
			r.step()
			switch random.IntN(16) {
			case 0, 1, 2:
				r.must(r.Save(snapshot))
			case 3:
				meddle(r, seed+1000) // a future that is then undone
				r.step()
				r.must(r.Restore(snapshot))
			case 4:
				r.must(r.Restore(throughBytes(t, snapshot)))
			case 5:
				r = busy(t, 1+random.IntN(3))
				r.must(r.Restore([]*hd.Snapshot{snapshot, throughBytes(t, snapshot)}[random.IntN(2)]))
			}
			require.Equal(t, want[r.Tick()], fingerprint(r), "seed %d, tick %d", seed, r.Tick())
		}
	}
}

func TestManySimsRestoreFromOneSnapshotAtOnce(t *testing.T) {
	source, snapshot := busy(t, 1), &hd.Snapshot{}
	source.run(0.2)
	source.must(source.Save(snapshot))
	source.run(0.2)
	var group sync.WaitGroup
	for range 4 {
		r := busy(t, 2)
		group.Go(func() {
			assert.NoError(t, r.Restore(snapshot))
			for r.Tick() < source.Tick() && assert.NoError(t, r.Step()) {
				continue
			}
			assert.Equal(t, source.Hash(), r.Hash())
		})
	}
	group.Wait()
}

func TestRestoreRevivesOldHandlesAndKillsNewOnes(t *testing.T) {
	for name, route := range map[string]func(tester, *hd.Snapshot) *hd.Snapshot{
		"directly": func(_ tester, s *hd.Snapshot) *hd.Snapshot { return s }, "through bytes": throughBytes,
	} {
		t.Run(name, func(t *testing.T) {
			r, snapshot := onGround(t, 120), &hd.Snapshot{}
			old, oldVolume := r.craft(vec{0, 2, 0}), r.volume(vec{}, vec{1, 1, 1}, func(*hd.VolumeDef) {})
			r.must(r.Save(snapshot))
			r.must(r.RemoveCraft(old))
			r.must(r.RemoveVolume(oldVolume))
			assert.ErrorIs(t, old.SetHeight(1), physics.ErrStale)
			late, lateVolume := r.craft(vec{0, 9, 0}), r.volume(vec{}, vec{1, 1, 1}, func(*hd.VolumeDef) {})
			lateController := r.AddController(&tally{})

			r.must(r.Restore(route(t, snapshot)))
			r.craft(vec{9, 9, 9})
			r.volume(vec{}, vec{1, 1, 1}, func(*hd.VolumeDef) {})
			assert.Same(t, old, r.CraftOf(old.Body()))
			assert.Equal(t, vec{0, 2, 0}, old.State().Position)
			assert.NoError(t, r.RemoveVolume(oldVolume))
			assert.False(t, late.Exists())
			for _, err := range []error{late.ToggleMode(), r.RemoveCraft(late), r.RemoveVolume(lateVolume), r.RemoveController(lateController)} {
				assert.ErrorIs(t, err, physics.ErrStale)
			}
		})
	}
}

func TestARefusedRestoreChangesNothing(t *testing.T) {
	r, snapshot := busy(t, 1), &hd.Snapshot{}
	fussy := &tally{}
	r.AddController(fussy)
	assert.ErrorContains(t, r.Restore(snapshot), "empty")
	r.must(r.Save(snapshot))
	r.run(0.1)
	before := r.Hash()
	fussy.refuse = true
	assert.ErrorContains(t, r.Restore(snapshot), "not today")
	assert.Equal(t, before, r.Hash())
	assert.ErrorContains(t, busy(t, 1).Restore(snapshot), "lacks the snapshot's controller")
	assert.ErrorContains(t, onGround(t, 30).Restore(snapshot), "Rate:60")
}

func TestDamagedBytesAreRefused(t *testing.T) {
	r, snapshot := busy(t, 1), &hd.Snapshot{}
	r.must(r.Save(snapshot))
	data, err := snapshot.MarshalBinary()
	require.NoError(t, err)
	forAll(t, func(t *rapid.T) {
		at, damaged := rapid.IntRange(0, len(data)-1).Draw(t, "at"), slices.Clone(data)
		damaged[at] ^= 0x10
		require.Error(t, snapshot.UnmarshalBinary(damaged))
		require.Error(t, snapshot.UnmarshalBinary(data[:at]))
	})
	assert.NoError(t, r.Restore(snapshot))
}

// leaves visits every number and flag in a value.
func leaves(value reflect.Value, visit func(reflect.Value)) {
	switch value.Kind() {
	case reflect.Struct:
		for i := range value.NumField() {
			leaves(value.Field(i), visit)
		}
	case reflect.Array:
		for i := range value.Len() {
			leaves(value.Index(i), visit)
		}
	default:
		visit(value)
	}
}

func TestEveryFieldOfADriveStateIsHashedAndSent(t *testing.T) {
	r := onGround(t, 120)
	c := r.craft(vec{}, withLegs)
	state, hashes := c.DriveState(), map[uint64]bool{r.Hash(): true}
	leaves(reflect.ValueOf(&state).Elem(), func(field reflect.Value) {
		switch {
		case field.CanFloat():
			field.SetFloat(0.75)
		case field.CanUint():
			field.SetUint(1)
		default:
			field.SetBool(!field.Bool())
		}
		r.must(c.SetDriveState(state))
		require.False(t, hashes[r.Hash()], "the hash misses a field of %+v", state)
		hashes[r.Hash()] = true

		data, err := state.MarshalBinary()
		require.NoError(t, err)
		var read hd.DriveState
		require.NoError(t, read.UnmarshalBinary(data))
		require.Equal(t, state, read)
	})
}

func TestSteadyWorkAllocatesNothing(t *testing.T) {
	for _, threads := range []int{1, 3} {
		r, snapshot := busy(t, threads), &hd.Snapshot{}
		r.must(r.Save(snapshot))
		replay := func() {
			r.must(r.Restore(snapshot))
			r.must(r.Save(snapshot))
			for range 20 {
				r.must(r.Step())
			}
		}
		for range 3 {
			replay()
		}
		assert.Zero(t, testing.AllocsPerRun(5, replay), "%d threads", threads)
	}
}
