package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
)

// result is all that was measured of a cell.
type result struct {
	cell
	summary
	rounds      []round
	failure     string // of the work or of its check
	unsupported bool
}

// worker is the parent's end of a cell's process.
type worker struct {
	*result
	process *exec.Cmd
	input   io.WriteCloser
	output  *json.Decoder
}

// measure gives every cell a turn in each round, so that a slow spell of the
// machine falls on both sides of a ratio.
func measure(cells []cell, rounds int, progress func(string)) (results, error) {
	var workers []*worker
	defer func() {
		for _, w := range workers {
			_ = w.input.Close()
			_ = w.process.Wait() // a crash is already the cell's failure
		}
	}()
	for _, c := range cells {
		progress("setting up " + c.name())
		w, err := startWorker(c)
		if err != nil {
			return nil, fmt.Errorf("start %s: %w", c.name(), err)
		}
		workers = append(workers, w)
		w.listen()
	}
	for i := range rounds {
		progress(fmt.Sprintf("round %d of %d", i+1, rounds))
		for _, w := range workers {
			if !w.row.slow || i%4 == 0 {
				w.runRound()
			}
		}
	}
	var all results
	for _, w := range workers {
		if w.failure == "" {
			_ = w.input.Close() // listen notices a worker that has gone
			w.summary = w.listen().Summary
		}
		all = append(all, w.result)
	}
	return slices.DeleteFunc(all, func(r *result) bool { return r.unsupported }), nil
}

func startWorker(c cell) (*worker, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	process := exec.Command(self)
	process.Env, process.Stderr = append(os.Environ(), workerVariable+"="+c.name()), os.Stderr
	input, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &worker{result: &result{cell: c}, process: process, input: input, output: json.NewDecoder(output)}, process.Start()
}

func (w *worker) runRound() {
	if w.failure != "" {
		return
	}
	_, _ = fmt.Fprintln(w.input) // listen notices a worker that has gone
	if a := w.listen(); w.failure == "" {
		w.rounds = append(w.rounds, a.Round)
	}
}

func (w *worker) listen() (a answer) {
	if err := w.output.Decode(&a); err != nil {
		a.Failure = "the process stopped: " + err.Error()
	}
	w.failure, w.unsupported = a.Failure, a.Unsupported
	return a
}
