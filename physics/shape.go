package physics

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// Shape is immutable geometry that belongs to no world: a Box, Sphere, Capsule,
// Cylinder, Plane, *Hull, *Mesh, *Heightfield or *Compound. Sizes are true, with
// no margin, and run from 0.1 mm to a million kilometres.
type Shape interface {
	// Bounds gives the corners of the box around the shape, in its own frame. A
	// Plane's are infinite.
	Bounds() (low, high mgl64.Vec3)

	// form validates the shape and gives what engines build it from.
	form() (*engine.Shape, error)
	// solid is zero for shapes that enclose no finite volume.
	solid() solid
	appendTo(data []byte) []byte
}

var errNoShape = errors.New("the Shape is nil, or was not made by its constructor")

// formOf also guards against nil, typed or not.
func formOf(shape Shape) (*engine.Shape, error) {
	switch shape.(type) {
	case Box, Sphere, Capsule, Cylinder, Plane, *Hull, *Mesh, *Heightfield, *Compound:
		return shape.form()
	case nil:
		return nil, errNoShape
	default:
		return nil, errors.New("pass a Box, Sphere, Capsule, Cylinder or Plane by value, not by pointer")
	}
}

// forms remembers what recent bodies were built from, so that bodies with equal
// shapes share one in the engine. A fleet then reads one shape, and not a thousand.
type forms map[Shape]*engine.Shape

func (f *forms) share(shape Shape, form *engine.Shape) *engine.Shape {
	const remembered = 64
	if _, constructed := shape.(fingerprinted); constructed {
		return form // already shared, and too large to hold on to
	}
	if known := (*f)[shape]; known != nil && bitsOf(known.Normal) == bitsOf(form.Normal) {
		return known
	}
	if len(*f) == 0 || len(*f) == remembered {
		*f = forms{}
	}
	(*f)[shape] = form
	return form
}

// bitsOf tells 0 from -0, which a map key does not.
func bitsOf(v mgl64.Vec3) [3]uint64 {
	return [3]uint64{math.Float64bits(v[0]), math.Float64bits(v[1]), math.Float64bits(v[2])}
}

// Box is centred on its origin.
type Box struct {
	Size mgl64.Vec3 // full edge lengths, m
}

// Sphere is centred on its origin.
type Sphere struct {
	Radius float64 // m
}

// Capsule is centred on its origin and lies along Y.
type Capsule struct {
	Radius float64 // m
	Height float64 // the whole length, caps included, m
}

// Cylinder is centred on its origin and lies along Y.
type Cylinder struct {
	Radius, Height float64 // m
}

// Plane is the endless solid behind a plane through its origin. It cannot be
// dynamic.
type Plane struct {
	Normal mgl64.Vec3 // of any length
}

// Bounds implements Shape.
func (b Box) Bounds() (low, high mgl64.Vec3) { return b.Size.Mul(-0.5), b.Size.Mul(0.5) }

// Bounds implements Shape.
func (s Sphere) Bounds() (low, high mgl64.Vec3) { return Cylinder{s.Radius, 2 * s.Radius}.Bounds() }

// Bounds implements Shape.
func (c Capsule) Bounds() (low, high mgl64.Vec3) { return Cylinder(c).Bounds() }

// Bounds implements Shape.
func (c Cylinder) Bounds() (low, high mgl64.Vec3) {
	return Box{mgl64.Vec3{2 * c.Radius, c.Height, 2 * c.Radius}}.Bounds()
}

// Bounds implements Shape.
func (Plane) Bounds() (low, high mgl64.Vec3) {
	far := math.Inf(1)
	return mgl64.Vec3{-far, -far, -far}, mgl64.Vec3{far, far, far}
}

func (b Box) form() (*engine.Shape, error) {
	return primitive(engine.Box, b), cmp.Or(
		checkSize("Box.Size x", b.Size[0]), checkSize("Box.Size y", b.Size[1]), checkSize("Box.Size z", b.Size[2]))
}

func (s Sphere) form() (*engine.Shape, error) {
	return primitive(engine.Sphere, s), checkSize("Sphere.Radius", s.Radius)
}

func (c Capsule) form() (*engine.Shape, error) {
	return primitive(engine.Capsule, c), cmp.Or(checkSize("Capsule.Radius", c.Radius),
		checkRange("Capsule.Height, which includes both caps,", c.Height, 2*c.Radius, maxSize))
}

func (c Cylinder) form() (*engine.Shape, error) {
	return primitive(engine.Cylinder, c), cmp.Or(checkSize("Cylinder.Radius", c.Radius), checkSize("Cylinder.Height", c.Height))
}

func (p Plane) form() (*engine.Shape, error) {
	normal, err := unitVector("Plane.Normal", p.Normal)
	return &engine.Shape{Kind: engine.Plane, Normal: normal}, err
}

func primitive(kind engine.ShapeKind, shape Shape) *engine.Shape {
	low, high := shape.Bounds()
	return &engine.Shape{Kind: kind, Min: low, Max: high}
}

func checkSize(field string, size float64) error { return checkRange(field, size, minSize, maxSize) }

func boundsOf(points []mgl64.Vec3) (low, high mgl64.Vec3) {
	low, high = points[0], points[0]
	for _, point := range points {
		for axis, value := range point {
			low[axis], high[axis] = min(low[axis], value), max(high[axis], value)
		}
	}
	return low, high
}
