package scenes

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// Joint is where a joint of the scene holds its bodies: what a picture needs.
type Joint struct {
	Kind physics.JointKind
	A, B physics.BodyID // B is zero for the world
	// OnA and OnB are its two ends, each in its own body's frame, m. Only a distance
	// joint's start apart.
	OnA, OnB mgl64.Vec3
}

// Joints lists the scene's, in the file's order. The caller owns the slice.
func (r *Run) Joints() (joints []Joint) {
	for _, planned := range r.plan.Joints {
		def := planned.Def
		joint := Joint{Kind: def.Kind, A: r.idOf(planned.A), OnA: planned.A.Def.Pose().Inverse().Transform(def.Anchor), OnB: def.Anchor}
		if def.Kind == physics.JointDistance {
			joint.OnB = def.FarAnchor
		}
		if planned.B != nil {
			joint.B, joint.OnB = r.idOf(planned.B), planned.B.Def.Pose().Inverse().Transform(joint.OnB)
		}
		joints = append(joints, joint)
	}
	return joints
}
