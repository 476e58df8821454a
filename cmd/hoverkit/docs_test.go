package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/internal/manual"
	"github.com/hoverkit/hoverkit/scenes"
)

// Every command line in the docs must parse. Those that need no file of the reader's
// own, no browser and no other machine are run too.
func TestTheDocsCommandLinesWork(t *testing.T) {
	blocks, err := manual.Examples("../..", "sh")
	require.NoError(t, err)
	workIn(t, nil)
	ran := 0
	for _, block := range blocks {
		for line := range strings.Lines(strings.ReplaceAll(block.Text, "\\\n", " ")) {
			line, _, _ = strings.Cut(line, " #")
			words := strings.Fields(strings.NewReplacer("'", "", "bin/hoverkit", "hoverkit").Replace(line))
			if len(words) < 2 || words[0] != "hoverkit" {
				continue
			}
			_, err := kong.Must(&commands{}, kong.Vars{"version": "", "engines": ""}).Parse(words[1:])
			if assert.NoError(t, err, "%s: %s", block.Place, line) && standsAlone(words[1:]) {
				expectStatusOneOf(t, words[1:], 0, 1)
				ran++
			}
		}
	}
	require.Positive(t, ran)
}

func standsAlone(args []string) bool {
	if slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, "jolt") }) {
		return false
	}
	switch args[0] {
	case "run", "test", "sweep", "tune":
		_, err := scenes.Load(args[1])
		return err == nil
	case "merge", "scenes", "new", "schema":
		return true
	}
	return false
}

func expectStatusOneOf(t *testing.T, args []string, statuses ...int) {
	t.Helper()
	got := invoke(t.Context(), args...)
	assert.Contains(t, statuses, got.status, "hoverkit %s\n%s", strings.Join(args, " "), got.stderr)
}
