package format

import "github.com/hoverkit/hoverkit/scenes/internal/decode"

// Expect is one expectation, on a channel or on events.
type Expect struct {
	decode.Source
	Name   string   `key:"name" doc:"A label for results and overrides."`
	Value  string   `key:"value" doc:"A channel, NAME.FIELD."`
	At     *float64 `key:"at" min:"0" doc:"One time, in seconds: the nearest substep."`
	From   float64  `key:"from" default:"0" min:"0" doc:"The start of a window in which every substep must comply."`
	To     *float64 `key:"to" min:"0" doc:"Its end; by default the run's."`
	Take   string   `key:"take" choices:"max min mean" doc:"Reduces the window to one number first."`
	Min    *float64 `key:"min" doc:"The least that passes."`
	Max    *float64 `key:"max" doc:"The most that passes."`
	Near   *Near    `key:"near" doc:"A number, another channel, or the same channel of an earlier run."`
	Within *float64 `key:"within" min:"0" doc:"How far from near still passes."`
	Event  string   `key:"event" doc:"In place of value: counts such events in the window."`
	Of     string   `key:"of" doc:"Only the events of this craft or body."`
	With   string   `key:"with" doc:"Only those with this sensor, carrier, volume or other body."`
	Count  *int     `key:"count" min:"0" doc:"Exactly this many events. Without it, min or max: at least one."`
}

// Subjects are the forms of an Expect.
var Subjects = Forms{
	"value": {"name", "at", "from", "to", "take", "min", "max", "near", "within"},
	"event": {"name", "at", "from", "to", "of", "with", "count", "min", "max"},
}

// Near is what a value is compared with.
type Near struct {
	Number  *float64   `or:""`
	Channel string     `or:""`
	Trace   *NearTrace `or:""`
}

// NearTrace names an earlier run.
type NearTrace struct {
	decode.Source
	File string `key:"trace,required" doc:"A CSV trace, which hoverkit test --update writes."`
}
