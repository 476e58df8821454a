package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// pageOf reads a report, and checks that it stands alone and has plots.
func pageOf(t *testing.T, name string) string {
	t.Helper()
	page := textOf(t, name)
	assert.NotRegexp(t, `<script|<link|<img|src=|url\(|@import|href="[^#]|NaN|Inf\b|ZgotmplZ`, page)
	assert.Contains(t, page, `<svg class="chart"`)
	assert.True(t, strings.HasSuffix(page, "</html>\n"))
	return page
}

func TestAReportChangesNoResultAndRepeats(t *testing.T) {
	workIn(t, nil)
	hash := regexp.MustCompile(`hash \w+`)
	plain := hash.FindString(expectStatus(t, 0, "run thin-wall").stdout)
	expectStatus(t, 0, "run thin-wall --report a.html")
	expectStatus(t, 0, "run thin-wall --report b.html --threads 1")
	assert.Equal(t, plain, hash.FindString(pageOf(t, "a.html")))
	assert.Equal(t, pageOf(t, "a.html"), pageOf(t, "b.html"))
}

func TestAReportHasEveryEngineAndBrokenScenes(t *testing.T) {
	workIn(t, map[string]string{"s/bad.yaml": "durration: 1"})
	expectStatus(t, 2, "test s hover --engine bullet,go --report r.html")
	page := pageOf(t, "r.html")
	assert.Contains(t, page, "durration")
	assert.Regexp(t, `<title>bullet</title></path>\n<path [^>]*><title>go</title>`, page)
}

func TestUsersTextStaysTextInReports(t *testing.T) {
	const markup = `</title></svg><script>x</script><i a="{{1}}">&`
	workIn(t, map[string]string{"s.yaml": strings.ReplaceAll(`description: 'TEXT'
duration: 1
bodies: [{name: 'wall TEXT', shape: {box: [9, 1, 9]}}]
crafts: [{name: 'TEXT', position: [0, 2, 0], velocity: [1, 0, 0]}]
expect: [{name: 'TEXT', value: 'TEXT.y', max: 0}]`, "TEXT", markup)})
	for _, args := range [][]string{
		{"run", "s.yaml", "--set", "description='" + markup + "'"},
		{"test", "s.yaml", "hover"},
		{"sweep", "s.yaml", "--out", "s.csv", "--vary", "description='<i a>','" + markup + "'", "--vary", "rate=60,<i a>"},
	} {
		got := invoke(t.Context(), append(args, "--report", "r.html")...)
		require.Equal(t, 1, got.status, got.stderr)
		page := pageOf(t, "r.html")
		assert.Contains(t, page, "&lt;script&gt;x&lt;/script&gt;")
		assert.NotContains(t, page, "<i ")
	}
}

func TestABadReportPathIsRefusedBeforeAnythingRuns(t *testing.T) {
	workIn(t, map[string]string{"s.yaml": fallingBall})
	for _, command := range []string{"run s.yaml --trace out", "test s.yaml --junit out", "sweep s.yaml --vary rate=60,120 --out out", "merge s.yaml --out out"} {
		for path, why := range map[string]string{"no/r.html": "cannot write no/r.html", ".": "is a folder", "s.yaml": "is an input", "out": "two outputs"} {
			got := expectStatus(t, 2, command+" --report "+path)
			assert.Contains(t, got.stderr, why)
			assert.Empty(t, got.stdout)
		}
	}
	left, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Len(t, left, 1)
}

func TestMergedShardsGiveTheSweepsReport(t *testing.T) {
	workIn(t, map[string]string{"s.yaml": fallingBall})
	const sweep = "sweep s.yaml --vary gravity.y=-9.81,-5 --vary rate=60,120,240"
	expectStatus(t, 1, sweep+" --out all.csv --report all.html")
	for _, shard := range []string{"0/2", "1/2"} {
		expectStatus(t, 1, sweep+" --out {shard}.csv --report {shard}.html --shard "+shard)
	}
	expectStatus(t, 0, "merge 0.csv 1.csv --out merged.csv --report merged.html")
	assert.Contains(t, pageOf(t, "all.html"), "6 runs: 3 passed, 3 failed")
	assert.Contains(t, pageOf(t, "1.html"), "shard 1/2 of 6 runs")
	assert.Equal(t, pageOf(t, "all.html"), strings.ReplaceAll(pageOf(t, "merged.html"), "merged.csv", "s.yaml"))
}
