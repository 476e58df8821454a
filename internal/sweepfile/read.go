package sweepfile

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/hoverkit/hoverkit/internal/csvtext"
)

// maxLine is far above any row, and keeps another kind of file from being read whole.
const maxLine = 16 << 20

// Reader reads a sweep's file, a row at a time. Close it when done.
type Reader struct {
	Header
	Tally Tally // of the rows so far

	file  *os.File
	lines *bufio.Reader
	whole int64 // bytes up to the end of the last good row
}

// Open reads the header.
func Open(path string) (*Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r := &Reader{file: file, lines: bufio.NewReader(file)}
	cells, length := r.line()
	if cells == nil {
		err = fmt.Errorf("%w, or is cut short within its header", errNotASweep)
	} else {
		r.Header, err = parseHeader(cells)
	}
	if err != nil {
		r.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	r.whole = length
	return r, nil
}

// Close releases the file.
func (r *Reader) Close() { _ = r.file.Close() } // it was only read

// line is nil unless a whole line is there. No cell holds a line break.
func (r *Reader) line() (cells []string, length int64) {
	var text []byte
	for err := bufio.ErrBufferFull; err != nil; {
		if !errors.Is(err, bufio.ErrBufferFull) || len(text) > maxLine {
			return nil, 0
		}
		var part []byte
		part, err = r.lines.ReadSlice('\n')
		text = append(text, part...)
	}
	cells, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(text), "\ufeff"))).Read()
	if err != nil {
		return nil, 0
	}
	for i, cell := range cells {
		cells[i] = csvtext.Unescape(cell)
	}
	return cells, int64(len(text))
}

// Next gives io.EOF after the last row of a whole file.
func (r *Reader) Next() (Row, error) {
	done := r.Tally.Rows()
	_, atEnd := r.lines.Peek(1)
	if done == r.Rows() && atEnd != nil {
		return Row{}, io.EOF
	}
	cells, length := r.line()
	row, ok := r.parseRow(cells, r.Shard.Index+done*r.Shard.Count)
	switch {
	case done < r.Rows() && cells == nil:
		return Row{}, fmt.Errorf("%s: shard %v is cut short, at %d of its %d rows", r.file.Name(), r.Shard, done, r.Rows())
	case done == r.Rows() || !ok:
		return Row{}, fmt.Errorf("%s:%d: this is not the row that belongs here", r.file.Name(), done+2)
	}
	r.whole += length
	r.Tally.add(row)
	return row, nil
}

// skipRows reads to the end, and is nil if the file is whole.
func (r *Reader) skipRows() error {
	for {
		if _, err := r.Next(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
