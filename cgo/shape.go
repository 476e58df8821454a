package cgo

// #include "calls.h"
import "C"

import (
	"runtime"
	"sync"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// sharedShape is the engine's form of a Shape. The Backend's mutex guards users
// alone, so that building a large mesh holds up only those who wait for it.
type sharedShape struct {
	users    int
	build    sync.Once
	handle   *C.hk_shape
	children []*engine.Shape // those acquired
	err      error
}

// acquire counts one more user of a shape, building it for the first.
func (b *Backend) acquire(shape *engine.Shape) (*C.hk_shape, error) {
	b.mutex.Lock()
	shared := b.shapes[shape]
	if shared == nil {
		shared = &sharedShape{}
		b.shapes[shape] = shared
	}
	shared.users++
	b.mutex.Unlock()

	shared.build.Do(func() { shared.err = b.build(shape, shared) })
	if shared.err != nil {
		b.release(shape)
	}
	return shared.handle, shared.err
}

// release undoes one acquire, and frees the shape after its last user.
func (b *Backend) release(shape *engine.Shape) {
	b.mutex.Lock()
	shared := b.shapes[shape]
	shared.users--
	unused := shared.users == 0
	if unused {
		delete(b.shapes, shape)
	}
	b.mutex.Unlock()

	if !unused {
		return
	}
	if shared.handle != nil {
		C.hk_destroy_shape(b.table, shared.handle)
	}
	for _, child := range shared.children {
		b.release(child)
	}
}

func (b *Backend) build(shape *engine.Shape, shared *sharedShape) error {
	children := make([]C.hk_child, len(shape.Children))
	for i, child := range shape.Children {
		handle, err := b.acquire(child.Shape)
		if err != nil {
			return err
		}
		shared.children = append(shared.children, child.Shape)
		children[i] = C.hk_child{shape: handle, pose: *as[C.hk_pose](&child.Pose)}
	}

	var pins runtime.Pinner
	defer pins.Unpin()
	def := C.hk_shape_def{
		kind:              C.uint32_t(shape.Kind),
		min:               *as[C.hk_vec3](&shape.Min),
		max:               *as[C.hk_vec3](&shape.Max),
		normal:            *as[C.hk_vec3](&shape.Normal),
		vertices:          pinned[C.hk_vec3](&pins, shape.Vertices),
		vertex_count:      C.size_t(len(shape.Vertices)),
		face_sizes:        pinned[C.uint32_t](&pins, shape.FaceSizes),
		face_corners:      pinned[C.uint32_t](&pins, shape.FaceCorners),
		face_count:        C.size_t(len(shape.FaceSizes)),
		triangles:         pinned[C.uint32_t](&pins, shape.Triangles),
		triangle_surfaces: pinned[C.uint16_t](&pins, shape.TriangleSurfaces),
		triangle_count:    C.size_t(len(shape.Triangles)),
		surfaces:          pinned[C.uint64_t](&pins, shape.Surfaces),
		surface_count:     C.size_t(len(shape.Surfaces)),
		heights:           pinned[C.double](&pins, shape.Heights),
		columns:           C.int32_t(shape.Columns),
		rows:              C.int32_t(shape.Rows),
		children:          pinned[C.hk_child](&pins, children),
		child_count:       C.size_t(len(children)),
	}
	var failure C.hk_error
	var handle *C.hk_shape
	err := check(C.hk_create_shape(b.table, &def, &handle, &failure), &failure)
	shared.handle = handle
	return err
}

func pinned[Twin, Record any](pins *runtime.Pinner, records []Record) *Twin {
	if len(records) == 0 {
		return nil
	}
	pins.Pin(&records[0])
	return first[Twin](records)
}
