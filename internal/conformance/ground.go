package conformance

import (
	"math"

	"github.com/hoverkit/hoverkit/physics"
)

// relief gives the height of the ground.
type relief func(x, z float64) float64

func level(_, _ float64) float64 { return 0 }

func hills(x, z float64) float64 { return 0.8*math.Sin(0.4*x)*math.Cos(0.3*z) + 0.2*math.Sin(1.3*x+z) }

// grid is a square of cells, centred on the origin.
func grid(cells int, width float64, height relief) (def physics.MeshDef) {
	side := uint32(cells + 1)
	for i := range side * side {
		column, row := i%side, i/side
		x, z := width*(float64(column)/float64(cells)-0.5), width*(float64(row)/float64(cells)-0.5)
		def.Vertices = append(def.Vertices, vec{x, height(x, z), z})
		if column < side-1 && row < side-1 {
			def.Triangles = append(def.Triangles, [3]uint32{i, i + side, i + side + 1}, [3]uint32{i, i + side + 1, i + 1})
		}
	}
	return def
}

func heightfield(cells int, width float64, height relief) *physics.Heightfield {
	def := physics.HeightfieldDef{Columns: cells + 1, Rows: cells + 1, Width: width, Depth: width}
	for _, vertex := range grid(cells, width, height).Vertices {
		def.Heights = append(def.Heights, vertex.Y())
	}
	return must(physics.NewHeightfield(def))
}

// mesh is a grid with its inner vertices out of line and its triangles wound both ways.
func (t *trial) mesh(cells int, width float64, height relief) *physics.Mesh {
	def := grid(cells, width, level)
	shift := 0.2 * width / float64(cells)
	for i, v := range def.Vertices {
		if max(math.Abs(v.X()), math.Abs(v.Z())) < width/2-shift {
			v = v.Add(t.point(shift))
		}
		def.Vertices[i] = vec{v.X(), height(v.X(), v.Z()), v.Z()}
	}
	for i, corners := range def.Triangles {
		if t.IntN(2) == 0 {
			def.Triangles[i] = [3]uint32{corners[0], corners[2], corners[1]}
		}
	}
	return must(physics.NewMesh(def))
}

// sheet is a mesh or a heightfield.
func (t *trial) sheet(cells int, width float64, height relief) physics.Shape {
	if t.has(Heightfields) && t.IntN(2) == 0 {
		return heightfield(cells, width, height)
	}
	return t.mesh(cells, width, height)
}

// groundKind is one way to make flat ground.
type groundKind string

const (
	planeGround groundKind = "plane"
	boxGround   groundKind = "box"
	meshGround  groundKind = "mesh"
	fieldGround groundKind = "heightfield"
)

var groundKinds = []groundKind{planeGround, boxGround, meshGround, fieldGround}

// ground is static, with its top at y = 0. A box is a thin slab.
func (t *trial) ground(kind groundKind, cells int, width float64) physics.BodyDef {
	switch kind {
	case boxGround:
		thickness := t.scale("ground thickness", 0.02, 0.5)
		return physics.Static(physics.Box{Size: vec{width, thickness, width}}).At(vec{0, -thickness / 2, 0})
	case meshGround:
		return physics.Static(t.mesh(cells, width, level))
	case fieldGround:
		t.need(Heightfields)
		return physics.Static(heightfield(cells, width, level))
	default:
		return flatFloor()
	}
}

func (t *trial) anyGround(width float64) physics.BodyDef {
	kind := oneOf(t, groundKinds...)
	if kind == fieldGround && !t.has(Heightfields) {
		kind = meshGround
	}
	t.notef("%s ground", kind)
	return t.ground(kind, 16, width)
}

// standing lowers or raises a body until its lowest point is at a height.
func standing(def physics.BodyDef, height float64) physics.BodyDef {
	def.Position[1] += height - solidOf(def.Shape, def.Pose()).lowest()
	return def
}
