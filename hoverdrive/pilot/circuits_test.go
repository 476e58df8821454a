package pilot_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
)

// trackOf samples a closed curve, which takes an angle.
func trackOf(t testing.TB, count int, width float64, curve func(angle float64) mgl64.Vec3) *mesh.Track {
	t.Helper()
	points := make([]mesh.TrackPoint, count)
	for i := range points {
		points[i] = mesh.TrackPoint{Position: curve(2 * math.Pi * float64(i) / float64(count)), Left: width / 2, Right: width / 2}
	}
	track, err := mesh.NewTrack(points)
	require.NoError(t, err)
	return track
}

// ring turns right all the way round.
func ring(t testing.TB, radius, width float64) *mesh.Track {
	t.Helper()
	return trackOf(t, 120, width, func(a float64) mgl64.Vec3 { return mgl64.Vec3{radius * math.Cos(a), 0, radius * math.Sin(a)} })
}

// circuit is a hilly star of straights that run directly into arcs. Every other corner
// has a radius of 8 m, the tightest of any real circuit, and its points are 5 m apart
// like theirs.
func circuit(t testing.TB, random *rand.Rand, width float64) *mesh.Track {
	t.Helper()
	corners := make([]mgl64.Vec3, 7)
	for i := range corners {
		angle, reach := 2*math.Pi*(float64(i)+0.3*random.Float64())/float64(len(corners)), 70+150*random.Float64()
		corners[i] = mgl64.Vec3{reach * math.Cos(angle), 0, reach * math.Sin(angle)}
	}
	var outline []mgl64.Vec3
	for i, corner := range corners {
		before, after := corners[(i+len(corners)-1)%len(corners)], corners[(i+1)%len(corners)]
		outline = append(outline, fillet(before, corner, after, max(8, width/2+4)+float64(i%2)*60*random.Float64())...)
	}
	var points []mesh.TrackPoint
	along := 0.0
	for i, from := range outline {
		side := outline[(i+1)%len(outline)].Sub(from)
		for ; along < side.Len(); along += 5 {
			position := from.Add(side.Normalize().Mul(along))
			position[1] = 3 * math.Sin(position.X()/45) * math.Cos(position.Z()/60)
			points = append(points, mesh.TrackPoint{Position: position, Left: width / 2, Right: width / 2})
		}
		along -= side.Len()
	}
	track, err := mesh.NewTrack(points)
	require.NoError(t, err)
	return track
}

// fillet rounds a corner, with less than the radius if its sides are too short for it.
func fillet(before, corner, after mgl64.Vec3, radius float64) (arc []mgl64.Vec3) {
	in, out := corner.Sub(before), after.Sub(corner)
	turn := math.Atan2(in.Cross(out).Y(), in.Dot(out))
	tangent := math.Abs(math.Tan(turn / 2))
	radius = min(radius, 0.45*min(in.Len(), out.Len())/tangent)
	start := corner.Sub(in.Normalize().Mul(radius * tangent))
	arm := physics.Up.Cross(in.Normalize()).Mul(math.Copysign(radius, -turn))
	for step := range 41 {
		arc = append(arc, start.Sub(arm).Add(mgl64.QuatRotate(turn*float64(step)/40, physics.Up).Rotate(arm)))
	}
	return arc
}

func stateAt(pose physics.Pose) physics.State {
	return physics.State{Position: pose.Position, Rotation: pose.Rotation}
}
