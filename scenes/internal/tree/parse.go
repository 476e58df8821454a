package tree

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// The limits on one file.
const (
	MaxBytes  = 16 << 20
	MaxDepth  = 64        // of lists and maps within each other
	MaxValues = 2_000_000 // keys too, counting what each alias stands for
)

// Parse reads one document. It gives nil, having added a problem, if it cannot.
func Parse(file string, data []byte, problems *Problems) *Node {
	r := reader{file: file, problems: problems, anchors: map[*yaml.Node]anchor{}}
	if len(data) > MaxBytes {
		r.stop(Place{File: file}, "the file is over the size limit of %d MiB for a scene", MaxBytes>>20)
		return nil
	}
	text, ok := readText(file, data, problems)
	if !ok {
		return nil
	}
	// Each of these marks stands for a value, so the parser need not allocate to find out.
	if strings.Count(text, ",")+strings.Count(text, ":")+strings.Count(text, "- ")+strings.Count(text, "-\n") > MaxValues {
		r.stopAtValues(Place{File: file})
		return nil
	}
	if root := r.document(directive.ReplaceAllString(fromJSON(text), "#")); !r.stopped {
		return root
	}
	return nil
}

// directive becomes a comment, since the parser knows version 1.2 only as 1.1. Scalars
// are read as 1.2 has them either way.
var directive = regexp.MustCompile(`(?m)^%YAML +1\.2`)

var slashComment = regexp.MustCompile(`(?m)(^|[,{\[]) *(//|/\*)`)

// escape matches each escape in a JSON string, with a surrogate pair as one.
var escape = regexp.MustCompile(`\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\.`)

// fromJSON rewrites the two things that JSON allows and the YAML parser does not:
// tabs to indent with, and surrogate pairs. Any other text is left alone.
func fromJSON(text string) string {
	if !json.Valid([]byte(text)) {
		return text
	}
	return escape.ReplaceAllStringFunc(strings.ReplaceAll(text, "\t", " "), func(match string) string {
		var character string
		if len(match) > 2 && json.Unmarshal([]byte(`"`+match+`"`), &character) == nil {
			return character
		}
		return match
	})
}

func (r *reader) document(text string) *Node {
	root := &Node{Place: Place{File: r.file}}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); !r.stopped; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			r.syntaxError(err, text)
		}
		for _, content := range document.Content {
			if next := r.node(content, 0); root.Kind == Null {
				root = next
			} else if next.Kind != Null {
				r.stop(r.place(&document), "a second document starts here; keep one scene in each file")
			}
		}
	}
	return root
}

func (r *reader) syntaxError(err error, text string) {
	at, cause := Place{File: r.file}, err.Error()
	var located *yaml.LoadError
	if errors.As(err, &located) {
		at.Line, at.Column, cause = located.Mark.Line, located.Mark.Column, located.Message
		if from := located.ContextMark.Line; from > 0 && from != at.Line {
			cause += fmt.Sprintf(" %s that starts on line %d", located.ContextMsg, from)
		}
	}
	remedy := "check the brackets, quotes and indentation here and just before"
	switch line := strings.TrimLeft(lineOf(text, at.Line), " "); {
	case strings.Contains(cause, "depth"):
		r.stopAtDepth(at)
	case strings.HasPrefix(line, "\t"):
		cause, remedy = "the line is indented with a tab", "indent with spaces"
	case strings.HasPrefix(line, "```"):
		cause, remedy = "the line is a Markdown code fence", "remove it"
	case slashComment.MatchString(text):
		remedy = "comments start with #, not // or /*"
	case strings.Contains(cause, "escape"), strings.Contains(cause, "hexadecimal"):
		remedy = "put a path with backslashes in single quotes, or none"
	case strings.Contains(cause, "anchor"):
		remedy = "an alias such as *bike needs a value marked &bike above it"
	}
	r.stop(at, "this is not valid YAML: %s; %s", cause, remedy)
}

func lineOf(text string, number int) string {
	for line := range strings.Lines(text) {
		if number--; number == 0 {
			return line
		}
	}
	return ""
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
