package load

import (
	"math"

	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
)

// The limits on a scene.
const (
	MaxBodies = 100_000 // with crafts and copies
	MaxTicks  = 100_000_000
)

// Plan is a loaded scene. It is immutable, and any number of runs share it.
type Plan struct {
	Recipe
	Description string
	Rate        float64
	Ticks       int64
	World       physics.WorldDef
	AirDensity  float64
	Seed        int64
	Bodies      []*Body // the bodies and then the crafts, in the file's order
	ByName      map[string]*Body
	Joints      []Joint
	Volumes     []Volume
	Expects     []Expect
}

func (l *loader) scene(s *format.Scene) {
	p := l.plan
	p.Description, p.Rate, p.AirDensity, p.Seed = s.Description, s.Rate, s.AirDensity, s.Seed
	p.World = physics.WorldDef{Gravity: s.Gravity, Iterations: s.Iterations}
	p.ByName = map[string]*Body{}
	if ticks := math.Round(s.Duration * s.Rate); ticks <= MaxTicks {
		p.Ticks = int64(ticks)
	} else {
		s.Report(l.problems, "duration", "%g s at a rate of %g is past the run length limit of %d substeps; shorten it",
			s.Duration, s.Rate, MaxTicks)
	}
	if !l.countBodies(s) {
		return
	}
	for i := range s.Bodies {
		l.addCopies(l.body(&s.Bodies[i]))
	}
	for i := range s.Crafts {
		l.addCopies(l.craft(&s.Crafts[i]))
	}
	l.placeAll()
	for i := range s.Joints {
		l.joint(&s.Joints[i])
	}
	l.volumes(s)
	for i := range s.Expect {
		l.expect(&s.Expect[i], s.Duration)
	}
}

// countBodies checks the limit before any copy is made.
func (l *loader) countBodies(s *format.Scene) bool {
	total := 0.0
	fits := func(b *format.Body) bool {
		if total += copies(b); total > MaxBodies {
			b.Report(l.problems, "repeat", "this takes the scene past the limit of %d bodies; use fewer", MaxBodies)
		}
		return total <= MaxBodies
	}
	for i := range s.Bodies {
		if !fits(&s.Bodies[i]) {
			return false
		}
	}
	for i := range s.Crafts {
		if !fits(&s.Crafts[i].Body) {
			return false
		}
	}
	return true
}

// tickSlack absorbs the rounding in a product such as 0.1 * 120.
const tickSlack = 1e-6

// firstTick is the first that is at or after a time.
func (p *Plan) firstTick(time float64) int64 { return clampTick(math.Ceil(time*p.Rate - tickSlack)) }

// lastTick is the last that is at or before a time.
func (p *Plan) lastTick(time float64) int64 { return clampTick(math.Floor(time*p.Rate + tickSlack)) }

func clampTick(tick float64) int64 { return int64(min(tick, 1<<62)) }
