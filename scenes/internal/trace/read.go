package trace

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// MaxBytes is the size limit of a trace that is read.
const MaxBytes = 256 << 20

// Trace is an earlier run. It is immutable.
type Trace struct {
	channels []string
	times    []float64
	columns  [][]float64
}

// Read parses what Writer wrote, even after a spreadsheet has saved it.
func Read(data []byte) (*Trace, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	rows := csv.NewReader(bytes.NewReader(data))
	rows.ReuseRecord = true
	if unquoted := bytes.Replace(data[:min(len(data), 7)], []byte(`"`), nil, 2); bytes.HasPrefix(unquoted, []byte("time;")) {
		rows.Comma = ';'
	}
	header, err := rows.Read()
	if err != nil || header[0] != "time" {
		return nil, errors.New(`a trace starts with the header "time" and then channel names, between commas`)
	}
	t := &Trace{columns: make([][]float64, len(header)-1)}
	for _, name := range header[1:] {
		t.channels = append(t.channels, strings.TrimPrefix(strings.TrimSpace(name), "'"))
	}
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return t, nil
		} else if err != nil {
			return nil, err
		}
		if err := t.add(row); err != nil {
			line, _ := rows.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
}

func (t *Trace) add(row []string) error {
	if !slices.ContainsFunc(row, func(cell string) bool { return cell != "" }) {
		return nil
	}
	time, err := number(row[0])
	if err != nil || math.IsNaN(time) || len(t.times) > 0 && time <= t.times[len(t.times)-1] {
		return fmt.Errorf("%.40q is not a time after that of the row before", row[0])
	}
	t.times = append(t.times, time)
	for i, cell := range row[1:] {
		value, err := number(cell)
		if err != nil {
			return fmt.Errorf("%.40q is not a number", cell)
		}
		t.columns[i] = append(t.columns[i], value)
	}
	return nil
}

func number(cell string) (float64, error) {
	if cell = strings.TrimSpace(cell); cell == "" {
		return math.NaN(), nil
	}
	return strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
}

// Column gives a channel as a function of time, or nil if the trace lacks it. The
// function interpolates between rows, so runs at different rates can be compared,
// and is empty beyond them.
func (t *Trace) Column(channel string) func(time float64) float64 {
	column := slices.Index(t.channels, channel)
	if column < 0 {
		return nil
	}
	const sameTime = 1e-9
	values := t.columns[column]
	return func(time float64) float64 {
		next := sort.SearchFloat64s(t.times, time-sameTime)
		switch {
		case next < len(values) && t.times[next] <= time+sameTime:
			return values[next]
		case next == 0 || next == len(values):
			return math.NaN()
		}
		share := (time - t.times[next-1]) / (t.times[next] - t.times[next-1])
		return values[next-1] + share*(values[next]-values[next-1])
	}
}

// Is reports whether data starts as a trace does, and so is safe to replace with one.
func Is(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(data, "\ufeff\""), []byte("time"))
}
