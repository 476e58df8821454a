package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/hoverkit/hoverkit/internal/atomicfile"
	"github.com/hoverkit/hoverkit/internal/report"
	"github.com/hoverkit/hoverkit/internal/suite"
	"github.com/hoverkit/hoverkit/scenes"
)

type testCommand struct {
	Paths []string `arg:"" name:"path" help:"Scene files, folders of them, or names of built-in scenes. Files whose names start with _ are skipped."`
	overrideFlags
	Engine   []string    `default:"bullet" help:"The engines to run on: ${engines}. With several, their measured values are printed side by side."`
	Threads  threadCount `placeholder:"N" help:"How many scenes to run at once; by default one for each core."`
	Rollback bool        `help:"Also rewind each scene at several points, into the same world and into a fresh one, and demand the same bits."`
	Update   bool        `help:"First write the traces that expectations compare with, on the first engine."`
	JUnit    string      `name:"junit" placeholder:"FILE" help:"Write the results as JUnit XML."`
	JSON     bool        `help:"Print the results as one JSON object."`
	Verbose  bool        `short:"v" help:"Print the expectations that passed too."`
	reportFlags
}

func (*testCommand) Help() string {
	return `Examples:

	hoverkit test scenes/ --junit results.xml
	hoverkit test scenes/ --rollback
	hoverkit test scenes/ --engine bullet,jolt --report engines.html
	hoverkit test landing.yaml --update`
}

func (c *testCommand) Run(a *app) error {
	options := suite.Options{Overrides: c.Set, Workers: int(c.Threads), Rollback: c.Rollback, Update: c.Update, Log: c.Report != ""}
	for _, name := range c.Engine {
		engine, err := findEngine(name)
		if err != nil {
			return err
		}
		options.Engines = append(options.Engines, engine)
	}
	files, err := scenes.Find(c.Paths...)
	if err = cmp.Or(err, checkOutputs(files, c.JUnit, c.Report), c.checkReport()); err != nil {
		return err
	}
	var junit *atomicfile.File
	if c.JUnit != "" {
		if junit, err = atomicfile.Create(c.JUnit); err != nil {
			return err
		}
		defer junit.Discard()
	}
	began := time.Now()
	var page report.Page
	cases := c.runAll(a, files, options, &page)
	if err := a.ctx.Err(); err != nil {
		return err
	}
	if junit != nil {
		if err := cmp.Or(suite.WriteJUnit(junit, cases), junit.Commit()); err != nil {
			return err
		}
	}
	verdict := c.conclude(a, cases, time.Since(began))
	return cmp.Or(c.writeReport(page.Write), verdict)
}

func (c *testCommand) runAll(a *app, files []string, options suite.Options, page *report.Page) (all []suite.Case) {
	bar := a.newProgress("testing", int64(len(files)))
	defer bar.clear()
	for cases := range suite.Run(a.ctx, files, options) {
		bar.clear()
		for _, file := range cases[0].Updated {
			fmt.Fprintln(a.stderr, "wrote", file)
		}
		if !c.JSON {
			c.printScene(a, cases)
		}
		if i := slices.IndexFunc(cases, func(c suite.Case) bool { return c.Status() == suite.Invalid }); i >= 0 {
			a.printError(cases[i].Err)
		}
		if options.Log {
			addCases(page, cases)
		}
		all = append(all, cases...)
		bar.set(int64(len(all) / len(cases)))
	}
	return all
}

// printScene prints one scene's cases, one for each engine.
func (c *testCommand) printScene(a *app, cases []suite.Case) {
	labels := map[suite.Status]string{suite.Passed: "ok", suite.Failed: "FAIL", suite.Invalid: "ERROR"}
	for _, one := range cases {
		fmt.Fprintf(a.stdout, "%-5s %s on %s (%.2f s)\n", labels[one.Status()], one.Scene, one.Engine, one.Elapsed.Seconds())
		if one.Result != nil {
			for _, outcome := range one.Result.Expect {
				if !outcome.Passed && !outcome.Unfinished {
					fmt.Fprintf(a.stdout, "      %s\n", outcome)
				} else if outcome.Passed && c.Verbose {
					fmt.Fprintf(a.stdout, "      ok: %s\n", outcome.Message)
				}
			}
		}
		if one.Err != nil && one.Status() == suite.Failed {
			fmt.Fprintf(a.stdout, "      %v\n", one.Err)
		}
	}
	if len(cases) > 1 {
		printSideBySide(a, cases)
	}
}

func printSideBySide(a *app, cases []suite.Case) {
	cases = slices.DeleteFunc(slices.Clone(cases), func(c suite.Case) bool { return c.Result == nil || len(c.Result.Expect) == 0 })
	if len(cases) == 0 {
		return
	}
	out := newTable(a.stdout)
	defer out.Flush()
	fmt.Fprint(out, "      line\tvalue\texpected")
	for _, one := range cases {
		fmt.Fprint(out, "\t", one.Engine)
	}
	for i, outcome := range cases[0].Result.Expect {
		fmt.Fprintf(out, "\n      %d\t%s\t%s", outcome.Line, outcome.Label, outcome.Bound)
		for _, one := range cases {
			fmt.Fprint(out, "\t", number(one.Result.Expect[i].Measured))
			if !one.Result.Expect[i].Passed {
				fmt.Fprint(out, " FAIL")
			}
		}
	}
	fmt.Fprintln(out)
}

func (c *testCommand) conclude(a *app, cases []suite.Case, elapsed time.Duration) error {
	counts := map[suite.Status]int{}
	for _, one := range cases {
		counts[one.Status()]++
	}
	if c.JSON {
		if err := a.printJSON(map[string]any{"passed": counts[suite.Passed] == len(cases), "scenes": cases}); err != nil {
			return err
		}
	} else {
		fmt.Fprintf(a.stdout, "%d passed, %d failed, %d could not run, in %.1f s\n",
			counts[suite.Passed], counts[suite.Failed], counts[suite.Invalid], elapsed.Seconds())
	}
	switch {
	case counts[suite.Invalid] > 0:
		return errBadInput
	case counts[suite.Failed] > 0:
		return errFailed
	}
	return nil
}
