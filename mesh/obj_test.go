package mesh_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
)

const squareOBJ = "v 0 0 0\nv 2 0 0\nv 2 0 3\nv 0 0 3\nf 1 2 3 4\n"

// tetrahedronOBJ has legs of 1 m from (x, 0, 0), and so a volume of 1/6.
func tetrahedronOBJ(x float64) string {
	return fmt.Sprintf("v %g 0 0\nv %g 0 0\nv %[1]g 1 0\nv %[1]g 0 1\nf -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1\n", x, x+1)
}

// savedOtherwise gives text as other systems and editors would save it.
func savedOtherwise(t *testing.T, text string) map[string]string {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		encoded, err := unicode.UTF16(order, mark).NewEncoder().String(text)
		require.NoError(t, err)
		return encoded
	}
	return map[string]string{
		"byte order mark": "\uFEFF" + text,
		"CRLF":            strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(text, "\n", "\r"),
		"empty lines":     strings.ReplaceAll(text, "\n", " \n\n"),
		"no last newline": strings.TrimSpace(text),
		"UTF-16 LE":       utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE":       utf16(unicode.BigEndian, unicode.UseBOM),
		"bare UTF-16":     utf16(unicode.LittleEndian, unicode.IgnoreBOM),
	}
}

func TestOBJSpellings(t *testing.T) {
	want := trianglesOf(t, mustModel(t, "a.obj", squareOBJ))
	require.InDelta(t, 6, areaOf(want), 0)
	texts := savedOtherwise(t, squareOBJ)
	for name, change := range map[string][2]string{
		"negative indices": {"1 2 3 4", "-4 -3 -2 -1"},
		"normals":          {"1 2 3 4", "1/1 2//7 3/1/1 4"},
		"colours":          {"2 0 3", "2 0 3 0.5 0.5 1"},
		"exponents":        {"2 0 3", "+.2E1\t-0 30e-1"},
		"continued":        {"1 2 3 4", "1 2 \\\n 3 4 \\"},
		"comments":         {"f 1 2 3 4", "# from C:\\levels\\\nf 1 2 3 4 # floor"},
		"other elements":   {"f 1", "mtllib gone.mtl\nv 9 9 9\nvn 0 1 0\ns off\np 5\nl 1 5\nf 1"},
	} {
		texts[name] = strings.Replace(squareOBJ, change[0], change[1], 1)
	}
	for name, text := range texts {
		assert.Equal(t, want, trianglesOf(t, mustModel(t, "A.OBJ", text)), name)
	}
}

func TestOBJErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "a.obj: the file is empty",
		"v 1 2\n":                 "a.obj: line 1: a vertex needs three coordinates",
		"\r\nv 1,5 2 3":           `line 2: "1,5" is not a number; export with decimal points`,
		"v 1 nan 3":               `"nan" is not a finite number`,
		squareOBJ + "f 1 2 5":     "line 6: there is no vertex 5",
		squareOBJ + "f 0 1 2":     "there is no vertex 0",
		squareOBJ + "f 1 2 -5":    "there is no vertex -5",
		squareOBJ + "f 1 2":       "a face needs 3 corners",
		squareOBJ + "f 1 2 x":     `"x" is not a vertex number`,
		squareOBJ + "surf 0 1":    "NURBS",
		"version https://git-lfs": "Git LFS pointer",
	} {
		_, err := readModel("a.obj", text)
		assert.ErrorContains(t, err, want)
	}
}

func TestMaterialsBecomeSurfaces(t *testing.T) {
	shape := mustMesh(t, mustModel(t, "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"+
		"usemtl Material #25\nf 1 2 3\nusemtl gel\xE9\nf 1 2 3\nusemtl 氷\nf 1 2 3\nusemtl (null)\nf 1 2 3\n"))
	for i, want := range []string{"", "Material #25", "gelé", "氷", ""} {
		assert.Equal(t, want, shape.Surface(i))
	}
}

// polygonOBJ turns an outline out of its plane, and gives its area by the shoelace formula.
func polygonOBJ(outline []mgl64.Vec2, rotation mgl64.Quat) (text string, area float64) {
	face := "f"
	for i, p := range outline {
		v, next := rotation.Rotate(p.Vec3(0)), outline[(i+1)%len(outline)]
		text, face = text+fmt.Sprintln("v", v[0], v[1], v[2]), fmt.Sprint(face, " ", i+1)
		area += (p[0]*next[1] - p[1]*next[0]) / 2
	}
	return text + face, math.Abs(area)
}

func TestConcavePolygonsKeepTheirArea(t *testing.T) {
	star := func(t *rapid.T) (outline []mgl64.Vec2) {
		radii := rapid.SliceOfN(rapid.Float64Range(1, 10), 4, 40).Draw(t, "radii")
		for i, radius := range radii {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(radii)))
			outline = append(outline, mgl64.Vec2{radius * cos, radius * sin})
		}
		return outline
	}
	skyline := func(t *rapid.T) []mgl64.Vec2 { // full of repeated and collinear corners
		heights := rapid.SliceOfN(rapid.IntRange(1, 4), 1, 15).Draw(t, "heights")
		outline := []mgl64.Vec2{{float64(len(heights)), 0}, {0, 0}}
		for x, height := range heights {
			outline = append(outline, mgl64.Vec2{float64(x), float64(height)}, mgl64.Vec2{float64(x + 1), float64(height)})
		}
		return outline
	}
	keyhole := rapid.Just([]mgl64.Vec2{{0, 0}, {5, 0}, {5, 5}, {0, 5}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}})
	rapid.Check(t, func(t *rapid.T) {
		outline := rapid.OneOf(rapid.Custom(star), rapid.Custom(skyline), keyhole).Draw(t, "outline")
		start := rapid.IntRange(0, len(outline)-1).Draw(t, "start")
		outline = slices.Concat(outline[start:], outline[:start])
		rotation := mgl64.QuatRotate(rapid.Float64Range(0, 6).Draw(t, "angle"), mgl64.Vec3{1, 2, 3}.Normalize())
		text, area := polygonOBJ(outline, rotation)
		require.InEpsilon(t, area, areaOf(trianglesOf(t, mustModel(t, "a.obj", text))), 1e-9)
	})
}

func TestHullsFollowObjectsOrElseGroups(t *testing.T) {
	for text, want := range map[string][]string{
		"o a\ng x\n" + tetrahedronOBJ(0) + "o empty\no b\ng x\n" + tetrahedronOBJ(5): {"a", "b"},
		"g a\n" + tetrahedronOBJ(0) + "g b\n" + tetrahedronOBJ(5) + "g a\nf 1 2 3\n": {"a", "b"},
		tetrahedronOBJ(0) + "o b\n" + tetrahedronOBJ(5):                              {"", "b"},
	} {
		model := mustModel(t, "a.obj", text)
		assert.Equal(t, want, model.Pieces())
		compound, err := model.Hulls()
		require.NoError(t, err)
		require.Len(t, compound.Children(), 2)
		for i, child := range compound.Children() {
			low, high := child.Shape.Bounds()
			assert.Equal(t, []mgl64.Vec3{{5 * float64(i), 0, 0}, {5*float64(i) + 1, 1, 1}}, []mgl64.Vec3{low, high})
		}
	}
	_, err := mustModel(t, "a.obj", "o decal\n"+squareOBJ).Hulls()
	assert.ErrorContains(t, err, `a.obj: piece 1 ("decal")`)
}

func TestPolylinesAreJoined(t *testing.T) {
	const points = "o path\nv 0 0 0\nv 1 0 0\nv 2 0 1\nv 3 0 5\n"
	inOrder := []mgl64.Vec3{{0, 0, 0}, {1, 0, 0}, {2, 0, 1}, {3, 0, 5}}
	for lines, closed := range map[string]bool{
		"l 1 2 3 4": false, "l 2 3\nl 2 1\nl 4 3": false, "l 1 2 3 4 1": true, "l 1 2\nl 3 4\nl 1 4\nl 3 2": true,
	} {
		assert.Equal(t, []mesh.Polyline{{Name: "path", Points: inOrder, Closed: closed}}, mustModel(t, "a.obj", points+lines).Polylines())
	}
}

func TestScaleUpAndForward(t *testing.T) {
	file := oneFile("a.obj", "v 0 0 0\nv 1 2 3\nl 1 2")
	for options, want := range map[mesh.ModelOptions]mgl64.Vec3{
		{}:                        {1, 2, 3},
		{Scale: 0.5}:              {0.5, 1, 1.5},
		{Forward: "+Z"}:           {-1, 2, -3},
		{Up: "z"}:                 {1, 3, -2},
		{Up: "z", Forward: "x"}:   {-2, 3, -1},
		{Up: "-x", Forward: "-y"}: {-3, -1, 2},
	} {
		model, err := mesh.ReadModel(file, "a.obj", options)
		require.NoError(t, err)
		assert.Equal(t, want, model.Polylines()[0].Points[1], "%+v", options)
	}
	for options, want := range map[mesh.ModelOptions]string{
		{Scale: -1}: "scale is -1", {Up: "xy"}: `up is "xy"`, {Forward: "-y"}: "lie on one axis",
	} {
		_, err := mesh.ReadModel(file, "a.obj", options)
		assert.ErrorContains(t, err, want)
	}
}

func TestSoupIsWelded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ball, err := physics.NewHull([]mgl64.Vec3{{4, 0, 0}, {-4, 0, 0}, {0, 4, 0}, {0, -4, 0}, {0, 0, 4}, {0, 0, -4}})
		require.NoError(t, err)
		noise := rapid.Float64Range(-2e-5, 2e-5)
		var text string
		for i := range ball.NumTriangles() {
			for _, v := range ball.Triangle(i) {
				text += fmt.Sprintln("v", v[0]+noise.Draw(t, "x"), v[1]+noise.Draw(t, "y"), v[2]+noise.Draw(t, "z"))
			}
			text += "f -3 -2 -1\n"
		}
		uses := edgeUses(trianglesOf(t, mustModel(t, "a.obj", text)))
		require.Len(t, uses, 2*12)
		for _, count := range uses {
			require.Equal(t, 2, count)
		}
	})
}

func TestWeldingKeepsThinWallsInBigLevels(t *testing.T) {
	text := "v 0 0 0\nv 5000 0 0\nv 0 5000 0\nf 1 2 3\nv 0 0 0.002\nv 5000 0 0.002\nv 0 5000 0.002\nf 4 5 6\n"
	_, high := mustMesh(t, mustModel(t, "a.obj", text)).Bounds()
	assert.InDelta(t, 0.002, high[2], 0)
}
