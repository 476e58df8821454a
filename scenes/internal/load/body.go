package load

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/internal/suggest"
	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/internal/decode"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
)

// Body is one body or craft; each copy of a repeat is its own.
type Body struct {
	Spec  *format.Body
	Name  string
	Index int // in the Plan's Bodies
	Def   physics.BodyDef
	Start Placement
	Zone  *hoverdrive.ZoneDef // nil for none
	Moves []Move              // in order of time
	Track *mesh.Track         // nil unless that is its shape
	Craft *Craft              // nil for a plain body

	offset mgl64.Vec3 // of this copy
	stage  stage
}

// Move is a kinematic body's orders from one tick on.
type Move struct {
	Tick           int64
	Velocity, Spin *mgl64.Vec3 // nil to keep them
	Acceleration   mgl64.Vec3
}

func (l *loader) body(s *format.Body) *Body {
	b := l.common(s, physics.Static(nil))
	if !s.Has("shape") && !s.Has("from") && !s.Broken {
		s.Report(l.problems, "", `the key "shape" is missing; add one, such as shape: {box: [1, 1, 1]}`)
	}
	switch {
	case s.Kinematic && s.Has("mass"):
		s.Report(l.problems, "mass", "a kinematic body moves as told and has no mass; remove mass or kinematic")
	case s.Kinematic:
		b.Def.Motion = physics.MotionKinematic
	case s.Has("mass"):
		b.Def.Motion = physics.MotionDynamic
	}
	l.checkMotion(b)
	return b
}

var colorForm = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)

// common reads the keys that bodies and crafts share, over def.
func (l *loader) common(s *format.Body, def physics.BodyDef) *Body {
	if s.Has("shape") {
		def.Shape = l.shape(&s.Shape)
	}
	def.Mass = cmp.Or(s.Mass, def.Mass)
	def.CenterOfMass, def.Attracts = s.CenterOfMass, physics.Attraction(s.Attracts)
	def.Friction, def.Restitution, def.Surface = s.Friction, s.Restitution, s.Surface
	def.Sensor, def.Liquid, def.NeverSleeps = s.Sensor, s.Liquid, !s.Sleep
	if s.Sensor && s.Liquid {
		s.Report(l.problems, "sensor", "a body cannot be both a sensor and a liquid; make two bodies")
	}
	if s.Color != "" && !colorForm.MatchString(s.Color) {
		s.Report(l.problems, "color", `%.20q is not a color; write it in quotes, such as "#ff8800"`, s.Color)
	}
	b := &Body{Spec: s, Name: s.Name, Def: def, Zone: zone(s.Zone), Moves: l.moves(s.Moves)}
	if def.Shape != nil && s.Shape.Has("track") {
		b.Track, _ = l.shapeTrack(&s.Shape) // the shape was made from it
	}
	return b
}

// checkMotion refuses keys that would otherwise do nothing.
func (l *loader) checkMotion(b *Body) {
	s, motion := b.Spec, b.Def.Motion
	if s.Broken || s.Has("from") {
		return // the key that decides the motion may be the one at fault
	}
	if motion == physics.MotionStatic && (s.Velocity != mgl64.Vec3{} || s.Spin != mgl64.Vec3{}) {
		s.Report(l.problems, s.Given("velocity", "spin")[0], "a static body does not move; give it a mass, or kinematic: true")
	}
	if motion != physics.MotionKinematic && len(s.Moves) > 0 {
		s.Report(l.problems, "moves", "only a kinematic body moves as told; add kinematic: true, with no mass")
	}
	if motion != physics.MotionDynamic && s.Force != (mgl64.Vec3{}) {
		s.Report(l.problems, "force", "only a dynamic body feels a force; give it a mass")
	}
	if sheet := s.Shape.Given("mesh", "plane", "heightfield", "track"); motion == physics.MotionDynamic && sheet != nil {
		s.Shape.Report(l.problems, sheet[0], "a %s cannot be dynamic; leave it without a mass, or use hull or hulls", sheet[0])
	}
}

func (l *loader) moves(specs []format.Move) (moves []Move) {
	var acceleration mgl64.Vec3
	for _, s := range slices.SortedStableFunc(slices.Values(specs), func(a, b format.Move) int { return cmp.Compare(a.At, b.At) }) {
		if s.Acceleration != nil {
			acceleration = *s.Acceleration
		}
		move := Move{Tick: l.plan.firstTick(s.At), Velocity: s.Velocity, Acceleration: acceleration}
		if s.Spin != nil {
			spin := radians(*s.Spin)
			move.Spin = &spin
		}
		if last := len(moves) - 1; last >= 0 && moves[last].Tick == move.Tick {
			move.Velocity, move.Spin = cmp.Or(move.Velocity, moves[last].Velocity), cmp.Or(move.Spin, moves[last].Spin)
			moves = moves[:last]
		}
		moves = append(moves, move)
	}
	return moves
}

func copies(s *format.Body) float64 {
	if s.Repeat == nil {
		return 1
	}
	count := s.Repeat.Count
	return float64(max(count[0], 1)) * float64(max(count[1], 1)) * float64(max(count[2], 1))
}

func (l *loader) addCopies(b *Body) {
	if err := CheckName(b.Name); err != nil && (b.Name != "" || !b.Spec.Broken) {
		b.Spec.Report(l.problems, "name", "%v", err)
	}
	repeat := b.Spec.Repeat
	if repeat == nil {
		l.add(b)
		return
	}
	columns, rows := max(repeat.Count[0], 1), max(repeat.Count[1], 1)
	for i := range int(copies(b.Spec)) {
		clone := *b
		clone.Name = fmt.Sprintf("%s-%d", b.Name, i)
		for axis, step := range [3]int{i % columns, i / columns % rows, i / (columns * rows)} {
			clone.offset[axis] = float64(step) * repeat.Spacing[axis]
		}
		l.add(&clone)
	}
}

// CheckName says why a name cannot be that of a body.
func CheckName(name string) error {
	switch {
	case name == "" || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("%.60q is no name; give it one, on one line", name)
	case strings.Contains(name, "."):
		return fmt.Errorf("%.60q holds a dot, which in a channel ends the name; use - or _", name)
	}
	return nil
}

func (l *loader) add(b *Body) {
	if other := l.plan.ByName[b.Name]; other != nil && b.Name != "" {
		b.Spec.Report(l.problems, "name", "%q is already the name of the body on line %d; rename one", b.Name, other.Spec.Node.Line)
	} else {
		l.plan.ByName[b.Name] = b
	}
	b.Index = len(l.plan.Bodies)
	l.plan.Bodies = append(l.plan.Bodies, b)
}

// find gives the body that a key names. It is nil after a problem, or if the name is empty.
func (l *loader) find(s decode.Source, key, name string) *Body {
	if name == "" {
		return nil
	}
	b := l.plan.ByName[name]
	if b == nil && !l.problems.Full() {
		s.Report(l.problems, key, "%v", l.plan.NoSuchBody(name))
	}
	return b
}

// NoSuchBody is the error for a name that the plan lacks.
func (p *Plan) NoSuchBody(name string) error {
	names := make([]string, len(p.Bodies))
	for i, b := range p.Bodies {
		names[i] = b.Name
	}
	return fmt.Errorf("no body or craft is named %.60q; %s", name, suggest.Remedy(name, names))
}
