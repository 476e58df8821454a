package tune

import (
	"math"

	"github.com/hoverkit/hoverkit/scenes"
)

// Costs come in bands, so that any run that passes beats any that fails, and that
// beats any that breaks.
const (
	unmeasured = 1e3 // above the inverse hyperbolic sine of any float
	failing    = 1e4
	broken     = 1e12
)

func (s Search) cost(result *scenes.Result, err error) float64 {
	switch {
	case err != nil:
		return broken
	case !result.Passed:
		cost := failing
		for _, outcome := range result.Failures() {
			// The logarithm keeps one wild miss from hiding progress on the others.
			cost += min(math.Log1p(math.Abs(relativeMargin(outcome))), unmeasured)
		}
		return cost
	case s.Minimize == "":
		return -math.Asinh(leastMargin(result))
	case math.IsNaN(result.Channels[0].Value):
		return unmeasured
	}
	return math.Asinh(result.Channels[0].Value)
}

// relativeMargin lets bounds in different units be compared. The scale is half the
// width of a bound with two sides, and otherwise the bound's own size.
func relativeMargin(o scenes.Outcome) float64 {
	for _, scale := range []float64{(o.Max - o.Min) / 2, math.Abs(o.Max), math.Abs(o.Min)} {
		if scale > 0 && !math.IsInf(scale, 0) {
			return o.Margin / scale
		}
	}
	return o.Margin
}

// leastMargin passes over bounds that are met exactly, such as "no contacts", which
// can have no margin and would hide that of the others.
func leastMargin(result *scenes.Result) float64 {
	least := math.Inf(1)
	for _, outcome := range result.Expect {
		if outcome.Margin != 0 {
			least = min(least, relativeMargin(outcome))
		}
	}
	if math.IsInf(least, 1) {
		return 0
	}
	return least
}
