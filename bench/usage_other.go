//go:build !linux

package main

import "time"

var processStart = time.Now()

// cpuTime falls back on the clock.
func cpuTime() time.Duration { return time.Since(processStart) }

// memory is unknown here.
func memory() (peak, now int64) { return 0, 0 }

func processorName() string { return "" }
