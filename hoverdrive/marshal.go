package hoverdrive

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/wire"
	"github.com/hoverkit/hoverkit/physics"
)

// The magic and the world's snapshot after it never change, so that any release can
// say which build a snapshot came from.
const snapshotMagic = "hoverkit sim 1\n"

// MarshalBinary encodes the snapshot whole, shapes and settings included. Only the same
// build can restore it.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	if s.empty() {
		return nil, errEmptySnapshot
	}
	world, err := s.world.MarshalBinary()
	if err != nil {
		return nil, err
	}
	data := wire.AppendSlice([]byte(snapshotMagic), world)
	data = wire.Append(wire.Append(data, s.def), [3]uint64{uint64(s.tick), s.lastID, s.volumesAdded})
	data = wire.AppendSlice(wire.AppendSlice(s.appendCrafts(data), s.zones), s.volumes)
	data = wire.AppendCount(data, len(s.occupants))
	for _, o := range s.occupants {
		data = wire.AppendSlice(wire.Append(data, occupantWire{o.body, o.carrier, o.zone, o.carried, o.pressed}), o.volumes)
	}
	data = wire.AppendCount(data, len(s.controllers))
	for i, c := range s.controllers {
		data = wire.AppendSlice(wire.AppendString(wire.Append(data, c.id), c.kind), piece(s.states, s.stateEnds, i))
	}
	data = wire.AppendSlice(wire.AppendSlice(data, s.pending), s.events)
	return wire.Append(data, crc32.ChecksumIEEE(data)), nil
}

// UnmarshalBinary replaces the snapshot with one that MarshalBinary encoded, or leaves
// it alone and says why not. It finds damage, but it is no defence against forgery:
// restore only what you trust.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	if !bytes.HasPrefix(data, []byte(snapshotMagic)) {
		return errors.New("read snapshot: this is not a snapshot of a Sim")
	}
	end := len(data) - crc32.Size
	if end < len(snapshotMagic) || wire.Read[uint32](wire.NewReader(data[end:])) != crc32.ChecksumIEEE(data[:end]) {
		return errors.New("read snapshot: it is damaged or cut short")
	}
	r := wire.NewReader(data[len(snapshotMagic):end])
	var read Snapshot
	if err := read.world.UnmarshalBinary(wire.ReadSlice[byte](r)); err != nil {
		return err
	}
	read.def = wire.Read[SimDef](r)
	read.tick, read.lastID, read.volumesAdded = wire.Read[int64](r), wire.Read[uint64](r), wire.Read[uint64](r)
	read.readCrafts(r)
	read.readPlaces(r)
	for range r.Count(1) {
		read.controllers = append(read.controllers, controller{id: wire.Read[ControllerID](r), kind: r.Text()})
		read.states = append(read.states, wire.ReadSlice[byte](r)...)
		read.stateEnds = append(read.stateEnds, len(read.states))
	}
	read.pending, read.events = wire.ReadSlice[Event](r), wire.ReadSlice[Event](r)
	if err := cmp.Or(r.Err(), checkRate(read.def.Rate)); err != nil {
		return fmt.Errorf("read snapshot: it may be from another build: %w", err)
	}
	*s = read
	return nil
}

type craftWire struct {
	ID            uint64
	Body          physics.BodyID
	FreeFall, Own mgl64.Vec3
	State         DriveState
}

type probeWire struct {
	Body                             physics.BodyID
	Distance, Push, Thrust, Reported float64
	Normal                           mgl64.Vec3
}

type occupantWire struct {
	Body, Carrier physics.BodyID
	Zone          ZoneID
	Carried       bool
	Pressed       mgl64.Vec3
}

// appendCrafts writes each tuning where it is first used, and its number after that.
func (s *Snapshot) appendCrafts(data []byte) []byte {
	data = wire.AppendCount(data, len(s.crafts))
	numbers := map[string]uint32{}
	for i := range s.crafts {
		c := &s.crafts[i]
		number, known := numbers[c.tuning.code]
		if known {
			data = wire.Append(data, number)
		} else {
			number = uint32(len(numbers))
			data, numbers[c.tuning.code] = append(wire.Append(data, number), c.tuning.code...), number
		}
		data = wire.Append(data, craftWire{c.id, c.body, c.freeFall, c.own.Array(), c.state})
	}
	for _, p := range s.probes {
		if p.body == 0 { // the rest is left over from an earlier hit
			p = probe{thrust: p.thrust, reported: p.reported}
		}
		data = wire.AppendString(wire.Append(data, probeWire{p.body, p.distance, p.push, p.thrust, p.reported, p.normal.Array()}), p.surface)
	}
	return data
}

func (s *Snapshot) readCrafts(r *wire.Reader) {
	var tunings []*tuning
	probes := 0
	for range r.Count(1) {
		number := min(int(wire.Read[uint32](r)), len(tunings))
		if number == len(tunings) {
			t, err := newTuning(readDriveDef(r))
			r.Fail(err)
			tunings = append(tunings, t)
		}
		c, t := wire.Read[craftWire](r), tunings[number]
		if r.Fail(c.State.check()); r.Err() != nil {
			return
		}
		s.crafts = append(s.crafts, craftRecord{c.ID, c.Body, t, c.FreeFall, vecOf(&c.Own), c.State})
		probes += len(t.points) + len(t.legs)
	}
	for i := 0; i < probes && r.Err() == nil; i++ {
		p := wire.Read[probeWire](r)
		s.probes = append(s.probes, probe{
			body: p.Body, distance: p.Distance, normal: vecOf(&p.Normal), push: p.Push, thrust: p.Thrust, reported: p.Reported, surface: r.Text(),
		})
	}
}

func (s *Snapshot) readPlaces(r *wire.Reader) {
	s.zones, s.volumes = wire.ReadSlice[zoneRecord](r), wire.ReadSlice[volumeRecord](r)
	for i := range s.zones {
		r.Fail(s.zones[i].check())
	}
	for i := range s.volumes {
		r.Fail(s.volumes[i].Def.check())
	}
	for range r.Count(1) {
		o := wire.Read[occupantWire](r)
		s.occupants = append(s.occupants, occupant{
			body: o.Body, carrier: o.Carrier, zone: o.Zone, carried: o.Carried, pressed: o.Pressed, volumes: wire.ReadSlice[VolumeID](r),
		})
	}
}

// appendDriveDef gives equal bytes for equal definitions.
func appendDriveDef(data []byte, def *DriveDef) []byte {
	settings := &def.Settings
	scalars := make([]float64, len(declarations))
	for i := range declarations {
		scalars[i] = declarations[i].get(settings)
	}
	data = wire.Append(wire.Append(wire.Append(data, scalars), def.Rate), def.Chassis)
	data = wire.AppendCount(data, len(settings.Points))
	for _, point := range settings.Points {
		data = wire.Append(wire.AppendString(wire.Append(data, point.Position), point.Socket), point.Share)
	}
	data = wire.Append(wire.AppendSlice(data, settings.Gear.Legs), settings.Gear.AutoLegs)
	return appendMap(appendMap(data, settings.Surfaces), def.Sockets)
}

func readDriveDef(r *wire.Reader) *DriveDef {
	def := &DriveDef{}
	settings := &def.Settings
	for i := range declarations {
		declarations[i].set(settings, wire.Read[float64](r))
	}
	def.Rate, def.Chassis = wire.Read[float64](r), wire.Read[Chassis](r)
	for range r.Count(1) {
		settings.Points = append(settings.Points, Point{wire.Read[mgl64.Vec3](r), r.Text(), wire.Read[float64](r)})
	}
	if legs := wire.ReadSlice[mgl64.Vec3](r); len(legs) > 0 {
		settings.Gear.Legs = legs
	}
	settings.Gear.AutoLegs = wire.Read[bool](r)
	settings.Surfaces, def.Sockets = readMap[SurfaceRule](r), readMap[mgl64.Vec3](r)
	return def
}

func appendMap[T any](data []byte, values map[string]T) []byte {
	data = wire.AppendCount(data, len(values))
	for _, name := range slices.Sorted(maps.Keys(values)) {
		data = wire.Append(wire.AppendString(data, name), values[name])
	}
	return data
}

func readMap[T any](r *wire.Reader) (values map[string]T) {
	for range r.Count(1) {
		if values == nil {
			values = map[string]T{}
		}
		name := r.Text()
		values[name] = wire.Read[T](r)
	}
	return values
}
