package viewer

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
)

// maxTerrainSide thins a larger heightfield for the picture.
const maxTerrainSide = 1025

// shape is geometry as the page takes it.
type shape struct {
	Kind string `json:"kind"`
	// Size is that of a box or of a round shape's bounds, or a plane's normal.
	Size     mgl64.Vec3 `json:"size,omitzero"`
	Center   mgl64.Vec3 `json:"center,omitzero"` // that a sheet's corners are measured from
	Sheets   []*sheet   `json:"sheets,omitempty"`
	Children []child    `json:"children,omitempty"`
	Columns  int        `json:"columns,omitempty"`
	Grid     floats     `json:"grid,omitempty"` // a heightfield's vertices, row after row
	// Line is a road's: for each point, its position and its widths to the right and left.
	Line floats `json:"line,omitempty"`
}

// sheet is the triangles of one surface.
type sheet struct {
	Surface string `json:"surface"`
	Corners floats `json:"corners"`
	Paint   floats `json:"paint,omitempty"` // of a road; see [road.paint]
}

type child struct {
	Shape int  `json:"shape"`
	Pose  pose `json:"pose"`
}

// floats are little-endian float32s, which JSON holds in base 64.
type floats []byte

func (f *floats) add(values ...float64) {
	for _, value := range values {
		*f = binary.LittleEndian.AppendUint32(*f, math.Float32bits(float32(value)))
	}
}

// shapeTable sends each shape once, however many bodies have it.
type shapeTable struct {
	list  []*shape
	index map[any]int
}

func newShapeTable() *shapeTable { return &shapeTable{list: []*shape{}, index: map[any]int{}} }

func (t *shapeTable) add(s physics.Shape, track *mesh.Track) int {
	if i, found := t.index[s]; found {
		return i
	}
	converted := t.convert(s, track)
	t.index[s], t.list = len(t.list), append(t.list, converted)
	return t.index[s]
}

// addModel gives nil if there are no triangles to draw.
func (t *shapeTable) addModel(model *mesh.Model) *int {
	if model == nil {
		return nil
	}
	i, found := t.index[model]
	if !found {
		triangles, err := model.Mesh()
		if err != nil {
			return nil
		}
		i = t.add(triangles, nil)
		t.index[model] = i
	}
	return &i
}

func (t *shapeTable) convert(s physics.Shape, track *mesh.Track) *shape {
	low, high := s.Bounds()
	size, center := high.Sub(low), low.Add(high).Mul(0.5)
	switch s := s.(type) {
	case physics.Plane:
		return &shape{Kind: "plane", Size: s.Normal}
	case physics.Sphere:
		return &shape{Kind: "sphere", Size: size}
	case physics.Capsule:
		return &shape{Kind: "capsule", Size: size}
	case physics.Cylinder:
		return &shape{Kind: "cylinder", Size: size}
	case *physics.Hull:
		return &shape{Kind: "hull", Sheets: sheetsOf(s, func(int) string { return "" }, mgl64.Vec3{}, nil)}
	case *physics.Mesh:
		if track != nil {
			road := newRoad(track)
			return &shape{Kind: "road", Center: center, Sheets: sheetsOf(s, s.Surface, center, road), Line: road.line(center)}
		}
		return &shape{Kind: "mesh", Center: center, Sheets: sheetsOf(s, s.Surface, center, nil)}
	case *physics.Heightfield:
		return terrainOf(s)
	case *physics.Compound:
		compound := &shape{Kind: "compound"}
		for _, piece := range s.Children() {
			compound.Children = append(compound.Children, child{t.add(piece.Shape, nil), poseOf(piece.Pose)})
		}
		return compound
	}
	return &shape{Kind: "box", Size: size}
}

type triangles interface {
	NumTriangles() int
	Triangle(int) [3]mgl64.Vec3
}

func sheetsOf(all triangles, surface func(int) string, center mgl64.Vec3, road *road) (sheets []*sheet) {
	bySurface := map[string]*sheet{}
	for i := range all.NumTriangles() {
		name, corners := surface(i), all.Triangle(i)
		if bySurface[name] == nil {
			bySurface[name] = &sheet{Surface: name}
			sheets = append(sheets, bySurface[name])
		}
		for _, corner := range corners {
			corner = corner.Sub(center)
			bySurface[name].Corners.add(corner[:]...)
		}
		if road != nil {
			for _, paint := range road.paint(corners, name == mesh.WallSurface) {
				bySurface[name].Paint.add(paint[:]...)
			}
		}
	}
	return sheets
}

func terrainOf(field *physics.Heightfield) *shape {
	columns, rows := field.Grid()
	across := thin(columns)
	terrain := &shape{Kind: "heightfield", Columns: len(across)}
	for _, row := range thin(rows) {
		for _, column := range across {
			vertex := field.Vertex(column, row)
			terrain.Grid.add(vertex[:]...)
		}
	}
	return terrain
}

// thin picks evenly from so many samples, with the first and the last.
func thin(samples int) []int {
	picked := make([]int, maxTerrainSide)
	for i := range picked {
		picked[i] = i * (samples - 1) / (maxTerrainSide - 1)
	}
	return slices.Compact(picked)
}
