// Package audit counts collision faults: tunnels and snags.
//
// It works from shapes, poses and the world's list of contacts, with geometry of
// its own. It asks an engine nothing, so an engine cannot hide a fault from it by
// making the same mistake twice. docs/probe.md defines both faults.
package audit

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// Kind is a kind of fault.
type Kind string

// The kinds of fault.
const (
	Tunnel Kind = "tunnel" // a body's centre crossed a solid surface
	Snag   Kind = "snag"   // a contact pushed along a normal that the surface does not have
)

// Fault is one tunnel or snag.
type Fault struct {
	Kind          Kind
	Body, Against physics.BodyID
	Point, Normal mgl64.Vec3 // in the world; a tunnel has no Normal
}

// Counts are the faults of one body so far.
type Counts struct{ Tunnels, Snags int64 }

// Meter measures the steps of one world, for one goroutine at a time. It keeps
// only caches between steps: the caller's Counts are all that a snapshot needs.
type Meter struct {
	world    *physics.World
	watched  map[physics.BodyID]bool
	exempt   map[[2]physics.BodyID]bool
	bodies   []body // by Index
	surfaces map[physics.Shape]*surface
	faults   []Fault

	fractions []float64 // scratch
	near      []facet
	part      []triangle
}

// NewMeter watches no body until it is told to.
func NewMeter(world *physics.World) *Meter {
	return &Meter{
		world: world, watched: map[physics.BodyID]bool{}, exempt: map[[2]physics.BodyID]bool{},
		surfaces: map[physics.Shape]*surface{},
	}
}

// Watch reports the faults of a body from now on.
func (m *Meter) Watch(id physics.BodyID) { m.watched[id] = true }

// Forget undoes Watch.
func (m *Meter) Forget(id physics.BodyID) { delete(m.watched, id) }

// Exempt names two bodies that a joint lets pass through each other.
func (m *Meter) Exempt(a, b physics.BodyID) { m.exempt[[2]physics.BodyID{min(a, b), max(a, b)}] = true }

// Before notes where the bodies are. Call it just before a step, after any
// teleport, which would otherwise look like motion.
func (m *Meter) Before() {
	for i := range m.bodies {
		m.bodies[i].live = false
	}
	for id := range m.world.Bodies() {
		for id.Index() >= len(m.bodies) {
			m.bodies = append(m.bodies, body{})
		}
		m.bodies[id.Index()].begin(m.world, id)
	}
}

// After gives the watched bodies' faults in the step since Before, in a fixed
// order. The meter owns the slice until it is called again.
func (m *Meter) After() []Fault {
	m.faults = m.faults[:0]
	for i := range m.bodies {
		m.bodies[i].end(m.world)
	}
	for i := range m.bodies {
		if mover := &m.bodies[i]; mover.live && m.watched[mover.id] {
			m.findTunnels(mover)
		}
	}
	for _, contact := range m.world.Contacts() {
		m.findSnag(contact)
	}
	return m.faults
}

// Add counts a fault.
func (c *Counts) Add(fault Fault) {
	if fault.Kind == Tunnel {
		c.Tunnels++
	} else {
		c.Snags++
	}
}

// find is nil for a body that was not there for the whole step.
func (m *Meter) find(id physics.BodyID) *body {
	if i := id.Index(); i < len(m.bodies) && m.bodies[i].live && m.bodies[i].id == id {
		return &m.bodies[i]
	}
	return nil
}

func (m *Meter) collide(a, b *body) bool {
	return a != b && a.live && b.live && a.tangible && b.tangible && (a.dynamic || b.dynamic) &&
		a.layers&b.ignores == 0 && b.layers&a.ignores == 0 &&
		(len(m.exempt) == 0 || !m.exempt[[2]physics.BodyID{min(a.id, b.id), max(a.id, b.id)}])
}

func (m *Meter) surfaceOf(b *body) *surface {
	if m.surfaces[b.shape] == nil {
		m.surfaces[b.shape] = newSurface(b.shape)
	}
	return m.surfaces[b.shape]
}
