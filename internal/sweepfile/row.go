package sweepfile

import (
	"encoding/csv"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/hoverkit/hoverkit/internal/csvtext"
	"github.com/hoverkit/hoverkit/scenes/sweep"
)

// Row is one run, as a file holds it.
type Row struct {
	Run      int64
	Values   []string
	Passed   bool
	Measures []float64 // NaN where empty
	Error    string
}

// rowOf leaves the measures empty for a run that did not finish.
func (h Header) rowOf(ran sweep.Row, values []string) Row {
	row := Row{Run: ran.Run, Values: values, Passed: ran.Passed()}
	if ran.Err == nil {
		for _, outcome := range ran.Result.Expect {
			row.Measures = append(row.Measures, outcome.Measured)
		}
		for _, reading := range ran.Result.Channels {
			row.Measures = append(row.Measures, reading.Value)
		}
		if len(row.Measures) == len(h.Measures) {
			return row
		}
		ran.Err = errors.New("its values changed the number of expectations")
	}
	row.Passed, row.Error, row.Measures = false, oneLine(ran.Err.Error()), slices.Repeat([]float64{math.NaN()}, len(h.Measures))
	return row
}

func (r Row) cells() []string {
	passed := "0"
	if r.Passed {
		passed = "1"
	}
	cells := slices.Concat([]string{strconv.FormatInt(r.Run, 10)}, r.Values, []string{passed})
	for _, measure := range r.Measures {
		if math.IsNaN(measure) {
			cells = append(cells, "")
		} else {
			cells = append(cells, strconv.FormatFloat(measure, 'g', -1, 64))
		}
	}
	return append(cells, r.Error, "")
}

func (h Header) parseRow(cells []string, run int64) (row Row, ok bool) {
	passed := 1 + len(h.Variables)
	if len(cells) != passed+len(h.Measures)+3 || cells[0] != strconv.FormatInt(run, 10) || cells[passed] != "0" && cells[passed] != "1" {
		return row, false
	}
	row = Row{Run: run, Values: cells[1:passed], Passed: cells[passed] == "1", Error: cells[len(cells)-2]}
	for _, cell := range cells[passed+1:][:len(h.Measures)] {
		measure, err := strconv.ParseFloat(cell, 64)
		if cell == "" {
			measure = math.NaN()
		} else if err != nil {
			return row, false
		}
		row.Measures = append(row.Measures, measure)
	}
	return row, true
}

func writeLine(to io.Writer, cells []string) error {
	for i, cell := range cells {
		cells[i] = csvtext.Escape(cell)
	}
	return csv.NewWriter(to).WriteAll([][]string{cells})
}

// Tally sums up some rows.
type Tally struct {
	Passed, Failed, Errored int64
	FirstFailure            *Row // or error
}

// Rows is how many were counted.
func (t *Tally) Rows() int64 { return t.Passed + t.Failed + t.Errored }

func (t *Tally) add(row Row) {
	switch {
	case row.Passed:
		t.Passed++
		return
	case row.Error != "":
		t.Errored++
	default:
		t.Failed++
	}
	if t.FirstFailure == nil {
		t.FirstFailure = &row
	}
}
