// Package protocol encodes and decodes what a server and its clients exchange.
// docs/networking.md is its specification.
package protocol

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// Version changes whenever an older peer could misread something.
	Version = 1

	// MaxDatagram fits one QUIC packet on any path.
	MaxDatagram = 1100
	// MaxPayload bounds a game's message, a body's description and a piece of the world.
	MaxPayload = 64 << 10
	// MaxFromClient bounds a whole reliable message.
	MaxFromClient = MaxPayload + 1
	// MaxFromServer does so the other way.
	MaxFromServer = 1 << 20

	// maxTick keeps ticks and stamps exact as float64.
	maxTick = 1 << 48
)

var (
	errShort = errors.New("it is cut short")
	errRange = errors.New("a number in it is out of range")
)

// coder runs over a value's fields to write them or to read them, so that each layout
// is stated once. After its first error it reads zeros.
type coder struct {
	data    []byte // written so far, or left to read
	reading bool
	err     error
}

func (c *coder) fail(err error) {
	if c.err == nil {
		c.data, c.err = nil, err
	}
}

// take reads up to 8 bytes.
func (c *coder) take(size int) (value uint64) {
	if len(c.data) < size {
		c.fail(errShort)
		return 0
	}
	for i, b := range c.data[:size] {
		value |= uint64(b) << (8 * i)
	}
	c.data = c.data[size:]
	return value
}

func (c *coder) fixed(value *uint64, size int) {
	if c.reading {
		*value = c.take(size)
		return
	}
	c.data = binary.LittleEndian.AppendUint64(c.data, *value)[:len(c.data)+size]
}

// unsigned codes a varint of at most limit.
func unsigned[T ~uint8 | ~uint32 | ~uint64 | ~int](c *coder, value *T, limit T) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*value))
		return
	}
	read, used := binary.Uvarint(c.data)
	switch {
	case used <= 0:
		c.fail(errShort)
		*value = 0
	case read > uint64(limit):
		c.fail(errRange)
		*value = 0
	default:
		*value, c.data = T(read), c.data[used:]
	}
}

func (c *coder) id(value *uint32)   { unsigned(c, value, math.MaxUint32) }
func (c *coder) tick(value *uint64) { unsigned(c, value, maxTick) }

// flags codes booleans as the bits of a varint, the first lowest. It refuses other bits.
func (c *coder) flags(flags ...*bool) {
	var bits uint64
	for i, flag := range flags {
		if *flag {
			bits |= 1 << i
		}
	}
	unsigned(c, &bits, 1<<len(flags)-1)
	if c.reading {
		for i, flag := range flags {
			*flag = bits>>i&1 != 0
		}
	}
}

// scaled codes the nearest whole number of 1/scale, as a zigzag varint.
func (c *coder) scaled(value *float64, scale float64) {
	steps := int64(math.Round(*value * scale))
	zigzag := uint64(steps<<1 ^ steps>>63)
	unsigned(c, &zigzag, math.MaxUint64)
	if c.reading {
		*value = float64(int64(zigzag>>1)^-int64(zigzag&1)) / scale
	}
}

// small codes the nearest whole number of 1/scale, as a signed integer of size bytes.
func (c *coder) small(value *float64, scale float64, size int) {
	steps := uint64(int64(math.Round(*value * scale)))
	c.fixed(&steps, size)
	if spare := 64 - 8*size; c.reading {
		*value = float64(int64(steps<<spare)>>spare) / scale
	}
}

// share codes a value from 0 to 1 in a byte.
func (c *coder) share(value *float64) {
	const whole = 250
	steps := uint64(math.Round(min(max(*value, 0), 1) * whole))
	if c.fixed(&steps, 1); c.reading {
		*value = min(float64(steps)/whole, 1)
	}
}

// exact codes every bit of some finite numbers.
func (c *coder) exact(values ...*float64) {
	for _, value := range values {
		bits := math.Float64bits(*value)
		if c.fixed(&bits, 8); c.reading {
			*value = c.finite(math.Float64frombits(bits))
		}
	}
}

func (c *coder) single(values ...*float64) {
	for _, value := range values {
		bits := uint64(math.Float32bits(float32(*value)))
		if c.fixed(&bits, 4); c.reading {
			*value = c.finite(float64(math.Float32frombits(uint32(bits))))
		}
	}
}

func (c *coder) finite(value float64) float64 {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		c.fail(errRange)
		return 0
	}
	return value
}

func (c *coder) exactVector(v *mgl64.Vec3) { c.exact(&v[0], &v[1], &v[2]) }

func (c *coder) scaledVector(v *mgl64.Vec3, scale float64) {
	for i := range v {
		c.scaled(&v[i], scale)
	}
}

// bytes codes counted bytes. What it reads shares the message's memory.
func (c *coder) bytes(value *[]byte, limit int) {
	size := len(*value)
	unsigned(c, &size, limit)
	switch {
	case !c.reading:
		c.data = append(c.data, *value...)
	case size > len(c.data):
		c.fail(errShort)
	case size > 0:
		*value, c.data = c.data[:size:size], c.data[size:]
	}
}

func (c *coder) text(value *string, limit int) {
	data := []byte(*value)
	if c.bytes(&data, limit); c.reading {
		*value = string(data)
	}
}

// rest codes bytes that run to the end of the message.
func (c *coder) rest(value *[]byte) {
	switch {
	case !c.reading:
		c.data = append(c.data, *value...)
	case len(c.data) > MaxPayload:
		c.fail(errRange)
	default:
		*value, c.data = c.data, nil
	}
}

// list codes a counted list. It grows with what it reads, and not with the count.
func list[T any](c *coder, items *[]T, limit int, code func(*T)) {
	count := len(*items)
	unsigned(c, &count, limit)
	for i := 0; i < count && c.err == nil; i++ {
		if c.reading {
			*items = append(*items, *new(T))
		}
		code(&(*items)[i])
	}
}
