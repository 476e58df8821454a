package tree

import (
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"
)

// reader turns a syntax tree into Nodes, resolving aliases and merge keys.
type reader struct {
	file     string
	problems *Problems
	anchors  map[string]anchor
	values   int // so far, with aliases expanded
	deepest  int // within the anchor being read
	stopped  bool
}

// anchor is a named node, with what each use of it costs.
type anchor struct {
	node           *Node
	values, height int
}

func (r *reader) place(t *token.Token) Place {
	if t == nil || t.Position == nil {
		return Place{File: r.file}
	}
	return Place{r.file, t.Position.Line, t.Position.Column}
}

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

func (r *reader) count(at Place, values, depth int) {
	r.values += values
	r.deepest = max(r.deepest, depth)
	if r.values > MaxValues {
		r.stop(at, "with its aliases expanded the file is past the limit of %d values; use repeat or a mesh file", MaxValues)
	}
	if depth > MaxDepth {
		r.stopAtDepth(at)
	}
}

func (r *reader) node(syntax ast.Node, depth int) *Node {
	if syntax == nil || r.stopped {
		return &Node{Place: Place{File: r.file}}
	}
	at := r.place(syntax.GetToken())
	r.count(at, 1, depth)
	switch s := syntax.(type) {
	case *ast.MappingNode:
		return r.mapping(s.Values, s.IsFlowStyle, at, depth)
	case *ast.MappingValueNode:
		return r.mapping([]*ast.MappingValueNode{s}, false, at, depth)
	case *ast.SequenceNode:
		list := &Node{Place: at, Kind: List, Items: make([]*Node, len(s.Values))}
		for i, item := range s.Values {
			list.Items[i] = r.node(item, depth+1)
		}
		return list
	case *ast.AnchorNode:
		return r.define(s, depth)
	case *ast.AliasNode:
		return r.alias(s, at, depth)
	case *ast.TagNode:
		return r.tagged(s, at, depth)
	case *ast.MappingKeyNode:
		return r.node(s.Value, depth)
	case *ast.LiteralNode:
		return &Node{Place: at, Kind: Text, Text: s.Value.Value}
	case *ast.NullNode:
		return &Node{Place: at, Text: "null"}
	}
	t := syntax.GetToken()
	if t.Type == token.SingleQuoteType || t.Type == token.DoubleQuoteType {
		return &Node{Place: at, Kind: Text, Text: t.Value}
	}
	return Scalar(t.Value, at)
}

func (r *reader) define(s *ast.AnchorNode, depth int) *Node {
	values, deepest := r.values, r.deepest
	r.deepest = depth
	n := r.node(s.Value, depth)
	r.anchors[s.Name.GetToken().Value] = anchor{n, r.values - values, r.deepest - depth}
	r.deepest = max(r.deepest, deepest)
	return n
}

func (r *reader) alias(s *ast.AliasNode, at Place, depth int) *Node {
	name := s.Value.GetToken().Value
	a, ok := r.anchors[name]
	if !ok {
		r.stop(at, "the alias *%s has no finished anchor before it; mark a value above with &%[1]s", name)
		return &Node{Place: at}
	}
	r.count(at, a.values, depth+a.height)
	return a.node
}

func (r *reader) tagged(s *ast.TagNode, at Place, depth int) *Node {
	n := r.node(s.Value, depth)
	switch tag := s.Start.Value; {
	case tag == "!!str" && n.Kind < List:
		return &Node{Place: at, Kind: Text, Text: n.Text}
	case (tag == "!!int" || tag == "!!float" || tag == "!!bool" || tag == "!!null") && n.Kind < List:
		return Scalar(n.Text, at)
	case tag != "!!map" && tag != "!!seq" && tag != "!!merge":
		r.stop(at, "the tag %s has no meaning in a scene; remove it", tag)
	}
	return n
}

func (r *reader) mapping(pairs []*ast.MappingValueNode, flow bool, at Place, depth int) *Node {
	m := &Node{Place: at, Kind: Map, Entries: make([]Entry, 0, len(pairs))}
	lines := make(map[string]int, len(pairs))
	var merged []*Node
	for i, pair := range pairs {
		key, value := r.node(pair.Key, depth+1), r.node(pair.Value, depth+1)
		if i == 0 && !flow {
			m.Place = key.Place
		}
		line, repeated := lines[key.Text]
		switch {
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
