package main

import (
	"cmp"
	"fmt"
	"runtime"
	"strconv"
	"strings"

	"github.com/hoverkit/hoverkit/bench/internal/markdown"
	"github.com/hoverkit/hoverkit/bench/internal/meter"
)

func report(all results, rounds int) string {
	machine := fmt.Sprintf("%s, %d cores, %s/%s, %s. Median of %d rounds; over 1× is faster than the plain loop.\n\n",
		cmp.Or(meter.ProcessorName(), "Unknown processor"), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version(), rounds)
	return machine + busyWarning(all) + figureTable(all) + "\n" + targetTable(all.targets())
}

// busyWarning speaks up if single-threaded work had to wait for the processor.
func busyWarning(all results) string {
	var elapsed, used float64
	for _, r := range all {
		for _, each := range r.rounds {
			if r.row.threads <= 1 {
				elapsed, used = elapsed+each.Wall, used+each.CPU
			}
		}
	}
	if elapsed <= 1.15*used {
		return ""
	}
	return fmt.Sprintf("The machine was busy: the clock ran %s times the CPU time, so the two-thread figures mean little.\n\n", figure(elapsed/used))
}

func figureTable(all results) string {
	table := markdown.Table{{"Work", "On", "Time", "× plain Bullet", "× plain Jolt", "Go allocations", "Peak memory", "Check"}}
	for i, r := range all {
		var title, allocated, peak string
		if i == 0 || all[i-1].row.name != r.row.name {
			title = r.row.title
		}
		if r.contender.plain == nil && len(r.rounds) > 0 {
			allocated = figure(meter.Quantile(r.series(allocations), 0.5))
		}
		if r.Peak > 0 {
			peak = fmt.Sprintf("%.0f MiB", float64(r.Peak)/(1<<20))
		}
		check := r.Check
		if r.failure != "" {
			check = "FAILED: " + strings.ReplaceAll(r.failure, "\n", "; ")
		}
		table = append(table, []string{
			title, r.contender.title, duration(r.time()), all.speed(r, "plain-bullet"), all.speed(r, "plain-jolt"), allocated, peak, check,
		})
	}
	return table.String()
}

// speed is a multiple of another contender's at the same work, or blank.
func (all results) speed(r *result, against string) string {
	base := all.find(r.row.name, against)
	if base == nil || base == r || base.failure+r.failure != "" {
		return ""
	}
	return figure(meter.Quantile(ratios(base, r, cpu), 0.5)) + "×"
}

func targetTable(targets []target) string {
	if len(targets) == 0 {
		return ""
	}
	table := markdown.Table{{"Target", "Wanted", "Measured", "Middle half of rounds", "Verdict"}}
	for _, t := range targets {
		wanted, measured, spread, verdict := "at most ", "no result", "", "MISSED"
		if t.atLeast {
			wanted = "at least "
		}
		if len(t.values) > 0 {
			measured = figure(meter.Quantile(t.values, 0.5)) + t.unit
		}
		if len(t.values) > 1 {
			spread = figure(meter.Quantile(t.values, 0.25)) + " to " + figure(meter.Quantile(t.values, 0.75))
		}
		if t.met() {
			verdict = "met"
		}
		table = append(table, []string{t.title, wanted + figure(t.bound) + t.unit, measured, spread, verdict})
	}
	return table.String()
}

// figure keeps three significant digits, with no exponent.
func figure(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64) // it reads whatever it wrote
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func duration(seconds float64) string {
	switch {
	case seconds < 1e-3:
		return figure(seconds*1e6) + " µs"
	case seconds >= 1e-3:
		return figure(seconds*1e3) + " ms"
	}
	return "" // NaN: no round finished
}
