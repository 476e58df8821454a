// Package report writes runs and sweeps as HTML pages that need no script and no
// other file. docs/reports.md describes them.
package report

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/hoverkit/hoverkit/internal/plural"
	"github.com/hoverkit/hoverkit/scenes"
)

//go:embed templates
var files embed.FS

var templates = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(files, "templates/*")) })

// Status is a verdict.
type Status int

// The verdicts, from best to worst.
const (
	Passed Status = iota
	Unfinished
	Failed
	Invalid
)

func (s Status) String() string {
	return [...]string{"passed", "unfinished", "failed", "could not run"}[s]
}

// Class is the verdict's name in style.css.
func (s Status) Class() string { return [...]string{"pass", "other", "fail", "other"}[s] }

// Run is one scene on one engine.
type Run struct {
	Engine string
	Result *scenes.Result // nil if it never started
	Log    *Log           // which watched it
	Err    error
}

// Status sums the run up.
func (r Run) Status() Status {
	switch {
	case r.Result == nil:
		return Invalid
	case errors.Is(r.Err, context.Canceled):
		return Unfinished
	case r.Err != nil || !r.Result.Passed:
		return Failed
	}
	return Passed
}

// plotBudget is the bytes after which scenes get no plots. Those that pass and those
// that do not have one each, so a late failure is still drawn.
const plotBudget = 8 << 20

// Page gathers scenes. The zero Page is ready.
type Page struct {
	entries                  []entry
	passedBytes, failedBytes int
	err                      error // the first of Add, for Write to give
}

type entry struct {
	Name, ID string
	Status   Status
	Runs     []runSummary
	Body     template.HTML
}

type runSummary struct {
	Engine, Score, Facts, Error string
	Status                      Status
}

// section is what the page says of one scene.
type section struct {
	Description  string
	Overrides    []string
	Runs         []runSummary
	Keys         []key
	Cards, Rest  []*card
	Plotted      bool
	CourseFirst  bool // for a race in which nothing failed
	Path, Events figure
	Laps, Lists  []table
}

// Add draws one scene's runs, one for each engine, and keeps nothing of them.
func (p *Page) Add(scene string, runs []Run) {
	e := entry{Name: scene, ID: fmt.Sprint("scene-", len(p.entries)+1)}
	for _, run := range runs {
		e.Runs, e.Status = append(e.Runs, summarize(run)), max(e.Status, run.Status())
	}
	spent := &p.failedBytes
	if e.Status == Passed {
		spent = &p.passedBytes
	}
	s := section{Runs: e.Runs}
	if started := slices.DeleteFunc(slices.Clone(runs), func(r Run) bool { return r.Result == nil }); len(started) > 0 {
		s.fill(started, *spent < plotBudget)
	}
	var body strings.Builder
	p.err = cmp.Or(p.err, templates().ExecuteTemplate(&body, "scene", s))
	*spent += body.Len()
	e.Body = template.HTML(body.String()) // which the template has escaped
	p.entries = append(p.entries, e)
}

func summarize(run Run) runSummary {
	s := runSummary{Engine: run.Engine, Status: run.Status()}
	if s.Status == Unfinished {
		s.Error = "The run was interrupted."
	} else if run.Err != nil {
		s.Error = run.Err.Error()
	}
	if r := run.Result; r != nil {
		s.Score = fmt.Sprintf("%d of %d", len(r.Expect)-len(r.Failures()), len(r.Expect))
		s.Facts = fmt.Sprintf("%s expectations met · %.6g s in %s · hash %s", s.Score, r.Seconds, plural.Of(r.Ticks, "substep"), r.Hash)
	}
	return s
}

func (s *section) fill(runs []Run, plotted bool) {
	s.Description, s.Overrides, s.Rest, s.Plotted = runs[0].Log.description, runs[0].Log.overrides, newCards(runs), plotted
	if !plotted {
		return
	}
	shown := min(len(s.Rest), mostCards)
	s.Cards, s.Rest = s.Rest[:shown], s.Rest[shown:]
	for _, c := range s.Cards {
		c.plot(runs)
	}
	s.Path, s.Events = pathFigure(runs), eventFigure(runs)
	for i, run := range runs {
		s.Keys = append(s.Keys, engineKey(i, run.Engine))
		if len(run.Result.Laps) > 0 {
			s.Laps = append(s.Laps, lapTable(run))
		}
		if len(run.Result.Events) > 0 {
			s.Lists = append(s.Lists, eventTable(run))
		}
	}
	s.CourseFirst = s.Laps != nil && (len(s.Cards) == 0 || s.Cards[0].Status == Passed)
	if len(runs) > 1 && s.Events.Chart != nil {
		for _, k := range s.Keys {
			s.Events.Keys = append(s.Events.Keys, key{Label: k.Label, Color: k.Color})
		}
	}
	s.Keys = append(s.Keys, key{Label: "what passes", Class: "bound"},
		key{Label: "measured, inside", Class: "round pass"}, key{Label: "measured, outside", Class: "round fail"})
}

// Write writes the page, with the scenes that did not pass first.
func (p *Page) Write(to io.Writer) error {
	if p.err != nil {
		return p.err
	}
	entries := slices.Clone(p.entries)
	slices.SortStableFunc(entries, func(a, b entry) int { return int(b.Status - a.Status) })
	page := struct {
		Title   string
		Status  Status
		Passed  int
		Entries []entry
	}{Title: plural.Of(int64(len(entries)), "scene"), Entries: entries}
	for _, e := range entries {
		if page.Status = max(page.Status, min(e.Status, Failed)); e.Status == Passed {
			page.Passed++
		}
	}
	if len(entries) == 1 {
		page.Title, page.Status = entries[0].Name, entries[0].Status
	}
	return templates().ExecuteTemplate(to, "scenes", page)
}
