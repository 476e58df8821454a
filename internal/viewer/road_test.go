package viewer

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/mesh"
)

func TestPaintOnACircle(t *testing.T) {
	const radius, right, left, wall = 100.0, 4.0, 7.0, 1.5
	var points []mesh.TrackPoint
	for i := range 200 { // clockwise from above, so the right is inward
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 200)
		points = append(points, mesh.TrackPoint{Position: mgl64.Vec3{radius * cos, 0, radius * sin}, Right: right, Left: left})
	}
	track, err := mesh.NewTrack(points)
	require.NoError(t, err)
	triangles, err := track.Mesh(wall)
	require.NoError(t, err)

	road := newRoad(track)
	for i := range triangles.NumTriangles() {
		corners, isWall := triangles.Triangle(i), triangles.Surface(i) == mesh.WallSurface
		paints := road.paint(corners, isWall)
		for k, corner := range corners {
			inward := radius - math.Hypot(corner.X(), corner.Z())
			want := []float64{left + inward, inward, 1 / radius}
			if isWall {
				want = []float64{corner.Y(), wall, 1 / radius}
			} else if inward > -0.01 {
				want[0] = right - inward
			}
			require.InDeltaSlice(t, want, paints[k][1:], 0.002)
			require.InDelta(t, 0, math.Remainder(paints[k][0]-radius*math.Atan2(corner.Z(), corner.X()), 2*math.Pi*radius), 0.05)
			require.InDelta(t, paints[0][0], paints[k][0], 3.2, "no triangle spans the lap")
		}
	}
}

func TestThinKeepsASmallGridAndTheEndsOfALargeOne(t *testing.T) {
	assert.Equal(t, []int{0, 1, 2}, thin(3))
	large := thin(4096)
	assert.Len(t, large, maxTerrainSide)
	assert.Equal(t, []int{0, 4095}, []int{large[0], large[len(large)-1]})
}
