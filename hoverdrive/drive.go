package hoverdrive

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// DriveDef describes a Drive. Start from DefaultDriveDef.
type DriveDef struct {
	Settings Settings
	Chassis  Chassis
	Sockets  map[string]mgl64.Vec3 // named offsets in the shape's frame, m
	Rate     float64               // substeps a second
}

// DefaultDriveDef describes the drive of DefaultCraftDef at 120 substeps a second.
func DefaultDriveDef() DriveDef {
	craft := DefaultCraftDef()
	def := DriveDef{Settings: craft.Settings, Rate: DefaultSimDef().Rate}
	def.Chassis.MassProperties, _ = physics.MassOf(craft.Body.Shape, craft.Body.Mass) // a valid box
	def.Chassis.Low, def.Chassis.High = craft.Body.Shape.Bounds()
	return def
}

// Drive is the force law for one craft, for a host that has its own physics. Each
// substep the host casts Rays, passes the hits to Step, applies the force and the
// torque, and integrates: velocity first, then position. A Sim does all this for its
// crafts. Make one with NewDrive; it serves one goroutine at a time.
//
// To ride a carrier, give it everything in the carrier's frame, and say InZone.
type Drive struct {
	tuning *tuning
	probes []probe  // what each point found, then each leg
	own    vec      // the last substep's acceleration, in the craft's axes
	alone  *substep // working memory, which crafts borrow from their Sim instead
	state  DriveState
}

// Surroundings are what acts on a craft besides its drive. The host applies them.
type Surroundings struct {
	Gravity    mgl64.Vec3 // m/s²
	Push       mgl64.Vec3 // any other known acceleration, such as wind, m/s²
	AirDensity float64    // 1 at sea level
	// InZone makes the drive measure velocity against the frame that it is given,
	// and never against the surface under it.
	InZone bool
	// Under describes the body that each ray hit. Leave it empty if none can move.
	Under []Ground
}

// Ground is what a drive needs to know of a moving body under it.
type Ground struct {
	Pose physics.Pose // feet hold to places in this frame
	// Mobility is how much the point that was hit accelerates for each newton, in 1/kg.
	// It is 0 unless the body is dynamic and free to give way.
	Mobility float64
	// Kinematic says that the hit's Velocity is the one that the body will move at in this
	// substep, and not the one that it moved at in the last.
	Kinematic bool
}

// NewDrive makes a drive in hover mode with a full pool. It copies the definition.
func NewDrive(def DriveDef) (*Drive, error) {
	t, err := newTuning(&def)
	if err != nil {
		return nil, fmt.Errorf("new drive: %w", err)
	}
	d := &Drive{alone: &substep{}}
	d.start(t)
	return d, nil
}

func (d *Drive) start(t *tuning) {
	d.tuning, d.probes = t, make([]probe, len(t.points)+len(t.legs))
	d.state = DriveState{TargetHeight: t.HoverHeight, Energy: t.Boost.Energy, GearDown: t.Gear.Down}
	d.state.Gear.Extension = oneIf(t.Gear.Down)
}

// Step advances the drive by one substep. It takes a hit for each of Rays, of which
// it reads Distance, Normal, Velocity, Surface, and Body, which is 0 for a miss. It
// returns the force at the centre of mass, in newtons, and the torque, in newton
// metres, in the axes of body. After an error the drive is unchanged. It allocates
// nothing once its buffers have grown.
func (d *Drive) Step(body physics.State, hits []physics.Hit, around Surroundings) (force, torque mgl64.Vec3, err error) {
	if err := cmp.Or(checkState(&body), around.check(), d.checkHits(hits, around.Under)); err != nil {
		return force, torque, fmt.Errorf("step drive: %w", err)
	}
	s := d.alone
	s.events = s.events[:0]
	s.begin(&body, &around)
	d.step(s, hits)
	return s.force(d).Array(), s.torque(d).Array(), nil
}

// Events lists what the last Step found: changes of grounded, boost and docked
// state, landings and running dry. They have no Tick or Body. The drive owns the slice.
func (d *Drive) Events() []Event { return d.alone.events }

// Reaction is the force, in newtons and in the axes of the last Step's body, that the
// surface hit by one of Rays feels at that hit. Apply it if that body is dynamic.
func (d *Drive) Reaction(ray int) mgl64.Vec3 {
	if ray < 0 || ray >= len(d.probes) {
		return mgl64.Vec3{}
	}
	return d.reaction(d.alone, ray).Array()
}

func (d *Drive) reaction(s *substep, ray int) vec {
	push := vec{Y: d.probes[ray].push}
	if leg := ray - len(d.tuning.points); leg >= 0 {
		for i := range s.feet {
			if s.feet[i].index == leg {
				push = s.feet[i].force()
			}
		}
	}
	return s.axes.Apply(push).Times(-d.tuning.chassis.Mass)
}

// step is the whole force law. Each stage adds to the substep's accelerations, and
// the springs come last, since they answer to all the rest.
func (d *Drive) step(s *substep, hits []physics.Hit) {
	d.senseGround(s, hits)
	d.followFrame(s)
	d.boost(s)
	d.aerodynamicLift(s)
	switch d.state.Mode {
	case ModeHover:
		d.driveOnGround(s)
		d.yaw(s)
		d.autoLevel(s, &d.tuning.hoverLevel)
		d.hover(s, hits)
		d.moveHeight()
	case ModeFlight:
		d.fly(s, hits)
		d.steerInFlight(s)
		d.cushion(s, hits)
	case ModeOff:
		d.state.DriveThrust = 0
	}
	if len(d.tuning.legs) > 0 {
		d.landingGear(s, hits)
	}
	d.bank(s)
	d.own = s.own
}

func checkState(body *physics.State) (err error) {
	body.Rotation, err = unitRotation(body.Rotation)
	return cmp.Or(err, checkVector("Position", body.Position, maxDistance),
		checkVector("Velocity", body.Velocity, maxMagnitude), checkVector("Spin", body.Spin, maxMagnitude))
}

func (a *Surroundings) check() error {
	for i := range a.Under {
		ground := &a.Under[i]
		_, err := unitRotation(ground.Pose.Rotation)
		if err = cmp.Or(err, checkVector("Position", ground.Pose.Position, maxDistance), checkRange("Mobility", ground.Mobility, 0, 1e30)); err != nil {
			return fmt.Errorf("the ground under ray %d: %w", i, err)
		}
	}
	return cmp.Or(checkVector("Gravity", a.Gravity, maxMagnitude), checkVector("Push", a.Push, maxMagnitude), checkAirDensity(a.AirDensity))
}

func checkAirDensity(density float64) error { return checkRange("AirDensity", density, 0, 1000) }

func (d *Drive) checkHits(hits []physics.Hit, under []Ground) error {
	if len(hits) != d.rayCount() {
		return fmt.Errorf("there are %d hits for %d rays", len(hits), d.rayCount())
	}
	if len(under) != 0 && len(under) != len(hits) {
		return errors.New("the surroundings' Under must be empty, or have an entry for each ray")
	}
	for i := range hits {
		if hit := &hits[i]; hit.Found() {
			if err := cmp.Or(checkRange("Distance", hit.Distance, 0, maxMagnitude), checkVector("Velocity", hit.Velocity, maxMagnitude),
				checkRange("the length of Normal", math.Sqrt(hit.Normal.LenSqr()), 0.99, 1.01)); err != nil {
				return fmt.Errorf("hit %d: %w", i, err)
			}
		}
	}
	return nil
}
