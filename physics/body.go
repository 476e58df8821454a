package physics

import (
	"fmt"
	"iter"
	"runtime"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// BodyID is a handle to a body of one World, or of another that was built by the
// same calls or restored from its snapshot. It goes stale when the body is
// removed. Zero is no body.
type BodyID uint64

// Index is a small number, unique among a world's live bodies and reused after
// a removal. It suits a slice of your own data.
func (id BodyID) Index() int { return int(id.slot()) }

func (id BodyID) String() string { return fmt.Sprintf("body %d.%d", id.slot(), id>>32) }

func (id BodyID) slot() int32 { return slotOf(uint64(id)) }

func (w *World) body(id BodyID) *body { return w.bodies.get(uint64(id)) }

func (w *World) idAt(slot int32) BodyID { return BodyID(w.bodies.entries[slot].handle) }

// AddBody adds a body, at any time between steps.
func (w *World) AddBody(def BodyDef) (BodyID, error) {
	if w.backend == nil {
		return 0, ErrClosed
	}
	b, err := newBody(def)
	if err != nil {
		return 0, fmt.Errorf("add body: %w", err)
	}
	b.form = w.forms.share(def.Shape, b.form)
	slot, state := w.bodies.next(), engine.State(b.def.State)
	if err := w.backend.AddBody(slot, b.form, &b.native, &state); err != nil {
		return 0, fmt.Errorf("add body: %w", err)
	}
	if int(slot) == len(w.motion) {
		w.motion = append(roomFor(w.motion, 1), engine.Body{})
	}
	w.motion[slot] = engine.Body{State: state}
	id := BodyID(w.bodies.put(b))
	if def.Attracts.Gravity != 0 {
		w.findAttractors()
	}
	return id, nil
}

// RemoveBody removes a body and its joints, and wakes what rested on it. The next
// step reports the end of its contacts.
func (w *World) RemoveBody(id BodyID) error {
	b := w.body(id)
	if b == nil {
		return w.stale(id)
	}
	for i, entry := range w.joints.entries {
		if entry.value != nil && entry.value.uses(id.slot()) {
			w.removeJoint(int32(i))
		}
	}
	w.backend.RemoveBody(id.slot())
	w.bodies.free(id.slot())
	w.motion[id.slot()] = engine.Body{}
	if b.def.Attracts.Gravity != 0 {
		w.findAttractors()
	}
	return nil
}

// HasBody reports whether the handle is live. Read-only.
func (w *World) HasBody(id BodyID) bool { return w.body(id) != nil }

// Bodies visits the live bodies in order of Index. Read-only.
func (w *World) Bodies() iter.Seq[BodyID] {
	return func(yield func(BodyID) bool) { handles(&w.bodies, yield) }
}

// BodyDef is what the body was made from, with its present State. Read-only.
func (w *World) BodyDef(id BodyID) (BodyDef, error) {
	b := w.body(id)
	if b == nil {
		return BodyDef{}, w.stale(id)
	}
	def := b.def
	def.State = State(w.motion[id.slot()].State)
	if def.CenterOfMass != nil {
		center := *def.CenterOfMass
		def.CenterOfMass = &center
	}
	return def, nil
}

// Motion says what moves the body. Read-only.
func (w *World) Motion(id BodyID) (Motion, error) {
	if b := w.body(id); b != nil {
		return b.def.Motion, nil
	}
	return 0, w.stale(id)
}

// MassProperties gives the body's mass, centre of mass and inertia. Read-only.
func (w *World) MassProperties(id BodyID) (MassProperties, error) {
	if b := w.body(id); b != nil {
		return b.mass, nil
	}
	return MassProperties{}, w.stale(id)
}

// State gives the body's pose and velocity, without calling the engine. Read-only.
func (w *World) State(id BodyID) (State, error) {
	if w.body(id) == nil {
		return State{}, w.stale(id)
	}
	return State(w.motion[id.slot()].State), nil
}

// Asleep reports whether the last step left the body asleep. Sleep only saves
// time: any force, touch or change wakes a body. Read-only.
func (w *World) Asleep(id BodyID) (bool, error) {
	if w.body(id) == nil {
		return false, w.stale(id)
	}
	return w.motion[id.slot()].Asleep != 0, nil
}

// VelocityAt is the velocity, in m/s, of the body's material at a point of the
// world. Read-only.
func (w *World) VelocityAt(id BodyID, point mgl64.Vec3) (mgl64.Vec3, error) {
	if w.body(id) == nil {
		return mgl64.Vec3{}, w.stale(id)
	}
	return w.velocityAt(id.slot(), point), nil
}

func (w *World) velocityAt(slot int32, point mgl64.Vec3) mgl64.Vec3 {
	state := &w.motion[slot].State
	return state.Velocity.Add(state.Spin.Cross(point.Sub(w.centerOf(slot))))
}

// centerOf is a body's centre of mass in the world.
func (w *World) centerOf(slot int32) mgl64.Vec3 {
	state := &w.motion[slot].State
	return state.Position.Add(state.Rotation.Rotate(w.bodies.entries[slot].value.mass.CenterOfMass))
}

// SetState teleports a body and sets its velocity and spin.
func (w *World) SetState(id BodyID, state State) error {
	defer runtime.KeepAlive(w)
	b := w.body(id)
	if b == nil {
		return w.stale(id)
	}
	state, err := state.checked()
	if err == nil {
		err = b.def.Motion.allows(state)
	}
	if err == nil {
		err = w.backend.Teleport(id.slot(), &engine.Pose{Position: state.Position, Rotation: state.Rotation})
	}
	if err != nil {
		return fmt.Errorf("move %v: %w", id, err)
	}
	motion := &w.motion[id.slot()]
	motion.State, motion.Asleep = engine.State(state), 0
	motion.VelocitySet = flag(b.def.Motion != MotionStatic, uint32(1))
	return nil
}

// Teleport moves a body at once, through whatever lies between, and keeps its
// velocity. Queries see it there straight away.
func (w *World) Teleport(id BodyID, pose Pose) error {
	state, err := w.State(id)
	if err != nil {
		return err
	}
	state.Position, state.Rotation = pose.Position, pose.Rotation
	return w.SetState(id, state)
}
