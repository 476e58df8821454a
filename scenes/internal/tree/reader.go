package tree

import (
	"slices"

	"go.yaml.in/yaml/v4"
)

// reader turns a syntax tree into Nodes, resolving aliases and merge keys.
type reader struct {
	file     string
	problems *Problems
	anchors  map[*yaml.Node]anchor
	values   int // so far, with aliases expanded
	deepest  int // within the anchor being read
	stopped  bool
}

// anchor is a named node, with what each use of it costs.
type anchor struct {
	node           *Node
	values, height int
}

func (r *reader) place(n *yaml.Node) Place { return Place{r.file, n.Line, n.Column} }

// stop records a problem that makes the rest of the file meaningless.
func (r *reader) stop(at Place, format string, args ...any) {
	if !r.stopped {
		r.problems.Add(at, "", format, args...)
	}
	r.stopped = true
}

func (r *reader) stopAtDepth(at Place) {
	r.stop(at, "lists and maps are nested past the limit of %d levels; flatten them", MaxDepth)
}

func (r *reader) stopAtValues(at Place) {
	r.stop(at, "with its aliases expanded the file is past the limit of %d values; use repeat or a mesh file", MaxValues)
}

func (r *reader) count(at Place, values, depth int) {
	r.values += values
	r.deepest = max(r.deepest, depth)
	if r.values > MaxValues {
		r.stopAtValues(at)
	}
	if depth > MaxDepth {
		r.stopAtDepth(at)
	}
}

func (r *reader) node(syntax *yaml.Node, depth int) *Node {
	if syntax.Anchor == "" {
		return r.value(syntax, depth)
	}
	values, deepest := r.values, r.deepest
	r.deepest = depth
	n := r.value(syntax, depth)
	r.anchors[syntax] = anchor{n, r.values - values, r.deepest - depth}
	r.deepest = max(r.deepest, deepest)
	return n
}

var knownTags = []string{"!", "!!str", "!!int", "!!float", "!!bool", "!!null", "!!map", "!!seq", "!!merge"}

func (r *reader) value(syntax *yaml.Node, depth int) *Node {
	at, tagged := r.place(syntax), syntax.Style&yaml.TaggedStyle != 0
	if tagged && !slices.Contains(knownTags, syntax.Tag) {
		r.stop(at, "the tag %.60s has no meaning in a scene; remove it", syntax.Tag)
	}
	r.count(at, 1, depth)
	switch {
	case r.stopped:
		return &Node{Place: at}
	case syntax.Kind == yaml.MappingNode:
		return r.mapping(syntax.Content, at, depth)
	case syntax.Kind == yaml.SequenceNode:
		list := &Node{Place: at, Kind: List, Items: make([]*Node, len(syntax.Content))}
		for i, item := range syntax.Content {
			list.Items[i] = r.node(item, depth+1)
		}
		return list
	case syntax.Kind == yaml.AliasNode:
		return r.alias(syntax, depth)
	case syntax.Style != 0 && syntax.ShortTag() == "!!str": // quoted, a block, or tagged
		return &Node{Place: at, Kind: Text, Text: syntax.Value}
	}
	return Scalar(syntax.Value, at)
}

func (r *reader) alias(syntax *yaml.Node, depth int) *Node {
	at := r.place(syntax)
	a, ok := r.anchors[syntax.Alias]
	if !ok {
		r.stop(at, "the alias *%.60s is inside its own anchor, and would expand past any limit; remove it", syntax.Value)
		return &Node{Place: at}
	}
	r.count(at, a.values, depth+a.height)
	return a.node
}

// mapping takes keys and values by turns.
func (r *reader) mapping(content []*yaml.Node, at Place, depth int) *Node {
	m := &Node{Place: at, Kind: Map, Entries: make([]Entry, 0, len(content)/2)}
	lines := make(map[string]int, len(content)/2)
	var merged []*Node
	for pair := range slices.Chunk(content, 2) {
		key, value := r.node(pair[0], depth+1), r.node(pair[1], depth+1)
		line, repeated := lines[key.Text]
		switch {
		case r.stopped:
			return m
		case key.Kind >= List:
			r.stop(key.Place, "a key must be a word, not %s; check the brackets", key.Describe())
		case key.Text == "<<" && value.Kind == List:
			merged = append(merged, value.Items...)
		case key.Text == "<<":
			merged = append(merged, value)
		case repeated:
			r.problems.Add(key.Place, key.Text, "the key is already set on line %d; keep one of the two", line)
		default:
			lines[key.Text] = key.Line
			m.Entries = append(m.Entries, Entry{key.Place, key.Text, value})
		}
	}
	for _, source := range merged {
		r.merge(m, source, lines)
	}
	return m
}

// merge follows YAML's merge key: a map's own keys win, then those of earlier sources.
func (r *reader) merge(into, source *Node, taken map[string]int) {
	if source.Kind != Map {
		r.stop(source.Place, "<< merges maps, not %s; give it the alias of a map", source.Describe())
	}
	for _, entry := range source.Entries {
		if _, ok := taken[entry.Key]; !ok {
			taken[entry.Key] = entry.Line
			into.Entries = append(into.Entries, entry)
		}
	}
}
