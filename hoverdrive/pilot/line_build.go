package pilot

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive/internal/vec"
	"github.com/hoverkit/hoverkit/physics"
)

// resample spaces count points evenly round a closed polyline.
func resample(points []LinePoint, count int) (even []LinePoint, spacing float64) {
	side := func(i int) float64 {
		return points[(i+1)%len(points)].Position.Sub(points[i].Position).Len()
	}
	for i := range points {
		spacing += side(i) / float64(count)
	}
	even = make([]LinePoint, count)
	i, passed := 0, 0.0
	for n := range even {
		distance := float64(n) * spacing
		for i < len(points)-1 && passed+side(i) <= distance {
			passed += side(i)
			i++
		}
		a, b := points[i].filled(), points[(i+1)%len(points)].filled()
		part := (distance - passed) / max(side(i), tiny)
		even[n] = LinePoint{
			Position: vec.Lerp(a.Position, b.Position, part), Up: vec.Lerp(a.Up, b.Up, part),
			Bank: lerp(a.Bank, b.Bank, part), Left: lerp(a.Left, b.Left, part), Right: lerp(a.Right, b.Right, part),
		}
	}
	return even, spacing
}

func (p LinePoint) filled() LinePoint {
	p.Up = vec.UnitOr(p.Up, physics.Up)
	if p.Left == 0 && p.Right == 0 {
		p.Left, p.Right = openGround, openGround
	}
	return p
}

// roundCorners takes the kinks out of evenly spaced points. Blurring alone would
// pull every corner toward its inner wall, so what it removed is blurred and put back.
func roundCorners(points []LinePoint) {
	lost := make([]mgl64.Vec3, len(points))
	for i := range points {
		lost[i] = points[i].Position
	}
	blurred := blur(lost)
	for i := range lost {
		lost[i] = lost[i].Sub(blurred[i])
	}
	for i, back := range blur(lost) {
		points[i].Position = blurred[i].Add(back)
	}
}

// blur is a Gaussian filter round a ring. It sums differences, which stay exact
// far from the origin.
func blur(ring []mgl64.Vec3) []mgl64.Vec3 {
	const (
		deviation = 3.5 // stations: hides the 5 m sides of a surveyed circuit
		reach     = 12
	)
	var weights [2*reach + 1]float64
	total := 0.0
	for k := range weights {
		x := float64(k-reach) / deviation
		weights[k] = math.Exp(-x * x / 2)
		total += weights[k]
	}
	blurred := make([]mgl64.Vec3, len(ring))
	for i, center := range ring {
		var shift mgl64.Vec3
		for k, weight := range weights {
			shift = shift.Add(ring[(i+k-reach+len(ring))%len(ring)].Sub(center).Mul(weight / total))
		}
		blurred[i] = center.Add(shift)
	}
	return blurred
}

// survey measures direction and curvature at evenly spaced points.
func survey(points []LinePoint, spacing float64) []station {
	count := len(points)
	stations := make([]station, count)
	for i, point := range points {
		chord := points[(i+1)%count].Position.Sub(points[(i+count-1)%count].Position)
		forward := vec.UnitOr(chord, physics.Forward)
		level := vec.UnitOr(forward.Cross(point.Up), vec.Perpendicular(forward))
		stations[i] = station{
			position: point.Position, forward: forward, right: mgl64.QuatRotate(point.Bank, forward).Rotate(level),
			toLeft: point.Left, toRight: point.Right,
		}
	}
	for i := range stations {
		at := &stations[i]
		curvature := stations[(i+1)%count].forward.Sub(stations[(i+count-1)%count].forward).Mul(0.5 / spacing)
		at.bend, at.dip = curvature.Dot(at.right), curvature.Dot(at.up())
	}
	measureRoom(stations, spacing)
	return stations
}

// measureRoom narrows the road in tight bends, where a hull's ends swing wide, and
// tapers it toward every narrow place.
func measureRoom(stations []station, spacing float64) {
	const (
		swing    = 12   // m² of room for a curvature of 1/m
		maxSwing = 2    // m
		taper    = 0.02 // m a metre
	)
	for i := range stations {
		at := &stations[i]
		lost := min(swing*math.Abs(at.bend), maxSwing)
		at.roomLeft, at.roomRight = at.toLeft-lost, at.toRight-lost
	}
	limit := func(at, by *station) {
		at.roomLeft, at.roomRight = min(at.roomLeft, by.roomLeft+taper*spacing), min(at.roomRight, by.roomRight+taper*spacing)
	}
	count := len(stations)
	for n := range 2 * count {
		limit(&stations[(n+1)%count], &stations[n%count])
	}
	for n := 2 * count; n > 0; n-- {
		limit(&stations[(n-1)%count], &stations[n%count])
	}
}

// addTurnarounds gives a loop to each place where the line goes straight back the way
// it came, as an open path does at its ends.
func addTurnarounds(points []LinePoint) []LinePoint {
	const length, halfWidth = 14, 7 // m
	points = slices.CompactFunc(slices.Clone(points), func(a, b LinePoint) bool { return a.Position == b.Position })
	var result, first []LinePoint
	for i, point := range points {
		in := vec.UnitOr(point.Position.Sub(points[(i+len(points)-1)%len(points)].Position), mgl64.Vec3{})
		out := vec.UnitOr(points[(i+1)%len(points)].Position.Sub(point.Position), mgl64.Vec3{})
		result = append(result, point)
		if in.Dot(out) > -0.98 {
			continue
		}
		right := vec.UnitOr(in.Cross(point.filled().Up), vec.Perpendicular(in))
		loop := []LinePoint{point, point, point}
		loop[0].Position = point.Position.Add(in.Mul(length)).Add(right.Mul(halfWidth))
		loop[1].Position = point.Position.Add(in.Mul(length)).Sub(right.Mul(halfWidth))
		if i == 0 { // the line is to start where the first point leads
			first = append([]LinePoint{point}, loop[:2]...)
		} else {
			result = append(result, loop...)
		}
	}
	return append(result, first...)
}
