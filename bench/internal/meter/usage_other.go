//go:build !linux

package meter

import "time"

var processStart = time.Now()

// CPUTime falls back on the clock.
func CPUTime() time.Duration { return time.Since(processStart) }

// Memory is unknown here.
func Memory() (peak, now int64) { return 0, 0 }

// ProcessorName is empty where it is unknown.
func ProcessorName() string { return "" }
