package tree

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// The limits on one file.
const (
	MaxBytes  = 16 << 20
	MaxDepth  = 64        // of lists and maps within each other
	MaxValues = 4_000_000 // counting what each alias stands for
)

// Parse reads one document. It gives nil, having added a problem, if it cannot.
func Parse(file string, data []byte, problems *Problems) *Node {
	if len(data) > MaxBytes {
		problems.Add(Place{File: file}, "", "the file is over the size limit of %d MiB for a scene", MaxBytes>>20)
		return nil
	}
	text, ok := readText(file, data, problems)
	if !ok {
		return nil
	}
	if json.Valid([]byte(text)) {
		text = strings.ReplaceAll(text, "\t", " ") // JSON may indent with tabs, and has none in its strings
	}
	r := reader{file: file, problems: problems, anchors: map[string]anchor{}}
	body, ok := r.parse(text)
	if !ok {
		return nil
	}
	root := r.node(body, 0)
	if r.stopped {
		return nil
	}
	return root
}

// parse gives the syntax tree of the file's only document, which may be nil.
func (r *reader) parse(text string) (body ast.Node, ok bool) {
	defer func() {
		if recover() != nil { // the parser has had faults on malformed input
			r.stop(Place{File: r.file}, "this is not valid YAML; check its brackets, quotes and indentation")
			ok = false
		}
	}()
	tokens := lexer.Tokenize(text)
	if deep := tooDeep(tokens); deep != nil {
		r.stopAtDepth(r.place(deep))
		return nil, false
	}
	parsed, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		r.syntaxError(err, text)
		return nil, false
	}
	for _, document := range parsed.Docs {
		if document.Body == nil || document.Body.Type() == ast.DirectiveType {
			continue
		}
		if body != nil {
			r.stop(r.place(document.Start), "a second document starts here; keep one scene in each file")
			return nil, false
		}
		body = document.Body
	}
	return body, true
}

// tooDeep finds excessive nesting before the parser recurses into it.
func tooDeep(tokens token.Tokens) *token.Token {
	brackets := 0
	var indents []int
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(brackets-1, 0)
		case token.SequenceEntryType, token.MappingKeyType, token.MappingValueType:
			if brackets == 0 {
				indents = indent(indents, t)
			}
		default:
		}
		if brackets+len(indents) > MaxDepth {
			return t
		}
	}
	return nil
}

// indent updates the columns of the open blocks for a dash, question mark or colon.
func indent(open []int, t *token.Token) []int {
	if t.Type == token.MappingValueType && t.Prev != nil {
		t = t.Prev
	}
	for len(open) > 0 && open[len(open)-1] >= t.Position.Column {
		open = open[:len(open)-1]
	}
	return append(open, t.Position.Column)
}

func (r *reader) syntaxError(err error, text string) {
	at, cause := Place{File: r.file}, err.Error()
	var located yaml.Error
	if errors.As(err, &located) {
		at, cause = r.place(located.GetToken()), located.GetMessage()
	}
	line := ""
	if lines := strings.SplitN(text, "\n", at.Line+1); at.Line > 0 && at.Line <= len(lines) {
		line = lines[at.Line-1]
	}
	remedy := "check the brackets, quotes and indentation here and on the line before"
	switch {
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		cause, remedy = "the line is indented with a tab", "indent with spaces"
	case strings.Contains(cause, "escape"):
		remedy = "put a path with backslashes in single quotes, or none"
	}
	r.stop(at, "this is not valid YAML: %s; %s", cause, remedy)
}

// Value reads one value as typed on a command line, where only brackets and quotes
// are special. It gives nil, having added a problem with key, if it cannot.
func Value(text string, at Place, key string, problems *Problems) *Node {
	if strings.IndexAny(text, `[{"'`) != 0 {
		return Scalar(text, at)
	}
	var found Problems
	n := Parse(at.File, []byte(text), &found)
	for _, problem := range found.list {
		problems.Add(at, key, "%s", problem.Message)
	}
	return n
}
