package probe

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// File is a scene, or an asset that belongs beside it.
type File struct {
	Name string
	Data []byte
}

// Scene writes a finding as stem.yaml, whose expectation fails while the fault
// lasts. That file comes last, after the parts of the level that the hull can reach.
func (p Plan) Scene(stem string, finding Finding) ([]File, error) {
	trial := finding.Trial
	seconds := float64(trial.Steps+1) / p.Rate
	var text strings.Builder
	fmt.Fprintf(&text, "description: %s\n", quote(fmt.Sprintf("%s must meet %s at %.1f m/s with no %s, near %.2f.",
		p.Hull.Name, finding.Against, trial.Start.Velocity.Len(), finding.Kind, finding.Point)))
	fmt.Fprintf(&text, "duration: %s\nrate: %s\ngravity: [0, 0, 0]\n", number(seconds), number(p.Rate))
	if p.Iterations > 0 {
		fmt.Fprintf(&text, "iterations: %d\n", p.Iterations)
	}
	text.WriteString("bodies:\n")
	centre, radius := ballAround(p.Hull.Def.Shape)
	reach := 2*radius + centre.Len() + (trial.Start.Velocity.Len()+trial.Start.Spin.Len()*radius+press*seconds)*seconds
	var files []File
	for _, body := range p.Level {
		part, err := excerptOf(body.Def, trial.Start.Position, reach, fmt.Sprintf("%s-%d", stem, len(files)+1))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", body.Name, err)
		}
		if part.shape != "" {
			writeBody(&text, body, part.shape, part.pose)
			files = append(files, part.files...)
		}
	}
	writeBody(&text, p.Hull, solidText(p.Hull.Def.Shape), trial.Start.Pose())
	fmt.Fprintf(&text, "    mass: %s\n    velocity: %s\n    spin: %s\n    force: %s\n", number(p.Hull.Def.Mass),
		vector(trial.Start.Velocity), vector(trial.Start.Spin.Mul(180/math.Pi)), vector(trial.Force))
	if centre := p.Hull.Def.CenterOfMass; centre != nil {
		fmt.Fprintf(&text, "    center_of_mass: %s\n", vector(*centre))
	}
	fmt.Fprintf(&text, "expect:\n  - {value: %s, max: 0}\n", quote(fmt.Sprintf("%s.%ss", p.Hull.Name, finding.Kind)))
	return append(files, File{stem + ".yaml", []byte(text.String())}), nil
}

func writeBody(text *strings.Builder, body Body, shape string, pose physics.Pose) {
	fmt.Fprintf(text, "  - name: %s\n    shape: %s\n    position: %s\n    rotation: %s\n    friction: %s\n    restitution: %s\n",
		quote(body.Name), shape, vector(pose.Position), rotation(pose.Rotation), number(body.Def.Friction), number(body.Def.Restitution))
}

// solidText is a scene's form of any shape but a mesh or a heightfield.
func solidText(shape physics.Shape) string {
	switch shape := shape.(type) {
	case physics.Box:
		return "{box: " + vector(shape.Size) + "}"
	case physics.Sphere:
		return "{sphere: " + number(shape.Radius) + "}"
	case physics.Capsule:
		return fmt.Sprintf("{capsule: {radius: %s, height: %s}}", number(shape.Radius), number(shape.Height))
	case physics.Cylinder:
		return fmt.Sprintf("{cylinder: {radius: %s, height: %s}}", number(shape.Radius), number(shape.Height))
	case physics.Plane:
		return "{plane: " + vector(shape.Normal) + "}"
	case *physics.Hull:
		var corners []string
		for _, corner := range cornersOf(shape) {
			corners = append(corners, vector(corner))
		}
		return "{hull: [" + strings.Join(corners, ", ") + "]}"
	case *physics.Compound:
		var children []string
		for _, child := range shape.Children() {
			children = append(children, fmt.Sprintf("{shape: %s, position: %s, rotation: %s}",
				solidText(child.Shape), vector(child.Pose.Position), rotation(child.Pose.Rotation)))
		}
		return "{compound: [" + strings.Join(children, ", ") + "]}"
	}
	return ""
}

func cornersOf(hull *physics.Hull) (corners []mgl64.Vec3) {
	seen := map[mgl64.Vec3]bool{}
	for i := range hull.NumTriangles() {
		for _, corner := range hull.Triangle(i) {
			if !seen[corner] {
				seen[corner], corners = true, append(corners, corner)
			}
		}
	}
	return corners
}

// asWritten is the shape that solidText loads as. A hull made from its own corners
// numbers them anew, which is enough to change a marginal contact.
func asWritten(shape physics.Shape) (_ physics.Shape, err error) {
	switch shape := shape.(type) {
	case *physics.Hull:
		return physics.NewHull(cornersOf(shape))
	case *physics.Compound:
		children := shape.Children()
		for i := range children {
			if children[i].Shape, err = asWritten(children[i].Shape); err != nil {
				return nil, err
			}
		}
		return physics.NewCompound(children)
	}
	return shape, nil
}

// number keeps every bit.
func number(value float64) string { return fmt.Sprint(value) }

func vector(v mgl64.Vec3) string {
	return fmt.Sprintf("[%s, %s, %s]", number(v[0]), number(v[1]), number(v[2]))
}

func rotation(q mgl64.Quat) string {
	return fmt.Sprintf("{quaternion: [%s, %s, %s, %s]}", number(q.V[0]), number(q.V[1]), number(q.V[2]), number(q.W))
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // any string will do, and JSON is YAML
	return string(quoted)
}
