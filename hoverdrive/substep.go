package hoverdrive

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// weightless is the gravity, in m/s², below which there is none.
const weightless = 1e-6

// substep is a drive's working memory for one substep. Its vectors are in the craft's
// axes, so up is +y and forward is -z, and its forces are per unit of mass.
type substep struct {
	axes     matrix // the craft's, in its zone or the world
	position vec    // of its origin there, in those axes
	velocity vec
	spin     vec

	gravity    vec
	sky        vec                        // opposite gravity; zero where there is none
	weight     float64                    // the size of gravity
	g          float64                    // weight, or the standard where there is none
	perThrust  float64                    // 1/(2 g)
	pull       struct{ gravity, sky vec } // in the frame's axes
	outside    vec                        // gravity and whatever else the host applies
	airDensity float64
	inZone     bool
	under      []Ground

	normal         vec  // the mean of the ground's, while grounded
	surface        vec  // the mean velocity of the ground, in the frame's axes
	groundMoves    bool // under any point
	stayedGrounded bool
	groundGain     vec     // the ground's change of velocity since the last substep
	relative       vec     // velocity in the drive's frame
	speed, limit   float64 // of relative, and the limit on it
	surge          float64 // forward acceleration by thrust and drag, for banking

	own     vec // the drive's acceleration so far
	angular vec // its angular acceleration so far
	gyro    vec // torque that keeps the spin from wandering

	law      pointLaw
	resisted acceleration // by the points
	springs  []spring
	feet     []foot
	stance   rigidSystem
	rays     []Ray
	events   []Event
}

func (s *substep) begin(body *physics.State, around *Surroundings) {
	s.axes.SetRotation(&body.Rotation)
	s.position = vecOf(&body.Position)
	s.velocity, s.spin = s.axes.Local(vecOf(&body.Velocity)), s.axes.Local(vecOf(&body.Spin))

	if gravity := vecOf(&around.Gravity); gravity != s.pull.gravity || s.g == 0 {
		s.weigh(gravity)
	}
	s.sky = s.axes.Local(s.pull.sky)
	s.gravity = s.sky.Times(-s.weight)
	s.outside = s.gravity
	if push := vecOf(&around.Push); push != (vec{}) {
		s.outside = s.outside.Add(s.axes.Local(push))
	}
	s.airDensity, s.inZone, s.under = around.AirDensity, around.InZone, around.Under
	s.own, s.angular, s.gyro, s.surge = vec{}, vec{}, vec{}, 0
}

// weigh works out what follows from gravity, which is usually the last craft's too.
func (s *substep) weigh(gravity vec) {
	gravity = gravity.Add(vec{}) // -0 equals 0, so it must give the same bits
	s.pull.gravity, s.pull.sky, s.weight, s.g = gravity, vec{}, 0, standardGravity
	if weight := gravity.Length(); weight > weightless {
		s.pull.sky, s.weight, s.g = gravity.Times(-1/weight), weight, weight
	}
	s.perThrust = 0.5 / s.g
}

func (s *substep) hasGravity() bool { return s.weight != 0 }

// acceleration is all that is known so far to act on the craft.
func (s *substep) acceleration() vec { return s.outside.Add(s.own) }

func (s *substep) force(d *Drive) vec { return s.axes.Apply(s.own.Times(d.tuning.chassis.Mass)) }

func (s *substep) torque(d *Drive) vec {
	return s.axes.Apply(d.tuning.inertia.Apply(s.angular).Add(s.gyro).Times(d.tuning.chassis.Mass))
}

// place takes an arm from the centre of mass to a point in the frame.
func (s *substep) place(d *Drive, arm vec) mgl64.Vec3 {
	return s.position.Add(s.axes.Apply(d.tuning.center.Add(arm))).Array()
}

func (s *substep) emit(event Event) { s.events = append(s.events, event) }

// springsFor lends a spring for each mount, holding whatever it held last.
func (s *substep) springsFor(mounts []mount) []spring {
	if len(s.springs) < len(mounts) {
		s.springs = make([]spring, len(mounts))
	}
	return s.springs[:len(mounts)]
}

// dampingOn limits a mount's damping to what the body under it can take. The drive
// cannot foresee that body's motion, so more would shake a light one ever harder.
func (s *substep) dampingOn(t *tuning, ray int, damping float64) float64 {
	if len(s.under) == 0 || s.under[ray].Mobility == 0 {
		return damping
	}
	return atMost(damping, t.rate/(t.chassis.Mass*s.under[ray].Mobility))
}
