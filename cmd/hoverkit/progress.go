package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is a bar on standard error that appears only on a terminal, and only
// once the work has proved long. It serves one goroutine at a time.
type progress struct {
	bar *progressbar.ProgressBar // nil off a terminal
	due time.Time                // of the next drawing
}

func (a *app) newProgress(label string, total int64) *progress {
	if file, ok := a.stderr.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) || total < 1 {
		return &progress{}
	}
	bar := progressbar.NewOptions64(total, progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetDescription(label),
		progressbar.OptionSetPredictTime(true), progressbar.OptionClearOnFinish())
	return &progress{bar, time.Now().Add(500 * time.Millisecond)}
}

func (p *progress) set(done int64) {
	if p.bar != nil && time.Now().After(p.due) {
		_ = p.bar.Set64(done) // a bar that cannot be drawn is no reason to stop
		p.due = time.Now().Add(100 * time.Millisecond)
	}
}

// clear removes the bar, so that a line can be printed.
func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
