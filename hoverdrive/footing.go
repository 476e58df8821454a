package hoverdrive

import "github.com/hoverkit/hoverkit/physics"

// footing describes the bodies that one craft's rays hit.
type footing struct {
	static  physics.BodyID // the last one found to be static
	grounds []Ground
	dynamic []bool // beside grounds
}

// find gives nothing if they are all static, as they usually are.
func (f *footing) find(world *physics.World, craft physics.BodyID, hits []physics.Hit) []Ground {
	for i := range hits {
		if body := hits[i].Body; body != 0 && body != f.static {
			if motion, _ := world.Motion(body); motion != physics.MotionStatic {
				return f.describe(world, craft, hits)
			}
			f.static = body
		}
	}
	return nil
}

func (f *footing) describe(world *physics.World, craft physics.BodyID, hits []physics.Hit) []Ground {
	f.grounds, f.dynamic = f.grounds[:0], f.dynamic[:0]
	loose := false
	for i := range hits {
		hit := &hits[i]
		if !hit.Found() {
			f.grounds, f.dynamic = append(f.grounds, Ground{}), append(f.dynamic, false)
			continue
		}
		motion, _ := world.Motion(hit.Body) // it was just hit
		state, _ := world.State(hit.Body)
		var ground Ground // feet hold to static bodies in the world's frame, as when find gives nothing
		if motion != physics.MotionStatic {
			ground.Pose, ground.Kinematic = state.Pose(), motion == physics.MotionKinematic
		}
		if i == 0 || hit.Body != hits[i-1].Body {
			loose = motion == physics.MotionDynamic && !propped(world, hit.Body, craft)
		}
		if loose {
			mass, _ := world.MassProperties(hit.Body)
			ground.Mobility = mobilityAt(&state, &mass, hit)
		}
		f.grounds, f.dynamic = append(f.grounds, ground), append(f.dynamic, motion == physics.MotionDynamic)
	}
	return f.grounds
}

// propped reports whether a body rests on something other than the craft, and so will
// not give way under it, however light it is.
func propped(world *physics.World, body, craft physics.BodyID) bool {
	contacts := world.Contacts()
	for i := range contacts {
		if c := &contacts[i]; c.A == body && c.B != craft || c.B == body && c.A != craft {
			return true
		}
	}
	return false
}

// mobilityAt is the inverse of a body's effective mass along a hit's normal.
func mobilityAt(state *physics.State, mass *physics.MassProperties, hit *physics.Hit) float64 {
	arm := hit.Point.Sub(centerOf(state, mass.CenterOfMass))
	lever := state.Rotation.Conjugate().Rotate(arm.Cross(hit.Normal))
	return 1/mass.Mass + lever.Dot(inverse(mass.Inertia).Mul3x1(lever))
}
