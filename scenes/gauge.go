package scenes

// Gauge is one expectation at one tick, in its channel's units: what a plot needs.
type Gauge struct {
	// Value is its channel's, NaN if empty, or else the count of its events so far.
	Value float64
	// Min and Max are the bound, whether or not the tick is in the window. An open
	// side is infinite. Both are NaN while the channel or trace that they follow is empty.
	Min, Max float64
}

// AppendGauges appends the present Gauge of each expectation, in the order of [Result.Expect].
func (r *Run) AppendGauges(gauges []Gauge) []Gauge {
	r.probe.Refresh()
	for i := range r.checks {
		e := &r.checks[i]
		value, reference := float64(r.meters[i].Count), e.reference(r.Time())
		if e.value != nil {
			value = e.value.read()
		}
		gauges = append(gauges, Gauge{value, e.Min + reference, e.Max + reference})
	}
	return gauges
}
