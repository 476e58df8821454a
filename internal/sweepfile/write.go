package sweepfile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/hoverkit/hoverkit/internal/atomicfile"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/sweep"
)

// Job is a sweep, or a shard of one, to run into a file.
type Job struct {
	Sweep   *sweep.Sweep
	Engine  physics.Engine
	Header  Header
	Path    string
	Threads int
	// Resumed is told how many rows were already there, if any were, and Progress how
	// many there are after each run.
	Resumed, Progress func(rows int64)
}

// PartialPath is where rows gather until the file is whole.
func PartialPath(path string) string { return path + ".partial" }

// Run carries on from whatever an earlier try left, and puts the file in place when
// it is whole.
func (j Job) Run(ctx context.Context) (Tally, error) {
	if tally, done := j.finishedBefore(); done {
		j.Resumed(tally.Rows())
		return tally, nil
	}
	file, tally, err := j.resume()
	if err != nil {
		return tally, err
	}
	defer file.Close()
	shard := j.Header.Shard
	options := sweep.Options{Threads: j.Threads, First: shard.Index + tally.Rows()*shard.Count, Stride: shard.Count}
	for ran := range j.Sweep.Run(ctx, j.Engine, options) {
		row := j.Header.rowOf(ran, j.Sweep.Values(ran.Run))
		if err := writeLine(file, row.cells()); err != nil {
			return tally, err
		}
		tally.add(row)
		j.Progress(tally.Rows())
	}
	if err := cmp.Or(file.Sync(), file.Close(), ctx.Err()); err != nil {
		return tally, err
	}
	return tally, os.Rename(PartialPath(j.Path), j.Path)
}

func (j Job) finishedBefore() (Tally, bool) {
	if info, err := os.Stat(j.Path); err != nil || !info.Mode().IsRegular() {
		return Tally{}, false
	}
	r, err := Open(j.Path)
	if err != nil {
		return Tally{}, false
	}
	defer r.Close()
	done := r.same(j.Header) == nil && r.skipRows() == nil
	return r.Tally, done
}

// resume opens the partial file just past its last whole row.
func (j Job) resume() (*os.File, Tally, error) {
	if info, err := os.Stat(j.Path); err == nil && !info.Mode().IsRegular() {
		return nil, Tally{}, fmt.Errorf("%s is not a plain file, and a sweep's output must be one", j.Path)
	}
	path := PartialPath(j.Path)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		var header bytes.Buffer
		if err := cmp.Or(writeLine(&header, j.Header.cells()), atomicfile.Write(path, header.Bytes())); err != nil {
			return nil, Tally{}, err
		}
	}
	r, err := Open(path)
	if err != nil {
		return nil, Tally{}, err
	}
	defer r.Close()
	if err := r.same(j.Header); err != nil {
		return nil, Tally{}, fmt.Errorf("cannot resume from %s: %w; delete it, or choose another output", path, err)
	}
	_ = r.skipRows() // it stops at the row that a kill tore
	if r.Tally.Rows() > 0 {
		j.Resumed(r.Tally.Rows())
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, Tally{}, err
	}
	_, err = file.Seek(r.whole, io.SeekStart)
	if err = cmp.Or(err, file.Truncate(r.whole)); err != nil {
		return nil, Tally{}, errors.Join(err, file.Close())
	}
	return file, r.Tally, nil
}
