package load

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
)

// Joint is a definition that lacks only its bodies' handles.
type Joint struct {
	Spec *format.Joint
	Def  physics.JointDef
	A, B *Body // B is nil for the world
}

var jointKinds = map[string]physics.JointKind{
	"fixed": physics.JointFixed, "ball": physics.JointBall, "hinge": physics.JointHinge,
	"slider": physics.JointSlider, "distance": physics.JointDistance,
}

func (l *loader) joint(s *format.Joint) {
	a, b := l.find(s.Source, "a", s.A), l.find(s.Source, "b", s.B)
	if s.Broken || a == nil || b == nil && s.B != "" {
		return
	}
	l.checkJoint(s)
	def := physics.JointDef{Kind: jointKinds[s.Type], Anchor: or(s.Anchor, a.Def.Position), Axis: s.Axis, Collide: s.Collide}
	unit := 1.0
	switch def.Kind {
	case physics.JointHinge, physics.JointBall:
		unit = mgl64.DegToRad(1)
	case physics.JointDistance:
		if def.Anchor, def.FarAnchor = or(s.AnchorA, a.Def.Position), def.Anchor; b != nil {
			def.FarAnchor = or(s.Anchor, b.Def.Position)
		}
	default:
	}
	if s.Limits != nil {
		span := or(s.Limits.Pair, [2]float64{s.Limits.Named.Min, s.Limits.Named.Max})
		if span[0] > span[1] {
			s.Report(l.problems, "limits", "%g is above %g; give the lower limit first", span[0], span[1])
		}
		def.Limits = &physics.Limits{Min: span[0] * unit, Max: span[1] * unit}
	}
	def.Motor = physics.Motor{Speed: s.Motor.Speed * unit, MaxForce: s.Motor.MaxForce}
	l.plan.Joints = append(l.plan.Joints, Joint{s, def, a, b})
}

func (l *loader) checkJoint(s *format.Joint) {
	driven := s.Type == "hinge" || s.Type == "slider"
	switch {
	case s.A == s.B:
		s.Report(l.problems, "b", "the body is joined to itself; name another, or remove b to join it to the world")
	case s.Axis == mgl64.Vec3{} && (driven || s.Type == "ball" && s.Limits != nil):
		s.Report(l.problems, "axis", "this joint needs an axis; add one that is not zero, such as axis: [0, 1, 0]")
	case s.Has("motor") && !driven:
		s.Report(l.problems, "motor", "only a hinge or a slider has a motor; remove it")
	case s.Has("anchor_a") && s.Type != "distance":
		s.Report(l.problems, "anchor_a", "only a distance joint has two ends; use anchor")
	case s.Type == "distance" && s.B == "" && s.Anchor == nil:
		s.Report(l.problems, "", "a distance joint to the world needs its far end; add anchor: [x, y, z]")
	}
}

func or[T any](given *T, fallback T) T {
	if given != nil {
		return *given
	}
	return fallback
}
