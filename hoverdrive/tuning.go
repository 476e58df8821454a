package hoverdrive

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/linear"
	"github.com/hoverkit/hoverkit/physics"
)

// standardGravity stands in for g where there is none, and is the unit of g loads.
const standardGravity = 9.81

// rayBackoff is how far behind its point a ray starts, so that a craft on its belly
// still sees the ground.
const rayBackoff = 0.1 // m

// tuning is a DriveDef with all that follows from it worked out. It is immutable,
// so like crafts and snapshots share one.
type tuning struct {
	Settings
	chassis Chassis
	sockets map[string]mgl64.Vec3
	code    string // the definition in bytes, which identifies it
	hash    uint64

	rate, dt  float64
	center    vec    // of mass, in the shape's frame
	inertia   matrix // per unit of mass
	mobility  matrix // its inverse
	points    []mount
	legs      []mount
	pointGain float64 // see fit
	legGain   float64

	filter               physics.Filter // of the hover rays
	minHeight            float64
	maxHeight            float64
	slopeCosine          float64
	perMaxSpeed          float64
	perAcceleration      float64
	pointImplicitness    float64
	drag, grip           decay // on plain ground with no button held
	turn, bleed          decay
	bank, groundSpin     decay
	frameFade            decay
	hoverLevel, flyLevel levelGains
}

// mount is where a hover point or a leg is fixed.
type mount struct {
	arm   vec // from the centre of mass, in the craft's axes
	share float64
	// lever is what a push along the craft's up axis does to heave, pitch and roll,
	// scaled so that the mount accelerates by lever·lever for each unit of push.
	lever    vec
	perShare float64 // 1/share, or 0
	backoff  float64 // m
}

func newTuning(def *DriveDef) (*tuning, error) {
	if err := cmp.Or(checkRate(def.Rate), def.Settings.Validate(), def.Chassis.check(), checkSockets(def.Sockets)); err != nil {
		return nil, err
	}
	t := &tuning{Settings: def.Settings.clone(), chassis: def.Chassis, sockets: maps.Clone(def.Sockets), rate: def.Rate, dt: 1 / def.Rate}
	inertia := def.Chassis.Inertia.Mul(1 / def.Chassis.Mass)
	// Mat3.Inv takes a small determinant for zero, so invert at unit size.
	scale := 1 / inertia.Trace()
	t.center, t.inertia, t.mobility = vecOf(&def.Chassis.CenterOfMass), linear.MatrixOf(inertia), linear.MatrixOf(inverse(inertia.Mul(scale)).Mul(scale))
	if err := t.placePoints(); err != nil {
		return nil, err
	}
	t.placeLegs()
	t.listSurfaces()
	t.precompute()
	t.code = string(appendDriveDef(nil, def))
	t.hash = hashBytes([]byte(t.code))
	return t, nil
}

func inverse(m mgl64.Mat3) mgl64.Mat3 {
	a, b, c := m.Cols()
	return mgl64.Mat3FromRows(b.Cross(c), c.Cross(a), a.Cross(b)).Mul(1 / m.Det())
}

func checkRate(rate float64) error { return checkRange("Rate", rate, 1, 1e6) }

func checkSockets(sockets map[string]mgl64.Vec3) error {
	for _, name := range slices.Sorted(maps.Keys(sockets)) {
		if err := checkVector(fmt.Sprintf("socket %q", name), sockets[name], maxOffset); err != nil {
			return err
		}
	}
	return nil
}

func (t *tuning) placePoints() error {
	points := t.Points
	if len(points) == 0 {
		for _, corner := range t.chassis.corners() {
			points = append(points, Point{Position: corner})
		}
	}
	for i, point := range points {
		socket, known := t.sockets[point.Socket]
		if point.Socket != "" && !known {
			names := cmp.Or(strings.Join(slices.Sorted(maps.Keys(t.sockets)), ", "), "none")
			return &SettingError{fmt.Sprintf("points.%d.socket", i), fmt.Sprintf("is %q, which is no socket; the craft has %s", point.Socket, names)}
		}
		position := point.Position.Add(socket)
		t.points = append(t.points, mount{arm: vecOf(&position).Sub(t.center), share: point.Share, backoff: rayBackoff})
	}
	t.pointGain = t.fit(t.points)
	return nil
}

func (t *tuning) placeLegs() {
	legs := t.Gear.Legs
	if t.Gear.AutoLegs {
		legs = t.chassis.corners()
	}
	for _, leg := range legs {
		// A leg fixed below the hull is pushed into the ground when the hull lands.
		t.legs = append(t.legs, mount{arm: vecOf(&leg).Sub(t.center), backoff: rayBackoff + max(t.chassis.Low[1]-leg[1], 0)})
	}
	t.legGain = t.fit(t.legs)
}

// fit solves the mounts' shares and levers. It returns a bound on how many times
// stiffer than heave their stiffest mode is, which long arms make large.
func (t *tuning) fit(mounts []mount) (gain float64) {
	if len(mounts) == 0 {
		return 0
	}
	solveShares(mounts)
	// The Cholesky factor of the mobility in pitch and roll.
	pitch := math.Sqrt(t.mobility.X.X)
	coupling := t.mobility.X.Z / pitch
	roll := math.Sqrt(max(t.mobility.Z.Z-coupling*coupling, 0))
	var modes symmetric
	for i := range mounts {
		m := &mounts[i]
		m.lever = vec{X: 1, Y: coupling*m.arm.X - pitch*m.arm.Z, Z: roll * m.arm.X}
		if m.share > 1e-12 {
			m.perShare = 1 / m.share
		}
		modes.add(m.share, m.lever)
	}
	return modes.bound()
}

func (t *tuning) listSurfaces() {
	t.filter = physics.Filter{Liquids: t.Liquids, OnlySurfaces: t.OnlyListedSurfaces}
	strongest := 1.0
	for _, name := range slices.Sorted(maps.Keys(t.Surfaces)) {
		rule := t.Surfaces[name]
		if rule.CanHover == t.OnlyListedSurfaces {
			t.filter.Surfaces = append(t.filter.Surfaces, name)
		}
		strongest = max(strongest, rule.Force)
	}
	t.pointGain *= strongest
}

func (t *tuning) precompute() {
	t.minHeight, t.maxHeight = t.HeightRange()
	// The slack keeps a slope of exactly MaxSlope, and flat ground at 0, from flickering.
	t.slopeCosine = math.Cos(t.MaxSlope) - 1e-9
	t.perMaxSpeed, t.perAcceleration = 1/t.MaxSpeed, 1/max(t.Acceleration, 1e-9)
	t.pointImplicitness = implicitness(t.Damping * t.pointGain * t.dt)
	t.drag, t.grip = decayOver(t.Drag, t.dt), decayOver(t.Drag+t.LateralGrip, t.dt)
	t.turn, t.bleed = decayOver(t.TurnResponse, t.dt), decayOver(t.Bleed.Base, t.dt)
	t.bank, t.groundSpin = decayOver(t.Bank.Response, t.dt), decayOver(groundSpinResponse, t.dt)
	t.frameFade = decayOver(frameFadeRate, t.dt)
	t.hoverLevel, t.flyLevel = t.Level.gains(0, t.dt), t.Level.gains(t.TurnResponse, t.dt)
}

// def is the definition that the tuning was made from, with other settings.
func (t *tuning) def(settings Settings) *DriveDef {
	return &DriveDef{Settings: settings, Chassis: t.chassis, Sockets: t.sockets, Rate: t.rate}
}
