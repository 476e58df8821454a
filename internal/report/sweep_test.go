package report

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sweepFile has the variables a and b and the measure m. A row is "a,b,passed,m,error".
func sweepFile(t *testing.T, runs int, rows ...string) string {
	t.Helper()
	var text strings.Builder
	fmt.Fprintf(&text, "run,a,b,passed,m,error,sweep v1 id=0 runs=%d shard=0/1 build=test\n", runs)
	for i, row := range rows {
		fmt.Fprintf(&text, "%d,%s,\n", i, row)
	}
	path := filepath.Join(t.TempDir(), "sweep.csv")
	require.NoError(t, os.WriteFile(path, []byte(text.String()), 0o666))
	return path
}

func TestTheMapSortsNumbersAndTellsVerdictsApart(t *testing.T) {
	path := sweepFile(t, 5, "10,ice,1,1,", "9,ice,0,+Inf,", "10,mud,0,,broke", "9,mud,1,2,", "9,mud,0,3,")
	p := &sweepPage{}
	_, err := readRows(path, p.begin, p.survey)
	require.NoError(t, err)
	p.layOut(5)
	_, err = readRows(path, (&sweepPage{}).begin, p.add)
	require.NoError(t, err)
	p.draw()
	assert.Equal(t, []uint8{someFailed, somePassed, somePassed | someFailed, someErrored}, p.maps[0].verdicts)
	assert.Equal(t, cellKeys, p.Maps[0].Keys)
	assert.Equal(t, "from 1 to 3, and empty in 2 runs", p.Measures[0].Range)
}

func TestALargeSweepGivesASmallPage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([]string, 40_000)
	for i := range rows {
		rows[i] = fmt.Sprintf("%g,word%d,%d,%g,", random.Float64(), random.IntN(500), random.IntN(2), random.Float64())
	}
	var page strings.Builder
	require.NoError(t, WriteSweep(&page, "", sweepFile(t, len(rows), rows...)))
	assert.Less(t, page.Len(), 700_000)
	assert.NotContains(t, page.String(), "NaN")
}

func TestAScatterKeepsItsExtremes(t *testing.T) {
	s := newScatter(&variable{numbers: spanOf(0, 1)}, "", spanOf(-1, 1))
	for _, y := range []float64{0.9999, 1, 0.9998, -0.9999, -1, -0.9998} {
		s.add(point{0.5, y}, true)
	}
	var kept span
	for _, p := range s.passed {
		kept.cover(p.y)
	}
	assert.Len(t, s.passed, 2)
	assert.Equal(t, spanOf(-1, 1), kept)
}

func TestASweepThatIsCutShortIsRefused(t *testing.T) {
	var page strings.Builder
	require.ErrorContains(t, WriteSweep(&page, "", sweepFile(t, 2, "1,1,1,1,")), "cut short")
	assert.Empty(t, page.String())
}
