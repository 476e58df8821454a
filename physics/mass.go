package physics

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// MassProperties say how a body answers forces, in its shape's frame.
type MassProperties struct {
	Mass         float64    // kg; 0 unless the body is dynamic, as is Inertia
	CenterOfMass mgl64.Vec3 // m
	Inertia      mgl64.Mat3 // about the centre of mass, kg m²
}

var errNoVolume = errors.New("a plane, mesh or heightfield has no volume and cannot be dynamic; use a hull or a compound of hulls")

// MassOf spreads mass, in kilograms, evenly through a shape.
func MassOf(shape Shape, mass float64) (MassProperties, error) {
	_, err := formOf(shape)
	if err = cmp.Or(err, checkRange("Mass", mass, minMass, maxMass)); err != nil {
		return MassProperties{}, err
	}
	s := shape.solid()
	if s.volume == 0 {
		return MassProperties{}, errNoVolume
	}
	inertia := mgl64.Ident3().Mul(s.spread.Trace()).Sub(s.spread).Mul(mass)
	return MassProperties{Mass: mass, CenterOfMass: s.center, Inertia: inertia}, nil
}

// solid sums up a volume of even density.
type solid struct {
	volume float64
	center mgl64.Vec3
	spread mgl64.Mat3 // the mean of r rᵀ, with r measured from center
}

func centred(volume, xx, yy, zz float64) solid {
	return solid{volume: volume, spread: mgl64.Diag3(mgl64.Vec3{xx, yy, zz})}
}

func (b Box) solid() solid {
	x, y, z := b.Size.Elem()
	return centred(x*y*z, x*x/12, y*y/12, z*z/12)
}

func (s Sphere) solid() solid {
	rr := s.Radius * s.Radius
	return centred(4*math.Pi/3*rr*s.Radius, rr/5, rr/5, rr/5)
}

func (c Cylinder) solid() solid {
	rr := c.Radius * c.Radius
	return centred(math.Pi*rr*c.Height, rr/4, c.Height*c.Height/12, rr/4)
}

func (c Capsule) solid() solid {
	half := c.Height/2 - c.Radius
	caps := Sphere{c.Radius}.solid()
	// Each half of the sphere has its centroid 3/8 of a radius out, and moves by half.
	caps.spread.Set(1, 1, caps.spread.At(1, 1)+half*half+0.75*half*c.Radius)
	return union([]solid{caps, Cylinder{c.Radius, 2 * half}.solid()})
}

func (Plane) solid() solid { return solid{} }

// polyhedron sums the tetrahedra between the first vertex and each triangle.
func polyhedron(vertices []mgl64.Vec3, triangles [][3]uint32) solid {
	pieces := make([]solid, len(triangles))
	for i, triangle := range triangles {
		c, apex := cornersOf(vertices, triangle), vertices[0]
		piece := &pieces[i]
		piece.volume = c[0].Sub(apex).Dot(c[1].Sub(apex).Cross(c[2].Sub(apex))) / 6
		piece.center = c[0].Add(c[1]).Add(c[2]).Add(apex).Mul(0.25)
		for _, corner := range append(c[:], apex) {
			r := corner.Sub(piece.center)
			piece.spread = piece.spread.Add(r.OuterProd3(r).Mul(1.0 / 20))
		}
	}
	return union(pieces)
}

func (s solid) placed(pose Pose) solid {
	turn := pose.Rotation.Mat4().Mat3()
	return solid{s.volume, pose.Transform(s.center), turn.Mul3(s.spread).Mul3(turn.Transpose())}
}

func union(pieces []solid) solid {
	var whole solid
	for _, piece := range pieces {
		whole.volume += piece.volume
	}
	for _, piece := range pieces {
		whole.center = whole.center.Add(piece.center.Mul(piece.volume / whole.volume))
	}
	for _, piece := range pieces {
		r := piece.center.Sub(whole.center)
		whole.spread = whole.spread.Add(piece.spread.Add(r.OuterProd3(r)).Mul(piece.volume / whole.volume))
	}
	return whole
}

// principalAxes diagonalises a symmetric matrix by Jacobi rotations. One that is
// already diagonal, rounding aside, keeps its axes.
func principalAxes(m mgl64.Mat3) (moments mgl64.Vec3, axes mgl64.Quat) {
	axes = mgl64.QuatIdent()
	for step := range 60 {
		k := step % 3
		i, j := (k+1)%3, (k+2)%3
		if math.Abs(m.At(i, j)) <= 1e-14*(m.At(i, i)+m.At(j, j)) {
			continue
		}
		var axis mgl64.Vec3
		axis[k] = 1
		turn := mgl64.QuatRotate(math.Atan(2*m.At(i, j)/(m.At(i, i)-m.At(j, j)))/2, axis)
		matrix := turn.Mat4().Mat3()
		m, axes = matrix.Transpose().Mul3(m).Mul3(matrix), axes.Mul(turn).Normalize()
	}
	return m.Diag(), axes
}
