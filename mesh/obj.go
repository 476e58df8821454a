package mesh

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
)

type objReader struct {
	*builder
	continued  []byte // the lines so far of a statement that goes on
	corners    []uint32
	groups     []run // the pieces, if the file turns out to have no objects
	groupIndex map[string]int
	name       string // of the latest object or group
	lines      []lineElement
	linePoints int
	freeForm   bool
}

func readOBJ(file source, b *builder) error {
	r := objReader{builder: b, groups: []run{{piece: -1}}, groupIndex: map[string]int{}}
	if err := eachLine(file, r.line); err != nil {
		return err
	}
	if err := r.statement(r.continued); err != nil {
		return fmt.Errorf("last line: %w", err)
	}
	if r.freeForm {
		return errors.New("it holds free-form (NURBS) surfaces; export it as polygons")
	}
	if len(b.runs) == 1 {
		b.runs = r.groups
	}
	b.polylines = joinLines(b.vertices, r.lines)
	return nil
}

func (r *objReader) line(_ int, line []byte) error {
	line = bytes.TrimSpace(line)
	if len(r.continued)+len(line) > maxLineBytes {
		return overLimit("bytes in a line", maxLineBytes)
	}
	// A comment may end in the backslash of a Windows folder.
	if start, goesOn := bytes.CutSuffix(line, []byte(`\`)); goesOn && line[0] != '#' {
		r.continued = append(append(r.continued, start...), ' ')
		return nil
	}
	if len(r.continued) > 0 {
		line = append(r.continued, line...)
		r.continued = line[:0]
	}
	return r.statement(line)
}

func (r *objReader) statement(line []byte) error {
	keyword, rest := cutWord(line)
	switch string(keyword) {
	case "v":
		point, err := parsePoint(withoutComment(rest))
		if err != nil {
			return err
		}
		return r.addVertex(point)
	case "f", "fo":
		if err := r.readCorners(rest, 3); err != nil {
			return err
		}
		return r.addPolygon(r.corners)
	case "l":
		return r.addLine(rest)
	case "o":
		r.name = objName(rest)
		return r.startPiece(r.name)
	case "g":
		return r.startGroup(objName(rest))
	case "usemtl":
		return r.useSurface(objMaterial(objName(rest)))
	case "surf":
		r.freeForm = true
	case "V", "F":
		return fmt.Errorf("%q is not an OBJ statement; they are in lower case", keyword)
	}
	return nil
}

func withoutComment(text []byte) []byte {
	text, _, _ = bytes.Cut(text, []byte("#"))
	return text
}

// objName keeps any #, as in the "Material #25" of 3ds Max.
func objName(text []byte) string { return decodeText(bytes.TrimSpace(text)) }

// objMaterial drops what Blender writes for a face with no material.
func objMaterial(name string) string {
	if name == "(null)" || name == "None" {
		return ""
	}
	return name
}

func (r *objReader) startGroup(name string) error {
	piece, known := r.groupIndex[name]
	if !known {
		piece = len(r.groupIndex)
		r.groupIndex[name] = piece
	}
	r.name = name
	return appendRun(&r.groups, run{piece, name, len(r.triangles)})
}

func (r *objReader) addLine(text []byte) error {
	if err := r.readCorners(text, 0); err != nil || len(r.corners) < 2 {
		return err
	}
	if r.linePoints += len(r.corners); r.linePoints > maxTriangles {
		return overLimit("points in lines", maxTriangles)
	}
	r.lines = append(r.lines, lineElement{r.name, append([]uint32(nil), r.corners...)})
	return nil
}

// readCorners takes the vertex of each v, v/vt, v//vn or v/vt/vn.
func (r *objReader) readCorners(text []byte, least int) error {
	r.corners = r.corners[:0]
	for word, rest := cutWord(withoutComment(text)); len(word) > 0; word, rest = cutWord(rest) {
		digits, _, _ := bytes.Cut(word, []byte("/"))
		number, err := strconv.Atoi(string(digits))
		if err != nil {
			return fmt.Errorf("%.40q is not a vertex number", word)
		}
		index := number - 1
		if number < 0 {
			index = len(r.vertices) + number
		}
		if index < 0 || index >= len(r.vertices) {
			return fmt.Errorf("there is no vertex %d: they count from 1, and %d come before this line", number, len(r.vertices))
		}
		r.corners = append(r.corners, uint32(index))
	}
	if len(r.corners) < least {
		return fmt.Errorf("a face needs %d corners, and this has %d", least, len(r.corners))
	}
	return nil
}
