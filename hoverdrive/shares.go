package hoverdrive

// solveShares gives each mount without a share its part of the weight. The shares
// sum to 1, none is negative, they leave as little moment about the centre of mass
// as the layout allows, and they are otherwise as even as can be.
func solveShares(mounts []mount) {
	var open []*mount
	var moment vec
	stated := 0.0
	for i := range mounts {
		m := &mounts[i]
		if m.share == 0 {
			open = append(open, m)
		}
		stated, moment = stated+m.share, moment.Plus(m.share, m.arm)
	}
	if len(open) == 0 {
		for i := range mounts {
			mounts[i].share /= stated
		}
		return
	}
	for {
		balance(open, max(1-stated, 0), moment)
		worst := 0
		for i, m := range open {
			if m.share < open[worst].share {
				worst = i
			}
		}
		if open[worst].share >= 0 {
			return
		}
		open[worst].share = 0
		open = append(open[:worst], open[worst+1:]...)
	}
}

// balance spreads a weight over mounts as a plane of shares, tilted to cancel a moment.
func balance(mounts []*mount, weight float64, moment vec) {
	n := float64(len(mounts))
	var middle vec
	for _, m := range mounts {
		middle = middle.Plus(1/n, m.arm)
	}
	var xx, xz, zz float64
	for _, m := range mounts {
		r := m.arm.Sub(middle)
		xx, xz, zz = xx+r.X*r.X, xz+r.X*r.Z, zz+r.Z*r.Z
	}
	want := moment.Plus(weight, middle).Times(-1)
	var slope vec
	switch spread, det := xx+zz, xx*zz-xz*xz; {
	case spread < 1e-12: // all in one place
	case det < 1e-10*spread*spread: // in a line, which can balance only along itself
		slope = vec{X: xx*want.X + xz*want.Z, Y: 0, Z: xz*want.X + zz*want.Z}.Times(1 / (spread * spread))
	default:
		slope = vec{X: zz*want.X - xz*want.Z, Y: 0, Z: xx*want.Z - xz*want.X}.Times(1 / det)
	}
	for _, m := range mounts {
		m.share = weight/n + slope.Dot(m.arm.Sub(middle))
	}
}
