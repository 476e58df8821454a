package load

import (
	"maps"
	"slices"
	"strings"

	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/internal/decode"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
)

// form gives the one of the rival keys that a map has, or "" after a problem.
func (l *loader) form(s decode.Source, forms format.Forms) string {
	keys := slices.Sorted(maps.Keys(forms))
	given := s.Given(keys...)
	if len(given) > 1 {
		s.Report(l.problems, given[1], "%s exclude each other; keep one", strings.Join(given, " and "))
	} else if len(given) == 0 && !s.Broken {
		s.Report(l.problems, "", "nothing says which kind this is; add one of %s", strings.Join(keys, ", "))
	}
	if len(given) != 1 {
		return ""
	}
	for _, entry := range s.Node.Entries {
		takes := func(form string) bool { return slices.Contains(forms[form], entry.Key) }
		if owner := slices.IndexFunc(keys, takes); owner >= 0 && !takes(given[0]) {
			s.Report(l.problems, entry.Key, "%s goes with %s, not with %s; remove it", entry.Key, keys[owner], given[0])
		}
	}
	return given[0]
}

// shape gives nil after a problem.
func (l *loader) shape(s *format.Shape) physics.Shape {
	kind := l.form(s.Source, format.ShapeKinds)
	if s.Broken {
		return nil
	}
	shape, err := l.makeShape(s, kind)
	if err != nil {
		l.reportAsset(s.Source, kind, err)
		return nil
	}
	return shape
}

func (l *loader) makeShape(s *format.Shape, kind string) (physics.Shape, error) {
	switch kind {
	case "":
		return nil, errReported
	case "box":
		return physics.Box{Size: s.Box}, nil
	case "sphere":
		return physics.Sphere{Radius: s.Sphere}, nil
	case "capsule":
		if s.Capsule.Height < 2*s.Capsule.Radius {
			return nil, errShortCapsule
		}
		return physics.Capsule(s.Capsule), nil
	case "cylinder":
		return physics.Cylinder(s.Cylinder), nil
	case "plane":
		if s.Plane.LenSqr() == 0 {
			return nil, errNoNormal
		}
		return physics.Plane{Normal: s.Plane}, nil
	case "compound":
		return cached(l, s.Node, func() (physics.Shape, error) { return l.compound(s.Compound) })
	case "heightfield":
		return l.heightfield(s)
	case "track":
		return l.road(s)
	}
	if kind == "hull" && s.Hull.File == "" {
		if given := s.Given(format.ShapeKinds[kind]...); given != nil {
			s.Report(l.problems, given[0], "%s is for a hull from a file; remove it and change the points", given[0])
		}
		return cached(l, s.Node, func() (physics.Shape, error) { return physics.NewHull(s.Hull.Points) })
	}
	return l.modelShape(s, kind)
}

func (l *loader) compound(pieces []format.Child) (physics.Shape, error) {
	children := make([]physics.Child, len(pieces))
	var err error
	for i := range pieces {
		piece := &pieces[i]
		children[i] = physics.Child{
			Shape: l.shape(&piece.Shape),
			Pose:  physics.Pose{Position: piece.Position, Rotation: l.rotation(&piece.Rotation)},
		}
		if children[i].Shape == nil {
			err = errReported
		}
	}
	if err != nil {
		return nil, err
	}
	return physics.NewCompound(children)
}
