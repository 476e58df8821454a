package tree

import (
	"cmp"
	"fmt"
	"slices"
)

// maxProblems keeps a file that is wrong throughout from burying its first error.
const maxProblems = 100

// Problem is one thing wrong with a file.
type Problem struct {
	Place
	Key     string // the path from the top of the scene; may be empty
	Message string // the cause, and after a semicolon the remedy
}

// Problems gathers every error, so that they can be reported at once.
type Problems struct {
	list    []Problem
	omitted int
}

// Add records a problem, unless an alias has already caused the same one.
func (p *Problems) Add(at Place, key, format string, args ...any) {
	if p.Full() {
		p.omitted++
		return
	}
	message := fmt.Sprintf(format, args...)
	if !slices.ContainsFunc(p.list, func(q Problem) bool { return q.Place == at && q.Message == message }) {
		p.list = append(p.list, Problem{at, key, message})
	}
}

// Any reports whether there is a problem.
func (p *Problems) Any() bool { return len(p.list) > 0 }

// Full reports whether further problems are only counted, and so not worth wording.
func (p *Problems) Full() bool { return len(p.list) >= maxProblems }

// Sorted gives the problems by file and line, and how many more there were.
func (p *Problems) Sorted() (list []Problem, omitted int) {
	return slices.SortedStableFunc(slices.Values(p.list), func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	}), p.omitted
}
