package scenes

import (
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/internal/load"
)

// addMover registers the controller that applies every force and move. The tick and
// the bodies' velocities are all the state that it needs.
func (r *Run) addMover() {
	if r.moved == nil {
		return
	}
	r.sim.AddController(hoverdrive.ControllerFunc(func(*hoverdrive.Sim) error {
		for _, b := range r.moved {
			if err := r.move(b); err != nil {
				return &physics.RunawayError{Body: b.id, Cause: err}
			}
		}
		return nil
	}))
}

func (r *Run) move(b *Body) error {
	world, tick, moves := r.World(), r.Tick(), b.plan.Moves
	if !world.HasBody(b.id) {
		return nil
	}
	if len(moves) == 0 {
		return world.ApplyForce(b.id, b.plan.Spec.Force, mgl64.Vec3{})
	}
	begun := sort.Search(len(moves), func(i int) bool { return moves[i].Tick > tick })
	if begun == 0 {
		return nil
	}
	return r.obey(b, &moves[begun-1])
}

func (r *Run) obey(b *Body, move *load.Move) error {
	state, err := r.World().State(b.id)
	if err != nil {
		return err
	}
	if move.Tick == r.Tick() && move.Velocity != nil {
		state.Velocity = *move.Velocity
	}
	if move.Tick == r.Tick() && move.Spin != nil {
		state.Spin = *move.Spin
	}
	return r.World().SetVelocity(b.id, state.Velocity.Add(move.Acceleration.Mul(1/r.plan.Rate)), state.Spin)
}
