package format

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/scenes/internal/decode"
)

// Craft is a body with a drive.
type Craft struct {
	Body
	Preset    string                `key:"preset" doc:"Settings to start from. It may be written inside drive instead."`
	Drive     Drive                 `key:"drive" doc:"The drive's settings, over those of the preset."`
	Mode      string                `key:"mode" choices:"hover flight off" doc:"The mode at the start; by default hover."`
	Sockets   map[string]mgl64.Vec3 `key:"sockets" doc:"Named offsets, for hover points. The nodes of a glTF model or shape are sockets too."`
	Model     *Model                `key:"model" doc:"A mesh file for the picture."`
	Inputs    []Input               `key:"inputs" doc:"A script of inputs and commands."`
	Autopilot *Autopilot            `key:"autopilot" doc:"Steers in place of the script's axes and buttons; its commands still apply."`
}

// Model is a craft's picture.
type Model struct {
	decode.Source
	File string `key:"file,required" doc:"OBJ, STL, glTF or GLB."`
	Axes
}

// Input is one line of a craft's script.
type Input struct {
	decode.Source
	At       float64  `key:"at" default:"0" min:"0" doc:"When, in seconds. Axes and buttons hold until changed."`
	Throttle *float64 `key:"throttle" doc:"Forward; like each axis, clamped to -1 to 1."`
	Strafe   *float64 `key:"strafe" doc:"Right."`
	Turn     *float64 `key:"turn" doc:"Right."`
	Lift     *float64 `key:"lift" doc:"Up."`
	Pitch    *float64 `key:"pitch" doc:"Nose up."`
	Roll     *float64 `key:"roll" doc:"Right side down."`
	Boost    *bool    `key:"boost" doc:"A button."`
	Drift    *bool    `key:"drift" doc:"A button."`
	Brake    *bool    `key:"brake" doc:"The air brake's button."`
	Buttons  *int64   `key:"buttons" min:"0" max:"4294967295" doc:"The game's own 32 buttons, as bits."`

	Mode      string     `key:"mode" choices:"hover flight off toggle" doc:"Command: change the mode."`
	Height    *float64   `key:"height" doc:"Command: set the target height, in metres."`
	AddEnergy float64    `key:"add_energy" doc:"Command: add to the boost pool."`
	Gear      *Gear      `key:"gear" doc:"Command: lower (down, true) or raise the gear."`
	Impulse   mgl64.Vec3 `key:"impulse" doc:"Command: an impulse in N s, in world axes."`
	Reset     *Reset     `key:"reset" doc:"Command: respawn there or, if true, as at the start."`
}

// Gear is a position of the landing gear, in either form.
type Gear struct {
	Down bool   `or:""`
	Word string `or:"" choices:"up down"`
}

// Reset is a respawn.
type Reset struct {
	AtStart bool     `or:""`
	To      *Respawn `or:""`
}

// Respawn is where a reset puts a craft.
type Respawn struct {
	decode.Source
	Placement
}

// Autopilot has exactly one of the Routes.
type Autopilot struct {
	decode.Source
	Follow    string     `key:"follow" doc:"A body with a track shape, to lap."`
	Line      string     `key:"line" doc:"A track file or an OBJ polyline, to lap over any ground."`
	Waypoints []Waypoint `key:"waypoints" doc:"Points to drive or fly through."`
	Speed     float64    `key:"speed" above:"0" doc:"The most it will do, in m/s; by default what the craft allows."`
	Offset    float64    `key:"offset" default:"0" doc:"Metres to the right of the line."`
	Start     *float64   `key:"start" doc:"Where a craft with no position starts, in metres along the line; by default 10 m behind the craft before it."`
	Loop      bool       `key:"loop" default:"false" doc:"Go round the waypoints again."`
	Radius    float64    `key:"radius" default:"2" above:"0" doc:"How near a waypoint counts as passing it, in metres."`
	In        string     `key:"in" doc:"A body whose frame the waypoints are in."`
}

// Routes are the forms of an Autopilot.
var Routes = Forms{
	"follow":    {"speed", "offset", "start"},
	"line":      {"speed", "offset", "start"},
	"waypoints": {"speed", "loop", "radius", "in"},
}

// Waypoint is a point, alone or with orders.
type Waypoint struct {
	Point mgl64.Vec3 `or:""`
	Stop  *Stop      `or:""`
}

// Stop is a waypoint with orders.
type Stop struct {
	Position mgl64.Vec3 `key:"position,required" doc:"In metres."`
	Speed    float64    `key:"speed" above:"0" doc:"The most on the way there, in m/s."`
	Wait     float64    `key:"wait" default:"0" min:"0" doc:"Seconds to stay."`
	Dock     bool       `key:"dock" default:"false" doc:"Land on the gear there."`
}
