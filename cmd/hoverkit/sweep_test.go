package main

import (
	"context"
	"encoding/csv"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Of these 12 runs, the 4 with a negative mass cannot run and 2 have Earth's gravity.
const ballSweep = "sweep ball.yaml --vary gravity.y=-9.81,-1,-2,-3 --vary bodies.ball.mass=-1:3:3 --measure ball.y "

func sweptBall(t *testing.T) (said, string) {
	workIn(t, map[string]string{"ball.yaml": fallingBall})
	return expectStatus(t, 1, ballSweep+"--threads 1 --out whole.csv"), textOf(t, "whole.csv")
}

func TestSweepWritesARowForEachRun(t *testing.T) {
	got, text := sweptBall(t)
	require.Contains(t, got.stdout, "12 runs in whole.csv: 2 passed, 6 failed, 4 could not run")
	require.Contains(t, got.stdout, "hoverkit run ball.yaml --set gravity.y=-9.81 --set bodies.ball.mass=-1\n")

	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	require.Equal(t, []string{"run", "gravity.y", "bodies.ball.mass", "passed", "ball.vy", "ball.y", "error"}, rows[0][:7])
	require.Contains(t, rows[1][6], "mass")
	require.Equal(t, []string{"8", "-2", "3", "0"}, rows[9][:4])
	speed, err := strconv.ParseFloat(rows[9][4], 64)
	require.NoError(t, err)
	require.InDelta(t, -2, speed, 1e-9)

	expectStatus(t, 1, ballSweep+"--threads 5 --out again.csv")
	require.Equal(t, text, textOf(t, "again.csv"))
}

func TestSweepKeepsTextFromBecomingAFormula(t *testing.T) {
	workIn(t, map[string]string{"ball.yaml": fallingBall})
	expectStatus(t, 0, "sweep ball.yaml --vary description==1+1 --out text.csv")
	require.Contains(t, textOf(t, "text.csv"), "\n0,'=1+1,1,")
}

func TestSweepResumesFromAnyByte(t *testing.T) {
	_, whole := sweptBall(t)
	for cut := strings.Index(whole, "\n") + 1; cut <= len(whole); cut += 37 {
		require.NoError(t, os.WriteFile("cut.csv.partial", []byte(whole[:cut]), 0o666))
		expectStatus(t, 1, ballSweep+"--out cut.csv")
		require.Equal(t, whole, textOf(t, "cut.csv"))
		require.NoFileExists(t, "cut.csv.partial")
		require.NoError(t, os.Remove("cut.csv"))
	}

	// A row that is there is not run again, so a mark on it survives.
	marked := strings.Replace(whole, "\n1,-9.81,1,", "\n1,mark,1,", 1)
	require.NoError(t, os.WriteFile("cut.csv.partial", []byte(marked[:len(marked)-9]), 0o666))
	require.Contains(t, expectStatus(t, 2, ballSweep+"--seed 1 --out cut.csv").stderr, "another sweep")
	require.Contains(t, expectStatus(t, 1, ballSweep+"--out cut.csv").stderr, "11 of 12 runs are done")
	require.Equal(t, marked, textOf(t, "cut.csv"))
}

func TestAnInterruptedSweepLeavesNoOutput(t *testing.T) {
	workIn(t, map[string]string{"ball.yaml": fallingBall})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.Equal(t, 130, invoke(ctx, strings.Fields(ballSweep+"--out out.csv")...).status)
	require.NoFileExists(t, "out.csv")
}

func TestShardsMergeToTheSameBytes(t *testing.T) {
	_, whole := sweptBall(t)
	for _, count := range []int{5, 14} {
		parts := ""
		for index := range count {
			t.Setenv("JOB_COMPLETION_INDEX", strconv.Itoa(index))
			expectStatus(t, 0, fmt.Sprintf("%s --shard auto/%d --out part-{shard}.csv", ballSweep, count))
			parts = fmt.Sprintf("part-%d.csv %s", index, parts)
		}
		expectStatus(t, 0, "merge --out merged.csv "+parts)
		require.Equal(t, whole, textOf(t, "merged.csv"))
	}
}

func TestMergeNamesEveryFault(t *testing.T) {
	sweptBall(t)
	expectStatus(t, 1, ballSweep+"--shard 0/4 --out a.csv")
	expectStatus(t, 1, ballSweep+"--shard 1/4 --out b.csv")
	expectStatus(t, 1, ballSweep+"--shard 2/4 --set rate=60 --out c.csv")
	text := textOf(t, "b.csv")
	require.NoError(t, os.WriteFile("b.csv", []byte(text[:len(text)-1]), 0o666))

	complaint := expectStatus(t, 2, "merge c.csv a.csv b.csv a.csv ball.yaml --out merged.csv").stderr
	for _, want := range []string{
		"b.csv: shard 1/4 is cut short", "c.csv: it is from another sweep", "shard 3/4 is missing",
		"both shard 0/4", "ball.yaml: it is not a file that",
	} {
		require.Contains(t, complaint, want)
	}
	require.NoFileExists(t, "merged.csv")
}
