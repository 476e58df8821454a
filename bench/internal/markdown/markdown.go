// Package markdown prints the measured tables and keeps them current in the docs.
package markdown

import (
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/hoverkit/hoverkit/internal/atomicfile"
)

// Table is a heading and then rows, all of one length.
type Table [][]string

// String lines up the columns, so that the table reads well on a terminal too.
func (t Table) String() string {
	widths := make([]int, len(t[0]))
	for _, row := range t {
		for i, text := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(text))
		}
	}
	var out strings.Builder
	for line, row := range t {
		for i, text := range row {
			fmt.Fprintf(&out, "| %-*s ", widths[i], text)
		}
		out.WriteString("|\n")
		if line == 0 {
			for _, width := range widths {
				out.WriteString("|" + strings.Repeat("-", width+2))
			}
			out.WriteString("|\n")
		}
	}
	return out.String()
}

const (
	begin = "<!-- measured: begin -->"
	end   = "<!-- measured: end -->"
)

// Page is a file with a measured part, between two marker comments.
type Page struct{ path, head, tail string }

// ReadPage fails if the markers are missing, so call it before measuring.
func ReadPage(path string) (*Page, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	head, rest, _ := strings.Cut(string(text), begin)
	_, tail, found := strings.Cut(rest, end)
	if !found {
		return nil, fmt.Errorf("%s needs the lines %s and %s around its table", path, begin, end)
	}
	return &Page{path, head, tail}, nil
}

// Rewrite replaces the measured part. A failure leaves the file as it was.
func (p *Page) Rewrite(measured string) error {
	return atomicfile.Write(p.path, []byte(p.head+begin+"\n"+measured+end+p.tail))
}
