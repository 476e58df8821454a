//go:build jolt && cgo

package jolt_test

import (
	"testing"

	"github.com/hoverkit/hoverkit/internal/conformance"
	"github.com/hoverkit/hoverkit/jolt"
)

func TestConformance(t *testing.T) {
	conformance.Run(t, conformance.Profile{Engine: jolt.Engine(), SinglePrecision: true, Shortfalls: map[string]string{
		"sleep/pile": "a column of boxes that stand on their edges can sway for longer than 12 s",
	}})
}
