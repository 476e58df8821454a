// Package conformance is the one test suite that every engine runs, through the
// public physics API. Expected values come from mechanics and from the suite's
// own geometry, never from an engine.
//
// Each case draws its shapes, sizes, rates and orientations from numbered seeds.
// They are the same on every run, so that an engine's shortfalls can be pinned.
// CONFORMANCE_SEED=7 runs that seed alone, and CONFORMANCE_EFFORT=20 runs twenty
// times as many.
package conformance

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/physics"
)

// Profile is an engine, and all that it is excused.
type Profile struct {
	Engine physics.Engine
	// SinglePrecision widens the tolerances that stand for rounding, and no others.
	SinglePrecision bool
	// Lacks lists what the engine must refuse. Cases do without it or are skipped.
	Lacks []Feature
	// Shortfalls gives the cause for each case ("edge/seam") or group of cases
	// ("tunnel") that fails. One that stops failing must come off the list.
	Shortfalls map[string]string
}

// testCase is one behaviour, tried once for each seed.
type testCase struct {
	name  string
	seeds int
	try   func(*trial)
}

func allCases() []testCase {
	return slices.Concat(featureCases, motionCases, sizeCases(), rayCases, fanCases, queryCases, filterCases,
		tunnelCases(), edgeCases(), materialCases, stackCases, sleepCases(), sensorCases, contactCases,
		jointCases, machineCases, awkwardCases, extremeCases, lifeCases, rollbackCases)
}

// Run tests an engine. With -short it tries a quarter of the seeds.
func Run(t *testing.T, profile Profile) {
	t.Helper()
	seedsOf := chooseSeeds(t)
	passed := map[string]bool{}
	for _, c := range allCases() {
		t.Run(c.name, func(t *testing.T) {
			failures, ran := profile.try(c, seedsOf(c))
			cause, pinned := profile.shortfall(c.name)
			passed[c.name] = len(failures) == 0
			switch {
			case ran == 0:
				t.Skip("the engine lacks what this needs")
			case len(failures) == 0:
			case pinned:
				t.Skipf("known shortfall (%s): %d of %d seeds fail; %s", cause, len(failures), ran, failures[0])
			default:
				t.Errorf("%d of %d seeds fail\n%s", len(failures), ran, strings.Join(failures[:min(len(failures), 3)], "\n"))
			}
		})
	}
	if testing.Short() || os.Getenv(seedVariable) != "" {
		return
	}
	for pin := range profile.Shortfalls {
		if !slices.ContainsFunc(allCases(), func(c testCase) bool { return covers(pin, c.name) && !passed[c.name] }) {
			t.Errorf("nothing under %q fails: take it off the engine's Shortfalls", pin)
		}
	}
}

func covers(pin, name string) bool { return name == pin || strings.HasPrefix(name, pin+"/") }

func (p *Profile) shortfall(name string) (cause string, pinned bool) {
	for pin, cause := range p.Shortfalls {
		if covers(pin, name) {
			return cause, true
		}
	}
	return "", false
}

func (p *Profile) try(c testCase, seeds []int) (failures []string, ran int) {
	for _, seed := range seeds {
		t := newTrial(p, c.name, seed)
		switch outcome := t.attempt(c.try).(type) {
		case skipped:
			continue
		case failure:
			failures = append(failures, fmt.Sprintf("%s=%d: %s\n    with %s", seedVariable, seed, outcome, strings.Join(t.notes, ", ")))
		}
		ran++
	}
	return failures, ran
}

const (
	seedVariable   = "CONFORMANCE_SEED"
	effortVariable = "CONFORMANCE_EFFORT"
)

func chooseSeeds(t *testing.T) func(testCase) []int {
	t.Helper()
	setting := func(name string, unset int) int {
		if os.Getenv(name) == "" {
			return unset
		}
		value, err := strconv.Atoi(os.Getenv(name))
		require.NoError(t, err, name)
		require.Positive(t, value, name)
		return value
	}
	only, effort := setting(seedVariable, 0), setting(effortVariable, 1)
	return func(c testCase) (seeds []int) {
		if only > 0 {
			return []int{only}
		}
		count := c.seeds * effort
		if testing.Short() {
			count = (count + 3) / 4
		}
		for seed := range count {
			seeds = append(seeds, seed+1)
		}
		return seeds
	}
}
