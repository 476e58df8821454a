package physics

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// Child is one piece of a Compound.
type Child struct {
	Shape Shape // a Box, Sphere, Capsule, Cylinder, *Hull or *Compound
	Pose  Pose  // in the compound's frame
}

// Compound is a rigid group of convex pieces of one density: a concave shape that
// can be dynamic. Where pieces overlap, their mass counts twice.
type Compound struct {
	built
	children []Child
}

const maxChildren = 1 << 16

// NewCompound copies children, putting the pieces of any nested compound in its
// place. There may be 65,536 pieces in all.
func NewCompound(children []Child) (*Compound, error) {
	if len(children) == 0 {
		return nil, errors.New("compound: it has no children")
	}
	compound, geometry := &Compound{}, &engine.Shape{Kind: engine.Compound}
	for i, child := range children {
		if err := compound.add(geometry, child); err != nil {
			return nil, fmt.Errorf("compound: child %d: %w", i, err)
		}
	}
	var extremes []mgl64.Vec3
	var pieces []solid
	for i, child := range compound.children {
		extremes = appendExtremes(extremes, geometry.Children[i].Shape, child.Pose)
		pieces = append(pieces, child.Shape.solid().placed(child.Pose))
	}
	geometry.Min, geometry.Max = boundsOf(extremes)
	compound.built = newBuilt(compound, geometry, union(pieces))
	return compound, nil
}

func (c *Compound) add(geometry *engine.Shape, child Child) error {
	form, shapeErr := formOf(child.Shape)
	pose, poseErr := child.Pose.checked()
	if err := cmp.Or(shapeErr, poseErr, checkVector("Position", pose.Position, maxSize)); err != nil {
		return err
	}
	if nested, ok := child.Shape.(*Compound); ok {
		for _, piece := range nested.children {
			if err := c.add(geometry, Child{piece.Shape, pose.Mul(piece.Pose)}); err != nil {
				return err
			}
		}
		return nil
	}
	if child.Shape.solid().volume == 0 {
		return errors.New("a plane, mesh or heightfield cannot be part of a compound; use hulls, or a body of its own")
	}
	if len(c.children) == maxChildren {
		return fmt.Errorf("the limit is %d pieces", maxChildren)
	}
	c.children = append(c.children, Child{child.Shape, pose})
	geometry.Children = append(geometry.Children, engine.Child{Shape: form, Pose: engine.Pose(pose)})
	return nil
}

// appendExtremes adds a placed convex piece's farthest points along each axis.
func appendExtremes(points []mgl64.Vec3, piece *engine.Shape, pose Pose) []mgl64.Vec3 {
	for _, axis := range []mgl64.Vec3{Right, Up, Forward} {
		local := pose.Rotation.Conjugate().Rotate(axis)
		points = append(points, pose.Transform(support(piece, local)), pose.Transform(support(piece, local.Mul(-1))))
	}
	return points
}

// support is a convex piece's farthest point along a unit direction.
func support(piece *engine.Shape, direction mgl64.Vec3) mgl64.Vec3 {
	corner, radius := piece.Max, piece.Max[0]
	for axis, along := range direction {
		if along < 0 {
			corner[axis] = piece.Min[axis]
		}
	}
	switch piece.Kind {
	case engine.Box:
		return corner
	case engine.Sphere, engine.Capsule:
		return direction.Mul(radius).Add(Up.Mul(corner[1] * (1 - radius/piece.Max[1])))
	case engine.Cylinder:
		outward := mgl64.Vec3{direction[0], 0, direction[2]}
		return outward.Mul(radius / max(outward.Len(), 1e-12)).Add(Up.Mul(corner[1]))
	default:
		return slices.MaxFunc(piece.Vertices, func(a, b mgl64.Vec3) int {
			return cmp.Compare(a.Dot(direction), b.Dot(direction))
		})
	}
}

// Children returns a copy of the convex pieces. The Part of a Hit or Contact on a
// compound is an index into them.
func (c *Compound) Children() []Child { return slices.Clone(c.children) }
