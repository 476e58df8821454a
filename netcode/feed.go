package netcode

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
	"github.com/hoverkit/hoverkit/physics"
)

const (
	// datagramOverhead is what IPv4, UDP and QUIC add, with acknowledgements.
	datagramOverhead = 80
	// nearby is the distance, in metres, at which a body's claim to be sent has halved.
	nearby = 50
	// maxQueueing is how much later than usual states may arrive before fewer are sent.
	maxQueueing = 100 * time.Millisecond
)

// published is what a server last made of a body, for all its clients.
type published struct {
	description    []byte
	brief, showy   []byte // its state for clients that simulate, and for those that do not
	position       mgl64.Vec3
	exact, isCraft bool
	changed        bool // since the last state
}

// feed shares one client's bandwidth among the bodies.
type feed struct {
	craft     uint32  // as last assigned
	claims    []claim // by the body's Index
	credit    float64 // bytes
	counted   int64   // of bytesSent, how many the credit has paid for
	allowance int     // the size of its welcome, which may exceed the usual backlog
	share     float64 // of the bandwidth that the path has proved able to take
	queueing  bool
	leastAge  float64 // of the newest state that it reported, in ticks
}

// claim is a body's to be sent to one client.
type claim struct {
	weight float64 // rises until it is
	copies uint8   // sent since it last changed
}

// fading is how a body's claim grows, by its copies: one at rest is repeated ever less often.
var fading = [...]float64{1, 0.25, 0.05, 0.02}

func (c *claim) settle() { c.weight, c.copies = 0, min(c.copies+1, uint8(len(fading)-1)) }

func (s *Server) encodeStates() {
	r := &s.roster
	showy := slices.ContainsFunc(s.peers, func(p *peer) bool { return p.hello.Interpolates })
	s.moving = s.moving[:0]
	for _, e := range r.all {
		if e.motion == physics.MotionStatic || len(s.peers) == 0 {
			continue
		}
		b := r.read(e)
		// Whatever is rounded off these would show in the crafts that ride them.
		b.Exact = e.motion == physics.MotionKinematic || len(r.zones[e.body]) > 0
		last := e.brief
		e.brief = protocol.AppendBody(make([]byte, 0, len(last)+16), &b)
		e.changed = !bytes.Equal(last, e.brief)
		if e.showy = e.brief; showy && b.IsCraft {
			s.addLooks(&b, r.sim.CraftOf(e.body))
			e.showy = protocol.AppendBody(nil, &b)
		}
		state, _ := r.sim.World().State(e.body) // it is live
		e.position, e.exact, e.isCraft = state.Position, b.Exact, b.IsCraft
		s.moving = append(s.moving, e)
	}
}

func (s *Server) addLooks(b *protocol.Body, craft *hoverdrive.Craft) {
	d := craft.DriveState()
	s.points = craft.AppendPoints(s.points[:0])
	b.HasLooks, b.Looks = true, protocol.Looks{
		Thrust: meanThrust(s.points), DriveThrust: d.DriveThrust, Gear: d.Gear.Extension,
		Roll: d.BankRoll, Pitch: d.BankPitch, GroundedPoints: d.GroundedPoints,
	}
}

func meanThrust(points []hoverdrive.PointState) (mean float64) {
	for i := range points {
		mean += points[i].Thrust / float64(len(points))
	}
	return mean
}

// watchDelay notices when states queue up on the way to a client.
func (s *Server) watchDelay(p *peer, seen uint64) {
	if seen == 0 || seen > p.arrived {
		return
	}
	age := float64(p.arrived - seen)
	p.leastAge = min(cmp.Or(p.leastAge, age)+0.02, age) // it creeps up, in case the path has changed
	p.queueing = age > p.leastAge+float64(s.ticksIn(maxQueueing)+s.stride)
}

// sendStates sends a client its own craft, and then what its bandwidth allows.
func (s *Server) sendStates(p *peer) {
	tick, own := tickOf(s.roster.sim), s.roster.find(p.craft)
	// Filling a dead path would leave the transport backed off when it comes alive.
	if p.stamp == 0 || s.now()-p.heard > max(3*time.Duration(p.hello.KeepAlive)*time.Millisecond, inputTimeout/2) {
		return
	}
	interval := float64(s.stride) * s.roster.sim.Dt()
	income := float64(s.def.Bandwidth) * p.share * interval
	if p.share = min(p.share+0.1*interval, 1); p.queueing {
		p.easeOff()
	}
	p.credit = min(max(p.credit-float64(p.bytesSent-p.counted), -10*income)+income, 1.5*income)

	header := protocol.Append(nil, &protocol.State{Tick: tick, Stamp: p.stamp, Held: tick - p.arrived, Obeyed: p.obeyed})
	begin := func() []byte {
		p.credit -= float64(datagramOverhead + len(header))
		return append(make([]byte, 0, MaxDatagram), header...)
	}
	data := s.appendOwn(begin(), p, own)
	p.credit -= float64(len(data) - len(header))
	for i, e := range s.rank(p, own) {
		state := e.brief
		if p.hello.Interpolates {
			state = e.showy
		}
		full := len(data)+len(state) > MaxDatagram
		if i > 0 && (p.credit < float64(len(state)) || full && p.credit < 3*datagramOverhead) {
			break
		}
		if full {
			p.sendState(data)
			data = begin()
		}
		data, p.credit = append(data, state...), p.credit-float64(len(state))
		p.claims[e.body.Index()].settle()
	}
	p.sendState(data)
	p.counted = p.bytesSent
}

func (p *peer) sendState(data []byte) {
	if !p.sendDatagram(data) {
		p.easeOff()
	}
}

func (f *feed) easeOff() { f.share = max(0.93*f.share, 0.1) }

func (s *Server) appendOwn(data []byte, p *peer, own *entity) []byte {
	if own == nil {
		return data
	}
	b, whole := s.roster.read(own), p.player.craft.DriveState()
	b.Exact, b.Whole = true, &whole
	if p.hello.Interpolates {
		s.addLooks(&b, p.player.craft)
	}
	return protocol.AppendBody(data, &b)
}

// rank lists the bodies that are due, the most pressing first. A body's claim rises
// until it is sent, so none starves.
func (s *Server) rank(p *peer, own *entity) []*entity {
	s.queue = s.queue[:0]
	var carrier physics.BodyID
	if own != nil {
		_, carrier = s.roster.sim.ZoneOf(own.body)
	}
	for _, e := range s.moving {
		for len(p.claims) <= e.body.Index() {
			p.claims = append(p.claims, claim{})
		}
		claim := &p.claims[e.body.Index()]
		if e.changed || e.isCraft {
			claim.copies = 0
		}
		if claim.weight += fading[claim.copies] * e.urgency(own, carrier); claim.weight >= 1 && e != own {
			s.queue = append(s.queue, e)
		}
	}
	slices.SortFunc(s.queue, func(a, b *entity) int {
		return cmp.Compare(p.claims[b.body.Index()].weight, p.claims[a.body.Index()].weight)
	})
	return s.queue
}

func (e *entity) urgency(own *entity, carrier physics.BodyID) float64 {
	urgency := 1.0
	switch {
	case e.body == carrier:
		return 1000
	case e.exact || e.isCraft:
		urgency = 4
	}
	if own != nil {
		urgency *= 1 + 4*nearby/(nearby+e.position.Sub(own.position).Len())
	}
	return urgency
}
