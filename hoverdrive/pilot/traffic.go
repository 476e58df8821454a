package pilot

import (
	"math"
	"slices"

	"github.com/hoverkit/hoverkit/hoverdrive"
)

// Traffic lets the racers of one Sim and one Line see each other, so that they
// keep their distance and overtake. The zero value is ready.
type Traffic struct {
	racers []*Racer // in order of number
	joined int
}

// admit numbers a new racer, and lets go of those whose crafts have been removed.
func (t *Traffic) admit(r *Racer) {
	t.joined++
	r.number = t.joined
	t.racers = append(slices.DeleteFunc(t.racers, func(old *Racer) bool { return !old.craft.Exists() }), r)
}

// readmit gives its old place to a racer that a rollback has brought back.
func (t *Traffic) readmit(r *Racer) {
	at, there := slices.BinarySearchFunc(t.racers, r.number, func(other *Racer, number int) int { return other.number - number })
	if !there {
		t.racers = slices.Insert(t.racers, at, r)
	}
}

const (
	// glance is the time between a racer's looks at the others, in seconds.
	glance = 0.05
	// headway is the gap kept to the craft in front, in seconds.
	headway = 0.12
	// laneChange is the sideways speed of a change of lane, in m/s.
	laneChange = 3.0
	// clearRoad is the Queue of a racer with nobody in its way.
	clearRoad = math.MaxFloat64
)

// hull is the size of a craft, in metres. Its depth is below the origin.
type hull struct{ width, length, depth float64 }

func hullOf(craft *hoverdrive.Craft) hull {
	low, high := craft.Chassis().Low, craft.Chassis().High
	return hull{width: 2 * max(-low.X(), high.X()), length: 2 * max(-low.Z(), high.Z()), depth: -low.Y()}
}

// sweep is the half width of the strip that the hull covers while it slides.
func (h hull) sweep() float64 { return h.width/2 + maxSlip*h.length/2 }

// clearance is the distance to keep from the centre to a wall.
func (h hull) clearance() float64 { return 1.6 * h.sweep() }

// rival is another racer as one sees it.
type rival struct {
	*racerState
	ahead      float64 // m along the line; negative behind
	closing    float64 // m/s at which the gap shrinks
	long, wide float64 // m between centres that keep the hulls apart, in line and abreast
}

func (r *Racer) see(other *Racer) rival {
	mine, theirs := r.plan.hull, other.plan.hull
	seen := rival{
		racerState: &other.state,
		ahead:      r.plan.line.gap(r.state.Distance, other.state.Distance),
		closing:    r.state.Speed - other.state.Speed,
		long:       0.75 * (mine.length + theirs.length),
		wide:       1.15 * (mine.sweep() + theirs.sweep()),
	}
	if seen.ahead < 0 {
		seen.closing = -seen.closing
	}
	return seen
}

// choose picks the lane to make for, and the speed that traffic allows.
func (r *Racer) choose(at *station) (lane, queue float64) {
	s := &r.state
	lane, queue = r.plan.onRoad(at, r.plan.offset), clearRoad
	if r.traffic == nil {
		return lane, queue
	}
	left, right := r.plan.onRoad(at, math.Inf(-1)), r.plan.onRoad(at, math.Inf(1))
	home, nearest := lane, math.Inf(1)
	least, most := left, right
	soon := r.plan.line.at(s.Distance + s.Speed) // in a second, when the road may be narrower
	for _, other := range r.traffic.racers {
		if other == r || !other.present() {
			continue
		}
		v := r.see(other)
		gap, aside := math.Abs(v.ahead)-v.long, s.Across-v.Across
		inLine := math.Abs(aside) < 0.85*v.wide
		merging := math.Abs(r.plan.onRoad(&soon, s.Across)-other.plan.onRoad(&soon, v.Across)) < 0.85*v.wide
		if v.ahead > 0 && (inLine || merging) {
			queue = min(queue, r.following(&v, gap))
		}
		if gap < headway*s.Speed/2+max(v.closing, 0) && (!inLine || gap < 0) { // abreast, or about to be
			if aside > 0 {
				least = max(least, v.Across+v.wide)
			} else {
				most = min(most, v.Across-v.wide)
			}
		}
		inWay := inLine || math.Abs(home-v.Across) < v.wide
		if inWay && v.ahead > 0 && v.ahead < nearest && gap < 2*headway*s.Speed+v.long+2*max(v.closing, 0) {
			lane, nearest = v.passingLane(s.Lane, left, right), v.ahead
		}
	}
	if least > most { // squeezed
		return r.plan.onRoad(at, (least+most)/2), queue
	}
	return min(max(lane, least), most), queue
}

// following is the speed from which a racer can still drop in behind a rival.
func (r *Racer) following(v *rival, gap float64) float64 {
	spare := gap - headway*r.state.Speed
	braking := r.plan.handling.braking(v.Speed, 1) / 2
	return max(v.Speed+min(2*spare, math.Sqrt(2*braking*math.Abs(spare))), 0)
}

// passingLane goes by on the nearer side that has room.
func (v *rival) passingLane(from, left, right float64) float64 {
	onLeft, onRight := v.Across-v.wide, v.Across+v.wide
	switch {
	case onLeft >= left && (from <= v.Across || onRight > right):
		return min(onLeft, from)
	case onRight <= right:
		return max(onRight, from)
	}
	return from
}
