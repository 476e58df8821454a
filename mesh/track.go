package mesh

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// TrackPoint is a cross-section of a road. Right and left are the driver's.
type TrackPoint struct {
	Position    mgl64.Vec3 // of the centre line, in the track's frame, m
	Right, Left float64    // widths from there, along the banked surface, m
	Bank        float64    // rad; positive is right side down
}

// Track is a closed centre line, straight between its points, with its widths.
type Track struct {
	name   string
	points []TrackPoint
}

const (
	minTrackStep  = 1e-3 // m in plan; nearer points are one point
	maxTrackWidth = 1000 // m on each side
	maxTrackBank  = 80   // degrees
)

// LoadTrack is ReadTrack for a path on disk.
func LoadTrack(path string) (*Track, error) { return ReadTrack(disk{}, filepath.ToSlash(path)) }

// ReadTrack reads a table with the columns of the TUM racetrack database: x, y,
// width to the right and width to the left in metres, and optionally height in
// metres and banking in degrees. Its x and y become X and -Z. A table of x and y
// alone gives a line to follow, with no road.
func ReadTrack(fsys fs.FS, name string) (*Track, error) {
	return withFile(fsys, name, maxTrackBytes, func(file source) (*Track, error) {
		points, err := readTrackPoints(file)
		if err != nil {
			return nil, err
		}
		return newTrack(name, points)
	})
}

// NewTrack copies points, dropping any that repeats the one before, and a last
// one that repeats the first.
func NewTrack(points []TrackPoint) (*Track, error) {
	for i, point := range points {
		if err := point.check(); err != nil {
			return nil, fmt.Errorf("track point %d: %w", i, err)
		}
	}
	return newTrack("track", points)
}

func newTrack(name string, points []TrackPoint) (*Track, error) {
	if len(points) > maxTrackPoints {
		return nil, overLimit("points in a track", maxTrackPoints)
	}
	apart := func(a, b TrackPoint) bool { return plan(a.Position.Sub(b.Position)).Len() >= minTrackStep }
	var kept []TrackPoint
	for _, point := range points {
		if len(kept) == 0 || apart(point, kept[len(kept)-1]) {
			kept = append(kept, point)
		}
	}
	for len(kept) > 1 && !apart(kept[0], kept[len(kept)-1]) {
		kept = kept[:len(kept)-1]
	}
	if len(kept) < 3 {
		return nil, fmt.Errorf("a closed track needs 3 distinct points, and this has %d", len(kept))
	}
	return &Track{name, kept}, nil
}

func (p TrackPoint) check() error {
	switch {
	case !(p.Position.Len() <= maxCoordinate):
		return fmt.Errorf("the position %v is not within %g m of the origin", p.Position, float64(maxCoordinate))
	case !(min(p.Right, p.Left) >= 0 && max(p.Right, p.Left) <= maxTrackWidth):
		return fmt.Errorf("the widths are %g and %g; each must be in metres, from 0 to %d", p.Right, p.Left, maxTrackWidth)
	case !(math.Abs(p.Bank) <= mgl64.DegToRad(maxTrackBank)):
		return fmt.Errorf("the banking is %g degrees; it must be within %d", mgl64.RadToDeg(p.Bank), maxTrackBank)
	}
	return nil
}

// Points returns a copy of the cross-sections, in driving order. The last joins
// the first and does not repeat it.
func (t *Track) Points() []TrackPoint { return slices.Clone(t.points) }

// Length is that of one lap of the centre line, in metres.
func (t *Track) Length() float64 {
	var length float64
	for i, point := range t.points {
		length += t.at(i + 1).Position.Sub(point.Position).Len()
	}
	return length
}

// at counts round the lap, either way.
func (t *Track) at(i int) TrackPoint { return t.points[wrap(i, len(t.points))] }

func wrap(i, count int) int { return (i%count + count) % count }

// plan is the view from above, in which left turns are anticlockwise.
func plan(point mgl64.Vec3) mgl64.Vec2 { return mgl64.Vec2{point[0], -point[2]} }

var errNoWidths = errors.New("the track has no widths, so it is a line to follow and not a road")
