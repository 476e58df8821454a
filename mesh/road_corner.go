package mesh

import "github.com/go-gl/mathgl/mgl64"

// Inside a corner that is tighter than the road is wide, the edge runs backward
// and the road folds over. The cure is to bring the edge's points there together,
// so that the road fans out from one point.

// cutLoops gathers each fold at the point where the edge crosses itself around it.
// One loop may lie inside another, so it goes round until it finds none.
func (t *Track) cutLoops(side float64, edge []mgl64.Vec3) {
	effort := 10_000_000 + 200*len(edge) // only a scribble uses it up, and mergeFolds does the rest
	for cut := true; cut; {
		cut, effort = false, effort-len(edge)
		for fold := 0; fold < len(edge) && effort > 0; fold++ {
			if _, shape := t.strip(fold, side, edge); shape == convex {
				continue
			}
			loop, found := t.loopAround(fold, side, edge, &effort)
			for i := loop.first; found && i <= loop.last; i++ {
				edge[wrap(i, len(edge))], cut = loop.apex, true
			}
		}
	}
}

// loop is a run of an edge's points, and the place where they belong.
type loop struct {
	first, last int
	apex        mgl64.Vec3
}

// loopAround finds the nearest segments of the edge, one each side of a fold, that
// cross at a point from which the road between them can fan out.
func (t *Track) loopAround(fold int, side float64, edge []mgl64.Vec3, effort *int) (loop, bool) {
	at := func(i int) mgl64.Vec3 { return edge[wrap(i, len(edge))] }
	back, ahead := t.loopReach(fold, -1), t.loopReach(fold, 1)
	for span := 2; span <= back+ahead; span++ {
		for before := max(fold-back, fold-span); before <= min(fold, fold+ahead-span); before++ {
			*effort--
			after := before + span
			apex, crossed := crossing(at(before), at(before+1), at(after), at(after+1))
			cutAlready := at(before+1) == at(after)
			if crossed && !cutAlready && t.fansFrom(apex, side, before+1, after) {
				return loop{before + 1, after, apex}, true
			}
		}
	}
	return loop{}, false
}

// loopReach is how many points from a fold, in one direction, its loop may extend.
func (t *Track) loopReach(fold, direction int) int {
	const widths, mostPoints = 4, 400
	left := widths * max(t.at(fold).Right, t.at(fold).Left)
	count := 0
	for i := fold; left > 0 && count < min(mostPoints, (len(t.points)-2)/2); i += direction {
		left -= t.at(i + direction).Position.Sub(t.at(i).Position).Len()
		count++
	}
	return count
}

// fansFrom says whether apex is on that side of all the centre line from first to last.
func (t *Track) fansFrom(apex mgl64.Vec3, side float64, first, last int) bool {
	for i := first; i < last; i++ {
		if side*turn(plan(t.at(i).Position), plan(apex), plan(t.at(i+1).Position)) <= 0 {
			return false
		}
	}
	return true
}

// crossing is where segments ab and cd meet in plan, at their mean height.
func crossing(a, b, c, d mgl64.Vec3) (point mgl64.Vec3, crossed bool) {
	sideA, sideB := turn(plan(c), plan(d), plan(a)), turn(plan(c), plan(d), plan(b))
	sideC, sideD := turn(plan(a), plan(b), plan(c)), turn(plan(a), plan(b), plan(d))
	if sideA*sideB > 0 || sideC*sideD > 0 || sideA == sideB || sideC == sideD {
		return point, false
	}
	return lerp(lerp(a, b, sideA/(sideA-sideB)), lerp(c, d, sideC/(sideC-sideD)), 0.5), true
}

// lerp is exact at both ends.
func lerp(a, b mgl64.Vec3, fraction float64) mgl64.Vec3 {
	if fraction == 1 {
		return b
	}
	return a.Add(b.Sub(a).Mul(fraction))
}

// mergeFolds removes the folds that make no loop, by merging the two ends of each
// until none is left. The stated edge is the one before any cure.
func (t *Track) mergeFolds(side float64, edge, stated []mgl64.Vec3) {
	const mostPasses = 1000
	at := func(i int) *mgl64.Vec3 { return &edge[wrap(i, len(edge))] }
	for pass, merged := 0, true; merged && pass < mostPasses; pass++ {
		merged = false
		for i := 0; i < len(edge); i++ {
			a, b := *at(i), *at(i + 1)
			if _, shape := t.strip(i, side, edge); shape != folded || a == b {
				continue
			}
			first, last := i, i+1
			for *at(first - 1) == a {
				first--
			}
			for *at(last + 1) == b {
				last++
			}
			mean := lerp(a, b, float64(last-i)/float64(last-first+1))
			apex := t.offRoad(mean, side, first, last, stated)
			for k := first; k <= last; k++ {
				*at(k) = apex
			}
			merged, i = true, last
		}
	}
}

// offRoad pushes a point out until it is beyond the stated edge at all of the track's
// points from first to last. Inside a hairpin there may be no such place, and it stays.
func (t *Track) offRoad(point mgl64.Vec3, side float64, first, last int, stated []mgl64.Vec3) mgl64.Vec3 {
	const mostPasses, mostPoints, nearEnough = 20, 400, 0.01
	pushed := point
	for pass := 0; pass < mostPasses && last-first < mostPoints; pass++ {
		var furthest float64
		for i := first; i <= last; i++ {
			outward := t.mitre(i).Normalize().Mul(side)
			if short := stated[wrap(i, len(stated))].Sub(pushed).Dot(outward); short > 0 {
				pushed, furthest = pushed.Add(outward.Mul(short)), max(furthest, short)
			}
		}
		if furthest < nearEnough {
			return pushed
		}
	}
	return point
}
