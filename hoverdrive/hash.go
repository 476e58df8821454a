package hoverdrive

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/wire"
)

// Hash sums up the bits of the Sim's state: its tick, bodies, drives and their settings,
// zones, volumes and controllers. It leaves out the values of handles, which differ
// after a rollback. It is not cryptographic.
func (s *Sim) Hash() uint64 {
	h := hasher(s.world.Hash())
	h.add(uint64(s.tick))
	for _, c := range s.crafts {
		if s.world.HasBody(c.body) {
			h.add(uint64(c.body.Index()), c.drive.tuning.hash)
			c.drive.state.hash(&h)
		}
	}
	s.hashPlaces(&h)
	for _, c := range s.controllers {
		if s.scratch = c.rule.AppendState(s.scratch[:0]); len(s.scratch) > 0 {
			h.add(hashBytes(s.scratch))
		}
	}
	return uint64(h)
}

func (s *DriveState) hash(h *hasher) {
	in, level, hold, gear := &s.Input, &s.Level, &s.Hold, &s.Gear
	h.floats(in.Throttle, in.Strafe, in.Turn, in.Lift, in.Pitch, in.Roll)
	h.flags(in.Boost, in.Drift, in.Brake, s.Grounded, s.Boosting, s.BoostSpent, s.GearDown, s.Docked)
	h.add(uint64(in.Buttons), uint64(s.Mode), uint64(s.GroundedPoints), uint64(s.Landings), uint64(s.Resets), uint64(gear.Planted))
	h.floats(s.TargetHeight, s.Energy, s.RechargeIn, s.LandingSpeed, s.DriveThrust, s.BankRoll, s.BankPitch)
	h.floats(level.PitchIntegral, level.RollIntegral, level.Stuck, gear.Extension, gear.Still)
	h.floats(hold.Error, hold.Climb, hold.Clearance, hold.Expected, hold.Push)
	h.vectors(s.FrameVelocity, level.Normal, level.GroundSpin, hold.Up)
	h.vectors(gear.Anchors[:]...)
}

func (s *Sim) hashPlaces(h *hasher) {
	for i := range s.zones {
		z := s.zones[i].zoneRecord
		h.add(uint64(z.Carrier.Index()))
		z.ID, z.Carrier = 0, 0
		s.scratch = wire.Append(s.scratch[:0], z)
		h.add(hashBytes(s.scratch))
	}
	for i := range s.volumes.list {
		s.scratch = wire.Append(s.scratch[:0], &s.volumes.list[i].Def)
		h.add(s.volumes.list[i].Serial, hashBytes(s.scratch))
	}
	for i := range s.occupants {
		if o := &s.occupants[i]; !o.vacant() && s.world.HasBody(o.body) {
			zone, _ := s.zoneIndex(o.zone)
			h.add(uint64(i), uint64(zone))
			h.flags(o.zone != 0, o.carried)
			h.vectors(o.pressed)
			for _, id := range o.volumes {
				volume, _ := s.volumes.index(id)
				h.add(uint64(volume))
			}
		}
	}
}

type hasher uint64

func (h *hasher) add(values ...uint64) {
	for _, value := range values {
		*h = hasher(mix(uint64(*h) ^ value))
	}
}

func (h *hasher) floats(values ...float64) {
	for _, value := range values {
		h.add(math.Float64bits(value))
	}
}

func (h *hasher) vectors(values ...mgl64.Vec3) {
	for i := range values {
		h.floats(values[i][:]...)
	}
}

func (h *hasher) flags(values ...bool) {
	var bits uint64
	for _, set := range values {
		bits = bits<<1 | uint64(oneIf(set))
	}
	h.add(bits)
}

func hashBytes(data []byte) uint64 {
	h := hasher(len(data))
	for ; len(data) >= 8; data = data[8:] {
		h.add(binary.LittleEndian.Uint64(data))
	}
	for _, b := range data {
		h.add(uint64(b))
	}
	return uint64(h)
}

// mix is SplitMix64's step: a bijection in which every bit moves every other.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
