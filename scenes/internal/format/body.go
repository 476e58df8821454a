package format

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/scenes/internal/decode"
)

// Body is one entry of bodies. A Craft has the same keys.
type Body struct {
	decode.Source
	Name string `key:"name,required" doc:"Unique among bodies and crafts, with no dot."`
	From string `key:"from" doc:"A file of these same keys to start from: maps merge, lists replace."`
	// Shape is not required here because a craft has a default.
	Shape     Shape   `key:"shape" doc:"A body needs one; a craft's is a box of 2 x 0.6 x 4 m."`
	Mass      float64 `key:"mass" above:"0" doc:"In kilograms. With it a body is dynamic, without it static; a craft's is 200."`
	Kinematic bool    `key:"kinematic" default:"false" doc:"The body moves as told, whatever is in the way."`
	Placement
	Friction     float64     `key:"friction" default:"0.5" min:"0" doc:"A contact uses the geometric mean of its two."`
	Restitution  float64     `key:"restitution" default:"0" min:"0" max:"1" doc:"A contact uses the greater of its two."`
	Surface      string      `key:"surface" doc:"A name for a drive's surface rules."`
	Liquid       bool        `key:"liquid" default:"false" doc:"Collides with nothing; only hover rays see it."`
	Sensor       bool        `key:"sensor" default:"false" doc:"Reports what enters and leaves, however fast; never a contact."`
	Sleep        bool        `key:"sleep" default:"true" doc:"Whether it may leave the solver while at rest."`
	CenterOfMass *mgl64.Vec3 `key:"center_of_mass" doc:"In the shape's frame; by default the shape's own."`
	Attracts     Attracts    `key:"attracts" doc:"Makes it a planet."`
	Force        mgl64.Vec3  `key:"force" doc:"A constant force in newtons, in world axes."`
	Moves        []Move      `key:"moves" doc:"Commands for a kinematic body."`
	Zone         *Zone       `key:"zone" doc:"A box that carries what is inside it along with the body."`
	Repeat       *Repeat     `key:"repeat" doc:"Copies from position on, named NAME-0 upward, x fastest, then y."`
	Color        string      `key:"color" doc:"\"#rrggbb\", for the picture only."`
}

// Placement is where a body is and how it moves.
type Placement struct {
	Position Position   `key:"position" doc:"Of the shape's origin, in metres."`
	Rotation Rotation   `key:"rotation" doc:"By default none."`
	Velocity mgl64.Vec3 `key:"velocity" doc:"Of the centre of mass, in m/s."`
	Spin     mgl64.Vec3 `key:"spin" doc:"In degrees a second, right-handed."`
	In       string     `key:"in" doc:"Another body: position, rotation, velocity and spin are then relative to it, in its axes."`
}

// Position is a point, or a node of a body's glTF file.
type Position struct {
	Point mgl64.Vec3    `or:""`
	Node  *NodePosition `or:""`
}

// NodePosition names a spawn point.
type NodePosition struct {
	decode.Source
	Body  string `key:"body,required" doc:"A body whose shape comes from a glTF file."`
	Name  string `key:"node,required" doc:"A node of that file."`
	Align bool   `key:"align" default:"false" doc:"Take the node's rotation too; rotation is then relative to it."`
}

// Rotation is three angles or a quaternion.
type Rotation struct {
	decode.Source
	Yaw        float64     `key:"yaw" default:"0" doc:"Degrees to the right; applied first."`
	Pitch      float64     `key:"pitch" default:"0" doc:"Degrees nose up, about the body's own axis; applied second."`
	Roll       float64     `key:"roll" default:"0" doc:"Degrees right side down, about the body's own axis; applied last."`
	Quaternion *[4]float64 `key:"quaternion" doc:"In place of the angles."`
}

// Attracts makes a body a planet.
type Attracts struct {
	Gravity float64 `key:"gravity,required" min:"0" doc:"The pull in m/s² at radius; by the inverse square beyond."`
	Radius  float64 `key:"radius,required" above:"0" doc:"In metres from its centre."`
}

// Move commands a kinematic body.
type Move struct {
	decode.Source
	At           float64     `key:"at" default:"0" min:"0" doc:"When, in seconds. Each other key holds until changed."`
	Velocity     *mgl64.Vec3 `key:"velocity" doc:"In m/s, in world axes."`
	Acceleration *mgl64.Vec3 `key:"acceleration" doc:"In m/s², in world axes."`
	Spin         *mgl64.Vec3 `key:"spin" doc:"In degrees a second, in world axes."`
}

// Zone is a box fixed to a carrier.
type Zone struct {
	decode.Source
	Size       mgl64.Vec3 `key:"size,required" above:"0" doc:"Full sizes, in metres."`
	Offset     mgl64.Vec3 `key:"offset" default:"[0, 0, 0]" doc:"Of its centre from the carrier's origin."`
	Margin     float64    `key:"margin" default:"0.5" min:"0" doc:"How far outside a body must be to leave, in metres."`
	Gravity    *float64   `key:"gravity" min:"0" doc:"Replaces the world's, along the carrier's down axis, in m/s²."`
	AirDensity *float64   `key:"air_density" min:"0" max:"1000" doc:"Replaces the world's."`
}

// Repeat lays copies out on a grid.
type Repeat struct {
	decode.Source
	Count   [3]int     `key:"count,required" min:"1" doc:"Copies along each axis."`
	Spacing mgl64.Vec3 `key:"spacing,required" doc:"Metres between them."`
}
