// Package cgo is the one flat C interface to a physics engine, and its Go side.
// Each engine's package fills the table in engine.h and hands it to NewBackend.
//
// This package and those below it are outside Hoverkit's API promise: they can
// change in any release. Use packages bullet and jolt.
package cgo
