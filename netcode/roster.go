package netcode

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
	"github.com/hoverkit/hoverkit/physics"
)

// ID names a body on the server and on every client alike, as a [physics.BodyID] does
// not: put it in the game's messages. It is never reused. Zero is no body.
type ID uint32

// entity is a body that both sides know.
type entity struct {
	id     uint32
	body   physics.BodyID
	motion physics.Motion

	published      // on the server
	known     bool // a client has had a state of it
	shown          // on a client that interpolates
}

// roster translates between a Sim's handles and what travels.
type roster struct {
	sim    *hoverdrive.Sim
	all    []*entity // in order of id
	byBody map[physics.BodyID]*entity
	zones  map[physics.BodyID][]hoverdrive.ZoneID // by carrier
}

// newRoster numbers the bodies of a world that has just been built.
func newRoster(sim *hoverdrive.Sim) roster {
	r := roster{sim: sim, byBody: map[physics.BodyID]*entity{}, zones: map[physics.BodyID][]hoverdrive.ZoneID{}}
	for body := range sim.World().Bodies() {
		r.add(uint32(len(r.all)+1), body)
	}
	r.findZones()
	return r
}

func (r *roster) search(id uint32) (int, bool) {
	return slices.BinarySearchFunc(r.all, id, func(e *entity, id uint32) int { return cmp.Compare(e.id, id) })
}

func (r *roster) add(id uint32, body physics.BodyID) *entity {
	e := &entity{id: id, body: body}
	e.motion, _ = r.sim.World().Motion(body) // it is live
	index, _ := r.search(id)
	r.all, r.byBody[body] = slices.Insert(r.all, index, e), e
	return e
}

// drop forgets the entities that gone picks.
func (r *roster) drop(gone func(*entity) bool) {
	r.all = slices.DeleteFunc(r.all, func(e *entity) bool {
		if !gone(e) {
			return false
		}
		delete(r.byBody, e.body)
		return true
	})
}

func (r *roster) find(id uint32) *entity {
	if index, found := r.search(id); found {
		return r.all[index]
	}
	return nil
}

func (r *roster) idOf(body physics.BodyID) uint32 {
	if e := r.byBody[body]; e != nil {
		return e.id
	}
	return 0
}

func (r *roster) bodyOf(id uint32) physics.BodyID {
	if e := r.find(id); e != nil {
		return e.body
	}
	return 0
}

func (r *roster) moves(e *entity) bool {
	return e != nil && e.motion != physics.MotionStatic && r.sim.World().HasBody(e.body)
}

func (r *roster) findZones() {
	clear(r.zones)
	for _, zone := range r.sim.Zones() {
		carrier, _, _ := r.sim.Zone(zone) // it is live
		r.zones[carrier] = append(r.zones[carrier], zone)
	}
}

func (r *roster) zoneAt(carrier, place uint32) hoverdrive.ZoneID {
	if zones := r.zones[r.bodyOf(carrier)]; uint64(place) < uint64(len(zones)) {
		return zones[place]
	}
	return 0
}

func (r *roster) placeOf(zone hoverdrive.ZoneID, carrier physics.BodyID) uint32 {
	return uint32(max(slices.Index(r.zones[carrier], zone), 0))
}

// read gives a live body's state, with nothing rounded but a craft's input.
func (r *roster) read(e *entity) protocol.Body {
	b := protocol.Body{ID: e.id}
	zone, carrier := r.sim.ZoneOf(e.body)
	if b.Carrier = r.idOf(carrier); b.Carrier != 0 {
		b.Zone = r.placeOf(zone, carrier)
		b.State, _, _ = r.sim.LocalState(e.body)
	} else {
		b.State, _ = r.sim.World().State(e.body)
	}
	if craft := r.sim.CraftOf(e.body); craft != nil {
		d := craft.DriveState()
		b.IsCraft, b.Drive = true, protocol.Drive{
			Input: protocol.Coarse(d.Input), Mode: d.Mode, Height: d.TargetHeight, Resets: d.Resets,
			Grounded: d.Grounded, Boosting: d.Boosting, BoostSpent: d.BoostSpent, GearDown: d.GearDown, Docked: d.Docked,
		}
		if full := craft.SharedSettings().Boost.Energy; full > 0 {
			b.Drive.Energy = d.Energy / full
		}
	}
	return b
}

// place moves a body to a state. It skips one in a zone that this side lacks.
func (r *roster) place(e *entity, b *protocol.Body) error {
	zone := r.zoneAt(b.Carrier, b.Zone)
	if b.Carrier != 0 && zone == 0 {
		return nil
	}
	return e.blame(r.sim.SetLocalState(e.body, zone, b.State))
}

// setDrive gives a craft what a state tells of its drive.
func (r *roster) setDrive(e *entity, b *protocol.Body) error {
	craft := r.sim.CraftOf(e.body)
	if craft == nil || !b.IsCraft {
		return nil
	}
	if b.Whole != nil {
		return e.blame(craft.SetDriveState(*b.Whole))
	}
	s, d := craft.DriveState(), &b.Drive
	if s.Mode != d.Mode || s.Resets != d.Resets {
		s.Level, s.Hold = hoverdrive.LevelState{}, hoverdrive.HoldState{}
	}
	s.Input, s.Mode, s.TargetHeight, s.Resets = d.Input, d.Mode, d.Height, d.Resets
	s.Grounded, s.Boosting, s.BoostSpent, s.GearDown, s.Docked = d.Grounded, d.Boosting, d.BoostSpent, d.GearDown, d.Docked
	s.Energy = d.Energy * craft.SharedSettings().Boost.Energy
	if l := &b.Looks; b.HasLooks {
		s.DriveThrust, s.BankRoll, s.BankPitch, s.Gear.Extension, s.GroundedPoints = l.DriveThrust, l.Roll, l.Pitch, l.Gear, l.GroundedPoints
	} else if d.Docked {
		s.Gear.Extension = 1 // a late joiner must not drop it while the legs unfold
	}
	return e.blame(craft.SetDriveState(s))
}

func (e *entity) blame(err error) error {
	if err != nil {
		return fmt.Errorf("the server's state of body %d does not fit this world: %w", e.id, err)
	}
	return nil
}

// maxNesting bounds a chain of carriers, which a bad server could make a ring.
const maxNesting = 8

// carriersFirst orders states so that each comes after that of its carrier.
func carriersFirst(states []*protocol.Body) {
	var carriers map[uint32]uint32
	for _, b := range states {
		if b.Carrier != 0 {
			if carriers == nil {
				carriers = map[uint32]uint32{}
			}
			carriers[b.ID] = b.Carrier
		}
	}
	depth := func(b *protocol.Body) (n int) {
		for id := b.Carrier; id != 0 && n < maxNesting; id = carriers[id] {
			n++
		}
		return n
	}
	if carriers != nil {
		slices.SortStableFunc(states, func(a, b *protocol.Body) int { return depth(a) - depth(b) })
	}
}
