package main

import "github.com/hoverkit/hoverkit/internal/sweepfile"

type mergeCommand struct {
	Parts []string `arg:"" name:"part" help:"The file of each shard, in any order."`
	Out   string   `required:"" placeholder:"FILE" help:"The CSV file to write."`
}

func (*mergeCommand) Help() string {
	return `Examples:

	hoverkit merge wall-*.csv --out wall.csv`
}

func (c *mergeCommand) Run(a *app) error {
	if err := checkOutputs(c.Parts, c.Out); err != nil {
		return err
	}
	tally, err := sweepfile.Merge(c.Parts, c.Out, nil)
	if err == nil {
		printTally(a, tally, c.Out)
	}
	return err
}
