package view

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive/internal/vec"
	"github.com/hoverkit/hoverkit/physics"
)

// path is the picture of one thing over the last substep.
type path struct {
	from, to physics.Pose   // in the world
	carrier  physics.BodyID // in whose frame it is interpolated; zero for the world's
}

func (p *path) extend(to physics.Pose) { p.from, p.to = p.to, to }

func (p *path) cut(at physics.Pose) { p.from, p.to = at, at }

// maxNesting ends the search through carriers that are in each other's zones.
const maxNesting = 8

// along interpolates a path in its carrier's frame. In the world's, a point far
// out on a turning carrier would cut the corner and sink into the deck.
func (p *Picture) along(route *path, fraction float64, nesting int) physics.Pose {
	carrier := p.find(route.carrier)
	if carrier == nil || nesting == maxNesting {
		return blend(route.from, route.to, fraction)
	}
	local := blend(carrier.from.Local(route.from), carrier.to.Local(route.to), fraction)
	return p.along(&carrier.path, fraction, nesting+1).Mul(local)
}

func blend(from, to physics.Pose, fraction float64) physics.Pose {
	if from == to {
		return to
	}
	fraction = clampFraction(fraction)
	return physics.Pose{
		Position: vec.Lerp(from.Position, to.Position, fraction),
		Rotation: vec.Slerp(from.Rotation, to.Rotation, fraction),
	}
}

func clampFraction(fraction float64) float64 {
	if fraction > 0 {
		return min(fraction, 1)
	}
	return 0 // NaN too
}

// offset is how far the picture of a body is from the truth, in its carrier's axes.
type offset struct {
	shift mgl64.Vec3 // m
	turn  mgl64.Vec3 // axis times angle, rad
}

func offsetBetween(truth, shown physics.Pose) offset {
	return offset{
		shift: shown.Position.Sub(truth.Position),
		turn:  vec.Log(shown.Rotation.Mul(truth.Rotation.Conjugate())),
	}
}

func (o offset) apply(truth physics.Pose) physics.Pose {
	return physics.Pose{Position: truth.Position.Add(o.shift), Rotation: vec.Exp(o.turn).Mul(truth.Rotation)}
}

// faded shrinks the offset, and ends it once no eye could see it.
func (o offset) faded(keep float64) offset {
	const unseen = 1e-9 // m and rad
	if o.shift.Len() < unseen && o.turn.Len() < unseen {
		return offset{}
	}
	return offset{shift: o.shift.Mul(keep), turn: o.turn.Mul(keep)}
}
