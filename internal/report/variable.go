package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// mostSlots is how many values of a variable are told apart.
const mostSlots = 100

// variable is what a sweep's file holds of one.
type variable struct {
	name    string
	labels  []string // its first values
	slots   map[string]int
	more    bool // it has values beyond those
	words   bool // some value is not a number
	numbers span
}

func parseNumber(text string) float64 {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

func (v *variable) note(value string) {
	x := parseNumber(value)
	v.numbers.cover(x)
	v.words = v.words || !finite(x)
	if _, seen := v.slots[value]; seen {
		return
	}
	if len(v.labels) == mostSlots {
		v.more = true
		return
	}
	v.slots[value], v.labels = len(v.labels), append(v.labels, value)
}

// settle follows the last note.
func (v *variable) settle() {
	if v.words {
		if v.more {
			v.labels = append(v.labels, "others")
		}
		return
	}
	slices.SortStableFunc(v.labels, func(a, b string) int { return cmp.Compare(parseNumber(a), parseNumber(b)) })
	for i, label := range v.labels {
		v.slots[label], v.labels[i] = i, number(parseNumber(label))
	}
}

func (v *variable) slot(value string) int {
	if i, known := v.slots[value]; known {
		return i
	}
	return len(v.labels) - 1
}

// axis is that of a scatter plot, on which position places values.
func (v *variable) axis() axis {
	if v.words {
		return slotAxis(v.name, v.labels, 68)
	}
	return numberAxis(v.name, v.numbers.padded(0.04), 9, false)
}

func (v *variable) position(value string) float64 {
	if v.words {
		return float64(v.slot(value)) + 0.5
	}
	return parseNumber(value)
}

// continuous reports whether the variable has too many numbers, or repeats them too
// seldom, for each to have a row or column of a map.
func (v *variable) continuous(rows int64) bool {
	return !v.words && (v.more || len(v.labels) > 12 && int64(len(v.labels)) == rows) && v.numbers.size() > 0
}
