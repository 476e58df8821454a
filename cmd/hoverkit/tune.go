package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hoverkit/hoverkit/internal/tune"
)

type tuneCommand struct {
	sceneFlags
	engineFlags
	Vary     []string `required:"" sep:"none" placeholder:"PATH=FROM:TO" help:"A value to search for, and its range. May be repeated."`
	Minimize string   `placeholder:"NAME.FIELD" help:"Of the values that pass, find those that leave this channel least, in place of those with the most margin."`
	Runs     uint     `default:"400" help:"About how many runs to spend."`
	Seed     uint64   `placeholder:"N" help:"The seed of the search; by default 0."`
}

func (*tuneCommand) Help() string {
	return `It prints the best values that it finds as YAML, and exits with 1 if even they fail.

Examples:

	hoverkit tune tuning --vary crafts.after.drive.stiffness=1:20 --vary crafts.after.drive.damping=0:30
	hoverkit tune lap.yaml --vary crafts.bike.drive.lateral_grip=1:10 --minimize bike.lap_time`
}

func (c *tuneCommand) Run(a *app) error {
	engine, engineErr := c.engine()
	variables, varyErr := parseVariables(c.Vary)
	scene, sceneErr := c.load()
	if err := cmp.Or(engineErr, varyErr, sceneErr); err != nil {
		return err
	}
	bar := a.newProgress("tuning", int64(c.Runs))
	best, err := tune.Search{
		Scene: scene, Engine: engine, Vary: variables, Minimize: c.Minimize,
		Runs: int(c.Runs), Seed: c.Seed, Threads: int(c.Threads), Progress: bar.set,
	}.Run(a.ctx)
	bar.clear()
	if err != nil {
		return a.failure(err)
	}

	comment := func(format string, values ...any) {
		fmt.Fprintln(a.stdout, "#", strings.ReplaceAll(fmt.Sprintf(format, values...), "\n", "\n# "))
	}
	if best.Result.Passed {
		comment("These meet every expectation. The least margin is %.0f%% of its bound.", 100*best.Margin)
	} else {
		comment("No values that were tried meet every expectation. These come nearest:")
	}
	for _, outcome := range best.Result.Failures() {
		comment("%v", outcome)
	}
	for _, reading := range best.Result.Channels {
		comment("%s is %s.", reading.Name, number(reading.Value))
	}
	comment("%s", runLine(c.sceneFlags, c.Engine, best.Overrides))
	fmt.Fprint(a.stdout, tune.YAML(best.Overrides))
	if !best.Result.Passed {
		return errFailed
	}
	return nil
}
