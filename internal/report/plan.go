package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

const (
	mostTrails  = 12
	mostScenery = 200
)

// plan is a run seen from above: x to the right, and -z, which is forward, up.
type plan struct {
	trails  []trail
	movers  int // bodies that could have had a trail
	scenery []outline
}

type trail struct {
	name, color string
	id          physics.BodyID
	curve
}

// outline is the polygons of a static body.
type outline struct {
	name, class string
	polygons    [][]point
}

func fromAbove(p mgl64.Vec3) point { return point{p.X(), -p.Z()} }

// newPlan follows the crafts, then the bodies that expectations name, then the rest.
func newPlan(run *scenes.Run, outcomes []scenes.Outcome) (p plan) {
	named := map[string]bool{}
	for _, o := range outcomes {
		name, _, _ := strings.Cut(o.Channel, ".")
		named[name] = true
	}
	var crafts, checked, others []trail
	for _, body := range run.Bodies() {
		def, err := run.World().BodyDef(body.ID())
		t := trail{name: body.Name(), color: body.Color(), id: body.ID()}
		switch {
		case err != nil:
		case body.Craft() != nil:
			crafts = append(crafts, t)
		case def.Motion == physics.MotionStatic:
			p.addScenery(body, def)
		case named[t.name]:
			checked = append(checked, t)
		default:
			others = append(others, t)
		}
	}
	all := slices.Concat(crafts, checked, others)
	p.trails, p.movers = slices.Clone(all[:min(len(all), mostTrails)]), len(all)
	return p
}

func (p *plan) addScenery(body *scenes.Body, def physics.BodyDef) {
	place := func(local mgl64.Vec3) point { return fromAbove(def.Position.Add(def.Rotation.Rotate(local))) }
	if _, isBox := def.Shape.(physics.Box); isBox && len(p.scenery) < mostScenery {
		_, corner := def.Shape.Bounds()
		p.scenery = append(p.scenery, outline{body.Name(), "block", upperFaces(corner, def.Rotation, place)})
	} else if track := body.Track(); track != nil {
		p.scenery = append(p.scenery, outline{body.Name(), "road", roadway(track.Points(), place)})
	}
}

func upperFaces(corner mgl64.Vec3, rotation mgl64.Quat, place func(mgl64.Vec3) point) (faces [][]point) {
	for axis := range 3 {
		var out, u, v mgl64.Vec3
		out[axis], u[(axis+1)%3], v[(axis+2)%3] = corner[axis], corner[(axis+1)%3], corner[(axis+2)%3]
		rise := rotation.Rotate(out).Y() / corner[axis]
		if rise < 0 {
			out, rise = out.Mul(-1), -rise
		}
		if rise > 1e-6 {
			faces = append(faces, []point{place(out.Add(u).Add(v)), place(out.Add(u).Sub(v)), place(out.Sub(u).Sub(v)), place(out.Sub(u).Add(v))})
		}
	}
	return faces
}

// roadway gives the two edges in opposite directions, so that only the road between is filled.
func roadway(points []mesh.TrackPoint, place func(mgl64.Vec3) point) [][]point {
	var left, right []point
	for i := 0; i < len(points); i += 1 + len(points)/(2*mostStretches) {
		p := points[i]
		ahead := points[(i+1)%len(points)].Position.Sub(points[(i+len(points)-1)%len(points)].Position)
		side := ahead.Cross(mgl64.Vec3{0, 1, 0}).Normalize()
		left = append(left, place(p.Position.Sub(side.Mul(p.Left))))
		right = append(right, place(p.Position.Add(side.Mul(p.Right))))
	}
	slices.Reverse(right)
	return [][]point{left, right}
}

func (p *plan) watch(run *scenes.Run) {
	for i := range p.trails {
		if state, err := run.World().State(p.trails[i].id); err == nil {
			at := fromAbove(state.Position)
			p.trails[i].add(at.x, at.y)
		}
	}
}

// figure is a chart with what explains it.
type figure struct {
	Chart *chart // may be nil
	Keys  []key
	Note  string
}

func pathFigure(runs []Run) figure {
	var xs, ys span
	moved := false
	for _, run := range runs {
		for i := range run.Log.plan.trails {
			points := run.Log.plan.trails[i].points(0)
			for _, p := range points {
				xs.cover(p.x)
				ys.cover(p.y)
				moved = moved || spanOf(p.x, points[0].x).size()+spanOf(p.y, points[0].y).size() > 1e-3
			}
		}
	}
	first := &runs[0].Log.plan
	f := figure{Note: "A ring marks each start, and a dot each end."}
	if !moved {
		f.Note = "No body that was followed moved sideways by more than a millimetre."
	}
	if first.movers > len(first.trails) {
		f.Note += fmt.Sprintf(" %d of %d movable bodies were followed.", len(first.trails), first.movers)
	}
	if !moved {
		return f
	}
	f.Chart = mapChart(xs, ys)
	for _, o := range first.scenery {
		path := ""
		for _, polygon := range o.polygons {
			path += f.Chart.polygon(polygon...)
		}
		f.Chart.draw(shape{Path: path, Class: o.class, Tip: o.name})
	}
	f.drawTrails(runs)
	return f
}

// mapChart has the same scale on both axes.
func mapChart(xs, ys span) *chart {
	zAxis := func(s span, most float64) axis {
		a := numberAxis("z, m", span{-s.high, -s.low, true}, most, false)
		for i := range a.ticks {
			a.ticks[i].At *= -1
		}
		a.span = s
		return a
	}
	tallest := 540.0
	if xs.size() < ys.size()/10 {
		tallest = 300 // a straight run needs no more
	}
	height := float64(int(min(max(fullWidth*ys.size()/max(xs.size(), 1e-9)+80, 240), tallest)))
	reach := max(xs.size(), ys.size())
	c := newChart("Paths from above", fullWidth, height, axis{span: spanOf(0, 1), title: "x, m"}, zAxis(ys.resized(reach).padded(0.1), 12))
	perPixel := 1.15 * max(xs.size()/c.FrameWidth, ys.size()/c.FrameHeight)
	c.label(numberAxis("", xs.resized(perPixel*c.FrameWidth).padded(0), 16, false), zAxis(ys.resized(perPixel*c.FrameHeight).padded(0), height/55))
	return c
}

// drawTrails colours by body, or by engine if there is only one body.
func (f *figure) drawTrails(runs []Run) {
	c := f.Chart
	var marks []shape
	for i, run := range runs {
		look, trails := engineKey(i, run.Engine), run.Log.plan.trails
		for j := range trails {
			t, color := &trails[j], look.Color
			points, tip := t.points(0), t.name+" on "+run.Engine
			byBody := len(trails) > 1 || len(runs) == 1
			if byBody {
				color, look.Color = legible(t.color, palette[j%len(palette)]), "#475569"
			} else {
				look.Label = tip
			}
			c.draw(shape{c.line(points), look.Class + " trail", color, tip})
			ends := c.dots(points[0], points[len(points)-1])
			marks = append(marks, shape{Path: ends, Class: "halo"}, shape{ends, "end", color, tip}, shape{Path: c.dots(points[0]), Class: "hole"})
			if i == 0 && byBody {
				f.Keys = append(f.Keys, key{Label: t.name, Color: color})
			}
		}
		if len(runs) > 1 {
			f.Keys = append(f.Keys, look)
		}
	}
	c.draw(marks...)
}

// legible darkens a scene's colour if it is too pale for a white page.
func legible(color, otherwise string) string {
	var r, g, b int
	if _, err := fmt.Sscanf(color, "#%02x%02x%02x", &r, &g, &b); err != nil {
		return otherwise
	}
	const palest = 170
	brightness := max((3*r+6*g+b)/10, palest)
	return fmt.Sprintf("#%02x%02x%02x", r*palest/brightness, g*palest/brightness, b*palest/brightness)
}
