package engine

import "github.com/go-gl/mathgl/mgl64"

// ShapeKind says which fields of a Shape count.
type ShapeKind uint32

// The kinds of shape. Planes, meshes and heightfields are never dynamic.
const (
	Box ShapeKind = iota
	Sphere
	Capsule  // along Y
	Cylinder // along Y
	Plane    // the solid half-space behind Normal, through the origin
	Hull
	Mesh
	Heightfield
	Compound
)

// Shape is immutable geometry at its true size, shared between worlds and
// goroutines.
type Shape struct {
	Kind ShapeKind
	// Min and Max bound every kind but Plane. They are all there is to a Box,
	// Sphere, Capsule or Cylinder: Max holds the half sizes, caps included.
	Min, Max mgl64.Vec3
	Normal   mgl64.Vec3 // a Plane's, of unit length

	// Vertices are a Hull's corners or a Mesh's distinct points.
	Vertices []mgl64.Vec3
	// A Hull's faces are convex polygons, anticlockwise from outside. Each takes
	// the next FaceSizes[i] entries of FaceCorners, which index Vertices.
	FaceSizes, FaceCorners []uint32

	// Triangles are a Mesh's. Each has area; their winding means nothing.
	Triangles [][3]uint32
	// TriangleSurfaces is empty, or indexes Surfaces for each triangle. Where it
	// is empty or gives 0, the body's own surface applies.
	TriangleSurfaces []uint16
	Surfaces         []SurfaceID

	// Heights are a Heightfield's, in metres, row after row. The grid spans Min
	// to Max, with columns along X and rows along Z. Like a mesh, it is a sheet.
	// The cell at column c and row r holds parts 2(r(Columns-1)+c) and the next:
	// (c,r) (c,r+1) (c+1,r+1), and (c,r) (c+1,r+1) (c+1,r).
	Heights       []float64
	Columns, Rows int32

	// Children are a Compound's, each a Box, Sphere, Capsule, Cylinder or Hull.
	Children []Child
}

// Child is one convex piece of a Compound.
type Child struct {
	Shape *Shape
	Pose  Pose
}
