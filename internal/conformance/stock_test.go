//go:build cgo

package conformance

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hoverkit/hoverkit/cgo/bullet"
	"github.com/hoverkit/hoverkit/physics"
)

// A suite that a faulty engine could pass would show nothing.
func TestTheSuiteFindsStockBulletsFaults(t *testing.T) {
	stock := Profile{Engine: physics.Engine(bullet.StockDriver()), Lacks: []Feature{Joints}}
	cases := map[string]testCase{}
	for _, c := range allCases() {
		assert.NotContains(t, cases, c.name)
		cases[c.name] = c
	}
	for _, name := range []string{
		"motion/coast", "motion/fast-spin", "motion/tumble", "motion/fast-deck", "size/on-plane",
		"tunnel/static-box", "tunnel/static-mesh", "tunnel/kinematic-wall", "tunnel/dynamic-wall", "tunnel/spinning",
		"tunnel/crossing-paths", "tunnel/closed-room", "tunnel/knocked-through", "tunnel/sudden-force", "tunnel/swinging-bat",
		"edge/mesh", "edge/heightfield", "edge/seam-of-meshes", "edge/landing", "bounce/height", "sleep/tiny-force",
		"sensor/any-shape", "awkward/skimming-hills", "awkward/propeller", "rollback/same-world",
	} {
		failed := false
		for seed := 1; seed <= cases[name].seeds && !failed; seed++ {
			failures, _ := stock.try(cases[name], []int{seed})
			failed = len(failures) > 0
		}
		assert.True(t, failed, "stock Bullet passes %s", name)
	}
}
