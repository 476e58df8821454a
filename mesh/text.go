package mesh

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\uFEFF"

// asUTF8 decodes UTF-16, with or without a byte order mark, and drops any mark.
func asUTF8(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	head, _ := buffered.Peek(32) // a read error comes back on the next read
	switch {
	case bytes.HasPrefix(head, []byte(byteOrderMark)):
		_, err := buffered.Discard(len(byteOrderMark))
		return buffered, err
	case len(head) < 2:
		return buffered, nil
	case head[0] == 0xFF && head[1] == 0xFE, head[0] != 0 && head[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(buffered), nil
	case head[0] == 0xFE && head[1] == 0xFF, head[0] == 0 && head[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Reader(buffered), nil
	}
	return buffered, checkNotPointer(head)
}

// eachLine visits lines that end in LF, CRLF or CR, and numbers the line in any
// error. A line's bytes last only for its visit.
func eachLine(r io.Reader, visit func(number int, line []byte) error) error {
	text, err := asUTF8(r)
	if err != nil {
		return err
	}
	scanner := bufio.NewScanner(text)
	scanner.Buffer(make([]byte, 16<<10), maxLineBytes)
	scanner.Split(splitLine)
	number := 1
	for ; scanner.Scan(); number++ {
		// Control-Z ends files from DOS.
		if err := visit(number, bytes.TrimRight(scanner.Bytes(), "\x1a\x00")); err != nil {
			return atLine(number, err)
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return atLine(number, overLimit("bytes in a line", maxLineBytes))
	}
	return scanner.Err()
}

func atLine(number int, err error) error { return fmt.Errorf("line %d: %w", number, err) }

func splitLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for i, c := range data {
		switch {
		case c > '\r':
		case c == '\r' && i+1 == len(data) && !atEOF:
			return 0, nil, nil
		case c == '\r' && i+1 < len(data) && data[i+1] == '\n':
			return i + 2, data[:i], nil
		case c == '\r' || c == '\n':
			return i + 1, data[:i], nil
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// cutWord splits off the first word, which is empty at the end of the text.
func cutWord(text []byte) (word, rest []byte) {
	start := 0
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	end := start
	for end < len(text) && text[end] > ' ' {
		end++
	}
	return text[start:end], text[end:]
}

// parsePoint reads the first three words as coordinates.
func parsePoint(text []byte) (point mgl64.Vec3, err error) {
	for axis := range point {
		var word []byte
		if word, text = cutWord(text); len(word) == 0 {
			return point, fmt.Errorf("a vertex needs three coordinates, and this has %d", axis)
		}
		point[axis], err = strconv.ParseFloat(string(word), 64)
		switch {
		case err != nil && bytes.ContainsRune(word, ','):
			return point, fmt.Errorf("%.40q is not a number; export with decimal points and no commas", word)
		case err != nil || !finite(point[axis]):
			return point, fmt.Errorf("%.40q is not a finite number", word)
		}
	}
	return point, nil
}

func finite(value float64) bool { return math.Abs(value) <= math.MaxFloat64 }

// decodeText takes what is not UTF-8 for Windows-1252, as older tools write.
func decodeText(text []byte) string {
	if !utf8.Valid(text) {
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text) // it maps every byte
	}
	return string(text)
}
