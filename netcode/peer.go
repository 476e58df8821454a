package netcode

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
)

// What a server puts up with.
const (
	maxStrangers      = 128 // connections that have not said hello
	maxPacketsPerStep = 64
	leastPacketRate   = 500       // a second
	byteRate          = 256 << 10 // both allow bursts of two seconds' worth

	helloTimeout   = 5 * time.Second
	loadTimeout    = 2 * time.Minute // with no progress in fetching and building the world
	silenceTimeout = 15 * time.Second
)

// phase is how far a connection has got.
type phase uint8

const (
	greeting phase = iota
	loading
	admitted // and waiting for its Welcome
	playing
	ended
)

// peer is the server's side of one connection.
type peer struct {
	link
	phase  phase
	hello  protocol.Hello
	player *Player
	heard  time.Duration // when it last made progress

	packets, bytes *rate.Limiter
	controls
	feed
}

func (s *Server) accept() error {
	for range maxStrangers / 4 {
		conn, err := s.listener.Accept()
		if conn == nil || err != nil {
			return err
		}
		if s.count(func(p *peer) bool { return p.phase == greeting }) >= maxStrangers {
			oldest := s.peers[slices.IndexFunc(s.peers, func(p *peer) bool { return p.phase == greeting })]
			s.disconnect(oldest, closing(CloseFull, "too many connections are waiting"))
		}
		packetRate := max(leastPacketRate, 4*s.roster.sim.Def().Rate) // each kind of command on every tick
		s.peers = append(s.peers, &peer{
			link: link{conn: conn}, heard: s.now(), feed: feed{share: 1},
			packets: rate.NewLimiter(rate.Limit(packetRate), 2*int(packetRate)), bytes: rate.NewLimiter(byteRate, 2*byteRate),
		})
	}
	return nil
}

func (s *Server) count(which func(*peer) bool) (n int) {
	for _, p := range s.peers {
		if which(p) {
			n++
		}
	}
	return n
}

// serve reads a bounded part of what a peer has sent.
func (s *Server) serve(p *peer) {
	for i := 0; i < maxPacketsPerStep && p.phase != ended; i++ {
		packet, err := p.conn.Receive()
		if err != nil {
			s.lose(p, err)
			return
		}
		if packet.Data == nil {
			break
		}
		if err := s.handle(p, packet); err != nil {
			s.disconnect(p, reasonFor(err))
		}
	}
	patience := [...]time.Duration{helloTimeout, loadTimeout, silenceTimeout, silenceTimeout, 0}[p.phase]
	if s.now()-p.heard > patience {
		s.disconnect(p, closing(CloseTimeout, "the server heard nothing for %v", patience))
	}
}

func (s *Server) handle(p *peer, packet Packet) error {
	if len(packet.Data) > protocol.MaxFromClient {
		return closing(CloseFlood, "a message has %d bytes; the limit is %d", len(packet.Data), protocol.MaxFromClient)
	}
	if now := time.Unix(0, 0).Add(s.now()); !p.packets.AllowN(now, 1) || !p.bytes.AllowN(now, len(packet.Data)) {
		return closing(CloseFlood, "the client sent more than %v messages or %d bytes a second", p.packets.Limit(), byteRate)
	}
	message, err := protocol.Decode(packet.Data)
	if message == nil {
		return err
	}
	joined := p.player != nil
	switch m := message.(type) {
	case *protocol.Inputs:
		if !joined { // it overtook Ready
			return nil
		}
		return s.takeInputs(p, m)
	case *protocol.Hello:
		if p.phase == greeting {
			return s.greet(p, m)
		}
	case *protocol.Ready:
		if p.phase == loading {
			return s.admit(p)
		}
	case *protocol.Command:
		if joined {
			return s.takeCommand(p, *m)
		}
	case *protocol.Game:
		if joined {
			if s.def.Receive != nil {
				s.def.Receive(p.player, m.Data)
			}
			return nil
		}
	}
	return fmt.Errorf("a message of kind %d came out of turn", packet.Data[0])
}

func sameSecret(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

func (s *Server) greet(p *peer, hello *protocol.Hello) error {
	switch {
	case hello.Version != protocol.Version:
		return closing(CloseVersion, "the server speaks protocol version %d, and the client version %d", protocol.Version, hello.Version)
	case s.def.Token != "" && !sameSecret(hello.Token, s.def.Token):
		return closing(CloseToken, "the token is wrong; use the whole address that the server gave")
	case hello.Instance != 0 && hello.Instance != s.instance:
		return closing(CloseRefused, "the server has restarted; join it afresh")
	}
	rival := func(other *peer) bool { return other.phase != greeting && other.phase != ended }
	if s.holder(hello.Ticket) != nil { // a player's place is kept, but for one connection
		for _, other := range s.peers {
			if rival(other) && (other.hello.Ticket == hello.Ticket || other.player != nil && other.player.ticket == hello.Ticket) {
				s.disconnect(other, closing(CloseReplaced, "the player came back on another connection"))
			}
		}
	}
	if s.count(rival) >= s.def.MaxClients {
		return closing(CloseFull, "the server is full, with %d players", s.def.MaxClients)
	}
	p.phase, p.hello, p.heard = loading, *hello, s.now()
	offer := protocol.Offer{Instance: s.instance, Rate: s.roster.sim.Def().Rate, Stride: s.stride, Bodies: s.built}
	if hello.Instance != 0 {
		p.post(&offer)
		return nil
	}
	offer.Size = uint64(len(s.def.World))
	p.post(&offer)
	for _, piece := range s.pieces {
		p.postEncoded(piece)
	}
	return nil
}

func (s *Server) holder(ticket string) *Player {
	for _, player := range s.players {
		if sameSecret(player.ticket, ticket) {
			return player
		}
	}
	return nil
}

func (s *Server) admit(p *peer) error {
	player := s.holder(p.hello.Ticket)
	if player != nil {
		s.log.Info("a player came back", "name", player.name, "from", p.address())
	} else {
		s.makeRoom()
		player = &Player{server: s, name: printable(p.hello.Name), ticket: rand.Text(), peer: p}
		craft, err := s.def.Join(player)
		if err == nil && player.craft == nil {
			err = player.SetCraft(craft)
		}
		if err != nil || p.phase == ended { // Join may have kicked it
			player.peer = nil
			return closing(CloseRefused, "%v", err)
		}
		s.players = append(s.players, player)
		s.log.Info("a player joined", "name", player.name, "from", p.address(), "players", len(s.players))
	}
	p.phase, p.heard, p.player, player.peer = admitted, s.now(), player, p
	return nil
}

// makeRoom gives up on a lost player, if a new one needs the place.
func (s *Server) makeRoom() {
	if lost := slices.IndexFunc(s.players, func(p *Player) bool { return p.peer == nil }); lost >= 0 && len(s.players) >= s.def.MaxClients {
		s.dismiss(s.players[lost])
	}
}

func (p *peer) address() string {
	if named, ok := p.conn.(fmt.Stringer); ok {
		return named.String()
	}
	return ""
}

// disconnect ends a connection from this side.
func (s *Server) disconnect(p *peer, why *CloseError) {
	if p.phase != ended {
		p.flush()
		p.conn.Close(why)
		s.part(p, why, why.Code == CloseTimeout || why.Code == CloseReplaced)
	}
}

// lose ends a connection that the client or the network has ended.
func (s *Server) lose(p *peer, err error) {
	why := closing(CloseTimeout, "%v", err)
	errors.As(err, &why)
	p.conn.Close(why)
	s.part(p, why, why.Code == CloseTimeout || why.Code == CloseReplaced)
}

func (s *Server) part(p *peer, why *CloseError, mayReturn bool) {
	p.phase, p.waiting = ended, nil
	s.log.Info("a connection ended", "name", printable(p.hello.Name), "from", p.address(), "reason", why.Error())
	if player := p.player; player != nil {
		player.peer, player.lost = nil, s.now()
		if !mayReturn {
			s.dismiss(player)
		}
	}
}

// expire gives up on the players who have been lost too long.
func (s *Server) expire() {
	for {
		index := slices.IndexFunc(s.players, func(p *Player) bool { return p.peer == nil && s.now()-p.lost > s.def.Linger })
		if index < 0 {
			return
		}
		s.dismiss(s.players[index])
	}
}

func (s *Server) dismiss(player *Player) {
	index := slices.Index(s.players, player)
	if index < 0 {
		return
	}
	s.players = slices.Delete(slices.Clone(s.players), index, index+1) // a hook may be ranging over them
	if player.craft.Exists() {
		player.craft.ClearInput()
	}
	s.log.Info("a player left", "name", player.name, "players", len(s.players))
	if s.def.Leave != nil {
		s.def.Leave(player)
	}
}
