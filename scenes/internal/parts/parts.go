// Package parts frames a stream so that whatever precedes a cut can be read. A part
// is its kind (1 byte), its payload's length (4 bytes), the payload, and the CRC-32
// of all three; numbers are little-endian.
package parts

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
)

// MaxBytes is the limit on one payload.
const MaxBytes = 1<<31 - 1

// Errors of Read. At a clean end it gives io.EOF.
var (
	ErrCut     = errors.New("it is cut short")
	ErrDamaged = errors.New("it is damaged")
)

const headSize = 5

// Append adds a part, whose kind is not 0 and whose payload is within MaxBytes.
func Append(data []byte, kind byte, payload []byte) []byte {
	start := len(data)
	data = binary.LittleEndian.AppendUint32(append(data, kind), uint32(len(payload)))
	data = append(data, payload...)
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data[start:]))
}

// Read takes the next part. Memory grows with the bytes that arrive, never with the
// length that a part claims.
func Read(r io.Reader) (kind byte, payload []byte, err error) {
	var part bytes.Buffer
	if n, err := io.CopyN(&part, r, headSize); err != nil {
		if n == 0 {
			return 0, nil, err
		}
		return 0, nil, cut(err)
	}
	length := int64(binary.LittleEndian.Uint32(part.Bytes()[1:]))
	if part.Bytes()[0] == 0 {
		return 0, nil, ErrCut // no kind is 0, but a crash can leave a file with zeros at its end
	}
	if length > MaxBytes {
		return 0, nil, ErrDamaged
	}
	if _, err := io.CopyN(&part, r, length+crc32.Size); err != nil {
		return 0, nil, cut(err)
	}
	data, sum := part.Bytes()[:headSize+length], part.Bytes()[headSize+length:]
	if crc32.ChecksumIEEE(data) != binary.LittleEndian.Uint32(sum) {
		return 0, nil, ErrDamaged
	}
	return data[0], data[headSize:], nil
}

func cut(err error) error {
	if errors.Is(err, io.EOF) {
		return ErrCut
	}
	return err
}
