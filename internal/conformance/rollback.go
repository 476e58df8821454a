package conformance

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/physics"
)

var rollbackCases = []testCase{
	{"rollback/same-world", 8, func(t *trial) { replays(t, intoSameWorld, false) }},
	{"rollback/fresh-world", 8, func(t *trial) { replays(t, intoFreshWorld, false) }},
	{"rollback/bytes", 4, func(t *trial) { replays(t, throughBytes, false) }},
	{"rollback/same-world-with-edits", 8, func(t *trial) { replays(t, intoSameWorld, true) }},
	{"rollback/fresh-world-with-edits", 8, func(t *trial) { replays(t, intoFreshWorld, true) }},
	{"rollback/other-history", 4, func(t *trial) { replays(t, intoAnotherHistory, true) }},
	{"rollback/threads-and-rewinds", 6, rewindsChangeNothing},
	{"rollback/asleep", 8, rewindsThroughSleep},
	{"rollback/bad-data", 2, refusesDataThatDoesNotFit},
}

// frame is all that can be seen of a world after a step.
type frame struct {
	states   []physics.State
	hash     uint64
	asleep   []bool
	contacts []physics.Contact
	touches  []physics.ContactEvent
	sensed   []physics.SensorEvent
}

func (w *world) frame() frame {
	f := frame{
		hash: w.Hash(), contacts: slices.Clone(w.Contacts()),
		touches: slices.Clone(w.ContactEvents()), sensed: slices.Clone(w.SensorEvents()),
	}
	for body := range w.Bodies() {
		f.states, f.asleep = append(f.states, w.state(body)), append(f.asleep, w.asleep(body))
	}
	// A handle made after a restore is new, so that the one from the undone future
	// stays stale. Only its index repeats.
	byIndex := func(a, b *physics.BodyID) { *a, *b = physics.BodyID(a.Index()), physics.BodyID(b.Index()) }
	for i := range f.contacts {
		byIndex(&f.contacts[i].A, &f.contacts[i].B)
	}
	for i := range f.touches {
		byIndex(&f.touches[i].A, &f.touches[i].B)
	}
	for i := range f.sensed {
		byIndex(&f.sensed[i].Sensor, &f.sensed[i].Body)
	}
	return f
}

func (f frame) matches(want frame, tick int) {
	sameList(tick, "state", f.states, want.states)
	sameList(tick, "sleep", f.asleep, want.asleep)
	sameList(tick, "contact", f.contacts, want.contacts)
	sameList(tick, "contact event", f.touches, want.touches)
	sameList(tick, "sensor event", f.sensed, want.sensed)
	equal(fmt.Sprint("the hash at tick ", tick), f.hash, want.hash)
}

func sameList[T comparable](tick int, what string, got, want []T) {
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			equal(fmt.Sprintf("at tick %d, %s %d", tick, what, i), got[i], want[i])
		}
	}
	checkf(len(got) == len(want), "at tick %d the list of %s has %d entries, not %d", tick, what, len(got), len(want))
}

// script draws the same things for the same key and tick, however often it is run.
func (t *trial) script(key uint64, tick int) *trial {
	return &trial{Profile: t.Profile, Rand: rand.New(rand.NewPCG(key, uint64(tick)))}
}

func (t *trial) jumbled(key uint64, threads int) *world {
	def := physics.DefaultWorldDef()
	def.Threads = threads
	w := t.open(def, 60)
	t.script(key, -1).jumble(w)
	return w
}

// A restorer gives a world that should now be at the snapshot.
type restorer func(*trial, *world, *physics.Snapshot) *world

func intoSameWorld(_ *trial, w *world, snapshot *physics.Snapshot) *world {
	succeed(w.Restore(snapshot))
	return w
}

func intoFreshWorld(t *trial, w *world, snapshot *physics.Snapshot) *world {
	return intoSameWorld(t, t.open(w.Def(), 1/w.dt), snapshot)
}

func intoAnotherHistory(t *trial, _ *world, snapshot *physics.Snapshot) *world {
	other := t.jumbled(t.Uint64(), 1)
	other.run(0.7)
	return intoSameWorld(t, other, snapshot)
}

func throughBytes(t *trial, w *world, snapshot *physics.Snapshot) *world {
	var decoded physics.Snapshot
	succeed(decoded.UnmarshalBinary(must(snapshot.MarshalBinary())))
	w.Close()
	return intoFreshWorld(t, w, &decoded)
}

func replays(t *trial, restore restorer, edits bool) {
	key := t.Uint64()
	w := t.jumbled(key, 1)
	edit := func(w *world, tick int) {
		if edits {
			t.script(key, tick).meddle(w)
		}
	}
	// The snapshot falls between an edit and its step, so it holds pending forces.
	saveAt := t.IntN(120)
	t.notef("saved at tick %d", saveAt)
	for tick := range saveAt {
		w.step()
		edit(w, tick)
	}
	var snapshot physics.Snapshot
	succeed(w.Save(&snapshot))
	var frames []frame
	for tick := range 50 {
		frames = append(frames, w.frame())
		w.step()
		edit(w, saveAt+tick)
	}
	w = restore(t, w, &snapshot)
	for tick, want := range frames {
		w.frame().matches(want, saveAt+tick)
		w.step()
		edit(w, saveAt+tick)
	}
}

// One world runs straight. Its twin has more threads, answers queries, and keeps
// straying into other futures and coming back.
func rewindsChangeNothing(t *trial) {
	key := t.Uint64()
	straight, twin := t.jumbled(key, 1), t.jumbled(key, 2+t.IntN(3))
	var snapshot physics.Snapshot
	for tick := range 120 {
		if t.IntN(10) == 0 {
			succeed(twin.Save(&snapshot))
			twin.run(float64(t.IntN(8))*twin.dt, func() { t.meddle(twin) })
			succeed(twin.Restore(&snapshot))
		}
		t.lookDown(twin, t.point(3).Add(vec{0, 9, 0}), physics.Filter{})
		for _, w := range []*world{straight, twin} {
			t.script(key, tick).meddle(w)
			w.step()
		}
		twin.frame().matches(straight.frame(), tick)
	}
}

// A restored body must fall asleep on the same tick, and wake with the same memory.
func rewindsThroughSleep(t *trial) {
	w := t.open(physics.DefaultWorldDef(), 60)
	w.add(t.anyGround(30))
	var top physics.BodyID
	for _, crate := range t.tower(3, 1) {
		top = w.add(crate)
	}
	w.run(t.scale("saved after seconds", 0.1, 4))
	var snapshot physics.Snapshot
	succeed(w.Save(&snapshot))
	play := func(w *world) (frames []frame) {
		record := func() { frames = append(frames, w.frame()) }
		w.run(3, record)
		w.push(top, vec{5, 0, 0}, vec{}, 0.2, record)
		return frames
	}
	want := play(w)
	for tick, got := range play(oneOf(t, intoSameWorld, intoFreshWorld)(t, w, &snapshot)) {
		got.matches(want[tick], tick)
	}
}

// The public API hides an engine's own bytes, so this case speaks to it directly.
func refusesDataThatDoesNotFit(t *trial) {
	open := func(count int) (engine.World, []byte) {
		w := must(engine.Driver(t.Engine).Open(engine.WorldDef{Threads: 1}))
		ball := &engine.Shape{Kind: engine.Sphere, Min: vec{-1, -1, -1}, Max: vec{1, 1, 1}}
		def := engine.BodyDef{Motion: engine.Dynamic, Mass: 1, Inertia: vec{1, 1, 1}, InertiaAxes: at(vec{}).Rotation}
		bodies := make([]engine.Body, count)
		for i := range bodies {
			bodies[i].State = engine.State{Position: vec{1.99 * float64(i), 0, 0}, Rotation: def.InertiaAxes}
			succeed(w.AddBody(int32(i), ball, &def, &bodies[i].State))
		}
		must(w.Step(0.01, bodies))
		return w, must(w.Save(nil))
	}
	w, data := open(3)
	defer w.Close()
	larger, foreign := open(5)
	defer larger.Close()
	checkf(w.Load(foreign) != nil, "the state of five bodies was loaded into three")
	for length := range len(data) {
		checkf(w.Load(data[:length]) != nil, "the first %d of %d bytes were loaded", length, len(data))
	}
	for range 200 {
		damaged := slices.Clone(data)
		damaged[t.IntN(len(data))] ^= 1 << t.IntN(8)
		_ = w.Load(damaged) // it may not notice, but it must not crash
	}
	succeed(w.Load(data))
}
