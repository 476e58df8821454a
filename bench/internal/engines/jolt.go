//go:build jolt && cgo

package engines

import "github.com/hoverkit/hoverkit/jolt"

func init() { optional = append(optional, Choice{"Hoverkit on Jolt", jolt.Engine()}) }
