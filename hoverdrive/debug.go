package hoverdrive

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// DebugLevel says how much to draw. Shapes are made only when asked for.
type DebugLevel uint8

// The levels.
const (
	DebugOff    DebugLevel = iota
	DebugRays              // rays and hits
	DebugForces            // and forces, contacts and telemetry
)

// DebugKind says what a DebugShape shows. Later releases may add kinds.
type DebugKind uint8

// The kinds of shape.
const (
	DebugRayHit  DebugKind = iota // a line from a point or a leg to its hit
	DebugRayMiss                  // a line to the end of its reach
	DebugNormal                   // a line from a hit, along its normal
	DebugForce                    // an arrow, a metre long for each 9.81 m/s² that it gives
	DebugContact                  // a line from a contact, along its normal
	DebugLabel                    // Text at From
)

// DebugShape is a line or a label in the world, for any renderer to draw.
type DebugShape struct {
	Kind     DebugKind
	Body     physics.BodyID // that it moves with
	From, To mgl64.Vec3     // m
	Text     string
}

const debugNormalLength = 0.5 // m

// AppendDebugShapes adds the shapes of every craft, and at DebugForces every contact.
func (s *Sim) AppendDebugShapes(shapes []DebugShape, level DebugLevel) []DebugShape {
	if level == DebugOff {
		return shapes
	}
	for _, c := range s.crafts {
		shapes = c.AppendDebugShapes(shapes, level)
	}
	if level >= DebugForces {
		for _, contact := range s.world.Contacts() {
			tip := contact.Point.Add(contact.Normal.Mul(debugNormalLength))
			shapes = append(shapes, DebugShape{Kind: DebugContact, Body: contact.A, From: contact.Point, To: tip})
		}
	}
	return shapes
}

// AppendDebugShapes adds the craft's shapes.
func (c *Craft) AppendDebugShapes(shapes []DebugShape, level DebugLevel) []DebugShape {
	if level == DebugOff || !c.Exists() {
		return shapes
	}
	d, t, pose := &c.drive, c.drive.tuning, c.State().Pose()
	line := func(kind DebugKind, from, along vec) {
		shapes = append(shapes, DebugShape{Kind: kind, Body: c.body, From: pose.Transform(from.Array()), To: pose.Transform(from.Add(along).Array())})
	}
	rays := func(mounts []mount, probes []probe, reach float64) {
		for i := range mounts {
			p, at := &probes[i], t.center.Add(mounts[i].arm)
			if p.body == 0 {
				line(DebugRayMiss, at, vec{Y: -reach})
				continue
			}
			line(DebugRayHit, at, vec{Y: -p.distance})
			line(DebugNormal, at.Sub(vec{Y: p.distance}), p.normal.Times(debugNormalLength))
			if level >= DebugForces {
				line(DebugForce, at, vec{Y: p.push / standardGravity})
			}
		}
	}
	rays(t.points, d.probes, t.Reach*d.state.TargetHeight)
	rays(t.legs, d.probes[len(t.points):], t.Gear.Travel*d.state.Gear.Extension)
	if level >= DebugForces {
		line(DebugForce, t.center, d.own.Times(1/standardGravity))
		top := pose.Transform(mgl64.Vec3{t.center.X, t.chassis.High[1], t.center.Z})
		shapes = append(shapes, DebugShape{Kind: DebugLabel, Body: c.body, From: top, To: top, Text: label(c.Telemetry())})
	}
	return shapes
}

func label(t Telemetry) string {
	return fmt.Sprintf("%v, %.1f m/s, %.1f g\naltitude %.2f of %.2f m, %d points\nthrust %.2f, energy %.0f",
		t.Mode, t.Speed, t.GLoad, t.Altitude, t.TargetHeight, t.GroundedPoints, t.Thrust, t.Energy)
}
