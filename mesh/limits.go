package mesh

import (
	"errors"
	"fmt"
)

// ErrLimit is the cause of the error for a file that is too big in some way. The
// message names the limit.
var ErrLimit = errors.New("over the limit")

// Each limit is checked before the memory that it guards is allocated.
const (
	maxFileBytes    = 1 << 30
	maxLineBytes    = 16 << 20
	maxTriangles    = 10_000_000
	maxVertices     = 3 * maxTriangles
	maxFaceCorners  = 10_000
	maxSurfaces     = 1<<16 - 1
	maxPieces       = 1_000_000
	maxNesting      = 1000
	maxDeformations = 10 * maxVertices
	maxCoordinate   = 1e9 // m
	maxSamples      = 8193 * 8193
	maxTrackBytes   = 32 << 20
	maxTrackPoints  = 200_000
	maxCrowding     = 2_000_000_000
)

func overLimit(what string, limit int64) error {
	return fmt.Errorf("%w of %d %s", ErrLimit, limit, what)
}
