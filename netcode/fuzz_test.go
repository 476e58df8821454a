package netcode_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
	"github.com/hoverkit/hoverkit/physics"
)

func encoded(m protocol.Message) []byte { return protocol.Append(nil, m) }

// Whatever a player sends, the server runs on and the other player's craft stays still.
func FuzzServer(f *testing.F) {
	f.Add(encoded(&protocol.Inputs{Stamp: 9, Seen: 1, Changes: []protocol.Change{{Tick: 4, Input: weave(1)}}}), encoded(&protocol.Game{}))
	f.Add(encoded(&protocol.Command{Number: 1, Order: protocol.OrderHeight, Value: 1e300}), encoded(&protocol.Command{Number: 2, Value: 1}))
	f.Add(encoded(&protocol.Hello{Version: 1}), encoded(&protocol.Ready{}))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		m := hostField(t, 1, netcode.ServerDef{})
		_, other := m.joinBot()
		b, _ := m.joinBot()
		for _, conn := range []netcode.Conn{b.conn, m.net.dial(perfect)} {
			for _, data := range [][]byte{first, second} {
				require.NoError(t, conn.Send(netcode.Packet{Data: data, Reliable: true}))
			}
		}
		m.wait(0.1)
		require.True(t, other.Connected())
		require.Zero(t, other.Craft().Input())
		require.Equal(t, hoverdrive.ModeHover, other.Craft().Mode())
	})
}

// Whatever a server sends, a client goes on or gives an error, and soon.
func FuzzClient(f *testing.F) {
	far := physics.State{Position: mgl64.Vec3{1e8, 3, 0}, Velocity: mgl64.Vec3{500, 0, 0}}
	for _, interpolate := range []bool{false, true} {
		for _, m := range []protocol.Message{
			&protocol.State{Tick: 18, Stamp: 1, Bodies: []protocol.Body{{ID: 3, State: far, Exact: true, IsCraft: true, Whole: &hoverdrive.DriveState{}}}},
			&protocol.State{Tick: 6 << 40, Stamp: 40, Bodies: []protocol.Body{{ID: 2, Carrier: 3}, {ID: 3, Carrier: 2}, {ID: 1}}},
			&protocol.Spawn{Body: protocol.Body{ID: 9, State: far}}, &protocol.Remove{ID: 3}, &protocol.Assign{Craft: 2},
			&protocol.Welcome{Live: []protocol.Span{{First: 2, Count: 1}}},
			&protocol.Events{List: []protocol.Event{{Kind: hoverdrive.EventVolumeEntered, Body: 3, Detail: 4}}},
		} {
			f.Add(encoded(m), encoded(&protocol.State{Tick: 12, Stamp: 1, Bodies: []protocol.Body{{ID: 2, State: far}}}), interpolate)
		}
	}
	f.Fuzz(func(t *testing.T, first, second []byte, interpolate bool) {
		m := hostField(t, 1, netcode.ServerDef{})
		p := m.join(perfect, netcode.ClientDef{Interpolate: interpolate})
		for _, data := range [][]byte{first, second} {
			require.NoError(t, p.conn.far.Send(netcode.Packet{Data: data, Reliable: true}))
			m.wait(0.1)
		}
		require.Equal(t, p.err == nil, p.Joined())
	})
}

func FuzzAddress(f *testing.F) {
	f.Add("hoverkit://[::1]:7777?token=a%26b&cert=" + string(make([]byte, 64)))
	f.Add("hoverkit://localhost:1?token=x")
	f.Fuzz(func(t *testing.T, text string) {
		if address, err := netcode.ParseAddress(text); err == nil {
			again, err := netcode.ParseAddress(address.String())
			require.NoError(t, err)
			require.Equal(t, address, again)
		}
	})
}
