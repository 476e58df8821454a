package hoverdrive

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// Snapshot holds all of a Sim that changes, its world included. The zero value is
// ready for Sim.Save. Any number of goroutines may restore from one at once.
type Snapshot struct {
	world  physics.Snapshot
	source *Sim // nil after UnmarshalBinary
	def    SimDef
	tick   int64
	lastID uint64

	crafts       []craftRecord
	probes       []probe // every craft's, in order
	zones        []zoneRecord
	volumes      []volumeRecord
	volumesAdded uint64
	occupants    []occupant // those that are in something
	volumeIDs    []VolumeID // the memory of their lists

	controllers []controller
	states      []byte // every controller's, in order
	stateEnds   []int

	pending, events []Event
}

type craftRecord struct {
	id       uint64
	body     physics.BodyID
	tuning   *tuning
	freeFall mgl64.Vec3
	own      vec
	state    DriveState
}

var errEmptySnapshot = errors.New("the snapshot is empty")

func (s *Snapshot) empty() bool { return s == nil || s.def.Rate == 0 }

// Tick is the Sim's when the snapshot was saved.
func (s *Snapshot) Tick() int64 { return s.tick }

// Save overwrites a snapshot with the state of the Sim, its world and its controllers.
// It allocates nothing once the snapshot has grown to fit.
func (s *Sim) Save(into *Snapshot) error {
	switch {
	case s.stepping:
		return errStepping
	case into == nil:
		return errors.New("save: the snapshot is nil")
	}
	if err := s.world.Save(&into.world); err != nil {
		into.def = SimDef{}
		return err
	}
	into.source, into.def, into.tick, into.lastID = s, s.def, s.tick, s.lastID
	into.pending, into.events = append(into.pending[:0], s.pending...), append(into.events[:0], s.events...)
	s.saveCrafts(into)
	s.savePlaces(into)
	into.controllers, into.states, into.stateEnds = append(into.controllers[:0], s.controllers...), into.states[:0], into.stateEnds[:0]
	for _, c := range s.controllers {
		into.states = c.rule.AppendState(into.states)
		into.stateEnds = append(into.stateEnds, len(into.states))
	}
	return nil
}

func (s *Sim) saveCrafts(into *Snapshot) {
	into.crafts, into.probes = slices.Grow(into.crafts[:0], len(s.crafts))[:len(s.crafts)], into.probes[:0]
	for i, c := range s.crafts {
		r := &into.crafts[i]
		r.id, r.body, r.tuning, r.freeFall, r.own = c.id, c.body, c.drive.tuning, c.freeFall, c.drive.own
		r.state = c.drive.state
		into.probes = append(into.probes, c.drive.probes...)
	}
}

func (s *Sim) savePlaces(into *Snapshot) {
	into.zones, into.volumes, into.volumesAdded = into.zones[:0], into.volumes[:0], s.volumes.added
	for i := range s.zones {
		into.zones = append(into.zones, s.zones[i].zoneRecord)
	}
	for i := range s.volumes.list {
		into.volumes = append(into.volumes, s.volumes.list[i].volumeRecord)
	}
	into.occupants, into.volumeIDs = into.occupants[:0], into.volumeIDs[:0]
	for i := range s.occupants {
		if o := s.occupants[i]; !o.vacant() && s.world.HasBody(o.body) {
			first := len(into.volumeIDs)
			into.volumeIDs = append(into.volumeIDs, o.volumes...)
			o.volumes = into.volumeIDs[first:]
			into.occupants = append(into.occupants, o)
		}
	}
}
