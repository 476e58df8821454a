package netcode

import (
	"math"
	"slices"
	"time"

	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
)

const (
	// maxSlew is how much faster or slower than real time a client runs to get in step.
	maxSlew = 0.1
	// slewRate is the part of its error that it takes out in a second.
	slewRate = 2
	// maxJitter bounds the allowance for it, in seconds.
	maxJitter = 0.1
	// hurryAfter and waitAfter are the errors, in seconds, that are too great to slew.
	hurryAfter, waitAfter = 0.05, 0.25
)

// estimate is the median of some recent samples, which a few stragglers cannot move.
type estimate struct {
	samples        [15]float64
	count          int
	median, spread float64 // spread is that of the middle half
}

func (e *estimate) add(sample float64) {
	// Two that agree, far from the rest, mean that a clock has stalled or the path has changed.
	last := e.samples[(e.count+len(e.samples)-1)%len(e.samples)]
	if math.Abs(sample-e.median) > waitAfter && math.Abs(sample-last) < hurryAfter {
		e.count = 0
	}
	e.samples[e.count%len(e.samples)] = sample
	e.count++
	copied := e.samples
	sorted := copied[:min(e.count, len(copied))]
	slices.Sort(sorted)
	e.median, e.spread = sorted[(len(sorted)-1)/2], sorted[len(sorted)*3/4]-sorted[len(sorted)/4]
}

func (e *estimate) jitter() float64 { return min(e.spread, maxJitter) }

// clock relates a client's time to the server's ticks.
type clock struct {
	rate float64
	at   float64 // the tick that the Sim should have reached, and its fraction

	stamp, seen uint64   // the newest that a state has had
	arrival     estimate // the server's time when a datagram arrives, less ours when it left, s
	departure   estimate // the time of a state, less ours when it arrives, s
	roundTrip   estimate // s
}

func (k *clock) observe(state *protocol.State, now time.Duration) {
	if state.Tick > k.seen {
		k.seen = state.Tick
		k.departure.add(float64(state.Tick)/k.rate - now.Seconds())
	}
	if state.Stamp > k.stamp {
		k.stamp = state.Stamp
		sent := float64(state.Stamp) / 1000
		k.arrival.add(float64(state.Tick-state.Held)/k.rate - sent)
		k.roundTrip.add(max(now.Seconds()-sent-float64(state.Held)/k.rate, 0))
	}
}

// ahead is the tick that a datagram sent now would be early for, by lead.
func (k *clock) ahead(now, lead time.Duration) float64 {
	return max((now+lead).Seconds()+k.arrival.median+k.arrival.jitter(), 0)*k.rate + 1
}

// behind is the tick whose state should have arrived so many ticks ago.
func (k *clock) behind(now time.Duration, ticks float64) float64 {
	return max((now.Seconds()+k.departure.median-k.departure.jitter())*k.rate-ticks, 0)
}

// pursue moves on by a frame, and a little toward a target. It never goes back.
func (k *clock) pursue(target float64, frameTime time.Duration) {
	seconds := frameTime.Seconds()
	ticks := seconds * k.rate
	switch gap := target - k.at - ticks; {
	case gap > hurryAfter*k.rate:
		k.at = target
	case gap > -waitAfter*k.rate:
		k.at += ticks + min(max(gap*min(slewRate*seconds, 1), -maxSlew*ticks), maxSlew*ticks)
	}
}

func (k *clock) fraction() float64 { return k.at - math.Floor(k.at) }
