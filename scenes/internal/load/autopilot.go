package load

import (
	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
)

// gridSpacing keeps crafts that start on one line clear of each other, in metres.
const gridSpacing = 10

// Autopilot has a Line or else Waypoints.
type Autopilot struct {
	Spec      *format.Autopilot
	Line      *pilot.Line
	Waypoints []pilot.Waypoint
	In        *Body // whose frame the waypoints are in; nil for the world
}

// placeAutopilot reads a craft's route, and puts a craft with no position on its line.
func (l *loader) placeAutopilot(b *Body) {
	craft, s := b.Craft, b.Craft.Spec.Autopilot
	if craft.Autopilot == nil { // copies share theirs
		craft.Autopilot = l.autopilot(s)
	}
	line := craft.Autopilot.Line
	if line == nil || b.Spec.Has("position") || b.Def.Shape == nil {
		return
	}
	if b.Start.In != nil {
		b.Spec.Report(l.problems, "in", "the craft would start on its line, which is in the world; add a position or remove in")
	}
	pose := line.Pose(or(s.Start, -gridSpacing*float64(l.grid[line])), s.Offset, rideHeight(b))
	if s.Start == nil {
		l.grid[line]++
	}
	if b.Start.Position = pose.Position; !b.Spec.Has("rotation") {
		b.Start.Rotation = pose.Rotation
	}
}

// rideHeight is that of the craft's origin above level ground, at rest.
func rideHeight(b *Body) float64 {
	def := &b.Craft.Def
	low, _ := b.Def.Shape.Bounds()
	depth := -low.Y()
	if points := def.Settings.Points; len(points) > 0 {
		depth = 0
		for _, point := range points {
			depth -= (point.Position.Y() + def.Sockets[point.Socket].Y()) / float64(len(points))
		}
	}
	return def.Settings.HoverHeight + depth
}

func (l *loader) autopilot(s *format.Autopilot) *Autopilot {
	a := &Autopilot{Spec: s}
	route := l.form(s.Source, format.Routes)
	if s.Broken {
		return a
	}
	var err error
	switch route {
	case "follow":
		a.Line = l.followed(s)
	case "line":
		if a.Line, err = l.line(s.Source, "line", physics.Pose{}); err != nil {
			l.reportAsset(s.Source, "line", err)
		}
	case "waypoints":
		a.In = l.find(s.Source, "in", s.In)
		for _, waypoint := range s.Waypoints {
			stop := or(waypoint.Stop, format.Stop{Position: waypoint.Point})
			a.Waypoints = append(a.Waypoints, pilot.Waypoint{Position: stop.Position, Speed: stop.Speed, Wait: stop.Wait, Dock: stop.Dock})
		}
		if len(s.Waypoints) == 0 {
			s.Report(l.problems, "waypoints", "the list is empty; add at least one [x, y, z]")
		}
	}
	return a
}

func (l *loader) followed(s *format.Autopilot) *pilot.Line {
	road := l.findPlaced(s.Source, "follow", s.Follow)
	if s.Follow == "" || road != nil && road.Def.Shape != nil && !road.Spec.Shape.Has("track") {
		s.Report(l.problems, "follow", "%q is not a track; name a body with a track shape, or use line", s.Follow)
		return nil
	}
	if road == nil || road.Def.Shape == nil {
		return nil
	}
	line, err := l.line(road.Spec.Shape.Source, "track", road.Def.Pose())
	if err != nil {
		l.reportAsset(s.Source, "follow", err)
	}
	return line
}
