package decode

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hoverkit/hoverkit/internal/suggest"
	"github.com/hoverkit/hoverkit/scenes/internal/tree"
)

var brackets = strings.NewReplacer("[", ".", "]", "")

// Set gives a copy of root, whose Type is t, with the value at a path replaced. A
// null value removes the key. Whatever it has to create takes the value's Place.
func Set(root *tree.Node, t *Type, path string, value *tree.Node) (*tree.Node, error) {
	steps := strings.Split(brackets.Replace(path), ".")
	if len(steps) > tree.MaxDepth {
		return nil, fmt.Errorf("the path is past the limit of %d levels", tree.MaxDepth)
	}
	return setter{value}.set(root, nil, t, steps)
}

type setter struct{ value *tree.Node }

// set follows steps into n, which is nil if the file leaves it to fallback.
func (s setter) set(n, fallback *tree.Node, t *Type, steps []string) (*tree.Node, error) {
	if len(steps) == 0 {
		return s.value, nil
	}
	if n == nil || n.Kind == tree.Null {
		n = fallback
	}
	if t.Kind == Union {
		t = t.entered(n, steps[0])
	}
	if n == nil || !t.fits(n) {
		n = s.empty(t)
	}
	switch t.Kind {
	case Record:
		field := t.Field(steps[0])
		if field == nil {
			return nil, fmt.Errorf("unknown key %q; %s", steps[0], suggest.Remedy(steps[0], t.Keys()))
		}
		return s.setKey(n, field.Default, field.Type, steps)
	case Dict:
		return s.setKey(n, nil, t.Item, joinDottedKey(t.Item, steps))
	case Vector:
		i := t.component(steps[0])
		if i < 0 || len(steps) > 1 {
			return nil, fmt.Errorf("%s has no component %q; name one, or count from 0", t.Form(), strings.Join(steps, "."))
		}
		return n.WithItem(i, s.value), nil
	case List:
		return s.setItems(n, t.Item, steps)
	default:
		return nil, fmt.Errorf("%q is inside a value that is just %s; end the path before it", steps[0], t.Form())
	}
}

func (s setter) empty(t *Type) *tree.Node {
	n := &tree.Node{Place: s.value.Place, Kind: tree.Map}
	if t.Kind == Vector || t.Kind == List {
		n.Kind = tree.List
		n.Items = slices.Repeat([]*tree.Node{tree.Scalar("0", n.Place)}, t.Len)
	}
	return n
}

func (s setter) setKey(n, fallback *tree.Node, t *Type, steps []string) (*tree.Node, error) {
	key := steps[0]
	child, err := s.set(n.Get(key), fallback, t, steps[1:])
	switch {
	case err != nil:
		return nil, err
	case child.Kind == tree.Null:
		return n.Without(key), nil
	case len(steps) > 1 && n.Get(key) != nil:
		return n.With(tree.Entry{Place: n.PlaceOf(key), Key: key, Value: child}), nil
	}
	return n.With(tree.Entry{Place: s.value.Place, Key: key, Value: child}), nil
}

func (s setter) setItems(n *tree.Node, item *Type, steps []string) (*tree.Node, error) {
	picked, err := pick(n, steps[0])
	if err != nil {
		return nil, err
	}
	changed := *n
	changed.Items = slices.Clone(n.Items)
	for _, i := range picked {
		if changed.Items[i], err = s.set(n.Items[i], nil, item, steps[1:]); err != nil {
			return nil, err
		}
	}
	if s.value.Kind == tree.Null {
		changed.Items = slices.DeleteFunc(changed.Items, func(item *tree.Node) bool { return item == s.value })
	}
	return &changed, nil
}

// pick finds the items of a list that a name, an index or "*" stands for.
func pick(list *tree.Node, step string) (picked []int, err error) {
	if len(list.Items) == 0 {
		return nil, errors.New("the list is empty here; set the whole of it, as [...]")
	}
	names := make([]string, len(list.Items))
	for i, item := range list.Items {
		if names[i] = ItemName(item, i); names[i] == step || step == "*" {
			picked = append(picked, i)
		}
	}
	if picked != nil {
		return picked, nil
	}
	if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(names) {
		return []int{i}, nil
	}
	return nil, fmt.Errorf("the list has no item %q; %s", step, suggest.Remedy(step, names))
}

// component gives the index that a step names in a Vector, or -1.
func (t *Type) component(step string) int {
	if i, err := strconv.Atoi(step); err == nil && i < t.Len {
		return max(i, -1)
	}
	return slices.Index(components[:t.Len], step)
}

// entered picks the alternative of a Union that a step leads into.
func (t *Type) entered(n *tree.Node, step string) *Type {
	for _, alternative := range t.Fields {
		a := alternative.Type
		if a.Kind == Vector && a.component(step) >= 0 || a.Kind == Record && a.Field(step) != nil {
			return a
		}
	}
	if n != nil && t.fits(n) {
		return t.alternative(n).Type
	}
	return t.Fields[0].Type
}

// joinDottedKey lets a Dict's key hold dots, as Blender's "Material.001" does.
func joinDottedKey(item *Type, steps []string) []string {
	end := len(steps)
	if last := steps[end-1]; end > 1 && (item.Field(last) != nil || item.Kind == Vector && item.component(last) >= 0) {
		end--
	}
	return append([]string{strings.Join(steps[:end], ".")}, steps[end:]...)
}
