// Command accuracy runs experiments whose answers are known on each engine and on
// stock Bullet, and prints the table of docs/accuracy.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"

	"github.com/hoverkit/hoverkit/bench/internal/engines"
	"github.com/hoverkit/hoverkit/bench/internal/markdown"
	"github.com/hoverkit/hoverkit/cgo/bullet"
	"github.com/hoverkit/hoverkit/physics"
)

func main() {
	path := flag.String("write", "", "also replace the table in this `file`, such as docs/accuracy.md")
	flag.Parse()
	if err := run(*path, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "accuracy:", err)
		os.Exit(1)
	}
}

// experiment measures one number.
type experiment struct {
	title             string
	theory, tolerance float64
	measure           func(*lab) float64
}

var (
	experiments = slices.Concat(impactExperiments, contactExperiments, motionExperiments)
	stockBullet = engines.Choice{Title: "Stock Bullet", Engine: physics.Engine(bullet.StockDriver())}
)

func run(path string, out io.Writer) (err error) {
	var page *markdown.Page
	if path != "" {
		if page, err = markdown.ReadPage(path); err != nil {
			return err
		}
	}
	table, err := tabulate(append(engines.All(), stockBullet))
	if err != nil {
		return err
	}
	if _, err := io.WriteString(out, table.String()); err != nil || page == nil {
		return err
	}
	return page.Rewrite(table.String())
}

func tabulate(choices []engines.Choice) (markdown.Table, error) {
	table := markdown.Table{{"Experiment", "Theory"}}
	for _, e := range experiments {
		theory := e.format(e.theory)
		if e.tolerance > 0 {
			theory += " ± " + e.format(e.tolerance)
		}
		table = append(table, []string{e.title, theory})
	}
	table = append(table, []string{"Within tolerance", ""})
	for _, choice := range choices {
		column, err := measureAll(choice)
		if err != nil {
			return nil, err
		}
		for i := range table {
			table[i] = append(table[i], column[i])
		}
	}
	return table, nil
}

func measureAll(choice engines.Choice) ([]string, error) {
	column := []string{choice.Title}
	var ran, right int
	for _, e := range experiments {
		value, err := e.run(choice.Engine)
		switch {
		case errors.Is(err, errors.ErrUnsupported):
			column = append(column, "lacks it")
			continue
		case err != nil:
			return nil, fmt.Errorf("%s: %s: %w", choice.Title, e.title, err)
		case e.agrees(value):
			column, right = append(column, e.format(value)), right+1
		default:
			column = append(column, e.format(value)+" ✗")
		}
		ran++
	}
	return append(column, fmt.Sprintf("%d of %d", right, ran)), nil
}

func (e experiment) agrees(value float64) bool { return math.Abs(value-e.theory) <= e.tolerance }

// format shows one digit more than the tolerance needs.
func (e experiment) format(value float64) string {
	if e.tolerance == 0 {
		return strconv.FormatFloat(value, 'g', 3, 64)
	}
	return strconv.FormatFloat(value, 'f', max(0, 1-int(math.Floor(math.Log10(e.tolerance)))), 64)
}
