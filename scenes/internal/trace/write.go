// Package trace writes and reads channels over time as CSV. NaN stands for an
// empty cell.
package trace

import (
	"bytes"
	"encoding/csv"
	"io"
	"math"
	"strconv"

	"github.com/hoverkit/hoverkit/internal/csvtext"
)

// Writer hands whole rows to an io.Writer, one call each.
type Writer struct {
	out io.Writer
	row []byte
}

// NewWriter writes the header.
func NewWriter(out io.Writer, channels []string) (*Writer, error) {
	header := []string{"time"}
	for _, channel := range channels {
		header = append(header, csvtext.Escape(channel))
	}
	var line bytes.Buffer
	if err := csv.NewWriter(&line).WriteAll([][]string{header}); err != nil {
		return nil, err
	}
	_, err := out.Write(line.Bytes())
	return &Writer{out: out}, err
}

// Write adds a row, with the digits that give each number back exactly.
func (w *Writer) Write(time float64, values []float64) error {
	w.row = strconv.AppendFloat(w.row[:0], time, 'f', -1, 64)
	for _, value := range values {
		w.row = append(w.row, ',')
		if !math.IsNaN(value) {
			w.row = appendNumber(w.row, value)
		}
	}
	w.row = append(w.row, '\n')
	_, err := w.out.Write(w.row)
	return err
}

func appendNumber(row []byte, value float64) []byte {
	if value == 0 {
		return append(row, '0') // never -0
	}
	return strconv.AppendFloat(row, value, 'g', -1, 64)
}
