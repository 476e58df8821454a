package netscene

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

// The starting grid's size. Its places are three hulls apart.
const (
	gridColumns, gridRows, gridLevels = 17, 8, 16
	gridSpacing                       = 3
)

// freePlace finds a state for a craft like this one: at its start if that is empty, or
// else beside it, behind it or, at last, above it. It ignores the body named self.
func freePlace(run *scenes.Run, like *scenes.Body, self physics.BodyID) physics.State {
	world, start, hull := run.World(), like.StartState(), like.Craft().Chassis()
	size := hull.High.Sub(hull.Low)
	up := start.Rotation.Rotate(physics.Up)
	groundUnder := func(point mgl64.Vec3) bool { return blocked(run, point, point.Sub(up.Mul(10*size.Len()))) }
	grounded := groundUnder(start.Position)
	for i := range gridColumns * gridRows * gridLevels {
		column, row, level := i%gridColumns, i/gridColumns%gridRows, i/gridColumns/gridRows
		side := (column + 1) / 2 * (column%2*2 - 1) // 0, 1, -1, 2, -2...
		floor := start.Pose().Transform(mgl64.Vec3{float64(side) * size.X(), 0, float64(row) * size.Z()}.Mul(gridSpacing))
		place := start
		place.Position = floor.Add(up.Mul(float64(level) * gridSpacing * size.Y()))
		if i > 0 && (blocked(run, start.Position, place.Position) || grounded && !groundUnder(floor)) {
			continue
		}
		middle := place.Pose().Mul(physics.Pose{Position: hull.Low.Add(size.Mul(0.5))})
		hits, err := world.Overlap(physics.Box{Size: size}, middle, physics.Filter{Exclude: self})
		if err == nil && len(hits) == 0 {
			return place
		}
	}
	return start
}

// blocked reports whether any part of the level, as opposed to a loose body, is between two points.
func blocked(run *scenes.Run, from, to mgl64.Vec3) bool {
	way := to.Sub(from)
	hits, _ := run.World().CastRayAll(physics.Ray{Origin: from, Direction: way, Length: way.Len()}, physics.Filter{Liquids: true})
	for _, hit := range hits {
		if motion, _ := run.World().Motion(hit.Body); motion != physics.MotionDynamic {
			return true
		}
	}
	return false
}
