package hoverdrive

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

const (
	// thrustStep is how far a point's thrust moves before it is reported again.
	thrustStep = 0.05
	// blockSize is how many crafts are read, driven and pushed together. A short loop over
	// a block waits for all its memory at once, where the long force law would wait for
	// each craft's in turn.
	blockSize = 16
)

// worker senses, decides and acts for some crafts.
type worker struct {
	sim        *Sim
	crafts     []*Craft
	background func() // made once, since a go statement with arguments allocates
	substep

	batch     physics.RayBatch
	stale     bool // the batch must be aimed again
	fan       []physics.Ray
	block     [blockSize]turn
	footing   footing
	reactions []reaction
	err       error
}

// turn is what passes between the world and one craft's drive.
type turn struct {
	state         physics.State
	center        mgl64.Vec3
	around        Surroundings
	force, torque mgl64.Vec3
}

// reaction is what a craft does to a dynamic body under it.
type reaction struct {
	body         physics.BodyID
	force, point mgl64.Vec3
}

func (w *worker) run() {
	w.events, w.reactions, w.footing.static = w.events[:0], w.reactions[:0], 0
	if w.stale {
		w.aimRays()
	}
	hits, err := w.sim.world.CastRays(&w.batch)
	for crafts := w.crafts; err == nil && len(crafts) > 0; {
		block := crafts[:min(blockSize, len(crafts))]
		w.read(block)
		hits = w.decide(block, hits)
		crafts, err = crafts[len(block):], w.act(block)
	}
	w.err = err
}

func (w *worker) read(block []*Craft) {
	world := w.sim.world
	for i, c := range block {
		w.block[i].state, _ = world.State(c.body) // removed bodies were dropped
	}
	for i, c := range block {
		t := &w.block[i]
		if t.center = t.state.Position; c.drive.tuning.center != (vec{}) {
			t.center = centerOf(&t.state, c.drive.tuning.chassis.CenterOfMass)
		}
		t.around.Gravity = world.GravityAt(t.center)
	}
}

// decide drives a block of crafts, and returns the hits that are left.
func (w *worker) decide(block []*Craft, hits []physics.Hit) []physics.Hit {
	for i, c := range block {
		count, first, height := c.drive.rayCount(), len(w.events), c.drive.state.TargetHeight
		w.drive(c, &w.block[i], hits[:count])
		hits = hits[count:]
		for i := first; i < len(w.events); i++ {
			w.events[i].Tick, w.events[i].Body = w.sim.tick, c.body
		}
		// The ray toward the terrain turns against the craft, so it is aimed every time.
		w.stale = w.stale || height != c.drive.state.TargetHeight || c.drive.followsTerrain()
	}
	return hits
}

func (w *worker) act(block []*Craft) error {
	for i, c := range block {
		if err := w.sim.world.ApplyForce(c.body, w.block[i].force, w.block[i].torque); err != nil {
			return err
		}
	}
	return nil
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
			gravity := w.sim.baseGravity(w.sim.zoneHolding(c.body), centerOf(&state, t.chassis.CenterOfMass))
			w.batch.Add(c.body, t.filter, d.groundRay(state.Rotation, gravity))
		}
	}
	w.stale = false
}

// drive runs one craft's substep. In a zone the drive runs in the carrier's frame, and so
// knows nothing of the carrier's motion.
func (w *worker) drive(c *Craft, t *turn, hits []physics.Hit) {
	s, d, around := w.sim, &c.drive, &t.around
	around.Push, around.AirDensity, around.InZone = mgl64.Vec3{}, s.def.AirDensity, false
	around.Under = w.footing.find(s.world, c.body, hits)

	in := noInfluence
	inVolume := len(s.occupants) > 0 && s.visitVolumes(c, vecOf(&t.center), &in, &w.events)
	if s.anyInZone {
		if z := s.zoneHolding(c.body); z != nil {
			w.driveInZone(c, t, z, hits, &in)
			return
		}
	}
	var extra vec // beyond the gravity that the world applies
	if inVolume {
		plain := vecOf(&around.Gravity)
		gravity, push := in.on(plain)
		gravity.Store(&around.Gravity)
		push.Store(&around.Push)
		extra = gravity.Sub(plain).Add(push).Plus(s.def.Rate, in.kick)
	}
	w.begin(&t.state, around)
	d.step(&w.substep, hits)
	w.report(c, hits, nil)
	vecOf(&t.state.Velocity).Plus(s.dt, vecOf(&around.Gravity)).Store(&c.freeFall)
	w.force(d).Plus(d.tuning.chassis.Mass, extra).Store(&t.force)
	w.torque(d).Store(&t.torque)
}

func (w *worker) driveInZone(c *Craft, t *turn, z *zone, hits []physics.Hit, in *influence) {
	s, d, around := w.sim, &c.drive, &t.around
	ride := s.ride(s.occupant(c.body), z, in, &t.state, &d.tuning.chassis.MassProperties)
	around.Gravity, around.Push = ride.gravity, ride.push
	if around.Under == nil {
		around.Under = w.footing.describe(s.world, c.body, hits)
	}
	z.localise(around, hits, w.footing.dynamic)

	first := len(w.events)
	w.begin(&ride.local, around)
	d.step(&w.substep, hits)
	w.report(c, hits, z)
	for i := first; i < len(w.events); i++ {
		if event := &w.events[i]; event.Kind == EventLandingImpact {
			event.Position = z.frame.Pose().Transform(event.Position)
		}
	}
	c.freeFall = ride.freeFall
	t.force = ride.force.Add(ride.toWorld.Rotate(w.force(d).Array()))
	t.torque = ride.torque.Add(ride.toWorld.Rotate(w.torque(d).Array()))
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
