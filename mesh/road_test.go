package mesh_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
)

func flat(point mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{point[0], 0, point[2]} }

func normalOf(corners [3]mgl64.Vec3) mgl64.Vec3 {
	return corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
}

// roadAndWalls sorts a track's triangles by surface.
func roadAndWalls(t require.TestingT, track *mesh.Track, wall float64) (road, walls [][3]mgl64.Vec3) {
	shape, err := track.Mesh(wall)
	require.NoError(t, err)
	for i := range shape.NumTriangles() {
		if shape.Surface(i) == mesh.WallSurface {
			walls = append(walls, shape.Triangle(i))
		} else {
			road = append(road, shape.Triangle(i))
		}
	}
	return road, walls
}

func areaOf(triangles [][3]mgl64.Vec3) (area float64) {
	for _, corners := range triangles {
		area += normalOf(corners).Len() / 2
	}
	return area
}

// hits counts the triangles that the segment from a to b passes through.
func hits(triangles [][3]mgl64.Vec3, a, b mgl64.Vec3) (count int) {
	reach := b.Sub(a).Len() + 30 // more than any triangle's size
	for i := range triangles {
		c := &triangles[i]
		if math.Abs(c[0][0]-a[0]) > reach || math.Abs(c[0][2]-a[2]) > reach {
			continue
		}
		normal := normalOf(*c)
		from, to := a.Sub(c[0]).Dot(normal), b.Sub(c[0]).Dot(normal)
		if from*to >= 0 {
			continue
		}
		p := a.Add(b.Sub(a).Mul(from / (from - to)))
		inside := func(u, v mgl64.Vec3) bool { return v.Sub(u).Cross(p.Sub(u)).Dot(normal) >= 0 }
		if inside(c[0], c[1]) && inside(c[1], c[2]) && inside(c[2], c[0]) {
			count++
		}
	}
	return count
}

// requireSound drives across the road at every segment. It wants no triangle
// upside down, no wall within the stated widths less margin, road under all of them, and on a
// level track a wall or more road beyond. It returns how many places lie on doubled road.
func requireSound(t require.TestingT, track *mesh.Track, margin float64) (doubled int) {
	road, walls := roadAndWalls(t, track, 2)
	for _, corners := range road {
		require.Positive(t, normalOf(corners)[1], "folded at %v", corners)
	}
	points := track.Points()
	level := !slices.ContainsFunc(points, func(p mesh.TrackPoint) bool { return p.Bank != 0 || p.Position[1] != 0 })
	for i, point := range points {
		next := points[(i+1)%len(points)]
		along := next.Position.Sub(point.Position)
		centre, right := point.Position.Add(along.Mul(0.47)), flat(along).Cross(physics.Up).Normalize()
		sin, cos := math.Sincos((point.Bank + next.Bank) / 2)
		across, up := right.Mul(cos).Sub(physics.Up.Mul(sin)), physics.Up.Mul(cos).Add(right.Mul(sin))
		require.Zero(t, hits(walls, point.Position.Add(up), next.Position.Add(up)), "a wall crosses segment %d", i)
		for _, width := range []float64{min(point.Right, next.Right), -min(point.Left, next.Left)} {
			edge := centre.Add(across.Mul(width - math.Copysign(margin, width)))
			require.Zero(t, hits(walls, centre.Add(up), edge.Add(up)), "a wall intrudes at point %d", i)
			layers := hits(road, edge.Add(up.Mul(3)), edge.Sub(up.Mul(3)))
			require.Positive(t, layers, "no road at point %d", i)
			doubled += layers - 1
			beyond := centre.Add(across.Mul(1.5 * width))
			if level && hits(road, beyond.Add(up.Mul(5)), beyond.Sub(up.Mul(5))) == 0 {
				require.Positive(t, hits(walls, centre.Add(up), beyond.Add(up)), "no wall at point %d", i)
			}
		}
	}
	return doubled
}

// requireWalledIn wants each edge of the road to meet just one other triangle.
func requireWalledIn(t require.TestingT, track *mesh.Track) {
	road, walls := roadAndWalls(t, track, 2)
	uses := edgeUses(append(walls, road...))
	for edge := range edgeUses(road) {
		require.Equal(t, 2, uses[edge], "at %v", edge)
	}
}

func edgeUses(triangles [][3]mgl64.Vec3) map[[2]mgl64.Vec3]int {
	uses := map[[2]mgl64.Vec3]int{}
	for _, corners := range triangles {
		for i, from := range corners {
			uses[[2]mgl64.Vec3{from, corners[(i+1)%3]}]++
			uses[[2]mgl64.Vec3{corners[(i+1)%3], from}]++
		}
	}
	return uses
}

// sampled makes a track of a curve that runs from 0 to 2 pi.
func sampled(t require.TestingT, count int, at func(angle float64) mesh.TrackPoint) *mesh.Track {
	var points []mesh.TrackPoint
	for i := range count {
		points = append(points, at(2*math.Pi*float64(i)/float64(count)))
	}
	track, err := mesh.NewTrack(points)
	require.NoError(t, err)
	return track
}

func TestRoadIsAnAnnulus(t *testing.T) {
	const radius, right, left, wall = 50, 6, 4, 1.5
	for _, bank := range []float64{0, -0.4} {
		track := sampled(t, 720, func(angle float64) mesh.TrackPoint { // turning left
			return mesh.TrackPoint{
				Position: mgl64.Vec3{radius * math.Cos(angle), 0, -radius * math.Sin(angle)}, Right: right, Left: left, Bank: bank,
			}
		})
		road, walls := roadAndWalls(t, track, wall)
		// Pappus: a cross-section's length times the path of its centre.
		middle := radius + (right-left)/2*math.Cos(bank)
		assert.InEpsilon(t, 2*math.Pi*radius, track.Length(), 1e-4)
		assert.InEpsilon(t, 2*math.Pi*middle*(right+left), areaOf(road), 1e-4)
		assert.InEpsilon(t, 2*math.Pi*(middle+wall/2*math.Sin(bank))*2*wall, areaOf(walls), 1e-4)
		shape, err := track.Mesh(0)
		require.NoError(t, err)
		low, high := shape.Bounds()
		assert.InDelta(t, -right*math.Sin(bank), high[1], 1e-9, "the outside of the turn is the higher")
		assert.InDelta(t, left*math.Sin(bank), low[1], 1e-9)
	}
}

// roundedPolygon has straights of 60 m joined by arcs, with points step apart.
func roundedPolygon(sides int, radius, step, hand float64) (positions []mgl64.Vec3) {
	var position mgl64.Vec3
	var heading float64
	walk := func(length, turn float64) {
		count := math.Ceil(length / step)
		for range int(count) {
			positions = append(positions, position)
			heading += turn / count / 2
			position = position.Add(mgl64.Vec3{math.Cos(heading), 0, hand * math.Sin(heading)}.Mul(length / count))
			heading += turn / count / 2
		}
	}
	for range sides {
		walk(60, 0)
		walk(radius*2*math.Pi/float64(sides), 2*math.Pi/float64(sides))
	}
	return positions
}

func TestTightCornersStaySound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, ripple := rapid.Float64Range(4, 13).Draw(t, "width"), rapid.Float64Range(0, 1).Draw(t, "ripple")
		hand := rapid.SampledFrom([]float64{-1, 1}).Draw(t, "hand")
		bank, grade := hand*rapid.Float64Range(0, 0.2).Draw(t, "bank"), rapid.Float64Range(-0.08, 0.08).Draw(t, "grade")
		positions := roundedPolygon(rapid.IntRange(3, 6).Draw(t, "sides"), 8, rapid.Float64Range(1.5, 6).Draw(t, "step"), hand)
		start := rapid.IntRange(0, len(positions)-1).Draw(t, "start")
		var points []mesh.TrackPoint
		for i := range positions {
			position := positions[(start+i)%len(positions)]
			position[1] = grade * position[0]
			wave := ripple * math.Sin(0.2*position[0]+0.13*position[2])
			points = append(points, mesh.TrackPoint{Position: position, Right: width + wave, Left: width - wave, Bank: bank})
		}
		track, err := mesh.NewTrack(points)
		require.NoError(t, err)
		require.Zero(t, requireSound(t, track, 0.2+ripple)) // where sections converge, the narrowest rules
		requireWalledIn(t, track)
	})
}

func TestHairpinWiderThanItsRadius(t *testing.T) {
	for _, width := range []float64{7.5, 7.99, 8, 8.01, 9, 12} {
		var points []mesh.TrackPoint
		for _, position := range roundedPolygon(2, 8, 2, 1) {
			points = append(points, mesh.TrackPoint{Position: position, Right: width, Left: width})
		}
		track, err := mesh.NewTrack(points)
		require.NoError(t, err)
		requireSound(t, track, 0.1)
	}
}

func TestCrossingIsOpenAndBridgeIsNot(t *testing.T) {
	eight := func(rise float64) *mesh.Track {
		return sampled(t, 301, func(angle float64) mesh.TrackPoint {
			return mesh.TrackPoint{
				Position: mgl64.Vec3{200 * math.Sin(angle), rise * math.Cos(angle), 100 * math.Sin(2*angle)}, Right: 5, Left: 5,
			}
		})
	}
	// The roads cross square, so each of four walls loses the other road's width.
	for rise, lost := range map[float64]float64{0: 4 * 10, 4: 0} {
		track := eight(rise)
		requireSound(t, track, 0.1)
		_, walls := roadAndWalls(t, track, 2)
		assert.InDelta(t, 2*track.Length()-lost, areaOf(walls)/2, 0.5, "rise %g", rise)
	}
}

// Set HOVERKIT_TRACKS to a folder of track files to check those instead.
func TestRealCircuitsAreSound(t *testing.T) {
	folder := os.Getenv("HOVERKIT_TRACKS")
	if folder == "" {
		folder = publicFile(t, "tumftm/tracks")
	}
	paths, err := filepath.Glob(filepath.Join(folder, "*.csv"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			track, err := mesh.LoadTrack(path)
			require.NoError(t, err)
			doubled := requireSound(t, track, 0.1)
			if filepath.Base(path) != "Suzuka.csv" { // which crosses itself
				assert.Zero(t, doubled)
				requireWalledIn(t, track)
			}
		})
	}
}
