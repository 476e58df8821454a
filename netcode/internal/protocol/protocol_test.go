package protocol

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

// examples follow docs/networking.md, and not the encoder.
var examples = map[string]Message{
	"01 01 0174 02616c 00 0000000000000000 c801 00":   &Hello{Version: 1, Token: "t", Name: "al", KeepAlive: 200},
	"02 0700000000000000 0000000000005e40 06 02 ac02": &Offer{Instance: 7, Rate: 120, Stride: 6, Bodies: 2, Size: 300},
	"03 0102":              &Piece{Data: []byte{1, 2}},
	"04":                   &Ready{},
	"05 016b 02 0102 0501": &Welcome{Ticket: "k", Live: []Span{{1, 2}, {5, 1}}},
	"06 05":                &Assign{Craft: 5},
	"07 09 00 000000 03082080 000000 000000 0178": &Spawn{Body: Body{ID: 9, State: physics.State{Rotation: mgl64.QuatIdent()}}, Description: []byte("x")},
	"08 05":                        &Remove{ID: 5},
	"09 01 04 0a 05 00 01 00":      &Events{List: []Event{{Kind: hoverdrive.EventBoostChanged, Tick: 10, Body: 5, Detail: 1}}},
	"0a 01 0a 01 0000000000000040": &Command{Number: 1, Tick: 10, Order: OrderHeight, Value: 2},
	"0b 6869":                      &Game{Data: []byte("hi")},
	"0c 64 06 02 0a 01 1027 02 12 78ec 00": &Inputs{Stamp: 100, Seen: 6, Changes: []Change{
		{10, hoverdrive.Input{Throttle: 1}}, {12, hoverdrive.Input{Turn: -0.5, Boost: true}},
	}},
	"0d 0c 64 01 00 05 03 00dc0b00 03082080 000063 000000 01 64 fa ac02": &State{Tick: 12, Stamp: 100, Held: 1, Bodies: []Body{{
		ID: 5, State: physics.State{Position: mgl64.Vec3{0, 1.5, 0}, Rotation: mgl64.QuatIdent(), Velocity: mgl64.Vec3{0, 0, -1}},
		IsCraft: true, Drive: Drive{Input: hoverdrive.Input{Throttle: 1}, Grounded: true, Energy: 1, Height: 1.5},
	}}},
}

func TestMessagesMatchTheSpecification(t *testing.T) {
	require.Len(t, examples, len(makers)-1)
	for text, message := range examples {
		data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
		require.NoError(t, err)
		assert.Equal(t, data, Append(nil, message), text)
		read, err := Decode(data)
		require.NoError(t, err, text)
		assert.Equal(t, message, read)
	}
}

// A change to the drive's state changes the protocol, and its table in the manual.
func TestTheDriveStateIsAsSpecified(t *testing.T) {
	state := hoverdrive.DriveState{TargetHeight: 2, Gear: hoverdrive.GearState{Extension: 2}}
	data, err := state.MarshalBinary()
	require.NoError(t, err)
	assert.Equal(t, 693, binary.Size(state))
	assert.Equal(t, byte(1), data[0])
	assert.Equal(t, byte(0x40), data[74+7])
	assert.Len(t, data, 290+8)
}

func TestTheLongestDatagramsFit(t *testing.T) {
	input := hoverdrive.Input{Throttle: 1, Strafe: 1, Turn: 1, Lift: 1, Pitch: 1, Roll: 1, Buttons: math.MaxUint32}
	inputs := Inputs{Stamp: maxTick, Seen: maxTick}
	for i := range uint64(MaxChanges) {
		inputs.Changes = append(inputs.Changes, Change{i << 40, input})
	}
	for range MaxCommands {
		inputs.Commands = append(inputs.Commands, Command{Number: math.MaxUint32, Tick: maxTick})
	}
	assert.LessOrEqual(t, len(Append(nil, &inputs)), MaxDatagram)

	size := binary.Size(hoverdrive.DriveState{}) + 1
	own := Body{
		ID: math.MaxUint32, Carrier: math.MaxUint32, Exact: true, IsCraft: true, HasLooks: true,
		Drive: Drive{Input: input, Height: 1e6, Resets: math.MaxUint32},
	}
	state := State{Tick: maxTick, Stamp: maxTick, Held: maxTick, Obeyed: math.MaxUint32, Bodies: []Body{own}}
	assert.LessOrEqual(t, len(Append(nil, &state))+2+size+size/8+1, MaxDatagram)
}

func TestAStateKeepsItsPrecision(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		vector := func(size float64) mgl64.Vec3 {
			return mgl64.Vec3(rapid.SliceOfN(rapid.Float64Range(-size, size), 3, 3).Draw(t, "vector"))
		}
		turn := vector(4)
		sent := Body{ID: 1, Exact: rapid.Bool().Draw(t, "exact"), State: physics.State{
			Position: vector(1e7), Velocity: vector(1e4), Spin: vector(100), Rotation: mgl64.AnglesToQuat(turn[0], turn[1], turn[2], mgl64.YXZ),
		}}
		if sent.Exact {
			sent.Whole = &hoverdrive.DriveState{FrameVelocity: vector(100)}
			sent.Whole.Gear.Anchors[15] = vector(10)
		}
		message, err := Decode(Append(nil, &State{Bodies: []Body{sent}}))
		require.NoError(t, err)
		got := message.(*State).Bodies[0]
		if sent.Exact {
			require.Equal(t, sent, got)
		}
		require.Less(t, got.Position.Sub(sent.Position).Len(), 0.00174) // half a step on each axis
		require.Less(t, got.Velocity.Sub(sent.Velocity).Len(), 0.0174)
		require.Less(t, got.Spin.Sub(sent.Spin).Len(), 0.0271)
		require.Less(t, 2*got.Rotation.Conjugate().Mul(sent.Rotation).V.Len(), 0.005)
	})
}

// What decodes also encodes, and that decodes again.
func FuzzDecode(f *testing.F) {
	for _, message := range examples {
		f.Add(Append(nil, message))
	}
	f.Add(Append(nil, &State{Bodies: []Body{{Carrier: 1, Exact: true, HasLooks: true, Whole: &hoverdrive.DriveState{Energy: 3}}}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		message, err := Decode(data)
		if err != nil || message == nil {
			require.Nil(t, message)
			return
		}
		again, err := Decode(Append(nil, message))
		require.NoError(t, err)
		require.IsType(t, message, again)
	})
}
