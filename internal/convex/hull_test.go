package convex_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hoverkit/hoverkit/internal/convex"
)

func drawVector(t *rapid.T, reach float64) mgl64.Vec3 {
	part := rapid.IntRange(-1000, 1000)
	return mgl64.Vec3{float64(part.Draw(t, "x")), float64(part.Draw(t, "y")), float64(part.Draw(t, "z"))}.Mul(reach / 1000)
}

// areaVector is the face's outward normal times its area.
func areaVector(corners []mgl64.Vec3, face []uint32) (sum mgl64.Vec3) {
	first := corners[face[0]]
	for i := 2; i < len(face); i++ {
		sum = sum.Add(corners[face[i-1]].Sub(first).Cross(corners[face[i]].Sub(first)).Mul(0.5))
	}
	return sum
}

func TestALatticeInAnyPoseIsABox(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angles, shift := drawVector(t, math.Pi), drawVector(t, 100)
		turn := mgl64.AnglesToQuat(angles[0], angles[1], angles[2], mgl64.XYZ)
		var points []mgl64.Vec3
		for i := range 64 {
			points = append(points, turn.Rotate(mgl64.Vec3{float64(i % 4), float64(i / 4 % 4), 2 * float64(i/16)}).Add(shift))
		}
		hull, err := convex.Hull(rapid.Permutation(points).Draw(t, "order"))
		require.NoError(t, err)
		require.Len(t, hull.Corners, 8)
		require.Len(t, hull.Faces, 6)
		var area float64
		for _, face := range hull.Faces {
			area += areaVector(hull.Corners, face).Len()
		}
		require.InDelta(t, 2*(3*3+3*6+3*6), area, 1e-9)
	})
}

func TestAHullIsClosedAndHoldsItsPoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		points := []mgl64.Vec3{{0, 0, 0}, {0.1, 0, 0}, {0, 0.1, 0}, {0, 0, 0.1}}
		for range rapid.IntRange(0, 200).Draw(t, "count") {
			points = append(points, drawVector(t, 1))
		}
		hull, err := convex.Hull(points)
		require.NoError(t, err)
		for _, face := range hull.Faces {
			area := areaVector(hull.Corners, face)
			for _, point := range points {
				if height := point.Sub(hull.Corners[face[0]]).Dot(area.Normalize()); height > 1e-4 {
					t.Fatalf("%v is %g outside face %v", point, height, face)
				}
			}
		}
		var leak mgl64.Vec3
		for _, triangle := range hull.Triangles {
			leak = leak.Add(areaVector(points, triangle[:]))
		}
		require.InDelta(t, 0, leak.Len(), 1e-12)
	})
}

func TestAThinPlateKeepsItsThickness(t *testing.T) {
	var points []mgl64.Vec3
	for i := range 8 {
		points = append(points, mgl64.Vec3{1000 * float64(i&1), 0.001 * float64(i>>1&1), 1000 * float64(i>>2)})
	}
	hull, err := convex.Hull(points)
	require.NoError(t, err)
	require.ElementsMatch(t, points, hull.Corners)
}

func TestFlatPointsAreRefused(t *testing.T) {
	for name, points := range map[string][]mgl64.Vec3{
		"too few":      {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
		"one place":    {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}, {1, 1, 1}},
		"a line":       {{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {3, 3, 3}},
		"a slope":      {{0, 0, 0}, {1, 0.3, 0}, {0, 0.1, 1}, {1, 0.4, 1}},
		"a noisy slab": {{0, 0, 0}, {1, 1e-17, 0}, {0, -1e-16, 1}, {1, 3e-16, 1}},
	} {
		_, err := convex.Hull(points)
		require.ErrorContains(t, err, "no volume", name)
	}
}
