package sweep_test

import (
	"context"
	"fmt"
	"log"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hoverkit/hoverkit/internal/goengine"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
	"github.com/hoverkit/hoverkit/scenes/sweep"
)

// engine would be bullet.Engine() in a program. This one needs no cgo.
var engine = physics.Engine(goengine.Driver())

const falling = `
duration: 1
bodies: [{name: ball, mass: 1, shape: {sphere: 1}}]
expect: [{value: ball.speed, at: 1, max: 5}]
`

func Example() {
	scene, err := scenes.Parse("falling.yaml", []byte(falling))
	if err != nil {
		log.Fatal(err)
	}
	moons, err := sweep.New(scene, sweep.Def{Vary: []sweep.Variable{{Path: "gravity.y", From: -2, To: -6, Count: 3}}})
	if err != nil {
		log.Fatal(err)
	}
	for row := range moons.Run(context.Background(), engine, sweep.Options{}) {
		fmt.Println(moons.Overrides(row.Run), row.Passed())
	}
	// Output:
	// [gravity.y=-2] true
	// [gravity.y=-4] true
	// [gravity.y=-6] false
}

func newSweep(samples int64, vary ...string) (*sweep.Sweep, error) {
	scene, err := scenes.Parse("falling.yaml", []byte(falling))
	if err != nil {
		return nil, err
	}
	def := sweep.Def{Samples: samples}
	for _, text := range vary {
		variable, err := sweep.ParseVariable(text)
		if err != nil {
			return nil, err
		}
		def.Vary = append(def.Vary, variable)
	}
	return sweep.New(scene, def)
}

func TestTheGridIsEveryCombinationInPlainNumbers(t *testing.T) {
	s, err := newSweep(0, "bodies.ball.velocity=[1, 0, 0],[0,0,2]", "gravity.x=-0.1:0.3:5")
	require.NoError(t, err)
	require.EqualValues(t, 10, s.Runs())
	for run := range s.Runs() {
		want := []string{[]string{"[1, 0, 0]", "[0,0,2]"}[run/5], []string{"-0.1", "0", "0.1", "0.2", "0.3"}[run%5]}
		require.Equal(t, want, s.Values(run))
	}
}

func TestSamplesFillTheirRangeEvenly(t *testing.T) {
	s, err := newSweep(4000, "gravity.x=10:14")
	require.NoError(t, err)
	var quarters [4]int
	for run := range s.Runs() {
		value, err := strconv.ParseFloat(s.Values(run)[0], 64)
		require.NoError(t, err)
		quarters[int(value)-10]++
	}
	require.InDeltaSlice(t, []int{1000, 1000, 1000, 1000}, quarters[:], 110) // four standard deviations
}

func TestAnyShareOnAnyThreadsComesInOrder(t *testing.T) {
	s, err := newSweep(0, "gravity.y=0:-11:12", "bodies.ball.mass=-1,1")
	require.NoError(t, err)
	rapid.Check(t, func(t *rapid.T) {
		options := sweep.Options{
			Threads: rapid.IntRange(1, 5).Draw(t, "threads"),
			First:   rapid.Int64Range(0, 30).Draw(t, "first"), Stride: rapid.Int64Range(3, 9).Draw(t, "stride"),
		}
		next := options.First
		for row := range s.Run(t.Context(), engine, options) {
			require.Equal(t, next, row.Run)
			if next%2 == 0 {
				require.ErrorContains(t, row.Err, "mass")
			} else {
				require.InDelta(t, next/2, row.Result.Expect[0].Measured, 1e-9)
			}
			next += options.Stride
		}
		require.GreaterOrEqual(t, next, s.Runs())
	})
}

func TestBadVariablesAreRefusedByName(t *testing.T) {
	for want, vary := range map[string][]string{
		"has no values":    {"rate"},
		"is empty":         {"rate=30,,60"},
		"not their step":   {"rate=30:60:0.5"},
		"in numbers":       {"rate=30:fast"},
		"must be finite":   {"rate=30:inf:2"},
		"needs a count":    {"rate=30:60"},
		"varied twice":     {"rate=30", "rate=60"},
		"past the limit":   {"gravity.x=0:1:100000", "gravity.y=0:1:100000"},
		"something to var": {},
		"gravity":          {"gravty.y=1,2"},
	} {
		_, err := newSweep(0, vary...)
		require.ErrorContains(t, err, want)
	}
}
