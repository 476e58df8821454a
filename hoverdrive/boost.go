package hoverdrive

// boost spends or refills the pool, and sets the speed limit.
func (d *Drive) boost(s *substep) {
	t, state := d.tuning, &d.state
	state.BoostSpent = state.BoostSpent && state.Input.Boost
	boosting := state.Input.Boost && state.Mode != ModeOff && !state.BoostSpent && state.Energy > 0
	if boosting != state.Boosting {
		state.Boosting = boosting
		s.emit(Event{Kind: EventBoostChanged, On: boosting})
	}
	s.limit = t.MaxSpeed
	switch {
	case boosting:
		s.limit *= t.Boost.Speed
		d.drain(s)
	case state.Energy < t.Boost.Energy || state.RechargeIn > 0:
		d.recharge()
	}
}

func (d *Drive) drain(s *substep) {
	t, state := d.tuning, &d.state
	use := t.Boost.Drain * t.dt
	state.Energy -= use
	state.RechargeIn = t.Boost.Delay
	// Rounding must not leave a crumb that buys one more substep.
	if state.Energy <= use*1e-6 {
		state.Energy, state.BoostSpent = 0, true
		s.emit(Event{Kind: EventEnergyDepleted})
	}
}

func (d *Drive) recharge() {
	t, state := d.tuning, &d.state
	wait := atMost(state.RechargeIn, t.dt)
	state.RechargeIn -= wait
	state.Energy = atMost(state.Energy+t.Boost.Recharge*(t.dt-wait), t.Boost.Energy)
}
