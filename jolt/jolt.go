// Package jolt runs a [physics.World] on Jolt, Hoverkit's second engine.
//
// It needs cgo, the build tag jolt, and Jolt 5.5, which pkg-config must know as
// hoverkit-jolt: docs/jolt.md says how. Otherwise it still builds, and making a
// world returns an error that says why.
package jolt

import (
	native "github.com/hoverkit/hoverkit/cgo/jolt"
	"github.com/hoverkit/hoverkit/physics"
)

// Engine names Jolt to code that works with any engine.
func Engine() physics.Engine { return physics.Engine(native.Driver()) }

// NewWorld makes an empty world on Jolt. The caller closes it. If this program
// or this processor cannot run Jolt, the error wraps [errors.ErrUnsupported].
func NewWorld(def physics.WorldDef) (*physics.World, error) { return physics.NewWorld(Engine(), def) }
