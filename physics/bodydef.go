package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// Motion says what moves a body.
type Motion uint8

// The kinds of Motion.
const (
	MotionStatic    Motion = iota // only Teleport
	MotionKinematic               // the velocity that it is given, whatever is in the way
	MotionDynamic                 // gravity, forces, contacts and joints
)

// BodyDef describes a body. Start from Static, Kinematic or Dynamic.
type BodyDef struct {
	Shape  Shape
	Motion Motion
	State  // at the start

	Mass float64 // kg; dynamic bodies only
	// CenterOfMass, in the shape's frame, replaces the shape's own. The inertia
	// about it stays the shape's. A kinematic body spins about it.
	CenterOfMass *mgl64.Vec3

	Friction    float64 // a contact uses the geometric mean of its two
	Restitution float64 // 0 to 1; a contact uses the greater of its two
	Surface     string  // a name for hits, contacts and filters, such as "ice"

	// Layers and Ignores are bit sets. Two bodies pass through each other when
	// either one ignores a layer that the other is on.
	Layers, Ignores uint32
	// A Sensor collides with nothing, and reports the dynamic and kinematic bodies
	// that enter and leave it, however fast.
	Sensor bool
	// A Liquid collides with nothing. Only queries that ask for liquids see it.
	Liquid bool
	// NeverSleeps keeps the body in the solver while it is at rest.
	NeverSleeps bool

	Attracts Attraction
	UserData uint64 // yours; the world only keeps it
}

// Static describes a body that stays where it is put, with friction 0.5.
func Static(shape Shape) BodyDef {
	return BodyDef{Shape: shape, State: State{Rotation: mgl64.QuatIdent()}, Friction: 0.5}
}

// Kinematic describes a body that moves as told, with friction 0.5.
func Kinematic(shape Shape) BodyDef {
	def := Static(shape)
	def.Motion = MotionKinematic
	return def
}

// Dynamic describes a free body of the given kilograms, with friction 0.5.
func Dynamic(shape Shape, mass float64) BodyDef {
	def := Static(shape)
	def.Motion, def.Mass = MotionDynamic, mass
	return def
}

// At returns the definition with another Position.
func (def BodyDef) At(position mgl64.Vec3) BodyDef {
	def.Position = position
	return def
}

// body is what stays fixed while a body lives.
type body struct {
	native  engine.BodyDef
	def     BodyDef
	form    *engine.Shape
	mesh    *Mesh // set if triangles have their own surfaces
	mass    MassProperties
	inverse mgl64.Mat3 // of the inertia
}

func newBody(def BodyDef) (*body, error) {
	form, shapeErr := formOf(def.Shape)
	state, stateErr := def.checked()
	if err := cmp.Or(shapeErr, stateErr, def.check()); err != nil {
		return nil, err
	}
	def.State = state
	b := &body{def: def, form: form, mass: MassProperties{CenterOfMass: def.Shape.solid().center}}
	if def.Motion == MotionDynamic {
		var err error
		if b.mass, err = MassOf(def.Shape, def.Mass); err != nil {
			return nil, err
		}
	}
	if def.CenterOfMass != nil {
		b.mass.CenterOfMass = *def.CenterOfMass
		b.def.CenterOfMass = &b.mass.CenterOfMass
	}
	if len(form.TriangleSurfaces) > 0 {
		b.mesh, _ = def.Shape.(*Mesh)
	}
	b.describe()
	return b, nil
}

func (def BodyDef) check() error {
	switch {
	case def.Motion > MotionDynamic:
		return fmt.Errorf("there is no Motion %d", def.Motion)
	case def.Motion != MotionDynamic && def.Mass != 0:
		return errors.New("only a dynamic body has a Mass")
	case def.Sensor && def.Liquid:
		return errors.New("a body cannot be both a Sensor and a Liquid")
	case def.CenterOfMass != nil && !within(def.CenterOfMass, maxSize):
		return checkVector("CenterOfMass", *def.CenterOfMass, maxSize)
	}
	return cmp.Or(def.Motion.allows(def.State), def.Attracts.check(),
		checkRange("Friction", def.Friction, 0, 1000), checkRange("Restitution", def.Restitution, 0, 1))
}

func (m Motion) allows(state State) error {
	if m == MotionStatic && (state.Velocity != mgl64.Vec3{} || state.Spin != mgl64.Vec3{}) {
		return errors.New("a static body has no Velocity or Spin; make it kinematic")
	}
	return nil
}

// describe fills in what follows from the definition and the mass.
func (b *body) describe() {
	def := &b.def
	moments, axes := principalAxes(b.mass.Inertia)
	b.native = engine.BodyDef{
		Mass: def.Mass, Center: b.mass.CenterOfMass, Inertia: moments, InertiaAxes: axes,
		Friction: def.Friction, Restitution: def.Restitution, Surface: surfaceID(def.Surface),
		Layers: def.Layers, Ignores: def.Ignores, Motion: engine.Motion(def.Motion),
		Flags: flag(def.Sensor, engine.Sensor) | flag(def.Liquid, engine.Liquid) | flag(def.NeverSleeps, engine.NeverSleeps),
	}
	if def.Motion == MotionDynamic {
		turn := axes.Mat4().Mat3()
		b.inverse = turn.Mul3(mgl64.Diag3(mgl64.Vec3{1 / moments[0], 1 / moments[1], 1 / moments[2]})).Mul3(turn.Transpose())
	}
}

func (b *body) surface(part int32) string {
	if b.mesh == nil {
		return b.def.Surface
	}
	return cmp.Or(b.mesh.Surface(int(part)), b.def.Surface)
}

func flag[T ~uint16 | ~uint32](set bool, value T) T {
	if set {
		return value
	}
	return 0
}
