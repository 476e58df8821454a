package channel

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/internal/audit"
	"github.com/hoverkit/hoverkit/physics"
)

// Probe reads the bodies of one Sim. What several channels need is worked out once
// and kept until Refresh.
type Probe struct {
	sim     *hoverdrive.Sim
	moment  uint64  // counts calls of Refresh, from 1
	touches []touch // by the body's Index
	touched uint64  // the moment of touches
}

// NewProbe reads from sim.
func NewProbe(sim *hoverdrive.Sim) *Probe { return &Probe{sim: sim, moment: 1} }

// Refresh says that the Sim may have changed.
func (p *Probe) Refresh() { p.moment++ }

// Subject is a body that is being measured.
type Subject struct {
	Probe  *Probe
	Body   physics.BodyID
	Status func() pilot.Status // needed for OfAutopilot
	Faults func() audit.Counts // needed for an Audited field

	telemetry hoverdrive.Telemetry
	told      uint64 // the moment of telemetry
}

// Read measures a field that is in the body's scope. It is NaN if it is empty or
// the body is gone.
func (s *Subject) Read(field *Field) float64 {
	if !s.world().HasBody(s.Body) {
		return math.NaN()
	}
	return field.read(s)
}

// The methods below drop errors, since Read has checked the handle.

func (s *Subject) world() *physics.World { return s.Probe.sim.World() }

func (s *Subject) state() physics.State {
	state, _ := s.world().State(s.Body)
	return state
}

func (s *Subject) drive() *hoverdrive.Telemetry {
	if craft := s.Probe.sim.CraftOf(s.Body); craft != nil && s.told != s.Probe.moment {
		s.telemetry, s.told = craft.Telemetry(), s.Probe.moment
	}
	return &s.telemetry
}

func (s *Subject) inZone() bool {
	zone, _ := s.Probe.sim.ZoneOf(s.Body)
	return zone != 0
}

func (s *Subject) local() physics.State {
	if !s.inZone() {
		empty := mgl64.Vec3{math.NaN(), math.NaN(), math.NaN()}
		return physics.State{Position: empty, Velocity: empty}
	}
	state, _, _ := s.Probe.sim.LocalState(s.Body)
	return state
}

func (s *Subject) tilt() float64 {
	up := s.Probe.sim.GravityOn(s.Body).Mul(-1)
	if up == (mgl64.Vec3{}) {
		up = physics.Up
	}
	own := s.state().Rotation.Rotate(physics.Up)
	return math.Atan2(own.Cross(up).Len(), own.Dot(up))
}

// turning gives the spin and the angular momentum in the body's own axes.
func (s *Subject) turning() (spin, momentum mgl64.Vec3) {
	state := s.state()
	mass, _ := s.world().MassProperties(s.Body)
	spin = state.Rotation.Conjugate().Rotate(state.Spin)
	return spin, mass.Inertia.Mul3x1(spin)
}

func (s *Subject) angularMomentum() float64 {
	_, momentum := s.turning()
	return momentum.Len()
}

func (s *Subject) kineticEnergy() float64 {
	mass, _ := s.world().MassProperties(s.Body)
	spin, momentum := s.turning()
	return (mass.Mass*s.state().Velocity.LenSqr() + spin.Dot(momentum)) / 2
}

// touch sums up a body's contacts.
type touch struct {
	bodies         int
	depth, impulse float64
}

func (s *Subject) touch() touch {
	p := s.Probe
	if p.touched != p.moment {
		p.tally()
	}
	if i := s.Body.Index(); i < len(p.touches) {
		return p.touches[i]
	}
	return touch{}
}

func (p *Probe) tally() {
	clear(p.touches)
	p.touched = p.moment
	var last [2]physics.BodyID // a pair's patches are listed together
	contacts := p.sim.World().Contacts()
	for i := range contacts {
		contact := &contacts[i]
		pair := [2]physics.BodyID{contact.A, contact.B}
		if size := contact.B.Index() + 1; size > len(p.touches) {
			p.touches = slices.Grow(p.touches, size-len(p.touches))[:size]
		}
		for _, body := range pair {
			t := &p.touches[body.Index()]
			t.depth, t.impulse = max(t.depth, contact.Depth), t.impulse+contact.Impulse
			if pair != last {
				t.bodies++
			}
		}
		last = pair
	}
}
