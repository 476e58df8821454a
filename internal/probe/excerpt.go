package probe

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// excerpt is the part of a body that is near a trial. It has no shape if none is.
type excerpt struct {
	shape string
	pose  physics.Pose
	files []File
}

func excerptOf(def physics.BodyDef, centre mgl64.Vec3, reach float64, stem string) (excerpt, error) {
	pose := def.Pose()
	centre = pose.Inverse().Transform(centre)
	if low, high := def.Shape.Bounds(); !comesWithin(reach, centre, low, high) {
		return excerpt{}, nil
	}
	switch shape := def.Shape.(type) {
	case *physics.Mesh:
		return meshExcerpt(shape, pose, centre, reach, stem+".obj"), nil
	case *physics.Heightfield:
		return fieldExcerpt(shape, pose, centre, reach, stem+".png")
	default:
		return excerpt{shape: solidText(shape), pose: pose}, nil
	}
}

// comesWithin says whether the box around some points meets the cube around centre.
func comesWithin(reach float64, centre mgl64.Vec3, points ...mgl64.Vec3) bool {
	for axis, middle := range centre {
		low, high := math.Inf(1), math.Inf(-1)
		for _, point := range points {
			low, high = min(low, point[axis]), max(high, point[axis])
		}
		if low > middle+reach || high < middle-reach {
			return false
		}
	}
	return true
}

func meshExcerpt(shape *physics.Mesh, pose physics.Pose, centre mgl64.Vec3, reach float64, name string) excerpt {
	var text []byte
	for i := range shape.NumTriangles() {
		if corners := shape.Triangle(i); comesWithin(reach, centre, corners[:]...) {
			for _, corner := range corners {
				text = fmt.Appendln(text, "v", corner[0], corner[1], corner[2])
			}
			text = append(text, "f -3 -2 -1\n"...)
		}
	}
	if text == nil {
		return excerpt{}
	}
	return excerpt{"{mesh: " + quote(name) + "}", pose, []File{{name, text}}}
}

// fieldExcerpt stays a heightfield, since engines treat those apart from meshes.
func fieldExcerpt(shape *physics.Heightfield, pose physics.Pose, centre mgl64.Vec3, reach float64, name string) (excerpt, error) {
	low, high := shape.Bounds()
	span := func(axis, samples int) (first, last int) {
		sample := func(at float64) float64 { return (at - low[axis]) / (high[axis] - low[axis]) * float64(samples-1) }
		first = int(mgl64.Clamp(sample(centre[axis]-reach), 0, float64(samples-2)))
		return first, int(mgl64.Clamp(sample(centre[axis]+reach)+1, float64(first+1), float64(samples-1)))
	}
	columns, rows := shape.Grid()
	left, right := span(0, columns)
	top, bottom := span(2, rows)
	from, to := shape.Vertex(left, top), shape.Vertex(right, bottom)
	var heights []float64
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			heights = append(heights, shape.Vertex(column, row)[1])
		}
	}
	from[1] = slices.Min(heights)
	size := to.Sub(from)
	size[1] = math.MaxUint16 * greyStep(heights)
	picture := image.NewGray16(image.Rect(0, 0, right-left+1, bottom-top+1))
	for i, height := range heights {
		binary.BigEndian.PutUint16(picture.Pix[2*i:], uint16(math.Round((height-from[1])/size[1]*math.MaxUint16)))
	}
	var data bytes.Buffer
	err := png.Encode(&data, picture)
	pose.Position = pose.Transform(from.Add(mgl64.Vec3{size[0] / 2, 0, size[2] / 2}))
	return excerpt{fmt.Sprintf("{heightfield: %s, size: %s}", quote(name), vector(size)), pose, []File{{name, data.Bytes()}}}, err
}

// greyStep is the rise of one grey level. Where the heights came from an image, it
// is their greatest common divisor, so that none is rounded.
func greyStep(heights []float64) float64 {
	lowest := slices.Min(heights)
	span := slices.Max(heights) - lowest
	if span == 0 {
		return 1.0 / math.MaxUint16
	}
	finest, step := span/math.MaxUint16, span
	for _, height := range heights {
		for rest := math.Abs(math.Remainder(height-lowest, step)); rest > finest/2; {
			step, rest = rest, math.Abs(math.Remainder(step, rest))
		}
		step = span / math.Round(span/step) // sheds the rounding that each remainder multiplies
	}
	return max(step, finest)
}
