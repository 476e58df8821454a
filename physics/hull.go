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
	corners, faces, err := convex.Hull(points)
	if err != nil {
		return nil, fmt.Errorf("hull: %w", err)
	}
	geometry := &engine.Shape{Kind: engine.Hull, Vertices: corners}
	geometry.Min, geometry.Max = boundsOf(corners)
	if err := checkSize("its size", geometry.Max.Sub(geometry.Min).Len()); err != nil {
		return nil, fmt.Errorf("hull: %w", err)
	}
	hull := &Hull{points: slices.Clone(points)}
	for _, face := range faces {
		geometry.FaceSizes = append(geometry.FaceSizes, uint32(len(face)))
		geometry.FaceCorners = append(geometry.FaceCorners, face...)
		for i := 2; i < len(face); i++ {
			hull.triangles = append(hull.triangles, [3]uint32{face[0], face[i-1], face[i]})
		}
	}
	hull.built = newBuilt(hull, geometry, polyhedron(corners, hull.triangles))
	return hull, nil
}

// NumTriangles is the number of triangles that cover the hull.
func (h *Hull) NumTriangles() int { return len(h.triangles) }

// Triangle gives the corners of triangle i, which must be in range, in the
// shape's frame and anticlockwise from outside.
func (h *Hull) Triangle(i int) [3]mgl64.Vec3 { return cornersOf(h.geometry.Vertices, h.triangles[i]) }

func cornersOf(vertices []mgl64.Vec3, triangle [3]uint32) [3]mgl64.Vec3 {
	return [3]mgl64.Vec3{vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]]}
}
