//go:build jolt

package jolt

/*
#cgo pkg-config: hoverkit-jolt
#cgo CXXFLAGS: -std=c++17 -fno-rtti -fvisibility=hidden -fvisibility-inlines-hidden
#cgo linux LDFLAGS: -ldl
#include "entry.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"sync"
	"unsafe"

	"github.com/hoverkit/hoverkit/cgo"
	"github.com/hoverkit/hoverkit/internal/engine"
)

func open(def engine.WorldDef) (engine.World, error) {
	backend, err := start()
	if err != nil {
		return nil, err
	}
	return backend.Open(def)
}

// start runs none of Jolt's code until it knows that the processor can.
var start = sync.OnceValues(func() (*cgo.Backend, error) {
	if missing := C.hk_jolt_missing_instructions(); missing != nil {
		return nil, fmt.Errorf("this build of Jolt needs a processor with %s: use Bullet, or build Jolt without it: %w",
			C.GoString(missing), errors.ErrUnsupported)
	}
	table := C.hk_jolt_start()
	if table == nil {
		return nil, fmt.Errorf("%s is not Jolt %s with the defines that this program was compiled with: "+
			"run make jolt again", C.GoString(C.hk_jolt_library()), C.GoString(C.hk_jolt_version()))
	}
	return cgo.NewBackend(unsafe.Pointer(table)), nil
})

// library adds a checksum of Jolt's file, because two builds of one version can
// round differently.
var library = sync.OnceValue(func() string {
	name := fmt.Sprintf("Jolt %s, single precision", C.GoString(C.hk_jolt_version()))
	code, err := os.ReadFile(C.GoString(C.hk_jolt_library()))
	if err != nil {
		return name
	}
	return fmt.Sprintf("%s, %08x", name, crc32.ChecksumIEEE(code))
})
