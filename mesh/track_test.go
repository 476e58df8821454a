package mesh_test

import (
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/mesh"
)

const (
	trackHeader = "# x_m,y_m,w_tr_right_m,w_tr_left_m\n"
	trackRows   = "0,0,7.520,5\n1200.5,-1.25,6,5\n600,300,4,3.5\n"
)

var trackPoints = []mesh.TrackPoint{
	{Position: mgl64.Vec3{0, 0, 0}, Right: 7.52, Left: 5},
	{Position: mgl64.Vec3{1200.5, 0, 1.25}, Right: 6, Left: 5},
	{Position: mgl64.Vec3{600, 0, -300}, Right: 4, Left: 3.5},
}

func readTrack(text string) (*mesh.Track, error) {
	return mesh.ReadTrack(oneFile("a.csv", text), "a.csv")
}

func TestTrackSpellings(t *testing.T) {
	const file = trackHeader + trackRows
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(file) }
	texts := savedOtherwise(t, file)
	maps.Copy(texts, map[string]string{
		"comments":             "####\n" + file + "#1,2,3,4\n# END!\n",
		"no header":            trackRows,
		"plain header":         "x,y,right,left\n" + trackRows,
		"foreign header":       "Ost,Nord,rechts,links\n" + trackRows,
		"title":                "Caf\xE9 circuit, 2024,,\n,,,\n" + file,
		"first point repeated": file + "0,0,7.520,5\n",
		"empty rows":           replaced("\n", ",\n,,,,\n"),
		"spaces":               replaced(",", " "),
		"padded":               replaced(",", " , "),
		"tabs":                 replaced(",", "\t"),
		"semicolons":           replaced(",", ";"),
		"decimal commas":       "sep=;\n" + replaced(",", ";", ".", ","),
		"tabs and commas":      replaced(",", "\t", ".", ","),
		"quoted commas":        replaced("7.520", `"7,520"`, "1200.5", `"1200,5"`, "-1.25", `"-1,25"`, "3.5", `"3,5"`),
		"thousands":            replaced("1200.5", `"1,200.5"`),
		"European thousands":   replaced("1200.5", "1.200,5", ",", ";", ".", ","),
		"other order":          "no,note,WidthLeft,Right (cm),Y,X\n1,start,5,752,0,0\n2,,5,600,-1.25,1200.5\n3,,3.5,400,300,600\n",
		"empty first column":   ",0,0,7.520,5\n,1200.5,-1.25,6,5\n,600,300,4,3.5\n",
	})
	for name, text := range texts {
		track, err := readTrack(text)
		if !assert.NoError(t, err, name) || !assert.Len(t, track.Points(), 3, name) {
			continue
		}
		for i, point := range track.Points() {
			assert.InDelta(t, trackPoints[i].Right, point.Right, 1e-12, name)
			point.Right = trackPoints[i].Right
			assert.Equal(t, trackPoints[i], point, name)
		}
	}
}

func TestTrackHeightAndBanking(t *testing.T) {
	const rows = "0,0,5,5,3,0.5\n90,0,5,5,0,0\n0,90,5,5,0,0\n"
	for header, bank := range map[string]float64{"": 0.5 * math.Pi / 180, "x_m,y_m,w_tr_right_m,w_tr_left_m,z_m,banking_rad\n": 0.5} {
		track, err := readTrack(header + rows)
		require.NoError(t, err)
		assert.InDelta(t, bank, track.Points()[0].Bank, 1e-15)
		assert.Equal(t, mgl64.Vec3{0, 3, 0}, track.Points()[0].Position)
	}
}

func TestTrackOfTwoColumnsIsOnlyALine(t *testing.T) {
	track, err := readTrack("# x_m,y_m\n0,0\n30,0\n30,40\n")
	require.NoError(t, err)
	assert.InDelta(t, 120, track.Length(), 1e-12)
	_, err = track.Mesh(2)
	assert.ErrorContains(t, err, "a.csv: the track has no widths")
}

func TestTrackErrors(t *testing.T) {
	for text, want := range map[string]string{
		trackHeader:                         "no rows of numbers",
		"0,0,5,5\n9,0,5,5\n0,0,5,5\n":       "needs 3 distinct points, and this has 2",
		"0,O,5,5\n" + trackRows:             `a.csv: line 1: the y (column 2) is "O"`,
		trackHeader + trackRows + "1,2,3\n": "line 5: the width to the left (column 4) is missing",
		trackRows + "1,2,3\n":               "line 4: it has 3 columns, but line 1 has 4",
		trackRows + "1,2,-3,4\n":            "line 4: the widths are -3 and 4",
		trackRows + "#DIV/0!,2,3,4\n":       `line 4: the x (column 1) is "#DIV/0!"`,
		"#N/A,2,3,4\n" + trackRows:          `line 1: the x (column 1) is "#N/A"`,
		trackRows + "1,NaN,3,4\n":           `"NaN"`,
		trackHeader + "1,5,2,5,7,7\n":       "decimal commas need semicolons",
		"0;0;5;5\n1,200;0;5;5\n0;90;5;5\n":  `line 2: the comma in "1,200" may mark decimals or thousands`,
		"0;0;5;5\n1,5;0;5;5\n0;9.5;5;5\n":   `line 3: the y (column 2) is "9.5"`,
		"x,y,right,left,slope\n0,0,5,5,1\n": `column 5 is headed "slope"`,
		"0,0,5,5,0,85\n":                    "the banking is 85 degrees",
	} {
		_, err := readTrack(text)
		assert.ErrorContains(t, err, want)
	}
}
