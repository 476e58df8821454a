package load

import (
	"fmt"
	"math"
	"strings"

	"github.com/hoverkit/hoverkit/scenes/internal/channel"
	"github.com/hoverkit/hoverkit/scenes/internal/check"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
	"github.com/hoverkit/hoverkit/scenes/internal/trace"
)

// Expect is an expectation in ticks. Its Rule bounds a count if it is on events.
type Expect struct {
	Spec *format.Expect
	check.Rule
	// Impossible says why no run can meet it, such as a time past the end.
	Impossible string
	// TraceFile holds the reference, which Trace reads; or else TraceErr says why
	// it cannot, which matters only to a run that does not write that file.
	TraceFile string
	Trace     func(time float64) float64
	TraceErr  error
}

func (l *loader) expect(s *format.Expect, duration float64) {
	e := Expect{Spec: s, Rule: check.Rule{Take: check.Take(s.Take), Min: or(s.Min, math.Inf(-1)), Max: or(s.Max, math.Inf(1))}}
	if e.Min > e.Max && !s.Broken {
		s.Report(l.problems, "min", "min is above max, so nothing could pass; swap them")
	}
	switch l.form(s.Source, format.Subjects) {
	case "value":
		l.checkChannel(s, "value", s.Value)
		l.bound(&e)
	case "event":
		l.eventCount(&e)
	}
	l.window(&e, duration)
	l.plan.Expects = append(l.plan.Expects, e)
}

func (l *loader) window(e *Expect, duration float64) {
	s, p := e.Spec, l.plan
	end := max(duration, float64(p.Ticks)/p.Rate)
	latest := max(or(s.At, 0), s.From, or(s.To, 0))
	e.First, e.Last = p.firstTick(s.From), p.Ticks
	if s.To != nil {
		e.Last = p.lastTick(*s.To)
	}
	if s.At != nil {
		e.First = clampTick(math.Round(*s.At * p.Rate))
		e.Last = e.First
	}
	switch window := s.Given("from", "to", "take"); {
	case s.At != nil && window != nil:
		s.Report(l.problems, window[0], "at is one time and %s is for a window; keep one", window[0])
	case s.To != nil && *s.To < s.From && !s.Broken:
		s.Report(l.problems, "to", "the window ends before it starts; swap from and to")
	case (latest-end)*p.Rate > tickSlack:
		e.Impossible = fmt.Sprintf("%g s is past the end of the run at %g s", latest, duration)
	case e.First > e.Last:
		e.Impossible = "no substep falls in the window"
	}
}

func (l *loader) bound(e *Expect) {
	s := e.Spec
	limits := s.Given("min", "max")
	switch {
	case s.Broken:
	case s.Near != nil && limits != nil:
		s.Report(l.problems, limits[0], "near and %s exclude each other; write two expectations", limits[0])
	case s.Near != nil && s.Within == nil:
		s.Report(l.problems, "near", "near has no tolerance; add within, which may be 0")
	case s.Near == nil && s.Within != nil:
		s.Report(l.problems, "within", "within has nothing to be near; add near")
	case s.Near == nil && limits == nil:
		s.Report(l.problems, "", "the expectation has no bound; add min, max, or near with within")
	case s.Near != nil:
		e.Min, e.Max = -*s.Within, *s.Within
		if s.Near.Trace != nil {
			l.reference(e)
		} else if s.Near.Number == nil {
			l.checkChannel(s, "near", s.Near.Channel)
		}
	}
}

type traceKey string

func (l *loader) reference(e *Expect) {
	file, err := l.file(e.Spec.Near.Trace.Source, "trace")
	if err != nil {
		return
	}
	e.TraceFile = file
	earlier, err := cached(l, traceKey(file), func() (*trace.Trace, error) {
		data, err := l.Files.Bytes(file, trace.MaxBytes)
		if err != nil {
			return nil, err
		}
		return trace.Read(data)
	})
	if err != nil {
		e.TraceErr = fmt.Errorf("cannot read %s: %w; hoverkit test --update writes it", file, err)
	} else if e.Trace = earlier.Column(e.Spec.Value); e.Trace == nil {
		e.TraceErr = fmt.Errorf("%s has no column %s; hoverkit test --update writes it anew", file, e.Spec.Value)
	}
}

func (l *loader) checkChannel(s *format.Expect, key, name string) {
	if name == "" && s.Broken || l.problems.Full() {
		return
	}
	body, field, err := channel.Split(name)
	if err != nil {
		s.Report(l.problems, key, "%v", err)
	} else if b := l.find(s.Source, key, body); b != nil {
		if _, err := channel.Find(body, b.Scope(), field); err != nil {
			s.Report(l.problems, key, "%v", err)
		}
	}
}

// Scope says which channels the body has.
func (b *Body) Scope() channel.Scope {
	switch {
	case b.Craft == nil:
		return channel.OfBody
	case b.Craft.Spec.Autopilot == nil:
		return channel.OfCraft
	}
	return channel.OfAutopilot
}

func (l *loader) eventCount(e *Expect) {
	s := e.Spec
	l.find(s.Source, "of", s.Of)
	if strings.HasPrefix(s.Event, "volume_") {
		l.checkVolumeName(s.Source, "with", s.With)
	} else {
		l.find(s.Source, "with", s.With)
	}
	switch limits := s.Given("min", "max"); {
	case s.Count != nil && limits != nil:
		s.Report(l.problems, limits[0], "count and %s exclude each other; keep one", limits[0])
	case s.Count != nil:
		e.Min, e.Max = float64(*s.Count), float64(*s.Count)
	case limits == nil:
		e.Min = 1
	}
}
