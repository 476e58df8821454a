package netcode

import (
	"fmt"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
)

// publish tells the clients of the substep just taken.
func (s *Server) publish() error {
	sim := s.roster.sim
	if err := s.announceArrivals(); err != nil {
		return err
	}
	s.gatherEvents()
	s.roster.drop(func(e *entity) bool {
		if sim.World().HasBody(e.body) {
			return false
		}
		s.sendEvents() // while the clients still know the body
		s.broadcast(&protocol.Remove{ID: e.id})
		return true
	})
	due := tickOf(sim)%s.stride == 0
	if due {
		s.sendEvents()
		s.encodeStates()
	}
	for _, p := range s.peers {
		if p.phase == admitted {
			s.welcome(p)
		}
		if p.phase == playing {
			s.assign(p)
		}
		s.flush(p)
		if due && p.phase == playing {
			s.sendStates(p)
		}
	}
	return nil
}

func (s *Server) flush(p *peer) {
	if p.phase == ended {
		return
	}
	before := p.backlog
	p.flush()
	switch {
	case p.phase == loading && p.backlog < before:
		p.heard = s.now()
	case p.phase == playing && p.backlog > maxBacklog+p.allowance:
		s.disconnect(p, closing(CloseSlow, "the client is not reading what the server sends"))
	}
}

func (s *Server) broadcast(m protocol.Message) {
	data := protocol.Append(nil, m)
	for _, p := range s.peers {
		if p.phase == playing {
			p.postEncoded(data)
		}
	}
}

// announceArrivals numbers the bodies that have been added to the world.
func (s *Server) announceArrivals() error {
	r := &s.roster
	first := len(r.all)
	for body := range r.sim.World().Bodies() {
		if r.byBody[body] == nil {
			s.lastID++
			r.add(s.lastID, body)
		}
	}
	if len(r.all) > first || tickOf(r.sim)%s.stride == 0 {
		r.findZones()
	}
	for _, e := range r.all[first:] {
		if s.def.Describe != nil {
			e.description = s.def.Describe(e.body)
		}
		if len(e.description) > MaxMessage {
			return fmt.Errorf("the description of %v has %d bytes; the limit is %d", e.body, len(e.description), MaxMessage)
		}
		s.broadcast(s.spawnOf(e))
	}
	return nil
}

func (s *Server) spawnOf(e *entity) *protocol.Spawn {
	spawn := &protocol.Spawn{Body: s.roster.read(e), Description: e.description}
	spawn.Body.Exact = true
	return spawn
}

// gatherEvents leaves out changes of thrust: there are many, and each client finds them.
func (s *Server) gatherEvents() {
	for _, event := range s.roster.sim.Events() {
		if event.Kind == hoverdrive.EventThrustChanged {
			continue
		}
		if s.events.List = append(s.events.List, s.roster.encodeEvent(&event)); len(s.events.List) == protocol.MaxEvents {
			s.sendEvents()
		}
	}
}

func (s *Server) sendEvents() {
	if len(s.events.List) > 0 {
		s.broadcast(&s.events)
		s.events.List = s.events.List[:0]
	}
}

// welcome brings a client's bodies up to date.
func (s *Server) welcome(p *peer) {
	s.sendEvents() // they are from before its time
	welcome := protocol.Welcome{Ticket: p.player.ticket}
	for _, e := range s.roster.all {
		if last := len(welcome.Live) - 1; last >= 0 && welcome.Live[last].First+welcome.Live[last].Count == e.id {
			welcome.Live[last].Count++
		} else {
			welcome.Live = append(welcome.Live, protocol.Span{First: e.id, Count: 1})
		}
	}
	before := p.backlog
	p.post(&welcome)
	for _, e := range s.roster.all {
		if e.id > s.built {
			p.post(s.spawnOf(e))
		}
	}
	p.craft = s.craftID(p.player)
	p.post(&protocol.Assign{Craft: p.craft})
	p.phase, p.allowance, p.counted = playing, p.backlog-before, p.bytesSent
}

func (s *Server) craftID(p *Player) uint32 {
	if !p.craft.Exists() {
		return 0
	}
	return s.roster.idOf(p.craft.Body())
}

func (s *Server) assign(p *peer) {
	if id := s.craftID(p.player); id != p.craft {
		p.craft = id
		p.post(&protocol.Assign{Craft: id})
	}
}
