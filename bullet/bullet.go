// Package bullet runs a [physics.World] on Bullet, in double precision. It is
// Hoverkit's default engine.
//
// It needs cgo and the system's Bullet, which pkg-config knows as bullet-float64
// (libbullet-dev on Debian and Ubuntu). With CGO_ENABLED=0 it still builds, and
// making a world returns an error that says why.
package bullet

import (
	native "github.com/hoverkit/hoverkit/cgo/bullet"
	"github.com/hoverkit/hoverkit/physics"
)

// Engine names Bullet to code that works with any engine.
func Engine() physics.Engine { return physics.Engine(native.Driver()) }

// NewWorld makes an empty world on Bullet. The caller closes it.
func NewWorld(def physics.WorldDef) (*physics.World, error) { return physics.NewWorld(Engine(), def) }
