package physics

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/internal/wire"
)

// A shape's bytes are its kind and then the arguments of its constructor, so that
// reading one validates it.

func (b Box) appendTo(data []byte) []byte { return wire.Append(wire.Append(data, engine.Box), b) }

func (s Sphere) appendTo(data []byte) []byte { return wire.Append(wire.Append(data, engine.Sphere), s) }

func (c Capsule) appendTo(data []byte) []byte {
	return wire.Append(wire.Append(data, engine.Capsule), c)
}

func (c Cylinder) appendTo(data []byte) []byte {
	return wire.Append(wire.Append(data, engine.Cylinder), c)
}

func (p Plane) appendTo(data []byte) []byte { return wire.Append(wire.Append(data, engine.Plane), p) }

func (h *Hull) appendTo(data []byte) []byte {
	return wire.AppendSlice(wire.Append(data, engine.Hull), h.points)
}

func (m *Mesh) appendTo(data []byte) []byte {
	data = wire.AppendSlice(wire.Append(data, engine.Mesh), m.geometry.Vertices)
	data = wire.AppendSlice(data, m.geometry.Triangles)
	data = wire.AppendSlice(data, m.geometry.TriangleSurfaces)
	return appendList(data, m.surfaces, wire.AppendString)
}

func (h *Heightfield) appendTo(data []byte) []byte {
	g := h.geometry
	data = wire.Append(wire.Append(data, engine.Heightfield), [2]int32{g.Columns, g.Rows})
	return wire.AppendSlice(wire.Append(data, g.Max), g.Heights)
}

func (c *Compound) appendTo(data []byte) []byte {
	return appendList(wire.Append(data, engine.Compound), c.children, func(data []byte, child Child) []byte {
		return wire.Append(child.Shape.appendTo(data), child.Pose)
	})
}

func readShape(r *wire.Reader) Shape {
	kind := wire.Read[engine.ShapeKind](r)
	if kind != engine.Compound {
		return readPiece(r, kind)
	}
	compound, err := NewCompound(readList(r, func(r *wire.Reader) Child {
		return Child{readPiece(r, wire.Read[engine.ShapeKind](r)), wire.Read[Pose](r)}
	}))
	r.Fail(err)
	return compound
}

func readPiece(r *wire.Reader, kind engine.ShapeKind) (shape Shape) {
	var err error
	switch kind {
	case engine.Box:
		shape = wire.Read[Box](r)
	case engine.Sphere:
		shape = wire.Read[Sphere](r)
	case engine.Capsule:
		shape = wire.Read[Capsule](r)
	case engine.Cylinder:
		shape = wire.Read[Cylinder](r)
	case engine.Plane:
		shape = wire.Read[Plane](r)
	case engine.Hull:
		shape, err = NewHull(wire.ReadSlice[mgl64.Vec3](r))
	case engine.Mesh:
		shape, err = NewMesh(MeshDef{
			Vertices: wire.ReadSlice[mgl64.Vec3](r), Triangles: wire.ReadSlice[[3]uint32](r),
			TriangleSurfaces: wire.ReadSlice[uint16](r), Surfaces: readList(r, (*wire.Reader).Text),
		})
	case engine.Heightfield:
		grid, half := wire.Read[[2]int32](r), wire.Read[mgl64.Vec3](r)
		shape, err = NewHeightfield(HeightfieldDef{
			Columns: int(grid[0]), Rows: int(grid[1]), Width: 2 * half[0], Depth: 2 * half[2], Heights: wire.ReadSlice[float64](r),
		})
	default:
		err = errors.New("a shape is of no known kind")
	}
	r.Fail(err)
	return shape
}

func appendList[T any](data []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	data = wire.AppendCount(data, len(items))
	for _, item := range items {
		data = appendItem(data, item)
	}
	return data
}

func readList[T any](r *wire.Reader, readItem func(*wire.Reader) T) (items []T) {
	for count := r.Count(1); count > 0 && r.Err() == nil; count-- {
		items = append(items, readItem(r))
	}
	return items
}
