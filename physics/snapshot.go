package physics

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/hoverkit/hoverkit/internal/build"
	"github.com/hoverkit/hoverkit/internal/engine"
)

// Snapshot holds all of a World that changes: its bodies and joints, their
// states and pending forces, contacts and sleep. The zero value is ready for
// World.Save. Any number of goroutines may restore from one at once.
type Snapshot struct {
	engine Engine // set by Save
	build  string // set by UnmarshalBinary
	def    WorldDef

	bodies  slots[body]
	joints  slots[joint]
	motion  []engine.Body
	touches touches
	native  []byte
}

var errEmptySnapshot = errors.New("the snapshot is empty")

func (s *Snapshot) empty() bool { return s == nil || s.engine.Name() == "" && s.build == "" }

// Save overwrites a snapshot with the world's state. It shares the world's shapes,
// and allocates nothing once the snapshot has grown to fit.
func (w *World) Save(into *Snapshot) error {
	if w.backend == nil {
		return ErrClosed
	}
	if into == nil {
		return errors.New("save: the snapshot is nil")
	}
	if w.runaway != nil {
		if err := w.findRunaway(); err != nil {
			return fmt.Errorf("save: %w", err)
		}
	}
	native, err := w.backend.Save(into.native[:0])
	if err != nil {
		*into = Snapshot{}
		return fmt.Errorf("save: %w", err)
	}
	into.engine, into.build, into.def, into.native = w.engine, "", w.def, native
	into.bodies.copyFrom(&w.bodies)
	into.joints.copyFrom(&w.joints)
	into.motion = append(into.motion[:0], w.motion...)
	into.touches.copyFrom(&w.touches)
	return nil
}

// Restore makes the world what it was at a snapshot, so that the same calls then
// give the same bits. The snapshot may come from any world with the same engine,
// gravity and iterations. Handles that were live in it are live again, and later
// ones are stale for good: a body that a replay adds again gets the same Index
// under a new handle, so hash or send the Index, never the handle.
//
// If the engine itself fails part-way, say for lack of memory, the world closes.
func (w *World) Restore(from *Snapshot) error {
	defer runtime.KeepAlive(w)
	if w.backend == nil {
		return ErrClosed
	}
	if err := w.checkFits(from); err != nil {
		return fmt.Errorf("restore: %w", err)
	}
	err := w.matchSlots(from)
	if err == nil {
		err = w.backend.Load(from.native)
	}
	if err != nil {
		w.Close()
		return fmt.Errorf("restore: %w; %w", err, ErrClosed)
	}
	w.bodies.copyFrom(&from.bodies)
	w.joints.copyFrom(&from.joints)
	w.motion = append(w.motion[:0], from.motion...)
	w.touches.copyFrom(&from.touches)
	w.runaway = nil
	w.findAttractors()
	return nil
}

func (w *World) checkFits(s *Snapshot) error {
	switch {
	case s.empty():
		return errEmptySnapshot
	case s.build != "":
		if ours := build.ID(engine.Driver(w.engine)); s.build != ours {
			return fmt.Errorf("the snapshot is from another build, %q; this is %q", s.build, ours)
		}
	case s.engine.Name() != w.engine.Name():
		return fmt.Errorf("the snapshot is from the engine %s; this world is on %s", s.engine.Name(), w.engine.Name())
	}
	if s.def.Gravity != w.def.Gravity || s.def.Iterations != w.def.Iterations {
		return fmt.Errorf("the snapshot has Gravity %v and Iterations %d; this world has %v and %d",
			s.def.Gravity, s.def.Iterations, w.def.Gravity, w.def.Iterations)
	}
	return nil
}

// matchSlots gives the engine the snapshot's bodies and joints, touching only the
// slots that differ.
func (w *World) matchSlots(s *Snapshot) error {
	for i, entry := range w.joints.entries {
		if entry.value != nil && !w.keepsJoint(s, i) {
			w.backend.RemoveJoint(int32(i))
		}
	}
	for i := range max(len(w.bodies.entries), len(s.bodies.entries)) {
		if w.keepsBody(s, i) {
			continue
		}
		if w.bodies.at(i) != nil {
			w.backend.RemoveBody(int32(i))
		}
		if b := s.bodies.at(i); b != nil {
			if err := w.backend.AddBody(int32(i), b.form, &b.native, &s.motion[i].State); err != nil {
				return err
			}
		}
	}
	for i, entry := range s.joints.entries {
		if entry.value != nil && !w.keepsJoint(s, i) {
			if err := w.backend.AddJoint(int32(i), (*engine.JointDef)(entry.value)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *World) keepsBody(s *Snapshot, slot int) bool {
	ours, theirs := w.bodies.at(slot), s.bodies.at(slot)
	if ours == nil || theirs == nil {
		return ours == theirs
	}
	return ours == theirs || ours.native == theirs.native && sameShape(ours.def.Shape, theirs.def.Shape)
}

func (w *World) keepsJoint(s *Snapshot, slot int) bool {
	ours, theirs := w.joints.at(slot), s.joints.at(slot)
	return ours != nil && theirs != nil && *ours == *theirs &&
		w.keepsBody(s, int(ours.A)) && (ours.B == engine.None || w.keepsBody(s, int(ours.B)))
}
