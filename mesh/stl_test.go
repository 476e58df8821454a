package mesh_test

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func textSTL(name string, triangles [][3]mgl64.Vec3) string {
	var text strings.Builder
	fmt.Fprintln(&text, "solid", name)
	for _, corners := range triangles {
		text.WriteString(" facet normal 0 0 0\n  outer loop\n")
		for _, v := range corners {
			fmt.Fprintf(&text, "   vertex %e %e %e\n", v[0], v[1], v[2])
		}
		text.WriteString("  endloop\n endfacet\n")
	}
	return text.String() + "endsolid " + name + "\n"
}

func binarySTL(header string, stated int, triangles [][3]mgl64.Vec3) []byte {
	data := binary.LittleEndian.AppendUint32(fmt.Appendf(nil, "%-80s", header), uint32(stated))
	for _, corners := range triangles {
		data = append(data, make([]byte, 12)...)
		for _, v := range corners {
			data = packed(data, []float32{float32(v[0]), float32(v[1]), float32(v[2])})
		}
		data = append(data, 0, 0)
	}
	return data
}

func TestSTLSpellings(t *testing.T) {
	want := trianglesOf(t, mustModel(t, "a.obj", tetrahedronOBJ(2)))
	text := textSTL("the vertex end", want)
	files := savedOtherwise(t, text)
	files["text"] = text
	files["upper case"] = strings.ToUpper(text)
	files["one line"] = strings.Join(strings.Fields(text), " ")
	files["binary"] = string(binarySTL("", 4, want))
	files["binary that starts like text"] = string(binarySTL("solid part\nfacet normal", 4, want))
	files["binary with no count"] = string(binarySTL("solid", 0, want))
	files["binary with a newline after it"] = files["binary that starts like text"] + "\r\n"
	for name, file := range files {
		assert.Equal(t, want, trianglesOf(t, mustModel(t, "a.STL", file)), name)
	}
}

func TestSTLSolidsArePieces(t *testing.T) {
	solid := func(name string, x float64) string {
		return textSTL(name, trianglesOf(t, mustModel(t, "a.obj", tetrahedronOBJ(x))))
	}
	model := mustModel(t, "a.stl", solid("left wing", 0)+solid("right wing", 4))
	assert.Equal(t, []string{"left wing", "right wing"}, model.Pieces())
	assert.Len(t, trianglesOf(t, model), 8)
}

func TestSTLCutShortIsRefused(t *testing.T) {
	triangles := trianglesOf(t, mustModel(t, "a.obj", tetrahedronOBJ(0)))
	text := textSTL("a", triangles)
	for _, file := range []string{text[:strings.LastIndex(text, "facet normal")], string(binarySTL("solid", 5, triangles))} {
		_, err := readModel("a.stl", file)
		require.ErrorContains(t, err, "cut short")
	}
}
