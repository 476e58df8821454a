package report

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/internal/goengine"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

// Two balls coast side by side, at 3 m/s along -z.
const coasting = `duration: 2
gravity: [0, 0, 0]
air_density: 0
bodies:
  - {name: a, mass: 1, shape: {sphere: 0.1}, velocity: [0, 0, -3]}
  - {name: b, mass: 1, shape: {sphere: 0.1}, velocity: [0, 0, -3], position: [2, 0, 0.25]}
expect:
  - {value: a.z, near: b.z, within: 0.5, from: 1}
  - {value: a.z, at: 1, near: -3.01, within: 0.001}
  - {event: sensor_entered, count: 0}
`

func logged(t *testing.T, overrides ...string) []Run {
	t.Helper()
	scene, err := scenes.Parse("scene.yaml", []byte(coasting), overrides...)
	require.NoError(t, err)
	run := Run{Engine: "go", Log: new(Log)}
	run.Result, err = scene.Run(t.Context(), physics.Engine(goengine.Driver()), scenes.Options{Threads: 1, Watch: run.Log.Watch})
	require.NoError(t, err)
	return []Run{run}
}

func written(t *testing.T, page *Page) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, page.Write(&text))
	return text.String()
}

func TestABoundFollowsItsChannel(t *testing.T) {
	h := &logged(t)[0].Log.histories[0]
	require.True(t, h.moves())
	assert.InDelta(t, 0.5, h.halfWidth, 1e-9)
	require.Len(t, h.centre.points(0), 241)
	for _, p := range h.centre.points(0) {
		assert.InDelta(t, 0.25-3*p.x, p.y, 1e-9)
	}
	require.Len(t, h.offset.points(0), 121)
	for _, p := range h.offset.points(0) {
		assert.InDelta(t, -0.25, p.y, 1e-9)
	}
}

func TestANarrowMissComesFirstWithACloseUp(t *testing.T) {
	runs := logged(t)
	first := newCards(runs)[0]
	first.plot(runs)
	assert.Equal(t, Failed, first.Status)
	assert.Equal(t, "scene.yaml:9", first.Place)
	require.Len(t, first.Charts, 2)
	assert.Greater(t, first.Charts[0].y.size(), 6.0)
	assert.InDelta(t, -3.0055, first.Charts[1].y.middle(), 1e-6)
	assert.Less(t, first.Charts[1].y.size(), 0.02)
}

func TestThePathIsToScaleWithForwardUp(t *testing.T) {
	c := pathFigure(logged(t)).Chart
	start, right, ahead := c.place(point{}), c.place(fromAbove([3]float64{2, 0, 0})), c.place(fromAbove([3]float64{0, 0, -2}))
	assert.Greater(t, right.x-start.x, 50.0)
	assert.InDelta(t, right.x-start.x, start.y-ahead.y, 0.3)
}

func TestACommonKindOfEventHidesNoOther(t *testing.T) {
	run := Run{Engine: "go", Result: &scenes.Result{Seconds: 10, EventsOmitted: 7}}
	for i := range 500 {
		run.Result.Events = append(run.Result.Events, scenes.Event{Kind: "common", Time: float64(i) / 100})
	}
	run.Result.Events = append(run.Result.Events, scenes.Event{Kind: "rare", Time: 9})
	list := eventTable(run)
	assert.Equal(t, "508 events on go, of which the first 25 of each kind are listed", list.Title)
	require.Len(t, list.Rows, 26)
	assert.Equal(t, "rare", list.Rows[25][1])
	var classes []string
	for _, s := range eventFigure([]Run{run}).Chart.Shapes {
		classes = append(classes, s.Class)
	}
	assert.Equal(t, []string{"event", "unknown", "event"}, classes)
}

func TestAnInterruptedRunIsNotCalledFailed(t *testing.T) {
	runs := logged(t, "expect.1.near=-3")
	runs[0].Err = context.Canceled
	var page Page
	page.Add("scene", runs)
	assert.Contains(t, written(t, &page), "<title>scene: unfinished")
}

func TestALongRunGivesNoLargerAPage(t *testing.T) {
	size := func(duration string) int {
		var page Page
		page.Add("scene", logged(t, "duration="+duration))
		return len(written(t, &page))
	}
	assert.Less(t, size("300"), size("10")*2)
}

func TestAFailureIsPlottedAfterPassesHaveSpentTheirBudget(t *testing.T) {
	page := Page{passedBytes: plotBudget}
	page.Add("passes", logged(t, "expect.1.near=-3"))
	page.Add("fails", logged(t))
	page.Add("broken", []Run{{Engine: "go", Err: errors.New("no such file")}})
	assert.NotContains(t, page.entries[0].Body, "<svg")
	assert.Contains(t, page.entries[0].Body, "no plots")
	assert.Contains(t, page.entries[1].Body, "<svg")
	assert.Regexp(t, `(?s)<h2>broken.*no such file.*<h2>fails.*<h2>passes`, written(t, &page))
}
