package scenes

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/internal/audit"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/internal/check"
)

// Result is what a run has given so far. The caller owns it. As JSON it is what
// "hoverkit run --json" prints.
type Result struct {
	Scene       string  `json:"scene"`
	Engine      string  `json:"engine"`
	Passed      bool    `json:"passed"`          // every expectation, with no error
	Error       string  `json:"error,omitempty"` // that came with it
	Ticks       int64   `json:"ticks"`
	Seconds     float64 `json:"seconds"`      // simulated
	Hash        string  `json:"hash"`         // of the final state: [hoverdrive.Sim.Hash] in 16 hex digits
	StepSeconds float64 `json:"step_seconds"` // of wall time, spent stepping

	Expect   []Outcome  `json:"expect"`
	Channels []Reading  `json:"channels,omitempty"` // those of the Options
	Laps     []Standing `json:"laps,omitempty"`     // of the crafts that lap, leader first
	// Events has the first 10,000 of each kind. Expectations count them all.
	Events        []Event `json:"events"`
	EventsOmitted int64   `json:"events_omitted,omitempty"`
}

const maxEventsOfAKind = 10_000

// Failures lists the expectations that did not pass.
func (r *Result) Failures() []Outcome {
	return slices.DeleteFunc(slices.Clone(r.Expect), func(o Outcome) bool { return o.Passed })
}

// Reading is a channel's last value: NaN, or null in JSON, if it is empty.
type Reading struct {
	Name  string
	Value float64
}

// MarshalJSON implements json.Marshaler.
func (r Reading) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]any{"name": r.Name, "value": finite(r.Value)})
}

// Standing is how far a craft has got round its line or its loop of waypoints.
type Standing struct {
	Craft    string    `json:"craft"`
	Laps     int       `json:"laps"`
	LapTimes []float64 `json:"lap_times"` // s
	BestLap  float64   `json:"best_lap"`  // s; 0 before the first
	Progress float64   `json:"progress"`  // m
}

// Event is a [hoverdrive.Event] with names in place of handles.
type Event struct {
	Kind string  `json:"event"`
	Tick int64   `json:"tick"` // of its substep, from 0
	Time float64 `json:"time"` // at which that began, s
	Of   string  `json:"of"`
	With string  `json:"with,omitempty"` // the sensor, carrier, volume or other body
	// Value is an impact's closing speed in m/s, the mean thrust, or the new value of
	// the flag that changed.
	Value    float64    `json:"value"`
	Mode     string     `json:"mode,omitempty"`    // the new one
	Position mgl64.Vec3 `json:"position,omitzero"` // of an impact or a reset, m
}

// history is what a run has gathered. Its lists are only appended to, so that a
// snapshot can share them.
type history struct {
	meters      []check.Meter // one for each expectation
	events      []Event
	eventCounts [256]int64 // by kind
	lapTimes    map[*Body][]float64
	faults      map[physics.BodyID]audit.Counts
}

func newHistory() history {
	return history{lapTimes: map[*Body][]float64{}, faults: map[physics.BodyID]audit.Counts{}}
}

func (h *history) clone() history {
	clone := history{slices.Clone(h.meters), slices.Clip(h.events), h.eventCounts, maps.Clone(h.lapTimes), maps.Clone(h.faults)}
	for b, times := range clone.lapTimes {
		clone.lapTimes[b] = slices.Clip(times)
	}
	return clone
}

func (r *Run) noteEvents() {
	for _, raw := range r.sim.Events() {
		event := Event{
			Kind: raw.Kind.String(), Tick: raw.Tick, Time: float64(raw.Tick) / r.plan.Rate,
			Of: r.NameOf(raw.Body), With: cmp.Or(r.volumes[raw.Volume], r.NameOf(raw.Other)),
			Value: raw.Value, Position: raw.Position,
		}
		if raw.On {
			event.Value = 1
		}
		if raw.Kind == hoverdrive.EventModeChanged {
			event.Mode = raw.Mode.String()
		}
		r.countEvent(&event)
		if r.eventCounts[raw.Kind]++; r.eventCounts[raw.Kind] <= maxEventsOfAKind {
			r.events = append(r.events, event)
		}
	}
}

func (r *Run) noteLaps() {
	for _, b := range r.piloted {
		if status := b.status(); status.Laps > len(r.lapTimes[b]) {
			r.lapTimes[b] = append(r.lapTimes[b], status.LapTime)
		}
	}
}

// Result judges the run as it stands, so call it before [Run.Close]. An expectation
// whose window is not over has not passed.
func (r *Run) Result() *Result {
	result := &Result{
		Scene: r.scene.name, Engine: r.World().Engine().Name(), Passed: true,
		Ticks: r.Tick(), Seconds: r.Time(), Hash: fmt.Sprintf("%016x", r.sim.Hash()), StepSeconds: r.stepping.Seconds(),
		Expect: make([]Outcome, len(r.checks)), Laps: r.standings(), Events: append([]Event{}, r.events...),
	}
	for i, e := range r.checks {
		result.Expect[i] = judge(e.Expect, &r.meters[i], r.Tick(), r.plan.Rate)
		result.Passed = result.Passed && result.Expect[i].Passed
	}
	for _, c := range r.listed {
		result.Channels = append(result.Channels, Reading{c.Name(), c.Value()})
	}
	for _, count := range r.eventCounts {
		result.EventsOmitted += max(count-maxEventsOfAKind, 0)
	}
	return result
}

func (r *Run) standings() (standings []Standing) {
	for _, b := range r.piloted {
		if route := b.plan.Craft.Autopilot; route.Line != nil || route.Spec.Loop {
			status := b.status()
			standings = append(standings, Standing{b.name, status.Laps, append([]float64{}, r.lapTimes[b]...), status.BestLap, status.Progress})
		}
	}
	slices.SortStableFunc(standings, func(a, b Standing) int { return cmp.Compare(b.Progress, a.Progress) })
	return standings
}
