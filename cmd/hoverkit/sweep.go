package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hoverkit/hoverkit/internal/cluster"
	"github.com/hoverkit/hoverkit/internal/plural"
	"github.com/hoverkit/hoverkit/internal/sweepfile"
	"github.com/hoverkit/hoverkit/scenes/sweep"
)

type sweepCommand struct {
	sceneFlags
	engineFlags
	Vary    []string `required:"" sep:"none" placeholder:"PATH=VALUES" help:"A value to vary: PATH=a,b,c or PATH=from:to:count or, with --samples, PATH=from:to. May be repeated."`
	Out     string   `required:"" placeholder:"FILE" help:"The CSV file to write. {shard} in its name stands for the shard's number."`
	Samples int64    `placeholder:"N" help:"Draw this many runs at random, in place of the grid."`
	Seed    uint64   `placeholder:"N" help:"The seed of the draws; by default 0."`
	Measure []string `placeholder:"NAME.FIELD" help:"Channels whose last values to add to each row."`
	Shard   string   `xor:"where" placeholder:"I/N" help:"Run one share of the runs, from 0. With auto or auto/N, that of this Slurm task or Kubernetes pod."`
	Slurm   int      `xor:"where" placeholder:"N" help:"Run as a Slurm array of N tasks, wait, and merge."`
	reportFlags
}

func (*sweepCommand) Help() string {
	return `The same command carries on after an interruption or a kill.

Examples:

	hoverkit sweep wall.yaml --vary bodies.hull.velocity.x=10:600:60 --vary rate=30,120 --out wall.csv
	hoverkit sweep tuning --vary crafts.after.drive.damping=1:20 --samples 500 --out damping.csv --report damping.html
	hoverkit sweep wall.yaml --vary rate=30:480:451 --slurm 20 --out wall.csv`
}

func parseVariables(texts []string) (variables []sweep.Variable, err error) {
	for _, text := range texts {
		variable, err := sweep.ParseVariable(text)
		if err != nil {
			return nil, fmt.Errorf("--vary: %w", err)
		}
		variables = append(variables, variable)
	}
	return variables, nil
}

func (c *sweepCommand) Run(a *app) error {
	job, err := c.plan()
	if err != nil {
		return err
	}
	run := c.runHere
	if c.Slurm != 0 {
		run = c.runOnSlurm
	}
	tally, err := run(a, job)
	if err != nil {
		return err
	}
	printTally(a, tally, job.Path)
	if err := c.reportSweep(c.Scene, job.Path); err != nil {
		return err
	}
	failure := tally.FirstFailure
	if failure == nil {
		return nil
	}
	fmt.Fprintf(a.stdout, "To repeat run %d, the first that did not pass:\n  %s\n",
		failure.Run, runLine(c.sceneFlags, c.Engine, job.Sweep.Overrides(failure.Run)))
	if strings.HasPrefix(c.Shard, "auto") {
		return nil // or the scheduler would take the task for broken, and run it again
	}
	return errFailed
}

func (c *sweepCommand) plan() (job sweepfile.Job, err error) {
	engine, engineErr := c.engine()
	variables, varyErr := parseVariables(c.Vary)
	scene, sceneErr := c.load()
	if err := cmp.Or(engineErr, varyErr, sceneErr); err != nil {
		return job, err
	}
	def := sweep.Def{Vary: variables, Samples: c.Samples, Seed: c.Seed, Measure: c.Measure}
	job = sweepfile.Job{Engine: engine, Path: c.Out, Threads: int(c.Threads)}
	if job.Sweep, err = sweep.New(scene, def); err != nil {
		return job, err
	}
	if job.Header, err = sweepfile.NewHeader(scene, engine, def, job.Sweep.Runs()); err != nil {
		return job, err
	}
	if c.Shard != "" {
		if job.Header.Shard, err = cluster.ParseShard(c.Shard, os.Getenv); err != nil {
			return job, err
		}
		job.Path, c.Report = shardPath(c.Out, job.Header.Shard.Index), shardPath(c.Report, job.Header.Shard.Index)
	}
	return job, cmp.Or(checkOutputs(scene.Files(), job.Path, sweepfile.PartialPath(job.Path), c.Report), c.checkSweepReport(job.Path))
}

func shardPath(pattern string, index int64) string {
	folder, name := filepath.Split(pattern)
	return folder + strings.ReplaceAll(name, "{shard}", strconv.FormatInt(index, 10))
}

func (c *sweepCommand) runHere(a *app, job sweepfile.Job) (sweepfile.Tally, error) {
	bar := a.newProgress("sweeping", job.Header.Rows())
	job.Progress = bar.set
	job.Resumed = func(rows int64) {
		fmt.Fprintf(a.stderr, "resuming: %d of %s are done\n", rows, plural.Of(job.Header.Rows(), "run"))
	}
	tally, err := job.Run(a.ctx)
	bar.clear()
	if a.ctx.Err() != nil && err != nil {
		fmt.Fprintf(a.stderr, "%s has %s; the same command carries on\n", sweepfile.PartialPath(job.Path), plural.Of(tally.Rows(), "run"))
	}
	return tally, err
}

func (c *sweepCommand) runOnSlurm(a *app, job sweepfile.Job) (tally sweepfile.Tally, err error) {
	if c.Slurm < 1 || c.Slurm > cluster.MaxShards {
		return tally, fmt.Errorf("--slurm %d is past the limit; give 1 to %d", c.Slurm, cluster.MaxShards)
	}
	self, err := os.Executable()
	if err != nil {
		return tally, err
	}
	folder := job.Path + ".shards"
	pattern := filepath.Join(folder, "shard-{shard}.csv")
	array := cluster.Array{Tasks: c.Slurm, CPUs: int(c.Threads), Folder: folder, Messages: a.stderr, Command: c.taskCommand(self, pattern)}
	if err := array.Run(a.ctx); err != nil && !errors.Is(err, cluster.ErrTaskFailed) {
		return tally, err
	}
	var parts []string
	for index := range int64(c.Slurm) {
		parts = append(parts, shardPath(pattern, index))
	}
	job.Header.Shard.Count = int64(c.Slurm)
	if tally, err = sweepfile.Merge(parts, job.Path, &job.Header); err != nil {
		return tally, fmt.Errorf("%w\nthe tasks' logs are in %s; the same command runs what is left", err, folder)
	}
	return tally, array.Tidy(parts)
}

// taskCommand is this sweep's own command line, for one task of an array.
func (c *sweepCommand) taskCommand(self, out string) []string {
	args := []string{
		self, "sweep", "--engine=" + c.Engine, "--out=" + out, fmt.Sprint("--shard=auto/", c.Slurm),
		fmt.Sprint("--threads=", max(c.Threads, 1)), fmt.Sprint("--samples=", c.Samples), fmt.Sprint("--seed=", c.Seed),
	}
	repeat := func(flag string, values []string) {
		for _, value := range values {
			args = append(args, flag+value)
		}
	}
	repeat("--set=", c.Set)
	repeat("--vary=", c.Vary)
	for _, channel := range c.Measure {
		args = append(args, "--measure="+strings.ReplaceAll(channel, ",", `\,`))
	}
	return append(args, "--", c.Scene)
}
