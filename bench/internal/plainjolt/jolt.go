//go:build jolt

// Package plainjolt is package plain's loop on stock Jolt. It stands apart so
// that Jolt's compiler flags do not reach the Bullet loop.
package plainjolt

// #cgo pkg-config: hoverkit-jolt
// #cgo CXXFLAGS: -std=c++17 -O2 -fno-rtti
// #cgo amd64 CXXFLAGS: -march=x86-64-v3
// #include "../plain/plain.h"
import "C"

import (
	"unsafe"

	"github.com/hoverkit/hoverkit/bench/internal/plain"
	"github.com/hoverkit/hoverkit/bench/internal/workload"
)

// Jolt starts a scene on stock Jolt.
func Jolt(scene *workload.Scene) (workload.Loop, error) {
	return plain.Open(scene, func(flat unsafe.Pointer) unsafe.Pointer {
		return unsafe.Pointer(C.plain_open_jolt((*C.plain_scene)(flat)))
	}), nil
}
