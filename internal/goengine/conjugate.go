package goengine

// iterate sweeps the constraints there and back. Sweeps alone pass load on slowly,
// and tall stacks sway. So between iterations the impulses carry on in the direction
// that they have been going, by nonsmooth conjugate gradients.
func (s *solver) iterate(iterations int) {
	const settled = 1e-14 // (m/s)², for the mean patch
	last := 0.0
	for n := range iterations {
		residual := 0.0
		for i := range s.constraints {
			c := &s.constraints[i]
			c.forget()
			c.solve(&s.movers[c.a], &s.movers[c.b])
		}
		for i := len(s.constraints) - 1; i >= 0; i-- {
			c := &s.constraints[i]
			c.solve(&s.movers[c.a], &s.movers[c.b])
			residual += c.residual()
		}
		if residual <= settled*float64(len(s.constraints)) || n == iterations-1 {
			return // a sweep comes last, so that every impulse ends within its bounds
		}
		share := 0.0
		if last > 0 {
			share = min(residual/last, 1)
		}
		for i := range s.constraints {
			c := &s.constraints[i]
			c.carryOn(&s.movers[c.a], &s.movers[c.b], share)
		}
		last = residual
	}
}

// solve presses twice, since a patch's points pull hard against each other.
func (c *constraint) solve(a, b *mover) {
	c.press(a, b)
	c.rub(a, b, c.press(a, b)*c.coefficient)
}

func (c *constraint) forget() {
	for k := range c.rows {
		c.rows[k].change = 0
	}
	c.slides[0].change, c.slides[1].change, c.spin.change = 0, 0, 0
}

// residual is the squared change of speed that the last iteration made.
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
