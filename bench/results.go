package main

import "github.com/hoverkit/hoverkit/bench/internal/meter"

// results are in the table's order.
type results []*result

// find gives nil for a cell that was not run.
func (all results) find(row, contender string) *result {
	for _, r := range all {
		if r.row.name == row && r.contender.name == contender {
			return r
		}
	}
	return nil
}

// clock picks one measure from a round.
type clock func(round) float64

func cpu(r round) float64         { return r.CPU }
func wall(r round) float64        { return r.Wall }
func allocations(r round) float64 { return r.Allocations }

func (r *result) series(of clock) (values []float64) {
	for _, each := range r.rounds {
		values = append(values, of(each))
	}
	return values
}

// time is in seconds: of the processor for one thread, and of the clock for more.
func (r *result) time() float64 {
	if r.row.threads > 1 {
		return meter.Quantile(r.series(wall), 0.5)
	}
	return meter.Quantile(r.series(cpu), 0.5)
}

// ratios divides a by b, round by round. They are empty if either failed.
func ratios(a, b *result, of clock) []float64 {
	if a.failure != "" || b.failure != "" {
		return nil
	}
	values := a.series(of)
	for i, divisor := range b.series(of) {
		values[i] /= divisor
	}
	return values
}
