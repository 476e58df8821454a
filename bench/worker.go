package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/hoverkit/hoverkit/bench/internal/meter"
	"github.com/hoverkit/hoverkit/bench/internal/workload"
)

// Each cell runs in a process of its own, so that its memory can be told apart
// and neither an engine's globals nor its crash can reach another. The worker
// answers once when it is ready, once for each line of input with a round, and
// once at the end of its input with a summary.

// workerVariable holds the name of the cell that a worker is to run.
const workerVariable = "HOVERKIT_BENCH_WORKER"

// answer is one line from a worker.
type answer struct {
	Failure     string
	Unsupported bool
	Round       round
	Summary     summary
}

// round holds the cost of doing the work once.
type round struct {
	Wall, CPU   float64 // s
	Allocations float64 // by Go
}

type summary struct {
	Check string
	Hash  uint64
	// Peak and Resident are bytes, beyond what the process had before it began.
	Peak, Resident int64
}

func serve(c cell, in io.Reader, out io.Writer) error {
	encoder := json.NewEncoder(out)
	reply := func(a answer, err error) error {
		if err != nil {
			a.Failure, a.Unsupported = err.Error(), errors.Is(err, errors.ErrUnsupported)
		}
		return encoder.Encode(a)
	}
	_, before := meter.Memory()
	job, err := c.start()
	if err != nil {
		return reply(answer{}, err)
	}
	defer job.Close()
	debug.FreeOSMemory() // or the collector would tidy up after the set-up inside a round
	if err := reply(answer{}, nil); err != nil {
		return err
	}
	for lines := bufio.NewScanner(in); lines.Scan(); {
		measured, err := timeRound(job, c.row.perRound)
		if err := reply(answer{Round: measured}, err); err != nil {
			return err
		}
	}
	debug.FreeOSMemory()
	peak, resident := meter.Memory()
	total := summary{Peak: peak - before, Resident: resident - before}
	if hasher, ok := job.Loop.(interface{ Hash() uint64 }); ok {
		total.Hash = hasher.Hash()
	}
	total.Check, err = job.Check()
	return reply(answer{Summary: total}, err)
}

func timeRound(job *workload.Job, count int) (round, error) {
	// The other cells have had the processor's caches since the last round. Work
	// that is done only a few times a round is too large to stay in them anyway.
	if err := job.Run(min(count/4, 1)); err != nil {
		return round{}, fmt.Errorf("warm up: %w", err)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	began, used := time.Now(), meter.CPUTime()
	err := job.Run(count)
	wall, cpu := time.Since(began), meter.CPUTime()-used
	runtime.ReadMemStats(&after)
	n := float64(count)
	return round{Wall: wall.Seconds() / n, CPU: cpu.Seconds() / n, Allocations: float64(after.Mallocs-before.Mallocs) / n}, err
}
