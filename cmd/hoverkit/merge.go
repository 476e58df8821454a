package main

import (
	"cmp"

	"github.com/hoverkit/hoverkit/internal/sweepfile"
)

type mergeCommand struct {
	Parts []string `arg:"" name:"part" help:"The file of each shard, in any order."`
	Out   string   `required:"" placeholder:"FILE" help:"The CSV file to write."`
	reportFlags
}

func (*mergeCommand) Help() string {
	return `Examples:

	hoverkit merge wall-*.csv --out wall.csv --report wall.html`
}

func (c *mergeCommand) Run(a *app) error {
	if err := cmp.Or(checkOutputs(c.Parts, c.Out, c.Report), c.checkSweepReport(c.Out)); err != nil {
		return err
	}
	tally, err := sweepfile.Merge(c.Parts, c.Out, nil)
	if err != nil {
		return err
	}
	printTally(a, tally, c.Out)
	return c.reportSweep(c.Out, c.Out)
}
