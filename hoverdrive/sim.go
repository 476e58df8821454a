package hoverdrive

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"
	"weak"

	"github.com/hoverkit/hoverkit/physics"
)

// MaxFrameTime is the most that one Advance simulates. The rest of a longer frame is
// dropped, so that a stall slows the game instead of snowballing.
const MaxFrameTime = 250 * time.Millisecond

// SimDef describes a Sim. Start from DefaultSimDef.
type SimDef struct {
	Rate       float64 // substeps a second; crafts handle alike from 30 to 480
	AirDensity float64 // scales aerodynamic lift; 1 at sea level
	Seed       uint64  // of the gusts
}

// DefaultSimDef has 120 substeps a second and air at sea level.
func DefaultSimDef() SimDef { return SimDef{Rate: 120, AirDensity: 1} }

// Sim steps a world, and the crafts, zones, volumes and controllers in it. Make one
// with NewSim. It holds nothing that needs closing, and the world stays the caller's:
// change it freely between substeps, but step, save and restore it only through the Sim.
type Sim struct {
	world *physics.World
	def   SimDef
	dt    float64
	tick  int64
	// lastID names crafts, zones, volumes and controllers. It only ever rises, even
	// across a restore, so that a stale handle stays stale.
	lastID uint64

	crafts      []*Craft
	craftsLent  bool             // a caller may hold that slice
	craftBodies []physics.BodyID // beside crafts, to find removed bodies quickly
	byBody      []*Craft         // by the body's Index
	retired     map[uint64]weak.Pointer[Craft]
	controllers []controller
	watchers    []*func()
	zones       []zone
	volumes     volumes
	occupants   []occupant // by the body's Index, while there are zones or volumes
	anyInZone   bool       // some occupant may be in a zone

	pending  []Event // of the substep under way
	events   []Event // of the last substep
	gathered []Event // of the last Advance
	advanced bool    // Events means gathered
	stepping bool
	owed     float64 // frame time not yet simulated, in substeps times 1e9

	crew     crew
	undo     []byte // the controllers' states, in case a restore fails
	undoEnds []int
	scratch  []byte // for Hash
}

// NewSim makes a Sim on a world, which must not belong to another.
func NewSim(world *physics.World, def SimDef) (*Sim, error) {
	if world == nil {
		return nil, errors.New("new sim: the world is nil")
	}
	if err := cmp.Or(checkRate(def.Rate), checkAirDensity(def.AirDensity)); err != nil {
		return nil, fmt.Errorf("new sim: %w", err)
	}
	return &Sim{world: world, def: def, dt: 1 / def.Rate}, nil
}

// World is the world that the Sim steps.
func (s *Sim) World() *physics.World { return s.world }

// Def is what the Sim was made from.
func (s *Sim) Def() SimDef { return s.def }

// Dt is the length of a substep, in seconds.
func (s *Sim) Dt() float64 { return s.dt }

// Tick counts the substeps taken, so it is also the number of the next.
func (s *Sim) Tick() int64 { return s.tick }

// SetTick moves the clock and nothing else, as a client must to join a server's.
// Events and gusts follow it. A negative tick counts as 0.
func (s *Sim) SetTick(tick int64) {
	s.tick = max(tick, 0)
	s.volumes.blow(s.def.Seed, s.Time())
}

// Time is the simulated time, in seconds, at which the next substep starts.
func (s *Sim) Time() float64 { return float64(s.tick) / s.def.Rate }

var errStepping = errors.New("a controller cannot step, save or restore the Sim that is running it")

// Step runs one substep: the controllers in order, the drives, the world, and then
// the observers. Once its buffers have grown it allocates nothing. After an error the
// substep may be partly done; restore a snapshot if the bits matter.
func (s *Sim) Step() error {
	if s.stepping {
		return errStepping
	}
	s.stepping, s.advanced = true, false
	defer func() { s.stepping = false }()
	tick := s.tick
	if err := s.step(); err != nil {
		return fmt.Errorf("tick %d: %w", tick, err)
	}
	return nil
}

func (s *Sim) step() error {
	s.openZones()
	if err := s.runControllers(); err != nil {
		return err
	}
	s.dropRemoved()
	s.sortIntoZones()
	if err := cmp.Or(s.crew.run(s), s.carryCargo()); err != nil {
		return err
	}
	if err := s.world.Step(s.dt); err != nil {
		return err
	}
	s.closeZones()
	s.reportTouches()
	s.events, s.pending = s.pending, s.events[:0]
	s.SetTick(s.tick + 1)
	defer s.runWatchers()
	return s.runObservers()
}

// Advance runs the whole substeps that a frame makes due, up to MaxFrameTime's worth,
// and keeps the rest for the next frame. The frame rate never changes a result.
func (s *Sim) Advance(frameTime time.Duration) error {
	if s.stepping {
		return errStepping
	}
	if frameTime < 0 {
		return fmt.Errorf("advance: the frame time is %v; it must not be negative", frameTime)
	}
	s.gathered = s.gathered[:0]
	defer func() { s.advanced = true }()
	s.owed += float64(min(frameTime, MaxFrameTime)) * s.def.Rate
	for s.owed >= float64(time.Second) {
		if err := s.Step(); err != nil {
			s.owed = math.Mod(s.owed, float64(time.Second))
			return err
		}
		s.owed -= float64(time.Second)
		s.gathered = append(s.gathered, s.events...)
	}
	return nil
}

// Fraction is the part of a substep, from 0 to 1, that Advance has left over: how far
// to interpolate from the substep before last to the last. No snapshot holds it.
func (s *Sim) Fraction() float64 { return s.owed / float64(time.Second) }

func (s *Sim) newID() uint64 {
	s.lastID++
	return s.lastID
}

// dropRemoved catches up with bodies that were removed straight from the world.
func (s *Sim) dropRemoved() {
	for i := len(s.craftBodies) - 1; i >= 0; i-- {
		if !s.world.HasBody(s.craftBodies[i]) {
			s.retire(i)
		}
	}
	s.dropOrphanedZones()
}
