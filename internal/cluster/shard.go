// Package cluster fits a sweep to the schedulers that users already have.
package cluster

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/hoverkit/hoverkit/internal/sweepfile"
)

// MaxShards keeps the files that a merge holds open within what systems allow.
const MaxShards = 10000

// ParseShard reads I/N, or auto or auto/N, which look in the environment of a Slurm
// array's task or of a Kubernetes Indexed Job's pod.
func ParseShard(text string, getenv func(string) string) (sweepfile.Shard, error) {
	index, count, counted := strings.Cut(text, "/")
	if index == "auto" {
		slurm, kubernetes := getenv("SLURM_ARRAY_TASK_ID"), getenv("JOB_COMPLETION_INDEX")
		switch {
		case slurm != "" && !counted:
			return slurmShard(getenv)
		case slurm != "":
			index = slurm
		case kubernetes == "":
			return sweepfile.Shard{}, errors.New("--shard auto found neither SLURM_ARRAY_TASK_ID nor JOB_COMPLETION_INDEX; outside a scheduler, give I/N")
		case counted:
			index = kubernetes
		default:
			if index, count = kubernetes, getenv("JOB_COMPLETIONS"); count == "" {
				return sweepfile.Shard{}, errors.New("a pod is not told how many there are; give --shard auto/N, or set JOB_COMPLETIONS, to the Job's completions")
			}
		}
	}
	return checked(sweepfile.Shard{Index: number(index, -1), Count: number(count, -1)}, index+"/"+count)
}

// slurmShard counts from the array's first task, whatever its numbering.
func slurmShard(getenv func(string) string) (sweepfile.Shard, error) {
	task := func(name string, unset int64) int64 { return number(getenv("SLURM_ARRAY_TASK_"+name), unset) }
	first, step, count := task("MIN", 0), max(task("STEP", 1), 1), task("COUNT", -1)
	if last := first + (count-1)*step; count < 1 || task("MAX", last) != last {
		return sweepfile.Shard{}, errors.New("the Slurm array is not an even range; give --shard auto/N, and number its tasks from 0")
	}
	shard := sweepfile.Shard{Index: (task("ID", -step) - first) / step, Count: count}
	return checked(shard, shard.String())
}

func number(text string, otherwise int64) int64 {
	if n, err := strconv.ParseInt(text, 10, 32); err == nil {
		return n
	}
	return otherwise
}

func checked(shard sweepfile.Shard, text string) (sweepfile.Shard, error) {
	if shard.Index < 0 || shard.Index >= shard.Count || shard.Count > MaxShards {
		return shard, fmt.Errorf("there is no shard %s; give I/N, with I from 0 to N-1 and N up to %d", text, MaxShards)
	}
	return shard, nil
}
