package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/mesh"
)

func (found *inspection) warn(format string, arguments ...any) {
	found.Warnings = append(found.Warnings, fmt.Sprintf(format, arguments...))
}

// checkModelUnits lets a level be big, so long as it is also flat.
func (found *inspection) checkModelUnits() {
	const longestCraft, longestLevel, levelFlatness = 50, 20_000, 20
	size := found.Max.Sub(found.Min)
	longest, shortest := slices.Max(size[:]), slices.Min(size[:])
	if longest > longestLevel || longest > longestCraft && longest < levelFlatness*shortest {
		found.warn("it is %.6g m long. If that is too big, the file is in centimetres (scale 0.01 gives %.4g m) "+
			"or millimetres (scale 0.001 gives %.4g m)", longest, longest/100, longest/1000)
	}
}

func (found *inspection) checkTrack(points []mesh.TrackPoint) {
	const widestRoad = 100
	line := found.Track
	if line.Narrowest > widestRoad {
		found.warn("the road is at least %.6g m wide. If the file is in centimetres or millimetres, "+
			"say so in its header, as x_cm or x_mm", line.Narrowest)
	} else if line.Length < 2*line.Widest {
		found.warn("the lap is only %.4g m long; x and y must be in metres, not kilometres or degrees", line.Length)
	}
	var longest float64
	var reversals int
	var before mgl64.Vec3
	for i := 1; i < len(points); i++ {
		step := points[i].Position.Sub(points[i-1].Position)
		if step.Dot(before) < 0 {
			reversals++
		}
		longest, before = max(longest, step.Len()), step
	}
	if reversals > 5+len(points)/10 {
		found.warn("the line doubles back at %d points; its rows must be in driving order", reversals)
	}
	if gap := points[0].Position.Sub(points[len(points)-1].Position).Len(); gap > 5*longest {
		found.warn("the last point is %.4g m from the first; a track is closed, so a straight joins them", gap)
	}
}

func (found *inspection) print(to io.Writer) error {
	out := newTable(to)
	row := func(name, format string, arguments ...any) {
		fmt.Fprintf(out, "  %s\t%s\n", name, fmt.Sprintf(format, arguments...))
	}
	fmt.Fprintf(out, "%s: %s\n", found.File, found.Kind)
	if grid := found.Heightmap; grid != nil {
		row("samples", "%d x %d, of %d bits", grid.Columns, grid.Rows, grid.Bits)
	}
	if line := found.Track; line != nil {
		row("lap", "%.1f m, in %d points", line.Length, line.Points)
		row("width", "%.4g to %.4g m", line.Narrowest, line.Widest)
		row("banking", "up to %.3g degrees", line.Banking)
	}
	size := found.Max.Sub(found.Min)
	row("triangles", "%d", found.Triangles)
	row("area", "%.7g m²", found.Area)
	row("size", "%.6g x %.6g x %.6g m", size[0], size[1], size[2])
	row("min", "%s", shortPoint(found.Min))
	row("max", "%s", shortPoint(found.Max))
	if len(found.Surfaces) > 0 {
		row("surfaces", "%s", someNames(found.Surfaces))
	}
	if len(found.Pieces) > 1 {
		row("pieces", "%d: %s", len(found.Pieces), someNames(found.Pieces))
	}
	if found.Polylines > 0 {
		row("polylines", "%d", found.Polylines)
	}
	for _, node := range found.Nodes[:min(len(found.Nodes), mostNamesShown)] {
		row("node", "%q at %s", node.Name, shortPoint(node.Position))
	}
	if more := len(found.Nodes) - mostNamesShown; more > 0 {
		row("", "and %d more, which --json lists", more)
	}
	return out.Flush()
}

const mostNamesShown = 20

func someNames(names []string) string {
	var quoted []string
	for _, name := range names[:min(len(names), mostNamesShown)] {
		quoted = append(quoted, fmt.Sprintf("%q", name))
	}
	if len(names) > mostNamesShown {
		quoted = append(quoted, "...")
	}
	return strings.Join(quoted, ", ")
}

func shortPoint(point mgl64.Vec3) string {
	return fmt.Sprintf("[%.6g, %.6g, %.6g]", point[0], point[1], point[2])
}
