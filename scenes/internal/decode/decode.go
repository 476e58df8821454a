package decode

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hoverkit/hoverkit/internal/suggest"
	"github.com/hoverkit/hoverkit/scenes/internal/tree"
)

// Into fills the struct that target points to, whose Type is t, and reports every
// problem on the way.
func Into(target any, t *Type, n *tree.Node, problems *tree.Problems) {
	d := decoder{problems: problems}
	d.value(reflect.ValueOf(target).Elem(), t, n, "")
}

// decoder's methods take the zero reflect.Value where a value is only checked.
type decoder struct {
	problems *tree.Problems
	faults   int // unlike problems, this counts each use of a faulty alias
}

func (d *decoder) fault(at tree.Place, path, format string, args ...any) {
	d.faults++
	d.problems.Add(at, path, format, args...)
}

func (d *decoder) value(v reflect.Value, t *Type, n *tree.Node, path string) {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	before := d.faults
	switch {
	case !t.fits(n):
		d.fault(n.Place, path, "%s", misfit(t, n))
	case t.Kind == Record:
		d.record(v, t, n, path)
	case t.Kind == Union:
		alternative := t.alternative(n)
		d.value(alternative.in(v), alternative.Type, n, path)
	case t.Kind == Dict:
		d.dict(v, t, n, path)
	case t.Kind == List, t.Kind == Vector:
		d.list(v, t, n, path)
	default:
		d.scalar(v, t, n, path)
	}
	if v.Kind() == reflect.Struct {
		if s, ok := v.Addr().Interface().(sourced); ok {
			*s.source() = Source{Node: n, Path: path, Broken: d.faults > before}
		}
	}
}

func (f *Field) in(v reflect.Value) reflect.Value {
	if f.index == nil || !v.IsValid() {
		return reflect.Value{}
	}
	return v.FieldByIndex(f.index)
}

// flags has the older spellings too, which mean nothing else where a flag is due.
var flags = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

// Flag reads a value that has been checked to be a Bool.
func Flag(n *tree.Node) bool { return flags[strings.ToLower(n.Text)] }

// fits reports whether n has the right form, whatever is inside it.
func (t *Type) fits(n *tree.Node) bool {
	switch t.Kind {
	case Bool:
		_, ok := flags[strings.ToLower(n.Text)]
		return ok
	case Integer, Number:
		return n.Kind == tree.Number
	case Text:
		return (t.Blank || n.Kind != tree.Null) && n.Kind < tree.List
	case Vector:
		return n.Kind == tree.List && len(n.Items) == t.Len
	case List:
		return n.Kind == tree.List || n.Kind == tree.Null
	case Dict, Record:
		return n.Kind == tree.Map || n.Kind == tree.Null
	default:
		return n.Kind != tree.Null && t.alternative(n) != nil
	}
}

func (t *Type) alternative(n *tree.Node) *Field {
	for i := range t.Fields {
		if t.Fields[i].Type.fits(n) {
			return &t.Fields[i]
		}
	}
	return nil
}

var (
	commaNumber = regexp.MustCompile(`^[-+]?[0-9]+,[0-9]+$`)
	unitNumber  = regexp.MustCompile(`^[-+]?[0-9]`)
)

func misfit(t *Type, n *tree.Node) string {
	if advice := remedy(t, n); advice != "" {
		return fmt.Sprintf("expected %s, found %s; %s", t.Form(), n.Describe(), advice)
	}
	return fmt.Sprintf("%s does not fit here; give %s", n.Describe(), t.Form())
}

func remedy(t *Type, n *tree.Node) string {
	numeric := t.Kind == Number || t.Kind == Integer
	switch {
	case n.Kind == tree.Null:
		return "give it a value or remove the key"
	case numeric && commaNumber.MatchString(n.Text):
		return "write decimals with a point, and thousands with no separator"
	case numeric && tree.Scalar(n.Text, n.Place).Kind == tree.Number:
		return "remove the quotes"
	case numeric && unitNumber.MatchString(n.Text):
		return "write the number alone, in metres, kilograms, seconds or degrees"
	case t.Kind == List && n.Kind == tree.Map:
		return `start each item with "- "`
	}
	return ""
}

func (d *decoder) scalar(v reflect.Value, t *Type, n *tree.Node, path string) {
	switch {
	case len(t.Choices) > 0 && !slices.Contains(t.Choices, n.Text):
		d.fault(n.Place, path, "%s is not known; %s", n.Describe(), suggest.Remedy(n.Text, t.Choices))
	case t.Kind != Integer && t.Kind != Number:
		setWord(v, n)
	case math.IsNaN(n.Number) || math.IsInf(n.Number, 0):
		d.fault(n.Place, path, "%s is not finite; give %s", n.Describe(), t.Form())
	case !t.Range.holds(n.Number):
		d.fault(n.Place, path, "%s is outside the limits; give %s", n.Describe(), t.Form())
	case t.Kind == Integer && (n.Number != math.Trunc(n.Number) || math.Abs(n.Number) >= 1<<63):
		d.fault(n.Place, path, "%s is not a whole number of 64 bits; give %s", n.Describe(), t.Form())
	case v.CanInt():
		whole, err := strconv.ParseInt(n.Text, 10, 64) // keeps the digits that a float would drop
		if err != nil {
			whole = int64(n.Number)
		}
		v.SetInt(whole)
	case v.CanFloat():
		v.SetFloat(n.Number)
	}
}

func setWord(v reflect.Value, n *tree.Node) {
	if v.Kind() == reflect.Bool {
		v.SetBool(Flag(n))
	} else if v.IsValid() && n.Kind != tree.Null {
		v.SetString(n.Text)
	}
}

func (d *decoder) list(v reflect.Value, t *Type, n *tree.Node, path string) {
	if v.Kind() == reflect.Slice {
		v.Set(reflect.MakeSlice(v.Type(), len(n.Items), len(n.Items)))
	}
	for i, item := range n.Items {
		var into reflect.Value
		if v.IsValid() {
			into = v.Index(i)
		}
		if t.Kind == Vector {
			d.value(into, t.Item, item, path)
		} else {
			d.value(into, t.Item, item, Join(path, ItemName(item, i)))
		}
	}
}

// ItemName is how a path picks an item of a list: by its name if it has one.
func ItemName(item *tree.Node, index int) string {
	if name := item.Get("name"); name != nil && name.Text != "" {
		return name.Text
	}
	return strconv.Itoa(index)
}

func (d *decoder) dict(v reflect.Value, t *Type, n *tree.Node, path string) {
	if v.IsValid() {
		v.Set(reflect.MakeMapWithSize(v.Type(), len(n.Entries)))
	}
	for _, entry := range n.Entries {
		var into reflect.Value
		if v.IsValid() {
			into = reflect.New(v.Type().Elem()).Elem()
		}
		d.value(into, t.Item, entry.Value, Join(path, entry.Key))
		if v.IsValid() {
			v.SetMapIndex(reflect.ValueOf(entry.Key), into)
		}
	}
}

func (d *decoder) record(v reflect.Value, t *Type, n *tree.Node, path string) {
	for i := range t.Fields {
		if field := &t.Fields[i]; field.Default != nil && field.index != nil {
			d.value(field.in(v), field.Type, field.Default, "")
		}
	}
	var meant []string // keys that were misspelt, and so are not missing too
	for _, entry := range n.Entries {
		switch field := t.Field(entry.Key); {
		case field != nil:
			d.value(field.in(v), field.Type, entry.Value, Join(path, entry.Key))
		case d.problems.Full():
			d.fault(entry.Place, path, "unknown key")
		case !t.Open || entry.Key != "$schema" && !strings.HasPrefix(entry.Key, "x-"):
			d.fault(entry.Place, Join(path, entry.Key), "unknown key %.60q; %s", entry.Key, keyRemedy(t, entry))
			meant = append(meant, suggest.Nearest(entry.Key, t.Keys()))
		}
	}
	for _, field := range t.Fields {
		if field.Required && n.Get(field.Key) == nil && !slices.Contains(meant, field.Key) {
			d.fault(n.Place, path, "the key %q is missing; add it, as %s", field.Key, field.Type.Form())
		}
	}
}

func keyRemedy(t *Type, entry tree.Entry) string {
	switch bare := entry.Value.Kind == tree.Null; {
	case strings.HasPrefix(entry.Key, "//"), strings.HasPrefix(entry.Key, "/*"):
		return "comments start with #, not // or /*"
	case bare && strings.Contains(entry.Key, ":"):
		return "put a space after the colon"
	case bare && unitNumber.MatchString(entry.Key):
		return "a comma ends the value before it, so write decimals with a point and vectors in [brackets]"
	}
	return suggest.Remedy(entry.Key, t.Keys())
}
