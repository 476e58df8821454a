package cgo

// #include "calls.h"
import "C"

import (
	"bytes"
	"errors"
	"fmt"
	"sync"
	"unsafe"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// Backend is one engine's table with the shapes that its worlds share. It is
// safe for concurrent use.
type Backend struct {
	table  *C.hk_engine
	mutex  sync.Mutex
	shapes map[*engine.Shape]*sharedShape
}

// NewBackend wraps a pointer to an hk_engine that lives as long as the process.
func NewBackend(table unsafe.Pointer) *Backend {
	return &Backend{table: (*C.hk_engine)(table), shapes: map[*engine.Shape]*sharedShape{}}
}

// Open makes an empty world.
func (b *Backend) Open(def engine.WorldDef) (engine.World, error) {
	var failure C.hk_error
	var handle *C.hk_world
	if err := check(C.hk_create_world(b.table, as[C.hk_world_def](&def), &handle, &failure), &failure); err != nil {
		return nil, err
	}
	return &world{backend: b, table: b.table, handle: handle}, nil
}

func check(status C.hk_status, failure *C.hk_error) error {
	if status == C.HK_OK {
		return nil
	}
	// C.GoString would move every caller's hk_error to the heap.
	text, _, _ := bytes.Cut(as[[len(failure.message)]byte](failure)[:], []byte{0})
	if status == C.HK_UNSUPPORTED {
		return fmt.Errorf("%s: %w", string(text), errors.ErrUnsupported)
	}
	return errors.New(string(text))
}
