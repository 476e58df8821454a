package hoverdrive

import (
	"errors"
	"fmt"
)

// Restore makes the Sim what it was at a snapshot, so that the same calls then give the
// same bits. Crafts and handles that were live in it are live again, and later ones are
// stale.
//
// The snapshot may come from another Sim with the same SimDef, or through bytes. Code
// cannot travel, so this Sim must then have each controller that the snapshot has, added
// at the same point of the same calls. If a controller or the world refuses its state,
// the Sim stays as it was.
func (s *Sim) Restore(from *Snapshot) error {
	switch {
	case s.stepping:
		return errStepping
	case from.empty():
		return fmt.Errorf("restore: %w", errEmptySnapshot)
	case from.def != s.def:
		return fmt.Errorf("restore: the snapshot is of a Sim with %+v; this one has %+v", from.def, s.def)
	}
	controllers, err := s.matchControllers(from)
	if err != nil {
		return fmt.Errorf("restore: %w", err)
	}
	if err := s.restoreOthers(from, controllers); err != nil {
		return err
	}
	clear(s.controllers)
	s.controllers = append(s.controllers[:0], controllers...)
	s.tick, s.lastID, s.advanced = from.tick, max(s.lastID, from.lastID), false
	s.pending, s.events = append(s.pending[:0], from.pending...), append(s.events[:0], from.events...)
	s.restoreCrafts(from)
	s.restorePlaces(from)
	return nil
}

// matchControllers finds this Sim's counterpart of each controller in a snapshot.
func (s *Sim) matchControllers(from *Snapshot) ([]controller, error) {
	if from.source == s {
		return from.controllers, nil
	}
	matched := make([]controller, len(from.controllers))
	for i, wanted := range from.controllers {
		index, found := findController(s.controllers, wanted.id)
		if !found || s.controllers[index].kind != wanted.kind {
			return nil, fmt.Errorf("this Sim lacks the snapshot's controller %d, a %s; build it by the same calls", wanted.id, wanted.kind)
		}
		matched[i] = s.controllers[index]
	}
	return matched, nil
}

// restoreOthers restores the controllers and the world, which are the parts that can
// refuse, or none of them.
func (s *Sim) restoreOthers(from *Snapshot, controllers []controller) (err error) {
	s.undo, s.undoEnds = s.undo[:0], s.undoEnds[:0]
	for i := 0; i < len(controllers) && err == nil; i++ {
		c := controllers[i]
		s.undo = c.rule.AppendState(s.undo)
		s.undoEnds = append(s.undoEnds, len(s.undo))
		if err = c.rule.RestoreState(piece(from.states, from.stateEnds, i)); err != nil {
			err = fmt.Errorf("restore: controller %d, a %s: %w", c.id, c.kind, err)
		}
	}
	if err == nil {
		err = s.world.Restore(&from.world)
	}
	if err != nil {
		for i := range s.undoEnds {
			err = errors.Join(err, controllers[i].rule.RestoreState(piece(s.undo, s.undoEnds, i)))
		}
	}
	return err
}

func piece(data []byte, ends []int, index int) []byte {
	start := 0
	if index > 0 {
		start = ends[index-1]
	}
	return data[start:ends[index]:ends[index]]
}

func (s *Sim) restoreCrafts(from *Snapshot) {
	if !s.sameCrafts(from) {
		s.replaceCrafts(from)
	}
	probes := from.probes
	for i, c := range s.crafts {
		r := &from.crafts[i]
		rays := c.drive.rayKey()
		c.drive.tuning, c.freeFall, c.drive.own, c.nearby.outside = r.tuning, r.freeFall, r.own, false
		c.drive.state = r.state
		c.reaim(rays)
		count := len(r.tuning.points) + len(r.tuning.legs)
		c.drive.probes, probes = append(c.drive.probes[:0], probes[:count]...), probes[count:]
	}
}

func (s *Sim) sameCrafts(from *Snapshot) bool {
	if len(s.crafts) != len(from.crafts) {
		return false
	}
	for i, c := range s.crafts {
		if r := &from.crafts[i]; c.id != r.id || c.body != r.body {
			return false
		}
	}
	return true
}

// replaceCrafts makes the list of crafts the snapshot's, keeping each pointer that is known.
func (s *Sim) replaceCrafts(from *Snapshot) {
	old := s.crafts
	s.crafts, s.craftBodies, s.crew.stale = nil, s.craftBodies[:0], true
	clear(s.byBody)
	for _, c := range old {
		c.retired = true
	}
	for i := range from.crafts {
		r := &from.crafts[i]
		c := s.retired[r.id].Value()
		if index, found := findID(old, r.id, func(c **Craft) uint64 { return (*c).id }); found {
			c = old[index]
		} else if c == nil {
			c = &Craft{sim: s, id: r.id}
		}
		delete(s.retired, r.id)
		c.body = r.body
		s.enlist(c)
	}
	for _, c := range old {
		if c.retired {
			s.shelve(c)
		}
	}
}

func (s *Sim) restorePlaces(from *Snapshot) {
	s.zones = s.zones[:0]
	for _, record := range from.zones {
		s.zones = append(s.zones, zone{zoneRecord: record})
	}
	s.restoreVolumes(from)
	for i := range s.occupants {
		s.occupants[i] = occupant{volumes: s.occupants[i].volumes[:0]}
	}
	s.anyInZone = false
	for _, saved := range from.occupants {
		o := s.occupant(saved.body)
		saved.volumes = append(o.volumes, saved.volumes...) // into o's own memory
		*o, s.anyInZone = saved, s.anyInZone || saved.zone != 0
	}
}

// restoreVolumes keeps the crafts' lists of nearby volumes good if it can.
func (s *Sim) restoreVolumes(from *Snapshot) {
	vs := &s.volumes
	if len(vs.list) != len(from.volumes) {
		vs.list = make([]volume, len(from.volumes))
		vs.changed()
	}
	for i, record := range from.volumes {
		v := &vs.list[i]
		if v.volumeRecord != record && !v.restless {
			vs.changed()
		}
		v.volumeRecord = record
		v.derive(s.def.Seed, s.Time())
	}
	vs.added, vs.reachCargo = from.volumesAdded, len(from.occupants) > 0 || vs.anyForAllBodies()
}
