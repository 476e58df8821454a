package sweep_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/scenes"
	"github.com/hoverkit/hoverkit/scenes/sweep"
)

// BenchmarkCores reports how many times faster two cores are than one.
func BenchmarkCores(b *testing.B) {
	scene, err := scenes.Load("tuning")
	require.NoError(b, err)
	s, err := sweep.New(scene, sweep.Def{Vary: []sweep.Variable{{Path: "crafts.after.drive.damping", From: 1, To: 20, Count: 200}}})
	require.NoError(b, err)
	var elapsed [2]time.Duration
	for b.Loop() {
		for i := range elapsed {
			began := time.Now()
			for row := range s.Run(b.Context(), bullet.Engine(), sweep.Options{Threads: i + 1}) {
				require.NoError(b, row.Err)
			}
			elapsed[i] += time.Since(began)
		}
	}
	b.ReportMetric(float64(elapsed[0])/float64(elapsed[1]), "two/one")
}
