package main

// #include "binding.h"
import "C"

import (
	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/scenes"
)

type snapshot struct {
	sim hoverdrive.Snapshot
	run scenes.Snapshot // beside it, if a scene's world saved it
}

func (*snapshot) kind() string { return "snapshot" }
func (*snapshot) close()       {}

func (w *world) save(into *snapshot) error {
	if err := w.sim.Save(&into.sim); err != nil {
		return err
	}
	if w.run != nil {
		return w.run.Save(&into.run)
	}
	into.run = scenes.Snapshot{}
	return nil
}

func (w *world) restore(from *snapshot) (err error) {
	if w.run != nil {
		err = w.run.Restore(&from.run)
	} else {
		err = w.sim.Restore(&from.sim)
	}
	if err == nil {
		w.forgetEvents()
		w.gatherEvents()
		w.cut()
	}
	return err
}

func onWorldAndSnapshot(h C.hoverkit_world, saved C.hoverkit_snapshot, work func(*world, *snapshot) error) status {
	return on(h.id, func(w *world) error {
		s, e := lock[*snapshot](saved.id)
		defer e.Unlock()
		return work(w, s)
	})
}

//export hoverkit_snapshot_create
func hoverkit_snapshot_create(out *C.hoverkit_snapshot) C.hoverkit_status {
	return create(out, func() (*snapshot, error) { return &snapshot{}, nil })
}

//export hoverkit_snapshot_destroy
func hoverkit_snapshot_destroy(h C.hoverkit_snapshot) C.hoverkit_status {
	return destroy[*snapshot](h.id)
}

//export hoverkit_world_save
func hoverkit_world_save(h C.hoverkit_world, into C.hoverkit_snapshot) C.hoverkit_status {
	return onWorldAndSnapshot(h, into, (*world).save)
}

//export hoverkit_world_restore
func hoverkit_world_restore(h C.hoverkit_world, from C.hoverkit_snapshot) C.hoverkit_status {
	return onWorldAndSnapshot(h, from, (*world).restore)
}

//export hoverkit_snapshot_encode
func hoverkit_snapshot_encode(h C.hoverkit_snapshot, out *C.uint8_t, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(s *snapshot) error {
		data, err := s.sim.MarshalBinary()
		return putBytes(into(out, capacity, count), data, err)
	})
}

//export hoverkit_snapshot_decode
func hoverkit_snapshot_decode(h C.hoverkit_snapshot, data *C.uint8_t, count C.size_t) C.hoverkit_status {
	return on(h.id, func(s *snapshot) error {
		err := s.sim.UnmarshalBinary(array((*byte)(data), count, "bytes"))
		if err == nil {
			s.run = scenes.Snapshot{}
		}
		return err
	})
}
