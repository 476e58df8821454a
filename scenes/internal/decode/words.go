package decode

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// components name the numbers of a Vector.
var components = []string{"x", "y", "z", "w"}

// Form says in a few words what a value of this type looks like.
func (t *Type) Form() string {
	switch t.Kind {
	case Bool:
		return "true or false"
	case Integer:
		return "a whole number" + t.Range.words()
	case Number:
		return "a number" + t.Range.words()
	case Text:
		if len(t.Choices) > 0 {
			return "one of " + strings.Join(t.Choices, ", ")
		}
		return "text"
	case Vector:
		if t.Len == 2 {
			return "[low, high]"
		}
		return "[" + strings.Join(components[:t.Len], ", ") + "]"
	case List:
		return "a list"
	case Dict:
		return "a map"
	case Record:
		if len(t.Fields) > 5 {
			return "a map"
		}
		return "{" + strings.Join(t.Keys(), ", ") + "}"
	default:
		forms := make([]string, len(t.Fields))
		for i, alternative := range t.Fields {
			forms[i] = alternative.Type.Form()
		}
		return strings.Join(forms, ", or ")
	}
}

func (r Range) holds(x float64) bool {
	return x <= r.Max && (x > r.Min || x == r.Min && !r.Above)
}

// words continues "a number".
func (r Range) words() string {
	low, high := plain(r.Min), plain(r.Max)
	switch hasLow, hasHigh := !math.IsInf(r.Min, 0), !math.IsInf(r.Max, 0); {
	case r.Above && hasHigh:
		return fmt.Sprintf(" above %s, up to %s", low, high)
	case r.Above:
		return " above " + low
	case hasLow && hasHigh:
		return fmt.Sprintf(" from %s to %s", low, high)
	case hasLow:
		return " from " + low + " up"
	case hasHigh:
		return " up to " + high
	}
	return ""
}

func plain(x float64) string {
	if math.Abs(x) < 1e7 {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return strings.NewReplacer("e+0", "e", "e+", "e").Replace(strconv.FormatFloat(x, 'g', -1, 64))
}
