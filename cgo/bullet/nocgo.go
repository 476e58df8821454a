//go:build !cgo

package bullet

import (
	"errors"
	"fmt"

	"github.com/hoverkit/hoverkit/internal/engine"
)

func library() string { return "none: built without cgo" }

func open(engine.WorldDef) (engine.World, error) {
	return nil, fmt.Errorf("this program was built without cgo, which Bullet needs: "+
		"install a C++ compiler and libbullet-dev, and build with CGO_ENABLED=1: %w", errors.ErrUnsupported)
}

func openStock(def engine.WorldDef) (engine.World, error) { return open(def) }
