package hoverdrive

import (
	"fmt"
	"sort"

	"github.com/hoverkit/hoverkit/physics"
)

func stale(kind string, id uint64) error { return fmt.Errorf("%s %d: %w", kind, id, physics.ErrStale) }

// findID searches a list in order of addition, and so of ID. It gives the place of the
// first item whose ID is not lower.
func findID[T any](list []T, id uint64, idOf func(*T) uint64) (index int, found bool) {
	index = sort.Search(len(list), func(i int) bool { return idOf(&list[i]) >= id })
	return index, index < len(list) && idOf(&list[index]) == id
}

// grown makes room for an index in a table.
func grown[T any](table []T, index int) []T {
	for len(table) <= index {
		var zero T
		table = append(table, zero)
	}
	return table
}
