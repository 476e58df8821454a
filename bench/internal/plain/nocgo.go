//go:build !cgo

package plain

import (
	"errors"
	"fmt"

	"github.com/hoverkit/hoverkit/bench/internal/workload"
)

// Bullet needs cgo.
func Bullet(*workload.Scene) (workload.Loop, error) {
	return nil, fmt.Errorf("plain Bullet needs cgo: %w", errors.ErrUnsupported)
}
