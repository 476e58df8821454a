package goengine

import (
	"encoding/binary"
	"errors"
	"slices"
	"unsafe"
)

// A snapshot is the raw memory of the number of manifolds, each body's motion,
// and then the manifolds.
// Neither holds pointers or padding, and only the same build reads it back.

func bytesOf[T any](first *T, count int) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), count*int(unsafe.Sizeof(*first)))
}

func (w *world) Save(buffer []byte) ([]byte, error) {
	buffer = binary.LittleEndian.AppendUint32(buffer, uint32(len(w.manifolds)))
	for i := range w.bodies {
		if b := &w.bodies[i]; b.shape != nil {
			buffer = append(buffer, bytesOf(&b.motion, 1)...)
		}
	}
	return append(buffer, bytesOf(unsafe.SliceData(w.manifolds), len(w.manifolds))...), nil
}

var errMisfit = errors.New("the saved state does not fit this world's bodies")

func (w *world) Load(data []byte) error {
	motions := 0
	for i := range w.bodies {
		if w.bodies[i].shape != nil {
			motions += int(unsafe.Sizeof(motion{}))
		}
	}
	if len(data) < 4 {
		return errMisfit
	}
	count, data := int(binary.LittleEndian.Uint32(data)), data[4:]
	if len(data) != motions+count*int(unsafe.Sizeof(manifold{})) {
		return errMisfit
	}
	w.fresh = slices.Grow(w.fresh[:0], count)[:count]
	copy(bytesOf(unsafe.SliceData(w.fresh), count), data[motions:])
	filled := func(slot int32) bool { return uint(slot) < uint(len(w.bodies)) && w.bodies[slot].shape != nil }
	for i := range w.fresh {
		if m := &w.fresh[i]; !filled(m.a) || !filled(m.b) || m.count < 1 || int(m.count) > len(m.points) {
			return errMisfit
		}
	}
	w.manifolds, w.fresh = w.fresh, w.manifolds
	for slot := range w.bodies {
		if b := &w.bodies[slot]; b.shape != nil {
			data = data[copy(bytesOf(&b.motion, 1), data):]
			b.derive()
			w.broadphase.cover(int32(slot), b.bounds)
		}
	}
	return nil
}
