package main

import (
	"errors"
	"testing"

	"github.com/hoverkit/hoverkit/bench/internal/meter"

	"github.com/stretchr/testify/require"
)

// These run the table's cells in this process, for profiling. They are apart so
// that the pattern for bullet does not also match plain-bullet.
func BenchmarkTable(b *testing.B) { benchmarkCells(b, false) }
func BenchmarkPlain(b *testing.B) { benchmarkCells(b, true) }

func benchmarkCells(b *testing.B, plain bool) {
	b.Helper()
	cells, err := chooseCells("", "")
	require.NoError(b, err)
	for _, c := range cells {
		if plain != (c.contender.plain != nil) {
			continue
		}
		b.Run(c.name(), func(b *testing.B) {
			job, err := c.start()
			if errors.Is(err, errors.ErrUnsupported) {
				b.Skip(err)
			}
			require.NoError(b, err)
			defer job.Close()
			b.ReportAllocs()
			began := meter.CPUTime()
			for b.Loop() {
				if err := job.Run(1); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(meter.CPUTime()-began)/float64(b.N), "cpu-ns/op")
			if _, err := job.Check(); err != nil && !plain {
				b.Fatal(err)
			}
		})
	}
}
