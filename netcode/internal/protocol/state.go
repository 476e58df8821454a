package protocol

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

// How many steps a rounded value has in one of its units.
const (
	positionSteps = 500
	velocitySteps = 50
	spinSteps     = 32
	heightSteps   = 100
	bankSteps     = 100
	rotationSteps = 511 * math.Sqrt2
)

// State is the datagram that a server sends: some bodies as they stand before a tick.
type State struct {
	Tick   uint64
	Stamp  uint64 // of the newest Inputs that it has had
	Held   uint64 // ticks since that arrived
	Obeyed uint32 // the number of the last Command carried out or refused
	Bodies []Body // to the end of the datagram; a server adds them with AppendBody
}

func (m *State) code(c *coder) {
	c.tick(&m.Tick)
	c.tick(&m.Stamp)
	unsigned(c, &m.Held, m.Tick)
	c.id(&m.Obeyed)
	if c.reading {
		const usualSize = 24
		m.Bodies = slices.Grow(m.Bodies, len(c.data)/usualSize)
	}
	for i := 0; i < len(m.Bodies) || c.reading && len(c.data) > 0; i++ {
		if c.reading {
			m.Bodies = append(m.Bodies, Body{})
		}
		m.Bodies[i].code(c)
	}
}

// Body is the state of one body, in its zone's frame if it has a Carrier.
type Body struct {
	ID      uint32
	Carrier uint32
	Zone    uint32 // its place among the carrier's
	physics.State
	Exact bool // the state is not rounded

	IsCraft, HasLooks bool
	Drive             Drive
	Looks             Looks
	Whole             *hoverdrive.DriveState // for its owner
}

// Drive is what another machine needs to simulate a craft.
type Drive struct {
	Input                                            hoverdrive.Input
	Mode                                             hoverdrive.Mode
	Grounded, Boosting, BoostSpent, GearDown, Docked bool
	Energy                                           float64 // of a full pool
	Height                                           float64 // m
	Resets                                           uint32
}

// Looks are what a machine that does not simulate a craft needs to show it.
type Looks struct {
	Thrust, DriveThrust, Gear float64 // 0 to 1
	Roll, Pitch               float64 // rad
	GroundedPoints            uint32
}

// AppendBody adds a body to a State that has been encoded.
func AppendBody(data []byte, b *Body) []byte {
	c := coder{data: data}
	b.code(&c)
	return c.data
}

func (b *Body) code(c *coder) {
	d := &b.Drive
	flight, off := d.Mode == hoverdrive.ModeFlight, d.Mode == hoverdrive.ModeOff
	carried, whole, reset := b.Carrier != 0, b.Whole != nil, d.Resets != 0
	c.id(&b.ID)
	c.flags(&b.IsCraft, &d.Grounded, &d.Boosting, &flight, &carried, &b.HasLooks, &d.GearDown,
		&off, &d.Docked, &d.BoostSpent, &reset, &b.Exact, &whole)
	switch {
	case off:
		d.Mode = hoverdrive.ModeOff
	case flight:
		d.Mode = hoverdrive.ModeFlight
	}
	if carried {
		c.id(&b.Carrier)
		c.id(&b.Zone)
	}
	c.motion(&b.State, b.Exact)
	if b.IsCraft {
		c.input(&d.Input, coarseSteps, 1)
		c.share(&d.Energy)
		c.scaled(&d.Height, heightSteps)
	}
	if reset {
		c.id(&d.Resets)
	}
	if b.HasLooks {
		b.Looks.code(c)
	}
	if whole {
		c.driveState(&b.Whole)
	}
}

func (l *Looks) code(c *coder) {
	c.share(&l.Thrust)
	c.share(&l.DriveThrust)
	c.share(&l.Gear)
	c.scaled(&l.Roll, bankSteps)
	c.scaled(&l.Pitch, bankSteps)
	c.id(&l.GroundedPoints)
}

func (c *coder) motion(s *physics.State, exact bool) {
	if exact {
		c.exactVector(&s.Position)
		c.exactVector(&s.Rotation.V)
		c.exact(&s.Rotation.W)
		c.exactVector(&s.Velocity)
		c.exactVector(&s.Spin)
		return
	}
	c.scaledVector(&s.Position, positionSteps)
	bits := packRotation(s.Rotation)
	if c.fixed(&bits, 4); c.reading {
		s.Rotation = unpackRotation(bits)
	}
	c.scaledVector(&s.Velocity, velocitySteps)
	c.scaledVector(&s.Spin, spinSteps)
}

// packRotation keeps the three smallest parts of a unit quaternion, which fix the fourth.
func packRotation(q mgl64.Quat) uint64 {
	parts, largest := [4]float64{q.V[0], q.V[1], q.V[2], q.W}, 3
	for i, part := range parts {
		if math.Abs(part) > math.Abs(parts[largest]) {
			largest = i
		}
	}
	bits, shift, scale := uint64(largest), 2, math.Copysign(rotationSteps, parts[largest])
	for i, part := range parts {
		if i != largest {
			bits |= uint64(int(math.Round(part*scale))+512) & 1023 << shift
			shift += 10
		}
	}
	return bits
}

func unpackRotation(bits uint64) mgl64.Quat {
	var parts [4]float64
	largest, left := int(bits&3), 1.0
	bits >>= 2
	for i := range parts {
		if i != largest {
			parts[i] = (float64(bits&1023) - 512) / rotationSteps
			left -= parts[i] * parts[i]
			bits >>= 10
		}
	}
	parts[largest] = math.Sqrt(max(left, 0))
	return mgl64.Quat{W: parts[3], V: mgl64.Vec3(parts[:3])}.Normalize()
}

// driveState codes a drive's own encoding without its zeros: for each 8 bytes, a byte
// that marks those which follow.
func (c *coder) driveState(state **hoverdrive.DriveState) {
	var data []byte
	if !c.reading {
		data, _ = (*state).MarshalBinary() // it cannot fail
	}
	size := len(data)
	if unsigned(c, &size, MaxDatagram); c.reading {
		data = make([]byte, size)
	}
	for start := 0; start < size; start += 8 {
		c.sparse(data[start:min(start+8, size)])
	}
	if c.reading && c.err == nil {
		*state = new(hoverdrive.DriveState)
		if err := (*state).UnmarshalBinary(data); err != nil {
			c.fail(err)
		}
	}
}

func (c *coder) sparse(group []byte) {
	var marks uint64
	for i, b := range group {
		marks |= uint64(min(b, 1)) << i
	}
	c.fixed(&marks, 1)
	for i := range group {
		if b := uint64(group[i]); marks>>i&1 != 0 {
			c.fixed(&b, 1)
			group[i] = byte(b)
		}
	}
}
