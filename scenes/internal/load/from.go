package load

import (
	"slices"
	"strings"

	"github.com/hoverkit/hoverkit/scenes/internal/decode"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
	"github.com/hoverkit/hoverkit/scenes/internal/tree"
)

// maxFromDepth limits a chain of files that each start from the next.
const maxFromDepth = 32

// expandScene resolves every "from". It reports false if a file could not be read.
func (l *loader) expandScene(root *tree.Node) (*tree.Node, bool) {
	root, whole := l.expand(root, "", []string{l.File})
	for _, key := range []string{"bodies", "crafts"} {
		list := root.Get(key)
		if list == nil || list.Kind != tree.List {
			continue
		}
		expanded := *list
		expanded.Items = make([]*tree.Node, len(list.Items))
		for i, item := range list.Items {
			var ok bool
			expanded.Items[i], ok = l.expand(item, decode.Join(key, decode.ItemName(item, i)), nil)
			if whole = whole && ok; !l.spend(expanded.Items[i]) {
				return root, false
			}
		}
		root = root.With(tree.Entry{Place: root.PlaceOf(key), Key: key, Value: &expanded})
	}
	return root, whole
}

// spend counts a body's values, since "from" can multiply them as aliases do.
func (l *loader) spend(n *tree.Node) bool {
	if l.values += n.Size(); l.values > tree.MaxValues {
		l.problems.Add(n.Place, "", "with its from files the scene is past the limit of %d values; use repeat or a mesh file", tree.MaxValues)
		return false
	}
	return true
}

func (l *loader) expand(n *tree.Node, path string, chain []string) (*tree.Node, bool) {
	from := n.Get("from")
	if from == nil || from.Kind == tree.Null || from.Kind >= tree.List {
		return n, true // the decoder reports a wrong form
	}
	key := decode.Join(path, "from")
	name, ok := l.resolve(from, key)
	switch {
	case !ok:
		return n, false
	case slices.Contains(chain, name):
		l.problems.Add(from.Place, key, "the files start from each other in a circle: %s; remove one from",
			strings.Join(append(chain, name), " -> "))
		return n, false
	case len(chain) >= maxFromDepth:
		l.problems.Add(from.Place, key, "from files are nested past the limit of %d; merge some of them", maxFromDepth)
		return n, false
	}
	base := l.document(name, from.Place, key)
	if base == nil {
		return n, false
	}
	base, ok = l.expand(base, path, append(chain, name))
	return merge(base, n.Without("from"), ""), ok
}

// merge lays over on base: maps merge, anything else replaces, and null removes.
func merge(base, over *tree.Node, key string) *tree.Node {
	if base == nil || base.Kind != tree.Map || over.Kind != tree.Map || rivals(base, over, key) {
		return over
	}
	merged := &tree.Node{Place: over.Place, Kind: tree.Map}
	replaced := make(map[string]*tree.Node, len(over.Entries))
	for _, entry := range over.Entries {
		replaced[entry.Key] = nil
	}
	for _, entry := range base.Entries {
		if _, ok := replaced[entry.Key]; ok {
			replaced[entry.Key] = entry.Value
		} else {
			merged.Entries = append(merged.Entries, entry)
		}
	}
	for _, entry := range over.Entries {
		if under := replaced[entry.Key]; under == nil || entry.Value.Kind != tree.Null {
			entry.Value = merge(under, entry.Value, entry.Key)
			merged.Entries = append(merged.Entries, entry)
		}
	}
	return merged
}

// rivals reports whether two maps choose different forms, such as a box and a
// sphere, whose keys would make no sense together.
func rivals(base, over *tree.Node, key string) bool {
	return slices.ContainsFunc(over.Entries, func(e tree.Entry) bool {
		switch key {
		case "shape":
			return rival(format.ShapeKinds, base, e.Key)
		case "autopilot":
			return rival(format.Routes, base, e.Key)
		case "rotation":
			return (e.Key == "quaternion") != base.Has("quaternion")
		}
		return false
	})
}

func rival(forms format.Forms, base *tree.Node, key string) bool {
	_, chooses := forms[key]
	return chooses && slices.ContainsFunc(base.Entries, func(e tree.Entry) bool {
		_, chose := forms[e.Key]
		return chose && e.Key != key
	})
}
