package physics

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/build"
	"github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/internal/wire"
)

// The magic and the build that follows it never change, so that any release can
// say where a snapshot came from.
const snapshotMagic = "hoverkit world 1\n"

// MarshalBinary encodes the snapshot whole, shapes included. Only the same build
// can restore it: the same binary, engine library and CPU arithmetic.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	if s.empty() {
		return nil, errEmptySnapshot
	}
	id := s.build
	if id == "" {
		id = build.ID(engine.Driver(s.engine))
	}
	data := wire.AppendString([]byte(snapshotMagic), id)
	data = wire.Append(wire.Append(data, s.def.Gravity), int32(s.def.Iterations))
	shapes := map[Shape]uint32{}
	data = appendSlots(data, &s.bodies, func(data []byte, b *body) []byte { return b.appendTo(data, shapes) })
	data = appendSlots(data, &s.joints, func(data []byte, j *joint) []byte { return wire.Append(data, *j) })
	data = wire.AppendSlice(data, s.motion)
	data = wire.AppendSlice(s.touches.appendTo(data), s.native)
	return wire.Append(data, crc32.ChecksumIEEE(data)), nil
}

// UnmarshalBinary replaces the snapshot with one that MarshalBinary encoded, or
// leaves it alone and says why not. It finds damage, but it is no defence against
// forgery: restore only what you trust.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	if !bytes.HasPrefix(data, []byte(snapshotMagic)) {
		return errors.New("read snapshot: this is not a snapshot of a world")
	}
	end := len(data) - crc32.Size
	if end < len(snapshotMagic) || wire.Read[uint32](wire.NewReader(data[end:])) != crc32.ChecksumIEEE(data[:end]) {
		return errors.New("read snapshot: it is damaged or cut short")
	}
	r := wire.NewReader(data[len(snapshotMagic):end])
	read := Snapshot{build: r.Text(), def: WorldDef{Gravity: wire.Read[mgl64.Vec3](r), Iterations: int(wire.Read[int32](r))}}
	var shapes []Shape
	read.bodies = readSlots(r, func() *body { return readBody(r, &shapes) })
	read.joints = readSlots(r, func() *joint { j := wire.Read[joint](r); return &j })
	read.motion = wire.ReadSlice[engine.Body](r)
	read.touches = readTouches(r)
	read.native = wire.ReadSlice[byte](r)
	if err := cmp.Or(r.Err(), read.check()); err != nil {
		return fmt.Errorf("read a snapshot from %q: %w", read.build, err)
	}
	*s = read
	return nil
}

// check refuses whatever would make an engine look outside its tables.
func (s *Snapshot) check() error {
	if len(s.motion) != len(s.bodies.entries) {
		return errors.New("its states do not match its bodies")
	}
	for _, entry := range s.joints.entries {
		j := entry.value
		if j == nil {
			continue
		}
		if j.A < 0 || s.bodies.at(int(j.A)) == nil || j.B < engine.None || j.B != engine.None && s.bodies.at(int(j.B)) == nil {
			return errors.New("a joint has no body")
		}
		if err := j.check(); err != nil {
			return err
		}
	}
	return nil
}

func appendSlots[T any](data []byte, s *slots[T], appendValue func([]byte, *T) []byte) []byte {
	return appendList(wire.Append(data, s.generation), s.entries, func(data []byte, entry slot[T]) []byte {
		if data = wire.Append(data, entry.handle); entry.value == nil {
			return data
		}
		return appendValue(data, entry.value)
	})
}

func readSlots[T any](r *wire.Reader, readValue func() *T) slots[T] {
	return slots[T]{generation: wire.Read[uint32](r), entries: readList(r, func(r *wire.Reader) (entry slot[T]) {
		if entry.handle = wire.Read[uint64](r); entry.handle != 0 {
			entry.value = readValue()
		}
		return entry
	})}
}

// flatBody is the part of a BodyDef that has a fixed size.
type flatBody struct {
	Shape                       uint32 // numbered by first use; a new one follows the record
	Motion                      Motion
	Mass, Friction, Restitution float64
	Center                      mgl64.Vec3
	Layers, Ignores             uint32
	Attracts                    Attraction
	UserData                    uint64

	HasCenter, Sensor, Liquid, NeverSleeps bool
}

func (b *body) appendTo(data []byte, shapes map[Shape]uint32) []byte {
	def := &b.def
	number, seen := shapes[def.Shape]
	if !seen {
		number = uint32(len(shapes))
		shapes[def.Shape] = number
	}
	data = wire.Append(data, flatBody{
		number, def.Motion, def.Mass, def.Friction, def.Restitution, b.mass.CenterOfMass, def.Layers, def.Ignores,
		def.Attracts, def.UserData, def.CenterOfMass != nil, def.Sensor, def.Liquid, def.NeverSleeps,
	})
	if !seen {
		data = def.Shape.appendTo(data)
	}
	return wire.AppendString(data, def.Surface)
}

func readBody(r *wire.Reader, shapes *[]Shape) *body {
	flat := wire.Read[flatBody](r)
	if int(flat.Shape) >= len(*shapes) {
		flat.Shape, *shapes = uint32(len(*shapes)), append(*shapes, readShape(r))
	}
	def := BodyDef{
		Shape: (*shapes)[flat.Shape], Surface: r.Text(), Motion: flat.Motion, Mass: flat.Mass,
		Friction: flat.Friction, Restitution: flat.Restitution, Layers: flat.Layers, Ignores: flat.Ignores,
		Attracts: flat.Attracts, UserData: flat.UserData, Sensor: flat.Sensor, Liquid: flat.Liquid, NeverSleeps: flat.NeverSleeps,
	}
	if flat.HasCenter {
		def.CenterOfMass = &flat.Center
	}
	b, err := newBody(def)
	r.Fail(err)
	return b
}

// flatContact is the part of a Contact that has a fixed size.
type flatContact struct {
	A, B                         BodyID
	Point, Normal                mgl64.Vec3
	Depth, Impulse, ClosingSpeed float64
	PartA, PartB                 int32
}

func appendContact(data []byte, c Contact) []byte {
	data = wire.Append(data, flatContact{c.A, c.B, c.Point, c.Normal, c.Depth, c.Impulse, c.ClosingSpeed, int32(c.PartA), int32(c.PartB)})
	return wire.AppendString(wire.AppendString(data, c.SurfaceA), c.SurfaceB)
}

func readContact(r *wire.Reader) Contact {
	c := wire.Read[flatContact](r)
	return Contact{c.A, c.B, c.Point, c.Normal, c.Depth, c.Impulse, c.ClosingSpeed, r.Text(), r.Text(), int(c.PartA), int(c.PartB)}
}

func (t *touches) appendTo(data []byte) []byte {
	data = appendList(data, t.contacts, appendContact)
	data = appendList(data, t.contactEvents, func(data []byte, event ContactEvent) []byte {
		return wire.Append(appendContact(data, event.Contact), event.Began)
	})
	return wire.AppendSlice(wire.AppendSlice(data, t.inside), t.sensorEvents)
}

func readTouches(r *wire.Reader) touches {
	return touches{
		contacts:      readList(r, readContact),
		contactEvents: readList(r, func(r *wire.Reader) ContactEvent { return ContactEvent{readContact(r), wire.Read[bool](r)} }),
		inside:        wire.ReadSlice[SensorEvent](r),
		sensorEvents:  wire.ReadSlice[SensorEvent](r),
	}
}
