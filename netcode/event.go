package netcode

import (
	"slices"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
)

func (r *roster) encodeEvent(e *hoverdrive.Event) protocol.Event {
	out := protocol.Event{Kind: e.Kind, Tick: uint64(e.Tick), Body: r.idOf(e.Body), Other: r.idOf(e.Other), Value: e.Value, Position: e.Position}
	switch {
	case e.Volume != 0:
		out.Detail = uint32(slices.Index(r.sim.Volumes(), e.Volume) + 1)
	case e.Zone != 0:
		out.Detail = r.placeOf(e.Zone, e.Other)
	case e.On:
		out.Detail = 1
	default:
		out.Detail = uint32(e.Mode)
	}
	return out
}

func (r *roster) decodeEvent(e *protocol.Event) hoverdrive.Event {
	out := hoverdrive.Event{Kind: e.Kind, Tick: int64(e.Tick), Body: r.bodyOf(e.Body), Other: r.bodyOf(e.Other), Value: e.Value, Position: e.Position}
	switch e.Kind {
	case hoverdrive.EventVolumeEntered, hoverdrive.EventVolumeLeft:
		if volumes := r.sim.Volumes(); e.Detail > 0 && uint64(e.Detail) <= uint64(len(volumes)) {
			out.Volume = volumes[e.Detail-1]
		}
	case hoverdrive.EventZoneEntered, hoverdrive.EventZoneLeft:
		out.Zone = r.zoneAt(e.Other, e.Detail)
	case hoverdrive.EventModeChanged:
		out.Mode = hoverdrive.Mode(min(e.Detail, uint32(hoverdrive.ModeOff)))
	default:
		out.On = e.Detail != 0
	}
	return out
}

// ledger lets each event of the player's craft fire once, though the prediction, any
// number of replays and the server all report it, at slightly different ticks.
type ledger struct {
	window  uint64 // how many ticks apart two reports of one event can be
	entries []entry
}

type entry struct {
	hoverdrive.Event
	predicted bool // the present timeline holds it
	confirmed bool // the server has reported it
}

const maxEntries = 1024

// match finds the entry nearest in time that is free to stand for an event.
func (l *ledger) match(e *hoverdrive.Event, free func(*entry) bool) (best *entry) {
	gap := func(old *entry) uint64 { return uint64(max(old.Tick, e.Tick) - min(old.Tick, e.Tick)) }
	for i := range l.entries {
		old := &l.entries[i]
		same := old.Kind == e.Kind && old.On == e.On && old.Mode == e.Mode &&
			old.Body == e.Body && old.Other == e.Other && old.Volume == e.Volume && old.Zone == e.Zone
		if same && free(old) && gap(old) <= l.window && (best == nil || gap(old) < gap(best)) {
			best = old
		}
	}
	return best
}

func (l *ledger) add(e entry) {
	if len(l.entries) == maxEntries {
		l.entries = slices.Delete(l.entries, 0, maxEntries/2)
	}
	l.entries = append(l.entries, e)
}

// predict reports whether an event of the client's Sim should fire. One that only a
// replay finds is left for the server to report.
func (l *ledger) predict(e *hoverdrive.Event, replaying bool) bool {
	if old := l.match(e, func(old *entry) bool { return !old.predicted }); old != nil {
		old.predicted, old.Tick = true, e.Tick
		return false
	}
	if !replaying {
		l.add(entry{Event: *e, predicted: true})
	}
	return !replaying
}

// confirm reports whether an event of the server's should fire.
func (l *ledger) confirm(e *hoverdrive.Event) bool {
	if old := l.match(e, func(old *entry) bool { return !old.confirmed }); old != nil {
		old.confirmed = true
		return false
	}
	l.add(entry{Event: *e, confirmed: true})
	return true
}

// rewind takes back the predictions from a tick on.
func (l *ledger) rewind(tick uint64) {
	for i := range l.entries {
		if e := &l.entries[i]; e.Tick >= int64(tick) {
			e.predicted = false
		}
	}
}
