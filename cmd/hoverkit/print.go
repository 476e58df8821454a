package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/hoverkit/hoverkit/internal/plural"
	"github.com/hoverkit/hoverkit/scenes"
)

// printError leaves a scene's problems as FILE:LINE lines, which editors follow.
func (a *app) printError(err error) {
	if errors.As(err, new(*scenes.Error)) {
		fmt.Fprintln(a.stderr, err)
	} else {
		fmt.Fprintln(a.stderr, "hoverkit:", err)
	}
}

func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// newTable aligns the cells that tabs end. Flush it.
func newTable(out io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(out, 0, 0, 2, ' ', 0) }

func (a *app) printResult(result *scenes.Result, asJSON bool) error {
	if asJSON {
		return a.printJSON(result)
	}
	out := newTable(a.stdout)
	fmt.Fprintf(out, "%s on %s: %s s in %s, stepped in %.3g s", result.Scene, result.Engine,
		number(result.Seconds), plural.Of(result.Ticks, "substep"), result.StepSeconds)
	if result.StepSeconds > 0 {
		fmt.Fprintf(out, " (%.0f times real time)", result.Seconds/result.StepSeconds)
	}
	fmt.Fprintf(out, ", hash %s\n", result.Hash)
	for _, channel := range result.Channels {
		fmt.Fprintf(out, "  %s\t%s\n", channel.Name, number(channel.Value))
	}
	printOutcomes(out, result)
	printLaps(out, result.Laps)
	return out.Flush()
}

// maxPassesShown keeps a long list of passes from hiding what failed.
const maxPassesShown = 12

func printOutcomes(out io.Writer, result *scenes.Result) {
	if len(result.Expect) == 0 {
		return
	}
	fmt.Fprintln(out)
	passed, unfinished := len(result.Expect)-len(result.Failures()), 0
	for _, outcome := range result.Expect {
		switch {
		case outcome.Unfinished:
			unfinished++
		case !outcome.Passed:
			fmt.Fprintf(out, "FAIL  %s\n", outcome)
		case passed <= maxPassesShown:
			fmt.Fprintf(out, "ok    %s\n", outcome.Message)
		}
	}
	fmt.Fprintf(out, "%d of %s passed", passed, plural.Of(len(result.Expect), "expectation"))
	if unfinished > 0 {
		fmt.Fprintf(out, "; the run stopped too soon for %d", unfinished)
	}
	fmt.Fprintln(out)
}

func printLaps(out io.Writer, standings []scenes.Standing) {
	if len(standings) == 0 {
		return
	}
	fmt.Fprintln(out, "\nPlace\tCraft\tLaps\tBest lap\tDistance\tLap times")
	for i, standing := range standings {
		const shown = 8
		times := []string{}
		if len(standing.LapTimes) > shown {
			times = append(times, "...")
		}
		for _, time := range standing.LapTimes[max(len(standing.LapTimes)-shown, 0):] {
			times = append(times, lapTime(time))
		}
		fmt.Fprintf(out, "%d\t%s\t%d\t%s\t%.0f m\t%s\n",
			i+1, standing.Craft, standing.Laps, lapTime(standing.BestLap), standing.Progress, strings.Join(times, "  "))
	}
}

func lapTime(seconds float64) string {
	if seconds == 0 {
		return "-"
	}
	milliseconds := int64(math.Round(seconds * 1000))
	return fmt.Sprintf("%d:%02d.%03d", milliseconds/60_000, milliseconds/1000%60, milliseconds%1000)
}

func number(x float64) string {
	if math.IsNaN(x) {
		return "empty"
	}
	return fmt.Sprintf("%.9g", x+0)
}
