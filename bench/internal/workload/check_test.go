package workload

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGroundAtLiesOnTheTriangles(t *testing.T) {
	def := terrain()
	require.Len(t, def.Triangles, 131072)
	for i := 0; i < len(def.Triangles); i += 997 {
		c := def.Triangles[i]
		point := def.Vertices[c[0]].Mul(0.2).Add(def.Vertices[c[1]].Mul(0.3)).Add(def.Vertices[c[2]].Mul(0.5))
		assert.InDelta(t, point.Y(), groundAt(point.X(), point.Z()), 1e-12)
	}
}

func TestFleetCheckFails(t *testing.T) {
	_, err := checkFleet(Fleet(100).Boxes)
	require.NoError(t, err)
	for want, spoil := range map[string]func(*Box){
		"under the ground": func(b *Box) { b.Position[1] -= 2 },
		"NaN m under":      func(b *Box) { b.Position[1] = math.NaN() },
		"crafts hover":     func(b *Box) { b.Position[1] -= 1.2 },
		"mean speed":       func(b *Box) { b.Velocity = mgl64.Vec3{} },
	} {
		crafts := Fleet(100).Boxes
		for i := range 10 {
			spoil(&crafts[i])
		}
		_, err := checkFleet(crafts)
		assert.ErrorContains(t, err, want)
	}
}

func TestPileChecksFail(t *testing.T) {
	boxes := Pile(true).Boxes
	_, err := checkPile(boxes)
	require.NoError(t, err)
	note, _ := checkAsleep(boxes)
	require.Contains(t, note, "1000 awake")
	boxes[7].Position[1] = 0.2
	_, err = checkPile(boxes)
	assert.ErrorContains(t, err, "box 7")
	_, err = checkHeap(boxes)
	assert.ErrorContains(t, err, "box 7")
}

func TestRayCheckFailsOnAMiss(t *testing.T) {
	rays := scatteredRays(1)
	_, err := checkRays(rays, []float64{rays[0].Length})
	assert.ErrorContains(t, err, "from the ground")
}
