package main

import (
	"fmt"

	"github.com/hoverkit/hoverkit/bench/internal/meter"
)

// target is one promise about speed or memory, with what was measured.
type target struct {
	title   string
	values  []float64 // one a round, or just one
	unit    string
	bound   float64
	atLeast bool
}

func (t target) met() bool {
	if t.atLeast {
		return meter.Quantile(t.values, 0.5) >= t.bound
	}
	return meter.Quantile(t.values, 0.5) <= t.bound
}

// targets lists those whose cells were run. The Go engine is a baseline, and has none.
func (all results) targets() []target {
	var list []target
	for _, c := range contenders {
		if c.name == "bullet" || c.name == "jolt" {
			scorer := scorer{all: all, engine: c}
			scorer.againstPlain()
			scorer.againstItself()
			list = append(list, scorer.targets...)
		}
	}
	return list
}

// scorer gathers one engine's targets.
type scorer struct {
	all     results
	engine  contender
	targets []target
}

func (s *scorer) own(row string) *result { return s.all.find(row, s.engine.name) }

func (s *scorer) add(t target) {
	t.title = fmt.Sprintf("%s: %s", s.engine.title, t.title)
	s.targets = append(s.targets, t)
}

func (s *scorer) compare(a, b *result, of clock, t target) {
	if a != nil && b != nil {
		t.values, t.unit = ratios(a, b, of), "×"
		s.add(t)
	}
}

func (s *scorer) againstPlain() {
	faster := func(contender, title string, times float64) {
		s.compare(s.all.find("fleet", contender), s.own("fleet"), cpu,
			target{title: "fleet's speed against plain " + title, bound: times, atLeast: true})
	}
	switch s.engine.name {
	case "bullet":
		faster("plain-bullet", "Bullet", 5)
		faster("plain-jolt", "Jolt", 1)
	case "jolt":
		faster("plain-jolt", "Jolt", 1.5)
	}
	s.compare(s.own("pile"), s.all.find("pile", "plain-"+s.engine.name), cpu,
		target{title: "pile's time against the stock engine", bound: 1.25})
}

func (s *scorer) againstItself() {
	fleet := s.own("fleet")
	s.compare(fleet, s.own("threads"), wall, target{title: "speed on two threads against one", bound: 1.4, atLeast: true})
	s.compare(s.own("volumes"), fleet, cpu, target{title: "time with 100 volumes against none", bound: 1.1})
	// The rollback row holds two substeps besides the snapshot and the restore.
	if rollback := s.own("rollback"); rollback != nil && fleet != nil {
		substeps := ratios(rollback, fleet, cpu)
		for i := range substeps {
			substeps[i] -= 2
		}
		s.add(target{title: "snapshot and restore", values: substeps, unit: " substeps", bound: 2})
	}
	horde := s.own("horde")
	s.compare(horde, fleet, cpu, target{title: "time for 10,000 crafts against 1,024", bound: 13.0 * hordeSize / (10 * fleetSize)})
	if horde != nil && fleet != nil && horde.Peak > 0 {
		// Garbage from the set-up can hide growth in the peak, so take the worse.
		growth := float64(max(horde.Peak-fleet.Peak, horde.Resident-fleet.Resident))
		s.add(target{title: "memory a craft", values: []float64{growth / (hordeSize - fleetSize) / 1024}, unit: " KiB", bound: 8})
	}
	s.compare(s.own("asleep"), s.own("pile"), cpu, target{title: "pile's time asleep against awake", bound: 0.05})
	if alone := s.own("alone"); alone != nil {
		rate := target{title: "one craft's substeps a second", unit: " thousand", bound: 200, atLeast: true}
		if alone.failure == "" {
			rate.values = alone.series(func(r round) float64 { return 1e-3 / r.CPU })
		}
		s.add(rate)
	}
}

// checkBits fails each run on two threads that ended unlike its run on one.
func (all results) checkBits() {
	for _, two := range all {
		one := all.find("fleet", two.contender.name)
		if two.row.name != "threads" || two.failure != "" || one == nil || one.failure != "" {
			continue
		}
		if two.Check += ", same bits"; two.Hash != one.Hash {
			two.failure = "the bits differ from one thread's"
		}
	}
}
