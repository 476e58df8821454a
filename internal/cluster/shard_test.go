package cluster_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/internal/cluster"
)

func TestShardsComeFromTheFlagOrTheScheduler(t *testing.T) {
	for _, c := range []struct{ flag, environment, want string }{
		{"2/5", "JOB_COMPLETION_INDEX=1", "2/5"},
		{"auto", "@ID=2 @MIN=0 @MAX=3 @COUNT=4", "2/4"},
		{"auto", "@ID=4 @MIN=1 @MAX=4 @COUNT=4", "3/4"},
		{"auto", "@ID=20 @MIN=10 @MAX=30 @STEP=10 @COUNT=3", "1/3"},
		{"auto/8", "@ID=5 @MIN=5 @MAX=5 @COUNT=1", "5/8"},
		{"auto/8", "JOB_COMPLETION_INDEX=7", "7/8"},
		{"auto", "JOB_COMPLETION_INDEX=0 JOB_COMPLETIONS=3", "0/3"},
		{"auto", "JOB_COMPLETION_INDEX=0", "give --shard auto/N"},
		{"auto", "@ID=7 @MIN=1 @MAX=7 @COUNT=3", "not an even range"},
		{"auto", "", "outside a scheduler"},
		{"5/5", "", "no shard 5/5"},
		{"half", "", "give I/N"},
	} {
		variables := map[string]string{}
		for pair := range strings.FieldsSeq(strings.ReplaceAll(c.environment, "@", "SLURM_ARRAY_TASK_")) {
			name, value, _ := strings.Cut(pair, "=")
			variables[name] = value
		}
		shard, err := cluster.ParseShard(c.flag, func(name string) string { return variables[name] })
		if strings.Contains(c.want, " ") {
			require.ErrorContains(t, err, c.want)
		} else {
			require.NoError(t, err)
			require.Equal(t, c.want, shard.String())
		}
	}
}
