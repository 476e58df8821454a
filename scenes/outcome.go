package scenes

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"

	"github.com/hoverkit/hoverkit/scenes/internal/check"
	"github.com/hoverkit/hoverkit/scenes/internal/load"
)

// Outcome is how one expectation fared. Values are in their channel's units. In
// JSON, those that are not finite are null.
type Outcome struct {
	Label   string `json:"label"`           // its name, or else its Channel or Event
	Channel string `json:"value,omitempty"` // empty if it counts events
	Event   string `json:"event,omitempty"`
	Passed  bool   `json:"passed"`
	// Unfinished means that it has not passed because the run has not got that far.
	Unfinished bool `json:"unfinished,omitempty"`
	// Measured is the value at its time, the reduction of its window, the value in
	// its window that has the least margin, or the count of events. It is NaN if
	// empty. Time is when, in seconds.
	Measured float64 `json:"measured"`
	Time     float64 `json:"time"`
	// Margin is how far Measured is inside the bound: negative outside it, and minus
	// infinity if empty or if the run never covered the window.
	Margin float64 `json:"margin"`
	// Min and Max are the bound as it stood at Time; an open side is infinite.
	Min float64 `json:"min"`
	Max float64 `json:"max"`
	// From and To are the window, in seconds; equal for one time.
	From float64 `json:"from"`
	To   float64 `json:"to"`

	Bound   string `json:"bound"`   // in words, such as "40 within 0.2"
	Message string `json:"message"` // the value, the time and the bound, in words
	File    string `json:"file"`
	Line    int    `json:"line"`
}

// String is FILE:LINE: MESSAGE.
func (o Outcome) String() string { return fmt.Sprintf("%s:%d: %s", o.File, o.Line, o.Message) }

// MarshalJSON implements json.Marshaler.
func (o Outcome) MarshalJSON() ([]byte, error) {
	type plain Outcome
	return json.Marshal(struct {
		plain
		Measured *float64 `json:"measured"`
		Margin   *float64 `json:"margin"`
		Min      *float64 `json:"min"`
		Max      *float64 `json:"max"`
	}{plain(o), finite(o.Measured), finite(o.Margin), finite(o.Min), finite(o.Max)})
}

func finite(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}

// judge gives the outcome of an expectation after some ticks. For one on events,
// the meter's Count is theirs.
func judge(e *load.Expect, meter *check.Meter, ticks int64, rate float64) Outcome {
	s, sample := e.Spec, meter.Decisive()
	if s.Event != "" {
		sample = check.Sample{Tick: min(e.Last, ticks), Value: float64(meter.Count)}
	} else if meter.Count == 0 {
		sample.Tick = e.First
	}
	o := Outcome{
		Label: cmp.Or(s.Name, s.Value, s.Event), Channel: s.Value, Event: s.Event,
		Measured: sample.Value, Time: float64(sample.Tick) / rate, Margin: e.Margin(sample.Value, sample.Reference),
		Min: e.Min + sample.Reference, Max: e.Max + sample.Reference,
		From: float64(e.First) / rate, To: float64(e.Last) / rate,
		Bound: boundInWords(e), File: s.Node.File, Line: s.Node.Line,
	}
	unmet := e.Impossible
	if o.Unfinished = unmet == "" && ticks < e.Last && meter.Failures == 0; o.Unfinished {
		unmet = fmt.Sprintf("the run stopped at %.6g s, before %.6g s", float64(ticks)/rate, o.To)
	}
	if unmet != "" {
		o.Margin = math.Inf(-1)
		o.Message = fmt.Sprintf("%s: %s; expected %s", cmp.Or(s.Value, s.Event), unmet, o.Bound)
	} else {
		o.Message = measuredInWords(e, &o) + "; expected " + o.Bound + remarks(e, meter, rate)
	}
	if s.Name != "" {
		o.Message = s.Name + ": " + o.Message
	}
	o.Passed = o.Margin >= 0
	return o
}

func measuredInWords(e *load.Expect, o *Outcome) string {
	s, value := e.Spec, valueInWords(o.Measured)
	window := fmt.Sprintf("from %.6g to %.6g s", o.From, o.To)
	switch {
	case s.Event != "":
		subject := s.Event
		if s.Of != "" {
			subject += " of " + s.Of
		}
		if s.With != "" {
			subject += " with " + s.With
		}
		return fmt.Sprintf("the count of %s %s is %s", subject, window, value)
	case e.First == e.Last, math.IsNaN(o.Measured):
		return fmt.Sprintf("%s is %s at %.6g s", s.Value, value, o.Time)
	case e.Take == check.Every:
		return fmt.Sprintf("%s is %s at %.6g s, its worst %s", s.Value, value, o.Time, window)
	case e.Take == check.Mean:
		return fmt.Sprintf("the mean of %s %s is %s", s.Value, window, value)
	}
	return fmt.Sprintf("the %s of %s %s is %s, at %.6g s", e.Take, s.Value, window, value, o.Time)
}

func boundInWords(e *load.Expect) string {
	near := e.Spec.Near
	switch {
	case near != nil && near.Number != nil:
		return fmt.Sprintf("%.12g within %.12g", *near.Number, e.Max)
	case near != nil:
		return fmt.Sprintf("%s within %.12g", cmp.Or(near.Channel, "the trace "+e.TraceFile), e.Max)
	case e.Min == e.Max:
		return fmt.Sprintf("exactly %.12g", e.Min)
	case math.IsInf(e.Max, 0):
		return fmt.Sprintf("at least %.12g", e.Min)
	case math.IsInf(e.Min, 0):
		return fmt.Sprintf("at most %.12g", e.Max)
	}
	return fmt.Sprintf("from %.12g to %.12g", e.Min, e.Max)
}

func remarks(e *load.Expect, meter *check.Meter, rate float64) (text string) {
	if near := e.Spec.Near; near != nil && near.Number == nil {
		text = ", which is " + valueInWords(meter.Decisive().Reference)
	}
	if meter.Failures > 0 && e.First < e.Last {
		text += fmt.Sprintf(" (outside in %d of %d substeps, first at %.6g s)", meter.Failures, meter.Count, float64(meter.FirstFail)/rate)
	}
	return text
}

// valueInWords keeps millimetres even a million kilometres out.
func valueInWords(x float64) string {
	switch {
	case math.IsNaN(x):
		return "empty"
	case x == 0:
		return "0"
	case math.Abs(x) >= 1e3 && math.Abs(x) < 1e13:
		return fmt.Sprintf("%.4f", x)
	}
	return fmt.Sprintf("%.7g", x)
}
