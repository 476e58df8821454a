package sweep

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
)

// Variable is one value of a scene to vary, over a list or over a range.
type Variable struct {
	Path string // as for [scenes.Scene.With]
	// Values, in YAML, are the list. With none, the range applies.
	Values   []string
	From, To float64
	// Count spreads that many values evenly over the range, ends included. With 0
	// any number in it may be drawn, which needs Def.Samples.
	Count int
}

// ParseVariable reads PATH=a,b,c or PATH=from:to:count or PATH=from:to. Commas
// within brackets or quotes belong to their value, as in velocity=[1,0,0],[0,0,1].
func ParseVariable(text string) (Variable, error) {
	path, values, found := strings.Cut(text, "=")
	if !found {
		return Variable{}, fmt.Errorf("%q has no values; write PATH=a,b,c or PATH=from:to:count", text)
	}
	v := Variable{Path: strings.TrimSpace(path), Values: splitList(values)}
	if parts := strings.Split(values, ":"); len(parts) > 1 && len(v.Values) == 1 {
		if _, err := parseNumber(parts[0]); err == nil {
			if err := v.setRange(parts); err != nil {
				return Variable{}, fmt.Errorf("%s: %w", text, err)
			}
		}
	}
	return v, v.check()
}

func parseNumber(text string) (float64, error) {
	return strconv.ParseFloat(strings.TrimSpace(text), 64)
}

func (v *Variable) setRange(parts []string) (err error) {
	v.Values = nil
	v.From, _ = parseNumber(parts[0])
	if v.To, err = parseNumber(parts[1]); err != nil || len(parts) > 3 {
		return errors.New("a range is from:to or from:to:count, in numbers")
	}
	if len(parts) == 3 {
		if v.Count, err = strconv.Atoi(strings.TrimSpace(parts[2])); err != nil || v.Count < 1 {
			return errors.New("the last part of a range is how many values, not their step: give a whole number from 1")
		}
	}
	return nil
}

func splitList(text string) (items []string) {
	var quote rune
	depth, start := 0, 0
	for i, c := range text {
		switch {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case c == ',' && depth == 0:
			items, start = append(items, strings.TrimSpace(text[start:i])), i+1
		}
	}
	return append(items, strings.TrimSpace(text[start:]))
}

func (v Variable) check() error {
	if v.Path == "" {
		return errors.New("a variable has no path")
	}
	for _, value := range v.Values {
		if value == "" || strings.ContainsAny(value, "\r\n") {
			return fmt.Errorf("%s: a value is empty or is not on one line", v.Path)
		}
	}
	if span := v.To - v.From; math.IsNaN(span) || math.IsInf(span, 0) || v.Count < 0 {
		return fmt.Errorf("%s: the range must be finite, and its count not negative", v.Path)
	}
	return nil
}

// size is 0 for a range with no count.
func (v Variable) size() int64 {
	if len(v.Values) > 0 {
		return int64(len(v.Values))
	}
	return int64(v.Count)
}

func (v Variable) value(index int64) string {
	if len(v.Values) > 0 {
		return v.Values[index]
	}
	return v.between(float64(index) / float64(max(v.Count-1, 1)))
}

func (v Variable) draw(random *rand.Rand) string {
	if size := v.size(); size > 0 {
		return v.value(random.Int64N(size))
	}
	return v.between(random.Float64())
}

// between rounds to a millionth of a millionth of the range's scale, so that a grid
// has 0 and 0.3 in place of 1e-17 and 0.30000000000000004.
func (v Variable) between(share float64) string {
	places := 12 - int(math.Floor(math.Log10(max(math.Abs(v.From), math.Abs(v.To), 1e-200))))
	rounded, _ := parseNumber(strconv.FormatFloat(v.From+(v.To-v.From)*share, 'f', max(places, 0), 64))
	if rounded == 0 {
		return "0" // and never -0
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
