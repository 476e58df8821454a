// Package format declares every key of a scene file, in the file's own units.
// A key's check, default, suggestion, schema entry and line in docs/scenes.md all
// follow from its tags; see package decode.
package format

import (
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/scenes/internal/decode"
)

// Scene is the top level of a file.
type Scene struct {
	decode.Source
	Version     int        `key:"version" default:"1" min:"1" doc:"The format's version. Defaults and presets change only with it."`
	Description string     `key:"description" blank:"ok" doc:"What the scene shows."`
	From        string     `key:"from" doc:"A scene file to start from: maps merge, lists replace."`
	Duration    float64    `key:"duration" default:"10" min:"0" doc:"How long a run lasts, in seconds."`
	Rate        float64    `key:"rate" default:"120" min:"1" max:"100000" doc:"Substeps a second."`
	Gravity     mgl64.Vec3 `key:"gravity" default:"[0, -9.81, 0]" min:"-1e8" max:"1e8" doc:"In m/s²."`
	AirDensity  float64    `key:"air_density" default:"1" min:"0" max:"1000" doc:"Scales aerodynamic lift."`
	Seed        int64      `key:"seed" default:"0" doc:"Chooses the gusts."`
	Iterations  int        `key:"iterations" min:"1" max:"10000" doc:"The solver's effort; by default the engine's own."`
	Bodies      []Body     `key:"bodies" doc:"Everything solid, liquid or sensing that has no drive."`
	Joints      []Joint    `key:"joints" doc:"Joints between bodies, or to the world."`
	Crafts      []Craft    `key:"crafts" doc:"Dynamic bodies with a hover and flight drive."`
	Volumes     []Volume   `key:"volumes" doc:"Boxes of wind, lift or other gravity, and boost pads."`
	Expect      []Expect   `key:"expect" doc:"What must hold for the scene to pass."`
}

// Version is the newest version of the format.
const Version = 1

// Type describes Scene. It is shared: never change it.
var Type = sync.OnceValue(func() *decode.Type {
	t := decode.TypeOf[Scene]()
	t.Open = true
	t.Field("crafts").Type.Item.Field("preset").Type.Choices = hoverdrive.PresetNames()
	event := t.Field("expect").Type.Item.Field("event").Type
	for _, kind := range hoverdrive.EventKinds() {
		event.Choices = append(event.Choices, kind.String())
	}
	return t
})

// Joint joins two bodies.
type Joint struct {
	decode.Source
	Name    string      `key:"name" doc:"For overrides to pick it by."`
	Type    string      `key:"type,required" choices:"fixed ball hinge slider distance" doc:"Which motions stay free."`
	A       string      `key:"a,required" doc:"A body or craft."`
	B       string      `key:"b" doc:"Another; without it, the world."`
	Anchor  *mgl64.Vec3 `key:"anchor" doc:"Where they are joined, in the world; by default a's origin. For distance it is the end on b, by default b's origin."`
	AnchorA *mgl64.Vec3 `key:"anchor_a" doc:"For distance, the end on a, in the world; by default a's origin."`
	Axis    mgl64.Vec3  `key:"axis" doc:"In the world. Hinges, sliders and ball joints with limits need it."`
	Limits  *Limits     `key:"limits" doc:"Degrees for a hinge and metres for a slider, from the start; the swing of a ball joint; the length of a distance joint."`
	Motor   Motor       `key:"motor" doc:"Drives a hinge or a slider."`
	Collide bool        `key:"collide" default:"false" doc:"Whether a and b still collide."`
}

// Limits are a joint's, in either form.
type Limits struct {
	Pair  *[2]float64 `or:""`
	Named Span        `or:""`
}

// Span is a joint's limits by name.
type Span struct {
	Min float64 `key:"min" default:"0" doc:"The lower limit."`
	Max float64 `key:"max" default:"0" doc:"The upper limit."`
}

// Motor drives a joint.
type Motor struct {
	decode.Source
	Speed    float64 `key:"speed,required" doc:"Of a against b, in degrees or metres a second."`
	MaxForce float64 `key:"max_force" default:"1e9" min:"0" doc:"In newton metres or newtons."`
}

// Volume is a box of influence.
type Volume struct {
	decode.Source
	Name         string     `key:"name" doc:"For events and overrides to pick it by."`
	Size         mgl64.Vec3 `key:"size,required" above:"0" doc:"Full sizes, in metres."`
	Position     Position   `key:"position" doc:"Of its centre."`
	Rotation     Rotation   `key:"rotation" doc:"As for a body."`
	Wind         mgl64.Vec3 `key:"wind" doc:"An acceleration in the volume's axes, in m/s²."`
	Gust         float64    `key:"gust" default:"0" min:"0" doc:"The wind varies between 1 - gust and 1 + gust times."`
	GustRate     float64    `key:"gust_rate" default:"0.5" min:"0" doc:"About how many times a second it does so."`
	Lift         float64    `key:"lift" default:"0" doc:"An acceleration against gravity, in m/s²."`
	GravityScale float64    `key:"gravity_scale" default:"1" doc:"Multiplies gravity."`
	Kick         mgl64.Vec3 `key:"kick" doc:"A velocity in the volume's axes, added once on entering."`
	Falloff      float64    `key:"falloff" default:"0" min:"0" doc:"The influence fades over this many metres before each face."`
	AllBodies    bool       `key:"all_bodies" default:"false" doc:"Act on every dynamic body, not only on crafts."`
}
