package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hoverkit/hoverkit/bench/internal/engines"
	"github.com/hoverkit/hoverkit/bench/internal/plain"
	"github.com/hoverkit/hoverkit/bench/internal/workload"
	"github.com/hoverkit/hoverkit/physics"
)

// row is one piece of work in the table.
type row struct {
	name, title  string
	start        workload.Starter
	perRound     int  // repeats of the work
	slow         bool // it takes a turn only in every fourth round
	threads      int
	hoverkitOnly bool
	needs        string // the row that its target compares it with
}

const (
	fleetSize = 1024
	hordeSize = 10000
)

var rows = []row{
	{name: "alone", title: "One craft, a substep", start: workload.StepFleet(1), perRound: 2000},
	{name: "squad", title: "100 crafts, a substep", start: workload.StepFleet(100), perRound: 40},
	{name: "fleet", title: "1,024 crafts, a substep", start: workload.StepFleet(fleetSize), perRound: 12},
	{
		name: "threads", title: "1,024 crafts on two threads", start: workload.StepFleet(fleetSize), perRound: 12,
		threads: 2, hoverkitOnly: true, needs: "fleet",
	},
	{
		name: "volumes", title: "1,024 crafts, 100 volumes", start: workload.StepFleetInVolumes(fleetSize), perRound: 12,
		hoverkitOnly: true, needs: "fleet",
	},
	{
		name: "rollback", title: "1,024 crafts: save, step, restore, step", start: workload.RollBackFleet(fleetSize), perRound: 6,
		hoverkitOnly: true, needs: "fleet",
	},
	{name: "horde", title: "10,000 crafts, a substep", start: workload.StepFleet(hordeSize), perRound: 2, needs: "fleet"},
	{name: "pile", title: "Pile of 1,000 boxes, a step", start: workload.StepPile, perRound: 5},
	{name: "asleep", title: "The pile asleep, a step", start: workload.StepSleepingPile, perRound: 5, needs: "pile"},
	{name: "heap", title: "Jumbled heap of 400 boxes, a step", start: workload.StepHeap, perRound: 3},
	{name: "rays", title: "100,000 rays", start: workload.CastRays(100000), perRound: 1, slow: true},
}

// contender is Hoverkit on an engine, or a plain C++ loop.
type contender struct {
	name, title string
	engine      physics.Engine
	plain       workload.Opener
}

var contenders = func() (all []contender) {
	for _, choice := range engines.All() {
		all = append(all, contender{name: choice.Engine.Name(), title: choice.Title, engine: choice.Engine})
	}
	all = append(all, contender{name: "plain-bullet", title: "Plain C++ Bullet", plain: plain.Bullet})
	return append(all, plainJolt...)
}()

// cell is one contender doing one row's work.
type cell struct {
	row       row
	contender contender
}

func (c cell) name() string { return c.row.name + "/" + c.contender.name }

func (c cell) start() (*workload.Job, error) {
	if c.contender.plain != nil {
		return c.row.start(c.contender.plain)
	}
	return c.row.start(workload.Hoverkit(c.contender.engine, max(c.row.threads, 1)))
}

// chooseCells takes lists of names, where an empty list means all.
func chooseCells(rowList, contenderList string) ([]cell, error) {
	rowNames, err := choose("row", rowList, rowNames())
	if err != nil {
		return nil, err
	}
	contenderNames, err := choose("engine", contenderList, contenderNames())
	if err != nil {
		return nil, err
	}
	for _, r := range rows {
		if slices.Contains(rowNames, r.name) {
			rowNames = append(rowNames, r.needs)
		}
	}
	var cells []cell
	for _, r := range rows {
		for _, c := range contenders {
			if slices.Contains(rowNames, r.name) && slices.Contains(contenderNames, c.name) && (c.plain == nil || !r.hoverkitOnly) {
				cells = append(cells, cell{r, c})
			}
		}
	}
	return cells, nil
}

func choose(kind, list string, known []string) ([]string, error) {
	if list == "" {
		return known, nil
	}
	names := strings.Split(list, ",")
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("this build has no %s %q; choose from %s", kind, name, strings.Join(known, ", "))
		}
	}
	return names, nil
}

func rowNames() (names []string) {
	for _, r := range rows {
		names = append(names, r.name)
	}
	return names
}

func contenderNames() (names []string) {
	for _, c := range contenders {
		names = append(names, c.name)
	}
	return names
}
