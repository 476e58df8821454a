package main

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"
)

// BenchmarkTable runs each cell of the table in this process, for profiling.
func BenchmarkTable(b *testing.B) {
	cells, err := chooseCells("", "")
	require.NoError(b, err)
	for _, c := range cells {
		b.Run(c.name(), func(b *testing.B) {
			job, err := c.start()
			if errors.Is(err, errors.ErrUnsupported) {
				b.Skip(err)
			}
			require.NoError(b, err)
			defer job.Close()
			b.ReportAllocs()
			began := cpuTime()
			for b.Loop() {
				if err := job.Run(1); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(cpuTime()-began)/float64(b.N), "cpu-ns/op")
			if _, err := job.Check(); err != nil && c.contender.plain == nil {
				b.Fatal(err)
			}
		})
	}
}
