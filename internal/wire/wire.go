// Package wire writes and reads the little-endian records that snapshots,
// recordings and messages are made of. Floats keep every bit.
package wire

import (
	"encoding/binary"
	"errors"
)

// ErrShort means that the data ended before the value did.
var ErrShort = errors.New("the data is cut short")

// Append adds a value of fixed size, as encoding/binary defines that.
func Append[T any](data []byte, value T) []byte {
	data, err := binary.Append(data, binary.LittleEndian, value)
	if err != nil {
		panic(err) // T has no fixed size: no input can cause this
	}
	return data
}

// AppendCount adds the length of a list that follows.
func AppendCount(data []byte, count int) []byte {
	return binary.AppendUvarint(data, uint64(count))
}

// AppendSlice adds a counted list of values of fixed size.
func AppendSlice[T any](data []byte, values []T) []byte {
	return Append(AppendCount(data, len(values)), values)
}

// AppendString adds a counted string.
func AppendString(data []byte, text string) []byte {
	return append(AppendCount(data, len(text)), text...)
}

// Reader takes values off the front of some data. After its first error it
// yields zeros, so a caller checks Err once, at the end.
type Reader struct {
	data []byte
	err  error
}

// NewReader reads data, which it never changes.
func NewReader(data []byte) *Reader { return &Reader{data: data} }

// Err is the first error.
func (r *Reader) Err() error { return r.err }

// Len is the number of unread bytes.
func (r *Reader) Len() int { return len(r.data) }

// Fail records an error that the caller found in what it read. Nil is ignored.
func (r *Reader) Fail(err error) {
	if r.err == nil && err != nil {
		r.data, r.err = nil, err
	}
}

// Count reads the length of a list whose items take at least itemSize bytes. A
// length that the data cannot hold is an error, so it is safe to allocate.
func (r *Reader) Count(itemSize int) int {
	count, used := binary.Uvarint(r.data)
	if used <= 0 || count > uint64((len(r.data)-used)/itemSize) {
		r.Fail(ErrShort)
		return 0
	}
	r.data = r.data[used:]
	return int(count)
}

// Text reads what AppendString wrote.
func (r *Reader) Text() string { return string(ReadSlice[byte](r)) }

// Read reads what Append wrote.
func Read[T any](r *Reader) T {
	var value T
	r.decode(&value)
	return value
}

// ReadSlice reads what AppendSlice wrote, into new memory.
func ReadSlice[T any](r *Reader) []T {
	var item T
	values := make([]T, r.Count(binary.Size(item)))
	r.decode(values)
	return values
}

func (r *Reader) decode(into any) {
	used, err := binary.Decode(r.data, binary.LittleEndian, into)
	if err != nil {
		r.Fail(ErrShort)
		return
	}
	r.data = r.data[used:]
}
