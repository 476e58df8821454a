package report

import (
	"math"
	"strconv"
)

// span is a range of numbers. The zero span holds none.
type span struct {
	low, high float64
	any       bool
}

// cover skips what is not finite, and keeps far enough from overflow to be padded.
func (s *span) cover(values ...float64) {
	for _, v := range values {
		if !finite(v) {
			continue
		}
		if v = min(max(v, -1e300), 1e300); !s.any {
			*s = span{v, v, true}
		}
		s.low, s.high = min(s.low, v), max(s.high, v)
	}
}

func spanOf(values ...float64) (s span) {
	s.cover(values...)
	return s
}

func (s span) size() float64           { return s.high - s.low }
func (s span) middle() float64         { return (s.low + s.high) / 2 }
func (s span) share(v float64) float64 { return (v - s.low) / s.size() }

func (s span) resized(size float64) span { return span{s.middle() - size/2, s.middle() + size/2, true} }

// padded adds a share of the size at each end, and gives a size to a span that has
// none beyond rounding.
func (s span) padded(share float64) span {
	if s.size() <= max(math.Abs(s.middle())*1e-13, 1e-100) {
		return s.resized(max(2.4, math.Abs(s.middle())*1e-6))
	}
	return s.resized(s.size() * (1 + 2*share))
}

type tick struct {
	At    float64 // in the axis's units until a chart places it
	Label string
}

// axis is a span with a size, and its labels.
type axis struct {
	span
	title string
	ticks []tick
}

// numberAxis has at most about that many ticks, at round numbers, and with whole
// only at whole ones.
func numberAxis(title string, s span, most float64, whole bool) axis {
	a := axis{span: s, title: title}
	power := math.Pow(10, math.Floor(math.Log10(s.size()/most)))
	step := 10 * power
	for _, factor := range []float64{5, 2, 1} {
		if s.size()/(factor*power) <= most {
			step = factor * power
		}
	}
	if whole {
		step = max(step, 1)
	}
	reach := max(math.Abs(s.low), math.Abs(s.high))
	format, digits := byte('f'), max(0, int(math.Ceil(-math.Log10(step)-1e-9)))
	if reach < 1e-4 || reach >= 1e10 {
		format, digits = 'g', int(math.Log10(reach/step))+2
	}
	first := math.Ceil(s.low/step - 1e-9)
	for i := 0.0; i <= most+1 && (first+i)*step <= s.high+step*1e-9; i++ {
		at := (first + i) * step
		a.ticks = append(a.ticks, tick{at, strconv.FormatFloat(at, format, digits, 64)})
	}
	if len(a.ticks) > 3 && len(a.ticks[0].Label) > 7 && most > 5 {
		return numberAxis(title, s, 5, whole) // long labels need more room
	}
	return a
}

// slotAxis has a slot of size 1 for each label, and shows those that fit in some
// number of characters.
func slotAxis(title string, labels []string, room int) axis {
	a := axis{span: spanOf(0, float64(max(len(labels), 1))), title: title}
	longest := 0
	for _, label := range labels {
		longest = max(longest, len([]rune(shorten(label, longestLabel))))
	}
	every := 1 + len(labels)*(longest+2)/(room+1)
	for i := 0; i < len(labels); i += every {
		a.ticks = append(a.ticks, tick{float64(i) + 0.5, shorten(labels[i], longestLabel)})
	}
	return a
}

const longestLabel = 16

func shorten(text string, most int) string {
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return text
}

func number(x float64) string {
	if math.IsNaN(x) {
		return "empty"
	}
	if size := math.Abs(x); size >= 1e3 && size < 1e13 {
		return strconv.FormatFloat(math.Round(x*1e3)/1e3, 'f', -1, 64) // millimetres, however far out
	}
	return strconv.FormatFloat(x+0, 'g', 6, 64)
}
