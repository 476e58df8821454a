package report

import (
	"math"
	"strconv"
)

// Sizes are in pixels at the page's full width.
const (
	halfWidth   = 520
	fullWidth   = 1080
	plotHeight  = 200
	letterWidth = 6.5
)

// chart is one SVG picture, which chart.html draws. Shapes are placed in its frame.
type chart struct {
	Title                   string
	Width, Height           float64
	Left, Top               float64 // of the frame
	FrameWidth, FrameHeight float64
	XTitle, YTitle          string
	XTicks, YTicks          []tick
	Shapes                  []shape
	x, y                    span
}

// shape is an SVG path. Its class is in style.css.
type shape struct{ Path, Class, Color, Tip string }

// key is an entry of a legend: a line or else a swatch.
type key struct {
	Label, Class, Color string
	Line                bool
}

func newChart(title string, width, height float64, x, y axis) *chart {
	c := &chart{Title: title, Width: width, Height: height, Left: 44, Top: 22, x: x.span, y: y.span}
	c.XTitle, c.YTitle = shorten(x.title, 70), shorten(y.title, 70)
	for _, t := range y.ticks {
		c.Left = max(c.Left, math.Ceil(12+letterWidth*float64(len([]rune(t.Label)))))
	}
	c.FrameWidth, c.FrameHeight = width-c.Left-16, height-c.Top-36
	c.label(x, y)
	return c
}

func (c *chart) label(x, y axis) {
	c.x, c.y, c.XTicks, c.YTicks = x.span, y.span, nil, nil
	for _, t := range x.ticks {
		c.XTicks = append(c.XTicks, tick{c.place(point{t.At, y.low}).x, t.Label})
	}
	for _, t := range y.ticks {
		c.YTicks = append(c.YTicks, tick{c.place(point{x.low, t.At}).y, t.Label})
	}
}

// place gives pixels, to a tenth. What is far outside, or infinite, is brought near
// enough for a browser to draw.
func (c *chart) place(p point) point {
	pixels := func(x float64) float64 { return math.Round(min(max(x, -1e5), 1e5)*10) / 10 }
	return point{pixels(c.x.share(p.x) * c.FrameWidth), pixels((1 - c.y.share(p.y)) * c.FrameHeight)}
}

func appendStep(path []byte, command byte, p point) []byte {
	path = strconv.AppendFloat(append(path, command), p.x, 'f', -1, 64)
	return strconv.AppendFloat(append(path, ' '), p.y, 'f', -1, 64)
}

// line breaks at empty points, and leaves out those within a level stretch.
func (c *chart) line(points []point) string {
	var path []byte
	var pen point
	down := false
	for i, p := range points {
		if p.empty() {
			down = false
			continue
		}
		at := c.place(p)
		switch {
		case !down:
			path = append(appendStep(path, 'M', at), "h0"...) // so that a lone point shows
		case at == pen, i+1 < len(points) && !points[i+1].empty() && onLevel(pen, at, c.place(points[i+1])):
			continue
		default:
			path = appendStep(path, 'L', at)
		}
		pen, down = at, true
	}
	return string(path)
}

func onLevel(a, b, c point) bool { return a.y == b.y && b.y == c.y && a.x <= b.x && b.x <= c.x }

// dots are strokes of no length, which round caps make visible.
func (c *chart) dots(points ...point) string {
	var path []byte
	for _, p := range points {
		if !p.empty() {
			path = append(appendStep(path, 'M', c.place(p)), "h0"...)
		}
	}
	return string(path)
}

func (c *chart) polygon(corners ...point) string {
	var path []byte
	command := byte('M')
	for _, p := range corners {
		if !math.IsNaN(p.x) && !math.IsNaN(p.y) {
			path, command = appendStep(path, command, c.place(p)), 'L'
		}
	}
	if path == nil {
		return ""
	}
	return string(path) + "Z"
}

func (c *chart) box(a, b point) string { return c.polygon(a, point{b.x, a.y}, b, point{a.x, b.y}) }

func (c *chart) draw(shapes ...shape) {
	for _, s := range shapes {
		if s.Path != "" {
			c.Shapes = append(c.Shapes, s)
		}
	}
}

// palette has no green or red, which stand for verdicts.
var palette = []string{"#2563eb", "#e08a00", "#9333ea", "#0891b2", "#db2777", "#64748b", "#854d0e", "#1e3a8a"}

// engineKey differs in dashes too, since engines' curves often coincide.
func engineKey(index int, name string) key {
	return key{Label: name, Class: "curve dash" + strconv.Itoa(index%3), Color: palette[index%len(palette)], Line: true}
}
