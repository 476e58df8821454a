package scenes

import (
	"fmt"
	"math"
	"reflect"

	"github.com/hoverkit/hoverkit/scenes/internal/decode"
)

// Divergence reports two runs that should have given the same bits and did not.
type Divergence struct {
	Between string // which two runs, in words
	Tick    int64  // the first at which they differ
	// Body and Field name the first number that differs, such as "Velocity.y", and
	// Want and Got are its values. A recording holds only hashes, and cannot tell.
	Body, Field string
	Want, Got   float64
}

func (d *Divergence) Error() string {
	text := fmt.Sprintf("%s, first at tick %d", d.Between, d.Tick)
	if d.Body != "" {
		text += fmt.Sprintf(": body %q, field %s is %v, not %v", d.Body, d.Field, d.Got, d.Want)
	}
	return text
}

// compare finds what differs between two runs of one scene whose hashes differ.
func compare(want, got *Run, between string) *Divergence {
	d := &Divergence{Between: between, Tick: got.Tick()}
	for i, b := range want.bodies {
		others := got.bodies[i].fields()
		for j, field := range b.fields() {
			if math.Float64bits(field.Value) != math.Float64bits(others[j].Value) {
				d.Body, d.Field, d.Want, d.Got = b.name, field.Name, field.Value, others[j].Value
				return d
			}
		}
	}
	return d
}

// fields lists every number of a body's state and of its drive's.
func (b *Body) fields() []Reading {
	state, _ := b.run.World().State(b.id) // a checked run removes no body
	fields := flatten(nil, "", reflect.ValueOf(state))
	if craft := b.Craft(); craft != nil {
		fields = flatten(fields, "Drive", reflect.ValueOf(craft.DriveState()))
	}
	return fields
}

func flatten(fields []Reading, name string, v reflect.Value) []Reading {
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			fields = flatten(fields, decode.Join(name, v.Type().Field(i).Name), v.Field(i))
		}
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			if v.Len() == 3 {
				fields = flatten(fields, name+"."+"xyz"[i:i+1], v.Index(i))
			} else {
				fields = flatten(fields, fmt.Sprintf("%s.%d", name, i), v.Index(i))
			}
		}
	case v.Kind() == reflect.Bool && v.Bool():
		fields = append(fields, Reading{name, 1})
	case v.Kind() == reflect.Bool:
		fields = append(fields, Reading{name, 0})
	default:
		fields = append(fields, Reading{name, v.Convert(reflect.TypeFor[float64]()).Float()})
	}
	return fields
}
