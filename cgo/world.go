package cgo

/*
#cgo noescape hk_destroy_world
#cgo nocallback hk_destroy_world
#cgo noescape hk_add_body
#cgo nocallback hk_add_body
#cgo noescape hk_remove_body
#cgo nocallback hk_remove_body
#cgo noescape hk_teleport
#cgo nocallback hk_teleport
#cgo noescape hk_add_joint
#cgo nocallback hk_add_joint
#cgo noescape hk_remove_joint
#cgo nocallback hk_remove_joint
#cgo noescape hk_set_motor
#cgo nocallback hk_set_motor
#cgo noescape hk_step
#cgo nocallback hk_step
#cgo noescape hk_save
#cgo nocallback hk_save
#cgo noescape hk_load
#cgo nocallback hk_load
#include "calls.h"
*/
import "C"

import (
	"slices"
	"unsafe"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// world implements engine.World on a Backend.
type world struct {
	backend *Backend
	table   *C.hk_engine
	handle  *C.hk_world
	shapes  []*engine.Shape // by slot
	// probe is the last query's shape, held so that repeated queries build it once.
	probe       *engine.Shape
	probeHandle *C.hk_shape
	// deferred is the first failure of a method that has no error to return. It
	// fails every later Step, because the world is no longer what its caller thinks.
	deferred error
}

func (w *world) AddBody(slot int32, shape *engine.Shape, def *engine.BodyDef, state *engine.State) error {
	handle, err := w.backend.acquire(shape)
	if err != nil {
		return err
	}
	var failure C.hk_error
	status := C.hk_add_body(w.table, w.handle, C.int32_t(slot), handle,
		as[C.hk_body_def](def), as[C.hk_state](state), &failure)
	if err := check(status, &failure); err != nil {
		w.backend.release(shape)
		return err
	}
	for len(w.shapes) <= int(slot) {
		w.shapes = append(w.shapes, nil)
	}
	w.shapes[slot] = shape
	return nil
}

func (w *world) RemoveBody(slot int32) {
	var failure C.hk_error
	if err := check(C.hk_remove_body(w.table, w.handle, C.int32_t(slot), &failure), &failure); err != nil {
		w.failLater(err)
		return
	}
	w.backend.release(w.shapes[slot])
	w.shapes[slot] = nil
}

func (w *world) Teleport(slot int32, pose *engine.Pose) error {
	var failure C.hk_error
	return check(C.hk_teleport(w.table, w.handle, C.int32_t(slot), as[C.hk_pose](pose), &failure), &failure)
}

func (w *world) AddJoint(slot int32, def *engine.JointDef) error {
	var failure C.hk_error
	return check(C.hk_add_joint(w.table, w.handle, C.int32_t(slot), as[C.hk_joint_def](def), &failure), &failure)
}

func (w *world) RemoveJoint(slot int32) {
	var failure C.hk_error
	w.failLater(check(C.hk_remove_joint(w.table, w.handle, C.int32_t(slot), &failure), &failure))
}

func (w *world) SetMotor(slot int32, motor engine.Motor) {
	var failure C.hk_error
	status := C.hk_set_motor(w.table, w.handle, C.int32_t(slot), as[C.hk_motor](&motor), &failure)
	w.failLater(check(status, &failure))
}

func (w *world) failLater(err error) {
	if w.deferred == nil {
		w.deferred = err
	}
}

func (w *world) Step(dt float64, bodies []engine.Body) ([]engine.Contact, error) {
	if w.deferred != nil {
		return nil, w.deferred
	}
	var failure C.hk_error
	var contacts C.hk_list
	status := C.hk_step(w.table, w.handle, C.double(dt), first[C.hk_body](bodies), C.size_t(len(bodies)),
		&contacts, &failure)
	return items[engine.Contact](contacts), check(status, &failure)
}

func (w *world) Save(buffer []byte) ([]byte, error) {
	for {
		var failure C.hk_error
		var size C.size_t
		room := buffer[len(buffer):cap(buffer)]
		status := C.hk_save(w.table, w.handle, first[C.uint8_t](room), C.size_t(len(room)), &size, &failure)
		if err := check(status, &failure); err != nil {
			return buffer, err
		}
		if int(size) <= len(room) {
			return buffer[:len(buffer)+int(size)], nil
		}
		buffer = slices.Grow(buffer, int(size))
	}
}

func (w *world) Load(data []byte) error {
	var failure C.hk_error
	return check(C.hk_load(w.table, w.handle, first[C.uint8_t](data), C.size_t(len(data)), &failure), &failure)
}

func (w *world) Close() {
	C.hk_destroy_world(w.table, w.handle)
	for _, shape := range append(w.shapes, w.probe) {
		if shape != nil {
			w.backend.release(shape)
		}
	}
	*w = world{}
}

// as views a record as its C twin.
func as[Twin, Record any](record *Record) *Twin { return (*Twin)(unsafe.Pointer(record)) }

// first views the start of a slice of records as an array of their C twins.
func first[Twin, Record any](records []Record) *Twin { return as[Twin](unsafe.SliceData(records)) }

func items[Record any](list C.hk_list) []Record {
	return unsafe.Slice((*Record)(list.items), list.count)
}
