package scenes

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/internal/suggest"
	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/internal/channel"
	"github.com/hoverkit/hoverkit/scenes/internal/load"
)

// Body is a named body or craft of one Run, and shares its goroutine. Its methods
// that change a craft are recorded, unlike those of the [hoverdrive.Craft] itself.
type Body struct {
	run     *Run
	plan    *load.Body // of a spawned craft, its original's
	name    string
	id      physics.BodyID
	driver  *driver          // nil with no script or autopilot
	subject *channel.Subject // nil until it is measured
}

// Name is unique in the run.
func (b *Body) Name() string { return b.name }

// ID is the body's handle in the run's world.
func (b *Body) ID() physics.BodyID { return b.id }

// Craft is nil for a plain body, and for a craft that has been removed.
func (b *Body) Craft() *hoverdrive.Craft { return b.run.sim.CraftOf(b.id) }

// Color is "#rrggbb", or empty if the scene gives none.
func (b *Body) Color() string { return b.plan.Spec.Color }

// Model is a craft's picture, in its shape's frame, or nil if the scene gives none.
func (b *Body) Model() *mesh.Model {
	if b.plan.Craft == nil {
		return nil
	}
	return b.plan.Craft.Model
}

// Track is the centre line of a body with a track shape, in the shape's frame, or else nil.
func (b *Body) Track() *mesh.Track { return b.plan.Track }

// StartState is where the scene starts the body, or the original of a spawned
// craft: the place to respawn. If that is in a carrier, it is where the carrier is now.
func (b *Body) StartState() physics.State { return b.run.stateAt(&b.plan.Start, b.plan) }

func (r *Run) stateAt(place *load.Placement, of *load.Body) physics.State {
	if place.In == nil {
		return place.State
	}
	carrier, err := r.World().State(r.idOf(place.In))
	if err != nil { // it has been removed
		carrier = place.In.Def.State
	}
	return place.InWorld(of, carrier)
}

func (b *Body) status() pilot.Status {
	if d := b.driver; d != nil && d.autopilot != nil {
		return d.autopilot.Status()
	}
	return pilot.Status{}
}

// cast is a run's bodies. Its slices are only appended to, or replaced, so that a
// snapshot can share them.
type cast struct {
	scripted []*Body // the scene's own, by their Index, even if removed
	bodies   []*Body
	byName   map[string]*Body
	byID     map[physics.BodyID]*Body
	piloted  []*Body // those that have an autopilot
	moved    []*Body // those with a force or moves
}

func newCast(size int) cast {
	return cast{byName: make(map[string]*Body, size), byID: make(map[physics.BodyID]*Body, size)}
}

func (c *cast) enlist(b *Body) {
	c.bodies = append(c.bodies, b)
	c.byName[b.name], c.byID[b.id] = b, b
	if len(b.plan.Moves) > 0 || b.plan.Spec.Force != (mgl64.Vec3{}) {
		c.moved = append(c.moved, b)
	}
}

func (c *cast) dismiss(b *Body) {
	is := func(other *Body) bool { return other == b }
	c.bodies = slices.DeleteFunc(slices.Clone(c.bodies), is)
	c.piloted = slices.DeleteFunc(slices.Clone(c.piloted), is)
	c.moved = slices.DeleteFunc(slices.Clone(c.moved), is)
	delete(c.byName, b.name)
	delete(c.byID, b.id)
}

func (c *cast) clone() cast {
	return cast{
		scripted: c.scripted, bodies: slices.Clip(c.bodies), piloted: slices.Clip(c.piloted), moved: slices.Clip(c.moved),
		byName: maps.Clone(c.byName), byID: maps.Clone(c.byID),
	}
}

// Bodies lists the scene's bodies, then its crafts, then those spawned since. The
// caller owns the slice.
func (r *Run) Bodies() []*Body { return slices.Clone(r.bodies) }

// Crafts is [Run.Bodies] less the plain ones.
func (r *Run) Crafts() []*Body {
	return slices.DeleteFunc(r.Bodies(), func(b *Body) bool { return b.plan.Craft == nil })
}

// Body finds a body or craft by name.
func (r *Run) Body(name string) (*Body, error) {
	if b := r.byName[name]; b != nil {
		return b, nil
	}
	return nil, fmt.Errorf("no body or craft is named %.60q; %s", name, suggest.Remedy(name, slices.Sorted(maps.Keys(r.byName))))
}

// NameOf names the body that has a handle, or is empty if the run has no such body.
func (r *Run) NameOf(id physics.BodyID) string {
	if b := r.byID[id]; b != nil {
		return b.name
	}
	return ""
}
