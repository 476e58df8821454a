//go:build !jolt || !cgo

package jolt

import (
	"errors"
	"fmt"

	"github.com/hoverkit/hoverkit/internal/engine"
)

func library() string { return "none: built without Jolt" }

func open(engine.WorldDef) (engine.World, error) {
	return nil, fmt.Errorf("this program was built without Jolt, which needs cgo and the build tag jolt: "+
		"run make jolt, or see docs/jolt.md for a program of your own: %w", errors.ErrUnsupported)
}
