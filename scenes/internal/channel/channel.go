// Package channel declares what can be measured of a body, and reads it in a
// scene's units.
package channel

import (
	"fmt"
	"strings"

	"github.com/hoverkit/hoverkit/internal/suggest"
)

// Scope says which bodies have a field. Each scope has the fields of those before it.
type Scope uint8

// The scopes.
const (
	OfBody Scope = iota
	OfCraft
	OfAutopilot
)

// Field is the part of a channel's name after the dot.
type Field struct {
	Name      string
	Scope     Scope
	Unit, Doc string
	read      func(*Subject) float64
}

// Audited reports whether the field needs every substep to be audited, which is slow.
func (f *Field) Audited() bool { return f.Name == "tunnels" || f.Name == "snags" }

// Split parts NAME.FIELD.
func Split(name string) (body, field string, err error) {
	body, field, ok := strings.Cut(name, ".")
	if !ok || body == "" {
		return "", "", fmt.Errorf("%.60q is not a channel; write NAME.FIELD, such as bike.speed", name)
	}
	return body, field, nil
}

// Find gives a field of a body that has some scope.
func Find(body string, scope Scope, name string) (*Field, error) {
	var names []string
	for i := range Fields {
		switch field := &Fields[i]; {
		case field.Name != name:
			if field.Scope <= scope {
				names = append(names, field.Name)
			}
		case field.Scope <= scope:
			return field, nil
		case field.Scope == OfCraft:
			return nil, fmt.Errorf("only crafts have %s, and %q is a plain body; list it under crafts", name, body)
		default:
			return nil, fmt.Errorf("only crafts with an autopilot have %s; give %q one", name, body)
		}
	}
	return nil, fmt.Errorf("there is no channel %.60q; %s", name, suggest.Remedy(name, names))
}
