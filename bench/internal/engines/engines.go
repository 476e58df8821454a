// Package engines lists the engines in this build, for the tables to compare.
package engines

import (
	"slices"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/internal/goengine"
	"github.com/hoverkit/hoverkit/physics"
)

// Choice is an engine and its heading.
type Choice struct {
	Title  string
	Engine physics.Engine
}

// All is in the tables' order.
func All() []Choice {
	return slices.Concat([]Choice{{"Hoverkit on Bullet", bullet.Engine()}}, withJolt,
		[]Choice{{"Hoverkit on pure Go (ours)", physics.Engine(goengine.Driver())}})
}
