package hoverdrive

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

const (
	// flightReach is the distance, in target heights, within which a flying craft is grounded.
	flightReach = 1.2
	// frameFadeRate is how fast, in 1/s, an airborne craft forgets the surface's velocity.
	frameFadeRate = 0.75
)

// probe is what the ray of a hover point or a leg found, and what came of it.
type probe struct {
	body     physics.BodyID // 0 for no hit
	distance float64        // from the mount
	normal   vec            // in the craft's axes
	push     float64        // the craft's acceleration from it
	thrust   float64
	reported float64 // the thrust at the last EventThrustChanged
	surface  string
}

func (p *probe) miss() { p.body, p.push, p.thrust = 0, 0, 0 }

// senseGround keeps the hits that count, sums up the ground, and finds whether the
// craft is grounded.
func (d *Drive) senseGround(s *substep, hits []physics.Hit) {
	t := d.tuning
	near := t.Reach*d.state.TargetHeight + rayBackoff
	if d.state.Mode == ModeFlight {
		near = flightReach * d.state.TargetHeight
	}
	steepest := t.slopeCosine
	if !s.hasGravity() {
		steepest = -1
	}
	var normal, surface vec
	count, moves := 0, false
	probes := d.probes[:len(t.points)]
	hits = hits[:len(probes)]
	for i := range probes {
		p, hit := &probes[i], &hits[i]
		p.push, p.thrust = 0, 0
		p.normal = s.axes.Local(vecOf(&hit.Normal))
		if hit.Body == 0 || p.normal.Dot(s.sky) < steepest {
			p.body = 0
			continue
		}
		p.body, p.distance, p.surface = hit.Body, hit.Distance-rayBackoff, hit.Surface
		if p.distance <= near {
			normal, count = normal.Add(p.normal), count+1
			if !isZero(&hit.Velocity) {
				surface, moves = surface.Add(vecOf(&hit.Velocity)), true
			}
		}
	}
	s.groundMoves = moves
	d.state.GroundedPoints = uint32(count)
	grounded := count >= t.MinGroundedPoints
	if grounded {
		if s.normal = normal.Unit(); s.normal == (vec{}) {
			s.normal = vec{Y: 1}
		}
		if s.surface = surface; moves {
			s.surface = surface.Times(1 / float64(count))
		}
	}
	if s.stayedGrounded = grounded && d.state.Grounded; grounded != d.state.Grounded {
		d.changeGrounded(s, near)
	}
}

func (d *Drive) changeGrounded(s *substep, near float64) {
	d.state.Grounded = !d.state.Grounded
	s.emit(Event{Kind: EventGroundedChanged, On: d.state.Grounded})
	closing := s.axes.Local(s.surface).Sub(s.velocity).Dot(s.normal)
	if !d.state.Grounded || closing <= d.tuning.LandingSpeed {
		return
	}
	d.state.Landings++
	d.state.LandingSpeed = closing
	var place vec
	var ground physics.BodyID
	for i, m := range d.tuning.points {
		if p := &d.probes[i]; p.body != 0 && p.distance <= near {
			place, ground = place.Plus(1/float64(d.state.GroundedPoints), m.arm.Sub(vec{Y: p.distance})), p.body
		}
	}
	s.emit(Event{Kind: EventLandingImpact, Value: closing, Position: s.place(d, place), Other: ground})
}

// followFrame chooses what the drive measures its velocity against.
func (d *Drive) followFrame(s *substep) {
	var frame vec
	s.groundGain = vec{}
	switch {
	case s.inZone || d.state.Mode != ModeHover:
	case d.state.Grounded:
		if frame = s.surface; s.groundMoves && s.stayedGrounded {
			s.groundGain = s.axes.Local(frame.Sub(vecOf(&d.state.FrameVelocity)))
		}
	default:
		frame = flush(vecOf(&d.state.FrameVelocity).Times(1 - d.tuning.frameFade.loss))
	}
	frame.Store(&d.state.FrameVelocity)
	s.relative = s.velocity
	if frame != (vec{}) {
		s.relative = s.relative.Sub(s.axes.Local(frame))
	}
	s.speed = s.relative.Length()
}

// flush ends a decay before it reaches the denormal numbers, which are slow.
func flush(v vec) vec {
	if v.Dot(v) < 1e-30 {
		return vec{}
	}
	return v
}

// rule is the one for a surface, or the default.
func (t *tuning) rule(surface string) SurfaceRule {
	if rule, listed := t.Surfaces[surface]; listed {
		return rule
	}
	return DefaultSurfaceRule()
}

// surfaceDrag is the mean of the drag factors under a grounded craft.
func (d *Drive) surfaceDrag() float64 {
	if len(d.tuning.Surfaces) == 0 || !d.state.Grounded {
		return 1
	}
	sum, count := 0.0, 0.0
	for i := range d.tuning.points {
		if p := &d.probes[i]; p.body != 0 {
			sum, count = sum+d.tuning.rule(p.surface).Drag, count+1
		}
	}
	return sum / count
}

// velocityAlong is the part of a hit's velocity that lies along its normal.
func velocityAlong(hit *physics.Hit) float64 { return vecOf(&hit.Velocity).Dot(vecOf(&hit.Normal)) }

// isZero is quicker than comparing floats, and takes -0 for motion, which is harmless.
func isZero(v *mgl64.Vec3) bool {
	return math.Float64bits(v[0])|math.Float64bits(v[1])|math.Float64bits(v[2]) == 0
}
