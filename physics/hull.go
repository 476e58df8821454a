package physics

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/convex"
	"github.com/hoverkit/hoverkit/internal/engine"
)

// Hull is the smallest convex solid around some points.
type Hull struct {
	built
	points    []mgl64.Vec3 // as given: a snapshot must rebuild the very same hull
	triangles [][3]uint32
}

// NewHull wraps points, in metres, which it copies. They must not all lie in one
// plane. Detail under 1/100,000 of the hull's size may be dropped.
func NewHull(points []mgl64.Vec3) (*Hull, error) {
	if err := checkPoints(points); err != nil {
		return nil, fmt.Errorf("hull: %w", err)
	}
	wrapped, err := convex.Hull(points)
	if err != nil {
		return nil, fmt.Errorf("hull: %w", err)
	}
	geometry := &engine.Shape{Kind: engine.Hull, Vertices: wrapped.Corners}
	geometry.Min, geometry.Max = boundsOf(wrapped.Corners)
	if err := checkSize("its size", geometry.Max.Sub(geometry.Min).Len()); err != nil {
		return nil, fmt.Errorf("hull: %w", err)
	}
	for _, face := range wrapped.Faces {
		geometry.FaceSizes = append(geometry.FaceSizes, uint32(len(face)))
		geometry.FaceCorners = append(geometry.FaceCorners, face...)
	}
	hull := &Hull{points: slices.Clone(points)}
	hull.triangles = slices.DeleteFunc(wrapped.Triangles, func(t [3]uint32) bool { return !hasArea(cornersOf(points, t)) })
	hull.built = newBuilt(hull, geometry, polyhedron(points, hull.triangles))
	return hull, nil
}

// NumTriangles is the number of triangles that cover the hull.
func (h *Hull) NumTriangles() int { return len(h.triangles) }

// Triangle gives the corners of triangle i, which must be in range, in the
// shape's frame and anticlockwise from outside.
func (h *Hull) Triangle(i int) [3]mgl64.Vec3 { return cornersOf(h.points, h.triangles[i]) }

func cornersOf(vertices []mgl64.Vec3, triangle [3]uint32) [3]mgl64.Vec3 {
	return [3]mgl64.Vec3{vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]]}
}
