package netcode

import (
	"math"
	"time"
)

// Stats measure a client since it was made, over all its connections.
type Stats struct {
	RTT time.Duration // the median of recent round trips, waits for the next frame included
	// States counts those of the player's craft that were checked against a prediction,
	// and Rollbacks those that it had got wrong. Replays counts every rewind, most of
	// which are for other bodies.
	States, Rollbacks, Replays int64
	// CorrectionP99, which is rounded up by at most 2%, and CorrectionMax are over all
	// those states, in metres. A state's correction is how far off the craft was at
	// that tick, or how far the replay then moved it, whichever is more.
	CorrectionP99, CorrectionMax float64
	BytesSent, BytesReceived     int64 // without the transport's headers
}

// Stats reads the client's meters.
func (c *Client) Stats() Stats {
	m := c.meter
	m.settle()
	return Stats{
		RTT:    time.Duration(c.clock.roundTrip.median * float64(time.Second)),
		States: m.states, Rollbacks: m.rollbacks, Replays: m.replays,
		CorrectionP99: m.quantile(0.99), CorrectionMax: m.greatest,
		BytesSent: c.link.bytesSent, BytesReceived: c.link.bytesReceived,
	}
}

// The histogram's buckets each end 2% above the last, from a micrometre to 400 km.
const (
	leastCorrection = 1e-6
	bucketRatio     = 1.02
	buckets         = 1350
)

// meter keeps the distribution of corrections in constant memory.
type meter struct {
	states, rollbacks, replays int64
	histogram                  [buckets]int64
	greatest                   float64
	latest                     float64 // not yet in the histogram, since a replay may add to it
	open                       bool
}

func (m *meter) count(gap float64, wrong bool) {
	m.settle()
	m.latest, m.open = gap, true
	if m.states++; wrong {
		m.rollbacks++
	}
}

func (m *meter) moved(gap float64) { m.latest = max(m.latest, gap) }

func (m *meter) settle() {
	if m.open {
		bucket := math.Ceil(math.Log(max(m.latest/leastCorrection, 1)) / math.Log(bucketRatio))
		m.histogram[int(min(bucket, buckets-1))]++
		m.greatest, m.open = max(m.greatest, m.latest), false
	}
}

func (m *meter) quantile(share float64) float64 {
	rank := int64(math.Ceil(share * float64(m.states)))
	for bucket, count := range &m.histogram {
		if rank -= count; rank <= 0 {
			return min(float64(min(bucket, 1))*leastCorrection*math.Pow(bucketRatio, float64(bucket)), m.greatest)
		}
	}
	return m.greatest
}
