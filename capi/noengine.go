//go:build cgo && noengine

package main

import (
	"errors"
	"fmt"

	"github.com/hoverkit/hoverkit/physics"
)

func findEngine(string) (physics.Engine, error) {
	return physics.Engine{}, fmt.Errorf("this library was built with HOVERKIT_NO_ENGINE, for the drive alone: %w",
		errors.ErrUnsupported)
}
