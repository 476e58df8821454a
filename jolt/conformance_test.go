//go:build jolt && cgo

package jolt_test

import (
	"testing"

	"github.com/hoverkit/hoverkit/internal/conformance"
	"github.com/hoverkit/hoverkit/jolt"
)

func TestConformance(t *testing.T) {
	conformance.Run(t, conformance.Profile{Engine: jolt.Engine(), SinglePrecision: true, Shortfalls: map[string]string{}})
}
