//go:build jolt

package engines

import "github.com/hoverkit/hoverkit/jolt"

var withJolt = []Choice{{"Hoverkit on Jolt", jolt.Engine()}}
