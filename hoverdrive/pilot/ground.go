package pilot

import (
	"math"

	"github.com/hoverkit/hoverkit/physics"
)

// ground is what a racer has learnt of the static bodies under its lane.
type ground struct {
	heights []float64 // above each station, m; empty if the line follows the ground
	drags   []float64 // the scale of drag and grip at each station; empty if 1 all round
}

func (g *ground) surfaceDrag(i int) float64 {
	if len(g.drags) == 0 {
		return 1
	}
	return g.drags[i]
}

// hiddenDip is the curvature, in 1/m, of hills that the line does not show.
func (p *plan) hiddenDip(i int) float64 {
	const span = 6 // stations each way: hover points smooth over anything shorter
	count := len(p.heights)
	if count == 0 {
		return 0
	}
	run := span * p.line.spacing
	return (p.heights[(i+span)%count] - 2*p.heights[i] + p.heights[(i+count-span)%count]) / (run * run)
}

// surveyGround feels under every station, unless a few samples show that there is
// nothing to learn.
func (p *plan) surveyGround(world *physics.World) {
	const samples, tolerance = 31, 0.25 // m
	count := len(p.line.stations)
	p.heights, p.drags = p.heights[:0], p.drags[:0]
	first, _ := p.feel(world, 0, 0)
	plain := len(p.settings.Surfaces) == 0
	for n := 1; n < samples && plain; n++ {
		height, _ := p.feel(world, n*count/samples, first)
		plain = math.Abs(height-first) < tolerance
	}
	if plain {
		return
	}
	last := first
	for i := range count {
		height, drag := p.feel(world, i, last)
		p.heights, p.drags, last = append(p.heights, height), append(p.drags, drag), height
	}
}

// feel finds the ground at a station. Of several levels it takes the one nearest the
// expected height, and over nothing it expects plain ground there.
func (p *plan) feel(world *physics.World, i int, expected float64) (height, drag float64) {
	const reach = 500 // m above and below the line
	at := &p.line.stations[i]
	start := at.position.Add(at.right.Mul(p.onRoad(at, p.offset))).Add(at.up().Mul(reach))
	hits, _ := world.CastRayAll(physics.Ray{Origin: start, Direction: at.up().Mul(-1), Length: 2 * reach},
		physics.Filter{Liquids: p.settings.Liquids}) // a ray that fails has no hits
	height, drag = expected, 1
	nearest := math.Inf(1)
	for _, hit := range hits {
		rule, listed := p.settings.Surfaces[hit.Surface]
		if !listed {
			rule.CanHover, rule.Drag = !p.settings.OnlyListedSurfaces, 1
		}
		// A surface laid just over the expected one hides it.
		miss := math.Abs(reach - hit.Distance - expected - p.handling.hoverHeight/2)
		if motion, _ := world.Motion(hit.Body); motion == physics.MotionStatic && rule.CanHover && miss < nearest {
			height, drag, nearest = reach-hit.Distance, rule.Drag, miss
		}
	}
	return height, drag
}
