package viewer

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
)

const (
	puffSeconds = 1.2 // as in page/effects.js
	maxPuffs    = 12
)

// puff is the dust of a landing or the sparks of a crash. It is in every frame while
// it lasts, so a tab that skips frames still sees it.
type puff struct {
	Clock  float64  `json:"clock"`
	On     int      `json:"on"` // the body that was hit, and that the rest is in the frame of
	At     [3]short `json:"at"`
	Up     [3]short `json:"up"`
	Size   short    `json:"size"`  // of the craft, m
	Speed  short    `json:"speed"` // of the impact, m/s
	Sparks bool     `json:"sparks"`
}

type puffs struct{ recent []puff }

func (p *puffs) note(sim *hoverdrive.Sim, l *layout, events []hoverdrive.Event, clock float64) {
	p.recent = slices.DeleteFunc(p.recent, func(old puff) bool { return clock-old.Clock > puffSeconds })
	for _, event := range events {
		sparks := event.Kind == hoverdrive.EventHullImpact
		if !sparks && event.Kind != hoverdrive.EventLandingImpact || len(p.recent) >= maxPuffs {
			continue
		}
		craft := sim.CraftOf(event.Body)
		ground, err := sim.World().State(event.Other)
		if craft == nil || err != nil || l.indexOf(event.Other) < 0 {
			continue
		}
		toGround, hull := ground.Pose().Inverse(), craft.Chassis()
		up := toGround.Rotation.Mul(craft.State().Rotation).Rotate(mgl64.Vec3{0, 1, 0})
		p.recent = append(p.recent, puff{
			clock, l.indexOf(event.Other), shorten(toGround.Transform(placeOf(craft, event))), shorten(up),
			short(hull.High.Sub(hull.Low).Len()), short(event.Value), sparks,
		})
	}
}

// placeOf is where an impact is now. The event's own place is a few substeps old,
// which on a fast carrier is many metres astern.
func placeOf(craft *hoverdrive.Craft, event hoverdrive.Event) mgl64.Vec3 {
	if event.Kind == hoverdrive.EventLandingImpact {
		sum, hits := mgl64.Vec3{}, 0.0
		for _, point := range craft.AppendPoints(nil) {
			if point.Hit {
				sum, hits = sum.Add(point.Point), hits+1
			}
		}
		if hits > 0 {
			return sum.Mul(1 / hits)
		}
	}
	at, hull := craft.State().Pose(), craft.Chassis()
	local := at.Inverse().Transform(event.Position)
	for axis := range local {
		local[axis] = mgl64.Clamp(local[axis], hull.Low[axis], hull.High[axis])
	}
	return at.Transform(local)
}
