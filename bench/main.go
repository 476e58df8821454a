// Command bench times Hoverkit beside plain C++ loops on the stock engines, and
// prints the table of docs/performance.md. It fails if a sanity check does; a
// missed target is only reported.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/hoverkit/hoverkit/bench/internal/markdown"
)

func main() {
	var err error
	if name := os.Getenv(workerVariable); name != "" {
		err = work(name)
	} else {
		err = run(parseFlags(), os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

type options struct {
	rows, engines, page string
	rounds              int
}

func parseFlags() (o options) {
	flag.StringVar(&o.rows, "rows", "", "run only these, with commas between: "+strings.Join(rowNames(), ","))
	flag.StringVar(&o.engines, "engines", "", "run only on these: "+strings.Join(contenderNames(), ","))
	flag.IntVar(&o.rounds, "rounds", 25, "how many turns each figure is the median of")
	flag.StringVar(&o.page, "write", "", "also replace the table in this `file`, such as docs/performance.md")
	flag.Parse()
	if flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "bench: unexpected %q; choose rows with -rows\n", flag.Arg(0))
		os.Exit(2)
	}
	return o
}

func work(name string) error {
	row, contender, _ := strings.Cut(name, "/")
	cells, err := chooseCells(row, contender)
	for _, c := range cells {
		if c.name() == name {
			return serve(c, os.Stdin, os.Stdout)
		}
	}
	return errors.Join(fmt.Errorf("no cell is named %q", name), err)
}

func run(o options, out io.Writer) error {
	if o.rounds < 1 {
		return errors.New("-rounds must be at least 1")
	}
	cells, err := chooseCells(o.rows, o.engines)
	if err != nil {
		return err
	}
	var page *markdown.Page
	if o.page != "" {
		if page, err = markdown.ReadPage(o.page); err != nil {
			return err
		}
	}
	all, err := measure(cells, o.rounds, showProgress)
	showProgress("")
	if err != nil {
		return err
	}
	all.checkBits()
	text := report(all, o.rounds)
	_, err = io.WriteString(out, text)
	if page != nil {
		err = errors.Join(err, page.Rewrite(text))
	}
	return errors.Join(err, all.failures())
}

// failures leaves out the plain loops: a stock engine's faults are findings.
func (all results) failures() (err error) {
	for _, r := range all {
		if r.failure != "" && r.contender.plain == nil {
			err = errors.Join(err, fmt.Errorf("%s: %s", r.name(), r.failure))
		}
	}
	return err
}

func showProgress(text string) {
	if info, err := os.Stderr.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
		fmt.Fprintf(os.Stderr, "\r%-40s\r", text)
	}
}
