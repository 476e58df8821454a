package main

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

type vec = mgl64.Vec3

const (
	gravity = 9.81
	dt      = 1.0 / 120
)

var (
	earth = vec{0, -gravity, 0}
	space = vec{}
)

// lab is one experiment's world. It keeps the first error and then does nothing,
// so that experiments need not check.
type lab struct {
	engine physics.Engine
	world  *physics.World
	random *rand.Rand
	err    error
}

func (e experiment) run(engine physics.Engine) (float64, error) {
	l := &lab{engine: engine, random: rand.New(rand.NewPCG(1, 2))}
	value := e.measure(l)
	l.world.Close()
	return value, l.err
}

// open replaces the world with an empty one.
func (l *lab) open(pull vec) { l.openWith(physics.WorldDef{Gravity: pull, Threads: 1}) }

func (l *lab) openWith(def physics.WorldDef) {
	l.world.Close()
	l.try(func() (err error) { l.world, err = physics.NewWorld(l.engine, def); return err })
}

func (l *lab) try(work func() error) {
	if l.err == nil {
		l.err = work()
	}
}

func (l *lab) add(def physics.BodyDef) (id physics.BodyID) {
	l.try(func() (err error) { id, err = l.world.AddBody(def); return err })
	return id
}

func (l *lab) state(id physics.BodyID) (state physics.State) {
	l.try(func() (err error) { state, err = l.world.State(id); return err })
	return state
}

func (l *lab) run(seconds float64) { l.greatest(seconds, func() float64 { return 0 }) }

// greatest steps, and gives the most that a value was after any step.
func (l *lab) greatest(seconds float64, value func() float64) float64 {
	most := math.Inf(-1)
	for range int(math.Round(seconds / dt)) {
		l.try(func() error { return l.world.Step(dt) })
		most = max(most, value())
	}
	return most
}

func (l *lab) anyRotation() mgl64.Quat {
	normal := l.random.NormFloat64
	return mgl64.Quat{W: normal(), V: vec{normal(), normal(), normal()}}.Normalize()
}

// sheet is a flat, square mesh of 2 m cells.
func (l *lab) sheet(cells uint32) (mesh *physics.Mesh) {
	var def physics.MeshDef
	side := cells + 1
	for i := range side * side {
		column, row := i%side, i/side
		def.Vertices = append(def.Vertices, vec{2*float64(column) - float64(cells), 0, 2*float64(row) - float64(cells)})
		if column < cells && row < cells {
			def.Triangles = append(def.Triangles, [3]uint32{i, i + side, i + side + 1}, [3]uint32{i, i + side + 1, i + 1})
		}
	}
	l.try(func() (err error) { mesh, err = physics.NewMesh(def); return err })
	return mesh
}

func box(x, y, z float64) physics.Box { return physics.Box{Size: vec{x, y, z}} }

func floor() physics.BodyDef { return physics.Static(physics.Plane{Normal: physics.Up}) }

// thrown describes a body of 1 kg.
func thrown(shape physics.Shape, position, velocity vec) physics.BodyDef {
	def := physics.Dynamic(shape, 1).At(position)
	def.Velocity = velocity
	return def
}

func made(def physics.BodyDef, friction, restitution float64) physics.BodyDef {
	def.Friction, def.Restitution = friction, restitution
	return def
}
