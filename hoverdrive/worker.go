package hoverdrive

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// thrustStep is how far a point's thrust moves before it is reported again.
const thrustStep = 0.05

// worker senses, decides and acts for some crafts.
type worker struct {
	sim        *Sim
	crafts     []*Craft
	background func() // made once, since a go statement with arguments allocates
	substep

	batch     physics.RayBatch
	stale     bool // the batch is for other crafts
	fan       []physics.Ray
	footing   footing
	reactions []reaction
	err       error
}

// reaction is what a craft does to a dynamic body under it.
type reaction struct {
	body         physics.BodyID
	force, point mgl64.Vec3
}

// rayKey is what a craft's rays were made from. They last until it changes.
type rayKey struct {
	tuning  *tuning
	height  float64
	terrain bool
}

func (d *Drive) rayKey() rayKey { return rayKey{d.tuning, d.state.TargetHeight, d.followsTerrain()} }

func (w *worker) run() {
	w.events, w.reactions, w.footing.static = w.events[:0], w.reactions[:0], 0
	if w.raysChanged() {
		w.aimRays()
	}
	hits, err := w.sim.world.CastRays(&w.batch)
	for i := 0; err == nil && i < len(w.crafts); i++ {
		c := w.crafts[i]
		count, first := c.drive.rayCount(), len(w.events)
		err = w.drive(c, hits[:count])
		hits = hits[count:]
		for i := first; i < len(w.events); i++ {
			w.events[i].Tick, w.events[i].Body = w.sim.tick, c.body
		}
	}
	w.err = err
}

func (w *worker) raysChanged() bool {
	for _, c := range w.crafts {
		// The ray toward the terrain turns against the craft, so it is aimed every time.
		if c.cast.terrain || c.cast != c.drive.rayKey() {
			return true
		}
	}
	return w.stale
}

func (w *worker) aimRays() {
	w.batch.Reset()
	for _, c := range w.crafts {
		d, t := &c.drive, c.drive.tuning
		w.fan = w.fan[:0]
		for i := range t.points {
			w.fan = append(w.fan, d.pointRay(i))
		}
		for i := range t.legs {
			w.fan = append(w.fan, d.legRay(i))
		}
		w.batch.Add(c.body, t.filter, w.fan[:len(t.points)]...)
		if len(t.legs) > 0 {
			w.batch.Add(c.body, physics.Filter{}, w.fan[len(t.points):]...)
		}
		if d.followsTerrain() {
			state := c.State()
			gravity := w.sim.baseGravity(w.sim.zoneHolding(c.body), centerOf(&state, t.hull.CenterOfMass))
			w.batch.Add(c.body, t.filter, d.groundRay(state.Rotation, gravity))
		}
		c.cast = d.rayKey()
	}
	w.stale = false
}

// drive runs one craft's substep.
func (w *worker) drive(c *Craft, hits []physics.Hit) error {
	s, d := w.sim, &c.drive
	state, err := s.world.State(c.body)
	if err != nil {
		return err
	}
	center := state.Position
	if d.tuning.center != (vec{}) {
		center = centerOf(&state, d.tuning.hull.CenterOfMass)
	}
	around := Surroundings{Gravity: s.world.GravityAt(center), AirDensity: s.def.AirDensity, Under: w.footing.find(s.world, c.body, hits)}
	if len(s.occupants) > 0 {
		if o := &s.occupants[c.body.Index()]; s.volumes.visit(o, &c.nearby, &center, &w.events) || o.zone != 0 {
			return w.driveOccupant(c, o, &state, hits, &around)
		}
	}
	w.begin(&state, &around)
	d.step(&w.substep, hits)
	w.report(c, hits, nil)
	vecOf(&state.Velocity).Plus(s.dt, vecOf(&around.Gravity)).Store(&c.freeFall)
	return s.world.ApplyForce(c.body, w.force(d).Array(), w.torque(d).Array())
}

// driveOccupant is the rest of drive for a craft in a zone or a volume. In a zone the
// drive runs in the carrier's frame, and so knows nothing of the carrier's motion.
func (w *worker) driveOccupant(c *Craft, o *occupant, state *physics.State, hits []physics.Hit, around *Surroundings) error {
	s, d := w.sim, &c.drive
	ride := s.ride(o, state, &d.tuning.hull.MassProperties)
	z, firstEvent := ride.zone, len(w.events)
	around.Gravity, around.Push = ride.gravity, ride.push
	if z != nil {
		if around.Under == nil {
			around.Under = w.footing.describe(s.world, c.body, hits)
		}
		z.localise(around, hits, w.footing.dynamic)
	}
	w.begin(&ride.local, around)
	d.step(&w.substep, hits)
	w.report(c, hits, z)
	if z != nil {
		for i := firstEvent; i < len(w.events); i++ {
			if event := &w.events[i]; event.Kind == EventLandingImpact {
				event.Position = z.frame.Pose().Transform(event.Position)
			}
		}
	}
	c.freeFall = ride.freeFall
	return ride.apply(s.world, c.body, w.force(d).Array(), w.torque(d).Array())
}

// report notes the reactions and the change of thrust of the substep just decided.
func (w *worker) report(c *Craft, hits []physics.Hit, z *zone) {
	d := &c.drive
	for i := range min(len(w.under), len(d.probes)) {
		if w.footing.dynamic[i] {
			force := d.reaction(&w.substep, i).Array()
			if z != nil {
				force = z.frame.Rotation.Rotate(force)
			}
			w.reactions = append(w.reactions, reaction{hits[i].Body, force, hits[i].Point})
		}
	}
	points := d.probes[:len(d.tuning.points)]
	for i := range points {
		if math.Abs(points[i].thrust-points[i].reported) >= thrustStep {
			w.reportThrust(points)
			return
		}
	}
}

func (w *worker) reportThrust(points []probe) {
	for i := range points {
		points[i].reported = points[i].thrust
	}
	w.emit(Event{Kind: EventThrustChanged, Value: meanThrust(points)})
}
