package physics

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// Contact is a patch, with one normal, where two bodies touch.
type Contact struct {
	A, B               BodyID     // A has the lower Index
	Point              mgl64.Vec3 // the deepest, m
	Normal             mgl64.Vec3 // of unit length, from B toward A
	Depth              float64    // of overlap, m
	Impulse            float64    // along Normal during the step, N s
	ClosingSpeed       float64    // along Normal as they met, m/s
	SurfaceA, SurfaceB string
	PartA, PartB       int // the triangle, or the compound's child; otherwise 0
}

// ContactEvent says that two bodies began or ceased to touch.
type ContactEvent struct {
	// Contact is the patch that pushed hardest, with the Impulse of all of them and
	// their greatest Depth and ClosingSpeed. At the end of a touch it is the last
	// one seen, and its bodies may have been removed.
	Contact
	Began bool // otherwise it ended
}

// SensorEvent says that a body entered or left a sensor. One that crosses within
// a step enters in that step and leaves in the next.
type SensorEvent struct {
	Sensor, Body BodyID
	Entered      bool // otherwise it left, or one of the two was removed
}

// Contacts lists every patch of the last step, sleeping ones too, ordered by A and
// then B. The world owns the slice until the next Step or Restore. Read-only.
func (w *World) Contacts() []Contact { return w.touches.contacts }

// ContactEvents lists the pairs that began or ceased to touch in the last step,
// ordered and owned as for Contacts. Read-only.
func (w *World) ContactEvents() []ContactEvent { return w.touches.contactEvents }

// SensorEvents lists what entered or left a sensor in the last step, in a fixed
// order, and is owned as for Contacts. Read-only.
func (w *World) SensorEvents() []SensorEvent { return w.touches.sensorEvents }

// touches is what the last step found. Events come from comparing it with the
// step before, so every engine gives them alike.
type touches struct {
	contacts      []Contact
	inside        []SensorEvent
	contactEvents []ContactEvent
	sensorEvents  []SensorEvent

	oldContacts []Contact
	oldInside   []SensorEvent
}

func (t *touches) copyFrom(other *touches) {
	t.contacts = append(t.contacts[:0], other.contacts...)
	t.inside = append(t.inside[:0], other.inside...)
	t.contactEvents = append(t.contactEvents[:0], other.contactEvents...)
	t.sensorEvents = append(t.sensorEvents[:0], other.sensorEvents...)
}

func (w *World) report(found []engine.Contact) {
	t := &w.touches
	t.contacts, t.oldContacts = t.oldContacts[:0], t.contacts
	t.inside, t.oldInside = t.oldInside[:0], t.inside
	for i := range found {
		c := &found[i]
		a, b := w.bodies.entries[c.A], w.bodies.entries[c.B]
		switch {
		case a.value.def.Sensor:
			t.inside = append(t.inside, SensorEvent{Sensor: BodyID(a.handle), Body: BodyID(b.handle)})
		case b.value.def.Sensor:
			t.inside = append(t.inside, SensorEvent{Sensor: BodyID(b.handle), Body: BodyID(a.handle)})
		default:
			t.contacts = append(t.contacts, Contact{
				A: BodyID(a.handle), B: BodyID(b.handle), Point: c.Point, Normal: c.Normal,
				Depth: c.Depth, Impulse: c.Impulse, ClosingSpeed: c.ClosingSpeed,
				SurfaceA: a.value.surface(c.PartA), SurfaceB: b.value.surface(c.PartB),
				PartA: int(c.PartA), PartB: int(c.PartB),
			})
		}
	}
	t.contactEvents, t.sensorEvents = t.contactEvents[:0], t.sensorEvents[:0]
	changes(t.oldContacts, t.contacts, (*Contact).pair, func(patches []Contact, began bool) {
		t.contactEvents = append(t.contactEvents, ContactEvent{summarise(patches), began})
	})
	changes(t.oldInside, t.inside, (*SensorEvent).pair, func(run []SensorEvent, entered bool) {
		t.sensorEvents = append(t.sensorEvents, SensorEvent{run[0].Sensor, run[0].Body, entered})
	})
}

// pair has the body of lower Index first.
type pair [2]BodyID

func (c *Contact) pair() pair { return pair{c.A, c.B} }

func (e *SensorEvent) pair() pair {
	if e.Sensor.slot() < e.Body.slot() {
		return pair{e.Sensor, e.Body}
	}
	return pair{e.Body, e.Sensor}
}

func (p pair) order() uint64 { return uint64(p[0].slot())<<32 | uint64(p[1].slot()) }

// changes merges two ordered lists, and reports each pair's run of entries that
// is in only one of them. Where a slot was reused, the old pair ends first.
func changes[T any](before, after []T, pairOf func(*T) pair, report func(run []T, isNew bool)) {
	take := func(list *[]T) (run []T) {
		count, first := 1, pairOf(&(*list)[0])
		for count < len(*list) && pairOf(&(*list)[count]) == first {
			count++
		}
		run, *list = (*list)[:count], (*list)[count:]
		return run
	}
	for len(before) > 0 || len(after) > 0 {
		switch {
		case len(before) == 0:
			report(take(&after), true)
		case len(after) > 0 && pairOf(&before[0]) == pairOf(&after[0]):
			take(&before)
			take(&after)
		case len(after) == 0 || pairOf(&before[0]).order() <= pairOf(&after[0]).order():
			report(take(&before), false)
		default:
			report(take(&after), true)
		}
	}
}

func summarise(patches []Contact) Contact {
	whole := patches[0]
	var impulse, depth float64
	speed := whole.ClosingSpeed
	for _, patch := range patches {
		if patch.Impulse > whole.Impulse {
			whole = patch
		}
		impulse, depth, speed = impulse+patch.Impulse, max(depth, patch.Depth), max(speed, patch.ClosingSpeed)
	}
	whole.Impulse, whole.Depth, whole.ClosingSpeed = impulse, depth, speed
	return whole
}
