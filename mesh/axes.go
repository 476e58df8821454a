package mesh

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// ModelOptions say how a file's units and axes become metres, with +Y up and -Z
// forward. The zero value takes the file as it is.
type ModelOptions struct {
	Scale float64 // metres in one of the file's units; 0 means 1
	// Up and Forward are the file's own axes: "x", "y", "z", "-x", "-y" or "-z".
	// Up is "y" if empty. Forward is "-z" if empty, or "y" where Up is "z".
	Up, Forward string
}

// rotation takes the file's axes to ours. Its entries are 0, 1 and -1, so it
// rounds nothing.
func (o ModelOptions) rotation() (mgl64.Mat3, error) {
	if !(o.Scale >= 0 && finite(o.Scale)) {
		return mgl64.Mat3{}, fmt.Errorf("scale is %g; it must be positive", o.Scale)
	}
	up, err := parseAxis("up", o.Up, physics.Up)
	if err != nil {
		return mgl64.Mat3{}, err
	}
	forward, err := parseAxis("forward", o.Forward, cmp.Or(mgl64.Vec3{0, up[2], 0}, physics.Forward))
	if err != nil {
		return mgl64.Mat3{}, err
	}
	if up.Dot(forward) != 0 {
		return mgl64.Mat3{}, fmt.Errorf("up (%s) and forward (%s) lie on one axis", cmp.Or(o.Up, "y"), o.Forward)
	}
	return mgl64.Mat3FromRows(forward.Cross(up), up, forward.Mul(-1)), nil
}

func parseAxis(field, text string, fallback mgl64.Vec3) (axis mgl64.Vec3, err error) {
	if text == "" {
		return fallback, nil
	}
	sign := 1.0
	letter, negative := strings.CutPrefix(strings.ToLower(text), "-")
	if negative {
		sign = -1
	} else {
		letter = strings.TrimPrefix(letter, "+")
	}
	index := strings.Index("xyz", letter)
	if len(letter) != 1 || index < 0 {
		return axis, fmt.Errorf("%s is %q; it must be x, y, z, -x, -y or -z", field, text)
	}
	axis[index] = sign
	return axis, nil
}

// convert puts the model in metres and in our axes.
func (m *Model) convert(rotation mgl64.Mat3, scale float64) error {
	matrix := rotation.Mul(scale)
	var err error
	move := func(point *mgl64.Vec3) {
		*point = matrix.Mul3x1(*point).Add(mgl64.Vec3{}) // adding turns -0 into 0
		if err == nil && !(point.Len() <= maxCoordinate) {
			err = fmt.Errorf("a point is at %v, %w", *point, overLimit("m from the origin", maxCoordinate))
		}
	}
	for i := range m.vertices {
		move(&m.vertices[i])
	}
	for _, line := range m.polylines {
		for i := range line.Points {
			move(&line.Points[i])
		}
	}
	for i := range m.nodes {
		pose := &m.nodes[i].Pose
		move(&pose.Position)
		pose.Rotation.V = rotation.Mul3x1(pose.Rotation.V)
	}
	return err
}
