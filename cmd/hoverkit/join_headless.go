package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/internal/plural"
	"github.com/hoverkit/hoverkit/physics"
)

// joinReport is what "join --headless" prints. Lengths are metres and times seconds.
type joinReport struct {
	Craft         string  `json:"craft"`
	Seconds       float64 `json:"seconds"`
	Distance      float64 `json:"distance"`
	States        int64   `json:"states"`
	CorrectionP99 float64 `json:"correction_p99"`
	CorrectionMax float64 `json:"correction_max"`
	Rollbacks     int64   `json:"rollbacks"`
	Replays       int64   `json:"replays"`
	RTT           float64 `json:"rtt"`
	BytesSent     int64   `json:"bytes_sent"`
	BytesReceived int64   `json:"bytes_received"`
}

// driveHeadless reports what it has measured even if the connection ends early.
func (c *joinCommand) driveHeadless(a *app, s *session) (err error) {
	var trip odometer
	ticker := time.NewTicker(time.Second / 120)
	defer ticker.Stop()
	began := time.Now()
	last := began
	for err == nil && last.Sub(began).Seconds() < *c.Headless {
		trip.follow(s.client.Craft())
		<-ticker.C
		now := time.Now()
		err = cmp.Or(a.ctx.Err(), s.guest.Automate(s.client), s.advance(now.Sub(last)))
		last = now
	}
	trip.follow(s.client.Craft())
	stats := s.client.Stats()
	report := joinReport{
		Seconds: last.Sub(began).Seconds(), Distance: trip.distance, States: stats.States,
		CorrectionP99: stats.CorrectionP99, CorrectionMax: stats.CorrectionMax, Rollbacks: stats.Rollbacks, Replays: stats.Replays,
		RTT: stats.RTT.Seconds(), BytesSent: stats.BytesSent, BytesReceived: stats.BytesReceived,
	}
	if craft := s.client.Craft(); craft != nil {
		report.Craft = s.guest.Run().NameOf(craft.Body())
	}
	if c.JSON {
		return cmp.Or(a.printJSON(report), err)
	}
	return cmp.Or(report.print(a), err)
}

func (r *joinReport) print(a *app) error {
	table := newTable(a.stdout)
	fmt.Fprintf(table, "craft\t%q\n", r.Craft)
	fmt.Fprintf(table, "distance\t%.1f m in %.1f s\n", r.Distance, r.Seconds)
	fmt.Fprintf(table, "correction\t%.4f m at the 99th percentile, %.4f m at most\n", r.CorrectionP99, r.CorrectionMax)
	fmt.Fprintf(table, "rollbacks\t%d in %s\n", r.Rollbacks, plural.Of(r.States, "state"))
	fmt.Fprintf(table, "round trip\t%.0f ms\n", r.RTT*1000)
	fmt.Fprintf(table, "bytes\t%d sent, %d received\n", r.BytesSent, r.BytesReceived)
	return table.Flush()
}

// odometer sums a craft's path through the world, less its respawns.
type odometer struct {
	distance float64
	craft    *hoverdrive.Craft
	resets   uint32
	last     physics.State
}

func (o *odometer) follow(craft *hoverdrive.Craft) {
	if craft == nil {
		return
	}
	state, resets := craft.State(), craft.DriveState().Resets
	if craft == o.craft && resets == o.resets {
		o.distance += state.Position.Sub(o.last.Position).Len()
	}
	o.craft, o.resets, o.last = craft, resets, state
}
