package goengine

// iterate sweeps the constraints. Alone, a sweep passes load on by only one body,
// and tall stacks sway. So between sweeps the impulses carry on in the direction
// that they have been going, by nonsmooth conjugate gradients.
func (s *solver) iterate(iterations int) {
	const settled = 1e-14 // (m/s)², for the mean patch
	last := 0.0
	for n := range iterations {
		residual := 0.0
		for i := range s.constraints {
			c := &s.constraints[i]
			a, b := &s.movers[c.a], &s.movers[c.b]
			c.rub(a, b, c.press(a, b)*c.coefficient)
			residual += c.residual()
		}
		if residual <= settled*float64(len(s.constraints)) || n == iterations-1 {
			return // a sweep comes last, so that every impulse ends within its bounds
		}
		share := 0.0
		if residual < last {
			share = residual / last
		}
		for i := range s.constraints {
			c := &s.constraints[i]
			c.carryOn(&s.movers[c.a], &s.movers[c.b], share)
		}
		last = residual
	}
}

// residual is the squared change of speed that the last sweep made.
func (c *constraint) residual() float64 {
	u, v := &c.slides[0], &c.slides[1]
	sum := u.change*u.change + v.change*v.change
	for k := range c.rows[:c.count] {
		sum += c.rows[k].change * c.rows[k].change
	}
	return sum / (u.mass * u.mass)
}

func (c *constraint) carryOn(a, b *mover, share float64) {
	var turnA, turnB vec
	step := func(r *row) float64 {
		impulse := share * r.trend
		r.impulse, r.trend = r.impulse+impulse, impulse+r.change
		turnA, turnB = turnA.Plus(impulse, r.turnA), turnB.Plus(impulse, r.turnB)
		return impulse
	}
	pressed := 0.0
	for k := range c.rows[:c.count] {
		pressed += step(&c.rows[k])
	}
	step(&c.spin)
	push := c.normal.Times(pressed).Plus(step(&c.slides[0]), c.tangents[0]).Plus(step(&c.slides[1]), c.tangents[1])
	a.velocity, a.spin = a.velocity.Plus(a.inverseMass, push), a.spin.Add(turnA)
	b.velocity, b.spin = b.velocity.Plus(-b.inverseMass, push), b.spin.Sub(turnB)
}
