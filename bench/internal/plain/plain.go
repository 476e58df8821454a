package plain

// #cgo pkg-config: bullet-float64
// #cgo CXXFLAGS: -std=c++17 -O2 -DNDEBUG
// #include "plain.h"
import "C"

import (
	"runtime"
	"unsafe"

	"github.com/hoverkit/hoverkit/bench/internal/workload"
	"github.com/hoverkit/hoverkit/physics"
)

// Bullet starts a scene on stock Bullet.
func Bullet(scene *workload.Scene) (workload.Loop, error) {
	return Open(scene, func(flat unsafe.Pointer) unsafe.Pointer {
		return unsafe.Pointer(C.plain_open_bullet((*C.plain_scene)(flat)))
	}), nil
}

// Open starts a scene through a function from a plain_scene to a plain_loop.
func Open(scene *workload.Scene, open func(unsafe.Pointer) unsafe.Pointer) workload.Loop {
	var pins runtime.Pinner
	defer pins.Unpin()
	flat := C.plain_scene{
		vertices: (*C.double)(pin(&pins, scene.Terrain.Vertices)), vertex_count: C.int(len(scene.Terrain.Vertices)),
		indices: (*C.uint32_t)(pin(&pins, scene.Terrain.Triangles)), triangle_count: C.int(len(scene.Terrain.Triangles)),
		boxes: (*C.plain_box)(pin(&pins, scene.Boxes)), box_count: C.int(len(scene.Boxes)),
		mass: C.double(scene.Mass), step: C.double(scene.Step), hover: C.bool(scene.Hover), sleeps: C.bool(scene.Sleeps),
		iterations: workload.Iterations, throttle: workload.Throttle, turn: workload.Turn,
	}
	for axis := range 3 {
		flat.size[axis], flat.floor_size[axis] = C.double(scene.Size[axis]), C.double(workload.FloorSize[axis])
	}
	return &loop{native: (*C.plain_loop)(open(unsafe.Pointer(&flat))), boxes: len(scene.Boxes)}
}

func start[T any](list []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(list)) }

func pin[T any](pins *runtime.Pinner, list []T) unsafe.Pointer {
	if len(list) > 0 {
		pins.Pin(&list[0])
	}
	return start(list)
}

type loop struct {
	native *C.plain_loop
	boxes  int
}

func (l *loop) Step(count int) error {
	C.plain_step(l.native, C.int(count))
	return nil
}

func (l *loop) Boxes() ([]workload.Box, error) {
	boxes := make([]workload.Box, l.boxes)
	C.plain_read(l.native, (*C.plain_box)(start(boxes)), C.int(len(boxes)))
	return boxes, nil
}

func (l *loop) Cast(rays []physics.Ray, distances []float64) error {
	C.plain_cast(l.native, (*C.plain_ray)(start(rays)), (*C.double)(start(distances)), C.int(len(rays)))
	return nil
}

func (l *loop) Close() { C.plain_close(l.native) }
