package conformance

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

const gravity = 9.81

// world ends the trial on any error, so that cases read as physics.
type world struct {
	*physics.World
	dt float64
}

func (t *trial) open(def physics.WorldDef, rate float64) *world {
	w := must(physics.NewWorld(t.Engine, def))
	t.worlds = append(t.worlds, w)
	return &world{World: w, dt: 1 / rate}
}

// space has no gravity, and any rate that the drive supports.
func (t *trial) space() *world {
	return t.open(physics.WorldDef{Threads: 1}, t.rate(30, 60, 90, 144, 240, 480))
}

// earth has gravity, and a rate at which things can rest.
func (t *trial) earth() *world { return t.under(vec{0, -gravity, 0}) }

func (t *trial) under(pull vec) *world {
	return t.open(physics.WorldDef{Gravity: pull, Threads: 1}, t.rate(60, 100, 144, 240))
}

func (t *trial) rate(choices ...float64) float64 {
	rate := oneOf(t, choices...)
	t.notef("%g Hz", rate)
	return rate
}

func (w *world) add(def physics.BodyDef) physics.BodyID { return must(w.AddBody(def)) }

func (w *world) state(id physics.BodyID) physics.State { return must(w.State(id)) }

func (w *world) asleep(id physics.BodyID) bool { return must(w.Asleep(id)) }

func (w *world) step() { succeed(w.Step(w.dt)) }

// run steps for about so many seconds, calls each watcher after each step, and
// returns the exact time.
func (w *world) run(seconds float64, watchers ...func()) float64 {
	steps := math.Ceil(seconds / w.dt)
	for range int(steps) {
		w.step()
		for _, watch := range watchers {
			watch()
		}
	}
	return steps * w.dt
}

// push is run with a steady force and torque on one body.
func (w *world) push(id physics.BodyID, force, torque vec, seconds float64, watchers ...func()) (elapsed float64) {
	for elapsed < seconds {
		succeed(w.ApplyForce(id, force, torque))
		elapsed += w.run(w.dt, watchers...)
	}
	return elapsed
}

func (w *world) centre(id physics.BodyID) vec {
	return w.state(id).Pose().Transform(must(w.MassProperties(id)).CenterOfMass)
}

func (w *world) momentum(ids ...physics.BodyID) (total vec) {
	for _, id := range ids {
		total = total.Add(w.state(id).Velocity.Mul(must(w.MassProperties(id)).Mass))
	}
	return total
}

// spinMomentum is the angular momentum about the body's own centre of mass.
func (w *world) spinMomentum(id physics.BodyID) vec {
	s := w.state(id)
	return s.Rotation.Rotate(must(w.MassProperties(id)).Inertia.Mul3x1(s.Rotation.Conjugate().Rotate(s.Spin)))
}

// energy is kinetic.
func (w *world) energy(ids ...physics.BodyID) (total float64) {
	for _, id := range ids {
		s := w.state(id)
		total += (s.Velocity.Dot(w.momentum(id)) + s.Spin.Dot(w.spinMomentum(id))) / 2
	}
	return total
}

func (w *world) solid(id physics.BodyID) solid {
	def := must(w.BodyDef(id))
	return solidOf(def.Shape, def.Pose())
}

func (w *world) ray(origin, direction vec, length float64) physics.Hit {
	return must(w.CastRay(physics.Ray{Origin: origin, Direction: direction, Length: length}, physics.Filter{}))
}

func placed(def physics.BodyDef, pose physics.Pose) physics.BodyDef {
	def.Position, def.Rotation = pose.Position, pose.Rotation
	return def
}

func moving(def physics.BodyDef, velocity vec) physics.BodyDef {
	def.Velocity = velocity
	return def
}

func made(def physics.BodyDef, friction, restitution float64) physics.BodyDef {
	def.Friction, def.Restitution = friction, restitution
	return def
}

func cube(side float64) physics.Box { return physics.Box{Size: vec{side, side, side}} }

func at(position vec) physics.Pose {
	return physics.Pose{Position: position, Rotation: mgl64.QuatIdent()}
}

func flatFloor() physics.BodyDef { return physics.Static(physics.Plane{Normal: physics.Up}) }
