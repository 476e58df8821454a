package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/hoverkit/hoverkit/internal/plural"
	"github.com/hoverkit/hoverkit/scenes"
)

type replayCommand struct {
	File    string      `arg:"" help:"A recording, from run --record or play --record."`
	Engine  string      `help:"Replay on another engine than the recording's: ${engines}."`
	Threads threadCount `placeholder:"N" help:"How many cores to use; by default all. It never changes a result."`
	traceFlags
	JSON bool `help:"Print the result as one JSON object."`
}

func (*replayCommand) Help() string {
	return `The exit status says whether the run matched the recording, whatever its expectations gave. Examples:

	hoverkit replay crash.hkr
	hoverkit replay crash.hkr --trace crash.csv`
}

func (c *replayCommand) Run(a *app) error {
	recording, err := readRecording(c.File)
	if err = cmp.Or(err, checkOutputs([]string{c.File}, c.Trace)); err != nil {
		return err
	}
	engine, err := findEngine(cmp.Or(c.Engine, recording.Engine()))
	if err != nil {
		return err
	}
	if !recording.Whole() {
		fmt.Fprintf(a.stderr, "hoverkit: %s is cut short; playing its first %s\n", c.File, plural.Of(recording.Ticks(), "substep"))
	}
	if !recording.SameBuild(engine) {
		fmt.Fprintf(a.stderr, "hoverkit: %s is from another build, so the bits may differ: %s\n", c.File, recording.Build())
	}
	options := scenes.Options{Threads: int(c.Threads)}
	result, err := a.simulate(recording.Scene(), c.traceFlags, options, func(options scenes.Options) (*scenes.Result, error) {
		return recording.Run(a.ctx, engine, options)
	})
	if result == nil {
		return err
	}
	err = cmp.Or(a.printResult(result, c.JSON), err)
	if err == nil && !c.JSON {
		fmt.Fprintf(a.stdout, "verified: %s match the recording\n", plural.Of(result.Ticks, "substep"))
	}
	return a.failure(err)
}

func readRecording(path string) (*scenes.Recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	recording, err := scenes.ReadRecording(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return recording, nil
}
