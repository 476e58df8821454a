package view

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/internal/steer"
	"github.com/hoverkit/hoverkit/hoverdrive/internal/vec"
	"github.com/hoverkit/hoverkit/physics"
)

// Aim is the director for mouse flight: it turns a wanted direction into turn and
// pitch inputs. In a zone the direction turns with the carrier, and a reset points it
// along the nose again. It starts released.
//
// The direction is the player's, like a hand on a stick, so no rollback takes it back:
// what a recording or a server needs is the Input that comes out.
type Aim struct {
	picture   *Picture
	craft     *hoverdrive.Craft
	engaged   bool
	applied   bool       // Control has set the craft's input since the aim was engaged
	way       mgl64.Vec3 // the wanted direction, in the world
	shown     path       // of a frame whose -Z is that direction
	levelling float64    // its own last Roll, which is not the player's
	cutAt     uint64     // the craft's, at the last substep
}

// NewAim makes a director for a craft. To let it steer before each substep, add
// hoverdrive.ControllerFunc(aim.Control) to the Sim; or pass inputs through Steer.
func (p *Picture) NewAim(craft *hoverdrive.Craft) (*Aim, error) {
	if !craft.Exists() || p.sim.CraftOf(craft.Body()) != craft {
		return nil, errors.New("new aim: the craft is not in the picture's Sim")
	}
	if p.find(craft.Body()) == nil {
		p.visit(craft.Body(), restart)
	}
	a := &Aim{picture: p, craft: craft}
	a.record()
	p.aims = append(p.aims, a)
	return a, nil
}

// Close releases the aim for good.
func (a *Aim) Close() {
	a.Release()
	a.picture.aims = slices.DeleteFunc(a.picture.aims, func(other *Aim) bool { return other == a })
}

// Point engages the aim on a direction of the world. A zero or NaN one is ignored.
func (a *Aim) Point(direction mgl64.Vec3) {
	a.way, a.engaged = vec.UnitOr(direction, a.way), true
}

// Swing engages the aim and moves it, in radians, to the right and up as the craft's
// pilot sees them. Give it the mouse's movement.
func (a *Aim) Swing(right, up float64) {
	roof := a.craft.State().Rotation.Rotate(physics.Up)
	// Turning about the sky keeps the horizon where it is, but for a craft far from upright.
	if sky := vec.UnitOr(a.picture.sim.GravityOn(a.craft.Body()).Mul(-1), roof); sky.Dot(roof) > 0.5 {
		roof = sky
	}
	raised := vec.Facing(a.way, roof).Rotate(mgl64.QuatRotate(up, physics.Right).Rotate(physics.Forward))
	a.Point(mgl64.QuatRotate(-right, roof).Rotate(raised))
}

// Release hands turn and pitch back, and lets the direction follow the nose. It
// changes the craft's input only to undo what Control set.
func (a *Aim) Release() {
	if a.engaged = false; a.applied {
		input := a.craft.Input()
		input.Turn, input.Pitch, a.applied = 0, 0, false
		if input.Roll == a.levelling {
			input.Roll = 0
		}
		a.craft.SetInput(input)
	}
}

// Engaged reports whether the aim is steering.
func (a *Aim) Engaged() bool { return a.engaged }

// Direction is where to draw the reticle: a unit vector in the world.
func (a *Aim) Direction(fraction float64) mgl64.Vec3 {
	return a.picture.along(&a.shown, fraction, 0).Rotation.Rotate(physics.Forward)
}

// Steer returns the input with the Turn, and in flight the Pitch, that bring the nose
// to the direction without overshoot. With no Roll, it levels the wings too. A released
// aim changes nothing.
func (a *Aim) Steer(input hoverdrive.Input) hoverdrive.Input {
	if !a.engaged || !a.craft.Exists() {
		return input
	}
	sim, body, settings := a.picture.sim, a.craft.State(), a.craft.SharedSettings()
	if _, carrier := sim.ZoneOf(a.craft.Body()); carrier != 0 {
		frame, _ := sim.FrameOf(carrier)
		body.Spin = body.Spin.Sub(frame.Spin)
	}
	back := body.Rotation.Conjugate()
	way, spin := back.Rotate(a.way), back.Rotate(body.Spin)
	yaw := steer.Axis{Rate: settings.TurnRate, Response: settings.TurnResponse}
	input.Turn = yaw.Input(math.Atan2(way.X(), -way.Z()), 0, -spin.Y())
	if a.craft.Mode() != hoverdrive.ModeFlight {
		return input
	}
	pitch := steer.Axis{Rate: settings.Flight.PitchRate, Response: settings.TurnResponse}
	input.Pitch = pitch.Input(math.Atan2(way.Y(), math.Hypot(way.X(), way.Z())), 0, spin.X())
	if input.Roll == 0 || input.Roll == a.levelling {
		// Auto-level waits while there is pitch input, so the wings are levelled here.
		sky := back.Rotate(vec.UnitOr(sim.GravityOn(a.craft.Body()).Mul(-1), mgl64.Vec3{}))
		roll := steer.Axis{Rate: settings.Flight.RollRate, Response: settings.TurnResponse}
		horizon := min(3*math.Hypot(sky.X(), sky.Y()), 1) // which is lost straight up or down
		input.Roll = roll.Input(math.Atan2(sky.X(), sky.Y())*horizon/2, 0, -spin.Z())
		a.levelling = input.Roll
	}
	return input
}

// Control steers the craft. It is a [hoverdrive.ControllerFunc]. It rests during
// [Picture.Correct], so that a replay keeps the inputs that it is given.
func (a *Aim) Control(*hoverdrive.Sim) error {
	if a.engaged && !a.picture.correcting {
		a.craft.SetInput(a.Steer(a.craft.Input()))
		a.applied = true
	}
	return nil
}

func (a *Aim) record() {
	t := a.picture.find(a.craft.Body())
	if t == nil || !a.craft.Exists() {
		return
	}
	jumped, frame := t.cutAt != a.cutAt, a.picture.frame(t.carrier)
	if a.way = frame.truth.Rotation.Mul(frame.before.Rotation.Conjugate()).Rotate(a.way); jumped || !a.engaged {
		a.way = t.to.Rotation.Rotate(physics.Forward)
	}
	a.way = a.way.Normalize()
	facing := physics.Pose{Rotation: vec.Facing(a.way, t.to.Rotation.Rotate(physics.Up))}
	if a.shown.extend(facing); jumped {
		a.shown.cut(facing)
	}
	a.shown.carrier, a.cutAt = t.carrier, t.cutAt
}
