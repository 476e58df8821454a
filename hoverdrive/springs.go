package hoverdrive

import "math"

// spring is a hover point or a leg for one substep. All pushes are accelerations of
// the whole craft. A point's, along the craft's up axis, is
//
//	clamp(bias - weight * lever·motion, 0, limit)
//
// where motion, the sum of every spring's push times its lever, is the heave, pitch
// and roll that they cause together. Taken one at a time they would sag, and taken
// explicitly they would blow up on long arms.
type spring struct {
	bias, weight, limit float64
	push                float64 // the answer
}

func (s *spring) unclamped(m *mount, motion vec) float64 {
	return s.bias - s.weight*(motion.X+m.lever.Y*motion.Y+m.lever.Z*motion.Z)
}

// solveSprings finds every push. Nearly always none is clamped, and one 3 x 3 system
// settles it; otherwise it goes by Newton's method over which ones are.
func solveSprings(springs []spring, mounts []mount) {
	mounts = mounts[:len(springs)]
	if solveFree(springs, mounts) {
		return
	}
	var motion vec
	for round := range 32 {
		next := solveUnclamped(springs, mounts, motion)
		if settle(springs, mounts, motion, next) {
			return
		}
		if round >= 2 { // Newton's method alone can cycle
			next = searchLine(springs, mounts, motion, next.Sub(motion))
		}
		motion = next
	}
}

// solveFree sets the pushes as if none were clamped, and reports whether none should be.
func solveFree(springs []spring, mounts []mount) bool {
	mounts = mounts[:len(springs)]
	system, load := symmetric{xx: 1, yy: 1, zz: 1}, vec{}
	for i := range springs {
		s, lever := &springs[i], mounts[i].lever
		load = vec{X: load.X + s.bias, Y: load.Y + s.bias*lever.Y, Z: load.Z + s.bias*lever.Z}
		system.add(s.weight, lever)
	}
	motion := system.solve(load)
	for i := range springs {
		s := &springs[i]
		if s.push = s.unclamped(&mounts[i], motion); s.push < 0 || s.push > s.limit {
			return false
		}
	}
	return true
}

// solveUnclamped finds the motion if the springs that are clamped at a guess stay so.
func solveUnclamped(springs []spring, mounts []mount, guess vec) vec {
	system, load := symmetric{xx: 1, yy: 1, zz: 1}, vec{}
	for i := range springs {
		s, m := &springs[i], &mounts[i]
		switch push := s.unclamped(m, guess); {
		case push <= 0:
		case push >= s.limit:
			load = load.Plus(s.limit, m.lever)
		default:
			load = load.Plus(s.bias, m.lever)
			system.add(s.weight, m.lever)
		}
	}
	return system.solve(load)
}

// settle sets the pushes for a motion, and reports whether the guess that it came
// from had the same springs clamped.
func settle(springs []spring, mounts []mount, guess, motion vec) bool {
	settled := true
	for i := range springs {
		s, m := &springs[i], &mounts[i]
		before, after := s.unclamped(m, guess), s.unclamped(m, motion)
		if (before <= 0) != (after <= 0) || (before >= s.limit) != (after >= s.limit) {
			settled = false
		}
		s.push = clamp(after, 0, s.limit)
	}
	return settled
}

// searchLine finds the best motion along a step. The springs minimise a convex
// energy, so its slope changes sign once.
func searchLine(springs []spring, mounts []mount, from, step vec) vec {
	low, high := 0.0, 1.0
	for range 40 {
		middle := (low + high) / 2
		motion := from.Plus(middle, step)
		gradient := motion
		for i := range springs {
			s, m := &springs[i], &mounts[i]
			gradient = gradient.Plus(-clamp(s.unclamped(m, motion), 0, s.limit), m.lever)
		}
		if gradient.Dot(step) < 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return from.Plus(high, step)
}

// symmetric is a symmetric 3 x 3 matrix.
type symmetric struct{ xx, xy, xz, yy, yz, zz float64 }

// add adds weight times the outer product of a lever, whose x is 1.
func (s *symmetric) add(weight float64, lever vec) {
	y, z := weight*lever.Y, weight*lever.Z
	s.xx += weight
	s.xy += y
	s.xz += z
	s.yy += y * lever.Y
	s.yz += y * lever.Z
	s.zz += z * lever.Z
}

// solve is for the identity plus outer products, whose pivots are never under 1.
func (s *symmetric) solve(b vec) vec {
	first := 1 / s.xx
	ly, lz := s.xy*first, s.xz*first
	second, yz := 1/atLeast(s.yy-ly*s.xy, 1), s.yz-ly*s.xz
	by := b.Y - ly*b.X
	z := (b.Z - lz*b.X - yz*second*by) / atLeast(s.zz-lz*s.xz-yz*yz*second, 1)
	y := (by - yz*z) * second
	return vec{X: b.X*first - ly*y - lz*z, Y: y, Z: z}
}

// bound is at least the greatest eigenvalue, by Gershgorin's circles.
func (s *symmetric) bound() float64 {
	xy, xz, yz := math.Abs(s.xy), math.Abs(s.xz), math.Abs(s.yz)
	return max(s.xx+xy+xz, s.yy+xy+yz, s.zz+xz+yz)
}
