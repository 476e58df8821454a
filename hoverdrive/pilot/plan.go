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
	settings *hoverdrive.Settings
	handling handling
	gravity  float64   // m/s²
	speeds   []float64 // m/s
	drags    []float64 // the scale of drag and grip on each station's surface; empty if 1 all round
}

func (p *plan) surfaceDrag(i int) float64 {
	if len(p.drags) == 0 {
		return 1
	}
	return p.drags[i]
}

// feelSurfaces looks for ice and the like under the line.
func (p *plan) feelSurfaces(world *physics.World) {
	const above, below = 3, 10 // m
	if p.drags = p.drags[:0]; len(p.settings.Surfaces) == 0 {
		return
	}
	for i := range p.line.stations {
		at := &p.line.stations[i]
		start := at.position.Add(at.right.Mul(p.onRoad(at, p.offset))).Add(at.up().Mul(above))
		hits, _ := world.CastRayAll(physics.Ray{Origin: start, Direction: at.up().Mul(-1), Length: above + below},
			physics.Filter{Liquids: p.settings.Liquids}) // what cannot be seen is taken as plain ground
		p.drags = append(p.drags, p.dragOf(world, hits))
	}
}

func (p *plan) dragOf(world *physics.World, hits []physics.Hit) float64 {
	for _, hit := range hits {
		rule, listed := p.settings.Surfaces[hit.Surface]
		if !listed {
			rule = hoverdrive.SurfaceRule{CanHover: !p.settings.OnlyListedSurfaces, Drag: 1}
		}
		if motion, _ := world.Motion(hit.Body); motion == physics.MotionStatic && rule.CanHover {
			return rule.Drag
		}
	}
	return 1
}

// onRoad moves a lane inward until the hull clears both edges.
func (c *course) onRoad(at *station, lane float64) float64 {
	left, right := c.hull.clearance()-at.toLeft, at.toRight-c.hull.clearance()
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
	p.feelSurfaces(world)
	stations, count := p.line.stations, len(p.speeds)
	top := min(p.speed, h.topSpeed())
	for i := range stations {
		at, next := &stations[i], &stations[(i+1)%count]
		lane := p.onRoad(at, p.offset)
		tightening := (next.bendAt(lane) - at.bendAt(lane)) / (p.line.spacing * at.stretchAt(lane))
		p.speeds[i] = h.cornerSpeed(min(top, h.hillSpeed(at.dip, gravity)), at.bendAt(lane), tightening, p.surfaceDrag(i))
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
