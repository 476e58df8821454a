package hoverdrive

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// ZoneDef describes a box fixed to a carrier, inside which every dynamic body behaves
// as if the carrier stood still. Start from DefaultZoneDef.
type ZoneDef struct {
	Size   mgl64.Vec3 // full edge lengths, m
	Offset mgl64.Vec3 // of its middle, in the carrier's frame, m
	Margin float64    // how far outside a body must be to leave, m
	// Gravity, in m/s² along the carrier's down axis, and AirDensity replace the
	// world's if they are set.
	Gravity, AirDensity *float64
}

// DefaultZoneDef has a margin of half a metre, and the world's gravity and air.
func DefaultZoneDef(size mgl64.Vec3) ZoneDef { return ZoneDef{Size: size, Margin: 0.5} }

// ZoneID is a handle to a zone of one Sim, or of another that was built by the same
// calls. Zero is no zone.
type ZoneID uint64

// zoneRecord is what a snapshot keeps of a zone.
type zoneRecord struct {
	ID                        ZoneID
	Carrier                   physics.BodyID
	Dynamic                   bool
	Size, Offset              mgl64.Vec3
	Margin                    float64
	HasGravity, HasAirDensity bool
	Gravity, AirDensity       float64

	Assumed twist // the motion that the bodies inside were carried through last substep
	Actual  twist // the motion that the carrier then made
	Change  twist // what that substep added to a dynamic carrier's
}

type zone struct {
	zoneRecord
	// These hold for the substep under way.
	opening  twist // the carrier's motion before the controllers ran
	frame    Frame
	center   mgl64.Vec3
	next     twist      // the motion to carry through
	nextTurn mgl64.Quat // the rotation that it makes
}

// AddZone fixes a zone to a body of any kind, which may be a craft and may have
// several. It goes when its carrier does.
func (s *Sim) AddZone(carrier physics.BodyID, def ZoneDef) (ZoneID, error) {
	z := zoneRecord{Carrier: carrier, Size: def.Size, Offset: def.Offset, Margin: def.Margin}
	if z.HasGravity = def.Gravity != nil; z.HasGravity {
		z.Gravity = *def.Gravity
	}
	if z.HasAirDensity = def.AirDensity != nil; z.HasAirDensity {
		z.AirDensity = *def.AirDensity
	}
	motion, err := s.world.Motion(carrier)
	if err = cmp.Or(err, z.check()); err != nil {
		return 0, fmt.Errorf("add zone: %w", err)
	}
	state, _ := s.world.State(carrier) // it is live
	z.ID, z.Dynamic = ZoneID(s.newID()), motion == physics.MotionDynamic
	z.Assumed, z.Actual = twistOf(&state), twistOf(&state)
	s.zones = append(s.zones, zone{zoneRecord: z, opening: z.Actual})
	return z.ID, nil
}

func (z *zoneRecord) check() error {
	return cmp.Or(checkSize(z.Size), checkVector("Offset", z.Offset, maxMagnitude), checkRange("Margin", z.Margin, 0, maxMagnitude),
		checkRange("Gravity", z.Gravity, -maxOffset, maxOffset), checkAirDensity(z.AirDensity))
}

// RemoveZone removes a zone. The bodies in it leave with their world velocity.
func (s *Sim) RemoveZone(id ZoneID) error {
	index, found := s.zoneIndex(id)
	if !found {
		return stale("zone", uint64(id))
	}
	s.zones = slices.Delete(s.zones, index, index+1)
	return nil
}

// Zones lists the zones in the order they were added. The caller owns the result.
func (s *Sim) Zones() []ZoneID {
	var ids []ZoneID
	for i := range s.zones {
		if s.world.HasBody(s.zones[i].Carrier) {
			ids = append(ids, s.zones[i].ID)
		}
	}
	return ids
}

// Zone gives a zone's carrier and a copy of its definition.
func (s *Sim) Zone(id ZoneID) (carrier physics.BodyID, def ZoneDef, err error) {
	z := s.findZone(id)
	if z == nil {
		return 0, def, stale("zone", uint64(id))
	}
	def = ZoneDef{Size: z.Size, Offset: z.Offset, Margin: z.Margin}
	if gravity := z.Gravity; z.HasGravity {
		def.Gravity = &gravity
	}
	if density := z.AirDensity; z.HasAirDensity {
		def.AirDensity = &density
	}
	return z.Carrier, def, nil
}

// ZoneOf is the zone that a body is in now, and its carrier, or zeros.
func (s *Sim) ZoneOf(body physics.BodyID) (ZoneID, physics.BodyID) {
	if z := s.zoneAround(body); z != nil {
		return z.ID, z.Carrier
	}
	return 0, 0
}

func (s *Sim) zoneIndex(id ZoneID) (int, bool) {
	return findID(s.zones, uint64(id), func(z *zone) uint64 { return uint64(z.ID) })
}

func (s *Sim) findZone(id ZoneID) *zone {
	if index, found := s.zoneIndex(id); found && s.world.HasBody(s.zones[index].Carrier) {
		return &s.zones[index]
	}
	return nil
}

// zoneHolding is the zone that a body was last sorted into.
func (s *Sim) zoneHolding(body physics.BodyID) *zone {
	if o := s.findOccupant(body); o != nil && o.zone != 0 {
		return s.findZone(o.zone)
	}
	return nil
}

// zoneAround is the smallest zone that holds a dynamic body's centre of mass.
func (s *Sim) zoneAround(body physics.BodyID) (best *zone) {
	if len(s.zones) == 0 {
		return nil
	}
	if motion, _ := s.world.Motion(body); motion != physics.MotionDynamic {
		return nil
	}
	frame, _ := s.FrameOf(body) // it is live
	center, current := centerOf(&frame.State, frame.CenterOfMass), s.zoneHolding(body)
	for i := range s.zones {
		z := &s.zones[i]
		if z.Carrier != body && (best == nil || z.smaller(best)) && s.contains(z, center, z == current) && s.mayCarry(z, body) {
			best = z
		}
	}
	return best
}

func (z *zone) smaller(other *zone) bool {
	ours, theirs := z.Size[0]*z.Size[1]*z.Size[2], other.Size[0]*other.Size[1]*other.Size[2]
	return ours < theirs || ours == theirs && z.ID < other.ID
}

func (s *Sim) contains(z *zone, point mgl64.Vec3, inside bool) bool {
	carrier, err := s.world.State(z.Carrier)
	var axes matrix
	axes.SetRotation(&carrier.Rotation)
	local := axes.Local(vecOf(&point).Sub(vecOf(&carrier.Position))).Sub(vecOf(&z.Offset))
	margin := z.Margin * oneIf(inside)
	return err == nil && math.Abs(local.X) <= z.Size[0]/2+margin && math.Abs(local.Y) <= z.Size[1]/2+margin && math.Abs(local.Z) <= z.Size[2]/2+margin
}

// mayCarry keeps two dynamic carriers from carrying each other, which would run away:
// the one with the larger zone carries.
func (s *Sim) mayCarry(z *zone, body physics.BodyID) bool {
	for i := range s.zones {
		if own := &s.zones[i]; z.Dynamic && own.Carrier == body && z.smaller(own) {
			return false
		}
	}
	return true
}

func (s *Sim) dropOrphanedZones() {
	for i := len(s.zones) - 1; i >= 0; i-- {
		if !s.world.HasBody(s.zones[i].Carrier) {
			s.zones = slices.Delete(s.zones, i, i+1)
		}
	}
}
