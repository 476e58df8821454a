package pilot

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive/internal/vec"
	"github.com/hoverkit/hoverkit/physics"
)

// LinePoint is one point of a circuit's centre line, in the world's frame.
type LinePoint struct {
	Position mgl64.Vec3 // m
	Up       mgl64.Vec3 // for loops and planets; zero means +Y
	Bank     float64    // rad from Up; positive is right side down
	// Left and Right are the distances to the road's edges, in metres. With both
	// zero, the ground is open.
	Left, Right float64
}

// Line is a closed, smooth curve to lap. It is immutable, so any number of
// racers, Sims and goroutines can share one.
type Line struct {
	stations []station
	spacing  float64 // m
}

// station is the line at one place.
type station struct {
	position, forward, right mgl64.Vec3
	bend                     float64 // curvature toward the right, 1/m
	dip                      float64 // curvature toward the road's normal, 1/m
	toLeft, toRight          float64 // m to the edges
	roomLeft, roomRight      float64 // m of that which a lane can use, and still change gently
}

func (s *station) up() mgl64.Vec3 { return s.right.Cross(s.forward) }

// bendAt is the curvature of the lane that lies offset metres to the right.
func (s *station) bendAt(offset float64) float64 { return s.bend / s.stretchAt(offset) }

// stretchAt is that lane's length for each metre of the line.
func (s *station) stretchAt(offset float64) float64 { return max(1-s.bend*offset, 0.2) }

const (
	// The spacing of stations is a metre unless that would give too few or too many.
	minStations, maxStations = 200, 1 << 17
	maxCoordinate            = 1e12 // m
	openGround               = 1e3  // m, the width taken where none is given
)

// NewLine joins three or more points, and the last to the first. Corners are
// rounded over a few metres, and where the line doubles back it gets a small loop to
// turn in. It does not keep the slice.
func NewLine(points []LinePoint) (*Line, error) {
	length := 0.0
	for i, point := range points {
		if err := point.check(); err != nil {
			return nil, fmt.Errorf("line point %d: %w", i, err)
		}
		length += points[(i+1)%len(points)].Position.Sub(point.Position).Len()
	}
	if len(points) < 3 || length < 1e-3 {
		return nil, errors.New("a line needs at least 3 points, not all in one place")
	}
	count := int(mgl64.Clamp(length, minStations, maxStations))
	even, _ := resample(addTurnarounds(points), count)
	roundCorners(even)
	even, spacing := resample(even, count)
	return &Line{stations: survey(even, spacing), spacing: spacing}, nil
}

func (p LinePoint) check() error {
	switch {
	case !(p.Up.Len() <= maxCoordinate):
		return fmt.Errorf("the Up is %v; it must be finite", p.Up)
	case !(math.Abs(p.Bank) <= 2*math.Pi):
		return fmt.Errorf("the Bank is %g; it must be within a turn, in radians", p.Bank)
	}
	return cmp.Or(checkPosition(p.Position), checkAmount("Left", p.Left), checkAmount("Right", p.Right))
}

// Length is one lap, in metres.
func (l *Line) Length() float64 { return l.spacing * float64(len(l.stations)) }

// Pose faces along the line, square to the road: distance metres from the first
// point, offset metres to the right and height metres up. Distances wrap around,
// so a starting grid can use negative ones.
func (l *Line) Pose(distance, offset, height float64) physics.Pose {
	at := l.at(distance)
	return physics.Pose{
		Position: at.position.Add(at.right.Mul(offset)).Add(at.up().Mul(height)),
		Rotation: vec.Facing(at.forward, at.up()),
	}
}

// between finds the stations on either side of a distance, and how far it is
// from the first to the second.
func (l *Line) between(distance float64) (i, j int, part float64) {
	count := len(l.stations)
	steps := distance / l.spacing
	whole := math.Floor(steps)
	if i = int(whole) % count; i < 0 {
		i += count
	}
	return i, (i + 1) % count, steps - whole
}

func (l *Line) at(distance float64) station {
	i, j, part := l.between(distance)
	a, b := &l.stations[i], &l.stations[j]
	return station{
		position:  vec.Lerp(a.position, b.position, part),
		forward:   vec.UnitOr(vec.Lerp(a.forward, b.forward, part), a.forward),
		right:     vec.UnitOr(vec.Lerp(a.right, b.right, part), a.right),
		bend:      lerp(a.bend, b.bend, part),
		dip:       lerp(a.dip, b.dip, part),
		toLeft:    lerp(a.toLeft, b.toLeft, part),
		toRight:   lerp(a.toRight, b.toRight, part),
		roomLeft:  lerp(a.roomLeft, b.roomLeft, part),
		roomRight: lerp(a.roomRight, b.roomRight, part),
	}
}

// bendAt is the curvature of a lane, without the cost of a whole station.
func (l *Line) bendAt(distance, offset float64) float64 {
	i, j, part := l.between(distance)
	return lerp(l.stations[i].bendAt(offset), l.stations[j].bendAt(offset), part)
}

// slide moves a distance along the line until it is abreast of a point. Being
// local, it never jumps to the other road of a crossing or a hairpin.
func (l *Line) slide(distance float64, point mgl64.Vec3) float64 {
	for range 8 {
		at := l.at(distance)
		away := point.Sub(at.position)
		move := away.Dot(at.forward) / at.stretchAt(away.Dot(at.right))
		distance += mgl64.Clamp(move, -4*l.spacing, 4*l.spacing)
		if math.Abs(move) < l.spacing/2 {
			break
		}
	}
	return distance
}

// find searches the whole line for a craft. Where two roads are about as near,
// it takes the one that the craft faces along.
func (l *Line) find(point, facing mgl64.Vec3) float64 {
	const facingWorth = 5 // m
	best, least := 0, math.Inf(1)
	for i := range l.stations {
		at := &l.stations[i]
		if cost := point.Sub(at.position).Len() - facingWorth*facing.Dot(at.forward); cost < least {
			best, least = i, cost
		}
	}
	return float64(best) * l.spacing
}

// gap is the shorter way round from one distance to another; negative is backward.
func (l *Line) gap(from, to float64) float64 {
	length := l.Length()
	return to - from - length*math.Round((to-from)/length)
}
