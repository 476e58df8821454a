package mesh

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// ErrNoTriangles is the cause when a shape is asked of a model that holds only
// lines, points or nodes.
var ErrNoTriangles = errors.New("the file has no triangles")

// Model is the welded geometry of an OBJ, STL, glTF or GLB file, in metres. Each
// call that makes a shape makes a new one, so keep the shape to share it.
type Model struct {
	name      string
	vertices  []mgl64.Vec3
	triangles [][3]uint32
	surfaceOf []uint16 // for each triangle, an index into surfaces
	surfaces  []string // the first is ""
	runs      []run
	nodes     []Node
	polylines []Polyline
}

// run gives a piece the triangles from first up to the next run's. An OBJ group
// can be opened again, so a piece may have several.
type run struct {
	piece int
	name  string
	first int
}

// Node is a named node of a glTF file: a socket or a spawn point.
type Node struct {
	Name string
	// Pose is in the model's frame, without scale. A node that is not turned in the
	// file is not turned here, whatever Up and Forward are.
	Pose physics.Pose
}

// Polyline is a chain of OBJ line elements, joined where they share an end.
type Polyline struct {
	Name   string       // of its object or group
	Points []mgl64.Vec3 // in the model's frame, m; a closed one does not repeat its first
	Closed bool
}

// LoadModel is ReadModel for a path on disk.
func LoadModel(path string, options ModelOptions) (*Model, error) {
	return ReadModel(disk{}, filepath.ToSlash(path), options)
}

// ReadModel reads the format that name's extension gives. The external buffers of
// a glTF file come from fsys too, relative to name.
func ReadModel(fsys fs.FS, name string, options ModelOptions) (*Model, error) {
	rotation, err := options.rotation()
	if err != nil {
		return nil, err
	}
	return withFile(fsys, name, maxFileBytes, func(file source) (*Model, error) {
		read, known := modelReaders[extension(name)]
		if !known {
			return nil, errors.New("a model must be an .obj, .stl, .gltf or .glb file; export it as one of those")
		}
		b := newBuilder(name)
		if err := read(file, b); err != nil {
			return nil, err
		}
		if err := b.convert(rotation, cmp.Or(options.Scale, 1)); err != nil {
			return nil, err
		}
		b.weld()
		return b.Model, nil
	})
}

var modelReaders = map[string]func(source, *builder) error{
	".obj": readOBJ, ".stl": readSTL, ".gltf": readGLTF, ".glb": readGLTF,
}

// Mesh makes a sheet of all the triangles, whose materials name its surfaces.
func (m *Model) Mesh() (*physics.Mesh, error) {
	return shapeOf(m, func() (*physics.Mesh, error) {
		def := physics.MeshDef{Vertices: m.vertices, Triangles: m.triangles}
		if len(m.surfaces) > 1 {
			def.Surfaces, def.TriangleSurfaces = m.surfaces, m.surfaceOf
		}
		return physics.NewMesh(def)
	})
}

// Hull wraps all the triangles in one convex solid.
func (m *Model) Hull() (*physics.Hull, error) {
	return shapeOf(m, func() (*physics.Hull, error) { return physics.NewHull(m.vertices) })
}

// Hulls wraps each OBJ object (or group, in a file without objects), STL solid or
// glTF node in a convex piece of its own, in the file's order.
func (m *Model) Hulls() (*physics.Compound, error) {
	return shapeOf(m, func() (*physics.Compound, error) {
		var children []physics.Child
		for i, piece := range m.pieces() {
			hull, err := physics.NewHull(piece.points)
			if err != nil {
				return nil, fmt.Errorf("piece %d (%q): %w", i+1, piece.name, err)
			}
			children = append(children, physics.Child{Shape: hull})
		}
		return physics.NewCompound(children)
	})
}

func shapeOf[S physics.Shape](m *Model, build func() (S, error)) (shape S, err error) {
	if err = ErrNoTriangles; len(m.triangles) > 0 {
		shape, err = build()
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", m.name, err)
	}
	return shape, err
}

type piece struct {
	name   string
	points []mgl64.Vec3
}

// pieces leaves out those with no triangles.
func (m *Model) pieces() []piece {
	var pieces []piece
	placeOf := map[int]int{}
	takenBy := make([]int32, len(m.vertices)) // the last piece to take each, from 1
	for i, run := range m.runs {
		end := len(m.triangles)
		if i+1 < len(m.runs) {
			end = m.runs[i+1].first
		}
		if run.first < end && placeOf[run.piece] == 0 {
			pieces = append(pieces, piece{name: run.name})
			placeOf[run.piece] = len(pieces)
		}
		place := placeOf[run.piece]
		for _, triangle := range m.triangles[run.first:end] {
			for _, vertex := range triangle {
				if takenBy[vertex] != int32(place) {
					takenBy[vertex] = int32(place)
					pieces[place-1].points = append(pieces[place-1].points, m.vertices[vertex])
				}
			}
		}
	}
	return pieces
}

// Pieces names the pieces that Hulls makes, in its order. A name may be empty.
func (m *Model) Pieces() []string {
	var names []string
	for _, piece := range m.pieces() {
		names = append(names, piece.name)
	}
	return names
}

// Nodes returns a copy of the named nodes, parents before their children.
func (m *Model) Nodes() []Node { return slices.Clone(m.nodes) }

// Node gives the pose of the one node of that name. The error for a missing node
// lists those that there are.
func (m *Model) Node(name string) (physics.Pose, error) {
	var found []Node
	var others []string
	for _, node := range m.nodes {
		if node.Name == name {
			found = append(found, node)
		} else if len(others) < 20 {
			others = append(others, node.Name)
		}
	}
	switch {
	case len(found) == 1:
		return found[0].Pose, nil
	case len(found) > 1:
		return physics.Pose{}, fmt.Errorf("%s: %d nodes are named %q; rename all but one", m.name, len(found), name)
	case len(others) == 0:
		return physics.Pose{}, fmt.Errorf("%s: no node is named %q; the file has no named glTF nodes", m.name, name)
	default:
		return physics.Pose{}, fmt.Errorf("%s: no node is named %q; its nodes include %q", m.name, name, others)
	}
}

// Polylines returns a copy of an OBJ file's lines, in the file's order.
func (m *Model) Polylines() []Polyline {
	lines := slices.Clone(m.polylines)
	for i := range lines {
		lines[i].Points = slices.Clone(lines[i].Points)
	}
	return lines
}
