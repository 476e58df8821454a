package main

import (
	"cmp"

	"github.com/hoverkit/hoverkit/internal/report"
	"github.com/hoverkit/hoverkit/internal/suite"
	"github.com/hoverkit/hoverkit/scenes"
)

type runCommand struct {
	sceneFlags
	engineFlags
	traceFlags
	reportFlags
	JSON   bool   `help:"Print the result as one JSON object."`
	Record string `placeholder:"FILE" help:"Write a recording, for replay and view."`
}

func (*runCommand) Help() string {
	return `Examples:

	hoverkit run race --report race.html
	hoverkit run bike.yaml --set crafts.bike.drive.damping=6 --json
	hoverkit run bike.yaml --trace bike.csv --channels bike.speed,bike.altitude
	hoverkit run bike.yaml --record bike.hkr`
}

func (c *runCommand) Run(a *app) error {
	engine, err := c.engine()
	if err != nil {
		return err
	}
	scene, err := c.load()
	if err != nil {
		return err
	}
	if err := cmp.Or(checkOutputs(scene.Files(), c.Trace, c.Record, c.Report), c.checkReport()); err != nil {
		return err
	}
	recording := &recordingFile{path: c.Record}
	defer recording.Close()
	options := scenes.Options{Threads: int(c.Threads), Record: recording.writer()}
	var log report.Log
	if c.Report != "" {
		options.Watch = log.Watch
	}
	result, err := a.simulate(scene, c.traceFlags, options, func(options scenes.Options) (*scenes.Result, error) {
		return scene.Run(a.ctx, engine, options)
	})
	if result == nil {
		return err
	}
	run := report.Run{Engine: result.Engine, Result: result, Log: &log, Err: err}
	err = cmp.Or(c.reportRun(run), a.printResult(result, c.JSON), recording.Close(), err)
	if err == nil && !result.Passed {
		return errFailed
	}
	return a.failure(err)
}

// failure reports an error that is the simulation's fault and not the input's.
func (a *app) failure(err error) error {
	if suite.IsFailure(err) {
		a.printError(err)
		return errFailed
	}
	return err
}
