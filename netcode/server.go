package netcode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
	"github.com/hoverkit/hoverkit/physics"
)

// ServerDef describes a Server. Only Join is required, and a zero takes the default.
// The hooks run between substeps, so they may change the Sim.
type ServerDef struct {
	// Token is the secret that clients must give. With none, anyone may join.
	Token string
	// World is passed to each client's Build: a level, or just its name. Never change it.
	World []byte

	// Join gives a new player a craft, or nil to only watch. An error turns the player
	// away, with its text as the reason.
	Join func(*Player) (*hoverdrive.Craft, error)
	// Leave is told of a player who has gone for good. It may remove the craft.
	Leave func(*Player)
	// Receive gets a player's messages, and may keep them.
	Receive func(from *Player, message []byte)
	// Allow can refuse a player's command. By default all are carried out.
	Allow func(*Player, Command) bool
	// Describe tells the clients' Spawn what a body is, in up to MaxMessage bytes. It is
	// asked once about each body added after NewServer.
	Describe func(physics.BodyID) []byte

	MaxClients int           // 64
	StateRate  float64       // states a second to each client; 20
	Bandwidth  int           // bytes a second to each client, headers included; 46,000
	Linger     time.Duration // for which a lost player's craft is kept; 30 s
	Logger     *slog.Logger  // none
}

// Command is what a player asks of a craft besides its Input. One field is set.
type Command struct {
	Mode     *hoverdrive.Mode
	Height   *float64 // the target, m
	GearDown *bool
}

// Server steps a Sim with its players' inputs, and tells them what came of it. Make one
// with NewServer.
type Server struct {
	def      ServerDef
	listener Listener
	roster   roster
	log      *slog.Logger
	instance uint64
	stride   uint64
	built    uint32   // bodies in the world as it was first built
	pieces   [][]byte // the world, encoded
	lastID   uint32
	steps    uint64

	peers   []*peer
	players []*Player
	events  protocol.Events // since the last were sent
	moving  []*entity       // as of the last state
	queue   []*entity       // scratch
	points  []hoverdrive.PointState
	closed  bool
}

var errServerClosed = errors.New("the server is closed")

// NewServer serves a Sim to the connections of a listener, which it then owns. Call it
// when the world is as each client's Build makes it. From then on, step the Sim only
// through the server, and never move its tick back.
func NewServer(sim *hoverdrive.Sim, listener Listener, def ServerDef) (*Server, error) {
	if sim == nil || listener == nil {
		return nil, errors.New("new server: it needs a Sim and a Listener")
	}
	if err := def.complete(); err != nil {
		return nil, fmt.Errorf("new server: %w", err)
	}
	s := &Server{
		def: def, listener: listener, roster: newRoster(sim), log: def.Logger,
		instance: rand.Uint64() | 1, stride: uint64(max(math.Round(sim.Def().Rate/def.StateRate), 1)),
	}
	s.built = uint32(len(s.roster.all))
	s.lastID = s.built
	for piece := range slices.Chunk(def.World, protocol.MaxPayload) {
		s.pieces = append(s.pieces, protocol.Append(nil, &protocol.Piece{Data: piece}))
	}
	return s, nil
}

func (d *ServerDef) complete() error {
	d.MaxClients, d.StateRate = cmp.Or(d.MaxClients, 64), cmp.Or(d.StateRate, 20)
	d.Bandwidth, d.Linger = cmp.Or(d.Bandwidth, 46_000), cmp.Or(d.Linger, 30*time.Second)
	d.Logger = cmp.Or(d.Logger, slog.New(slog.DiscardHandler))
	switch {
	case d.Join == nil:
		return errors.New("the Join hook is nil")
	case len(d.Token) > protocol.MaxToken:
		return fmt.Errorf("the Token has %d bytes; the limit is %d", len(d.Token), protocol.MaxToken)
	case !(d.StateRate >= 2 && d.StateRate <= 240):
		return fmt.Errorf("the StateRate is %v; it must be from 2 to 240", d.StateRate)
	case d.MaxClients < 0 || d.Bandwidth < 0 || d.Linger < 0:
		return errors.New("MaxClients, Bandwidth and Linger must not be negative")
	}
	return nil
}

// Step reads what the clients have sent, runs one substep, and sends what is due. Call
// it at the Sim's rate, or leave that to Run; the Sim's Events are then that substep's.
// No client can make it wait or fail.
func (s *Server) Step() error {
	if s.closed {
		return errServerClosed
	}
	s.steps++
	if err := s.accept(); err != nil {
		return fmt.Errorf("accept: %w", err)
	}
	for _, p := range s.peers {
		s.serve(p)
	}
	s.expire()
	for _, p := range s.players {
		p.drive()
	}
	if s.closed { // by a hook
		return nil
	}
	if err := s.roster.sim.Step(); err != nil {
		return err
	}
	if err := s.publish(); err != nil {
		return err
	}
	s.peers = slices.DeleteFunc(s.peers, func(p *peer) bool { return p.phase == ended })
	return nil
}

// Run calls Step in real time until ctx is done, when it returns nil, or a step fails.
// Put the game's rules in the Sim's controllers, or write this loop yourself.
func (s *Server) Run(ctx context.Context) error {
	dt := time.Duration(s.roster.sim.Dt() * float64(time.Second))
	next, timer := time.Now(), time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-timer.C:
		}
		if err := s.Step(); err != nil || s.closed {
			return err
		}
		if next = next.Add(dt); time.Since(next) > hoverdrive.MaxFrameTime {
			s.log.Warn("the server has fallen behind", "by", time.Since(next).Round(time.Millisecond))
			next = time.Now()
		}
		timer.Reset(time.Until(next))
	}
}

// Close tells the clients that the server is stopping, calls Leave for each player and
// closes the listener. The Sim stays the caller's. Closing again does nothing.
func (s *Server) Close() error {
	if s.closed {
		return nil
	}
	s.closed = true
	for _, p := range s.peers {
		s.disconnect(p, closing(CloseShutdown, "the server has shut down"))
	}
	for _, p := range s.Players() {
		s.dismiss(p)
	}
	return s.listener.Close()
}

// Players lists the players in the order they joined, with those whose connection is
// lost but who may yet come back. The caller owns the slice.
func (s *Server) Players() []*Player { return slices.Clone(s.players) }

// IDOf is a body's ID. A new body gets one in the next Step.
func (s *Server) IDOf(body physics.BodyID) ID { return ID(s.roster.idOf(body)) }

// BodyOf is the body that has an ID, or 0.
func (s *Server) BodyOf(id ID) physics.BodyID { return s.roster.bodyOf(uint32(id)) }

// now is the server's only clock: the time that it has simulated.
func (s *Server) now() time.Duration {
	return time.Duration(float64(s.steps) * s.roster.sim.Dt() * float64(time.Second))
}

func (s *Server) ticksIn(span time.Duration) uint64 {
	return uint64(span.Seconds() * s.roster.sim.Def().Rate)
}
