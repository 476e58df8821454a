package main

// #include "binding.h"
import "C"

import (
	"fmt"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

func cEvent(e *hoverdrive.Event) C.hoverkit_event {
	return C.hoverkit_event{
		kind: C.hoverkit_event_kind(e.Kind), mode: C.hoverkit_mode(e.Mode), on: C.bool(e.On), tick: C.int64_t(e.Tick),
		body: cBody(e.Body), other: cBody(e.Other), volume: C.hoverkit_volume{id: C.uint64_t(e.Volume)},
		zone: cZone(e.Zone), value: C.double(e.Value), position: cVec(e.Position),
	}
}

func (l *loans) contact(c *physics.Contact) C.hoverkit_contact {
	return C.hoverkit_contact{
		a: cBody(c.A), b: cBody(c.B), point: cVec(c.Point), normal: cVec(c.Normal),
		depth: C.double(c.Depth), impulse: C.double(c.Impulse), closing_speed: C.double(c.ClosingSpeed),
		surface_a: l.text(c.SurfaceA), surface_b: l.text(c.SurfaceB), part_a: C.int64_t(c.PartA), part_b: C.int64_t(c.PartB),
	}
}

func (l *loans) contactEvent(e *physics.ContactEvent) C.hoverkit_contact {
	contact := l.contact(&e.Contact)
	contact.began = C.bool(e.Began)
	return contact
}

func (l *loans) debugShape(s *hoverdrive.DebugShape) C.hoverkit_debug_shape {
	return C.hoverkit_debug_shape{
		kind: C.hoverkit_debug_kind(s.Kind), body: cBody(s.Body), from: cVec(s.From), to: cVec(s.To), text: l.text(s.Text),
	}
}

//export hoverkit_world_get_events
func hoverkit_world_get_events(h C.hoverkit_world, out *C.hoverkit_event, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(w *world) error { return putRecords(into(out, capacity, count), w.events, cEvent) })
}

//export hoverkit_world_get_contact_events
func hoverkit_world_get_contact_events(h C.hoverkit_world, out *C.hoverkit_contact, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		return putRecords(into(out, capacity, count), w.contactEvents, w.names.contactEvent)
	})
}

//export hoverkit_world_get_contacts
func hoverkit_world_get_contacts(h C.hoverkit_world, out *C.hoverkit_contact, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(w *world) error { return putRecords(into(out, capacity, count), w.Contacts(), w.names.contact) })
}

//export hoverkit_world_get_debug_shapes
func hoverkit_world_get_debug_shapes(h C.hoverkit_world, level C.hoverkit_debug_level, out *C.hoverkit_debug_shape, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		if level < C.HOVERKIT_DEBUG_OFF || level > C.HOVERKIT_DEBUG_FORCES {
			return fmt.Errorf("level is %d, which is none of its constants", level)
		}
		w.labels.free()
		w.shapes = w.sim.AppendDebugShapes(w.shapes[:0], hoverdrive.DebugLevel(level))
		return putRecords(into(out, capacity, count), w.shapes, w.labels.debugShape)
	})
}
