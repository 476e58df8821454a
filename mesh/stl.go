package mesh

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	stlHeaderBytes = 84 // 80 of anything, then the count of triangles
	stlFacetBytes  = 50
)

// readSTL goes by the size and the bytes, since binary files too start with "solid".
func readSTL(file source, b *builder) error {
	r := bufio.NewReaderSize(file, 64<<10)
	head, _ := r.Peek(stlHeaderBytes + 8*stlFacetBytes) // a short file gives what it has
	if len(head) < stlHeaderBytes {
		return readTextSTL(r, b)
	}
	stated := int64(binary.LittleEndian.Uint32(head[stlHeaderBytes-4:]))
	held, spare := (file.size-stlHeaderBytes)/stlFacetBytes, (file.size-stlHeaderBytes)%stlFacetBytes
	switch {
	case stated == held && spare == 0:
	case isText(head):
		return readTextSTL(r, b)
	case stated == 0 && spare == 0: // from a writer that could not go back to fill it in
	case stated != held:
		return fmt.Errorf("its header gives %d triangles, but its size gives %d; it is cut short, or is not STL", stated, held)
	}
	return readBinarySTL(r, int(held), b)
}

func isText(head []byte) bool {
	text, err := asUTF8(bytes.NewReader(head))
	if err != nil {
		return true // reading it as text gives that error again
	}
	decoded, _ := io.ReadAll(text) // from memory
	return !slices.ContainsFunc(decoded, func(c byte) bool { return c < '\t' })
}

func readBinarySTL(r *bufio.Reader, count int, b *builder) error {
	if err := b.checkRoom(3*count, count); err != nil {
		return err
	}
	if _, err := r.Discard(stlHeaderBytes); err != nil {
		return err
	}
	b.vertices, b.triangles = make([]mgl64.Vec3, 0, 3*count), make([][3]uint32, 0, count)
	var facet [stlFacetBytes]byte
	for i := range uint32(count) {
		if _, err := io.ReadFull(r, facet[:]); err != nil {
			return err
		}
		for corner := range 3 {
			point := float32Point(facet[12+12*corner:]) // past the normal
			if !finite(point.LenSqr()) {
				return fmt.Errorf("triangle %d has a corner at %v, which is not finite", i+1, point)
			}
			b.vertices = append(b.vertices, point)
		}
		b.addTriangle([3]uint32{3 * i, 3*i + 1, 3*i + 2})
	}
	return nil
}

func float32Point(data []byte) (point mgl64.Vec3) {
	for axis := range point {
		point[axis] = float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*axis:])))
	}
	return point
}

type stlReader struct {
	*builder
	corners []uint32
	open    bool // a solid has yet to end
}

func readTextSTL(text io.Reader, b *builder) error {
	r := stlReader{builder: b}
	if err := eachLine(text, r.line); err != nil {
		return err
	}
	if r.open || len(r.corners) > 0 {
		return errors.New("it ends before endsolid, so it is cut short")
	}
	return nil
}

func (r *stlReader) line(_ int, line []byte) error {
	for word, rest := cutWord(line); len(word) > 0; word, rest = cutWord(rest) {
		var err error
		switch {
		case isKeyword(word, "vertex"):
			err = r.vertex(rest)
		case isKeyword(word, "endloop"):
			err = r.endLoop()
		case isKeyword(word, "solid"):
			// Some writers put the whole solid on one line.
			name, facets, _ := bytes.Cut(rest, []byte(" facet normal "))
			r.open, rest = true, facets
			err = r.startPiece(decodeText(bytes.TrimSpace(name)))
		case isKeyword(word, "endsolid"), isKeyword(word, "end"):
			r.open = false
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func isKeyword(word []byte, keyword string) bool {
	return len(word) == len(keyword) && bytes.EqualFold(word, []byte(keyword))
}

func (r *stlReader) vertex(text []byte) error {
	point, err := parsePoint(text)
	if err != nil {
		return err
	}
	r.corners = append(r.corners, uint32(len(r.vertices)))
	return r.addVertex(point)
}

func (r *stlReader) endLoop() error {
	corners := r.corners
	if r.corners = r.corners[:0]; len(corners) < 3 {
		return fmt.Errorf("a facet needs 3 vertices, and this has %d", len(corners))
	}
	return r.addPolygon(corners)
}
