// Package sweepfile writes, resumes, reads and merges the CSV files of sweeps.
// docs/sweeps.md gives the format.
package sweepfile

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hoverkit/hoverkit/internal/build"
	"github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
	"github.com/hoverkit/hoverkit/scenes/sweep"
)

const version = 1

// Shard is the runs whose number leaves Index when divided by Count.
type Shard struct{ Index, Count int64 }

// Whole is every run.
var Whole = Shard{0, 1}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Header names a file's columns and says which sweep it is of.
type Header struct {
	Variables []string // paths
	Measures  []string // the expectations' labels, then the measured channels
	ID        string   // of the scene, its assets and the runs
	Build     string
	Runs      int64 // in the whole sweep
	Shard     Shard
}

// NewHeader also checks that the scene starts, and has the channels to measure.
func NewHeader(scene *scenes.Scene, on physics.Engine, def sweep.Def, runs int64) (Header, error) {
	run, err := scene.Start(on, scenes.Options{Threads: 1, Channels: def.Measure})
	if err != nil {
		return Header{}, err
	}
	defer run.Close()
	h := Header{Runs: runs, Shard: Whole, Build: oneLine(strings.ReplaceAll(build.ID(engine.Driver(on)), ",", ";"))}
	taken := []string{"run", "passed", "error"}
	unique := func(name string) string {
		column := oneLine(name)
		for n := 2; slices.Contains(taken, column); n++ {
			column = fmt.Sprintf("%s#%d", oneLine(name), n)
		}
		taken = append(taken, column)
		return column
	}
	for _, v := range def.Vary {
		h.Variables = append(h.Variables, unique(v.Path))
	}
	// Channels are named first, so that one keeps its plain name beside an expectation on it.
	var channels []string
	for _, channel := range def.Measure {
		channels = append(channels, unique(channel))
	}
	for _, outcome := range run.Result().Expect {
		h.Measures = append(h.Measures, unique(outcome.Label))
	}
	h.Measures = append(h.Measures, channels...)
	h.ID, err = identify(scene, def)
	return h, err
}

// identify leaves the files' paths out, since machines mount them in different places.
func identify(scene *scenes.Scene, def sweep.Def) (string, error) {
	var contents []string
	for _, path := range scene.Files() {
		data, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		contents = append(contents, fmt.Sprintf("%x", sha256.Sum256(data)))
	}
	if slices.Sort(contents); len(contents) == 0 {
		contents = []string{scene.Name()} // built in
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %#v", contents, scene.Overrides(), def))
	return fmt.Sprintf("%x", sum[:8]), nil
}

func oneLine(text string) string {
	return strings.NewReplacer("\r\n", "; ", "\n", "; ", "\r", "; ").Replace(text)
}

// Rows is how many a whole file has.
func (h Header) Rows() int64 { return (h.Runs - h.Shard.Index + h.Shard.Count - 1) / h.Shard.Count }

// cells ends in a column that is always empty, whose name holds the identity. That
// way the file is plain CSV, and even one with no rows says what it is.
func (h Header) cells() []string {
	identity := fmt.Sprintf("sweep v%d id=%s runs=%d shard=%v build=%s", version, h.ID, h.Runs, h.Shard, h.Build)
	return slices.Concat([]string{"run"}, h.Variables, []string{"passed"}, h.Measures, []string{"error", identity})
}

var (
	errNotASweep    = errors.New("it is not a file that hoverkit sweep wrote")
	identityPattern = regexp.MustCompile(`^sweep v(\d+) id=(\w+) runs=(\d{1,10}) shard=(\d{1,9})/([1-9]\d{0,8}) build=(.*)$`)
)

func parseHeader(cells []string) (Header, error) {
	passed, last := slices.Index(cells, "passed"), len(cells)-1
	parts := identityPattern.FindStringSubmatch(cells[last])
	if parts == nil || passed < 1 || passed > last-2 {
		return Header{}, errNotASweep
	}
	if parts[1] != strconv.Itoa(version) {
		return Header{}, fmt.Errorf("it is of format version %s, which needs a newer Hoverkit", parts[1])
	}
	number := func(digits string) int64 {
		n, _ := strconv.ParseInt(digits, 10, 64) // the pattern allows only what fits
		return n
	}
	h := Header{
		Variables: cells[1:passed], Measures: cells[passed+1 : last-1],
		ID: parts[2], Runs: number(parts[3]), Shard: Shard{number(parts[4]), number(parts[5])}, Build: parts[6],
	}
	if h.Shard.Index >= h.Shard.Count {
		return Header{}, errNotASweep
	}
	return h, nil
}

// differs says why two files cannot hold rows of one sweep.
func (h Header) differs(from Header) error {
	switch {
	case h.ID != from.ID || h.Runs != from.Runs:
		return errors.New("it is from another sweep: the scene, its assets or the runs differ")
	case h.Build != from.Build:
		return fmt.Errorf("it is from another build, %q and not %q", h.Build, from.Build)
	case h.Shard.Count != from.Shard.Count:
		return fmt.Errorf("it is from another sweep: one of %d shards and not of %d", h.Shard.Count, from.Shard.Count)
	case !slices.Equal(h.Variables, from.Variables) || !slices.Equal(h.Measures, from.Measures):
		return errors.New("its columns have been changed")
	}
	return nil
}

// same is differs for two files that must be the same shard too.
func (h Header) same(as Header) error {
	if h.Shard != as.Shard {
		return cmp.Or(h.differs(as), fmt.Errorf("it is shard %v and not %v", h.Shard, as.Shard))
	}
	return h.differs(as)
}
