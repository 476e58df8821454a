// Package bullet is the C++ that puts Bullet behind package cgo's interface.
// docs/bullet.md describes it.
//
// It is outside Hoverkit's API promise and can change in any release. Use the
// package bullet at the module's root.
package bullet

import "github.com/hoverkit/hoverkit/internal/engine"

// Driver is the Bullet back end.
func Driver() engine.Driver { return engine.NewDriver("bullet", library, open) }

// StockDriver steps a btDiscreteDynamicsWorld with every default and none of our
// cures, for comparison. It gets Driver's mass properties, filters, queries and
// rules for combining materials, and takes a heightfield as a mesh. It has no
// distance joint, and restores only poses and velocities.
func StockDriver() engine.Driver { return engine.NewDriver("stock-bullet", library, openStock) }
