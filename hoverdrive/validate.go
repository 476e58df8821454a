package hoverdrive

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// The limits keep every product that a drive forms finite.
const (
	maxPoints    = 4096
	maxOffset    = 1e6  // m from a body's origin
	maxDistance  = 1e12 // m from the world's origin
	maxMagnitude = 1e9  // of a size, velocity, spin or acceleration
	maxScale     = 100  // of a surface's force or drag
)

// SettingError says which setting is wrong, and how. It speaks in a scene's units.
type SettingError struct {
	Key     string // such as "level.i" or "points.2.share"
	Problem string // the rest of a sentence that starts with the key
}

func (e *SettingError) Error() string { return e.Key + " " + e.Problem }

// Validate returns a *SettingError for the first setting that is out of its range
// or at odds with another. Settings that pass are stable at every rate.
func (s *Settings) Validate() error {
	for i := range declarations {
		if err := declarations[i].check(declarations[i].get(s)); err != nil {
			return err
		}
	}
	return cmp.Or(s.checkHeights(), s.Level.check(), s.checkPoints(), s.checkSurfaces(), s.Gear.check())
}

func (s *Settings) checkHeights() error {
	low, high := s.HeightRange()
	switch {
	case low > s.HoverHeight:
		return &SettingError{"min_height", fmt.Sprintf("is %g; it must be from 0 to hover_height, %g m", low, s.HoverHeight)}
	case high < s.HoverHeight:
		return &SettingError{"max_height", fmt.Sprintf("is %g; it must be at least hover_height, %g m", high, s.HoverHeight)}
	}
	return nil
}

// check is the Routh-Hurwitz condition for s³ + d s² + p s + i.
func (l *LevelSettings) check() error {
	if most := l.Strength * l.P * l.D; l.I >= most && l.I != 0 && l.Strength != 0 {
		return &SettingError{"level.i", fmt.Sprintf(
			"is %g; it must be 0, or under level.strength * level.p * level.d = %g, or auto-level swings ever wider", l.I, most)}
	}
	return nil
}

func (s *Settings) checkPoints() error {
	if len(s.Points) > maxPoints {
		return &SettingError{"points", fmt.Sprintf("has %d entries; it may have up to %d", len(s.Points), maxPoints)}
	}
	stated, solved := 0.0, false
	for i, point := range s.Points {
		if err := cmp.Or(checkVector("position", point.Position, maxOffset), checkRange("share", point.Share, 0, maxMagnitude)); err != nil {
			return under(fmt.Sprintf("points.%d", i), err)
		}
		stated, solved = stated+point.Share, solved || point.Share == 0
	}
	if solved && stated > 1+1e-9 {
		return &SettingError{"points", fmt.Sprintf("has shares that sum to %g; with some left to solve, they must sum to at most 1", stated)}
	}
	if points := cmp.Or(len(s.Points), 4); s.MinGroundedPoints > points {
		return &SettingError{"min_grounded_points", fmt.Sprintf("is %d; it must be from 1 to the number of points, %d", s.MinGroundedPoints, points)}
	}
	return nil
}

func (s *Settings) checkSurfaces() error {
	for _, name := range slices.Sorted(maps.Keys(s.Surfaces)) {
		rule := s.Surfaces[name]
		if err := cmp.Or(checkRange("force", rule.Force, 0, maxScale), checkRange("drag", rule.Drag, 0, maxScale)); err != nil {
			return under("surfaces."+name, err)
		}
	}
	return nil
}

func (g *GearSettings) check() error {
	switch {
	case len(g.Legs) > MaxLegs:
		return &SettingError{"gear.legs", fmt.Sprintf("has %d entries; it may have up to %d", len(g.Legs), MaxLegs)}
	case len(g.Legs) > 0 && g.AutoLegs:
		return &SettingError{"gear.legs", "is both auto and a list of positions; choose one"}
	}
	for i, leg := range g.Legs {
		if err := checkVector(fmt.Sprintf("gear.legs.%d", i), leg, maxOffset); err != nil {
			return under("", err)
		}
	}
	return nil
}

// fieldError is a bad value in any definition or argument.
type fieldError SettingError

func (e *fieldError) Error() string { return (*SettingError)(e).Error() }

// under makes a fieldError into the error of a setting.
func under(path string, err error) error {
	field, _ := err.(*fieldError) //nolint:errorlint // straight from a check
	if path == "" {
		return (*SettingError)(field)
	}
	return &SettingError{path + "." + field.Key, field.Problem}
}

func checkRange(field string, value, low, high float64) error {
	if value >= low && value <= high {
		return nil
	}
	return &fieldError{field, fmt.Sprintf("is %g; it must be from %g to %g", value, low, high)}
}

func checkVector(field string, v mgl64.Vec3, limit float64) error {
	if math.Abs(v[0]) <= limit && math.Abs(v[1]) <= limit && math.Abs(v[2]) <= limit {
		return nil
	}
	return &fieldError{field, fmt.Sprintf("is %v; it must be finite and within %g", v, limit)}
}

func checkSize(size mgl64.Vec3) error {
	if min(size[0], size[1], size[2]) > 0 && max(size[0], size[1], size[2]) <= maxDistance {
		return nil
	}
	return &fieldError{"Size", fmt.Sprintf("is %v; each side must be above 0 and at most %g", size, maxDistance)}
}

// unitRotation takes the zero quaternion as no rotation, and keeps the bits of one
// that is already of unit length.
func unitRotation(q mgl64.Quat) (mgl64.Quat, error) {
	switch square := q.Dot(q); {
	case q == mgl64.Quat{}:
		return mgl64.QuatIdent(), nil
	case math.Abs(square-1) < 1e-13:
		return q, nil
	case square > 1e-300 && square < 1e300:
		return q.Scale(1 / math.Sqrt(square)), nil
	default:
		return q, &fieldError{"Rotation", fmt.Sprintf("is %v; it must be a finite quaternion", q)}
	}
}
