package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/mesh"
)

type inspectCommand struct {
	File    string    `arg:"" help:"An OBJ, STL, glTF or GLB model; a PNG, TIFF or .r16 heightmap; or a CSV track."`
	JSON    bool      `help:"Print the description as one JSON object."`
	Scale   float64   `default:"1" help:"Metres in one of a model's units."`
	Up      string    `placeholder:"AXIS" help:"A model's own up axis; y by default."`
	Forward string    `placeholder:"AXIS" help:"A model's own forward axis; -z by default, or y where z is up."`
	Size    []float64 `placeholder:"X,Y,Z" help:"A heightmap's size in metres; by default a metre between samples, and 1 m at white."`
	Wall    float64   `default:"2" help:"The height of a track's walls in metres; 0 for none."`
}

func (*inspectCommand) Help() string {
	return `Examples:

	hoverkit inspect level.glb
	hoverkit inspect hull.stl --scale 0.001 --up z --json
	hoverkit inspect island.png --size 2000,300,2000
	hoverkit inspect circuit.csv`
}

// inspection is in metres, and describes the shape that a scene would get.
type inspection struct {
	File      string     `json:"file"`
	Kind      string     `json:"kind"`
	Triangles int        `json:"triangles"`
	Area      float64    `json:"area"`
	Min       mgl64.Vec3 `json:"min"`
	Max       mgl64.Vec3 `json:"max"`
	Surfaces  []string   `json:"surfaces"`
	Warnings  []string   `json:"warnings"`

	Pieces    []string        `json:"pieces,omitempty"`
	Nodes     []inspectedNode `json:"nodes,omitempty"`
	Polylines int             `json:"polylines,omitempty"`
	Heightmap *inspectedGrid  `json:"heightmap,omitempty"`
	Track     *inspectedTrack `json:"track,omitempty"`
}

type inspectedNode struct {
	Name     string     `json:"name"`
	Position mgl64.Vec3 `json:"position"`
}

type inspectedGrid struct {
	Columns int `json:"columns"`
	Rows    int `json:"rows"`
	Bits    int `json:"bits"`
}

type inspectedTrack struct {
	Points    int     `json:"points"`
	Length    float64 `json:"length"`
	Narrowest float64 `json:"min_width"`
	Widest    float64 `json:"max_width"`
	Banking   float64 `json:"max_banking"` // degrees
}

func (c *inspectCommand) Run(a *app) (err error) {
	found := &inspection{File: c.File, Surfaces: []string{}, Warnings: []string{}}
	switch mesh.KindOf(c.File) {
	case mesh.KindModel:
		err = c.inspectModel(found)
	case mesh.KindHeightmap:
		err = c.inspectHeightmap(found)
	case mesh.KindTrack:
		err = c.inspectTrack(found)
	default:
		err = fmt.Errorf("%s: inspect reads models (.obj .stl .gltf .glb), heightmaps (.png .tif .tiff .r16) and tracks (.csv .tsv .txt)", c.File)
	}
	if err != nil {
		return err
	}
	for _, warning := range found.Warnings {
		fmt.Fprintln(a.stderr, "warning:", warning)
	}
	if c.JSON {
		return a.printJSON(found)
	}
	return found.print(a.stdout)
}

func (c *inspectCommand) inspectModel(found *inspection) error {
	if !(c.Scale > 0) {
		return fmt.Errorf("--scale is %g; it must be positive", c.Scale)
	}
	model, err := mesh.LoadModel(c.File, mesh.ModelOptions{Scale: c.Scale, Up: c.Up, Forward: c.Forward})
	if err != nil {
		return err
	}
	shape, err := model.Mesh()
	if err != nil {
		return err
	}
	found.Kind, found.Pieces, found.Polylines = "mesh", model.Pieces(), len(model.Polylines())
	found.measure(shape)
	for _, node := range model.Nodes() {
		found.Nodes = append(found.Nodes, inspectedNode{node.Name, node.Pose.Position})
	}
	if c.Scale == 1 {
		found.checkModelUnits()
	}
	return nil
}

func (c *inspectCommand) inspectHeightmap(found *inspection) error {
	if len(c.Size) != 0 && len(c.Size) != 3 {
		return fmt.Errorf("--size has %d numbers; give X,Y,Z", len(c.Size))
	}
	heightmap, err := mesh.LoadHeightmap(c.File)
	if err != nil {
		return err
	}
	columns, rows := heightmap.Grid()
	size := mgl64.Vec3{float64(columns - 1), 1, float64(rows - 1)}
	copy(size[:], c.Size)
	shape, err := heightmap.Heightfield(size)
	if err != nil {
		return err
	}
	found.Kind, found.Heightmap = "heightmap", &inspectedGrid{columns, rows, heightmap.Bits()}
	found.measure(shape)
	return nil
}

func (c *inspectCommand) inspectTrack(found *inspection) error {
	track, err := mesh.LoadTrack(c.File)
	if err != nil {
		return err
	}
	points := track.Points()
	line := &inspectedTrack{Points: len(points), Length: track.Length(), Narrowest: math.Inf(1)}
	found.Kind, found.Track, found.Min, found.Max = "track", line, points[0].Position, points[0].Position
	for _, point := range points {
		line.Narrowest, line.Widest = min(line.Narrowest, point.Right+point.Left), max(line.Widest, point.Right+point.Left)
		line.Banking = max(line.Banking, math.Abs(mgl64.RadToDeg(point.Bank)))
		for axis, value := range point.Position {
			found.Min[axis], found.Max[axis] = min(found.Min[axis], value), max(found.Max[axis], value)
		}
	}
	found.checkTrack(points)
	if line.Widest == 0 { // only a line to follow
		return nil
	}
	shape, err := track.Mesh(c.Wall)
	if err == nil {
		found.measure(shape)
	}
	return err
}

// triangleSheet is a mesh or a heightfield.
type triangleSheet interface {
	Bounds() (low, high mgl64.Vec3)
	NumTriangles() int
	Triangle(i int) [3]mgl64.Vec3
}

func (found *inspection) measure(shape triangleSheet) {
	found.Min, found.Max = shape.Bounds()
	found.Triangles = shape.NumTriangles()
	named, hasSurfaces := shape.(interface{ Surface(i int) string })
	seen := map[string]bool{"": true}
	for i := range found.Triangles {
		corners := shape.Triangle(i)
		found.Area += corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Len() / 2
		if hasSurfaces && !seen[named.Surface(i)] {
			seen[named.Surface(i)], found.Surfaces = true, append(found.Surfaces, named.Surface(i))
		}
	}
	slices.Sort(found.Surfaces)
}
