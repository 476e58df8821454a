package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hoverkit/hoverkit/internal/plural"
	"github.com/hoverkit/hoverkit/internal/sweepfile"
)

func printTally(a *app, tally sweepfile.Tally, path string) {
	fmt.Fprintf(a.stdout, "%s in %s: %d passed, %d failed, %d could not run\n",
		plural.Of(tally.Rows(), "run"), path, tally.Passed, tally.Failed, tally.Errored)
}

// runLine is the shell command that runs a scene with more overrides.
func runLine(scene sceneFlags, engine string, overrides []string) string {
	words := []string{"hoverkit", "run", scene.Scene}
	if engine != "bullet" {
		words = append(words, "--engine", engine)
	}
	for _, override := range slices.Concat(scene.Set, overrides) {
		words = append(words, "--set", override)
	}
	for i, word := range words {
		if !shellWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

var shellWord = regexp.MustCompile(`^[\w./=+,:-]+$`)
