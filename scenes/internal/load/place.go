package load

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/internal/decode"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
)

// stage lets bodies be placed by each other in any order, and finds circles.
type stage uint8

const (
	unplaced stage = iota
	beingPlaced
	placed
)

func (l *loader) placeAll() {
	for _, b := range l.plan.Bodies {
		l.place(b)
	}
	for _, b := range l.plan.Bodies {
		if b.Craft != nil && b.Craft.Script == nil { // copies share theirs
			b.Craft.Script = l.script(b.Craft.Spec.Inputs)
		}
	}
}

func (l *loader) place(b *Body) {
	if b.stage != unplaced {
		return
	}
	b.stage = beingPlaced
	b.Start = l.placement(b.Spec.Source, &b.Spec.Placement)
	if b.Craft != nil && b.Craft.Spec.Autopilot != nil {
		l.placeAutopilot(b)
	}
	b.Start.Position = b.Start.Position.Add(b.offset)
	if b.Def.State = b.Start.State; b.Start.In != nil {
		b.Def.State = b.Start.InWorld(b, b.Start.In.Def.State)
	}
	if b.Def.Motion == physics.MotionStatic {
		b.Def.Velocity, b.Def.Spin = mgl64.Vec3{}, mgl64.Vec3{}
	}
	b.stage = placed
}

// findPlaced is find for a body whose pose is needed.
func (l *loader) findPlaced(s decode.Source, key, name string) *Body {
	b := l.find(s, key, name)
	if b == nil {
		return nil
	}
	if b.stage == beingPlaced {
		s.Report(l.problems, key, "the place of %q depends on this one, in a circle; place one of them in the world", name)
		return nil
	}
	l.place(b)
	return b
}

// Placement is a state in the world or, with In, in that body's frame.
type Placement struct {
	physics.State
	In *Body
}

func (l *loader) placement(s decode.Source, p *format.Placement) Placement {
	carrier, pose := l.findPlaced(s, "in", p.In), l.pose(&p.Position, &p.Rotation)
	if carrier != nil && p.Position.Node != nil { // a node is already in the world
		local := carrier.Def.Pose().Local(pose)
		if pose.Position = local.Position; p.Position.Node.Align {
			pose.Rotation = local.Rotation
		}
	}
	return Placement{physics.State{Position: pose.Position, Rotation: pose.Rotation, Velocity: p.Velocity, Spin: radians(p.Spin)}, carrier}
}

// InWorld gives the state of a body so placed, while In has the carrier's state.
func (p *Placement) InWorld(b *Body, carrier physics.State) physics.State {
	pose, turn := carrier.Pose().Mul(p.Pose()), carrier.Rotation
	arm := turn.Rotate(p.Pose().Transform(b.center()).Sub(p.In.center()))
	return physics.State{
		Position: pose.Position,
		Rotation: pose.Rotation,
		Velocity: carrier.Velocity.Add(carrier.Spin.Cross(arm)).Add(turn.Rotate(p.Velocity)),
		Spin:     carrier.Spin.Add(turn.Rotate(p.Spin)),
	}
}

// center is the centre of mass in the shape's frame.
func (b *Body) center() mgl64.Vec3 {
	if b.Def.CenterOfMass != nil {
		return *b.Def.CenterOfMass
	}
	mass, _ := physics.MassOf(b.Def.Shape, 1) // a sheet has none, and turns about its origin
	return mass.CenterOfMass
}

func (l *loader) pose(position *format.Position, rotation *format.Rotation) physics.Pose {
	pose := physics.Pose{Position: position.Point, Rotation: l.rotation(rotation)}
	s := position.Node
	if s == nil || s.Broken {
		return pose
	}
	holder := l.findPlaced(s.Source, "body", s.Body)
	if holder == nil || holder.Def.Shape == nil {
		return pose
	}
	model := l.shapeModel(&holder.Spec.Shape)
	if model == nil {
		s.Report(l.problems, "body", "%q has no nodes, since its shape is not from a glTF file; give a position as [x, y, z]", s.Body)
		return pose
	}
	node, err := model.Node(s.Name)
	if err != nil {
		s.Report(l.problems, "node", "%v", err)
		return pose
	}
	node = holder.Def.Pose().Mul(node)
	if pose.Position = node.Position; s.Align {
		pose.Rotation = node.Rotation.Mul(pose.Rotation)
	}
	return pose
}

func (l *loader) rotation(r *format.Rotation) mgl64.Quat {
	if r.Quaternion == nil {
		return turn(r.Yaw, physics.Up.Mul(-1)).Mul(turn(r.Pitch, physics.Right)).Mul(turn(r.Roll, physics.Forward))
	}
	if angles := r.Given("yaw", "pitch", "roll"); angles != nil {
		r.Report(l.problems, angles[0], "angles and a quaternion exclude each other; keep one")
	}
	q := mgl64.Quat{V: mgl64.Vec3(r.Quaternion[:3]), W: r.Quaternion[3]}
	length := math.Sqrt(q.Dot(q))
	if length < 1e-100 || length > 1e100 {
		if !r.Broken {
			r.Report(l.problems, "quaternion", "it has no usable length; no rotation is [0, 0, 0, 1]")
		}
		return mgl64.QuatIdent()
	}
	return q.Scale(1 / length)
}

func turn(degrees float64, axis mgl64.Vec3) mgl64.Quat {
	return mgl64.QuatRotate(mgl64.DegToRad(math.Mod(degrees, 720)), axis)
}

func radians(degrees mgl64.Vec3) mgl64.Vec3 { return degrees.Mul(math.Pi / 180) }
