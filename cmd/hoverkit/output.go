package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/hoverkit/hoverkit/internal/atomicfile"
	"github.com/hoverkit/hoverkit/scenes"
)

// traceFlags are for every command that can write a trace.
type traceFlags struct {
	Trace    string   `placeholder:"FILE" help:"Write channels over time as CSV."`
	Channels []string `placeholder:"NAME.FIELD" help:"The channels to trace, and to print at the end. By default a trace has all those of the crafts and of the bodies that expectations name."`
}

// simulate calls run with progress shown and the trace written. Like run, it gives
// a result beside the error if the run began, and then the trace so far is kept.
func (a *app) simulate(scene *scenes.Scene, flags traceFlags, options scenes.Options,
	run func(scenes.Options) (*scenes.Result, error),
) (*scenes.Result, error) {
	commit := func() error { return nil }
	if flags.Trace != "" {
		file, err := atomicfile.Create(flags.Trace)
		if err != nil {
			return nil, err
		}
		defer file.Discard()
		options.Trace, commit = file, file.Commit
	}
	bar := a.newProgress(scene.Name(), scene.Ticks())
	options.Channels = flags.Channels
	watch := options.Watch
	options.Watch = func(run *scenes.Run) {
		bar.set(run.Tick())
		if watch != nil {
			watch(run)
		}
	}
	result, err := run(options)
	bar.clear()
	if result == nil {
		return nil, err
	}
	return result, cmp.Or(commit(), err)
}

// checkOutputs refuses to write two things to one file, or over an input.
func checkOutputs(inputs []string, outputs ...string) error {
	for i, output := range outputs {
		if output == "" {
			continue
		}
		for _, other := range outputs[:i] {
			if other != "" && filepath.Clean(other) == filepath.Clean(output) {
				return fmt.Errorf("two outputs are both %s; give each its own file", output)
			}
		}
		for _, input := range inputs {
			if sameFile(input, output) {
				return fmt.Errorf("%s is an input, and writing it would destroy it; choose another name", output)
			}
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// recordingFile appears once its first write, which holds the scene, is whole. It
// then grows in place, so that a crash leaves all that came before.
type recordingFile struct {
	path string
	file *os.File
}

// writer is nil if no recording was asked for.
func (r *recordingFile) writer() io.Writer {
	if r.path == "" {
		return nil
	}
	return r
}

func (r *recordingFile) Write(data []byte) (n int, err error) {
	if r.file != nil {
		return r.file.Write(data)
	}
	if err := atomicfile.Write(r.path, data); err != nil {
		return 0, err
	}
	r.file, err = os.OpenFile(r.path, os.O_WRONLY|os.O_APPEND, 0)
	return len(data), err
}

// Close may be called more than once.
func (r *recordingFile) Close() error {
	if r.file == nil {
		return nil
	}
	if err := r.file.Close(); !errors.Is(err, os.ErrClosed) {
		return err
	}
	return nil
}
