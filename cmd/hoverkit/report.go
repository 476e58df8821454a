package main

import (
	"fmt"
	"io"
	"os"

	"github.com/hoverkit/hoverkit/internal/atomicfile"
	"github.com/hoverkit/hoverkit/internal/report"
	"github.com/hoverkit/hoverkit/internal/suite"
)

// reportFlags are for every command that can write a report.
type reportFlags struct {
	Report string `placeholder:"FILE" help:"Write the results, with plots, as one self-contained HTML page."`
}

func isDeviceOrPipe(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// checkReport refuses a bad path before the work begins. It holds no file open, so
// that a command that is killed leaves none behind.
func (f *reportFlags) checkReport() error {
	if f.Report == "" || isDeviceOrPipe(f.Report) {
		return nil
	}
	file, err := atomicfile.Create(f.Report)
	if err == nil {
		file.Discard()
	}
	return err
}

func (f *reportFlags) writeReport(write func(io.Writer) error) error {
	if f.Report == "" {
		return nil
	}
	file, err := atomicfile.Create(f.Report)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := write(file); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.Report, err)
	}
	return file.Commit()
}

func (f *reportFlags) reportRun(run report.Run) error {
	return f.writeReport(func(to io.Writer) error {
		var page report.Page
		page.Add(run.Result.Scene, []report.Run{run})
		return page.Write(to)
	})
}

// addCases moves one scene's logs into the page, so that they do not pile up.
func addCases(page *report.Page, cases []suite.Case) {
	runs := make([]report.Run, len(cases))
	for i, c := range cases {
		runs[i], cases[i].Log = report.Run{Engine: c.Engine, Result: c.Result, Log: c.Log, Err: c.Err}, nil
	}
	page.Add(cases[0].Scene, runs)
}

// checkSweepReport also demands a CSV file that can be read back.
func (f *reportFlags) checkSweepReport(csv string) error {
	if f.Report != "" && isDeviceOrPipe(csv) {
		return fmt.Errorf("--report reads the rows back, and cannot from %s; give --out a file", csv)
	}
	return f.checkReport()
}

func (f *reportFlags) reportSweep(subject, csv string) error {
	return f.writeReport(func(to io.Writer) error { return report.WriteSweep(to, "Sweep of "+subject, csv) })
}
