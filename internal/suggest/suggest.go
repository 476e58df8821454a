// Package suggest words the remedy for a misspelt name.
package suggest

import (
	"fmt"
	"strings"
)

// maxListed is how many choices a message names before it trails off.
const maxListed = 24

// Remedy offers the choice nearest to a wrong word or, if none is near, lists them.
func Remedy(word string, choices []string) string {
	if best := Nearest(word, choices); best != "" {
		return fmt.Sprintf("did you mean %q?", best)
	}
	switch {
	case len(choices) == 0:
		return "there are none to choose from"
	case len(choices) > maxListed:
		return "use one of " + strings.Join(choices[:maxListed], ", ") + ", ..."
	}
	return "use one of " + strings.Join(choices, ", ")
}

// Nearest gives the choice that word is most likely a slip for, or "".
func Nearest(word string, choices []string) string {
	word = strings.ToLower(word)
	typed := []rune(word)
	best, least := "", min(len(typed)/3+1, 4)+1
	for _, choice := range choices {
		known := []rune(strings.ToLower(choice))
		if max(len(known)-len(typed), len(typed)-len(known)) >= least {
			continue
		}
		if d := distance(typed, known); d < least && d < max(len(known), len(typed)) {
			best, least = choice, d
		}
	}
	if best != "" || len(typed) < 3 {
		return best
	}
	for _, choice := range choices {
		if strings.Contains(choice, word) {
			return choice
		}
	}
	return ""
}

// distance counts insertions, deletions, changes and swaps of neighbours.
func distance(a, b []rune) int {
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range b {
			change := above[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
