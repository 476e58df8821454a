package hoverdrive

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// VolumeDef describes an intangible box that acts on the crafts whose centre of mass
// is in it. Start from DefaultVolumeDef.
type VolumeDef struct {
	physics.Pose            // of its middle
	Size         mgl64.Vec3 // full edge lengths, m
	Falloff      float64    // the depth over which its weight rises from 0 at a face to 1, m

	Wind         mgl64.Vec3 // in its own axes, m/s²
	Gust         float64    // the wind varies between 1-Gust and 1+Gust times
	GustRate     float64    // about this often, 1/s
	Lift         float64    // against gravity, m/s²
	GravityScale float64
	Kick         mgl64.Vec3 // added once on entering, in its own axes, m/s
	AllBodies    bool       // it acts on every dynamic body
}

// DefaultVolumeDef describes a volume at the origin that does nothing yet.
func DefaultVolumeDef(size mgl64.Vec3) VolumeDef {
	return VolumeDef{Pose: physics.Pose{Rotation: mgl64.QuatIdent()}, Size: size, GustRate: 0.5, GravityScale: 1}
}

func (def *VolumeDef) check() (err error) {
	def.Rotation, err = unitRotation(def.Rotation)
	return cmp.Or(err, checkVector("Position", def.Position, maxDistance), checkSize(def.Size),
		checkRange("Falloff", def.Falloff, 0, maxDistance), checkVector("Wind", def.Wind, maxOffset),
		checkRange("Gust", def.Gust, 0, 100), checkRange("GustRate", def.GustRate, 0, 1000),
		checkRange("Lift", def.Lift, -maxOffset, maxOffset), checkRange("GravityScale", def.GravityScale, -100, 100),
		checkVector("Kick", def.Kick, maxOffset))
}

// VolumeID is a handle to a volume of one Sim, or of another that was built by the
// same calls. Zero is no volume.
type VolumeID uint64

// Influence is what some volumes add up to at a point, each by its weight there.
type Influence struct {
	Volumes      int        // how many hold the point
	Wind         mgl64.Vec3 // in world axes, gusts included, m/s²
	Lift         float64    // m/s²
	GravityScale float64
}

// AddVolume adds a volume.
func (s *Sim) AddVolume(def VolumeDef) (VolumeID, error) {
	if err := def.check(); err != nil {
		return 0, fmt.Errorf("add volume: %w", err)
	}
	v := volume{volumeRecord: volumeRecord{ID: VolumeID(s.newID()), Serial: s.volumes.added, Def: def}}
	v.derive(s.def.Seed, s.Time())
	s.volumes.list = append(s.volumes.list, v)
	s.volumes.added++
	s.volumes.changed()
	return v.ID, nil
}

// Volume is a volume's definition as it is now.
func (s *Sim) Volume(id VolumeID) (VolumeDef, error) {
	if v := s.volumes.find(id); v != nil {
		return v.Def, nil
	}
	return VolumeDef{}, stale("volume", uint64(id))
}

// SetVolume moves, resizes or otherwise changes a volume.
func (s *Sim) SetVolume(id VolumeID, def VolumeDef) error {
	v := s.volumes.find(id)
	if v == nil {
		return stale("volume", uint64(id))
	}
	if err := def.check(); err != nil {
		return fmt.Errorf("set volume %d: %w", id, err)
	}
	if moved := def.Pose != v.Def.Pose || def.Size != v.Def.Size; moved && !v.restless {
		v.restless = true
		s.volumes.changed()
	}
	v.Def = def
	v.derive(s.def.Seed, s.Time())
	s.volumes.reachCargo = s.volumes.reachCargo || def.AllBodies
	return nil
}

// RemoveVolume removes a volume. What was in it leaves in the next substep.
func (s *Sim) RemoveVolume(id VolumeID) error {
	index, found := s.volumes.index(id)
	if !found {
		return stale("volume", uint64(id))
	}
	s.volumes.list = slices.Delete(s.volumes.list, index, index+1)
	s.volumes.changed()
	return nil
}

// Volumes lists the volumes in the order they were added. The caller owns the result.
func (s *Sim) Volumes() []VolumeID {
	ids := make([]VolumeID, len(s.volumes.list))
	for i := range ids {
		ids[i] = s.volumes.list[i].ID
	}
	return ids
}

// VolumeAt gives one volume's weight, from 0 to 1, and influence at a point of the world.
func (s *Sim) VolumeAt(id VolumeID, point mgl64.Vec3) (weight float64, its Influence, err error) {
	sum, v := noInfluence, s.volumes.find(id)
	if v == nil {
		return 0, sum.public(), stale("volume", uint64(id))
	}
	if depth := v.depth(vecOf(&point)); depth >= 0 {
		weight = v.weight(depth)
		v.addTo(&sum, depth)
	}
	return weight, sum.public(), nil
}

// InfluenceAt sums every volume at a point of the world.
func (s *Sim) InfluenceAt(point mgl64.Vec3) Influence {
	sum := s.volumes.influenceAt(vecOf(&point), true)
	return sum.public()
}

// InfluenceOn sums the volumes that act on a body where it is now.
func (s *Sim) InfluenceOn(body physics.BodyID) Influence {
	sum := noInfluence
	if center, affected := s.testedAt(body); affected {
		sum = s.volumes.influenceAt(vecOf(&center), s.CraftOf(body) != nil)
	}
	return sum.public()
}

// AppendVolumesOf adds the volumes that act on a body where it is now.
func (s *Sim) AppendVolumesOf(ids []VolumeID, body physics.BodyID) []VolumeID {
	if center, affected := s.testedAt(body); affected {
		return s.volumes.appendHolding(ids, vecOf(&center), s.CraftOf(body) != nil)
	}
	return ids
}

func (s *Sim) testedAt(body physics.BodyID) (center mgl64.Vec3, affected bool) {
	if motion, _ := s.world.Motion(body); motion != physics.MotionDynamic || len(s.volumes.list) == 0 {
		return center, false
	}
	frame, _ := s.FrameOf(body) // it is live
	return centerOf(&frame.State, frame.CenterOfMass), true
}
