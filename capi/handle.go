package main

// #include "binding.h"
import "C"

import (
	"fmt"
	"sync"

	"github.com/hoverkit/hoverkit/physics"
)

// object is what a handle names. Its kind must work on a nil pointer.
type object interface {
	kind() string
	close()
}

// entry makes the calls on one object take turns.
type entry struct {
	id     C.uint64_t
	object object

	sync.Mutex
	destroyed bool
}

// enter locks the entry, unless its object was destroyed during the wait.
func (e *entry) enter() bool {
	e.Lock()
	if e.destroyed {
		e.Unlock()
		return false
	}
	return true
}

// table holds every live object. A handle has its slot in the low half, and in the high
// half a generation that rises each time the slot is filled.
type table struct {
	sync.RWMutex
	entries []*entry
	vacated []C.uint64_t // the last handle of each free slot
}

const generation = 1 << 32

var objects table

func (t *table) add(o object) C.uint64_t {
	t.Lock()
	defer t.Unlock()
	previous := C.uint64_t(len(t.entries))
	if last := len(t.vacated) - 1; last >= 0 {
		previous, t.vacated = t.vacated[last], t.vacated[:last]
	} else {
		t.entries = append(t.entries, nil)
	}
	id := previous + generation
	t.entries[id%generation] = &entry{id: id, object: o}
	return id
}

func (t *table) find(id C.uint64_t) *entry {
	t.RLock()
	defer t.RUnlock()
	if slot := id % generation; slot < C.uint64_t(len(t.entries)) && t.entries[slot] != nil && t.entries[slot].id == id {
		return t.entries[slot]
	}
	return nil
}

// vacate retires for good a slot that has run out of generations.
func (t *table) vacate(id C.uint64_t) {
	t.Lock()
	defer t.Unlock()
	t.entries[id%generation] = nil
	if id+generation > id {
		t.vacated = append(t.vacated, id)
	}
}

// lock finds an object, or refuses the call. The caller unlocks the entry. A call that
// holds two objects locks its world or its drive first.
func lock[T object](id C.uint64_t) (found T, e *entry) {
	problem := "was destroyed, or never made"
	if id == 0 {
		problem = "is null"
	} else if e = objects.find(id); e != nil {
		if found, ok := e.object.(T); !ok { // before locking, since this call may hold it already
			problem = "is that of a " + e.object.kind()
		} else if e.enter() {
			return found, e
		}
	}
	panic(refusal{handleError(fmt.Sprintf("the %s handle %s", found.kind(), problem))})
}

type handleError string

func (e handleError) Error() string { return string(e) }
func (handleError) Unwrap() error   { return physics.ErrStale }

// on is the whole of a call that works on one object.
func on[T object](id C.uint64_t, work func(T) error) status {
	return guard(func() error {
		found, e := lock[T](id)
		defer e.Unlock()
		return work(found)
	})
}

// immutable finds an object that needs no lock to be read.
func immutable[T object](id C.uint64_t) T {
	found, e := lock[T](id)
	e.Unlock()
	return found
}

// handle is any of the header's handle types.
type handle interface{ ~struct{ id C.uint64_t } }

// create is the whole of a call that makes an object. On failure the handle is null.
func create[H handle, T object](out *H, build func() (T, error)) status {
	return guard(func() error {
		*need(out, "the new handle's address") = H{}
		made, err := build()
		if err == nil {
			*out = H{id: objects.add(made)}
		}
		return err
	})
}

func destroy[T object](id C.uint64_t) status {
	return guard(func() error {
		found, e := lock[T](id)
		defer e.Unlock()
		e.destroyed = true
		objects.vacate(id)
		found.close()
		return nil
	})
}

// added hands back the handle of something new in a world, if the caller wants it.
func added[H handle, ID ~uint64](out *H, id ID, err error) error {
	if out != nil {
		*out = H{id: C.uint64_t(id)}
	}
	return err
}
