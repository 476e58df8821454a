package netcode

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
	"github.com/hoverkit/hoverkit/physics"
)

// ClientDef describes a Client. Only Build is required, and a zero takes the default.
// An error from a hook ends the connection.
type ClientDef struct {
	Token string // the server's; Connect takes it from the address
	Name  string // the player's, up to 64 bytes

	// Build makes the Sim as it was when the server was made, with the same bodies,
	// zones and volumes in the same order. Give it the controllers that move the level,
	// and none that steers a craft. World is the server's, and is not to be trusted.
	// The Sim and its world stay the caller's to close.
	Build func(world []byte) (*hoverdrive.Sim, error)
	// Spawn adds a body that the server has added since, from what Describe said of it;
	// the client then places it. It may return 0 to leave the body out, as nil does.
	Spawn func(description []byte) (physics.BodyID, error)
	// Remove removes a body that the server has removed. By default the world does.
	Remove func(physics.BodyID) error
	// Control is called before each new substep, and never in a replay: the place for
	// an autopilot to steer the craft.
	Control func(*hoverdrive.Craft) error
	// Receive gets the server's messages, and may keep them.
	Receive func(message []byte)

	// Interpolate turns simulation off. All bodies then follow the server's states, a
	// little in the past, and the craft answers after a round trip.
	Interpolate bool

	InputRate float64       // the most datagrams a second; 30
	KeepAlive time.Duration // between datagrams while nothing changes, under 1 s; 0.2 s
	// Lead is how early inputs should reach the server, on top of the measured jitter.
	// The default, three datagrams' time, outlasts two losses in a row.
	Lead     time.Duration
	MaxWorld int          // the most bytes of world to accept; 256 MiB
	Logger   *slog.Logger // none
}

func (d *ClientDef) complete() error {
	d.InputRate, d.KeepAlive = cmp.Or(d.InputRate, 30), cmp.Or(d.KeepAlive, 200*time.Millisecond)
	d.Lead = cmp.Or(d.Lead, min(3*d.inputInterval(), maxLead/4))
	d.MaxWorld, d.Logger = cmp.Or(d.MaxWorld, 256<<20), cmp.Or(d.Logger, slog.New(slog.DiscardHandler))
	switch {
	case d.Build == nil:
		return errors.New("the Build hook is nil")
	case len(d.Token) > protocol.MaxToken || len(d.Name) > protocol.MaxName:
		return fmt.Errorf("the token may have %d bytes and the name %d", protocol.MaxToken, protocol.MaxName)
	case !(d.InputRate >= 2 && d.InputRate <= 240):
		return fmt.Errorf("the input rate is %v; it must be from 2 to 240", d.InputRate)
	case d.KeepAlive < 0 || d.KeepAlive >= inputTimeout:
		return fmt.Errorf("the keep-alive is %v; it must be positive and under %v, when the server clears the input", d.KeepAlive, inputTimeout)
	case d.Lead < 0 || d.Lead > maxLead/4:
		return fmt.Errorf("the lead is %v; it must be from 0 to %v", d.Lead, maxLead/4)
	case d.MaxWorld < 0:
		return errors.New("MaxWorld must not be negative")
	}
	return nil
}

func (d *ClientDef) inputInterval() time.Duration {
	return time.Duration(float64(time.Second) / d.InputRate)
}
