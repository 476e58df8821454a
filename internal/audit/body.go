package audit

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// body is a body's motion through one step.
type body struct {
	id                      physics.BodyID
	live, tangible, dynamic bool
	layers, ignores         uint32
	shape                   physics.Shape
	pieces                  []physics.Child // a convex or compound shape's
	centres                 []mgl64.Vec3    // of the pieces
	pivot                   mgl64.Vec3      // the centre of mass, in the shape's frame
	core                    mgl64.Vec3      // a point well inside, in the shape's frame
	radius                  float64         // of a ball about the pivot that holds the shape

	before, after physics.Pose
	from, to      mgl64.Vec3 // the pivot in the world
	turned        float64    // rad
}

func (b *body) begin(world *physics.World, id physics.BodyID) {
	def, _ := world.BodyDef(id) // it is live
	mass, _ := world.MassProperties(id)
	if b.shape != def.Shape || b.pivot != mass.CenterOfMass {
		b.shape, b.pivot, b.pieces = def.Shape, mass.CenterOfMass, piecesOf(def.Shape)
		b.findCentres()
		low, high := b.shape.Bounds()
		b.radius = math.Inf(1)
		if _, endless := b.shape.(physics.Plane); !endless {
			b.radius = high.Sub(low).Len()/2 + between(low, high, 0.5).Sub(b.pivot).Len()
		}
	}
	b.id, b.live, b.before = id, true, def.Pose()
	b.tangible, b.dynamic = !def.Sensor && !def.Liquid, def.Motion == physics.MotionDynamic
	b.layers, b.ignores = def.Layers, def.Ignores
}

func (b *body) end(world *physics.World) {
	if b.live = b.live && world.HasBody(b.id); !b.live {
		return
	}
	state, _ := world.State(b.id) // it is live
	b.after, b.turned = state.Pose(), 0
	b.from, b.to = b.before.Transform(b.pivot), b.after.Transform(b.pivot)
	if b.after.Rotation != b.before.Rotation {
		b.turned = 2 * math.Acos(min(math.Abs(b.before.Rotation.Dot(b.after.Rotation)), 1))
	}
}

// at moves the centre of mass in a line and turns the shortest way about it.
func (b *body) at(fraction float64) physics.Pose {
	switch {
	case fraction == 0 || b.before == b.after:
		return b.before
	case fraction == 1:
		return b.after
	}
	end := b.after.Rotation
	if end.Dot(b.before.Rotation) < 0 {
		end = end.Scale(-1)
	}
	rotation := mgl64.QuatSlerp(b.before.Rotation, end, fraction).Normalize()
	return physics.Pose{Position: between(b.from, b.to, fraction).Sub(rotation.Rotate(b.pivot)), Rotation: rotation}
}

// local takes a point of the world into a pose's frame.
func local(pose physics.Pose, point mgl64.Vec3) mgl64.Vec3 {
	return pose.Rotation.Conjugate().Rotate(point.Sub(pose.Position))
}

func piecesOf(shape physics.Shape) []physics.Child {
	switch shape := shape.(type) {
	case *physics.Compound:
		return shape.Children()
	case *physics.Mesh, *physics.Heightfield:
		return nil
	default:
		return []physics.Child{{Shape: shape, Pose: physics.Pose{Rotation: mgl64.QuatIdent()}}}
	}
}

func centreOf(piece physics.Child) mgl64.Vec3 {
	if _, isHull := piece.Shape.(*physics.Hull); !isHull {
		return piece.Pose.Position
	}
	mass, _ := physics.MassOf(piece.Shape, 1) // a hull has volume
	return piece.Pose.Transform(mass.CenterOfMass)
}

// findCentres takes for the core the centre of the biggest piece. The centre of mass
// would not do: a ring's is in its hole, where a pole may rightly pass.
func (b *body) findCentres() {
	low, high := b.shape.Bounds()
	b.centres, b.core = b.centres[:0], between(low, high, 0.5)
	var biggest float64
	for i, piece := range b.pieces {
		b.centres = append(b.centres, centreOf(piece))
		low, high := piece.Shape.Bounds()
		if size := high.Sub(low); size[0]*size[1]*size[2] > biggest {
			biggest, b.core = size[0]*size[1]*size[2], b.centres[i]
		}
	}
}
