package decode

import (
	"math"

	"github.com/hoverkit/hoverkit/scenes/internal/tree"
)

type object = map[string]any

// Schema describes a Record as a JSON Schema of draft 7, which editors read best.
func Schema(root *Type) map[string]any {
	definitions := schemas{}
	schema := definitions.record(root)
	schema["$schema"] = "http://json-schema.org/draft-07/schema#"
	schema["definitions"] = definitions
	return schema
}

// schemas holds the named Records, which are defined once and referred to.
type schemas map[string]object

func (s schemas) of(t *Type) object {
	switch t.Kind {
	case Bool:
		return object{"type": "boolean"}
	case Integer:
		return t.Range.schema("integer")
	case Number:
		return t.Range.schema("number")
	case Text:
		if len(t.Choices) > 0 {
			return object{"enum": t.Choices}
		}
		return object{"type": "string"}
	case Vector:
		return object{"type": "array", "items": s.of(t.Item), "minItems": t.Len, "maxItems": t.Len}
	case List:
		return object{"type": "array", "items": s.of(t.Item)}
	case Dict:
		return object{"type": "object", "additionalProperties": s.of(t.Item)}
	case Record:
		return s.reference(t)
	default:
		alternatives := make([]object, len(t.Fields))
		for i, alternative := range t.Fields {
			alternatives[i] = s.of(alternative.Type)
		}
		return object{"anyOf": alternatives}
	}
}

func (s schemas) reference(t *Type) object {
	if t.Name == "" {
		return s.record(t)
	}
	if _, started := s[t.Name]; !started {
		s[t.Name] = nil
		s[t.Name] = s.record(t)
	}
	// Draft 7 ignores the siblings of a $ref, and a description would be one.
	return object{"allOf": []object{{"$ref": "#/definitions/" + t.Name}}}
}

func (s schemas) record(t *Type) object {
	properties := object{}
	schema := object{"type": "object", "properties": properties, "additionalProperties": false}
	var required []string
	for _, field := range t.Fields {
		property := s.of(field.Type)
		property["description"] = field.Doc
		if field.Default != nil {
			property["default"] = plainValue(field.Default)
		}
		if field.Required {
			required = append(required, field.Key)
		}
		properties[field.Key] = property
	}
	if required != nil && t.Field("from") != nil { // another file may hold them
		schema["anyOf"] = []object{{"required": required}, {"required": []string{"from"}}}
	} else if required != nil {
		schema["required"] = required
	}
	if t.Open {
		schema["patternProperties"] = object{`^(x-|\$schema$)`: object{}}
	}
	return schema
}

func (r Range) schema(kind string) object {
	schema := object{"type": kind}
	if r.Above {
		schema["exclusiveMinimum"] = r.Min
	} else if !math.IsInf(r.Min, 0) {
		schema["minimum"] = r.Min
	}
	if !math.IsInf(r.Max, 0) {
		schema["maximum"] = r.Max
	}
	return schema
}

// plainValue converts a default, which is never a map.
func plainValue(n *tree.Node) any {
	switch n.Kind {
	case tree.Bool:
		return Flag(n)
	case tree.Number:
		return n.Number
	case tree.List:
		items := make([]any, len(n.Items))
		for i, item := range n.Items {
			items[i] = plainValue(item)
		}
		return items
	default:
		return n.Text
	}
}
