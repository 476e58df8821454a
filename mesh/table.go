package mesh

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// table is a sheet of numbers, as spreadsheets and scripts save them.
type table struct {
	above     [][]string // the titles and header, in order
	rows      []row
	separator rune
}

// spreadsheetError starts a row whose first cell is #REF!, #N/A or ####, and not a comment.
var spreadsheetError = regexp.MustCompile(`^ *#([\p{Lu}/0]+[!?]|N/[AVD]|NV|#+) *[,;|\t] *[-+"\d#]`)

type row struct {
	line  int
	cells []string
}

func readTable(r io.Reader) (*table, error) {
	type textLine struct {
		number int
		text   string
	}
	var lines []textLine
	var sample []string
	err := eachLine(r, func(number int, line []byte) error {
		switch {
		case len(bytes.Trim(line, " \t,;|\"")) == 0:
			return nil
		case bytes.IndexByte(line, 0) >= 0:
			return errors.New("this is not text; save the sheet as CSV")
		case len(lines) > 2*maxTrackPoints:
			return overLimit("points in a track", maxTrackPoints)
		}
		lines = append(lines, textLine{number, decodeText(line)})
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(lines); i += 1 + len(lines)/50 {
		sample = append(sample, lines[i].text)
	}
	t := &table{separator: findSeparator(sample)}
	for _, line := range lines {
		text, comment := line.text, false
		if !spreadsheetError.MatchString(text) {
			text, comment = strings.CutPrefix(strings.TrimLeft(text, " "), "#")
		}
		cells := splitCells(text, t.separator)
		switch {
		case len(t.rows) == 0 && (comment || !isData(cells)):
			t.above = append(t.above, cells)
		case !comment:
			t.rows = append(t.rows, row{line.number, cells})
		}
	}
	if len(t.rows) == 0 {
		return nil, errors.New("it has no rows of numbers; a track needs x, y, width to the right and width to the left")
	}
	return t, nil
}

// findSeparator picks the one that yields the most numbers with the fewest words.
func findSeparator(lines []string) rune {
	best, bestScore := ',', 0
	for _, separator := range ";\t|, " {
		score := 0
		for _, line := range lines {
			if cells := splitCells(line, separator); isData(cells) {
				score += 2*countNumbers(cells) - len(cells) + 1
			}
		}
		if score > bestScore {
			best, bestScore = separator, score
		}
	}
	return best
}

// splitCells trims each cell, and drops empty ones at the end.
func splitCells(line string, separator rune) []string {
	cells := strings.Split(line, string(separator))
	if separator == ' ' {
		cells = strings.Fields(line)
	} else if strings.Contains(line, `"`) {
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
		if quoted, err := reader.Read(); err == nil {
			cells = quoted
		}
	}
	for i, cell := range cells {
		cells[i] = strings.Trim(strings.TrimSpace(cell), `"'`)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// isData holds for a row with a slip in it too, which must not pass for a title.
func isData(cells []string) bool {
	numbers := countNumbers(cells)
	filled := len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" }))
	return numbers >= 2 && 2*numbers >= filled
}

func countNumbers(cells []string) (count int) {
	for _, cell := range cells {
		if isNumber(cell) {
			count++
		}
	}
	return count
}

func isNumber(cell string) bool {
	_, withPoint := decimalPoint.parse(cell, true)
	_, withComma := decimalComma.parse(cell, true)
	return withPoint || withComma
}

// notation is a way to write numbers.
type notation struct {
	mark    string
	grouped *regexp.Regexp // a number with its thousands set apart
}

var (
	decimalPoint = notation{".", regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([, '’\x{A0}\x{202F}]\d{3})+(\.\d*)?$`)}
	decimalComma = notation{",", regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([. '’\x{A0}\x{202F}]\d{3})+(,\d*)?$`)}
)

func (n notation) parse(cell string, mayGroup bool) (value float64, ok bool) {
	cell = strings.Replace(cell, "−", "-", 1)
	foreign := func(r rune) bool {
		return (r < '0' || r > '9') && !strings.ContainsRune("+-eE", r) && string(r) != n.mark
	}
	if strings.ContainsFunc(cell, foreign) {
		if !mayGroup || !n.grouped.MatchString(cell) {
			return 0, false
		}
		cell = strings.Join(strings.FieldsFunc(cell, foreign), "")
	}
	value, err := strconv.ParseFloat(strings.Replace(cell, n.mark, ".", 1), 64)
	return value, err == nil
}

func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) errorf(format string, arguments ...any) error {
	return atLine(r.line, fmt.Errorf(format, arguments...))
}
