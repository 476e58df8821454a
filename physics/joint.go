package physics

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// JointID is a handle to a joint. It goes stale when the joint or either of its
// bodies is removed. Zero is no joint.
type JointID uint64

func (id JointID) String() string { return fmt.Sprintf("joint %d.%d", slotOf(uint64(id)), id>>32) }

// JointKind says which motions a joint leaves free.
type JointKind uint8

// The kinds of joint.
const (
	JointFixed    JointKind = iota // none
	JointBall                      // any turn about the anchor
	JointHinge                     // a turn about the axis
	JointSlider                    // a slide along the axis
	JointDistance                  // any that keeps two points the same distance apart
)

// Limits bound a joint's position, which is that of A against B, and 0 as the
// bodies stand when joined.
//
//	JointHinge     radians, right-handed about the axis, within ±π
//	JointSlider    metres along the axis
//	JointBall      Max is how far the axis may swing, in radians; Min is 0
//	JointDistance  the length itself, in metres: from 0 to its length is a rope
type Limits struct{ Min, Max float64 }

// Motor drives a hinge or a slider toward a speed. The zero Motor is off.
type Motor struct {
	Speed    float64 // of A against B, rad/s or m/s
	MaxForce float64 // N m or N
}

// JointDef describes a joint, in world coordinates as the bodies now stand.
type JointDef struct {
	Kind   JointKind
	A, B   BodyID     // with no B, A is joined to the world
	Anchor mgl64.Vec3 // where they are joined; for JointDistance, the end on A
	// FarAnchor is a JointDistance's end on B or on the world.
	FarAnchor mgl64.Vec3
	// Axis, of any length, is needed by hinges, sliders and limited ball joints.
	Axis    mgl64.Vec3
	Limits  *Limits // nil for none
	Motor   Motor
	Collide bool // whether A and B still collide
}

// joint is in its bodies' frames, so it can be added again wherever they are.
type joint engine.JointDef

func (j *joint) uses(slot int32) bool { return j.A == slot || j.B == slot }

// AddJoint joins two bodies, at least one of them dynamic.
func (w *World) AddJoint(def JointDef) (JointID, error) {
	if w.backend == nil {
		return 0, ErrClosed
	}
	j, err := w.newJoint(def)
	if err == nil {
		err = w.backend.AddJoint(w.joints.next(), (*engine.JointDef)(j))
	}
	if err != nil {
		return 0, fmt.Errorf("add joint: %w", err)
	}
	return JointID(w.joints.put(j)), nil
}

func (w *World) newJoint(def JointDef) (*joint, error) {
	if err := cmp.Or(w.checkJoinable(def.A, def.B),
		checkVector("Anchor", def.Anchor, maxDistance), checkVector("FarAnchor", def.FarAnchor, maxDistance)); err != nil {
		return nil, err
	}
	near := Pose{Position: def.Anchor, Rotation: mgl64.QuatIdent()}
	if def.Kind == JointHinge || def.Kind == JointSlider || def.Kind == JointBall && def.Limits != nil {
		axis, err := unitVector("Axis", def.Axis)
		if err != nil {
			return nil, err
		}
		near.Rotation = turnRightTo(axis)
	}
	j := &joint{
		A: def.A.slot(), B: engine.None, Kind: engine.JointKind(def.Kind), Motor: engine.Motor(def.Motor),
		FrameA: w.frameOn(def.A, near), Collide: flag(def.Collide, uint16(1)),
	}
	far := near
	if def.Kind == JointDistance {
		far.Position = def.FarAnchor
		length := def.FarAnchor.Sub(def.Anchor).Len()
		def.Limits = cmp.Or(def.Limits, &Limits{length, length})
	}
	j.FrameB = engine.Pose(far)
	if def.B != 0 {
		j.B, j.FrameB = def.B.slot(), w.frameOn(def.B, far)
	}
	if def.Limits != nil {
		j.Limited, j.Min, j.Max = 1, def.Limits.Min, def.Limits.Max
	}
	return j, j.check()
}

// turnRightTo is exact even where axis is nearly opposite to Right.
func turnRightTo(axis mgl64.Vec3) mgl64.Quat {
	yaw := mgl64.QuatRotate(math.Atan2(-axis[2], axis[0]), Up)
	return yaw.Mul(mgl64.QuatRotate(math.Atan2(axis[1], math.Hypot(axis[0], axis[2])), mgl64.Vec3{0, 0, 1}))
}

func (w *World) frameOn(id BodyID, frame Pose) engine.Pose {
	return engine.Pose(State(w.motion[id.slot()].State).Pose().Local(frame))
}

func (w *World) checkJoinable(a, b BodyID) error {
	switch {
	case w.body(a) == nil:
		return fmt.Errorf("end A: %w", w.stale(a))
	case b != 0 && w.body(b) == nil:
		return fmt.Errorf("end B: %w", w.stale(b))
	case a == b:
		return errors.New("A and B are the same body") //nolint:staticcheck // names the fields
	case w.body(a).def.Motion != MotionDynamic && (b == 0 || w.body(b).def.Motion != MotionDynamic):
		return errors.New("neither A nor B is dynamic")
	}
	return nil
}

func (j *joint) check() error {
	if err := j.checkMotor(); err != nil {
		return err
	}
	switch {
	case j.Kind > engine.Distance:
		return fmt.Errorf("there is no Kind %d", j.Kind)
	case j.Limited == 0:
		return nil
	case j.Kind == engine.Fixed:
		return errors.New("a fixed joint has no Limits")
	case j.Kind == engine.Ball:
		return cmp.Or(checkRange("a ball joint's Limits.Min", j.Min, 0, 0), checkRange("Limits.Max", j.Max, 0, math.Pi))
	case j.Kind == engine.Distance:
		return cmp.Or(checkSize("the greatest length", j.Max), checkRange("Limits.Min", j.Min, 0, j.Max))
	}
	reach := maxSize
	if j.Kind == engine.Hinge {
		reach = math.Pi
	}
	return cmp.Or(checkRange("Limits.Min", j.Min, -reach, reach), checkRange("Limits.Max", j.Max, j.Min, reach))
}

func (j *joint) checkMotor() error {
	if j.Motor != (engine.Motor{}) && j.Kind != engine.Hinge && j.Kind != engine.Slider {
		return errors.New("only a hinge or a slider has a Motor")
	}
	return cmp.Or(checkRange("Motor.Speed", j.Motor.Speed, -maxSpeed, maxSpeed),
		checkRange("Motor.MaxForce", j.Motor.MaxForce, 0, maxLoad))
}

// SetMotor changes a hinge's or slider's motor.
func (w *World) SetMotor(id JointID, motor Motor) error {
	old := w.joints.get(uint64(id))
	if old == nil {
		return w.stale(id)
	}
	changed := *old
	changed.Motor = engine.Motor(motor)
	if err := changed.checkMotor(); err != nil {
		return fmt.Errorf("set the motor of %v: %w", id, err)
	}
	w.backend.SetMotor(slotOf(uint64(id)), changed.Motor)
	w.joints.entries[slotOf(uint64(id))].value = &changed
	return nil
}

// RemoveJoint frees the joint's bodies.
func (w *World) RemoveJoint(id JointID) error {
	if w.joints.get(uint64(id)) == nil {
		return w.stale(id)
	}
	w.removeJoint(slotOf(uint64(id)))
	return nil
}

func (w *World) removeJoint(slot int32) {
	w.backend.RemoveJoint(slot)
	w.joints.free(slot)
}

// Joints visits the live joints in a fixed order. Read-only.
func (w *World) Joints() iter.Seq[JointID] {
	return func(yield func(JointID) bool) { handles(&w.joints, yield) }
}
