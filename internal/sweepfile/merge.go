package sweepfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/hoverkit/hoverkit/internal/atomicfile"
)

// Merge writes the file that one machine would have written, from its shards in any
// order. Otherwise it writes nothing, and names all that is wrong with them.
//
// They must be of the sweep that want describes or, if that is nil, of the one that
// most of them are of.
func Merge(paths []string, out string, want *Header) (tally Tally, err error) {
	header, byIndex, err := survey(paths, want)
	if err != nil {
		return tally, err
	}
	readers := make([]*Reader, header.Shard.Count)
	for index := range readers {
		if readers[index], err = Open(byIndex[int64(index)]); err != nil {
			return tally, err
		}
		defer readers[index].Close()
	}
	file, err := atomicfile.Create(out)
	if err != nil {
		return tally, err
	}
	defer file.Discard()
	header.Shard = Whole
	if tally, err = interleave(file, header, readers); err != nil {
		return tally, err
	}
	return tally, file.Commit()
}

func interleave(to io.Writer, header Header, readers []*Reader) (tally Tally, err error) {
	err = writeLine(to, header.cells())
	for run := int64(0); run < header.Runs && err == nil; run++ {
		var row Row
		if row, err = readers[run%int64(len(readers))].Next(); err == nil {
			tally.add(row)
			err = writeLine(to, row.cells())
		}
	}
	return tally, err
}

func survey(paths []string, want *Header) (meant Header, byIndex map[int64]string, err error) {
	var problems []error
	headers, votes, most := map[string]Header{}, map[string]int{}, 0
	for _, path := range paths {
		r, err := Open(path)
		if err != nil {
			problems = append(problems, err)
			continue
		}
		problems, headers[path] = append(problems, r.skipRows()), r.Header
		r.Close()
		key := fmt.Sprint(r.ID, r.Build, r.Shard.Count)
		if votes[key]++; votes[key] > most {
			meant, most = r.Header, votes[key]
		}
	}
	meant, byIndex = *cmp.Or(want, &meant), map[int64]string{}
	for _, path := range paths {
		header, read := headers[path]
		if !read {
			continue
		}
		if err := header.differs(meant); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", path, err))
		} else if twin, seen := byIndex[header.Shard.Index]; seen {
			problems = append(problems, fmt.Errorf("%s and %s are both shard %v", twin, path, header.Shard))
		} else {
			byIndex[header.Shard.Index] = path
		}
	}
	return meant, byIndex, errors.Join(append(problems, missing(byIndex, meant.Shard.Count)...)...)
}

func missing(byIndex map[int64]string, count int64) (problems []error) {
	const mostNamed = 50
	for index := range count {
		if _, there := byIndex[index]; there {
			continue
		}
		if len(problems) == mostNamed {
			return append(problems, fmt.Errorf("%d more shards are missing", count-int64(len(byIndex))-mostNamed))
		}
		problems = append(problems, fmt.Errorf("shard %v is missing", Shard{index, count}))
	}
	return problems
}
