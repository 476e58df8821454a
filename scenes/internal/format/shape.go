package format

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/scenes/internal/decode"
)

// Shape has exactly one of the ShapeKinds.
type Shape struct {
	decode.Source
	Box         mgl64.Vec3 `key:"box" above:"0" doc:"Full sizes, in metres."`
	Sphere      float64    `key:"sphere" above:"0" doc:"The radius."`
	Capsule     Round      `key:"capsule" doc:"Along Y."`
	Cylinder    Round      `key:"cylinder" doc:"Along Y."`
	Plane       mgl64.Vec3 `key:"plane" doc:"The normal of an endless plane through the body's position; never dynamic."`
	Hull        Hull       `key:"hull" doc:"The convex hull of a mesh file or of a list of points."`
	Hulls       string     `key:"hulls" doc:"A mesh file, with one convex piece for each OBJ object or glTF node."`
	Mesh        string     `key:"mesh" doc:"OBJ, STL, glTF or GLB triangles, solid from both sides; never dynamic. Materials become surfaces."`
	Heightfield string     `key:"heightfield" doc:"A grey PNG or TIFF, or a square .r16: centred in x and z, first row at -z, first column at -x."`
	Track       string     `key:"track" doc:"A closed road from a file with its centre line."`
	Compound    []Child    `key:"compound" doc:"Convex pieces of one density."`

	Size mgl64.Vec3 `key:"size" above:"0" doc:"Of a heightfield, in metres: black is 0 and white is y."`
	Wall float64    `key:"wall" default:"2" min:"0" doc:"The height of a track's walls; 0 for none."`
	Axes
}

// Forms are rival keys, of which a map has exactly one, each with the other keys
// that go with it.
type Forms map[string][]string

// ShapeKinds are the forms of a Shape.
var ShapeKinds = Forms{
	"box": nil, "sphere": nil, "capsule": nil, "cylinder": nil, "plane": nil, "compound": nil,
	"hull": axesKeys, "hulls": axesKeys, "mesh": axesKeys, "heightfield": {"size"}, "track": {"wall"},
}

var axesKeys = []string{"scale", "up", "forward"}

// Axes say how a mesh file was drawn.
type Axes struct {
	Scale   float64 `key:"scale" default:"1" above:"0" doc:"Metres for each unit of a mesh file."`
	Up      string  `key:"up" default:"y" choices:"x y z -x -y -z" doc:"The mesh file's own up axis."`
	Forward string  `key:"forward" choices:"x y z -x -y -z" doc:"Its forward axis: by default -z, or y where z is up."`
}

// Round is a capsule or a cylinder.
type Round struct {
	Radius float64 `key:"radius,required" above:"0" doc:"In metres."`
	Height float64 `key:"height,required" above:"0" doc:"The whole length."`
}

// Hull is a file or points.
type Hull struct {
	File   string       `or:""`
	Points []mgl64.Vec3 `or:""`
}

// Child is a piece of a compound.
type Child struct {
	decode.Source
	Shape    Shape      `key:"shape,required" doc:"Any that can be dynamic."`
	Position mgl64.Vec3 `key:"position" doc:"In the compound's frame."`
	Rotation Rotation   `key:"rotation" doc:"In the compound's frame."`
}
