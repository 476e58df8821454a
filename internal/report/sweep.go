package report

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/hoverkit/hoverkit/internal/plural"
	"github.com/hoverkit/hoverkit/internal/sweepfile"
)

const (
	mostMaps        = 6
	mostScatters    = 96
	mostFailureRows = 20
)

// sweepPage is built in two readings of the file: for the ranges, then for the plots.
type sweepPage struct {
	Title, Facts string
	Status       Status
	Maps         []figure
	Measures     []*measure
	Keys         []key
	Unplotted    int
	Failures     table

	variables []*variable
	maps      []*passMap
}

type measure struct {
	Name, Range string
	Charts      []*chart
	values      span
	missing     int64
	scatters    []*scatter // one for each variable, or none
}

// WriteSweep writes the page of a sweep's or a shard's whole CSV file, in memory that
// does not grow with the number of runs.
func WriteSweep(to io.Writer, title, path string) error {
	p := &sweepPage{Title: title}
	file, err := readRows(path, p.begin, p.survey)
	if err != nil {
		return err
	}
	p.describe(file)
	p.layOut(file.Rows())
	sameFile := func(h sweepfile.Header) error {
		if h.ID != file.ID || len(h.Variables) != len(p.variables) || len(h.Measures) != len(p.Measures) {
			return fmt.Errorf("%s changed while it was being read", path)
		}
		return nil
	}
	if _, err := readRows(path, sameFile, p.add); err != nil {
		return err
	}
	p.draw()
	return templates().ExecuteTemplate(to, "sweep", p)
}

// readRows gives the closed reader, for its header and tally.
func readRows(path string, begin func(sweepfile.Header) error, visit func(sweepfile.Row)) (*sweepfile.Reader, error) {
	file, err := sweepfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for err = begin(file.Header); err == nil; {
		var row sweepfile.Row
		if row, err = file.Next(); err == nil {
			visit(row)
		}
	}
	if errors.Is(err, io.EOF) {
		return file, nil
	}
	return nil, err
}

func (p *sweepPage) begin(h sweepfile.Header) error {
	for _, name := range h.Variables {
		p.variables = append(p.variables, &variable{name: name, slots: map[string]int{}})
	}
	for _, name := range h.Measures {
		p.Measures = append(p.Measures, &measure{Name: name})
	}
	p.Failures.Head = slices.Concat([]string{"Run"}, h.Variables, h.Measures, []string{"Error"})
	return nil
}

func (p *sweepPage) survey(row sweepfile.Row) {
	for i, v := range p.variables {
		v.note(row.Values[i])
	}
	for i, m := range p.Measures {
		if m.values.cover(row.Measures[i]); !finite(row.Measures[i]) {
			m.missing++
		}
	}
	if !row.Passed && len(p.Failures.Rows) < mostFailureRows {
		cells := append([]string{fmt.Sprint(row.Run)}, row.Values...)
		for _, value := range row.Measures {
			cells = append(cells, number(value))
		}
		p.Failures.Rows = append(p.Failures.Rows, append(cells, row.Error))
	}
}

func (p *sweepPage) describe(file *sweepfile.Reader) {
	t := file.Tally
	p.Facts = fmt.Sprintf("%s: %d passed, %d failed, %d could not run", plural.Of(t.Rows(), "run"), t.Passed, t.Failed, t.Errored)
	if file.Shard != sweepfile.Whole {
		p.Facts += fmt.Sprintf(" · shard %v of %s", file.Shard, plural.Of(file.Runs, "run"))
	}
	if t.Passed < t.Rows() {
		p.Status = Failed
	}
	p.Failures.Title = "Runs that did not pass"
	if failures := t.Rows() - t.Passed; failures > mostFailureRows {
		p.Failures.Title = fmt.Sprintf("The first %d of %d runs that did not pass", mostFailureRows, failures)
	}
	if !slices.ContainsFunc(p.Failures.Rows, func(cells []string) bool { return cells[len(cells)-1] != "" }) {
		last := len(p.Failures.Head) - 1
		p.Failures.Head = p.Failures.Head[:last]
		for i, cells := range p.Failures.Rows {
			p.Failures.Rows[i] = cells[:last]
		}
	}
	p.Keys = []key{{Label: "the run passed", Class: "swatch pass"}, {Label: "it failed, on this or another expectation", Class: "swatch fail"}}
}

func (p *sweepPage) layOut(rows int64) {
	for _, v := range p.variables {
		v.settle()
	}
	if len(p.variables) == 1 && rows > 0 {
		p.maps = append(p.maps, newPassMap(p.variables, 0, -1, rows))
	}
	for y := range p.variables {
		for x := 0; x < y && len(p.maps) < mostMaps && rows > 0; x++ {
			p.maps = append(p.maps, newPassMap(p.variables, x, y, rows))
		}
	}
	room := mostScatters
	for _, m := range p.Measures {
		if !m.values.any {
			continue
		}
		if room -= len(p.variables); room < 0 {
			p.Unplotted++
			continue
		}
		for _, v := range p.variables {
			m.scatters = append(m.scatters, newScatter(v, m.Name, m.values))
		}
	}
}

func (p *sweepPage) add(row sweepfile.Row) {
	for _, m := range p.maps {
		m.add(row)
	}
	for i, v := range p.variables {
		x := v.position(row.Values[i])
		for j, m := range p.Measures {
			if m.scatters != nil {
				m.scatters[i].add(point{x, row.Measures[j]}, row.Passed)
			}
		}
	}
}

func (p *sweepPage) draw() {
	for _, m := range p.maps {
		p.Maps = append(p.Maps, m.figure())
	}
	for _, m := range p.Measures {
		m.Range = fmt.Sprintf("from %s to %s", number(m.values.low), number(m.values.high))
		if m.values.size() == 0 {
			m.Range = "always " + number(m.values.low)
		}
		if !m.values.any {
			m.Range = "no run gave a value"
		} else if m.missing > 0 {
			m.Range += ", and empty in " + plural.Of(m.missing, "run")
		}
		for _, s := range m.scatters {
			m.Charts = append(m.Charts, s.chart())
		}
	}
}
