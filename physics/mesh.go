package physics

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// MeshDef describes a Mesh.
type MeshDef struct {
	Vertices  []mgl64.Vec3 // m
	Triangles [][3]uint32  // indexes into Vertices, wound either way
	// TriangleSurfaces is empty, or has an index into Surfaces for each triangle.
	// A triangle with no name, or with "", has the surface of its body.
	TriangleSurfaces []uint16
	Surfaces         []string
}

// Mesh is a sheet of triangles, solid from both sides. It cannot be dynamic.
type Mesh struct {
	built
	surfaces []string
}

// NewMesh copies def, merging equal vertices and dropping triangles of no area.
func NewMesh(def MeshDef) (*Mesh, error) {
	if err := def.check(); err != nil {
		return nil, fmt.Errorf("mesh: %w", err)
	}
	geometry := def.welded()
	if len(geometry.Triangles) == 0 {
		return nil, errors.New("mesh: it has no triangles with any area")
	}
	geometry.Min, geometry.Max = boundsOf(geometry.Vertices)
	for _, name := range def.Surfaces {
		geometry.Surfaces = append(geometry.Surfaces, surfaceID(name))
	}
	mesh := &Mesh{surfaces: slices.Clone(def.Surfaces)}
	mesh.built = newBuilt(mesh, geometry, solid{})
	return mesh, nil
}

func (def MeshDef) check() error {
	if count := len(def.TriangleSurfaces); count != 0 && count != len(def.Triangles) {
		return fmt.Errorf("TriangleSurfaces has %d entries for %d triangles", count, len(def.Triangles))
	}
	for i, surface := range def.TriangleSurfaces {
		if int(surface) >= len(def.Surfaces) {
			return fmt.Errorf("triangle %d has surface %d, but there are %d Surfaces", i, surface, len(def.Surfaces))
		}
	}
	for i, triangle := range def.Triangles {
		if last := max(triangle[0], triangle[1], triangle[2]); uint64(last) >= uint64(len(def.Vertices)) {
			return fmt.Errorf("triangle %d uses vertex %d, but there are %d Vertices", i, last, len(def.Vertices))
		}
	}
	return checkPoints(def.Vertices)
}

// welded numbers vertices in order of first use, so welding twice changes nothing.
func (def MeshDef) welded() *engine.Shape {
	geometry := &engine.Shape{Kind: engine.Mesh, Triangles: make([][3]uint32, 0, len(def.Triangles))}
	byPlace := make(map[mgl64.Vec3]uint32, min(len(def.Vertices), len(def.Triangles)))
	byIndex := slices.Repeat([]uint32{math.MaxUint32}, len(def.Vertices))
	for i, triangle := range def.Triangles {
		if !hasArea(cornersOf(def.Vertices, triangle)) {
			continue
		}
		for corner, old := range triangle {
			if byIndex[old] == math.MaxUint32 {
				index, seen := byPlace[def.Vertices[old]]
				if !seen {
					index = uint32(len(geometry.Vertices))
					byPlace[def.Vertices[old]] = index
					geometry.Vertices = append(geometry.Vertices, def.Vertices[old])
				}
				byIndex[old] = index
			}
			triangle[corner] = byIndex[old]
		}
		geometry.Triangles = append(geometry.Triangles, triangle)
		if len(def.TriangleSurfaces) > 0 {
			geometry.TriangleSurfaces = append(geometry.TriangleSurfaces, def.TriangleSurfaces[i])
		}
	}
	return geometry
}

// hasArea is false where rounding alone would decide the triangle's normal.
func hasArea(corners [3]mgl64.Vec3) bool {
	a, b := corners[1].Sub(corners[0]), corners[2].Sub(corners[0])
	return a.Cross(b).Len() > max(1e-12*max(a.LenSqr(), b.LenSqr()), 1e-24)
}

// NumTriangles is the number of triangles that were kept.
func (m *Mesh) NumTriangles() int {
	if m.geometry == nil {
		return 0
	}
	return len(m.geometry.Triangles)
}

// Triangle gives the corners of triangle i, which must be in range, in the
// shape's frame. The Part of a Hit or Contact on a mesh is such an index.
func (m *Mesh) Triangle(i int) [3]mgl64.Vec3 {
	return cornersOf(m.geometry.Vertices, m.geometry.Triangles[i])
}

// Surface names the surface of triangle i, or is "" where that is the body's.
func (m *Mesh) Surface(i int) string {
	if m.geometry == nil || uint(i) >= uint(len(m.geometry.TriangleSurfaces)) {
		return ""
	}
	return m.surfaces[m.geometry.TriangleSurfaces[i]]
}

// surfaceID is the 64-bit FNV-1a hash of the name.
func surfaceID(name string) engine.SurfaceID {
	if name == "" {
		return 0
	}
	hash := uint64(hashStart)
	for i := range len(name) {
		hash = (hash ^ uint64(name[i])) * hashPrime
	}
	return engine.SurfaceID(hash)
}
