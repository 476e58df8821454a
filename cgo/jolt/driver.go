// Package jolt is the C++ that puts Jolt behind package cgo's interface.
// docs/jolt.md describes it.
//
// It is outside Hoverkit's API promise and can change in any release. Use the
// package jolt at the module's root.
package jolt

import "github.com/hoverkit/hoverkit/internal/engine"

// Driver is the Jolt back end.
func Driver() engine.Driver { return engine.NewDriver("jolt", library, open) }
