// Package check judges a channel against a bound, one substep at a time and in
// constant memory. NaN stands for an empty value throughout.
package check

import "math"

// Take says how a window is reduced to one number.
type Take string

// The reductions. With Every, each substep must comply.
const (
	Every Take = ""
	Max   Take = "max"
	Min   Take = "min"
	Mean  Take = "mean"
)

// Rule is a window and a bound. Min and Max bound the value less its reference,
// which is 0 for a plain bound.
type Rule struct {
	First, Last int64 // ticks, both included
	Take        Take
	Min, Max    float64
}

// Covers reports whether a tick is in the window.
func (r *Rule) Covers(tick int64) bool { return tick >= r.First && tick <= r.Last }

// Margin is how far a value is inside the bound: negative if it is outside, and
// minus infinity if it or its reference is empty.
func (r *Rule) Margin(value, reference float64) float64 {
	offset := value - reference
	if math.IsNaN(offset) {
		return math.Inf(-1)
	}
	return min(offset-r.Min, r.Max-offset)
}

// Sample is a value and its reference at one tick.
type Sample struct {
	Tick             int64
	Value, Reference float64
}

// Meter is what has been seen of a window so far. The zero Meter has seen nothing.
type Meter struct {
	Count     int64 // of samples
	Failures  int64 // of samples outside the bound, if each must comply
	FirstFail int64 // the tick of the first of them
	kept      Sample
	empty     bool
}

// Observe takes in the next sample of the window.
func (m *Meter) Observe(rule *Rule, s Sample) {
	m.Count++
	margin := rule.Margin(s.Value, s.Reference)
	if rule.Take == Every && margin < 0 {
		if m.Failures++; m.Failures == 1 {
			m.FirstFail = s.Tick
		}
	}
	switch empty := math.IsNaN(s.Value - s.Reference); {
	case m.empty:
	case empty || m.Count == 1:
		m.kept, m.empty = s, empty
	case rule.Take == Every:
		if margin < rule.Margin(m.kept.Value, m.kept.Reference) {
			m.kept = s
		}
	default:
		m.reduce(rule.Take, s)
	}
}

// reduce treats the reference like the value, so that a peak is compared with a peak.
func (m *Meter) reduce(take Take, s Sample) {
	kept := &m.kept
	if take == Mean {
		kept.Tick = s.Tick
		kept.Value += (s.Value - kept.Value) / float64(m.Count)
		kept.Reference += (s.Reference - kept.Reference) / float64(m.Count)
		return
	}
	beyond := func(a, b float64) bool { return take == Max && a > b || take == Min && a < b }
	if beyond(s.Value, kept.Value) {
		kept.Tick, kept.Value = s.Tick, s.Value
	}
	if beyond(s.Reference, kept.Reference) {
		kept.Reference = s.Reference
	}
}

// Decisive is the first empty sample, or else the reduction, or else the sample
// with the least margin.
func (m *Meter) Decisive() Sample {
	if m.Count == 0 {
		return Sample{Value: math.NaN(), Reference: math.NaN()}
	}
	return m.kept
}
