package bullet

/*
#cgo pkg-config: bullet-float64
#cgo CXXFLAGS: -std=c++17 -fvisibility=hidden -fvisibility-inlines-hidden
#cgo linux LDFLAGS: -ldl
#include "bullet.h"
*/
import "C"

import (
	"fmt"
	"hash/crc32"
	"os"
	"sync"
	"unsafe"

	"github.com/hoverkit/hoverkit/cgo"
	"github.com/hoverkit/hoverkit/internal/engine"
)

var (
	backend      = cgo.NewBackend(unsafe.Pointer(C.hk_bullet_engine()))
	stockBackend = cgo.NewBackend(unsafe.Pointer(C.hk_bullet_stock_engine()))
)

func open(def engine.WorldDef) (engine.World, error)      { return openOn(backend, def) }
func openStock(def engine.WorldDef) (engine.World, error) { return openOn(stockBackend, def) }

func openOn(backend *cgo.Backend, def engine.WorldDef) (engine.World, error) {
	if err := checkBinding(); err != nil {
		return nil, err
	}
	return backend.Open(def)
}

var checkBinding = sync.OnceValue(func() error {
	impostor := C.hk_bullet_impostor()
	if impostor == nil {
		return nil
	}
	return fmt.Errorf("this process has bound Bullet from %s, which is not the double-precision Bullet that "+
		"Hoverkit needs: link the host against that one (pkg-config bullet-float64), or use another engine",
		C.GoString(impostor))
})

// library adds a checksum of the solver's file, because two builds of one
// version can round differently.
var library = sync.OnceValue(func() string {
	version := int(C.hk_bullet_version())
	name := fmt.Sprintf("Bullet %d.%02d, double precision", version/100, version%100)
	code, err := os.ReadFile(C.GoString(C.hk_bullet_library()))
	if err != nil {
		return name
	}
	return fmt.Sprintf("%s, %08x", name, crc32.ChecksumIEEE(code))
})
