// Package decode fills tagged structs from trees. The tags declare each key once;
// checks, suggestions, overrides, the JSON Schema and the docs all follow from them.
//
//	key      the name in a file; with ",required" it must be there
//	default  a YAML value
//	doc      one line for editors and the reference
//	min, above, max   bounds on a number, or on each number of a list
//	blank    "ok" if the text may be left empty
//	choices  the words allowed, between spaces
//
// An embedded struct lends its keys. A struct whose fields are tagged "or" is a
// union: the first field whose form fits the value takes it.
package decode

import (
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/hoverkit/hoverkit/scenes/internal/tree"
)

// Kind is the form of a Type.
type Kind uint8

// The kinds of Type.
const (
	Bool Kind = iota
	Integer
	Number
	Text
	Vector // a fixed count of numbers
	List
	Dict   // keys of the user's choosing
	Record // declared keys
	Union
)

// Type says what a value may be.
type Type struct {
	Kind    Kind
	Name    string  // of a Record that comes from a struct
	Fields  []Field // of a Record; a Union's alternatives
	Item    *Type   // of a Vector, List or Dict
	Len     int     // of a Vector
	Range   Range   // of an Integer or Number
	Choices []string
	Blank   bool // a Text that may be left empty
	Open    bool // a Record that ignores "$schema" and keys that start with "x-"
}

// Range bounds a number.
type Range struct {
	Min, Max float64
	Above    bool // Min itself is excluded
}

// Unbounded admits every finite number.
var Unbounded = Range{Min: math.Inf(-1), Max: math.Inf(1)}

// Field is one key of a Record.
type Field struct {
	Key      string
	Doc      string
	Type     *Type
	Required bool
	Default  *tree.Node // nil for none
	index    []int      // in the struct; nil if the value is only checked
}

// Described is a struct whose keys are declared elsewhere. Its value is checked
// against that Type and left in the Source that the struct embeds.
type Described interface{ Describe() *Type }

// Field finds a key of a Record.
func (t *Type) Field(key string) *Field {
	for i := range t.Fields {
		if t.Fields[i].Key == key {
			return &t.Fields[i]
		}
	}
	return nil
}

// Keys lists the keys of a Record.
func (t *Type) Keys() []string {
	keys := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		keys[i] = field.Key
	}
	return keys
}

// TypeOf reads the tags of a struct. It panics on a malformed one.
func TypeOf[T any]() *Type {
	return types{}.of(reflect.TypeFor[T](), "")
}

// types holds the structs seen so far, which lets a type contain itself.
type types map[reflect.Type]*Type

func (seen types) of(t reflect.Type, tag reflect.StructTag) *Type {
	switch t.Kind() {
	case reflect.Pointer:
		return seen.of(t.Elem(), tag)
	case reflect.Bool:
		return &Type{Kind: Bool}
	case reflect.Int, reflect.Int64:
		return &Type{Kind: Integer, Range: rangeOf(tag)}
	case reflect.Float64:
		return &Type{Kind: Number, Range: rangeOf(tag)}
	case reflect.String:
		return &Type{Kind: Text, Choices: strings.Fields(tag.Get("choices")), Blank: tag.Get("blank") == "ok"}
	case reflect.Array:
		return &Type{Kind: Vector, Len: t.Len(), Item: seen.of(t.Elem(), tag)}
	case reflect.Slice:
		return &Type{Kind: List, Item: seen.of(t.Elem(), tag)}
	case reflect.Map:
		return &Type{Kind: Dict, Item: seen.of(t.Elem(), tag)}
	default:
		return seen.ofStruct(t)
	}
}

func (seen types) ofStruct(t reflect.Type) *Type {
	if known := seen[t]; known != nil {
		return known
	}
	if described, ok := reflect.Zero(t).Interface().(Described); ok {
		seen[t] = described.Describe()
		return seen[t]
	}
	record := &Type{Kind: Record, Name: t.Name()}
	seen[t] = record
	for _, f := range reflect.VisibleFields(t) {
		key, isKey := f.Tag.Lookup("key")
		if _, isAlternative := f.Tag.Lookup("or"); isAlternative {
			record.Kind = Union
		} else if !isKey {
			continue
		}
		field := Field{Doc: f.Tag.Get("doc"), Type: seen.of(f.Type, f.Tag), index: f.Index}
		field.Key, field.Required = strings.CutSuffix(key, ",required")
		if text, ok := f.Tag.Lookup("default"); ok {
			field.Default = tree.Parse("default", []byte(text), &tree.Problems{})
		}
		record.Fields = append(record.Fields, field)
	}
	return record
}

func rangeOf(tag reflect.StructTag) Range {
	read := func(name string, into *float64) bool {
		text, ok := tag.Lookup(name)
		if !ok {
			return false
		}
		var err error
		if *into, err = strconv.ParseFloat(text, 64); err != nil {
			panic(err)
		}
		return true
	}
	r := Unbounded
	read("min", &r.Min)
	read("max", &r.Max)
	r.Above = read("above", &r.Min)
	return r
}
