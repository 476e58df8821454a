package main

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bench/internal/workload"
)

// The command starts its own binary as each worker, which here is the test's.
func TestMain(m *testing.M) {
	if os.Getenv(workerVariable) != "" {
		main()
		return
	}
	m.Run()
}

func TestCommandPrintsFiguresAndTargets(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(options{rows: "alone", rounds: 2}, &out))
	if !strings.Contains(out.String(), "Plain C++ Bullet") {
		t.Skip("this build has no Bullet")
	}
	assert.Regexp(t, `One craft, a substep +\| Hoverkit on Bullet +\| [\d.]+ .s +\| [\d.]+× .*1 hover at`, out.String())
	assert.Regexp(t, `one craft's substeps a second .*(met|MISSED)`, out.String())
}

func TestBadOptionsAreNamed(t *testing.T) {
	assert.ErrorContains(t, run(options{rows: "fleets", rounds: 1}, nil), `no row "fleets"; choose from alone,`)
	assert.ErrorContains(t, run(options{engines: "havok", rounds: 1}, nil), `no engine "havok"`)
	assert.ErrorContains(t, run(options{}, nil), "-rounds")
}

// A ratio means nothing unless both sides do the same thing.
func TestEveryContenderDrivesAlike(t *testing.T) {
	cells, err := chooseCells("alone", "")
	require.NoError(t, err)
	var first *workload.Box
	for _, c := range cells {
		job, err := c.start()
		if errors.Is(err, errors.ErrUnsupported) {
			continue
		}
		require.NoError(t, err)
		require.NoError(t, job.Run(480))
		crafts, err := job.Boxes()
		require.NoError(t, err)
		job.Close()
		if first == nil {
			first = &crafts[0]
		}
		assert.Less(t, crafts[0].Position.Sub(first.Position).Len(), 1.0, "%s after 80 m", c.name())
	}
}

func measured(row, contender string, seconds ...float64) *result {
	r := &result{}
	r.row.name, r.contender.name = row, contender
	for _, each := range seconds {
		r.rounds = append(r.rounds, round{CPU: each, Wall: each})
	}
	return r
}

func TestTargetsPairTheRounds(t *testing.T) {
	ours, theirs := measured("fleet", "bullet", 1, 2, 9), measured("fleet", "plain-bullet", 6, 12, 9)
	all := results{ours, theirs}
	require.Len(t, all.targets(), 1)
	assert.Equal(t, []float64{6, 6, 1}, all.targets()[0].values)
	assert.True(t, all.targets()[0].met())

	ours.failure = "craft 3 is under the ground"
	assert.False(t, all.targets()[0].met(), "a run that failed its check meets nothing")
	assert.ErrorContains(t, all.failures(), "fleet/bullet: craft 3")
}

func TestThreadsMustGiveTheSameBits(t *testing.T) {
	all := results{measured("fleet", "bullet", 2), measured("threads", "bullet", 1)}
	all[1].Hash = 1
	all.checkBits()
	assert.ErrorContains(t, all.failures(), "bits differ")
}
