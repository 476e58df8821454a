package pilot

import (
	"math"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

// course is what a racer is to lap. It never changes.
type course struct {
	line   *Line
	offset float64 // m to the right
	speed  float64 // m/s at most
	hull   hull    // of the craft
}

// plan is the highest safe speed at each station of a line. It follows from its
// course, the craft's settings and the static ground, so a snapshot need not hold it.
type plan struct {
	course
	ground
	settings *hoverdrive.Settings
	handling handling
	gravity  float64   // m/s²
	speeds   []float64 // m/s
}

// onRoad moves a lane inward until the hull clears both edges.
func (c *course) onRoad(at *station, lane float64) float64 {
	clearance := c.hull.clearance()
	lane = min(max(lane, min(clearance-at.roomLeft, 0)), max(at.roomRight-clearance, 0))
	left, right := clearance-at.toLeft, at.toRight-clearance
	if left > right {
		return (left + right) / 2
	}
	return min(max(lane, left), right)
}

// update plans again if the craft has been retuned or has changed mode.
func (p *plan) update(world *physics.World, settings *hoverdrive.Settings, h *handling, gravity float64) {
	if settings == p.settings && h.flying == p.handling.flying && gravity == p.gravity {
		return
	}
	p.settings, p.handling, p.gravity = settings, *h, gravity
	p.surveyGround(world)
	stations, count := p.line.stations, len(p.speeds)
	top := min(p.speed, h.topSpeed())
	for i := range stations {
		at, next := &stations[i], &stations[(i+1)%count]
		lane := p.onRoad(at, p.offset)
		tightening := (next.bendAt(lane) - at.bendAt(lane)) / (p.line.spacing * at.stretchAt(lane))
		dip := at.dip
		if !h.flying {
			dip += p.hiddenDip(i)
		}
		p.speeds[i] = h.cornerSpeed(min(top, h.hillSpeed(dip, gravity)), at.bendAt(lane), tightening, p.surfaceDrag(i))
	}
	// Twice round, since braking for the first corner starts in the lap before.
	for n := 2*count - 1; n >= 0; n-- {
		i, next := n%count, p.speeds[(n+1)%count]
		run := p.line.spacing * stations[i].stretchAt(p.onRoad(&stations[i], p.offset))
		p.speeds[i] = min(p.speeds[i], math.Sqrt(next*next+2*h.braking(next, p.surfaceDrag(i))*run))
	}
}

func (p *plan) speedAt(distance float64) float64 {
	i, j, part := p.line.between(distance)
	return lerp(p.speeds[i], p.speeds[j], part)
}

// slowest samples the plan over a stretch.
func (p *plan) slowest(from, length float64) float64 {
	const samples = 4
	slowest := p.speedAt(from)
	for n := range samples {
		slowest = min(slowest, p.speedAt(from+length*float64(n+1)/samples))
	}
	return slowest
}
