package scenes

import (
	"fmt"
	"strings"

	"github.com/hoverkit/hoverkit/scenes/internal/decode"
	"github.com/hoverkit/hoverkit/scenes/internal/load"
	"github.com/hoverkit/hoverkit/scenes/internal/tree"
)

// Error is all that is wrong with a scene, in order of file and line.
type Error struct {
	Problems []Problem // at least one, and at most 100
	Omitted  int       // how many more there are
}

// Problem is one thing wrong with a scene.
type Problem struct {
	File         string // "--set" for an override
	Line, Column int    // from 1; 0 if unknown
	Key          string // the path from the top of the scene; may be empty
	Message      string // the cause and the remedy
}

// Error has a line for each problem.
func (e *Error) Error() string {
	lines := make([]string, len(e.Problems))
	for i, problem := range e.Problems {
		lines[i] = problem.String()
	}
	if e.Omitted > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", e.Omitted))
	}
	return strings.Join(lines, "\n")
}

// String is FILE:LINE:COLUMN: KEY: MESSAGE, less what is unknown.
func (p Problem) String() string {
	switch {
	case p.File == load.OverrideFile:
		return fmt.Sprintf("%s %s: %s", p.File, p.Key, p.Message)
	case p.Line > 0:
		p.File = fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
	}
	if p.Key == "" {
		return p.File + ": " + p.Message
	}
	return p.File + ": " + p.Key + ": " + p.Message
}

func newError(problems *tree.Problems) *Error {
	list, omitted := problems.Sorted()
	e := &Error{Omitted: omitted}
	for _, p := range list {
		e.Problems = append(e.Problems, Problem{p.File, p.Line, p.Column, p.Key, p.Message})
	}
	return e
}

// blame reports a refusal, if any, at the part of the scene that asked for it.
func blame(problems *tree.Problems, at decode.Source, key string, err error) {
	if err != nil {
		at.Report(problems, key, "%v", err)
	}
}

// StepError reports a substep that could not be finished, as when a body's state
// stops being finite.
type StepError struct {
	Tick  int64   // the substeps finished before it
	Time  float64 // at its start, s
	Body  string  // empty if no one body is at fault
	Cause error
}

func (e *StepError) Error() string {
	if e.Body == "" {
		return fmt.Sprintf("the run stopped at tick %d (%.6g s): %v", e.Tick, e.Time, e.Cause)
	}
	return fmt.Sprintf("the run stopped at tick %d (%.6g s): the state of body %q is non-finite or out of range: %v",
		e.Tick, e.Time, e.Body, e.Cause)
}

func (e *StepError) Unwrap() error { return e.Cause }
